"""A copy of a journal's unsaved steps away from its disk, for the next start to take up. Memory will do for that."""

import contextlib
import hashlib
import os
from collections.abc import Sequence
from pathlib import Path

import msgspec

from stakelight.core.engine import normalised
from stakelight.core.entries import Entry, Head, bridge, replay
from stakelight.core.journal import forwards
from stakelight.storage import backups
from stakelight.storage.store import DataError, Store

_ANCHOR = "The saved state that these steps go on from."


class Spare:
    """For the campaign in `folder`, in a store under `place`. With no place, nothing is kept."""

    def __init__(self, place: Path | None, folder: Path) -> None:
        name = hashlib.sha256(os.fsencode(folder.resolve())).hexdigest()[:16]
        self._path = place and place / f"unsaved-{name}.db"
        self.reached = 0
        """The newest entry that it is known to hold."""

    def keep(self, saved: Head, entries: Sequence[Entry], head: Head) -> None:
        """`entries` are all that lead from `saved` to `head`."""
        if self._path and head.seq > self.reached:
            with contextlib.suppress(DataError, OSError):
                self._path.parent.mkdir(0o700, parents=True, exist_ok=True)
                if not self.reached:
                    backups.remove(self._path)
                    entries = [bridge(saved, 0, _ANCHOR), *entries]
                with Store(self._path, "write") as store:
                    store.commit((entry for entry in entries if entry.seq > self.reached), head)
                self.reached = head.seq

    def after(self, saved: Head) -> tuple[list[Entry], Head] | None:
        """The steps that it holds, and their head, if they go on from `saved`. Another campaign's never do."""
        with contextlib.suppress(DataError, OSError, ValueError, msgspec.MsgspecError):
            if self._path and self._path.exists():
                with Store(self._path, "untouched") as store:
                    head = store.head() or saved
                    start = replay(forwards(store, 0, saved.seq))
                    entries = list(forwards(store, saved.seq, head.seq))
                    anchored = not saved.seq or store.newest("seq", saved.seq)
                follows = anchored and entries and entries[0].seq == saved.seq + 1 and entries[0].text != _ANCHOR
                if follows and normalised(start) == normalised(saved.state):
                    self.reached = head.seq
                    return entries, head
        return None

    def clear(self) -> None:
        if self._path and self.reached:
            with contextlib.suppress(OSError):
                backups.remove(self._path)
            self.reached = 0
