"""A campaign's journal as the table sees it: it takes every entry, whatever state the disk is in."""

import contextlib
import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from pathlib import Path
from typing import TypeVar

from stakelight.base.words import counted
from stakelight.core.entries import Entry, Head, bridge
from stakelight.core.errors import Outdated
from stakelight.core.journal import EMPTY, Column, MemoryJournal, forwards
from stakelight.storage import backups, repair, traces
from stakelight.storage.backups import JOURNAL
from stakelight.storage.spare import Spare
from stakelight.storage.store import Damaged, DataError, Store, Unavailable

BACKUP_ENTRIES = 25
BACKUP_SECONDS = 120
QUICK_ENTRIES = 200
"""Work on up to this many entries is done while a press waits. More goes to a thread, or is not tried in vain."""
_ENTRY_BYTES = 1000  # generous, for guessing whether waiting entries would fit
_REBUILD_AGAIN_SECONDS = 30
_SHOWING_SECONDS = 0.05  # from a step to its finished picture

KEPT = "Damaged journal set aside. The table is as it was; some history may be missing."
RESTORED = "Damaged journal set aside. Backup restored: the last few steps may be missing."
AFRESH = "Damaged journal set aside. There was no backup, so the campaign starts afresh."
DELETED = "The journal was deleted or moved in play. The table is as it was, and is being saved anew."
UNSAVED_BACK = "Stopped while UNSAVED. Every step is back."
UNSAVED_KEPT = "Stopped while UNSAVED. The table is as it was; its last steps can't be undone."
UNSAVED_LOST = "Stopped while UNSAVED. The steps made under that sign are lost."
_UNREAD = "Some of the history before this could not be read."

Found = TypeVar("Found")
log = logging.getLogger(__name__)


