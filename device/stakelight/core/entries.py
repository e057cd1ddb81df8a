"""What the journal holds: outcomes, as the changes that they made to the state.

Replaying, undoing and redoing only copy values into place, so none of them rolls a die or consults today's rules.
"""

from collections.abc import Iterable
from itertools import count
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import astuple, replace

from stakelight.core.events import Deed
from stakelight.core.game import plain
from stakelight.core.registry import in_play, installed
from stakelight.core.state import Plain, TableState

SET_DATE = "set_date"
_NONE: Plain = {}
"""The part of a game that has not begun."""
PRIVATE = "The GM prepares something."


class Change(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Put `value` at `path`; or with `keep`, add its items after the first `keep` of the list there; or `drop` it."""

    path: tuple[str | int, ...]
    value: Any
    keep: int | None = None
    drop: bool = False


Patch: TypeAlias = tuple[Change, ...]


class Stamp(Struct, frozen=True, array_like=True):
    """When something happened, by a clock that can't jump: `uptime` seconds into one `boot` of the machine.

    `confirmed` says that the calendar had been set by the network or by a GM's phone.
    """

    boot: Annotated[str, Meta(max_length=32)]
    uptime: float
    confirmed: bool


class Entry(Struct, frozen=True, omit_defaults=True):
    """One thing that happened. `changes` made it happen and `back` takes it back.

    The undo and redo stacks are chains through the entries, so neither is ever loaded whole: `undo` and `redo` are
    their tops as they were before this entry (0 for empty). An undo or a redo names its step in `target`.
    Fields that an Event has are its Event's, and `result` says that this was one. One that only `observed` what lay
    on the table is no step to undo. `by` is the id of the seat whose phone sent it, if one did.
    """

    seq: int
    time: float
    kind: str
    text: str
    game: str
    changes: Patch = ()
    back: Patch = ()
    undo: int = 0
    redo: int = 0
    target: int = 0
    command_id: str | None = None
    stamp: Stamp | None = None
    title: str = ""
    story: str | None = None
    topic: int = 0
    result: bool = False
    corrects: bool = False
    minor: bool = False
    observed: bool = False
    deeds: tuple[Deed, ...] = ()
    turning: bool = False
    private: bool = False
    by: int = 0


class Head(Struct, frozen=True):
    """Where the journal has got to: the state after entry `seq`, and the tops of the two stacks."""

    seq: int
    state: TableState
    undo: int = 0
    redo: int = 0


class HistoryItem(Struct, frozen=True):
    """A line of the history. `kind` is the command's type, `start`, `recovered`, `set_date` or `private`.

    `time` is in Unix seconds. `minor` lines are no part of the story, such as changes of the settings.
    """

    seq: int
    time: float
    kind: str
    text: str
    game: str
    taken_back: bool = False
    minor: bool = False


def history_item(entry: Entry, taken_back: bool, for_gm: bool = False) -> HistoryItem:
    """Anyone else gets a blank line for a private entry, so that no `seq` is missing."""
    if entry.private and not for_gm:
        return HistoryItem(entry.seq, entry.time, "private", PRIVATE, entry.game, minor=True)
    return HistoryItem(entry.seq, entry.time, entry.kind, entry.text, entry.game, taken_back, entry.minor)


def whole(state: TableState) -> Patch:
    """The patch that gives this state, whatever came before."""
    return (Change((), plain(state)),)


def beginning(state: TableState, time: float) -> tuple[Entry, Head]:
    """A campaign's first entry. It holds the whole state."""
    state = replace(state, game=state.game or in_play(state).name)
    return Entry(1, time, "start", "The campaign begins.", state.game, whole(state)), Head(1, state)


def bridge(head: Head, time: float, text: str) -> Entry:
    """The entry that stands for missing ones, and leads straight to `head`. Undo stops there."""
    return Entry(head.seq, time, "recovered", text, head.state.game, whole(head.state))


def difference(before: TableState, after: TableState) -> Patch:
    return both_ways(before, after)[0]


def both_ways(before: TableState, after: TableState) -> tuple[Patch, Patch]:
    """The patch that leads from one state to another, and the one that leads back."""
    pairs: list[tuple[Change, Change]] = []
    _compare(before, after, (), pairs)
    return tuple(forth for forth, _ in pairs), tuple(back for _, back in pairs)


def _compare(old: Any, new: Any, path: tuple[str | int, ...], pairs: list[tuple[Change, Change]]) -> None:
    if isinstance(old, dict) and isinstance(new, dict) and not _goes_whole(path):
        for name in old | new:
            if path[-1] != "games" and (name in old) != (name in new):
                at = (*path, name)
                pairs.append(
                    (_put(at, new.get(name), None, name not in new), _put(at, old.get(name), None, name in new))
                )
            elif (was := old.get(name, _NONE)) != (now := new.get(name, _NONE)):
                _compare(was, now, (*path, name), pairs)
    elif isinstance(old, Struct) or (path == ("seats",) and len(old) == len(new)):
        parts = (old.__struct_fields__, astuple(old), astuple(new)) if isinstance(old, Struct) else (count(), old, new)
        for name, was, now in zip(*parts, strict=False):
            if was is not now and was != now:
                _compare(was, now, (*path, name), pairs)
    elif isinstance(old, tuple | list) and isinstance(new, tuple | list):
        shared = min(len(old), len(new))
        keep = next((number for number in range(shared) if old[number] != new[number]), shared)
        pairs.append((_put(path, new[keep:], keep), _put(path, old[keep:], keep)))
    else:
        pairs.append((_put(path, new), _put(path, old)))


def _put(path: tuple[str | int, ...], value: Any, keep: int | None = None, drop: bool = False) -> Change:
    """What is in a game's part is plain already."""
    return Change(path, value if "games" in path else plain(value), keep, drop)


def _goes_whole(path: tuple[str | int, ...]) -> bool:
    """A discard changes a draft outside the undo stack, so a part of one may not fit any more."""
    return path in (("rules",), ("proposed",)) or is_draft(path)


def is_draft(path: tuple[str | int, ...]) -> bool:
    game = installed().get(str(path[1])) if len(path) == 3 and path[0] == "games" else None
    return game is not None and path[2] == game.draft


def patched(state: TableState, patches: Iterable[Patch]) -> TableState:
    """The state after each patch in turn. Raises ValueError if they don't fit it."""
    root = {"state": plain(state)}
    try:
        for patch in patches:
            for change in patch:
                _apply(change, root)
        state = msgspec.convert(root["state"], TableState)
    except (AttributeError, LookupError, TypeError, RecursionError, msgspec.MsgspecError) as error:
        raise ValueError(f"a change does not fit the table: {error}") from None
    seats = tuple(replace(seat, games=_begun(seat.games)) for seat in state.seats)
    return replace(state, seats=seats, games=_begun(state.games))


def _begun(parts: dict[str, Any]) -> dict[str, Any]:
    return {name: part for name, part in parts.items() if part}


def _apply(change: Change, holder: Any) -> None:
    """What is at its default is not stored, so a path may lead through something that is not there yet."""
    *steps, last = ("state", *change.path)
    for step in steps:
        holder = holder.setdefault(step, {}) if isinstance(holder, dict) else holder[step]
    if change.drop:
        holder.pop(last, None)
    else:
        value = plain(change.value)
        holder[last] = value if change.keep is None else holder.get(last, [])[: change.keep] + value


def replay(entries: Iterable[Entry], start: TableState | None = None) -> TableState:
    """The state that a whole journal leads to, or that later entries lead to from `start`."""
    return patched(start or TableState(), (entry.changes for entry in entries))
