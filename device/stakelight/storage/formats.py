"""Reading stored records, with those of earlier formats in today's shape.

Formats 1 and 2 kept the card game's and the dice game's fields at the top of the state and of each seat. Each of their
entries is translated by itself as it is read, so no journal is ever rewritten.
"""

import zlib
from collections.abc import Iterator
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from stakelight.core.entries import Change, Entry, Head, Patch
from stakelight.core.state import Plain

FORMAT = 3
"""The version of journals and of exported campaigns."""

Record = TypeVar("Record", Entry, Head)

_OWNERS = {
    **dict.fromkeys(("scene", "stakes", "dealer_stack", "lost", "draft", "result", "seen", "cards", "deals"), "cards"),
    **dict.fromkeys(("foes", "more_foes", "roll", "waiting_throws", "round", "initiative"), "dice"),
}
_SEAT_OWNERS = {"injuries": "cards", "effort": "cards", "dead": "cards", "held": "dice", "real_dice": "dice"}


class Label(msgspec.Struct):
    """A record's own note of its format. Earlier formats put none on an entry."""

    format: int = 1


def decode(body: bytes, model: type[Record], written: int | None = None) -> Record:
    """`written` is its format, if it has no label of its own. Raises msgspec.MsgspecError."""
    if (written or msgspec.json.decode(body, type=Label).format) >= 3:
        return msgspec.json.decode(body, type=model)
    try:
        if model is Entry:
            return msgspec.convert(_entry(msgspec.json.decode(body, type=Entry)), model)
        head = msgspec.json.decode(body)
        return msgspec.convert(head | {"state": _state(head["state"])}, model)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise msgspec.ValidationError(f"it holds no table: {error}") from None


def _entry(old: Entry) -> Entry:
    paths = {change.path for change in old.changes}
    observed = ("deals",) in paths and paths <= {("deals",), ("seen",)}
    minor = bool(paths) and all(path[:1] in (("draft",), ("waiting_throws",), ("settings",)) for path in paths)
    # In format 1, a result that equalled the one before it changed only the draft.
    minor = (minor and old.kind not in ("pick_entry", "apply_draft")) or observed or old.kind == "set_date"
    private = bool(paths) and all(_is_the_gms(path) for path in paths)
    changes, back = _patch(old.changes), _patch(old.back)
    return replace(old, changes=changes, back=back, minor=minor, observed=observed, private=private)


def _is_the_gms(path: tuple[str | int, ...]) -> bool:
    """Whether it adds, removes or edits a kind of foe."""
    return path == ("more_foes",) or (path[:1] in (("foes",), ("more_foes",)) and "character" in path)


def _patch(old: Patch) -> Patch:
    return tuple(new for change in old for new in _changes(change))


def _changes(old: Change) -> Iterator[Change]:
    match old.path:
        case ():
            yield replace(old, value=_state(old.value))
        case ("seats",):
            yield replace(old, value=[_seat(seat) for seat in old.value])
        case ("seats", number, "character"):
            seat = _seat({"character": old.value})
            yield Change(("seats", number, "id"), seat["id"])
            yield Change(("seats", number, "name"), seat["name"])
            yield Change(("seats", number, "games", "dice", "character"), seat["games"]["dice"]["character"])
        case ("seats", number, str(field), *rest) if field in _SEAT_OWNERS:
            yield replace(old, path=("seats", number, "games", _SEAT_OWNERS[field], field, *rest))
        case (str(field), *_) if field in _OWNERS:
            yield replace(old, path=("games", _OWNERS[field], *old.path))
        case _:
            yield old


def _state(old: Plain) -> Plain:
    state = {"game": "cards"} | {name: value for name, value in old.items() if name not in _OWNERS}
    return state | {"seats": [_seat(seat) for seat in old["seats"]], "games": _parts(old, _OWNERS)}


def _seat(old: Plain) -> Plain:
    """Its id is made from its name, which is all that told seats apart. Later ids are counted, and never so high."""
    character, games = dict(old["character"]), _parts(old, _SEAT_OWNERS)
    name = character.pop("name")
    games.setdefault("dice", {})["character"] = character
    return {"id": 2**32 + zlib.crc32(name.encode()), "name": name, "away": old.get("away", False), "games": games}


def _parts(old: Plain, owners: dict[str, str]) -> dict[str, Any]:
    games: dict[str, Plain] = {}
    for name in filter(owners.__contains__, old):
        games.setdefault(owners[name], {})[name] = old[name]
    return games
