"""Cuts a stream of JPEGs into frames."""

import re

START = b"\xff\xd8\xff"
END_OF_IMAGE, START_OF_IMAGE = 0xD9, 0xD8
MAX_FRAME_BYTES = 8_000_000
# Within compressed data, FF is followed by 00 or a restart number; FF FF is padding.
_MARKER = re.compile(rb"\xff[^\x00\x01\xd0-\xd7\xff]")


class JpegSplitter:
    """Follows each JPEG's segments, since a table or a thumbnail can hold the bytes of an end mark.

    Noise between frames and frames that are cut short are dropped, and memory is bounded whatever comes.
    """

    def __init__(self) -> None:
        self._buffer = bytearray()
        self._scanned = 0  # 0 while looking for a frame's start

    def feed(self, chunk: bytes) -> list[bytes]:
        """Give the frames that this chunk completes."""
        buffer = self._buffer
        buffer += chunk
        frames = []
        while self._scanned or self._find_start():
            marker = _MARKER.search(buffer, self._scanned)
            if marker is None:
                self._scanned = max(self._scanned, len(buffer) - 1)
                break
            at, code = marker.start(), buffer[marker.start() + 1]
            if code == END_OF_IMAGE:
                frames.append(bytes(buffer[: at + 2]))
                self._drop(at + 2)
            elif code == START_OF_IMAGE:
                self._drop(at)
            elif at + 4 <= len(buffer):
                self._scanned = at + 2 + int.from_bytes(buffer[at + 2 : at + 4])
            else:
                break
        if len(buffer) > MAX_FRAME_BYTES:
            self._drop(len(buffer))
        return frames

    def _find_start(self) -> bool:
        start = self._buffer.find(START)
        self._drop(start if start >= 0 else max(len(self._buffer) - len(START) + 1, 0))
        self._scanned = 2 if start >= 0 else 0
        return start >= 0

    def _drop(self, count: int) -> None:
        del self._buffer[:count]
        self._scanned = 0
