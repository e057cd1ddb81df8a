"""The date on a box that has no clock: the system's while the network sets it, and otherwise a GM's phone's."""

import secrets
import sys
import time
from collections.abc import Callable
from pathlib import Path

from stakelight.core.entries import Stamp

_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")
_SYNCHRONISED = Path("/run/systemd/timesync/synchronized")
_ID_LENGTH = 8


def uptime() -> float:
    """Seconds since boot. This goes on while a laptop sleeps, as `time.monotonic` does only on Windows."""
    if sys.platform == "win32":
        return time.monotonic()
    return time.clock_gettime(getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC))


def boot_id() -> str:
    """A name for this boot of the machine. Away from Linux, each start of the program counts as a boot."""
    try:
        return _BOOT_ID.read_text()[:_ID_LENGTH]
    except OSError:
        return secrets.token_hex(_ID_LENGTH // 2)


def synchronised() -> bool:
    """Whether the network has set the system's calendar since boot. A Mac or a Windows PC has a clock of its own."""
    return sys.platform != "linux" or _SYNCHRONISED.exists()


class Dates:
    """Dates the history. It never sets the system's calendar, which the service has no right to do."""

    def __init__(
        self, calendar: Callable[[], float], uptime: Callable[[], float], boot: str, synchronised: Callable[[], bool]
    ) -> None:
        self._calendar, self._uptime, self._boot, self._synchronised = calendar, uptime, boot, synchronised
        self._booted: float | None = None

    def now(self) -> float:
        """Unix seconds."""
        if self._booted is None or self._synchronised():
            return self._calendar()
        return self._booted + self._uptime()

    def stamp(self) -> Stamp:
        return Stamp(self._boot, round(self._uptime(), 1), self._booted is not None or self._synchronised())

    def set(self, now: float) -> None:
        self._booted = now - self._uptime()
