"""Party files and house-rule files. Each game reads its own keys."""

from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

from msgspec import UNSET, Struct
from msgspec.structs import replace

from stakelight.base import tomlfile
from stakelight.base.tomlfile import FileError
from stakelight.core import shapes
from stakelight.core.checks import Checker
from stakelight.core.commands import SetParty
from stakelight.core.house import checked_house_rules
from stakelight.core.registry import installed, readable
from stakelight.core.set_up import checked_party
from stakelight.core.state import Character, HouseRules, TableState

FORMAT = 1

Model = TypeVar("Model")


class _Named(Struct, frozen=True):
    name: str = ""


@cache
def party_file() -> Any:
    """The struct that a party file is read as."""
    games = installed().values()
    written = shapes.fields_of((game.party.written or game.character_type for game in games), ["name"])
    characters: Any = tuple[shapes.joined("Character", _Named, written), ...]  # type: ignore[misc]
    extras = shapes.fields_of(game.party.written_extras for game in games)
    return shapes.joined("Party", Struct, [("characters", characters, ()), *extras])


def parse_party(data: bytes, name: str = "party file", table: TableState | None = None) -> SetParty:
    """The command that seats the party in a file. It is checked against the house rules at the `table`."""
    return party_from(tomlfile.parse_toml(data, name), name, table)


def parse_house_rules(data: bytes, name: str = "house-rule file") -> HouseRules:
    return house_rules_from(tomlfile.parse_toml(data, name), name)


def load_house_rules(path: Path) -> HouseRules:
    return house_rules_from(tomlfile.read_toml(path), str(path))


def party_from(raw: dict[str, Any], name: str, table: TableState | None = None) -> SetParty:
    checker, table = Checker(), table or TableState()
    party = _read(raw, party_file(), name, checker)
    tables = next((value for key, value in raw.items() if tomlfile.plain(key) == "characters"), ())
    seated = [
        _character(table, checker, f"characters[{n + 1}].", own, tables[n]) for n, own in enumerate(party.characters)
    ]
    if not seated:
        checker.note("characters", 'missing. Start each with a line [[characters]], then name = "Ana".')
    characters = checked_party(table, checker, seated)
    extras = [
        game.party.read_extras(game.load(table), checker, shapes.part_of(party, game.party.written_extras))
        for game in readable(table)
    ]
    _report(checker, name)
    command = shapes.merged(shapes.commands()[SetParty.kind()], extras, characters=characters)
    assert isinstance(command, SetParty)
    return command


def _character(table: TableState, checker: Checker, prefix: str, written: _Named, keys: Iterable[str]) -> Character:
    """What is not among its `keys` stays as the table has it, for a character who is seated already."""
    parts = (
        game.party.read(
            game.load(table), checker, prefix, shapes.part_of(written, game.party.written or game.character_type)
        )
        for game in readable(table)
    )
    character = shapes.merged(shapes.character(), parts, name=written.name)
    left_out = set(written.__struct_fields__) & set(character.__struct_fields__) - {"name", *map(tomlfile.plain, keys)}
    return replace(character, **dict.fromkeys(left_out, UNSET))


def house_rules_from(raw: dict[str, Any], name: str) -> HouseRules:
    checker = Checker()
    rules = checked_house_rules(checker, _read(raw, shapes.house_rules(), name, checker))
    _report(checker, name)
    return rules


def _read(raw: dict[str, Any], model: type[Model], name: str, checker: Checker) -> Model:
    for key, version in raw.items():
        if tomlfile.plain(key) == "format" and version not in (FORMAT, str(FORMAT)):
            raise FileError(name, [f"format: this Stakelight reads format {FORMAT}. Write that, or upgrade it."])
    value, mistakes = tomlfile.salvage({k: v for k, v in raw.items() if tomlfile.plain(k) != "format"}, model)
    checker.mistakes += mistakes
    if value is None:
        raise FileError(name, mistakes)
    return value


def _report(checker: Checker, name: str) -> None:
    """Raise the mistakes, each key's first only: a value that could not be read is not also `missing`."""
    first: dict[str, str] = {}
    for mistake in checker.mistakes:
        first.setdefault(mistake.partition(": ")[0].casefold(), mistake)
    if first:
        raise FileError(name, list(first.values()))
