"""A data folder on the disk: its lock, where each campaign lives, and which one is current."""

import contextlib
import errno
import itertools
import os
import re
import shutil
import tempfile
from collections.abc import Iterable
from pathlib import Path
from urllib.parse import unquote

from stakelight.core.checks import MAX_NAME, STRICT, same_name, tidy
from stakelight.core.entries import Entry, Head
from stakelight.core.errors import Refused
from stakelight.storage import backups, disk
from stakelight.storage.backups import BACKUPS, JOURNAL
from stakelight.storage.store import DataError, FolderInUse, Store, Unavailable

MAX_CAMPAIGNS = 100
REMOVED = "removed"
_PARTIAL = ".partial-"
# The last choice is the first letter of a name that Windows keeps for a device, such as Con, or Aux.2.
MISREAD = re.compile(
    r'[/\\:*?"<>|]|^\.|\.$|^(?=(?:con|conin\$|conout\$|prn|aux|nul|com[0-9¹²³]|lpt[0-9¹²³]) *(?:\.|$)).', re.IGNORECASE
)


def in_order(names: Iterable[str]) -> list[str]:
    """Alphabetical, but with `Campaign 2` before `Campaign 10`."""
    return sorted(names, key=lambda name: re.sub(r"[0-9]+", lambda number: number[0].zfill(9), name.casefold()))


def checked_name(name: str, others: list[str]) -> str:
    name = STRICT.text("name", name)
    if any(same_name(name, other) for other in others):
        raise Refused("That name is taken. Give the campaign another.")
    if len(others) >= MAX_CAMPAIGNS:
        raise Refused(f"{MAX_CAMPAIGNS} campaigns at most. Remove an old one first.")
    return name


def first_free(candidates: Iterable[str], others: list[str]) -> str:
    taken = {name.casefold() for name in others}
    return next(name for name in candidates if name.casefold() not in taken)


def numbered_name(name: str, others: list[str]) -> str:
    """The name, or `Name (2)` and so on if it is taken."""
    name = tidy(name)
    numbered = (f"{name[: MAX_NAME - 6].rstrip()} ({number})" for number in itertools.count(2))
    return checked_name(first_free(itertools.chain([name], numbered), others), others)


class Folder:
    """Reading needs no lock; hold it before writing."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._campaigns = self.path / "campaigns"
        self._lock: int | None = None

    def unusable(self, error: OSError) -> DataError:
        return DataError(
            f"The data folder {self.path} can't be used ({error.strerror}). Choose another with --data-dir."
        )

    def lock(self) -> None:
        """It ends with the process, however that dies."""
        if self._lock is not None:
            with contextlib.suppress(FileNotFoundError):
                if os.path.samestat(os.fstat(self._lock), disk.locked_path(self.path).stat()):
                    return
            self.unlock()  # the folder that it was on has been deleted or moved
        if not self.path.exists():
            self.path.mkdir(parents=True, exist_ok=True)
        elif not self.path.is_dir():
            raise NotADirectoryError(errno.ENOTDIR, os.strerror(errno.ENOTDIR))
        self._lock = disk.lock(self.path)
        if self._lock is None:
            raise FolderInUse(
                f"The data folder {self.path} is already in use by another Stakelight. "
                "Stop that one, or choose another folder with --data-dir."
            )

    def unlock(self) -> None:
        if self._lock is not None:
            os.close(self._lock)
        self._lock = None

    def sweep(self) -> None:
        """Delete what killed imports left half built. Call it on taking the lock, when none can be under way."""
        for partial in self._campaigns.glob(f"{_PARTIAL}*"):
            shutil.rmtree(partial, ignore_errors=True)

    def campaigns(self) -> dict[str, Path]:
        """Each campaign's folder, by name."""
        try:
            paths = [path for path in self._campaigns.iterdir() if path.is_dir() and not path.name.startswith(".")]
        except FileNotFoundError:
            return {}
        except OSError as error:
            raise self.unusable(error) from None
        return {tidy(unquote(os.fsencode(path.name))): path for path in paths}

    def place_for(self, name: str) -> Path:
        """A campaign's folder bears its name, with what a file system could misread written as %XX."""
        safe = MISREAD.sub(lambda found: f"%{ord(found[0]):02X}", name.replace("%", "%25"))
        return self._campaigns / os.fsdecode(safe.encode())  # UTF-8 on the disk, whatever the locale

    def current(self) -> str | None:
        found = self.campaigns()
        with contextlib.suppress(OSError, UnicodeError):
            if (name := tidy((self.path / "current").read_text("utf-8-sig"))) in found:
                return name
        return max(found, key=lambda name: found[name].stat().st_mtime, default=None)

    def make_current(self, name: str) -> None:
        # Failing here only means that the next start opens the campaign that was played before.
        with contextlib.suppress(OSError):
            disk.write_whole(self.path / "current", f"{name}\n".encode())

    def prepare(self, place: Path) -> None:
        """Make a campaign's folder ready to be written to."""
        self.lock()
        if not place.exists():
            place.mkdir(parents=True)
            disk.sync(place.parent)
            disk.sync(self.path)

    def set_aside(self, place: Path) -> None:
        """Move a campaign's folder, whole, into `removed`."""
        removed = self.path / REMOVED
        names = itertools.chain([place.name], (f"{place.name} ({number})" for number in itertools.count(2)))
        try:
            self.prepare(removed)
            place.rename(next(removed / name for name in names if not (removed / name).exists()))
            disk.sync(removed)
            disk.sync(self._campaigns)
        except OSError:
            raise DataError(f"The campaign can't be removed. Make room in {self.path}, or make it writable.") from None

    def create(self, name: str, entries: Iterable[Entry], head: Head) -> None:
        """Build a campaign under a hidden name, so that it appears whole or not at all."""
        partial = None
        try:
            self.prepare(self._campaigns)
            partial = Path(tempfile.mkdtemp(prefix=_PARTIAL, dir=self._campaigns))
            shutil.copymode(self._campaigns, partial)
            with Store(partial / JOURNAL, "write") as store:
                store.commit(entries, head)
            for backup in BACKUPS:
                backups.copy(partial / JOURNAL, partial / backup)
            partial.rename(self.place_for(name))
            disk.sync(self._campaigns)
        except (OSError, Unavailable):
            raise DataError(f"The campaign can't be stored. Make room in {self.path}, or make it writable.") from None
        finally:
            if partial:
                shutil.rmtree(partial, ignore_errors=True)
