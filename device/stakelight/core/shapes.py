"""The structs that requests and files are read as. Each joins the parts of all the installed games."""

from collections.abc import Iterable
from functools import cache, reduce
from operator import or_
from types import UnionType
from typing import Any, TypeVar, get_args, get_origin

import msgspec
from msgspec import NODEFAULT, UNSET, Struct, UnsetType
from msgspec.structs import asdict, fields

from stakelight.core import commands as c
from stakelight.core.game import Nothing
from stakelight.core.registry import installed
from stakelight.core.state import Character, HouseRules, Seat

Model = TypeVar("Model")
Field = tuple[str, Any, Any]


def joined(name: str, base: type[Model], added: Iterable[Field]) -> type[Model]:
    """A struct with more fields, or with other types for those that it has."""
    made: Any = msgspec.defstruct(
        name, list({field[0]: field for field in added}.values()), bases=(base,), kw_only=True
    )
    return made  # type: ignore[no-any-return]


def fields_of(models: Iterable[type[Struct]], without: Iterable[str] = ()) -> list[Field]:
    return [
        (own.name, own.type, own.default if own.default_factory is NODEFAULT else own.default_factory())
        for model in models
        for own in fields(model)
        if own.name not in without
    ]


def widened(own: Iterable[Field]) -> list[Field]:
    """With every game's fields in each seat and character, so that what the API gives can be sent back."""

    def wide(kind: Any) -> Any:
        if get_origin(kind) is UnionType:
            return union(map(wide, get_args(kind)))
        if get_origin(kind) is tuple:
            return tuple[*map(wide, get_args(kind))]  # type: ignore[misc]
        if isinstance(kind, type) and issubclass(kind, Seat | Character):
            return seat() if issubclass(kind, Seat) else character()
        return kind

    return [(name, wide(kind), default) for name, kind, default in own]


def part_of(whole: object, model: type[Model]) -> Model:
    """One game's fields of a joined struct, or the other way round. Any that are missing get their defaults."""
    return msgspec.convert(whole, model, from_attributes=True)


def merged(model: type[Model], parts: Iterable[Struct], /, **more: object) -> Model:
    return part_of({name: value for part in parts for name, value in asdict(part).items()} | more, model)


def union(kinds: Iterable[Any]) -> Any:
    return reduce(or_, kinds)


@cache
def character() -> type[Character]:
    return joined("Character", Character, fields_of((game.character_type for game in installed().values()), ["name"]))


@cache
def seat() -> type[Seat]:
    flat = (game.seat_type for game in installed().values() if game.flat)
    return joined("Seat", Seat, [("character", character(), NODEFAULT), *fields_of(flat, Seat.__struct_fields__)])


@cache
def house_rules() -> type[HouseRules]:
    games = (game for game in installed().values() if game.rules_type is not Nothing)
    return joined("HouseRules", HouseRules, ((game.name, game.rules_type, game.rules_type()) for game in games))


@cache
def commands(first: str = "") -> dict[str, type[c.Command]]:
    """Every command by its `type`. Where two games use one name, it is the game called `first` that has it."""
    extras = widened(fields_of(game.party.extras for game in installed().values()))
    optional = ((name, kind | UnsetType, UNSET) for name, kind, _ in fields_of([character()], ["name"]))
    sent = joined("Character", Character, optional)
    party: Any = tuple[sent, ...]  # type: ignore[valid-type]
    kinds: list[type[c.Command]] = [
        joined("SetCharacter", c.SetCharacter, [("character", sent, NODEFAULT)]),
        joined("SetParty", c.SetParty, [("characters", party, NODEFAULT), *extras]),
        joined("ProposeRules", c.ProposeRules, [("rules", house_rules(), NODEFAULT)]),
        *(c.Undo, c.Redo, *get_args(c.SetupCommand)),
    ]
    for game in sorted(installed().values(), key=lambda game: game.name != first):
        kinds += game.commands
    named: dict[str, type[c.Command]] = {}
    for kind in kinds:
        named.setdefault(kind.kind(), kind)
    return named
