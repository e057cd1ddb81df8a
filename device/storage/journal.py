"""A campaign's journal as the table sees it: it takes every entry, whatever state the disk is in."""

import contextlib
import itertools
import logging
import threading
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Literal, TypeVar

from device.storage import backups
from device.storage.backups import JOURNAL
from device.storage.errors import DataError
from device.storage.store import Damaged, Store, Unavailable
from device.table.entries import Entry, Head, whole
from device.table.state import TableState

BACKUP_ENTRIES = 25
BACKUP_SECONDS = 120
_PAGE = 500
_NOTHING = Head(0, TableState())

Answer = TypeVar("Answer")
log = logging.getLogger(__name__)


class DiskJournal:
    """Entries wait in memory until they are committed. With no folder they simply stay there.

    `prepare` is called before the folder is first written to, and may raise OSError or DataError to put that off.
    """

    def __init__(
        self, folder: Path | None, clock: Callable[[], float], prepare: Callable[[], None] = lambda: None
    ) -> None:
        self._folder, self._clock, self._prepare = folder, clock, prepare
        self._store: Store | None = None
        self._pending: list[Entry] = []
        self._saved = _NOTHING
        self._damaged = self._closed = False
        self._backup: threading.Thread | None = None
        self.notices: list[str] = []
        if folder is not None:
            self._open(folder)
        self.head = self._saved
        self._backed_up = self.head.seq, clock()
        self.save()

    @property
    def unsaved(self) -> bool:
        writable = self._store is not None and self._store.mode == "write"
        return self._folder is not None and bool(self._pending or not (writable or self._closed))

    def _open(self, folder: Path) -> None:
        """Find the head without writing a byte: the file may be damaged, too new or on a read-only disk."""
        try:
            if (folder / JOURNAL).exists():
                self._store = Store(folder / JOURNAL, "untouched")
                self._saved = self._store.head() or _NOTHING
                self._store.check()
            # A journal that is behind its own backup has been deleted, emptied or parted from its log.
            if self._saved.seq >= backups.furthest(folder):
                return
        except Damaged:
            pass
        self._drop_store()
        self._damaged = True
        backup = next((head for _, head in backups.sound(folder)), None)
        if self._saved.seq and (backup is None or backup.seq < self._saved.seq):
            self._notice_repair()
        elif backup:
            self._saved = backup
            self.notices.append("Damaged journal set aside. Backup restored: the last few steps may be missing.")
        else:
            self.notices.append("Damaged journal set aside. There was no backup, so the campaign starts afresh.")

    def _notice_repair(self) -> None:
        self.notices.append("Damaged journal set aside. The table is as it was; some history may be missing.")

    def append(self, entry: Entry, head: Head) -> None:
        self._pending.append(entry)
        self.head = head
        if self.save():
            seq, time = self._backed_up
            if seq == 0 or head.seq - seq >= BACKUP_ENTRIES or abs(entry.time - time) >= BACKUP_SECONDS:
                self._start_backup()

    def save(self) -> bool:
        """Commit whatever is waiting. False means that the disk would not take it; try again later."""
        if self._folder is None or self._closed:
            return not self.unsaved
        try:
            try:
                self._commit(self._folder)
            except Damaged:
                self._found_damage()
                self._commit(self._folder)
        except (DataError, OSError) as error:
            log.debug("Not saved: %s", error)
            self._drop_store()
        return not self.unsaved

    def _commit(self, folder: Path) -> None:
        if self._damaged or self._store is None or self._store.mode != "write":
            self._drop_store()
            self._prepare()
            if self._damaged:
                self._mend(folder)
            store = self._store = Store(folder / JOURNAL, "write")
            stored = store.head() or _NOTHING
            if stored != self._saved and store.newest("seq", stored.seq) not in self._pending:
                raise Damaged(f"{store.path} was changed by something else.")
        if self._pending:
            self._store.commit(self._pending, self.head)
            self._pending, self._saved = [], self.head

    def _found_damage(self) -> None:
        if not self._damaged:
            self._damaged = True
            self._notice_repair()

    def _mend(self, folder: Path) -> None:
        """Set the journal aside, start from the newest backup, and bridge the gap up to what is known here."""
        self._await_backup()
        usable = {path: head.seq for path, head in backups.sound(folder) if head.seq <= self._saved.seq}
        if aside := backups.set_aside(folder, keep=list(usable)):
            log.warning("A damaged journal was set aside in %s.", aside)
        reached = max(usable.values(), default=0)
        if usable:
            backups.copy(next(iter(usable)), folder / JOURNAL)
        if reached < self._saved.seq:
            state, text = self._saved.state, "The journal was damaged, and some of the history before this is missing."
            bridge = Entry(self._saved.seq, self._clock(), "recovered", text, state.game, whole(state))
            with Store(folder / JOURNAL, "write") as store:
                store.commit([bridge], self._saved)
        self._damaged = False

    def _drop_store(self) -> None:
        if self._store:
            self._store.close()
        self._store = None

    def _read(self, query: Callable[[Store], Answer]) -> Answer | None:
        """Ask the file, mending it if that shows damage. None while it can't be read."""
        for _ in range(2):
            if self._folder is None or self._closed or not self._saved.seq or (self._damaged and not self.save()):
                break
            try:
                if self._store is None:
                    self._await_backup()
                    self._store = Store(self._folder / JOURNAL, "untouched")
                return query(self._store)
            except Damaged:
                self._found_damage()
            except Unavailable:
                self._drop_store()
        return None

    def newest(self, column: Literal["seq", "target", "command_id"], value: int | str) -> Entry | None:
        """The newest entry with this value in this field."""
        waiting = next((entry for entry in reversed(self._pending) if getattr(entry, column) == value), None)
        return waiting or self._read(lambda store: store.newest(column, value))

    def before(self, seq: int, limit: int) -> list[Entry]:
        """The entries before `seq`, newest first."""
        waiting = [entry for entry in reversed(self._pending) if entry.seq < seq][:limit]
        edge = min(seq, self._saved.seq + 1)
        return waiting + (self._read(lambda store: store.before(edge, limit - len(waiting))) or [])

    def entries(self) -> Iterator[Entry]:
        """Every entry, oldest first, saved or not."""
        seq, saved, waiting = 0, self._saved, list(self._pending)

        def next_page(store: Store) -> list[Entry]:
            return [entry for entry in itertools.islice(store.after(seq), _PAGE) if entry.seq <= saved.seq]

        while page := self._read(next_page):
            yield from page
            seq = page[-1].seq
        if seq < saved.seq:
            text = "Some of the history before this could not be read."
            yield Entry(saved.seq, self._clock(), "recovered", text, saved.state.game, whole(saved.state))
        yield from waiting

    def _start_backup(self) -> None:
        if self._folder is not None and not (self._backup and self._backup.is_alive()):
            self._backed_up = self.head.seq, self._clock()
            self._backup = threading.Thread(target=self._back_up, args=(self._folder,), name="backup", daemon=True)
            self._backup.start()

    def _back_up(self, folder: Path) -> None:
        try:
            backups.update(folder)
        except Damaged:
            self._found_damage()
        except (DataError, OSError) as error:
            log.warning("No backup was made: %s", error)

    def _await_backup(self) -> None:
        if self._backup:
            self._backup.join()

    def close(self) -> None:
        """Save if the disk allows, and leave a backup of everything."""
        if self._closed:
            return
        self._await_backup()
        if self.save() and self._folder is not None:
            with contextlib.suppress(DataError, OSError):
                backups.update(self._folder)
        self._drop_store()
        self._closed = True