class DiskJournal:
    """Entries wait in memory until they are committed. One thread appends, and any may read.

    `prepare` is called before the folder is written to, and may raise OSError or DataError to put that off.
    While they wait, they are copied to a folder `spare` on another file system, so that a restart does not lose them.
    """

    def __init__(
        self,
        folder: Path,
        clock: Callable[[], float],
        prepare: Callable[[], None] = lambda: None,
        spare: Path | None = None,
    ) -> None:
        self._folder, self._clock, self._prepare = folder, clock, prepare
        self._lock = threading.RLock()
        self._store: Store | None = None
        self._pending = MemoryJournal()
        self._spare = Spare(spare, folder)
        self._saved = EMPTY
        # While it is broken, a store that is still open holds good entries and is only read.
        self._broken = False
        self._worker = ThreadPoolExecutor(1, "journal")  # just one, so that a rebuild never overlaps a backup
        self._backup: Future[None] | None = None
        self._rebuild: Future[repair.Rebuilt] | None = None
        self._next_rebuild = self._last_append = 0.0
        self._marked_unsaved = (folder / traces.UNSAVED).exists()
        self._complaint: str | None = None
        self.closed = False
        self.notices: list[str] = []
        self._open()
        self.head = self._pending.head if self._pending.entries else self._saved
        self._backed_up = self.head.seq, clock()
        self.save(patient=True)

    @property
    def unsaved(self) -> bool:
        with self._lock:
            writable = not self._broken and self._store is not None and self._store.mode == "write"
            return bool(self._pending.entries) or not (writable or self.closed)

    def _open(self) -> None:
        """Find the head without writing a byte: the file may be damaged, too new or on a read-only disk."""
        latest = traces.read_latest(self._folder)
        try:
            if (self._folder / JOURNAL).exists():
                self._store = Store(self._folder / JOURNAL, "untouched")
                self._saved = self._store.head() or EMPTY
                self._store.check()
            # A journal that is behind its own backup has been deleted, emptied or parted from its log.
            self._broken = self._saved.seq < backups.furthest(self._folder)
        except Damaged:
            self._drop_store()
            self._broken = True
        if not self._broken and self._take_up_spare(latest):
            return
        behind = self._saved.seq < latest.seq
        if self._marked_unsaved:
            self._tell(UNSAVED_KEPT if behind else UNSAVED_LOST)
            if behind and not self._broken:
                text = "The disk would not take the steps before this, so they are missing from the history."
                self._pending.append(bridge(latest, self._clock(), text), latest)
                return
        if behind:
            self._saved, self._broken = latest, True
        if self._broken:
            backup = next((head for _, head in backups.sound(self._folder)), EMPTY)
            self._tell(KEPT if backup.seq < self._saved.seq else RESTORED if backup.seq else AFRESH)
            self._saved = max(backup, self._saved, key=lambda head: head.seq)
            self._take_up_spare(latest)

    def _take_up_spare(self, latest: Head) -> bool:
        entries, head = self._spare.after(self._saved) or ([], EMPTY)
        if not entries or head.seq < latest.seq:
            self._spare.clear()
            return False
        for entry in entries:
            self._pending.append(entry, head)
        self._tell(UNSAVED_BACK)
        return True

    def _tell(self, notice: str) -> None:
        log.warning("%s: %s", self._folder.name, notice)
        if notice not in self.notices:
            self.notices.append(notice)

    # Writing

    def append(self, entry: Entry, head: Head) -> None:
        self._last_append = time.monotonic()
        with self._lock:
            self._pending.append(entry, head)
            self.head = head
            saved = self.save()
            self._write_latest()
            seq, when = self._backed_up
            due = seq == 0 or head.seq - seq >= BACKUP_ENTRIES or abs(entry.time - when) >= BACKUP_SECONDS
            if saved and due and self._backup is None and not self.closed:
                self._backed_up = head.seq, self._clock()
                self._backup = self._worker.submit(backups.update, self._folder)

    def save(self, patient: bool = False) -> bool:
        """See that the journal is still there, and commit whatever is waiting. If this gives False, try again later.

        A long repair is only waited for by the `patient`.
        """
        with self._lock:
            if self.closed:
                return not self.unsaved
            try:
                try:
                    self._commit(patient)
                except Damaged:
                    self._found_damage()
                    self._commit(patient)
            except (DataError, OSError) as error:
                if self._complaint is None:
                    log.warning("UNSAVED: play goes on from memory. %s", error)
                self._complaint = str(error)
                if not self._broken:
                    self._drop_store()
            self._mark_unsaved()
            return not self.unsaved

    def _commit(self, patient: bool) -> None:
        if not self._broken and self._store and not self._store.in_place():
            self._broken = True
            self._tell(DELETED)
        if not self._broken:
            self._collect_backup()
        elif not self._repaired(patient):
            return
        if self._store is None or self._store.mode != "write":
            self._prepare()
            if len(self._pending.entries) > QUICK_ENTRIES and not patient:
                repair.require_room(self._folder, len(self._pending.entries) * _ENTRY_BYTES)
            self._drop_store()
            store = self._store = Store(self._folder / JOURNAL, "write")
            stored = store.head() or EMPTY
            landed = self._pending.newest("seq", stored.seq)  # a commit that was reported as failed may have
            if stored != self._saved and (landed is None or landed != store.newest("seq", stored.seq)):
                raise Damaged(f"{store.path} was changed by something else.")
        if self._pending.entries:
            self._store.commit(self._pending.entries, self.head)
            self._pending, self._saved = MemoryJournal(), self.head
        if self._complaint is not None:
            log.info("Everything is saved again.")
            self._complaint = None

    def _mark_unsaved(self) -> None:
        steps_wait = bool(self._pending.entries) and self.head.seq > 1  # the first entry is nobody's step
        if steps_wait:
            self._spare.keep(self._saved, self._pending.entries, self.head)
        elif self._spare.reached:
            self._spare.clear()
        if steps_wait != self._marked_unsaved:
            with contextlib.suppress(DataError, OSError):
                self._prepare()
                if steps_wait:
                    (self._folder / traces.UNSAVED).touch()
                else:
                    (self._folder / traces.UNSAVED).unlink(missing_ok=True)
                self._marked_unsaved = steps_wait

    def _write_latest(self) -> bool:
        with contextlib.suppress(DataError, OSError):
            if unsaved := self.unsaved:  # or else the journal has just been written there
                self._prepare()
            traces.write_latest(self._folder, self.head, sync=unsaved)
            return True
        return False

    def _collect_backup(self) -> None:
        """Raises Damaged if the last backup found the journal to be."""
        if self._backup and self._backup.done():
            error, self._backup = self._backup.exception(), None
            if isinstance(error, Damaged):
                raise error
            if error:
                log.warning("No backup was made: %s", error)

    def _await_backup(self) -> None:
        if self._backup:
            wait([self._backup])

    def _found_damage(self) -> None:
        self._drop_store()
        if not self._broken:
            self._broken = True
            self._tell(KEPT)

    def _repaired(self, patient: bool) -> bool:
        """Start a repair, or finish one that is ready."""
        patient = patient or self._saved.seq <= QUICK_ENTRIES
        if self._rebuild is None:
            if not patient and time.monotonic() < self._next_rebuild:
                return False
            self._prepare()
            repair.require_room(self._folder, repair.room_needed(self._folder))
            pause = (lambda: None) if patient else self.give_way
            given = self._folder, self._store, self._saved, self._clock(), pause
            self._rebuild = self._worker.submit(repair.rebuild, *given)
        if not (patient or self._rebuild.done()):
            return False
        rebuild, self._rebuild, self._backup = self._rebuild, None, None
        self._next_rebuild = time.monotonic() + _REBUILD_AGAIN_SECONDS
        rebuilt = rebuild.result()
        if not (self._folder / repair.REBUILT).exists():  # the open store may be the only copy, so keep hold of it
            raise Unavailable(f"{self._folder} was deleted while its journal was being written again.")
        self._drop_store()
        if aside := repair.install(self._folder, rebuilt):
            log.warning("What was left of the journal is in %s.", aside)
        if rebuilt.has_gap and DELETED in self.notices:
            self._tell(KEPT)
        self._broken, self._next_rebuild = False, 0.0
        if not rebuilt.usable_backups:
            self._backed_up = 0, self._clock()
        return True

    def _drop_store(self) -> None:
        if self._store:
            self._store.close()
        self._store = None

    def close(self) -> None:
        """Save if the disk allows, and leave a backup of everything."""
        with self._lock:
            if self.closed:
                return
            self._await_backup()
            if saved := self.save(patient=True):
                with contextlib.suppress(DataError, OSError):
                    backups.update(self._folder)
            elif self._pending.entries:
                fate = "The table's state is kept, but not their history" if self._write_latest() else "They are lost"
                if self._spare.reached == self.head.seq:
                    fate = "They are kept for the next start, but only until this machine is switched off"
                steps = counted(len(self._pending.entries), "step")
                log.error("Stopped while UNSAVED, with %s in memory. %s. %s", steps, fate, self._complaint)
            self._drop_store()
            self._worker.shutdown()
            self.closed = True
            with contextlib.suppress(DataError, OSError), Store(self._folder / JOURNAL, "untouched") as store:
                if saved and store.head() == self.head:  # otherwise the next start needs it
                    traces.clear_latest(self._folder)

    # Reading

    def _read(self, query: Callable[[Store], Found]) -> Found | None:
        """Ask the file, mending it if that shows damage. None while it can't be read."""
        for _ in range(2):
            if self.closed or not self._saved.seq or (self._broken and not self._store and not self.save()):
                break
            try:
                if self._store is None:
                    backing_up = self._backup is not None and not self._backup.done()
                    self._store = Store(self._folder / JOURNAL, "read" if backing_up else "untouched")
                return query(self._store)
            except Damaged:
                self._found_damage()
            except Unavailable:
                self._drop_store()
        return None

    def newest(self, column: Column, value: int | str) -> Entry | None:
        with self._lock:
            return self._pending.newest(column, value) or self._read(lambda store: store.newest(column, value))

    def before(self, seq: int, limit: int) -> list[Entry]:
        with self._lock:
            edge = min(seq, self._saved.seq + 1)
            return self._pending.before(seq, limit) or self._read(lambda store: store.before(edge, limit)) or []

    def after(self, seq: int, limit: int) -> list[Entry]:
        """What can't be read is bridged, so that these entries always lead to the head."""
        with self._lock:
            saved = self._saved
            if seq >= saved.seq:
                return self._pending.after(seq, limit)
            return self._read(lambda store: store.after(seq, limit)) or [bridge(saved, self._clock(), _UNREAD)]

    def give_way(self) -> None:
        """Long work calls this between pages. Python runs one thread at a time, and showing a step comes first."""
        time.sleep(max(0.0, self._last_append + _SHOWING_SECONDS - time.monotonic()))

    def await_repair(self) -> bool:
        """Wait for a repair in progress, holding up nobody else. False if there is none."""
        if rebuild := self._rebuild:
            wait([rebuild])
            self.save()
        return rebuild is not None


class JournalReader:
    """A journal in play, up to where it is now, for a thread that may take its time. Make it where the table lives."""

    def __init__(self, journal: DiskJournal, clock: Callable[[], float]) -> None:
        self._journal, self._clock = journal, clock
        self.head = journal.head

    def before(self, seq: int, limit: int) -> list[Entry]:
        return self._page(lambda: self._journal.before(seq, limit))

    def after(self, seq: int, limit: int) -> list[Entry]:
        return self._page(lambda: self._journal.after(seq, limit))

    def _page(self, read: Callable[[], list[Entry]]) -> list[Entry]:
        self._journal.give_way()
        page = read()
        if self._journal.await_repair():  # perhaps this very page showed the damage
            page = read()
        if self._journal.closed:
            raise Outdated("The campaign has just been closed or renamed. Ask again.")
        return page

    def entries(self) -> Iterator[Entry]:
        """Every entry, oldest first, saved or not."""
        reached = 0
        for entry in forwards(self, 0, self.head.seq):
            reached = entry.seq
            yield entry
        if reached < self.head.seq:
            yield bridge(self.head, self._clock(), _UNREAD)
