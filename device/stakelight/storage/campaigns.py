"""The named campaigns of a data folder. `Campaigns` plays one; the functions serve tools that run beside it."""

import contextlib
import errno
import itertools
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Self

from msgspec.structs import asdict

from stakelight.base.words import listed, quoted
from stakelight.core.checks import same_name
from stakelight.core.commands import ChangeSettings
from stakelight.core.entries import Head, Stamp, beginning
from stakelight.core.errors import Refused
from stakelight.core.journal import forwards
from stakelight.core.state import TableState
from stakelight.core.table import Table
from stakelight.storage import archive, traces
from stakelight.storage.backups import JOURNAL
from stakelight.storage.folder import Folder, checked_name, first_free, in_order, numbered_name
from stakelight.storage.journal import DiskJournal, JournalReader
from stakelight.storage.store import Busy, Damaged, DataError, FolderInUse, Store, Unavailable

_FIRST = "Campaign 1"
_PASSING = (errno.EROFS, errno.ENOSPC, errno.EDQUOT)


def campaign_names(folder: Path) -> list[str]:
    return in_order(Folder(folder).campaigns())


def in_use(folder: Path) -> bool:
    """Whether a running Stakelight holds the folder."""
    probe = Folder(folder)
    try:
        if folder.is_dir():
            probe.lock()
    except FolderInUse:
        return True
    except OSError as error:
        raise probe.unusable(error) from None
    finally:
        probe.unlock()
    return False


def _named(wanted: str, names: list[str]) -> str:
    for name in names:
        if same_name(name, wanted):
            return name
    raise Refused(f"No campaign is called {quoted(wanted)}. Choose {listed(names, 'or')}.")


@contextlib.contextmanager
def reading(path: Path, name: str | None = None) -> Iterator[tuple[str, Head, Store]]:
    """A campaign's name, head and history; by default the current one's. It is safe beside a running box."""
    folder = Folder(path)
    found, current = folder.campaigns(), folder.current()
    if current is None:
        raise DataError(f"There is no campaign in {folder.path}. Play one, or name another folder with --data-dir.")
    name = current if name is None else _named(name, in_order(found))
    journal = found[name] / JOURNAL
    shown = traces.read_latest(found[name]).seq
    try:
        try:
            store = Store(journal, "read")
        except Busy:
            raise
        except Unavailable:
            store = Store(journal, "untouched")
        with store:
            head = store.head()
            if head is None:
                raise Damaged(f"{journal} is empty.")
            if head.seq < shown:
                raise Damaged(f"{journal} lacks its last steps.")
            yield name, head, store
    except Damaged as error:
        raise DataError(f"{error} Open the campaign on the box and download it there: that mends it.") from None


def export_campaign(folder: Path, name: str | None = None) -> bytes:
    """A campaign, by default the current one, as a file."""
    with reading(folder, name) as (name, head, store):
        return archive.pack(name, head, forwards(store, 0, head.seq))


def read_campaign(folder: Path, name: str | None = None) -> tuple[str, TableState]:
    """A campaign's name and state."""
    with reading(folder, name) as (name, head, _):
        return name, head.state


def import_campaign(folder: Path, data: bytes, name: str | None = None) -> str:
    """Add an exported campaign to a folder that no box holds, and give its name.

    In a folder with no campaigns it becomes the one in play. It brings its settings, but never switches the network on.
    """
    header, place = archive.unpack(data), Folder(folder)
    try:
        place.lock()
        place.sweep()
        current = place.current()
        name = numbered_name(header.name if name is None else name, list(place.campaigns()))
        if current is not None:
            place.make_current(current)
        place.create(name, archive.entries(data), header.head)
        if current is None and header.head.state.settings.network:
            with contextlib.closing(DiskJournal(place.place_for(name), time.time)) as journal:
                Table(journal).execute(ChangeSettings(network=False))
    except OSError as error:
        raise place.unusable(error) from None
    finally:
        place.unlock()
    return name


