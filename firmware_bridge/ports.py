"""Finding and opening the LED board's serial port."""

import errno
import sys

import serial
from serial.tools import list_ports

from firmware_bridge import wire
from firmware_bridge.errors import BridgeError

# Best guess first. systemd/70-stakelight.rules lists the same ones.
USB_IDS = (
    (0x1A86, 0x7523),  # CH340: most Nano and Uno clones, many ESP boards
    (0x0403, 0x6001),  # FT232R: the original Nano
    (0x2341, 0x0043),  # Uno R3
    (0x2341, 0x0243),  # later Uno R3s
    (0x2341, 0x0001),  # earlier Unos
    (0x2A03, 0x0043),  # Uno R3 from arduino.org
    (0x10C4, 0xEA60),  # CP210x: ESP boards
    (0x1A86, 0x55D4),  # CH9102: ESP boards
    (0x303A, 0x1001),  # an ESP32's own USB port
)

# The strip's capacitor draws far more than USB allows as it charges, which can restart a running Pi.
PLUG_IN = "Plug the LED board in while the Pi is off"
NO_BOARD = (
    f"No LED board found on USB. {PLUG_IN}, with a cable that carries data, not only power, "
    "or name its port in the config."
)

# What pyserial raises when the far end vanishes. SerialException is an OSError; termios.error is not.
if sys.platform == "win32":
    PORT_ERRORS: tuple[type[Exception], ...] = (OSError,)
else:
    import termios

    PORT_ERRORS = (OSError, termios.error)
_OPENING_ERRORS: tuple[type[Exception], ...] = (*PORT_ERRORS, ValueError)


def find_ports() -> list[str]:
    """Ports whose USB id suits an LED board. A CH340 has no serial number, so only its greeting can confirm one."""
    try:
        present = sorted(list_ports.comports())
    except (OSError, TypeError, ValueError):  # pyserial trips over a device that is unplugged as it reads sysfs
        return []
    return [port.device for usb_id in USB_IDS for port in present if (port.vid, port.pid) == usb_id]


def open_port(path: str, timeout: float = 1.0) -> serial.Serial:
    """Open `path` for this process alone, which resets an Arduino. `timeout` bounds each write."""
    try:
        return serial.serial_for_url(path, wire.BAUD, timeout=0.05, write_timeout=timeout, exclusive=True)
    except _OPENING_ERRORS as error:
        raise BridgeError(_explain(path, error)) from error


def _explain(path: str, error: Exception) -> str:
    match getattr(error, "errno", None):
        case errno.ENOENT | errno.ENODEV | errno.ENXIO:
            return f"There is no serial port {path}. {PLUG_IN}, or correct the port's name."
        case errno.EACCES | errno.EPERM:
            return f"No permission to open {path}. Run `sudo adduser $USER dialout`, then log in again."
        case errno.EAGAIN | errno.EBUSY:
            return f"Another program is using {path}. Close it, or stop it with `sudo systemctl stop stakelight`."
    return f"Can't use {path} as a serial port ({error}). Check its name, then restart the Pi."
