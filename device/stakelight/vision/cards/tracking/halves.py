"""What the cards in the two halves mean: a draw, a question for the dealer, or nothing."""

import math
from dataclasses import replace

from stakelight.vision.cards.events import Ask, CardSighting, Draw, Moved, Present
from stakelight.vision.cards.tracking.follower import Follower
from stakelight.vision.cards.tracking.known import KnownCard
from stakelight.vision.tray_frame import TrayFrame
from stakelight.vision.types import Tray, within

LINE_HEIGHTS = 0.14
"""A card whose centre is within this many of its heights of the dividing line is in neither half."""
COMPANY_S = 0.75
"""How long a new card waits for another that seems to have landed with it."""
BACKLOG_S = 0.15
"""How long it waits for what has come to rest and is still unread. Under a busy hand, something always is."""
CHANGE_OF_MIND_S = 10.0
"""A draw that is moved to the other half later than this is only being tidied."""
HELD_S = 0.75
"""A moved card is reported once the hand has left it, or has held it still for this long."""


class Halves:
    """Reports each card once, when it is new and at rest."""

    def __init__(self) -> None:
        self._last: KnownCard | None = None
        """The latest to be counted or asked about. It outlasts a clearing of the tray, and a shuffle."""
        self._last_at = -math.inf
        self._drawn: Draw | None = None
        """What that one was counted as."""

    @property
    def last(self) -> KnownCard | None:
        return self._last

    def forget_last(self) -> None:
        self._last = None

    def forget_zone(self) -> None:
        """The halves have moved, so the last card's being in another one means nothing."""
        self._drawn = None

    def report(self, follower: Follower, tray: Tray, elsewhere: set[KnownCard]) -> list[CardSighting]:
        """The cards in `elsewhere` are another zone's, wherever they may be passing."""
        memory, arrivals, frame = follower.memory, follower.arrivals, follower.view.frame
        zones = _Zones(tray, frame)
        cards = [card for card in memory.present if zones.of(card.outline.centre) and card not in elsewhere]
        if not any(card.vote or not card.found for card in cards):
            for card in memory.cards:
                card.shuffled |= card.lifted
        new = [card for card in cards if not card.reported]
        sightings: list[CardSighting] = []
        if (found := [card for card in new if card.found]) and arrivals.awake:
            for card in found:
                card.reported = True
            if draws := zones.draws([card for card in found if card.whole]):
                sightings.append(Present(draws))
        for zone in tray.half_areas:
            landed = [card for card in new if not card.found and zones.of(card.outline.centre) == zone]
            named = [one for one in arrivals.undecided if one.name and zones.of(one.outline.centre) == zone]
            if not landed or any(card.being_read(frame.time) for card in landed):
                continue
            # One that was glimpsed on its way, and has not come to rest there after all, is about to land for good.
            passing = any(card.name is None and card.seen_at != frame.time for card in landed)
            patience = COMPANY_S if named or passing else BACKLOG_S if follower.view.survey.backlog else 0
            if frame.time - min(card.landed_at for card in landed) < patience:
                continue
            for card in landed:
                card.reported = True
            if tops := [card for card in landed if not card.beneath]:
                sightings.append(self._landed(tops[-1], landed, zones, frame.time))
        if self._last in cards and self._last and (again := self._again(self._last, zones, frame.time)):
            sightings.append(again)
        return sightings

    def _landed(self, card: KnownCard, together: list[KnownCard], zones: "_Zones", now: float) -> Draw | Ask:
        self._last, self._last_at, self._drawn = card, now, None
        zone = zones.clearly_of(card)
        draws = zones.draws([card, *(other for other in together if other.name not in (None, card.name))])
        if not (card.vote and card.vote.sure):
            return Ask("unreadable", zone, cause=card.cause)
        if len(draws) > 1:
            return Ask("two cards", zone, draws)
        if zone is None:
            return Ask("on the line", None, draws)
        self._drawn = draws[0]
        return self._drawn

    def _again(self, card: KnownCard, zones: "_Zones", now: float) -> Ask | Moved | None:
        """What it means if the last card has been moved, or taken away and brought back."""
        zone, drawn = zones.clearly_of(card), self._drawn
        if drawn and zone and zone != drawn.zone and card.landed_at - self._last_at < CHANGE_OF_MIND_S:
            if not card.released and now - card.landed_at < HELD_S:
                return None
            self._last_at, self._drawn = now, replace(drawn, zone=zone)
            return Moved(self._drawn)
        if card.returned_at > self._last_at and (draws := zones.draws([card])):
            self._last_at, self._drawn, card.shuffled = now, None, False
            return Ask("same card", zone, draws)
        return None


class _Zones:
    """The halves, as they lie in one frame."""

    def __init__(self, tray: Tray, frame: TrayFrame) -> None:
        self._areas, self._frame = tray.half_areas, frame
        self._across = 1j if tray.lanes else 1

    def of(self, place: complex) -> str | None:
        point = self._frame.fractions(place)
        return next((name for name, area in self._areas.items() if within(point, area)), None)

    def clearly_of(self, card: KnownCard) -> str | None:
        """None if it lies on the line."""
        centre, step = card.outline.centre, self._across * LINE_HEIGHTS * card.outline.height
        names = {self.of(centre - step), self.of(centre + step)} - {None}
        return None if len(names) > 1 else self.of(centre)

    def draws(self, cards: list[KnownCard]) -> tuple[Draw, ...]:
        return tuple(
            Draw(card.vote.rank, card.vote.suit, zone)
            for card in cards
            if card.vote and card.vote.sure and (zone := self.of(card.outline.centre))
        )
