"""An OLED on a fake I2C bus. It replaces `smbus2.SMBus`, so luma takes the same path as on a Pi."""

import errno
import importlib
import itertools
import os
import sys
import threading
import time
import types
import weakref
from collections.abc import Callable, Sequence
from typing import Any

from PIL import Image

from stakelight.hardware.mock.controller import Controller

EREMOTEIO = getattr(errno, "EREMOTEIO", errno.EIO)  # only Linux has it
FIRST_BUS = 9000  # far from any real bus, so that several mock boxes can share a process
_bus_numbers = itertools.count(FIRST_BUS)
_panels: "weakref.WeakValueDictionary[int, MockOled]" = weakref.WeakValueDictionary()


class MockOled:
    """Give `bus` to the driver, and read `image()`.

    `on_change` is called on the driver's thread after each whole frame and each change of light. With `bus_hz`,
    transfers take as long as they would on the wire.
    """

    def __init__(
        self,
        controller: str = "ssd1306",
        *,
        address: int = 0x3C,
        bus_hz: int | None = None,
        on_change: Callable[[], object] | None = None,
    ) -> None:
        _replace_smbus()
        self.bus = next(_bus_numbers)
        self.address = address
        self.on_change = on_change
        self.frames = 0
        """How many whole frames have arrived."""
        self.open_error: int | None = None
        """Set to ENOENT for I2C that is switched off, or EACCES for a user outside the i2c group."""
        self.readable = True
        """Some clones do not answer a read of their status."""
        self._kind = controller.lower()
        self._bus_hz = bus_hz
        self._controller = Controller(self._kind)
        self._glass = self._controller.image()
        self._error: int | None = None
        self._break_after: int | None = None
        self._flowing = threading.Event()
        self._flowing.set()
        self._lock = threading.Lock()
        _panels[self.bus] = self

    def image(self) -> Image.Image:
        """What the glass showed after the last whole frame, in mode "1". Black while asleep or unplugged."""
        return self._glass.copy()

    @property
    def lit(self) -> bool:
        return self._controller.lit

    @property
    def contrast(self) -> int:
        return self._controller.contrast

    def unplug(self, error: int = EREMOTEIO) -> None:
        """Cut the power. Transfers fail with `error`; ETIMEDOUT is what a shorted clock line gives."""
        self._error = error
        self.glitch()

    def glitch(self) -> None:
        """Lose power for so short a time that no transfer fails."""
        with self._lock:
            self._controller = Controller(self._kind)
            self._glass = self._controller.image()
        self._changed()

    def hang(self) -> None:
        """Make transfers block until `plug_in`."""
        self._flowing.clear()

    def plug_in(self) -> None:
        """Undo `unplug` and `hang`."""
        self._error = None
        self._flowing.set()

    def fail_mid_frame(self, after_bytes: int = 300) -> None:
        """Fail once, after this many more pixel bytes have been stored."""
        self._break_after = after_bytes

    def write(self, address: int, message: bytes) -> None:
        """Take one I2C write. Its first byte says whether commands or pixels follow."""
        self._acknowledge(address, len(message))
        with self._lock:
            controller, light = self._controller, (self.lit, self.contrast)
            if message[0] & 0x40:
                finished = self._store(message[1:])
                self.frames += finished
            else:
                finished = False
                controller.command(message[1:])
            if changed := finished or light != (self.lit, self.contrast):
                self._glass = controller.image()
        if changed:
            self._changed()

    def status(self, address: int) -> int:
        self._acknowledge(address, 3)
        if not self.readable:
            raise OSError(EREMOTEIO, os.strerror(EREMOTEIO))
        return 0x03 if self._controller.on else 0x43

    def _store(self, pixels: bytes) -> bool:
        if self._break_after is not None:
            if self._break_after < len(pixels):
                self._controller.data(pixels[: self._break_after])
                self._break_after, self._glass = None, self._controller.image()
                raise OSError(EREMOTEIO, os.strerror(EREMOTEIO))
            self._break_after -= len(pixels)
        return self._controller.data(pixels)

    def _acknowledge(self, address: int, length: int) -> None:
        self._flowing.wait()
        if error := self._error or (EREMOTEIO if address != self.address else None):
            raise OSError(error, os.strerror(error))
        if self._bus_hz:
            time.sleep((length + 1) * 9 / self._bus_hz)

    def _changed(self) -> None:
        if self.on_change is not None:
            self.on_change()


class _Bus:
    """What `smbus2.SMBus` gives for a mock panel's bus number."""

    def __init__(self, number: int) -> None:
        panel = _panels.get(number)
        if panel is None or panel.open_error:
            error = panel.open_error if panel and panel.open_error else errno.ENOENT
            raise OSError(error, os.strerror(error), f"/dev/i2c-{number}")
        self._panel = panel
        self._descriptor: int | None = os.open(os.devnull, os.O_RDWR)  # like the real one, it leaks unless closed

    def write_i2c_block_data(self, address: int, register: int, data: Sequence[int]) -> None:
        if len(data) > 32:
            raise ValueError("Data length cannot exceed 32 bytes")
        self._panel.write(address, bytes([register, *data]))

    def i2c_rdwr(self, *messages: Any) -> None:
        for message in messages:
            self._panel.write(message.addr, bytes(message))

    def read_byte_data(self, address: int, register: int) -> int:
        return self._panel.status(address)

    def close(self) -> None:
        if self._descriptor is not None:
            os.close(self._descriptor)
            self._descriptor = None


class _BusChooser:
    def __init__(self, real: Callable[..., object]) -> None:
        self._real = real

    def __call__(self, bus: object = None, force: bool = False) -> object:
        return _Bus(bus) if isinstance(bus, int) and bus >= FIRST_BUS else self._real(bus, force)


def _replace_smbus() -> None:
    smbus2: Any = _import_smbus2()
    if not isinstance(smbus2.SMBus, _BusChooser):
        smbus2.SMBus = _BusChooser(smbus2.SMBus)
    # luma names this Linux error code whenever a command fails, on any system.
    vars(errno).setdefault("EREMOTEIO", EREMOTEIO)


def _import_smbus2() -> types.ModuleType:
    try:
        return importlib.import_module("smbus2")
    except ModuleNotFoundError as error:
        if error.name != "fcntl":
            raise
    # Windows has no fcntl. smbus2 needs it only for a real bus, so lend it one for the import.
    stand_in = types.ModuleType("fcntl")
    vars(stand_in)["ioctl"] = None
    sys.modules["fcntl"] = stand_in
    try:
        return importlib.import_module("smbus2")
    finally:
        del sys.modules["fcntl"]
