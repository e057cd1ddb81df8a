"""A campaign's two automatic backups.

They are brought up to date in turn, by adding only the entries that they lack. So a backup costs the same however
long the campaign is, and damage to the journal's old pages can never spread to them.
"""

import contextlib
import shutil
from pathlib import Path

from stakelight.core.entries import Head
from stakelight.core.journal import forwards
from stakelight.storage import disk
from stakelight.storage.store import Damaged, DataError, Store, Unavailable, sidecars

JOURNAL = "journal.db"
BACKUPS = ("backup-a.db", "backup-b.db")


def _reached(path: Path) -> int:
    with contextlib.suppress(DataError), Store(path, "untouched") as backup:
        head = backup.head()
        return head.seq if head else 0
    return 0


def remove(path: Path) -> None:
    for file in (*sidecars(path), path):
        file.unlink(missing_ok=True)


def update(folder: Path) -> None:
    """Bring the older backup level with the journal. Raises Damaged only when the journal is."""
    path = min((folder / name for name in BACKUPS), key=_reached)
    with Store(folder / JOURNAL, "read") as journal:
        head = journal.head()
        if head is None:
            return
        try:
            _extend(path, journal, head)
        except Damaged:
            journal.check(thorough=True)  # never give up a backup unless the journal can replace it
            remove(path)
            _extend(path, journal, head)


def _extend(path: Path, journal: Store, head: Head) -> None:
    with Store(path, "write") as backup:
        backup.check()
        reached = backup.head()
        if reached and backup.newest("seq", reached.seq) != journal.newest("seq", reached.seq):
            raise Damaged(f"{path} is not a backup of this journal.")
        backup.commit(forwards(journal, reached.seq if reached else 0, head.seq), head)


def furthest(folder: Path) -> int:
    """The newest entry that any backup has reached."""
    return max(_reached(folder / name) for name in BACKUPS)


def sound(folder: Path) -> list[tuple[Path, Head]]:
    """The backups that are whole from end to end, newest first."""
    found = []
    for path in (folder / name for name in BACKUPS):
        with contextlib.suppress(Damaged, Unavailable), Store(path, "untouched") as backup:
            backup.check(thorough=True)
            if head := backup.head():
                found.append((path, head))
    return sorted(found, key=lambda backup: backup[1].seq, reverse=True)


def copy(source: Path, target: Path) -> None:
    """Copy a store that nobody is writing, so that `target` appears whole or not at all."""
    if sidecars(source)[0].exists():
        Store(source, "write").close()  # folds in the log that a power cut left behind
    partial = target.with_name(target.name + ".partial")
    try:
        shutil.copyfile(source, partial)
        disk.sync(partial)
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)
    disk.sync(target.parent)
