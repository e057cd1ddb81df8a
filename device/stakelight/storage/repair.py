"""Putting a new journal in the place of one that is damaged or gone.

`rebuild` takes as long as the campaign is, and touches nothing that is in use. `install` is quick.
"""

import contextlib
import errno
import itertools
import shutil
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from stakelight.core.entries import Entry, Head, bridge
from stakelight.core.journal import EMPTY, PAGE_ENTRIES, forwards
from stakelight.storage import backups, disk
from stakelight.storage.backups import BACKUPS, JOURNAL
from stakelight.storage.store import Damaged, Store, Unavailable, sidecars

REBUILT = "rebuilt.db"


@dataclass(frozen=True)
class Rebuilt:
    usable_backups: list[Path]
    has_gap: bool


def require_room(folder: Path, size: int) -> None:
    """Raise OSError, at once, unless the folder can be written to and has this many bytes free."""
    if shutil.disk_usage(folder).free < size:
        raise OSError(errno.ENOSPC, "No space left on device")
    with tempfile.TemporaryFile(dir=folder, buffering=0) as probe:
        probe.write(b"\0")


def room_needed(folder: Path) -> int:
    """About how many bytes `rebuild` will write."""
    return max((path.stat().st_size for name in BACKUPS if (path := folder / name).exists()), default=0)


def rebuild(folder: Path, survivor: Store | None, head: Head, time: float, pause: Callable[[], None]) -> Rebuilt:
    """Make a journal that ends at `head`: the newest backup, then what `survivor` adds, then a bridge over any gap.

    `pause` is called now and then, to let other threads go first.
    """
    usable = {path: reached.seq for path, reached in backups.sound(folder) if reached.seq <= head.seq}
    reached, target = max(usable.values(), default=0), folder / REBUILT
    backups.remove(target)
    try:
        if usable:
            backups.copy(next(iter(usable)), target)
        with Store(target, "write") as store:
            if survivor:
                with contextlib.suppress(Damaged):
                    store.commit(_surviving(survivor, reached, head.seq, pause), head)
            if store.newest("seq", head.seq) is None and head != EMPTY:
                text = "The journal was damaged, and some of the history before this is missing."
                store.commit([bridge(head, time, text)], head)
                return Rebuilt(list(usable), has_gap=True)
        return Rebuilt(list(usable), has_gap=False)
    except BaseException:
        backups.remove(target)
        raise


def _surviving(survivor: Store, seq: int, last: int, pause: Callable[[], None]) -> Iterator[Entry]:
    """As many as can be read. A failure to read them must not pass for a failure to write them."""
    with contextlib.suppress(Damaged, Unavailable):
        for entry in forwards(survivor, seq, last):
            if entry.seq % PAGE_ENTRIES == 0:
                pause()
            yield entry


def install(folder: Path, rebuilt: Rebuilt) -> Path | None:
    """Swap the rebuilt journal in. The old one and any unusable backup go to a new `damaged-N`, which is returned."""
    stores = [folder / name for name in (JOURNAL, *BACKUPS) if folder / name not in rebuilt.usable_backups]
    aside = None
    if files := [file for store in stores for file in (store, *sidecars(store)) if file.exists()]:
        aside = next(path for number in itertools.count(1) if not (path := folder / f"damaged-{number}").exists())
        aside.mkdir()
        for file in files:
            file.rename(aside / file.name)
        disk.sync(aside)
    (folder / REBUILT).rename(folder / JOURNAL)
    disk.sync(folder)
    return aside
