"""A stand-in for the lgpio module, so that gpiozero's real LGPIOFactory runs away from a Pi."""

import contextlib
import errno
import importlib.abc
import importlib.util
import itertools
import os
import sys
import time
from collections.abc import Iterator, Mapping
from importlib.machinery import ModuleSpec
from pathlib import Path
from types import ModuleType
from unittest.mock import patch

PI_5 = 0xC04170
FIFO = ".lgd-nfy0"
PULL_UP = 32
IS_OUTPUT = 2
HIGHEST_PWM_HZ = 10_000
_CONSTANTS = {"SET_PULL_UP": PULL_UP, "SET_PULL_DOWN": 64, "SET_PULL_NONE": 128}
_CONSTANTS |= {"RISING_EDGE": 1, "FALLING_EDGE": 2, "BOTH_EDGES": 3}
_IMPORTERS = ("lgpio", "gpiozero.pins.lgpio")


class LgpioError(Exception):
    """lgpio's one error. It is not an OSError."""


class MockLgpio(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """A Pi's GPIO chips, by number and label, with a node for each in `devices`. Only `header` has buttons on it."""

    def __init__(self, devices: Path, chips: Mapping[int, str], header: int) -> None:
        self.closed: set[int] = set()
        """The pins whose contacts are closed."""
        self.busy: set[int] = set()
        """The pins that another program or an overlay holds."""
        self.piezos: set[int] = set()
        """The only pins that may be driven."""
        self.waves: list[tuple[int, float, float]] = []
        """Each pin, frequency and percentage that software PWM was set to."""
        self.wave_times: list[float] = []
        self.permitted = True
        self.failing = False
        self.empty = False
        """Be the empty module that pip installs on Python 3.13."""
        self.handles: dict[int, int] = {}
        self._chips = dict(chips)
        self._header = header
        self._flags: dict[tuple[int, int], int] = {}
        self._next_handle = itertools.count()
        for number in chips:
            (devices / f"gpiochip{number}").touch()

    @contextlib.contextmanager
    def installed(self, revision: int = PI_5) -> Iterator[None]:
        """Make `import lgpio` find this, and gpiozero believe that it is on a Pi."""
        before = {name: sys.modules.pop(name) for name in _IMPORTERS if name in sys.modules}
        sys.meta_path.insert(0, self)
        try:
            with patch("gpiozero.pins.local.get_pi_revision", lambda: revision):
                yield
        finally:
            sys.meta_path.remove(self)
            for name in _IMPORTERS:
                sys.modules.pop(name, None)
            sys.modules.update(before)

    def find_spec(self, fullname: str, path: object = None, target: object = None) -> ModuleSpec | None:
        return importlib.util.spec_from_loader(fullname, self) if fullname == "lgpio" else None

    def exec_module(self, module: ModuleType) -> None:
        if self.empty:
            return
        # As the real one does: move the whole process to LG_WD, then need to make a file in the working directory.
        if folder := os.environ.get("LG_WD"):
            os.chdir(folder)
        with contextlib.suppress(OSError):
            Path(FIFO).touch()
        if not Path(FIFO).exists():
            raise FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), FIFO)
        functions = {name: getattr(self, name) for name in dir(self) if name.startswith(("gpio", "tx_"))}
        vars(module).update(_CONSTANTS, error=LgpioError, **functions)

    def gpiochip_open(self, chip: int) -> int:
        if chip not in self._chips or not self.permitted or self.failing:
            raise LgpioError("can not open gpiochip")
        handle = next(self._next_handle)
        self.handles[handle] = chip
        return handle

    def gpiochip_close(self, handle: int) -> None:
        self._chip(handle)
        del self.handles[handle]
        self._flags = {line: flags for line, flags in self._flags.items() if line[0] != handle}

    def gpio_get_chip_info(self, handle: int) -> list[int | str]:
        chip = self._chip(handle)
        return [0, 54, f"gpiochip{chip}", self._chips[chip]]

    def gpio_claim_input(self, handle: int, pin: int, flags: int = 0) -> None:
        chip = self._chip(handle)
        if self.failing:
            raise LgpioError("bad GPIO number")
        if pin in self.busy or any(h != handle and (self.handles[h], p) == (chip, pin) for h, p in self._flags):
            raise LgpioError("GPIO busy")
        self._flags.setdefault((handle, pin), flags)  # a line keeps its flags until it is freed

    def gpio_claim_output(self, handle: int, pin: int) -> None:
        if pin not in self.piezos:
            raise AssertionError("a button's pin must never be driven: a press would short it to ground")
        self._flags[handle, pin] = IS_OUTPUT

    def gpio_write(self, handle: int, pin: int, level: int) -> None:
        if self._flags.get((handle, pin)) != IS_OUTPUT:
            raise LgpioError("GPIO not set as an output")

    def tx_pwm(self, handle: int, pin: int, hertz: float, percent: float) -> None:
        self.gpio_write(handle, pin, 0)
        if hertz > HIGHEST_PWM_HZ:
            raise LgpioError("bad PWM frequency")
        self.wave_times.append(time.monotonic())
        self.waves.append((pin, hertz, percent))

    def gpio_free(self, handle: int, pin: int) -> None:
        self._flags.pop((handle, pin), None)

    def gpio_get_mode(self, handle: int, pin: int) -> int:
        return self._flags.get((handle, pin), 0)

    def gpio_read(self, handle: int, pin: int) -> int:
        if self.failing or (handle, pin) not in self._flags:
            raise LgpioError("GPIO read failed")
        pressed = self._chip(handle) == self._header and pin in self.closed
        return int(not pressed and bool(self._flags[handle, pin] & PULL_UP))

    def _chip(self, handle: int) -> int:
        if handle not in self.handles:
            raise LgpioError("unknown handle")
        return self.handles[handle]
