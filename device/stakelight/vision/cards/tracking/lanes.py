"""What lies in each lane. A hand is the cards that are there now, and not a history of arrivals."""

from collections import Counter

from stakelight.vision.cards.events import Lane, LaneCard, Lanes, Swept
from stakelight.vision.cards.tracking.backs import Backs
from stakelight.vision.cards.tracking.follower import Follower
from stakelight.vision.cards.tracking.known import IN_PLACE_HEIGHTS, KnownCard
from stakelight.vision.cards.tracking.memory import Memory
from stakelight.vision.cards.voting import SURE_INDEX
from stakelight.vision.tray_frame import TrayFrame
from stakelight.vision.types import Tray, within

HELD_S = 0.55
"""A card has been laid in a lane once the hand has left it, or has held it still for this long."""
PATIENCE_S = 0.75
"""How long a change is held back for another card that is still being read, so that hands are reported in order."""
READING_S = 0.95
"""A card with no name is looked at for this long before it is asked about, and all the lanes wait for it."""
UNSEEN_S = 0.45
"""A new card among hands that have all been out of sight for this long means that a sweep was missed."""
LEFT_SHARE = 0.25
"""With no more than this share of the cards unaccounted for, the rest having gone, the lanes have been swept."""


class LaneReader:
    """Reports all the lanes whenever one has changed. It lives from one start of the camera to the next."""

    def __init__(self) -> None:
        self.placed: dict[KnownCard, int] = {}
        """The lane of each card in the last report, in the order in which they came."""
        self._reported: tuple[Lane, ...] | None = None
        self._swept: set[KnownCard] = set()
        self._changed_at: float | None = None
        self._backs = Backs()

    def report(self, follower: Follower, tray: Tray) -> list[Lanes | Swept]:
        memory, arrivals, frame = follower.memory, follower.arrivals, follower.view.frame
        now, areas = frame.time, tray.lane_areas

        def lane_at(place: complex) -> int | None:
            point = frame.fractions(place)
            return next((at for at, area in enumerate(areas) if within(point, area)), None)

        lying = {card: lane_at(_place(card)) for card in memory.present}
        arriving = [card for card, lane in lying.items() if lane != self.placed.get(card) and not _laid(card, now)]
        placed = {card: lane for card, lane in self.placed.items() if card in lying}
        placed |= {card: lane for card, lane in lying.items() if card not in arriving and lane is not None}
        placed = {card: lane for card, lane in placed.items() if card in arriving or lying[card] is not None}
        new = [card for card in placed if card not in self.placed]
        gone = [card for card in self.placed if card.lifted]
        moved = [card for card in self.placed if card in lying and lying[card] != self.placed[card]]
        if moved and len(gone) + len(moved) > 2 and gone and not new:
            return []  # the cards are being gathered up
        if self._was_swept(placed, new, now):
            return self._sweep(memory, frame, len(areas))
        self._backs.update(follower)
        lanes = _lanes(placed, {lane_at(place) for place in self._backs.middles}, len(areas))
        if lanes == self._reported:
            self.placed, self._changed_at = placed, None
            return []
        if not arrivals.awake:
            return []
        self._changed_at = now if self._changed_at is None else self._changed_at
        waiting = arriving or any(lane_at(one.outline.centre) is not None for one in arrivals.undecided)
        if (waiting and now - self._changed_at < PATIENCE_S) or any(
            lying[card] is not None and card.being_read(now, READING_S) for card in arriving
        ):
            return []
        for card in gone:
            card.shuffled = True
        afresh = self._reported is None or any(card in self._swept for card in new)
        self.placed, self._reported, self._changed_at, self._swept = placed, lanes, None, set()
        return [Lanes(lanes, afresh)]

    def _was_swept(self, placed: dict[KnownCard, int], new: list[KnownCard], now: float) -> bool:
        if not any(placed.get(card) == lane for card, lane in self.placed.items()):
            return len(self.placed) > 1 or (len(self.placed) == 1 and not placed)
        # A card that seems to be under an arm has gone too, if whole hands have and nothing is left in sight.
        emptied = set(self.placed.values()) - set(placed.values())
        if emptied and len(placed) <= LEFT_SHARE * len(self.placed) and not any(card.seen_at == now for card in placed):
            return True
        several = len(set(self.placed.values())) > 1
        return bool(new) and several and all(now - card.seen_at > UNSEEN_S for card in self.placed)

    def _sweep(self, memory: Memory, frame: TrayFrame, count: int) -> list[Lanes | Swept]:
        # Those that the memory has lost from sight may only be covered. If they come back, that is no new deal.
        self._swept = {card for card in self.placed if card not in memory.cards}
        for card in self.placed:
            card.lifted |= card.seen_at != frame.time
            card.shuffled, card.found = card.lifted, True
        self.placed, self._reported, self._changed_at, self._backs = {}, (Lane(),) * count, None, Backs()
        return [Swept()]


def _place(card: KnownCard) -> complex:
    """Its centre. But a lone index that seems to be on its card's right is often on the left, beside another hand."""
    if card.vote and len(card.vote.corners) == 1 and not card.whole:
        pose = card.vote.corners[0].pose
        if (pose.to_centre / pose.right).real < 0:
            return card.outline.centre - pose.to_centre
    return card.outline.centre


def _laid(card: KnownCard, now: float) -> bool:
    held = card.seen_at - card.landed_at >= HELD_S
    return (card.released or held) and not card.being_read(now, READING_S)


def _lanes(placed: dict[KnownCard, int], face_down: set[int | None], count: int) -> tuple[Lane, ...]:
    names = Counter(card.name for card in placed)
    lanes = []
    for lane in range(count):
        read: dict[KnownCard, LaneCard] = {}
        for card in (card for card, at in placed.items() if at == lane):
            reading = _read(card, twin=card.name is not None and names[card.name] > 1)
            # Each index in a lane shows, so what lies exactly on a card is that card read differently, as in a blur.
            first = next((other for other in read if other.outline.distance(card.outline) < IN_PLACE_HEIGHTS), None)
            if first is None:
                read[card] = reading
            elif not first.in_sight and reading.rank != read[first].rank and not reading.unread:
                read[first] = LaneCard(None, None)
        cause = next((card.cause for card, reading in read.items() if reading.unread), None)
        lanes.append(Lane(tuple(read.values()), lane in face_down, cause))
    return tuple(lanes)


def _read(card: KnownCard, twin: bool) -> LaneCard:
    """Of two cards with one name, one is misread, and nothing says which."""
    vote = card.vote
    if vote is None or vote.is_card < SURE_INDEX or (vote.joker and not vote.sure):
        return LaneCard(None, None)
    suit = vote.suit if vote.sure else None
    rank = None if twin and not vote.joker else vote.rank
    return LaneCard(rank, suit, court=rank is None and vote.court)
