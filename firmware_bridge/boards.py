"""The far end of the link in Python, to put behind a pty when there is no board. No I/O; time is passed in."""

import zlib

from firmware_bridge import wire
from firmware_bridge.wire import Colour

_ADALIGHT_HEADER_SIZE = 6
_WLED_COMMANDS = frozenset(b"{IlLoO\xc9") | frozenset(range(0xB0, 0xB8))
_WLED_SILENCE_S = 2.5


class StakelightBoard:
    """Answers as our firmware does.

    Call `feed` with the bytes that arrive, and with `b""` now and then so that it notices silence.
    """

    def __init__(self, max_ma: int = wire.DEFAULT_MAX_MA) -> None:
        self.greeting = wire.encode_greeting(max_ma)
        self.frame: tuple[Colour, ...] = ()  # the last good frame, as it was sent
        self.lit: tuple[Colour, ...] = ()  # what the strip shows: capped, and dark after silence
        self.frames = 0
        self._max_ma = max_ma
        self._packet = bytearray()
        self._spoilt = False
        self._heard_at = self._shown_at = 0.0

    def feed(self, data: bytes, now: float) -> bytes:
        """Take bytes from the host and return the board's answer."""
        answer = b""
        if (self._packet or self._spoilt) and now - self._heard_at >= wire.GAP_S:
            self._packet.clear()
            self._spoilt = False
            answer = wire.REFUSAL
        if now - self._shown_at >= wire.SILENCE_S:
            self.lit = ((0, 0, 0),) * len(self.lit)
        for byte in data:
            self._heard_at = now
            if not self._spoilt:
                answer += self._take(bytes([byte]), now)
        return answer

    def _take(self, byte: bytes, now: float) -> bytes:
        if not self._packet and byte in (wire.PROBE, wire.FILLER):
            return self.greeting if byte == wire.PROBE else b""
        self._packet += byte
        if len(self._packet) < wire.HEADER.size:
            return b""
        magic, _, count = wire.HEADER.unpack_from(self._packet)
        end = wire.HEADER.size + 3 * count
        self._spoilt = magic != wire.MAGIC or not 1 <= count <= wire.MAX_LEDS
        if self._spoilt or len(self._packet) < end + wire.CHECKSUM.size:
            return b""
        packet = bytes(self._packet)
        self._packet.clear()
        self._spoilt = packet[end:] != wire.CHECKSUM.pack(zlib.crc32(packet[:end]))
        if self._spoilt:
            return b""
        self.frame = wire.unpack_pixels(packet[wire.HEADER.size : end])
        self.lit = wire.limit_current(self.frame, self._max_ma)
        self.frames += 1
        self._shown_at = now
        return wire.acknowledgement(packet)


class WledBoard:
    """Reads Adalight as stock WLED does: no payload check, no timeout inside a frame, and stray bytes are commands."""

    def __init__(self) -> None:
        self.greeting = b"Ada\r\n"
        self.frame: tuple[Colour, ...] = ()
        self.lit: tuple[Colour, ...] = ()  # WLED's own amber after silence
        self.frames = 0
        self.commands = bytearray()  # bytes that would have changed the baud rate, begun Wi-Fi set-up and so on
        self._packet = bytearray()
        self._shown_at = 0.0

    def feed(self, data: bytes, now: float) -> bytes:
        """Take bytes from the host and return the board's answer."""
        if now - self._shown_at >= _WLED_SILENCE_S:
            self.lit = ((255, 160, 0),) * len(self.lit)
        return b"".join(self._take(byte, now) for byte in data)

    def _take(self, byte: int, now: float) -> bytes:
        packet = self._packet
        if not packet and byte == wire.PROBE[0]:
            return b"WLED 2412100\r\n"
        if not packet and byte in _WLED_COMMANDS:
            self.commands.append(byte)
        packet.append(byte)
        if not b"Ada".startswith(packet[:3]):
            packet.clear()
        elif len(packet) >= _ADALIGHT_HEADER_SIZE:
            high, low, check = packet[3:_ADALIGHT_HEADER_SIZE]
            if high ^ low ^ 0x55 != check:
                packet.clear()
            elif len(packet) == _ADALIGHT_HEADER_SIZE + 3 * (high * 256 + low + 1):
                self.frame = self.lit = wire.unpack_pixels(bytes(packet[_ADALIGHT_HEADER_SIZE:]))
                self.frames += 1
                self._shown_at = now
                packet.clear()
        return b""
