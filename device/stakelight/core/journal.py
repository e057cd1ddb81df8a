"""What a table needs of its journal, and a journal for tables that are not kept."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from operator import attrgetter
from typing import Literal, Protocol, TypeAlias, get_args

from stakelight.core.entries import Entry, Head
from stakelight.core.state import TableState

Column: TypeAlias = Literal["seq", "target", "command_id"]
_COLUMNS = get_args(Column)
EMPTY = Head(0, TableState())
"""The head of a journal with no entries."""
PAGE_ENTRIES = 100


class History(Protocol):
    """Entries, read a page at a time. A page may be shorter than `limit`; only an empty one means the end."""

    def before(self, seq: int, limit: int) -> list[Entry]:
        """The entries before `seq`, newest first."""

    def after(self, seq: int, limit: int) -> list[Entry]:
        """The entries after `seq`, oldest first."""


def backwards(history: History, seq: int, page_entries: int = PAGE_ENTRIES) -> Iterator[Entry]:
    """Every entry before `seq`, newest first."""
    while page := history.before(seq, page_entries):
        yield from page
        seq = page[-1].seq


def forwards(history: History, seq: int, last: int) -> Iterator[Entry]:
    """Every entry after `seq` and up to `last`, oldest first."""
    while seq < last and (page := history.after(seq, min(PAGE_ENTRIES, last - seq))):
        yield from (entry for entry in page if entry.seq <= last)
        seq = page[-1].seq


class Journal(History, Protocol):
    head: Head
    notices: list[str]

    @property
    def unsaved(self) -> bool: ...

    def save(self) -> bool:
        """Store whatever is waiting. False means that the disk would not take it."""

    def append(self, entry: Entry, head: Head) -> None:
        """Take the next entry, whatever state the disk is in."""

    def newest(self, column: Column, value: int | str) -> Entry | None:
        """The newest entry with this value in this field."""


class MemoryJournal:
    """Holds its entries in a list, oldest first."""

    unsaved = False

    def __init__(self) -> None:
        self.head = EMPTY
        self.notices: list[str] = []
        self.entries: list[Entry] = []
        self._newest: dict[tuple[Column, int | str], Entry] = {}

    def save(self) -> bool:
        return True

    def append(self, entry: Entry, head: Head) -> None:
        self.entries.append(entry)
        self.head = head
        for column in _COLUMNS:
            self._newest[column, getattr(entry, column)] = entry

    def newest(self, column: Column, value: int | str) -> Entry | None:
        return self._newest.get((column, value))

    def before(self, seq: int, limit: int) -> list[Entry]:
        end = bisect_left(self.entries, seq, key=attrgetter("seq"))
        return self.entries[max(0, end - limit) : end][::-1]

    def after(self, seq: int, limit: int) -> list[Entry]:
        start = bisect_right(self.entries, seq, key=attrgetter("seq"))
        return self.entries[start : start + limit]
