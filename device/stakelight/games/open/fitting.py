"""Which named roll some dice could be, and what a roll comes to with the dice that it has."""

from collections import Counter
from collections.abc import Sequence
from itertools import islice
from typing import Literal, TypeAlias

from stakelight.base.words import RuleError
from stakelight.games.open.rolls.formula import MAX_DICE, Formula
from stakelight.games.open.rolls.notation import any_number, parse
from stakelight.games.open.rolls.rolling import Rolling, kinds_text
from stakelight.games.open.state import TABLE, NamedRoll, OpenRoll, OpenState
from stakelight.plugin import Face, replace

Fit: TypeAlias = Literal["whole", "part"]


def formula_for(notation: str, dice: Sequence[Face]) -> Formula:
    """`dice` are the roll's first throw, which says what an N stands for."""
    if not any_number(notation):
        return parse(notation)
    one, two = (Counter(Rolling(parse(notation, n)).wanted) for n in (1, 2))
    (sides,) = two - one
    n = sum(die.sides == sides for die in dice) - one[sides] + 1
    return parse(notation, max(1, min(n, MAX_DICE - one.total() + 1)))


def fit(notation: str, dice: Sequence[Face]) -> Fit | None:
    """Whether dice that were thrown together are all that a roll begins with, or some of that."""
    wanted, thrown = Counter(Rolling(formula_for(notation, dice)).wanted), Counter(die.sides for die in dice)
    return "whole" if thrown == wanted else "part" if thrown < wanted else None


def candidates(state: OpenState, seat: int, dice: Sequence[Face]) -> tuple[NamedRoll, ...]:
    """The seat's rolls that the dice are the whole of, else everyone's, else those that they are part of.

    A throw that is nobody's never waits for more dice.
    """
    own, shared = state.seat(seat).character.rolls, state.table.character.rolls
    tries = [(own, "whole")] + [(shared, "whole"), (own, "part"), (shared, "part")] * (seat != TABLE)
    found = (tuple(roll for roll in rolls if fit(roll.dice, dice) == how) for rolls, how in tries)
    return next(filter(None, found), ())


def worked_out(roll: OpenRoll, named: NamedRoll | None, spare: bool = False) -> OpenRoll:
    """The roll's dice as this named roll, or as a plain total. Raises RuleError for a die that it has no use for,
    unless such dice are `spare` and so left out."""
    if named is None:
        formula = parse(kinds_text(die.sides for die in roll.thrown))
    else:
        formula = formula_for(named.dice, roll.thrown[: roll.first])
    rolling, used, seen, numbers = Rolling(formula), [], [], iter(roll.seen)
    for die in roll.thrown:
        own = list(islice(numbers, 2 if die.sides == 100 else 1))
        if die.sides in rolling.wanted:
            rolling.take(die.sides, die.face)
            used.append(die)
            seen += own
        elif not spare:
            raise RuleError(f"{named.called if named else 'That'} has no use for the d{die.sides}. Pick another roll.")
    return replace(
        roll,
        thrown=tuple(used),
        seen=tuple(seen),
        named=named,
        choices=(),
        wanted=tuple(rolling.wanted),
        outcome=rolling.outcome(),
        counts=formula.counts,
        target=str(formula.target or ""),
    )


def fitted(state: OpenState, roll: OpenRoll, meant: NamedRoll | None = None) -> OpenRoll:
    """The roll as the one that was `meant` if the dice fit that, else as the one that they fit, else with choices."""
    roll = replace(roll, first=len(roll.thrown))
    if meant and fit(meant.dice, roll.thrown):
        return worked_out(roll, meant)
    found = candidates(state, state.number_of(roll.seat_id), roll.thrown)
    return worked_out(roll, found[0]) if len(found) == 1 else replace(worked_out(roll, None), choices=found)
