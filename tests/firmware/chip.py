"""The simulated chip of harness.c, and what a WS2812 strip would make of its pin."""

import subprocess
from dataclasses import dataclass

import numpy as np

from firmware_bridge import wire

HZ = 16_000_000
_ONE_FROM = 9  # cycles high: a WS2812B samples its input about 0.55 us after the rising edge


@dataclass
class Train:
    """One unbroken run of pulses, timed in cycles."""

    start: int
    end: int
    lows: np.ndarray
    highs: np.ndarray

    @property
    def colours(self):
        assert len(self.highs) % 24 == 0, "a train must hold whole LEDs"
        green_first = wire.unpack_pixels(np.packbits(self.highs >= _ONE_FROM).tobytes())
        return tuple((red, green, blue) for green, red, blue in green_first)


class Chip:
    def __init__(self, harness, *images):
        self._process = subprocess.Popen([harness, *images], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
        self.trains = []
        self.cycle = self.lost = self.baud = 0

    def send(self, data, quiet_ms=30, until_line=True):
        """Send `data`, and return what the chip says up to the end of a line or `quiet_ms` of quiet."""
        return self._command(f"run {quiet_ms} {int(until_line)} {data.hex()}")

    def wait(self, ms):
        return self.send(b"", ms, until_line=False)

    def reset(self):
        self._command("reset")

    def close(self):
        self._process.communicate()

    def _command(self, line):
        print(line, file=self._process.stdin, flush=True)
        said = bytearray()
        for report in self._process.stdout:
            match report.split():
                case ["sent", byte]:
                    said += bytes.fromhex(byte)
                case ["train", start, end, pulses]:
                    times = np.frombuffer(bytes.fromhex(pulses), np.uint8)
                    self.trains.append(Train(int(start), int(end), times[2::2], times[1::2]))
                case ["done", *figures]:
                    self.cycle, self.lost, self.baud = map(int, figures)
                    return bytes(said)
        raise AssertionError("the simulated chip crashed")
