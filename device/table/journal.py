"""What a table needs of its journal, and a journal for tables that are not kept."""

from typing import Literal, Protocol, TypeAlias

from device.table.entries import Entry, Head
from device.table.state import TableState

Column: TypeAlias = Literal["seq", "target", "command_id"]
EMPTY = Head(0, TableState())
"""The head of a journal with no entries."""


class Journal(Protocol):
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

    def before(self, seq: int, limit: int) -> list[Entry]:
        """The entries before `seq`, newest first."""


class MemoryJournal:
    """Holds its entries in a list, oldest first."""

    unsaved = False

    def __init__(self) -> None:
        self.head = EMPTY
        self.notices: list[str] = []
        self.entries: list[Entry] = []

    def save(self) -> bool:
        return True

    def append(self, entry: Entry, head: Head) -> None:
        self.entries.append(entry)
        self.head = head

    def newest(self, column: Column, value: int | str) -> Entry | None:
        return next((entry for entry in reversed(self.entries) if getattr(entry, column) == value), None)

    def before(self, seq: int, limit: int) -> list[Entry]:
        return [entry for entry in reversed(self.entries) if entry.seq < seq][:limit]
