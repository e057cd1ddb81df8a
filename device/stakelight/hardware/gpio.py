"""Opens the Pi's header through lgpio, the only backend that suits every Pi, and explains each failure."""

import atexit
import contextlib
import importlib
import os
import shutil
import sys
import tempfile
from pathlib import Path
from types import ModuleType
from typing import Any

from stakelight.hardware.part import PartError

# The header's chip number has changed with models and kernels. Its label has not.
HEADER_LABELS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
INSTALL_LGPIO = (
    "Install it with `sudo apt install python3-lgpio`, and use a virtual environment made with --system-site-packages."
)


class GpioHeader:
    """The 40-pin header. `chip` overrides the search by label."""

    def __init__(self, chip: int | None = None, devices: Path = Path("/dev")) -> None:
        self._chip = chip
        self._devices = devices
        # The import moves the working directory for a moment, so do it now and not behind another thread's back.
        if self._chip_numbers():
            with contextlib.suppress(PartError):
                _import_lgpio()

    def open(self) -> Any:
        """Give a gpiozero pin factory. It is built here because gpiozero's own search only warns of failures."""
        numbers = self._chip_numbers()
        if not numbers:
            raise PartError(f"There is no {self._devices / 'gpiochip*'}: the buttons need a Raspberry Pi's header.")
        lgpio = _import_lgpio()
        chip = self._find_chip(lgpio, numbers)
        factory = importlib.import_module("gpiozero.pins.lgpio").LGPIOFactory(chip=chip)
        factory.pins = {}  # gpiozero shares one set between factories, so closing the buzzer's would close the buttons'
        return factory

    def release(self, factory: Any) -> None:
        try:
            factory.release_all(self)  # this also drops the reservation that each failed claim leaves behind
            factory.close()
        except Exception:
            # gpiozero stops at the first pin that fails, and would keep the chip open and the dead pins for reuse.
            factory.pins.clear()
            with contextlib.suppress(Exception):
                factory.close()

    def _chip_numbers(self) -> list[int]:
        suffixes = (path.name.removeprefix("gpiochip") for path in self._devices.glob("gpiochip*"))
        return sorted(int(suffix) for suffix in suffixes if suffix.isdecimal())

    def _find_chip(self, lgpio: ModuleType, numbers: list[int]) -> int:
        labels = {number: _label(lgpio, number) for number in numbers}
        for number, label in labels.items():
            if label is not None and (label in HEADER_LABELS if self._chip is None else number == self._chip):
                return number
        if closed := [number for number, label in labels.items() if label is None and self._chip in (None, number)]:
            raise PartError(
                f"No permission to open {self._devices / f'gpiochip{closed[0]}'}. "
                "Run `sudo usermod -aG gpio $USER`, then log in again."
            )
        found = ", ".join(f"gpiochip{number} is {label or 'closed to this user'}" for number, label in labels.items())
        if self._chip is not None:
            raise PartError(f"There is no gpiochip{self._chip} ({found}). Remove the chip number from the config.")
        raise PartError(f"No GPIO chip is a Raspberry Pi's header ({found}). If one is, set its number in the config.")


def _label(lgpio: ModuleType, number: int) -> str | None:
    try:
        handle = lgpio.gpiochip_open(number)
    except lgpio.error:
        return None
    try:
        return str(lgpio.gpio_get_chip_info(handle)[3])
    finally:
        lgpio.gpiochip_close(handle)


def _import_lgpio() -> ModuleType:
    lgpio = sys.modules.get("lgpio") or _import_in_private_folder()
    if not hasattr(lgpio, "gpiochip_open"):
        raise PartError(
            f"The lgpio from PyPI is an empty module on this Python. Run `pip uninstall lgpio`. {INSTALL_LGPIO}"
        )
    return lgpio


def _import_in_private_folder() -> ModuleType:
    """Importing lgpio makes a FIFO in $LG_WD or the working directory, and moves the process there.

    The working directory may be unwritable, and two processes that share one would share the FIFO.
    """
    try:
        folder = tempfile.mkdtemp(prefix="stakelight-gpio-", dir=os.environ.get("RUNTIME_DIRECTORY"))
    except OSError as error:
        raise PartError(f"lgpio needs a writable folder ({error}). Set TMPDIR to one.") from error
    try:
        home = Path.cwd()
    except OSError:
        home = Path("/")
    os.environ["LG_WD"] = folder
    try:
        lgpio = importlib.import_module("lgpio")
    except (ImportError, OSError) as error:
        shutil.rmtree(folder, ignore_errors=True)
        raise PartError(f"The buttons need lgpio, which did not load ({error}). {INSTALL_LGPIO}") from error
    finally:
        del os.environ["LG_WD"]
        with contextlib.suppress(OSError):
            os.chdir(home)
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return lgpio
