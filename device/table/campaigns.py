"""A data folder: its lock, and its named campaigns, one of which is in play."""

import contextlib
import errno
import fcntl
import itertools
import os
import re
import shutil
import tempfile
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from random import Random
from typing import Self
from urllib.parse import quote, unquote

from msgspec.structs import asdict

from device.rules.words import listed, quoted
from device.table import archive, backups
from device.table.backups import BACKUPS, JOURNAL
from device.table.checks import Checker, same_name, tidy
from device.table.commands import ChangeSettings
from device.table.entries import Entry, Head, HistoryItem, history_item, whole
from device.table.errors import DataError, FolderInUse, Refused
from device.table.journal import Journal
from device.table.state import MAX_NAME, TableState
from device.table.store import Damaged, Store, Unavailable
from device.table.table import Table

MAX_CAMPAIGNS = 100
_FIRST = "Campaign 1"
_PASSING = (errno.EROFS, errno.ENOSPC, errno.EDQUOT)


def _folder_of(folder: Path, name: str) -> Path:
    """A campaign's folder bears its name, with what a file system could misread written as %XX."""
    safe = re.sub(r'[/\\%:*?"<>|]|^\.|\.$', lambda found: quote(found[0], safe="").replace(".", "%2E"), name)
    return folder / "campaigns" / safe


def _found(folder: Path) -> dict[str, Path]:
    try:
        paths = [path for path in (folder / "campaigns").iterdir() if path.is_dir() and not path.name.startswith(".")]
    except FileNotFoundError:
        return {}
    except OSError as error:
        raise _unusable(folder, error) from None
    return {tidy(unquote(path.name)): path for path in paths}


def _unusable(folder: Path, error: OSError) -> DataError:
    return DataError(f"The data folder {folder} can't be used ({error.strerror}). Choose another with --data-dir.")


def _in_order(names: Iterable[str]) -> list[str]:
    return sorted(names, key=lambda name: re.sub(r"[0-9]+", lambda number: number[0].zfill(9), name.casefold()))


def campaign_names(folder: Path) -> list[str]:
    return _in_order(_found(folder))


def _last_played(folder: Path) -> str | None:
    found = _found(folder)
    with contextlib.suppress(OSError, UnicodeError):
        if (name := tidy((folder / "current").read_text("utf-8-sig"))) in found:
            return name
    return max(found, key=lambda name: found[name].stat().st_mtime, default=None)


def _named(wanted: str, names: list[str]) -> str:
    for name in names:
        if same_name(name, wanted):
            return name
    raise Refused(f"No campaign is called {quoted(wanted)}. Choose {listed(names, 'or')}.")


@contextlib.contextmanager
def _reading(folder: Path, name: str | None) -> Iterator[tuple[str, Head, Store]]:
    last = _last_played(folder)
    if last is None:
        raise DataError(f"There is no campaign in {folder}. Play one first, or name another folder with --data-dir.")
    name = last if name is None else _named(name, campaign_names(folder))
    path = _found(folder)[name] / JOURNAL
    try:
        try:
            store = Store(path, "read")
        except Unavailable:
            store = Store(path, "untouched")
        with store:
            head = store.head()
            if head is None:
                raise Damaged(f"{path} is empty.")
            yield name, head, store
    except Damaged as error:
        raise DataError(f"{error} Open the campaign on the box and download it there: that mends it.") from None


def export_campaign(folder: Path, name: str | None = None) -> bytes:
    """A campaign, by default the current one, as a file. This takes no lock, and is safe beside a running box."""
    with _reading(folder, name) as (name, head, store):
        return archive.pack(name, head, store.after(0))


def read_campaign(folder: Path, name: str | None = None) -> tuple[str, TableState, list[HistoryItem]]:
    """A campaign's name, state and whole history, oldest first. This too is safe beside a running box."""
    with _reading(folder, name) as (name, head, store):
        undone = {entry.target: entry.kind == "undo" for entry in store.after(0) if entry.target}
        return name, head.state, [history_item(entry, undone.get(entry.seq, False)) for entry in store.after(0)]


