"""The 128x64 OLED on I2C, driven by luma.oled."""

import contextlib
import errno
import functools
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias

import luma.oled.device
from luma.core import error as luma_error
from luma.core.interface.serial import i2c
from PIL import Image

from stakelight.hardware.display import Display
from stakelight.hardware.part import DEFAULT_TIMING, Connection, PartError, Timing

SIZE = (128, 64)
CONTROLLERS = ("ssd1306", "sh1106", "ssd1309")
ADDRESSES = (0x3C, 0x3D)
Light: TypeAlias = Literal["on", "dim", "off"]

# These commands are the same on all three controllers.
DISPLAY_OFF, DISPLAY_ON, SET_CONTRAST, NO_OPERATION = 0xAE, 0xAF, 0x81, 0xE3
STATUS_OFF = 0x40
FULL_CONTRAST = 0xCF

Transfer: TypeAlias = tuple[Literal["command", "data"], Sequence[int]]


@dataclass(frozen=True)
class Picture:
    pixels: bytes
    light: Light


class Oled(Display[Picture]):
    """Shows the newest picture. `rotation` is 0 or 180 degrees, and `contrast` 0 to 255."""

    name = "oled"
    hang_advice = "The I2C bus has stalled. Check the OLED's SDA and SCL wires for a short."

    def __init__(
        self,
        controller: str = "ssd1306",
        *,
        bus: int = 1,
        address: int = 0x3C,
        rotation: int = 0,
        contrast: int = FULL_CONTRAST,
        on_change: Callable[[], object] | None = None,
        timing: Timing = DEFAULT_TIMING,
    ) -> None:
        if controller.lower() not in CONTROLLERS:
            raise PartError(f"Unknown OLED driver {controller!r}. Use one of: {', '.join(CONTROLLERS)}.")
        if rotation not in (0, 180):
            raise PartError(f"The OLED cannot be turned by {rotation} degrees. Use 0 or 180.")
        super().__init__(Picture(Image.new("1", SIZE).tobytes(), "on"), on_change, timing)
        self._controller = controller.lower()
        self._bus = bus
        self._address = address
        self._rotation = rotation
        self._contrast = contrast
        self._overwritten = False

    def show(self, image: Image.Image, light: Light = "on") -> None:
        """Hand over a 128x64 picture and return at once. `light` dims the panel or puts it to sleep."""
        if image.size != SIZE:
            raise ValueError(f"the OLED takes {SIZE} pixels, not {image.size}")
        self._want(Picture((image if image.mode == "1" else image.convert("1")).tobytes(), light))

    def _serve(self, connection: Connection) -> None:
        with contextlib.closing(_Panel(self._bus, self._address, self._contrast)) as panel:
            try:
                panel.connect(lambda: _encoder(self._controller, self._rotation))
                self._follow(connection, functools.partial(self._draw, panel))
                if not connection.abandoned:
                    panel.blank()
            except (luma_error.Error, OSError) as error:  # luma's errors are not OSErrors, and it raises both
                raise PartError(self._explain(error, panel)) from error
            finally:
                # A transfer that hung may have landed at last, on top of what a newer connection has drawn.
                self._overwritten = self._overwritten or connection.abandoned

    def _draw(self, panel: "_Panel", picture: Picture) -> None:
        if self._overwritten:
            self._overwritten = False
            panel.forget()
        panel.show(picture)

    def _explain(self, error: Exception, panel: "_Panel") -> str:
        if isinstance(error, OSError) and error.errno == errno.ETIMEDOUT:
            return self.hang_advice
        for other in set(ADDRESSES) - {self._address}:
            if panel.answers_at(other):
                return f"The OLED answers at address {other:#x}, not {self._address:#x}. Set that in the config."
        return (
            f"No OLED answers at address {self._address:#x} on I2C bus {self._bus}. Check its four wires: "
            "VCC to header pin 1, SDA to 3, SCL to 5 and GND to 9."
        )


