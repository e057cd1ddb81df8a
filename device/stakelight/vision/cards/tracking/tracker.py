"""Turns a camera's frames into draws and hands. The nets sleep while nothing in the tray changes."""

import math
from collections.abc import Sequence
from dataclasses import replace

import cv2

from stakelight.vision.cards.events import CardSighting, Lanes, SeenCard
from stakelight.vision.cards.recogniser import Recogniser, as_card
from stakelight.vision.cards.tracking.lanes import LaneReader
from stakelight.vision.cards.tracking.mirror import Mirror, reflect
from stakelight.vision.cards.tracking.piles import Piles
from stakelight.vision.cards.tracking.track import Track
from stakelight.vision.cards.tracking.tracks import Tracks
from stakelight.vision.cards.voting import Vote
from stakelight.vision.frames import BadFrameError
from stakelight.vision.lessons import Lesson
from stakelight.vision.tray_frame import TrayFrame
from stakelight.vision.types import Frame, Mirrored, Tray

FRAME_RATE = 10
GAP_S = 3.0
"""With no frame for this long, the camera has been away, whether or not anyone says so."""
WHOLE_FRAME = Tray()


class CardTracker:
    """Watches a tray of cards. Give `feed` about ten frames a second, from one thread."""

    def __init__(self, recogniser: Recogniser | None = None, tray: Tray = WHOLE_FRAME) -> None:
        self._recogniser, self._tray = recogniser or Recogniser(), tray
        self._parts: tuple[Tracks, Piles, LaneReader] | None = None
        self._gap, self._same_view, self._dozing = False, True, False
        self._now, self._clock_step = -math.inf, 0.0
        self._shown: dict[object, SeenCard] = {}
        self._mirror = Mirror()
        self._flipped: Tray | None = None
        """The tray as it is set once a mirror has been noticed. Its halves hold what they held."""

    @property
    def seen(self) -> tuple[SeenCard, ...]:
        """The cards in sight, placed in the turned frame."""
        return tuple(self._shown.values())

    def restart(self) -> None:
        """The camera has been away, so nothing in the next frame was seen to land."""
        self._gap, self._shown = True, {}

    def shuffled(self) -> None:
        """Earlier cards may be dealt again."""
        if self._parts:
            self._parts[1].shuffled()

    def teach(self, lessons: Sequence[Lesson]) -> None:
        """All that the table has taught, in place of what it had before."""
        self._recogniser.teach(lessons)

    def set_tray(self, tray: Tray) -> None:
        if tray != self._tray:
            self._same_view &= (tray.area, tray.rotation) == (self._tray.area, self._tray.rotation)
            self._tray = tray
            self.restart()
            if self._parts:
                self._parts[1].set_tray(tray, same_halves=tray == self._flipped)
            self._flipped = None

    def feed(self, frame: Frame, now: float) -> list[CardSighting]:
        """Take a JPEG or a BGR array. `now` is in seconds, on any clock. A damaged frame is passed over."""
        if now + self._clock_step < self._now:  # the camera's clock has started again
            self._clock_step, self._gap = self._now + GAP_S - now, True
        now = self._now = now + self._clock_step
        self._dozing = not (self._dozing or self._gap) and self._parts is not None and self._parts[0].at_rest(now)
        if self._dozing:  # a card takes several frames to land, so every other frame is enough to see it coming
            return []
        searched = self._parts is None or self._parts[0].view.survey.due(now)
        try:
            return self._feed(TrayFrame(frame, self._tray, now, at_once=searched))
        except BadFrameError:
            return []

    def _feed(self, frame: TrayFrame) -> list[CardSighting]:
        if min(frame.thumbnail.shape[:2]) < 6 or max(cv2.mean(frame.thumbnail)) < 6:  # no tray, or the lights are out
            self.restart()
            return []
        tracks, piles, lanes = self._resumed(frame)
        tracks.update(frame)
        shown = {(card.name, *card.in_sight): card for card in tracks.all if card.in_sight and card.evidence.sure}
        self._shown = {key: self._shown.get(key) or _as_seen(card, frame) for key, card in shown.items()}
        if self._same_view and self._mirror.shows(tracks):
            self._same_view, self._flipped = False, replace(self._tray, area=self._tray.mirrored_area)
            reflect(tracks, self._tray)
            return [Mirrored()]
        hands = lanes.report() if self._tray.lanes else []
        if piles.last and piles.last.state == "gone" and any(isinstance(sighting, Lanes) for sighting in hands):
            piles.last = None  # the deck was shuffled for these hands, so that card may well come up again
        return [*hands, *piles.report(set(lanes.placed))]

    def _resumed(self, frame: TrayFrame) -> tuple[Tracks, Piles, LaneReader]:
        if self._parts is None:
            tracks = Tracks(self._recogniser, frame)
            self._parts = tracks, Piles(tracks, self._tray), LaneReader(tracks, self._tray)
        tracks, piles, _ = self._parts
        same_camera = tracks.view.frame.thumbnail.shape == frame.thumbnail.shape
        if self._gap or not same_camera or frame.time - tracks.view.now > GAP_S:
            tracks.wake(frame, same_view=self._same_view and same_camera)
            self._parts, self._gap, self._same_view = (tracks, piles, LaneReader(tracks, self._tray)), False, True
        return self._parts


def _as_seen(card: Track, frame: TrayFrame) -> SeenCard:
    """By the name that it has earned, at the corners that are now in sight."""
    seen, known = as_card(Vote(tuple(index.corner for index in card.in_sight)), frame.size, frame.origin), card.evidence
    confidence, centre = round(known.vote.confidence, 4) if known.vote else 0, frame.fractions(card.outline.centre)
    return replace(seen, rank=known.rank, suit=known.suit, court=known.court, confidence=confidence, centre=centre)
