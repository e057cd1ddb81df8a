"""The limits on a character and on a party. Each game checks its own fields."""

from collections.abc import Sequence

from msgspec.structs import replace

from stakelight.core import shapes
from stakelight.core.checks import Checker
from stakelight.core.limits import MAX_SEATS
from stakelight.core.registry import readable
from stakelight.core.state import Character, TableState


def checked_character(
    table: TableState, checker: Checker, prefix: str, character: Character, seat: int | None = None
) -> Character:
    """`seat` is the number of the one that it is an edit of."""
    name, parts = checker.text(f"{prefix}name", character.name), []
    for game in readable(table):
        state, own = game.load(table), replace(shapes.part_of(character, game.character_type), name=name)
        old = state.everyone.get(seat)
        parts.append(game.party.checked(state, checker, prefix, own, old and old.character))
    return shapes.merged(shapes.character(), parts)


def checked_party(table: TableState, checker: Checker, characters: Sequence[Character]) -> tuple[Character, ...]:
    seated = checker.some("characters", characters, 1, MAX_SEATS)
    party = tuple(checked_character(table, checker, f"{key}.", character) for key, character in seated)
    checker.distinct("characters.name", [character.name for character in party])
    return party
