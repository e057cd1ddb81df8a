"""Frames made by a function, such as the simulator's drawn tray."""

import time
from collections.abc import Callable

from stakelight.hardware.camera import FRAME_RATE, Frames
from stakelight.hardware.part import Connection, PartError
from stakelight.vision.types import Frame


class DrawnSource:
    """Calls `draw(monotonic seconds)` for each frame. It can be unplugged and can hang, like a real camera."""

    description = "drawn frames"
    live = True

    def __init__(self, draw: Callable[[float], Frame], rate: float = FRAME_RATE) -> None:
        self._draw = draw
        self._interval = 1 / rate
        self._plugged = True
        self._hung = False

    def unplug(self) -> None:
        self._plugged = False

    def hang(self) -> None:
        self._hung = True

    def plug_in(self) -> None:
        """Undo `unplug` and `hang`."""
        self._plugged, self._hung = True, False

    def frames(self, connection: Connection) -> Frames:
        due = time.monotonic()
        while not connection.over.wait(due - time.monotonic()):
            if not self._plugged:
                raise PartError("The simulated camera is unplugged. Plug it in again.")
            now = time.monotonic()
            due = max(due + self._interval, now)
            if not self._hung:
                yield now, self._draw(now)
