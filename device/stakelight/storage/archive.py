"""An exported campaign: gzipped lines of JSON. The first is a header with the head, and each other is an entry."""

import gzip
import io
import itertools
import re
import zlib
from collections.abc import Iterable, Iterator

import msgspec
from msgspec import Struct

from stakelight.core.engine import check_state, normalised
from stakelight.core.entries import Entry, Head, replay
from stakelight.core.errors import Refused
from stakelight.core.state import TableState
from stakelight.storage import formats
from stakelight.storage.formats import FORMAT
from stakelight.storage.store import DataError, TooNew

SUFFIX = ".stakelight"
MAX_BYTES = 32_000_000
MAX_UNPACKED = 256_000_000
MAX_ENTRIES = 500_000
MAX_LINE = 4_000_000
MAX_PIECES = 100_000
"""Values in one line, or in the state at any point of the history. Each can cost a hundred times its two bytes."""
_STAGE_BYTES = 200_000
_MAX_TEXT = 20_000
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")
_LATEST_TIME = 32_503_680_000  # the year 3000; later ones overflow the libraries that show dates


class _Label(Struct):
    """What every format's header starts with, so that a newer one is known for what it is."""

    stakelight: str
    format: int


class Header(_Label):
    name: str
    head: Head


class _Unread(_Label):
    name: str
    head: msgspec.Raw


def pack(name: str, head: Head, entries: Iterable[Entry]) -> bytes:
    packed = io.BytesIO()
    with gzip.GzipFile(fileobj=packed, mode="wb", compresslevel=6, mtime=0) as file:
        file.write(msgspec.json.encode(Header("campaign", FORMAT, name, head)) + b"\n")
        for entry in entries:
            file.write(msgspec.json.encode(entry) + b"\n")
    return packed.getvalue()


def _broken(why: object) -> DataError:
    return DataError(f"That exported campaign is damaged ({why}). Nothing was changed. Export it again.")


def _refuse_sprawl(encoded: bytes) -> None:
    if len(encoded) > MAX_LINE or _pieces(encoded) > MAX_PIECES:
        raise DataError(
            f"That file is over the limit of {MAX_LINE // 10**6} MB and {MAX_PIECES:,} values in one entry or state. "
            "It is not an exported campaign as Stakelight wrote it: export it again."
        )


def _pieces(encoded: bytes) -> int:
    return encoded.count(b",") + encoded.count(b"[") + encoded.count(b"{")


def _replayed(history: Iterable[Entry]) -> tuple[TableState, int]:
    """The state that entries lead to, and the last one's `seq`. Stage by stage, so that it can't swell unseen."""
    state, last, remaining = TableState(), 0, iter(history)

    def stage(first: Entry) -> Iterator[Entry]:
        nonlocal last
        size = 0
        for entry in itertools.chain([first], remaining):
            last = entry.seq
            yield entry
            if (size := size + len(msgspec.json.encode(entry.changes))) > _STAGE_BYTES:
                return

    for entry in remaining:
        state = replay(stage(entry), state)
        _refuse_sprawl(msgspec.json.encode(state))
    return state, last


def _lines(data: bytes) -> Iterator[bytes]:
    # Some browsers unpack what they download.
    file = gzip.GzipFile(fileobj=io.BytesIO(data)) if data.startswith(b"\x1f\x8b") else io.BytesIO(data)
    count = size = 0
    try:
        while line := file.readline(MAX_LINE + 1):
            count, size = count + 1, size + len(line)
            if size > MAX_UNPACKED or count > MAX_ENTRIES + 1:
                limits = f"{MAX_ENTRIES:,} entries and {MAX_UNPACKED // 10**6} MB unpacked"
                raise DataError(f"That campaign is over the limit of {limits}. Copy its folder instead.")
            _refuse_sprawl(line)
            if line.strip():
                yield line.removeprefix(b"\xef\xbb\xbf")
    except (OSError, EOFError, zlib.error):
        raise _broken("it is cut short or garbled") from None


def entries(data: bytes) -> Iterator[Entry]:
    """The entries, oldest first, read one at a time so that a long campaign never sits in memory."""
    lines, last = _lines(data), 0
    written = msgspec.json.decode(next(lines), type=_Label).format
    for line in lines:
        try:
            entry = formats.decode(line, Entry, written)
        except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
            raise _broken(f"after entry {last}: {error}") from None
        links = (last, entry.undo, entry.redo, entry.target)
        if not (all(0 <= link < entry.seq < 2**48 for link in links) and 0 <= entry.time < _LATEST_TIME):
            raise _broken(f"the entry after {last} is out of order")
        if any(len(text) > _MAX_TEXT or _CONTROL.search(text) for text in (entry.text, entry.title, entry.story or "")):
            raise _broken(f"entry {entry.seq} is not plain text")
        last = entry.seq
        yield entry


def unpack(data: bytes) -> Header:
    """The header, once the whole file has been found sound and its entries to lead to its head."""
    if len(data) > MAX_BYTES:
        raise DataError(f"That file is over the limit of {MAX_BYTES // 10**6} MB. Check that it is the right one.")
    first = next(_lines(data), b"")
    try:
        label = msgspec.json.decode(first, type=_Label)
    except (msgspec.MsgspecError, UnicodeError, RecursionError):
        label = None
    if label is None or label.stakelight != "campaign" or label.format < 1:
        raise DataError(f"That is not an exported campaign. Choose a {SUFFIX} file made by `stakelight export`.")
    if label.format > FORMAT:
        raise TooNew("That campaign", label.format)
    try:
        header = msgspec.json.decode(first, type=_Unread)
        head = formats.decode(bytes(header.head), Head, header.format)
        check_state(head.state)
        state, last = _replayed(entries(data))
        if normalised(state) != normalised(head.state) or not 0 < head.seq == last:
            raise _broken("its history does not lead to its state")
        if not (0 <= head.undo <= last and 0 <= head.redo <= last):
            raise _broken("its last steps are missing")
    except (msgspec.MsgspecError, ValueError, RecursionError, Refused) as error:
        raise _broken(str(error).rstrip(".")) from None
    return Header(header.stakelight, header.format, header.name, head)
