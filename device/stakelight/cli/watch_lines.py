"""What `stakelight watch` says about each thing that the tracker reports."""

from collections.abc import Iterator
from dataclasses import dataclass

from stakelight.cli.stills import card_name, die_fields
from stakelight.games.cards import rules
from stakelight.vision.cards.events import Ask, CardSighting, Draw, Lane, LaneCard, Lanes, Moved, Present, Swept
from stakelight.vision.dice.events import Throw
from stakelight.vision.types import Mirrored, Tray

_QUESTIONS = {
    "unreadable": "a card that cannot be read",
    "on the line": "a card on the line",
    "same card": "the last card again",
    "two cards": "two cards together",
    "unseen": "a card that was not seen to land",
}


@dataclass(frozen=True)
class Line:
    """One thing to tell. With no `fields`, it is left out of the JSON."""

    words: str
    fields: dict[str, object] | None = None


MIRRORED = Line("the picture is a mirror image, so its left and right are now swapped")


class Commentary:
    """For one source. It remembers the hands, so as to tell only of those that change."""

    def __init__(self, tray: Tray) -> None:
        self._empty = self._hands = (Lane(),) * len(tray.lane_areas)

    def on(self, sighting: CardSighting) -> list[Line]:
        lines = list(_lines(sighting, self._hands))
        if isinstance(sighting, Lanes | Swept):
            self._hands = sighting.lanes if isinstance(sighting, Lanes) else self._empty
        return lines


def _lines(sighting: CardSighting, hands: tuple[Lane, ...]) -> Iterator[Line]:
    """`hands` is what the lanes held before."""
    match sighting:
        case Draw(rank, suit, zone):
            yield Line(f"{card_name(sighting)}, {zone}", {"rank": rank, "suit": suit, "position": zone})
        case Ask(reason, zone, cards, cause):
            details = ", ".join(filter(None, (*map(card_name, cards), zone, cause)))
            words = f"would ask about {_QUESTIONS[reason]}" + (f": {details}" if details else "")
            yield Line(words, {"ask": reason, "cause": cause})
        case Present(cards, after_gap=True):
            yield from _lines(Ask("unseen", None, cards), hands)
        case Present(cards):
            yield Line(f"already there, not counted: {', '.join(map(card_name, cards))}")
        case Mirrored():
            yield MIRRORED
        case Moved(card):
            yield Line(f"moved to {card.zone}, not counted again: {card_name(card)}")
        case _:
            lanes = sighting.lanes if isinstance(sighting, Lanes) else (Lane(),) * len(hands)
            for number, (lane, before) in enumerate(zip(lanes, hands, strict=True)):
                if lane.cards != before.cards:
                    yield _hand(number, lane)


def _hand(number: int, lane: Lane) -> Line:
    title = f"lane {number}" if number else "dealer"
    names = ", ".join(map(_lane_card_name, lane.cards))
    fields: dict[str, object] = {"lane": number or "dealer"}
    if any(card.unread for card in lane.cards):
        words = f"{title}: would ask about a rank that cannot be read: {names}"
        return Line(words, fields | {"ask": "unreadable", "cause": lane.cause})
    total = rules.total([card.rank or "10" for card in lane.cards if card.rank != "JOKER"])
    cards = [{"rank": card.rank, "suit": card.suit} for card in lane.cards]
    return Line(
        f"{title}: {names} = {total}" if cards else f"{title}: empty", fields | {"cards": cards, "total": total}
    )


def _lane_card_name(card: LaneCard) -> str:
    if card.rank == "JOKER":
        return "joker"
    rank = card.rank or ("a court card" if card.court else "?")
    return f"{rank} of {card.suit}" if card.suit else rank


def throw_line(throw: Throw) -> Line:
    words = ", ".join(
        f"{die} ({'may only have moved' if die.moved else die.doubt})" if die.doubt else str(die) for die in throw.dice
    )
    words += "; thrown again" * (throw.replaces is not None) + "; just after the last throw" * throw.straggling
    words = "too many dice to read. Throw fewer" if throw.too_many else words
    dice = [die_fields(die) | {"number": die.number, "moved": die.moved} for die in throw.dice]
    return Line(
        words, {"dice": dice, "replaces": throw.replaces, "straggling": throw.straggling, "too_many": throw.too_many}
    )