class _Encoder:
    """A luma device that writes to a list, which turns pictures into the controller's transfers.

    luma's exit hook keeps every device that was ever built (330 kB each), and a device sends its set-up only when it
    is built. So one is built for good, and its set-up is replayed whenever the panel needs it.
    """

    def __init__(self, controller: str, rotation: int) -> None:
        self._transfers: list[Transfer] = []
        self._lock = threading.Lock()
        self._device = getattr(luma.oled.device, controller)(self, rotate=rotation // 90)
        self._device.persist = True
        self.set_up = self._transfers[:1]  # what follows is a blank frame, which we would only overwrite

    def encode(self, pixels: bytes) -> list[Transfer]:
        with self._lock:
            self._transfers = []
            self._device.display(Image.frombytes("1", SIZE, pixels))
            return self._transfers

    def command(self, *codes: int) -> None:
        self._transfers.append(("command", codes))

    def data(self, pixels: Sequence[int]) -> None:
        self._transfers.append(("data", pixels))

    def cleanup(self) -> None:
        """luma calls this at exit. There is nothing to release."""


_encoder = functools.cache(_Encoder)


class _Panel:
    """One opening of the bus, and what the panel on it is known to show."""

    def __init__(self, bus: int, address: int, contrast: int) -> None:
        try:
            self._link: Any = i2c(port=bus, address=address)
            import smbus2  # it needs fcntl, so it cannot be imported on Windows

            self._bus = smbus2.SMBus(bus)
        except luma_error.DevicePermissionError as error:
            raise PartError(
                f"No permission to use /dev/i2c-{bus}. Run `sudo usermod -aG i2c $USER`, then log in again."
            ) from error
        except (luma_error.DeviceNotFoundError, ImportError) as error:
            raise PartError(
                f"There is no /dev/i2c-{bus}: I2C is off. On a Pi, run `sudo raspi-config nonint do_i2c 0` and reboot."
            ) from error
        self._address = address
        self._contrast = contrast
        self._shown: Picture | None = None
        self._tells_status = False

    def connect(self, encoder: Callable[[], _Encoder]) -> None:
        self._link.command(DISPLAY_OFF)  # a bare command first: nothing is built for a panel that is not there
        self._encoder = encoder()

    def show(self, picture: Picture) -> None:
        shown = self._shown
        if shown is not None and picture.light == shown.light == "off":
            self._link.command(NO_OPERATION)
        elif picture.light == "off":
            self._link.command(DISPLAY_OFF)
        elif shown is None or shown.light == "off" or self._has_reset():
            self._light_up(picture)  # also after sleep, when a loss of power leaves no trace
        elif picture == shown:
            self._link.command(NO_OPERATION)
        else:
            if picture.pixels != shown.pixels:
                self._send(self._encoder.encode(picture.pixels))
            if picture.light != shown.light:
                self._set_contrast(picture.light)
        self._shown = picture

    def forget(self) -> None:
        self._shown = None

    def blank(self) -> None:
        self._link.command(DISPLAY_OFF)
        self._send(self._encoder.encode(Image.new("1", SIZE).tobytes()))

    def answers_at(self, address: int) -> bool:
        try:
            self._bus.write_i2c_block_data(address, 0, [NO_OPERATION])
        except OSError:
            return False
        return True

    def close(self) -> None:
        self._link.cleanup()
        self._bus.close()

    def _light_up(self, picture: Picture) -> None:
        self._send(self._encoder.set_up + self._encoder.encode(picture.pixels))
        self._set_contrast(picture.light)
        was_off = self._reports_off()
        self._link.command(DISPLAY_ON)
        # Not every clone can be read. Trust the status only when it has just been seen to follow the panel.
        self._tells_status = was_off is True and self._reports_off() is False

    def _has_reset(self) -> bool:
        """A loose wire resets the controller between two transfers, which leaves it dark with no error."""
        return self._tells_status and self._reports_off() is True

    def _reports_off(self) -> bool | None:
        try:
            return bool(self._bus.read_byte_data(self._address, 0) & STATUS_OFF)
        except OSError:
            return None

    def _set_contrast(self, light: Light) -> None:
        self._link.command(SET_CONTRAST, self._contrast if light == "on" else self._contrast // 16)

    def _send(self, transfers: list[Transfer]) -> None:
        for kind, values in transfers:
            if kind == "command":
                self._link.command(*values)
            else:
                self._link.data(values)
