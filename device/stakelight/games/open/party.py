"""Named rolls: a character's in a party file and on a page, and everyone's."""

from collections.abc import Sequence

from stakelight.base.words import RuleError, quoted
from stakelight.games.open.commands import DeleteRoll, SaveRoll
from stakelight.games.open.rolls.formula import MAX_LENGTH
from stakelight.games.open.rolls.notation import parse, tidied
from stakelight.games.open.state import MAX_ROLLS, TABLE, NamedRoll, OpenCharacter, OpenState
from stakelight.plugin import STRICT, Checker, Party, Played, Refused, Struct, replace, same_name, told


class Shared(Struct):
    """`rolls` are everyone's. They stay as they are unless given."""

    rolls: tuple[NamedRoll, ...] | None = None


class OpenParty(Party[OpenState]):
    extras = written_extras = Shared

    def checked(
        self, state: OpenState, checker: Checker, prefix: str, character: OpenCharacter, old: object = None
    ) -> OpenCharacter:
        return replace(character, rolls=checked_rolls(checker, f"{prefix}rolls", character.rolls))

    def with_extras(self, state: OpenState, checker: Checker, extras: Shared) -> OpenState:
        if extras.rolls is None:
            return state
        return _with_rolls(state, TABLE, checked_rolls(checker, "rolls", extras.rolls))

    def read_extras(self, state: OpenState, checker: Checker, written: Shared) -> Shared:
        return Shared(written.rolls and checked_rolls(checker, "rolls", written.rolls))


def checked_rolls(checker: Checker, key: str, rolls: Sequence[NamedRoll]) -> tuple[NamedRoll, ...]:
    checked = tuple(_checked(checker, f"{where}.", roll) for where, roll in checker.some(key, rolls, 0, MAX_ROLLS))
    checker.distinct(f"{key}.name", [roll.name for roll in checked])
    return checked


def _checked(checker: Checker, prefix: str, roll: NamedRoll) -> NamedRoll:
    name = checker.text(f"{prefix}name", roll.name)
    try:
        for n in (1, 2):  # what an N might stand for
            parse(roll.dice, n)
    except RuleError as error:
        checker.note(f"{prefix}dice", str(error))
        return roll
    return NamedRoll(name, checker.text(f"{prefix}dice", tidied(roll.dice), MAX_LENGTH))


def edit(state: OpenState, command: SaveRoll | DeleteRoll) -> Played[OpenState]:
    seat = state.seat(command.seat)
    rolls, who = seat.character.rolls, state.name_of(seat.id)
    index = next((index for index, roll in enumerate(rolls) if same_name(roll.name, command.name)), len(rolls))
    if isinstance(command, DeleteRoll):
        if index == len(rolls):
            raise Refused(f"{who} has no roll called {quoted(command.name)}.")
        event = told("announcement", f"{who} deletes {rolls[index].name}")
        return _with_rolls(state, command.seat, rolls[:index] + rolls[index + 1 :]), event
    if index == MAX_ROLLS:
        raise Refused(f"A seat has at most {MAX_ROLLS} rolls. Delete one first.")
    roll = _checked(STRICT, "", NamedRoll(command.name, command.dice))
    event = told("announcement", f"{who} saves {roll.name}: {roll.dice}")
    return _with_rolls(state, command.seat, (*rolls[:index], roll, *rolls[index + 1 :])), event


def _with_rolls(state: OpenState, number: int, rolls: tuple[NamedRoll, ...]) -> OpenState:
    seat = state.seat(number)
    return state.with_seat(number, replace(seat, character=replace(seat.character, rolls=rolls)))
