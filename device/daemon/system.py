"""The daemon's dealings with the operating system: systemd's notifications, and powering off."""

import asyncio
import logging
import os
import socket
from collections.abc import Sequence
from pathlib import Path

from device.errors import StakelightError

log = logging.getLogger(__name__)

BOARD_MODEL = Path("/proc/device-tree/model")
# logind asks polkit, where the installer allows the service's user this one action. sudo could not work in the unit.
POWER_OFF = ("systemctl", "--no-ask-password", "poweroff")
_POWER_OFF_WAIT_S = 20.0


def on_a_pi() -> bool:
    try:
        return b"Raspberry Pi" in BOARD_MODEL.read_bytes()
    except OSError:
        return False


class Supervisor:
    """Tells systemd how the daemon is. Outside a unit it does nothing."""

    def __init__(self) -> None:
        # Taken out of the environment, so that no child (systemctl does) speaks in the daemon's name.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        self.interval = int(microseconds) / 1e6 / 3 if microseconds.isdecimal() else None
        """Seconds between calls of `alive`, or None if there is no watchdog."""

    def ready(self) -> None:
        self._send("READY=1")

    def alive(self) -> None:
        self._send("WATCHDOG=1")

    def status(self, text: str) -> None:
        """One line for `systemctl status`."""
        self._send(f"STATUS={' '.join(text.split())}")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, message: str) -> None:
        if not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.setblocking(False)  # a full queue at the far end must not hold up a button
                line.sendto(message.encode(errors="replace"), self._address)
        except OSError as error:
            log.debug("systemd did not take %s: %s", message, error)


async def power_off(command: Sequence[str] = POWER_OFF) -> None:
    """Ask the system to shut down. It then stops the daemon with SIGTERM, like any other service."""
    advice = "Run sudo poweroff before you pull the plug."
    try:
        child = await asyncio.create_subprocess_exec(
            *command, stdin=asyncio.subprocess.DEVNULL, stdout=asyncio.subprocess.PIPE, stderr=asyncio.subprocess.STDOUT
        )
    except OSError as error:
        log.error("Cannot run %s: %s", command[0], error)
        raise StakelightError(f"Can't shut down. {advice}") from error
    try:
        said, _ = await asyncio.wait_for(child.communicate(), _POWER_OFF_WAIT_S)
    except TimeoutError:
        child.kill()
        await child.wait()
        said = b"no answer"
    if child.returncode:
        log.error("%s failed: %s", " ".join(command), said.decode(errors="replace").strip())
        raise StakelightError(f"Shutdown refused. {advice}")
