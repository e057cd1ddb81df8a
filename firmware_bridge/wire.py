"""The bytes on the LED link, in our format and in Adalight. docs/led-link.md is the specification."""

import re
import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

Colour = tuple[int, int, int]
Protocol = Literal["stakelight", "adalight"]

VERSION = 1
BAUD = 115_200
MAX_LEDS = 300
DEFAULT_MAX_MA = 400

MAGIC = b"SL" + bytes([VERSION])
HEADER = struct.Struct(">3sBH")  # magic, sequence number, LED count
CHECKSUM = struct.Struct("<I")
REFUSAL = b"NO\n"
PROBE = b"v"  # WLED's version query, so that one byte identifies either kind of board
FILLER = b"\0"  # both kinds ignore it between frames

GAP_S = 0.02
SILENCE_S = 3.0

IDLE_MA = 1  # a dark LED
CHANNEL_MA = 20  # one colour at 255

# Not anchored: a bootloader's noise may come first on the same line.
_OUR_GREETING = re.compile(rb"Stakelight (\d{1,3})\b([ -~]*)\n")
_OUR_LIMITS = re.compile(rb" leds=(\d{1,5}) ma=(\d{1,5})\b")
_WLED_GREETING = re.compile(rb"WLED[ -~]*(?=\r?\n)")
_ADALIGHT_GREETING = re.compile(rb"Ada\r?\n")


@dataclass(frozen=True)
class Greeting:
    """What a board says it is. Only our firmware states a version and limits."""

    protocol: Protocol
    name: str
    version: int | None = None
    max_leds: int = MAX_LEDS
    max_ma: int | None = None


UNNAMED_ADALIGHT = Greeting("adalight", "Adalight")


def encode_greeting(max_ma: int = DEFAULT_MAX_MA) -> bytes:
    return f"Stakelight {VERSION} leds={MAX_LEDS} ma={max_ma}\n".encode()


def find_greeting(heard: bytes) -> Greeting | None:
    """The greeting in whatever a board has sent so far, if a whole one is there."""
    for ours in _OUR_GREETING.finditer(heard):
        version = int(ours[1])
        name = f"Stakelight firmware, format {version}"
        if version != VERSION:
            return Greeting("stakelight", name, version)
        if limits := _OUR_LIMITS.match(ours[2]):
            return Greeting("stakelight", name, version, int(limits[1]), int(limits[2]))
    if wled := _WLED_GREETING.search(heard):
        return Greeting("adalight", wled[0].decode())
    if _ADALIGHT_GREETING.search(heard):
        return UNNAMED_ADALIGHT
    return None


def encode_frame(frame: Sequence[Colour], sequence: int) -> bytes:
    pixels = _pack(frame)
    body = HEADER.pack(MAGIC, sequence % 256, len(frame)) + pixels
    return body + CHECKSUM.pack(zlib.crc32(body))


def acknowledgement(packet: bytes) -> bytes:
    """The answer to `packet` once it is on the strip. It repeats the checksum, so it fits no other frame."""
    (checksum,) = CHECKSUM.unpack(packet[-CHECKSUM.size :])
    return b"OK %08x\n" % checksum


def encode_adalight(frame: Sequence[Colour]) -> bytes:
    pixels = _pack(frame)
    high, low = divmod(len(frame) - 1, 256)
    return b"Ada" + bytes([high, low, high ^ low ^ 0x55]) + pixels


def unpack_pixels(data: bytes) -> tuple[Colour, ...]:
    return tuple(zip(data[0::3], data[1::3], data[2::3], strict=True))


def seconds_on_wire(size: int) -> float:
    return size * 10 / BAUD  # a start and a stop bit around each byte


def limit_current(frame: Sequence[Colour], max_ma: int) -> tuple[Colour, ...]:
    """`frame` dimmed evenly to draw at most `max_ma`, in the firmware's own integer steps."""
    allowed = max(max_ma - IDLE_MA * len(frame), 0) * 255 // CHANNEL_MA
    wanted = sum(map(sum, frame))
    if wanted <= allowed:
        return tuple(frame)
    scale = (allowed << 12) // wanted
    return tuple((red * scale >> 12, green * scale >> 12, blue * scale >> 12) for red, green, blue in frame)


def _pack(frame: Sequence[Colour]) -> bytes:
    if not 1 <= len(frame) <= MAX_LEDS:
        raise ValueError(f"A frame has 1 to {MAX_LEDS} LEDs, not {len(frame)}.")
    return bytes(level for red, green, blue in frame for level in (red, green, blue))
