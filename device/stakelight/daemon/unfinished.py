"""An output that notes on the disk what only the panel knows, so that the next start can say that it was lost."""

import contextlib
from pathlib import Path

from stakelight.daemon.update import Update
from stakelight.panel import api

FILE = "unfinished"
_LONGEST = 80


def lost_at_last_stop(folder: Path) -> str:
    """What to tell the table, if anything. It is told only once."""
    what = ""
    with contextlib.suppress(OSError):
        what = (folder / FILE).read_text("utf-8", "replace")[:_LONGEST]
        (folder / FILE).unlink()
    return f"The box restarted with {what}. That was not counted, so enter it again." if what else ""


class Unfinished:
    def __init__(self, folder: Path) -> None:
        self._path = folder / FILE
        self._noted = ""

    def __call__(self, update: Update) -> None:
        what = api.unfinished(update.panel, update.state, update.status, update.now)
        if what == self._noted:
            return
        self._noted = what
        with contextlib.suppress(OSError):  # a full disk has its own sign
            if what:
                self._path.write_text(what, "utf-8")
            else:
                self._path.unlink()
