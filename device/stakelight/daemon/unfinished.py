"""An output that notes on the disk what only the panel knows, so that the next start can take it up or own to it."""

import contextlib
import re
from collections.abc import Callable
from pathlib import Path
from typing import get_args

import msgspec

from stakelight.core.table import Table
from stakelight.daemon.outputs import Update
from stakelight.panel import api
from stakelight.vision.readers import Sighting

FILE = "unfinished"
_KINDS = {kind.__name__: kind for kind in get_args(Sighting)}
_LOOK = re.compile(rb'"look":"[^"]*"')


class _Left(msgspec.Struct):
    """`what` was open `at` one step of one campaign. If it was a question, a `sighting` of some `kind` raised it."""

    what: str
    at: tuple[float, int]
    kind: str
    sighting: object


class Unfinished:
    def __init__(self, folder: Path, table: Callable[[], Table]) -> None:
        self._path, self._table, self._noted = folder / FILE, table, b""

    def take(self) -> tuple[str, Sighting | None]:
        """What the last stop cut short, and the sighting to ask about again if the table has not moved on since."""
        try:
            data = self._path.read_bytes()
            self._path.unlink()
            left = msgspec.json.decode(data, type=_Left)
            again = left.kind in _KINDS and left.at == self._at()
            return left.what, msgspec.convert(left.sighting, _KINDS[left.kind]) if again else None
        except (OSError, ValueError, msgspec.MsgspecError):
            return "", None

    def __call__(self, update: Update) -> None:
        what, about = api.unfinished(update.panel, update.state, update.status, update.now)
        left = msgspec.json.encode(_Left(what, self._at(), type(about).__name__, about)) if what or about else b""
        left = _LOOK.sub(b'"look":""', left)  # its card's number will be another's, which an answer must not teach
        if left == self._noted:
            return
        self._noted = left
        with contextlib.suppress(OSError):  # a full disk has its own sign
            if left:
                self._path.write_bytes(left)
            else:
                self._path.unlink()

    def _at(self) -> tuple[float, int]:
        return self._table().began, self._table().revision
