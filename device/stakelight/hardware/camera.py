"""The camera: keeps the newest frame of any source, ten times a second."""

import contextlib
import threading
from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Protocol, TypeAlias, runtime_checkable

from stakelight.hardware.part import DEFAULT_TIMING, Connection, Part, PartError, Timing
from stakelight.vision.types import Frame

FRAME_RATE = 10
USUAL_SIDE, FULL_SIDE = 1280, 1920
"""The longer side of the frames that a phone is asked for: for cards, and for dice."""


@dataclass(frozen=True)
class Gap:
    """In place of a frame, from a source that stays open while it has none. What follows counts as a reconnection."""

    problem: str | None
    """None if the next frame follows at once."""


Frames: TypeAlias = Generator[tuple[float, Frame] | Gap, None, None]


class Source(Protocol):
    """Something that makes frames. `cameras.choose.choose_source` picks one from a setting."""

    description: str
    live: bool
    """False for a recording, whose end is no fault."""

    def frames(self, connection: Connection) -> Frames:
        """Give (seconds, frame) ten times a second until the connection is over. Raise PartError on failure."""


@runtime_checkable
class Resizable(Protocol):
    """A source that can give larger frames than usual, from its next connection on."""

    full_size: bool


@dataclass(frozen=True, eq=False)
class Shot:
    frame: Frame
    time: float
    """Seconds: monotonic for a live camera, and the clip's own for a clip."""
    number: int
    """Counts every frame since the driver started."""
    connection: int
    """Changes when the camera has reconnected. Cards that lie in the tray then are not new."""


class Camera(Part):
    name = "camera"
    hang_advice = "The camera opens but gives no frames. Reseat its cable at both ends (a ribbon with the power off)."

    def __init__(
        self,
        source: Source,
        *,
        on_change: Callable[[], object] | None = None,
        timing: Timing = DEFAULT_TIMING,
        mirror: bool = False,
    ) -> None:
        """`mirror` swaps left and right in every frame, for a camera that has swapped them already."""
        super().__init__(on_change, timing)
        self.source = source
        self._mirror, self._flip_wanted = mirror, threading.Event()
        self.latest: Shot | None = None
        """The newest frame, or None while the camera does not work."""
        self.finished = False
        """True once a clip has played to its end."""
        self._news = threading.Condition()
        self._frames = 0
        self._connections = 0

    @property
    def resizable(self) -> bool:
        return isinstance(self.source, Resizable)

    def set_full_size(self, wanted: bool) -> None:
        """Ask for all of the sensor's detail, or for the usual frames. A change reconnects, which takes seconds."""
        if isinstance(self.source, Resizable) and self.source.full_size != wanted:
            self.source.full_size = wanted
            if connection := self._connection:
                connection.end()

    def flip(self) -> None:
        """Swap left and right from the next frame on, or stop doing so. That frame counts as a reconnection."""
        self._flip_wanted.set()

    def wait(self, after: Shot | None = None, timeout: float = 1.0) -> Shot | None:
        """Give the newest frame once it is newer than `after`, or None on timeout or when the camera is closed."""

        def newer() -> Shot | None:
            return self.latest if self.latest and (after is None or self.latest.number > after.number) else None

        with self._news:
            self._news.wait_for(lambda: self._closing.is_set() or newer(), timeout)
            return None if self._closing.is_set() else newer()

    def close(self) -> None:
        super().close()
        with self._news:
            self._news.notify_all()

    def _serve(self, connection: Connection) -> None:
        self._connections += 1
        # A clip never starts over, whatever stopped it: its cards would count twice.
        if self.source.live or not self._frames:
            self._play(connection)
        if connection.over.is_set():
            return
        if self.source.live:
            raise PartError("The camera stopped giving frames. Check its cable.")
        self.finished = True
        self._tell(self._on_change)
        while not connection.over.wait(self._timing.patience / 4):
            self._alive(connection)

    def _play(self, connection: Connection) -> None:
        with contextlib.closing(self.source.frames(connection)) as frames:
            for given in frames:
                if connection.over.is_set():
                    return
                if isinstance(given, Gap):
                    self._connections += 1
                    connection.beat()
                    self._report(connection, given.problem)
                    continue
                if self._flip_wanted.is_set():
                    self._flip_wanted.clear()
                    self._mirror, self._connections = not self._mirror, self._connections + 1
                seconds, frame = given
                picture = _mirrored(frame) if self._mirror else frame
                self._frames += 1
                with self._news:
                    self.latest = Shot(picture, seconds, self._frames, self._connections)
                    self._news.notify_all()
                self._alive(connection)

    def _report(self, connection: Connection, problem: str | None) -> None:
        if problem is not None and not connection.over.is_set():
            self.latest = None
        super()._report(connection, problem)


def _mirrored(frame: Frame) -> Frame:
    from stakelight.vision.frames import mirror  # imports OpenCV

    return mirror(frame)
