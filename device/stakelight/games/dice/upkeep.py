"""Keeping the dice game's state true through what it does not do itself: set-up and imports."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from stakelight.core.checks import Checker
from stakelight.core.limits import MAX_COUNT
from stakelight.games.dice.checks import ANY_SIZE, checked_foes
from stakelight.games.dice.rules import MAX_DICE
from stakelight.games.dice.state import FOES, MAX_MAGNITUDE, DiceState, RollResult
from stakelight.throws.dice import MAX_THROWN


def follow_set_up(before: DiceState, after: DiceState, moves: Mapping[int, int]) -> DiceState:
    """The roll follows its seat and its name. New rules set the initiative if play has not begun."""
    roll = after.roll
    if roll and roll.seat < FOES:
        roll = replace(roll, seat=moves[roll.seat]) if roll.seat in moves else None
    if roll:
        roll = replace(roll, who=after.seat(roll.seat).name)
    unplayed = before.round == 1 and before.roll is None and before.initiative == before.rules.first_initiative
    return replace(after, roll=roll, initiative=after.rules.first_initiative if unplayed else after.initiative)


def faults(state: DiceState) -> Iterator[str]:
    checker = Checker()
    checked_foes(checker, [kind.character for kind in state.all_foes], ANY_SIZE)
    checker.refuse_mistakes()
    sound = {
        "round": 1 <= state.round < 2**31,
        "seats": all(len(seat.held) <= MAX_COUNT for seat in state.everyone.values()),
        "roll": state.roll is None or (state.roll.seat in state.everyone and _roll_sound(state.roll)),
    }
    return (part for part, fine in sound.items() if not fine)


def _roll_sound(roll: RollResult) -> bool:
    return (
        len(roll.dice) <= MAX_DICE
        and (bool(roll.dice) or roll.keyed)
        and len(roll.seen) <= MAX_THROWN
        and all(die.sides in ANY_SIZE and 1 <= die.face <= die.sides for die in roll.dice)
        and all(0 <= count <= MAX_COUNT for count in (roll.boons, roll.complications, roll.held))
        and 0 <= roll.magnitude <= MAX_MAGNITUDE
    )
