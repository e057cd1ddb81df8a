"""The limits on a character and on a party. Each game checks its own fields."""

from collections.abc import Sequence

from msgspec import UNSET
from msgspec.structs import asdict, replace

from stakelight.core import shapes
from stakelight.core.checks import Checker, same_name
from stakelight.core.limits import MAX_SEATS
from stakelight.core.registry import readable
from stakelight.core.state import Character, TableState


def _filled(table: TableState, sent: Character, seat: int | None) -> Character:
    """What was left out stays as the seat has it. With no `seat`, that is the player of the same name, if any."""
    if seat is None:
        seat = next((number for number, own in enumerate(table.seats) if same_name(own.name, sent.name)), -1)
    old = (own.character for game in readable(table) if (own := game.load(table).everyone.get(seat)))
    given = {name: value for name, value in asdict(sent).items() if value is not UNSET}
    return shapes.merged(shapes.character(), old, **given)


def checked_character(
    table: TableState, checker: Checker, prefix: str, character: Character, seat: int | None = None
) -> Character:
    """`seat` is the number of the one that it is an edit of."""
    character = _filled(table, character, seat)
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
