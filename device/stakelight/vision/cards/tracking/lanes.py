"""What lies in each lane. A hand is the cards that are there now, and not a history of arrivals."""

import cv2
import numpy as np

from stakelight.vision.cards.events import Lane, LaneCard, Lanes, Swept
from stakelight.vision.cards.tracking.outline import IN_PLACE, ONE_PILE, footprints
from stakelight.vision.cards.tracking.track import Track
from stakelight.vision.cards.tracking.tracks import Tracks
from stakelight.vision.cards.tracking.view import CALM_S, REST_S, SHADOW
from stakelight.vision.cards.voting import BEYOND_DOUBT, Vote
from stakelight.vision.motion import SCALE, grown
from stakelight.vision.types import Image, Tray, within

PATIENCE_S = 0.75
"""How long a change is held back for another card that is still being read, so that hands are reported in order."""
UNREAD_S = 1.15
"""A card with no name is looked at for this long before it is asked about, and all the lanes wait for it."""
BACK_SHAPES = ((0.56, 0.1), (0.1, 0.8))
"""The least that shows of a face-down card that is tucked under another, wide by tall. A chip is 0.45 across."""


class LaneReader:
    """Reports all the lanes whenever one has changed. It lives from one gap to the next."""

    def __init__(self, tracks: Tracks, tray: Tray) -> None:
        self._tracks, self._areas = tracks, tray.lane_areas
        self.placed: dict[Track, int] = {}
        """The lane of each card in the last report, in the order in which they came."""
        self._reported: tuple[Lane, ...] | None = None
        self._changed_at: float | None = None
        self._made_of: object = None
        self._lanes: tuple[Lane, ...] = ()
        self._backs: Image = np.zeros(tracks.view.frame.thumbnail.shape[:2], bool)
        self._face_down: set[int | None] = set()

    def report(self) -> list[Lanes | Swept]:
        tracks, now, before = self._tracks, self._tracks.view.now, self.placed
        lying = {card: self._lane_at(_place(card)) for card in sorted(tracks.lying, key=lambda card: card.id)}
        unread = [card for card in lying if not card.name and now - card.landed_at < UNREAD_S]
        arriving = [card for card, lane in lying.items() if lane != before.get(card)]
        arriving = [card for card in arriving if card in unread or not (card.released or card.held(card.seen_at))]
        places = {card: before.get(card) if card in arriving else lying.get(card) for card in [*before, *lying]}
        placed = {card: lane for card, lane in places.items() if lane is not None}
        new, gone = placed.keys() - before.keys(), before.keys() - lying.keys()
        moved = [card for card in before if card in lying and lying[card] != before[card]]
        if not tracks.awake or (moved and gone and len(gone) + len(moved) > 2 and not new):
            return []  # the cards are still being found, or are being gathered up
        if self._was_swept(placed, bool(new)):
            tracks.sweep(set(before))
            self.placed, self._reported, self._changed_at = {}, (Lane(),) * len(self._areas), None
            self._backs[:], self._face_down = False, set()
            return [Swept()]
        if before and not new and self._reported and not any(card.state == "present" for card in before):
            return []  # all is hidden, and may be about to go
        self._find_backs()
        state = [(card, lane, card.firm, card.evidence.vote) for card, lane in placed.items()], self._face_down
        if state != self._made_of:
            self._made_of, self._lanes = state, tuple(self._lane(at, placed) for at in range(len(self._areas)))
        if (lanes := self._lanes) == self._reported and placed == before:
            self._changed_at = None
            return []
        self._changed_at = now if self._changed_at is None else self._changed_at
        waiting = arriving or any(self._lane_at(seen.outline.centre) is not None for seen in tracks.tentative)
        patient = now - self._changed_at < PATIENCE_S
        if (patient and (waiting or self._glimpsed())) or any(lying[card] is not None for card in unread):
            return []
        afresh = self._reported is None
        self.placed, self._reported, self._changed_at = placed, lanes, None
        return [Lanes(lanes, afresh)]

    def _glimpsed(self) -> bool:
        """Whether a card was read just now and then hidden by the hand with the next, before it could count."""
        view, names = self._tracks.view, {card.name for card in self._tracks.all}
        lately = (
            one.corner for one in view.survey.known.all if not one.dismissed and view.now - one.read_at < UNREAD_S
        )
        return any(corner.clarity > BEYOND_DOUBT and Vote((corner,)).name not in names for corner in lately)

    def _was_swept(self, placed: dict[Track, int], new: bool) -> bool:
        """Nothing of the hands is in sight, and either most of it is seen to have gone, or a new deal has begun."""
        before, now = self.placed, self._tracks.view.now
        left = [card for card, lane in before.items() if placed.get(card) == lane]
        if not left:
            return len(before) > 1 or (len(before) == 1 and not placed)
        hidden = not any(card.state == "present" for card in left)
        mostly_gone = 4 * len(left) <= len(before) and set(before.values()) != set(placed.values())
        new_deal = new and len(set(before.values())) > 1 and all(now - card.seen_at > CALM_S for card in left)
        return hidden and (mostly_gone or new_deal)

    def _find_backs(self) -> None:
        """They are a card wide, lie by themselves and show no index. What is hidden or unread stays as it was."""
        view = self._tracks.view
        if view.compared is None and self._reported is not None:
            return
        hidden = grown(view.foreground().arms | view.motion.moved(view.now - REST_S), 1) | view.survey.changes.pending
        hidden |= bool(view.survey.backlog or self._tracks.tentative)
        cells, backs = np.where(hidden, self._backs, view.foreground().objects), np.zeros(hidden.shape, np.uint8)
        cells &= ~footprints([card.outline for card in self._tracks.lying], cells.shape, SHADOW)
        for wide, tall in BACK_SHAPES if cells.any() else ():
            kernel = np.ones([round(side * view.card_height / SCALE) | 1 for side in (tall, wide)], np.uint8)
            backs[cv2.morphologyEx(cells.view(np.uint8), cv2.MORPH_OPEN, kernel, borderValue=0) > 0] = 1
        middles = cv2.connectedComponentsWithStats(backs)[3][1:] if backs.any() else ()
        self._backs, self._face_down = backs.view(bool), {self._lane_at(complex(*at) * SCALE) for at in middles}

    def _lane(self, lane: int, placed: dict[Track, int]) -> Lane:
        cards = {
            card: _read(card, list(placed), self._tracks.look_of(card)) for card, at in placed.items() if at == lane
        }
        cause = next((card.cause for card, reading in cards.items() if reading.unread), None)
        return Lane(tuple(cards.values()), lane in self._face_down, cause)

    def _lane_at(self, place: complex) -> int | None:
        x, y = self._tracks.view.frame.fractions(place)  # a long hand can run out of the picture
        return next((at for at, area in enumerate(self._areas) if within((x, min(max(y, 0), 1)), area)), None)


def _place(card: Track) -> complex:
    """Its centre. But a lone index that seems to be on its card's right is often on the left, beside another hand."""
    if len(card.indices) == 1 and not card.whole and ((pose := card.indices[0].pose).to_centre / pose.right).real < 0:
        return pose.place
    return card.outline.centre


def _read(card: Track, others: list[Track], look: str) -> LaneCard:
    """Twins are from two decks only if they are firm and lie apart. Two cards in one place are one, read two ways."""
    known, others = card.evidence, [other for other in others if other is not card]
    twins = [other for other in others if card.name and other.name == card.name and known.rank != "JOKER"]
    twin = any(not card.firm or (old.id < card.id and card.outline.distance(old.outline) < ONE_PILE) for old in twins)
    if any(card.outline.distance(other.outline) < IN_PLACE for other in others):
        return LaneCard(None, None, track=card.id)
    rank = None if twin else known.rank
    return LaneCard(rank, known.suit, rank is None and known.court, card.id, look)
