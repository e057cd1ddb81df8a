"""A pty with something on its far end, standing in for a USB serial cable."""

import os
import select
import termios
import threading
import time
import tty

_BAUDS = {termios.B57600: 57_600, termios.B115200: 115_200}


class Cable:
    """Appears at `path`. `respond(data)` gets what the host wrote, or b"" when it is quiet, and returns the answer.

    A pty has no DTR, so `on_open` stands in for the reset that opening a real port causes.
    """

    def __init__(self, path, respond, on_open=None):
        self.path = str(path)
        self.baud = None
        self._link = path
        self._respond = respond
        self._on_open = on_open
        self._far, near = os.openpty()
        tty.setraw(near)
        path.symlink_to(os.ttyname(near))
        os.close(near)
        self._unplugged = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def unplug(self):
        if not self._unplugged.is_set():
            self._unplugged.set()
            self._thread.join()
            self._link.unlink()
            os.close(self._far)

    def _serve(self):
        is_open = False
        while not self._unplugged.is_set():
            try:
                data = os.read(self._far, 65536) if select.select([self._far], [], [], 0.01)[0] else b""
            except OSError:  # nobody has the port open
                is_open = False
                time.sleep(0.002)
                continue
            if not data and not is_open:
                continue  # pyserial clears its input on open, so say nothing before the host has spoken
            baud = _BAUDS.get(termios.tcgetattr(self._far)[4])
            if (not is_open or baud != self.baud) and self._on_open:
                self._on_open()
            is_open, self.baud = True, baud
            os.write(self._far, self._respond(data))