class Campaigns:
    """Holds a data folder until closed. `table` and `current` are the campaign in play, and change on a switch."""

    def __init__(
        self,
        folder: Path,
        *,
        clock: Callable[[], float] = time.time,
        stamp: Callable[[], Stamp | None] = lambda: None,
        rng: Random | None = None,
        spare: Path | None = None,
    ) -> None:
        self._spare = spare
        self._folder, self._clock, self._stamp, self._rng = Folder(folder), clock, stamp, rng
        self.folder = self._folder.path
        try:
            try:
                self._folder.lock()
                self._folder.sweep()
            except OSError as error:
                if error.errno not in _PASSING:  # with those, play starts in memory and the lock is taken later
                    raise self._folder.unusable(error) from None
            self.current = self._folder.current() or _FIRST
            self._journal, self.table = self._open(self.current)
        except BaseException:
            self._folder.unlock()
            raise

    def _open(self, name: str) -> tuple[DiskJournal, Table]:
        place = self._folder.campaigns().get(name) or self._folder.place_for(name)
        try:
            journal = DiskJournal(place, self._clock, lambda: self._folder.prepare(place), self._spare)
        except OSError as error:
            raise self._folder.unusable(error) from None
        return journal, Table(journal, clock=self._clock, stamp=self._stamp, rng=self._rng)

    def names(self) -> list[str]:
        return in_order({self.current, *self._folder.campaigns()})

    def new(self, name: str | None = None) -> str:
        """Start a campaign and switch to it. Gives its name, which by default is `Campaign N`."""
        self._require_saved()
        if name is None:
            name = first_free((f"Campaign {number}" for number in itertools.count(1)), self.names())
        name = checked_name(name, self.names())
        start, head = beginning(TableState(settings=self.table.state.settings), self._clock())
        self._folder.create(name, [start], head)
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
        self._folder.make_current(name)

    def rename(self, name: str) -> None:
        """Rename the campaign in play."""
        name = checked_name(name, [other for other in self.names() if other != self.current])
        self._require_saved()
        self._journal.close()
        try:
            self._folder.campaigns()[self.current].rename(self._folder.place_for(name))
            self.current = name
        except (OSError, KeyError):
            raise DataError(f"The campaign can't be renamed. Check that {self.folder} is writable.") from None
        finally:
            self._journal, self.table = self._open(self.current)
        self._folder.make_current(name)

    def remove(self, name: str) -> str:
        """Take a campaign off the list and give its name. Its folder is set aside, and nothing is erased."""
        name = _named(name, self.names())
        if name == self.current:
            raise Refused("That campaign is in play. Open another, then remove this one.")
        self._folder.set_aside(self._folder.campaigns()[name])
        return name

    def reader(self) -> JournalReader:
        """The history of the campaign in play, saved or not, to be read on any thread."""
        return JournalReader(self._journal, self._clock)

    def exporter(self, name: str | None = None) -> Callable[[], bytes]:
        """A function, for any thread, that gives a campaign as a file.

        The one in play includes what is still unsaved, so this can rescue it.
        """
        if name is not None and not same_name(name, self.current):
            return lambda: export_campaign(self.folder, name)
        current, reader = self.current, self.reader()
        return lambda: archive.pack(current, reader.head, reader.entries())

    def restore(self, data: bytes, name: str | None = None) -> str:
        """Add an exported campaign beside the others and give its name, numbered if that was taken.

        This leaves the table alone, so it may run on another thread.
        """
        header = archive.unpack(data)
        name = numbered_name(header.name if name is None else name, self.names())
        self._folder.make_current(self.current)
        self._folder.create(name, archive.entries(data), header.head)
        return name

    def _require_saved(self) -> None:
        if not self.table.save():
            raise Refused("This campaign is unsaved. Make room on the disk, or make it writable, before leaving it.")

    def close(self) -> None:
        self._journal.close()
        self._folder.unlock()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()
