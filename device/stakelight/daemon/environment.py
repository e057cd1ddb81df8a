"""What the daemon takes from the world around it, so that the simulator and the tests can give it another."""

import os
import random
import time
import warnings
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from platformdirs import user_runtime_path

from stakelight.daemon import dates
from stakelight.hardware.buttons import Pins
from stakelight.hardware.camera import Source
from stakelight.hardware.part import DEFAULT_TIMING, Timing
from stakelight.hardware.probe import power_off
from stakelight.hardware.radio import Radio, system_radio
from stakelight.web.addresses import is_loopback
from stakelight.web.server import EVERY_INTERFACE


def _runtime_folder() -> Path:
    """The service's own under /run, or else the user's."""
    with warnings.catch_warnings(action="ignore"):  # with no desktop, platformdirs says that it takes another folder
        return Path(os.environ.get("RUNTIME_DIRECTORY") or user_runtime_path("stakelight", appauthor=False))


@dataclass(frozen=True)
class Environment:
    """The defaults are a real box's."""

    header: Pins | None = None
    """In place of the Pi's own pins."""
    source: Source | None = None
    """In place of the config's camera."""
    power_off: Callable[[], object] = power_off
    radio: Radio = field(default_factory=system_radio)
    farewell: float = 3.0
    """Seconds in which to read the last screen before the power goes off."""
    timing: Timing = DEFAULT_TIMING
    clock: Callable[[], float] = time.monotonic
    """For every timer. A Pi's calendar jumps when the network comes up, so that only dates the history."""
    calendar: Callable[[], float] = time.time
    uptime: Callable[[], float] = dates.uptime
    boot: str = field(default_factory=dates.boot_id)
    synchronised: Callable[[], bool] = dates.synchronised
    spare: Path = field(default_factory=_runtime_folder)
    """Where steps that the disk will not take outlast a restart."""
    rng: random.Random | None = None
    """In place of the system's random source."""
    network_host: str = EVERY_INTERFACE
    is_local: Callable[[str], bool] = is_loopback
