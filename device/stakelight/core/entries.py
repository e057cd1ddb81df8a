"""What the journal holds: outcomes, as the changes that they made to the state.

Replaying, undoing and redoing only copy values into place, so none of them rolls a die or consults today's rules.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from stakelight.core.events import Deed
from stakelight.core.game import plain
from stakelight.core.registry import installed
from stakelight.core.state import TableState

SET_DATE = "set_date"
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
    return Entry(1, time, "start", "The campaign begins.", state.game, whole(state)), Head(1, state)


def bridge(head: Head, time: float, text: str) -> Entry:
    """The entry that stands for missing ones, and leads straight to `head`. Undo stops there."""
    return Entry(head.seq, time, "recovered", text, head.state.game, whole(head.state))


def difference(before: TableState, after: TableState) -> Patch:
    return tuple(_differences(before, after, ()))


def _differences(before: Any, after: Any, path: tuple[str | int, ...]) -> Iterator[Change]:
    if before == after:
        return
    if isinstance(before, Struct):
        for name in before.__struct_fields__:
            yield from _differences(getattr(before, name), getattr(after, name), (*path, name))
    elif isinstance(before, dict) and isinstance(after, dict) and not _goes_whole(path):
        for name in before | after:
            if path[-1] == "games" or (name in before and name in after):
                yield from _differences(before.get(name, {}), after.get(name, {}), (*path, name))
            else:
                yield Change((*path, name), plain(after.get(name)), drop=name not in after)
    elif path == ("seats",) and len(before) == len(after):
        for number, pair in enumerate(zip(before, after, strict=True)):
            yield from _differences(*pair, (*path, number))
    elif isinstance(before, tuple | list) and isinstance(after, tuple | list):
        shared = min(len(before), len(after))
        keep = next((number for number in range(shared) if before[number] != after[number]), shared)
        yield Change(path, plain(after[keep:]), keep)
    else:
        yield Change(path, plain(after))


def _goes_whole(path: tuple[str | int, ...]) -> bool:
    """A discard changes a draft outside the undo stack, so a part of one may not fit any more."""
    return path in (("rules",), ("proposed",)) or is_draft(path)


def is_draft(path: tuple[str | int, ...]) -> bool:
    return any(path == ("games", name, game.draft) for name, game in installed().items())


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
