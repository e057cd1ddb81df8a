"""Keeping the dice game's state true through what it does not do itself: set-up, undo and imports."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from stakelight.core.commands import Command
from stakelight.core.events import Played
from stakelight.core.limits import MAX_COUNT
from stakelight.core.state import FOES, TableState
from stakelight.games.dice.checks import ANY_SIZE
from stakelight.games.dice.rules import MAX_DICE
from stakelight.games.dice.state import MAX_MAGNITUDE, MAX_THROWN, MAX_WAITING, RollResult
from stakelight.games.dice.throws import could_be_thrown


def follow_set_up(before: TableState, after: TableState, moves: Mapping[int, int]) -> TableState:
    """The roll follows its seat and its name. New rules set the initiative if play has not begun."""
    roll = after.roll
    if roll and roll.seat < FOES:
        roll = replace(roll, seat=moves[roll.seat]) if roll.seat in moves else None
    if roll:
        roll = replace(roll, who=after.seat(roll.seat).name)
    unplayed = before.round == 1 and before.roll is None and before.initiative == before.rules.dice.first_initiative
    return replace(after, roll=roll, initiative=after.rules.dice.first_initiative if unplayed else after.initiative)


def offer(state: TableState) -> Played | None:
    """Its defaults have never changed."""
    return None


def discard(state: TableState) -> Played | None:
    """Nothing in the dice game waits to be dropped."""
    return None


def undo_target(before: TableState, after: TableState, command: Command) -> TableState:
    return before


def faults(state: TableState) -> Iterator[str]:
    sound = {
        "round": 1 <= state.round < 2**31,
        "seats": all(len(seat.held) <= MAX_COUNT for seat in state.everyone.values()),
        "roll": state.roll is None or (state.roll.seat in state.everyone and _roll_sound(state.roll)),
        "waiting throws": len(state.waiting_throws) <= MAX_WAITING and all(map(could_be_thrown, state.waiting_throws)),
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
