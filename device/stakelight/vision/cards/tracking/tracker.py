"""Turns a camera's frames into draws and hands. The nets sleep while nothing in the tray changes."""

from dataclasses import replace

import cv2

from stakelight.vision.cards.events import CardSighting, Lanes, SeenCard
from stakelight.vision.cards.recogniser import Recogniser, as_card
from stakelight.vision.cards.tracking.follower import Follower
from stakelight.vision.cards.tracking.halves import Halves
from stakelight.vision.cards.tracking.known import KnownCard
from stakelight.vision.cards.tracking.lanes import LaneReader
from stakelight.vision.cards.tracking.memory import Memory
from stakelight.vision.cards.voting import Vote
from stakelight.vision.frames import BadFrameError
from stakelight.vision.motion import SCALE
from stakelight.vision.tray_frame import TrayFrame
from stakelight.vision.types import Frame, Tray

FRAME_RATE = 10
SMALLEST_TRAY_PX = 48
BLACK_LEVEL = 6
WHOLE_FRAME = Tray()


class CardTracker:
    """A `stakelight.vision.readers.Tracker` for either layout of the tray."""

    def __init__(self, recogniser: Recogniser, tray: Tray = WHOLE_FRAME) -> None:
        self._recogniser, self._tray = recogniser, tray
        self._memory, self._halves, self._lanes = Memory(), Halves(), LaneReader()
        self._follower: Follower | None = None
        self._shown: dict[object, SeenCard] = {}

    @property
    def seen(self) -> tuple[SeenCard, ...]:
        """The cards in sight, placed in the turned frame."""
        return tuple(self._shown.values())

    def restart(self) -> None:
        """The camera has been away. What lies in the halves now does not count, and the lanes are read afresh."""
        self._follower, self._lanes, self._shown = None, LaneReader(), {}
        if self._tray.lanes:
            self._memory = Memory()

    def shuffled(self) -> None:
        """Earlier cards may be dealt again."""
        for card in self._memory.cards:
            card.shuffled = True

    def set_tray(self, tray: Tray) -> None:
        if tray != self._tray:
            self._tray = tray
            self._halves.forget_zone()
            self.restart()

    def feed(self, frame: Frame, now: float) -> list[CardSighting]:
        """`now` is in seconds, on any clock that runs forward. A damaged frame is passed over."""
        try:
            return self._feed(TrayFrame(frame, self._tray, now))
        except BadFrameError:
            return []

    def _feed(self, frame: TrayFrame) -> list[CardSighting]:
        if min(frame.thumbnail.shape[:2]) * SCALE < SMALLEST_TRAY_PX:
            return []
        if max(cv2.mean(frame.thumbnail)) < BLACK_LEVEL:  # the lights are out, so what shows next was there already
            self.restart()
            return []
        if self._follower and self._follower.view.frame.thumbnail.shape != frame.thumbnail.shape:
            self.restart()
        memory, last = self._memory, self._halves.last
        follower = self._follower = self._follower or Follower(self._recogniser, memory, frame)
        memory.forget([card for card in memory.cards if card.lifted and card.shuffled and card is not last])
        follower.update(frame)
        self._show(frame)
        lanes = self._lanes.report(follower, self._tray) if self._tray.lanes else []
        if last and last.lifted and any(isinstance(sighting, Lanes) for sighting in lanes):
            self._halves.forget_last()  # the deck was shuffled for these hands, so that card may well come up again
        return [*lanes, *self._halves.report(follower, self._tray, set(self._lanes.placed))]

    def _show(self, frame: TrayFrame) -> None:
        """Each card goes by the name that it has earned, at the corners that are now in sight."""
        before, self._shown = self._shown, {}
        for card in self._memory.present:
            if card.in_sight and card.vote and card.vote.sure:
                key = card.name, *card.in_sight
                self._shown[key] = before.get(key) or _as_seen(card, card.vote, frame)


def _as_seen(card: KnownCard, vote: Vote, frame: TrayFrame) -> SeenCard:
    indices = as_card(Vote(tuple(mark.corner for mark in card.in_sight)), frame.size, frame.origin).indices
    return replace(as_card(vote, frame.size), centre=frame.fractions(card.outline.centre), indices=indices)
