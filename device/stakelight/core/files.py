"""Party files and house-rule files."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, TypeVar

from msgspec import Struct

from stakelight.base import tomlfile
from stakelight.base.tomlfile import FileError
from stakelight.base.words import RuleError
from stakelight.core.checks import Checker
from stakelight.core.commands import SetParty
from stakelight.core.house import HouseRules, checked_house_rules
from stakelight.core.party import checked_foes, checked_party
from stakelight.core.state import Character
from stakelight.games.dice.rules import SIZES, Texture, Value, parse_pool
from stakelight.games.dice.state import Pool

FORMAT = 1

Model = TypeVar("Model")


class _Pool(Struct):
    dice: str
    name: str = ""
    magnitude: int = 1
    polarity: str | None = None


class _Character(Struct):
    name: str = ""
    texture: Texture = "volatile"
    pools: tuple[_Pool, ...] = ()
    values: tuple[Value, ...] = ()


class _Party(Struct):
    characters: tuple[_Character, ...] = ()
    foes: _Character | tuple[_Character, ...] | None = None


def parse_party(data: bytes, name: str = "party file", sizes: Sequence[int] = SIZES) -> SetParty:
    """The command that seats the party in a file. `sizes` are the dice that the table's rules allow."""
    return party_from(tomlfile.parse_toml(data, name), name, sizes)


def load_party(path: Path, sizes: Sequence[int] = SIZES) -> SetParty:
    return party_from(tomlfile.read_toml(path), str(path), sizes)


def parse_house_rules(data: bytes, name: str = "house-rule file") -> HouseRules:
    return house_rules_from(tomlfile.parse_toml(data, name), name)


def load_house_rules(path: Path) -> HouseRules:
    return house_rules_from(tomlfile.read_toml(path), str(path))


def party_from(raw: dict[str, Any], name: str, sizes: Sequence[int] = SIZES) -> SetParty:
    checker = Checker()
    party = _read(raw, _Party, name, checker)
    seated = [_character(f"characters[{n}].", own, sizes, checker) for n, own in enumerate(party.characters, 1)]
    if not seated:
        checker.note("characters", 'missing. Start each with a line [[characters]], then name = "Ana".')
    characters = checked_party(checker, seated, sizes)
    foes = () if party.foes is None else _foes(party.foes, sizes, checker)
    _report(checker, name)
    return SetParty(characters, foes[0] if foes else None, foes[1:] if isinstance(party.foes, tuple) else None)


def _foes(
    written: _Character | tuple[_Character, ...], sizes: Sequence[int], checker: Checker
) -> tuple[Character, ...]:
    """`[foes]` gives the first kind, and a run of `[[foes]]` all of them."""
    kinds = written if isinstance(written, tuple) else (written,)
    if kinds:
        kinds[0].name = kinds[0].name or "Foes"
    prefixes = ["foes."] if len(kinds) == 1 else [f"foes[{number}]." for number in range(1, len(kinds) + 1)]
    read = [_character(prefix, kind, sizes, checker) for prefix, kind in zip(prefixes, kinds, strict=True)]
    return checked_foes(checker, read, sizes)


def house_rules_from(raw: dict[str, Any], name: str) -> HouseRules:
    checker = Checker()
    rules = checked_house_rules(checker, _read(raw, HouseRules, name, checker))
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


def _character(prefix: str, written: _Character, sizes: Sequence[int], checker: Checker) -> Character:
    pools = []
    for number, pool in enumerate(written.pools, 1):
        dice: tuple[int, ...] = ()
        try:
            dice = parse_pool(pool.dice, sizes)
        except RuleError as error:
            checker.note(f"{prefix}pools[{number}].dice", str(error))
        pools.append(Pool(pool.name, dice, pool.magnitude, pool.polarity))
    return Character(written.name, written.texture, tuple(pools), written.values)


def _report(checker: Checker, name: str) -> None:
    """Raise the mistakes, each key's first only: a value that could not be read is not also `missing`."""
    first: dict[str, str] = {}
    for mistake in checker.mistakes:
        first.setdefault(mistake.partition(": ")[0].casefold(), mistake)
    if first:
        raise FileError(name, list(first.values()))
