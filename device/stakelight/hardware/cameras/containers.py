"""Whether a video file is shorter than its own structure says.

OpenCV ends a cut file just as it ends a whole one. Its count of frames can't tell them apart either: that is too high
for a clip trimmed on a phone, and a guess in Matroska.
"""

import struct
from collections.abc import Callable
from pathlib import Path
from typing import BinaryIO

_HEADER_BYTES = 16
_MOST_PARTS = 100_000
_MP4_STARTS = (b"ftyp", b"moov", b"mdat", b"wide", b"free")
_MP4_PARTS = (*_MP4_STARTS, b"moof", b"sidx", b"styp", b"uuid", b"meta", b"skip")
_MATROSKA_PARTS = (b"\x1a\x45\xdf\xa3", b"\x18\x53\x80\x67")  # the header, and the segment that holds all else


def ends_early(path: Path) -> bool:
    """False for a file that states no length, such as an MPEG stream or a live recording."""
    with path.open("rb") as file:
        start = file.read(_HEADER_BYTES)
        length_of = _mp4_length if start[4:8] in _MP4_STARTS else _riff_length if start[:4] == b"RIFF" else _ebml_length
        return _stated_end(file, length_of) > path.stat().st_size


def _stated_end(file: BinaryIO, length_of: Callable[[bytes], int]) -> int:
    """Step over the file's outermost parts. `length_of` gives 0 for a header that says nothing to rely on."""
    end = 0
    for _ in range(_MOST_PARTS):
        file.seek(min(end, 2**40))
        header = file.read(_HEADER_BYTES)
        if len(header) < _HEADER_BYTES or not (length := length_of(header)):
            break
        end += length
    return end


def _mp4_length(header: bytes) -> int:
    length, kind, long_length = struct.unpack(">I4sQ", header)
    if kind not in _MP4_PARTS:
        return 0  # some phones append data of their own
    return int(long_length if length == 1 else length)


def _riff_length(header: bytes) -> int:
    length = int.from_bytes(header[4:8], "little")
    return 8 + length if header[:4] == b"RIFF" and length != 0xFFFFFFFF else 0


def _ebml_length(header: bytes) -> int:
    """The length is 1 to 8 bytes, as its leading zeros say. All ones stand for unknown."""
    if header[:4] not in _MATROSKA_PARTS or not header[4]:
        return 0
    width = 9 - header[4].bit_length()
    unknown = 2 ** (7 * width) - 1
    length = int.from_bytes(header[4 : 4 + width]) & unknown
    return 0 if length == unknown else 4 + width + length
