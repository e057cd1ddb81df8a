"""What the pages are told beside the state, and the route for a roll's odds."""

from collections.abc import Iterator, Mapping

from stakelight.games.open import dealing, fairness, wording
from stakelight.games.open.fitting import worked_out
from stakelight.games.open.rolls.notation import any_number, parse, tidied
from stakelight.games.open.rolls.odds import odds
from stakelight.games.open.rolls.rolling import kinds_text, total_text
from stakelight.games.open.state import NamedRoll, OpenRoll, OpenState
from stakelight.plugin import Refused, Route, Struct


class Choice(Struct):
    """A roll that the dice could be, and what it would come to."""

    name: str
    gives: str


class RollWords(Struct):
    seat: int
    title: str
    total: str
    verdict: str
    natural: int | None
    source: str
    wanted: str
    choices: list[Choice]
    text: str


class Judged(Struct):
    """One seat's throws of one kind of die. A percentile die has 100 `sides` and 10 `counts`."""

    seat: int
    sides: int
    counts: tuple[int, ...]
    verdict: fairness.Fairness
    words: str


class OpenPage(Struct):
    """`left` has the ranks that are still in the deck, by suit, and any jokers under "joker"."""

    roll: RollWords | None
    aside: list[RollWords]
    left: dict[str, list[str]]
    fairness: list[Judged]


def page(state: OpenState) -> OpenPage:
    left: dict[str, list[str]] = {suit: [] for suit in dealing.SUITS}
    for card in dealing.remaining(state.deck):
        left.setdefault(card.suit or "joker", []).append(card.rank)
    aside = [_words(state, roll) for roll in state.out_of_sight]
    return OpenPage(_words(state, state.roll) if state.roll else None, aside, left, list(judged(state)))


def _words(state: OpenState, roll: OpenRoll) -> RollWords:
    return RollWords(
        state.number_of(roll.seat_id),
        wording.roll_title(roll),
        total_text(roll.outcome.total, roll.counts) if roll.finished else "",
        wording.verdict_text(roll),
        roll.natural,
        wording.source_text(roll),
        kinds_text(roll.wanted),
        [Choice(named.name, would_give(roll, named)) for named in roll.choices],
        wording.roll_text(state, roll),
    )


def would_give(roll: OpenRoll, named: NamedRoll) -> str:
    then = worked_out(roll, named)
    return f"needs {kinds_text(then.wanted)}" if then.wanted else total_text(then.outcome.total, then.counts)


def judged(state: OpenState) -> Iterator[Judged]:
    watched = sum(len(seat.faces) for seat in state.everyone.values())
    for number, seat in state.everyone.items():
        for sides, counts in sorted((int(sides), counts) for sides, counts in seat.faces.items()):
            verdict = fairness.verdict(counts, watched)
            yield Judged(number, sides, counts, verdict, fairness.in_words(counts, verdict))


def _odds(_state: OpenState, query: Mapping[str, str]) -> object:
    notation = tidied(query.get("roll", ""))
    if any_number(notation):
        raise Refused("Put a number in the place of N to see the odds.")
    formula = parse(notation)
    found = odds(formula)
    return {
        "roll": notation,
        "totals": [{"total": total, "exact": str(own), "chance": float(own)} for total, own in found.chances.items()],
        "mean": float(found.mean),
        "target": str(formula.target or ""),
        "success": None if found.success is None else float(found.success),
        "exact": found.exact,
    }


ROUTES = (Route("roll-odds", _odds, "viewer"),)
