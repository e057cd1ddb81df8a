"""What the journal holds: outcomes, as the changes that they made to the state.

Replaying, undoing and redoing only copy values into place, so none of them rolls a die or consults today's rules.
"""

from collections.abc import Iterable, Iterator
from typing import Annotated, Any, TypeAlias

import msgspec
from msgspec import Meta, Struct

from stakelight.core.state import GameName, Seat, Settings, TableState
from stakelight.games.cards.state import CardGame
from stakelight.games.dice.state import RollResult

FORMAT = 2
"""The version of journals and of exported campaigns. Format 1 only lacks fields that have defaults."""

NEW_EVENING = "new_evening"
"""The kind of entry that begins an evening. It is recorded even if it changes nothing."""
SET_DATE = "set_date"
_MINOR = (("draft",), ("waiting_throws",), ("settings",))
_OBSERVED = {("deals",), ("seen",)}


class Change(Struct, frozen=True, array_like=True, omit_defaults=True):
    """Put `value` at `path`; or with `keep`, put its items after the first `keep` items of the list there."""

    path: tuple[str | int, ...]
    value: Any
    keep: int | None = None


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
    `text`, `title`, `story` and `topic` are its Event's.
    """

    seq: int
    time: float
    kind: str
    text: str
    game: GameName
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


class Head(Struct, frozen=True):
    """Where the journal has got to: the state after entry `seq`, and the tops of the two stacks."""

    seq: int
    state: TableState
    undo: int = 0
    redo: int = 0


class HistoryItem(Struct, frozen=True):
    """A line of the history. `kind` is the command's type, `start`, `recovered` or `set_date`.

    `time` is in Unix seconds. `minor` lines are marks, waiting cards, the lanes' readings and settings.
    """

    seq: int
    time: float
    kind: str
    text: str
    game: GameName
    taken_back: bool = False
    minor: bool = False


def only_observes(entry: Entry) -> bool:
    """Whether it records what lay in the lanes, and nothing that followed. Such an entry is no step to undo."""
    paths = {change.path for change in entry.changes}
    return ("deals",) in paths and paths <= _OBSERVED


def history_item(entry: Entry, taken_back: bool) -> HistoryItem:
    minor = bool(entry.changes) and all(change.path[:1] in _MINOR for change in entry.changes)
    # In format 1, a result that equalled the one before it changed only the draft.
    minor = (minor and entry.kind not in ("pick_entry", "apply_draft")) or only_observes(entry)
    return HistoryItem(
        entry.seq, entry.time, entry.kind, entry.text, entry.game, taken_back, minor or entry.kind == SET_DATE
    )


def whole(state: TableState) -> Patch:
    """The patch that gives this state, whatever came before."""
    return (Change((), _plain(state)),)


def beginning(state: TableState, time: float) -> tuple[Entry, Head]:
    """A campaign's first entry. It holds the whole state, so that replay does not rely on today's defaults."""
    return Entry(1, time, "start", "The campaign begins.", state.game, whole(state)), Head(1, state)


def bridge(head: Head, time: float, text: str) -> Entry:
    """The entry that stands for missing ones, and leads straight to `head`. Undo stops there."""
    return Entry(head.seq, time, "recovered", text, head.state.game, whole(head.state))


def difference(before: TableState, after: TableState) -> Patch:
    return tuple(_differences(before, after, ()))


def _differences(before: Any, after: Any, path: tuple[str | int, ...]) -> Iterator[Change]:
    if before == after:
        return
    # The draft is always replaced whole: a discard changes it outside the undo stack, so a part may not fit any more.
    if isinstance(before, TableState | Seat | CardGame | RollResult | Settings) and after is not None:
        for name in before.__struct_fields__:
            yield from _differences(getattr(before, name), getattr(after, name), (*path, name))
    elif path in (("seats",), ("more_foes",)) and len(before) == len(after):
        for number, pair in enumerate(zip(before, after, strict=True)):
            yield from _differences(*pair, (*path, number))
    elif isinstance(before, tuple):
        shared = min(len(before), len(after))
        keep = next((number for number in range(shared) if before[number] != after[number]), shared)
        yield Change(path, _plain(after[keep:]), keep)
    else:
        yield Change(path, _plain(after))


def _plain(value: Any) -> Any:
    """A fresh copy made of the dicts and lists that JSON gives, so that stored and unstored patches are alike."""
    return msgspec.json.decode(msgspec.json.encode(value))


def patched(state: TableState, patches: Iterable[Patch]) -> TableState:
    """The state after each patch in turn. Raises ValueError if they don't fit it."""
    root = {"state": _plain(state)}
    try:
        for patch in patches:
            for change in patch:
                try:
                    _apply(change, root)
                except KeyError:  # an older entry wrote this part of the state, before it had the field
                    root["state"] = _plain(msgspec.convert(root["state"], TableState))
                    _apply(change, root)
        return msgspec.convert(root["state"], TableState)
    except (LookupError, TypeError, RecursionError, msgspec.MsgspecError) as error:
        raise ValueError(f"a change does not fit the table: {error}") from None


def _apply(change: Change, holder: Any) -> None:
    *steps, last = ("state", *change.path)
    for step in steps:
        holder = holder[step]
    value = _plain(change.value)
    holder[last] = value if change.keep is None else holder[last][: change.keep] + value


def replay(entries: Iterable[Entry], start: TableState | None = None) -> TableState:
    """The state that a whole journal leads to, or that later entries lead to from `start`."""
    return patched(start or TableState(), (entry.changes for entry in entries))
