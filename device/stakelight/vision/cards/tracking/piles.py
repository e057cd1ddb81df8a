"""What arrives in the two halves: a draw, a question for the dealer, or nothing."""

from typing import NamedTuple

from stakelight.vision.cards.events import Ask, CardSighting, Draw, Moved, Present, Reason
from stakelight.vision.cards.tracking.track import Track
from stakelight.vision.cards.tracking.tracks import Tracks
from stakelight.vision.cards.tracking.twins import Twins
from stakelight.vision.cards.tracking.view import MISSING_S
from stakelight.vision.types import Tray, within

LINE = 0.14
"""A card whose centre is within this many of its heights of the dividing line is in neither half."""
COMPANY_S, BACKLOG_S = 0.75, 0.25
"""How long a new card waits for another that seems to have landed with it, and for what is still unread."""
CHANGE_OF_MIND_S = 10.0
"""A draw that is moved to the other half later than this is only being tidied."""


class _Told(NamedTuple):
    at: float
    name: object
    counted_in: str | None = None


class Piles:
    """Reports each card once, when it is new and at rest."""

    def __init__(self, tracks: Tracks, tray: Tray) -> None:
        self._tracks, self._tray = tracks, tray
        self._told: dict[Track, _Told] = {}
        self._shuffled: set[Track] = set()
        self._twins = Twins(tracks)
        self._began_at: float | None = None
        """When the camera first woke on these halves. Any later waking ends a gap in play."""
        self.last: Track | None = None
        """The latest to be counted or asked about. It outlasts a clearing of the tray, and if counted a shuffle."""

    def shuffled(self) -> None:
        self._shuffled = set(self._tracks.all)
        if self.last in self._told and not self._told[self.last].counted_in:
            self.last = None

    def set_tray(self, tray: Tray, *, same_halves: bool) -> None:
        """If the halves have moved, a card's being in one, or in another one, means nothing."""
        self._tray = tray
        if not same_halves:
            self._began_at, self._told = None, {card: _Told(told.at, told.name) for card, told in self._told.items()}
            for card in self._tracks.all:
                card.origin = "found"

    def report(self, elsewhere: set[Track]) -> list[CardSighting]:
        """The cards in `elsewhere` are another zone's, wherever they may be passing."""
        tracks, now = self._tracks, self._tracks.view.now
        cards = [card for card in tracks.lying if card not in elsewhere and self._zone(card)]
        if not any(card.indices or card.origin != "found" for card in cards):
            self._shuffled |= {card for card in self._told if card.state == "gone"}
        tracks.forget(self._shuffled - {self.last})
        self._shuffled &= set(tracks.all)
        self._told = {card: self._told[card] for card in tracks.all if card in self._told}
        self._began_at = tracks.view.woke_at if self._began_at is None else self._began_at
        self._twins.watch(cards)
        new = [card for card in cards if card.state != "doubted" and self._is_news(card)]
        sightings = self._found([card for card in new if card.origin == "found"]) if tracks.awake else []
        for zone in self._tray.half_areas:
            landed = [card for card in new if card.origin != "found" and self._zone(card) == zone]
            company = any(seen.name and self._zone(seen) == zone for seen in tracks.tentative)
            patience = COMPANY_S if company else BACKLOG_S if tracks.view.survey.backlog else 0
            if landed and now - min(card.landed_at for card in landed) >= patience:
                sightings.append(self._landed(landed))
        last = self.last if self.last in cards else None
        if last and last not in new and last.evidence.sure and (last.released or last.held(now)):
            told, half = self._told[last], self._clear_zone(last)
            if told.counted_in and half not in (None, told.counted_in) and last.landed_at - told.at < CHANGE_OF_MIND_S:
                self._told[last] = _Told(now, last.name, half)
                sightings += map(Moved, self._draws([last]))
        return sightings

    def _is_news(self, card: Track) -> bool:
        """Whether it is new, has come back, or has turned out to be another card than was said."""
        told = self._told.get(card)
        return told is None or card.returned_at > told.at or bool(told.name and card.name not in (None, told.name))

    def _found(self, cards: list[Track]) -> list[CardSighting]:
        self._told |= {card: _Told(self._tracks.view.now, card.name) for card in cards}
        woke_at = self._tracks.view.woke_at
        after_gap = woke_at != self._began_at and any(0 <= card.landed_at - woke_at < MISSING_S for card in cards)
        tops = [card for card in cards if card.whole or after_gap]
        if draws := self._draws(tops):
            return [Present(draws, after_gap)]
        return [Ask("unreadable", self._zone(tops[-1]), cause=tops[-1].cause)] if tops and after_gap else []

    def _landed(self, together: list[Track]) -> Draw | Ask:
        card = self.last = together[-1]
        zone, told = self._clear_zone(card), self._told.get(card)
        draws = self._draws([card, *(other for other in together if other.name not in (None, card.name))])
        twin = card.name and any(other.name == card.name and other is not card for other in self._told)
        reasons: dict[Reason, object] = {
            "unreadable": not card.evidence.sure,
            "two cards": len(draws) > 1,
            "on the line": zone is None,
            "same card": twin or (told and card.returned_at > told.at),
            "unseen": told or card.origin == "unseen",
        }
        reason = next((reason for reason, holds in reasons.items() if holds), None)
        for other in together:
            self._told[other] = _Told(self._tracks.view.now, other.name, None if reason else zone)
        self._shuffled -= set(together)
        if reason == "unreadable":
            return Ask(reason, zone, cause=card.cause, look=self._tracks.look_of(card), track=card.id)
        return Ask(reason, zone, draws) if reason else draws[0]

    def _zone(self, card: Track, step: complex = 0) -> str | None:
        x, y = self._tracks.view.frame.fractions(card.outline.centre + step)
        point = min(max(x, 0), 1), min(max(y, 0), 1)
        return next((name for name, area in self._tray.half_areas.items() if within(point, area)), None)

    def _clear_zone(self, card: Track) -> str | None:
        """None if it lies on the line, or more out of the picture than in it."""
        if not within(self._tracks.view.frame.fractions(card.outline.centre), Tray().area):
            return None
        step = (1j if self._tray.lanes else 1) * LINE * card.outline.height
        return None if len({self._zone(card, step), self._zone(card, -step)} - {None}) > 1 else self._zone(card)

    def _draws(self, cards: list[Track]) -> tuple[Draw, ...]:
        sure = [(card, self._zone(card)) for card in cards if card.evidence.sure]
        return tuple(
            Draw(card.evidence.rank, card.evidence.suit, zone, card.id, self._tracks.look_of(card))
            for card, zone in sure
            if zone
        )