class Campaigns:
    """Holds a data folder until closed. `table` and `current` are the campaign in play, and change on a switch."""

    def __init__(self, folder: Path, *, clock: Callable[[], float] = time.time, rng: Random | None = None) -> None:
        self.folder, self._clock, self._rng = folder.absolute(), clock, rng
        self._lock: int | None = None
        try:
            self._take_lock()
        except OSError as error:
            if error.errno not in _PASSING:
                raise _unusable(folder, error) from None
        try:
            self.current = _last_played(self.folder) or _FIRST
            self._journal, self.table = self._open(self.current)
        except BaseException:
            self._release()
            raise

    def _take_lock(self) -> None:
        """Lock the folder itself: that needs no room on the disk, and ends with the process however it dies."""
        if self._lock is not None:
            return
        if not self.folder.exists():
            self.folder.mkdir(parents=True, exist_ok=True)
        self._lock = os.open(self.folder, os.O_RDONLY | os.O_DIRECTORY)
        try:
            fcntl.flock(self._lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            self._release()
            raise FolderInUse(
                f"The data folder {self.folder} is already in use by another Stakelight. "
                "Stop that one, or choose another folder with --data-dir."
            ) from None

    def _release(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
        self._lock = None

    def _open(self, name: str) -> tuple[Journal, Table]:
        path = _found(self.folder).get(name) or _folder_of(self.folder, name)

        def prepare() -> None:
            self._take_lock()
            if not path.exists():
                path.mkdir(parents=True)
                backups.sync(path.parent)
                backups.sync(self.folder)

        try:
            journal = Journal(path, self._clock, prepare)
        except OSError as error:
            raise _unusable(self.folder, error) from None
        return journal, Table(journal, clock=self._clock, rng=self._rng)

    def names(self) -> list[str]:
        return _in_order({self.current, *_found(self.folder)})

    def new(self, name: str | None = None) -> str:
        """Start a campaign and switch to it. Gives its name, which by default is `Campaign N`."""
        self._require_saved()
        name = self._free_name(f"Campaign {number}" for number in itertools.count(1)) if name is None else name
        name, state = self._checked_name(name), TableState(settings=self.table.state.settings)
        self._create(name, [Entry(1, self._clock(), "start", "The campaign begins.", state.game, whole(state))], state)
        self.switch(name)
        return name

    def switch(self, name: str) -> None:
        """Resume another campaign where it stopped. The box's settings stay as they are."""
        name = _named(name, self.names())
        if name == self.current:
            return
        self._require_saved()
        journal, table = self._open(name)
        table.execute(ChangeSettings(**asdict(self.table.state.settings)))
        self._journal.close()
        self._journal, self.table, self.current = journal, table, name
        self._remember()

    def rename(self, name: str) -> None:
        """Rename the campaign in play."""
        name = self._checked_name(name, keeping=self.current)
        self._require_saved()
        self._journal.close()
        try:
            _found(self.folder)[self.current].rename(_folder_of(self.folder, name))
            self.current = name
        except OSError as error:
            raise DataError(f"The campaign can't be renamed ({error.strerror}). Check the disk.") from None
        finally:
            self._journal, self.table = self._open(self.current)
        self._remember()

    def export(self, name: str | None = None) -> bytes:
        """A campaign as a file. The one in play includes what is still unsaved, so this can rescue it."""
        if name is not None and not same_name(name, self.current):
            return export_campaign(self.folder, name)
        return archive.pack(self.current, self._journal.head, self._journal.entries())

    def restore(self, data: bytes, name: str | None = None) -> str:
        """Add an exported campaign beside the others and give its name, numbered if that was taken.

        This leaves the table alone, so it may run on another thread.
        """
        header = archive.unpack(data)
        wanted = tidy(header.name if name is None else name)
        numbered = (f"{wanted[: MAX_NAME - 6].rstrip()} ({number})" for number in itertools.count(2))
        name = self._checked_name(self._free_name(itertools.chain([wanted], numbered)))
        self._remember()
        self._create(name, archive.entries(data), header.head)
        return name

    def _free_name(self, candidates: Iterable[str]) -> str:
        taken = {name.casefold() for name in self.names()}
        return next(name for name in candidates if name.casefold() not in taken)

    def _checked_name(self, name: str, keeping: str | None = None) -> str:
        checker = Checker()
        name = checker.text("name", name)
        checker.refuse_mistakes()
        others = [other for other in self.names() if other != keeping]
        if any(same_name(name, other) for other in others):
            raise Refused("That name is taken. Give the campaign another.")
        if len(others) >= MAX_CAMPAIGNS:
            raise Refused(f"{MAX_CAMPAIGNS} campaigns at most. Move an old one out of {self.folder / 'campaigns'}.")
        return name

    def _require_saved(self) -> None:
        if not self.table.save():
            raise Refused("This campaign is unsaved. Make room on the disk, or make it writable, before leaving it.")

    def _create(self, name: str, entries: Iterable[Entry], end: Head | TableState) -> None:
        """Build a campaign under a hidden name, so that it appears whole or not at all."""
        target, partial = _folder_of(self.folder, name), None
        try:
            self._take_lock()
            target.parent.mkdir(exist_ok=True)
            partial = Path(tempfile.mkdtemp(prefix=".partial-", dir=target.parent))
            shutil.copymode(target.parent, partial)
            with Store(partial / JOURNAL, "write") as store:
                store.commit(entries, end if isinstance(end, Head) else Head(1, end))
            for backup in BACKUPS:
                backups.copy(partial / JOURNAL, partial / backup)
            partial.rename(target)
            backups.sync(target.parent)
        except (OSError, Unavailable):
            raise DataError("The campaign can't be stored. The disk is full or read-only.") from None
        finally:
            if partial:
                shutil.rmtree(partial, ignore_errors=True)

    def _remember(self) -> None:
        # Failing here only means that the next start opens the campaign that was played before.
        with contextlib.suppress(OSError):
            partial = self.folder / "current.partial"
            partial.write_text(self.current + "\n", "utf-8")
            backups.sync(partial)
            partial.replace(self.folder / "current")
            backups.sync(self.folder)

    def close(self) -> None:
        self._journal.close()
        self._release()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
