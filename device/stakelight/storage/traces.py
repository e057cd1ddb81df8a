"""Two small files beside a journal, from which the next start can tell that the journal lacks steps.

SQLite takes a damaged or missing log for the end of the data, and says nothing. And a full disk that refuses a commit
still lets a file be overwritten in place, or an empty one be made.
"""

import os
import zlib
from pathlib import Path

import msgspec

from stakelight.core.entries import Head
from stakelight.core.journal import EMPTY
from stakelight.storage import formats, store

LATEST = "latest"
"""Its first line is a CRC-32 and the head as it was last shown. After a clean stop that line is empty."""
UNSAVED = "unsaved"
"""Empty, and there only while steps wait in memory."""

_SPARE_BYTES = 16_384
_MOST_BYTES = 8_000_000


def read_latest(folder: Path) -> Head:
    """EMPTY if there is none, or if a power cut left it half written."""
    try:
        with (folder / LATEST).open("rb") as file:
            crc, _, body = file.readline(_MOST_BYTES).rstrip(b"\n").partition(b" ")
        return formats.decode(body, Head) if zlib.crc32(body) == int(crc) else EMPTY
    except (OSError, ValueError, msgspec.MsgspecError):
        return EMPTY


def write_latest(folder: Path, head: Head, sync: bool) -> None:
    """Without `sync` a power cut may leave an older head, which is harmless: only one ahead of the journal counts."""
    body = store.encode(head)
    _overwrite(folder / LATEST, b"%d %b\n" % (zlib.crc32(body), body), sync)


def clear_latest(folder: Path) -> None:
    _overwrite(folder / LATEST, b"\n", sync=False)


def _overwrite(path: Path, line: bytes, sync: bool) -> None:
    with os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT, 0o666), "wb") as file:
        if os.fstat(file.fileno()).st_size < len(line):
            line += b"\n" * _SPARE_BYTES  # room for the state to grow once the disk is full
        file.write(line)
        if sync:
            file.flush()
            os.fsync(file.fileno())
