"""Readiness and watchdog messages for systemd."""

import logging
import math
import os
import socket
import sys

log = logging.getLogger(__name__)


class Supervisor:
    """Tells systemd how the daemon is. Outside a unit it does nothing."""

    def __init__(self) -> None:
        # Taken out of the environment, so that no child (systemctl does) speaks in the daemon's name.
        address = os.environ.pop("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        microseconds = os.environ.get("WATCHDOG_USEC", "")
        self.interval = int(microseconds) / 1e6 / 3 if microseconds.isdecimal() and int(microseconds) else math.inf
        """The most seconds that may pass between calls of `alive`."""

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
        if sys.platform == "win32" or not self._address:
            return
        try:
            with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as line:
                line.setblocking(False)  # a full queue at the far end must not hold up a button
                line.sendto(message.encode(errors="replace"), self._address)
        except OSError as error:
            log.debug("systemd did not take %s: %s", message, error)
