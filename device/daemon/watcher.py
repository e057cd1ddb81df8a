"""The vision thread: the camera's newest frame goes to the tracker, and what that sees goes to the loop."""

import asyncio
import itertools
import logging
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TYPE_CHECKING

from device.daemon.footprint import give_back
from device.hardware.camera import Camera, Shot
from device.vision.types import SeenCard, Sighting, Tray
from device.web.ports import CameraView

if TYPE_CHECKING:
    from device.vision.cards.piles.tracker import PileTracker

log = logging.getLogger(__name__)

VIEW_PIXELS = 1000
_CLOSE_SECONDS = 5.0
_TIDY_EVERY = 20  # frames


class Watcher:
    """Owns the camera. Frames that arrive while one is being read are skipped, so there is never a backlog.

    `on_sighting` and `on_change` are called on the vision thread.
    """

    def __init__(
        self, camera: Camera, tray: Tray, on_sighting: Callable[[Sighting], object], on_change: Callable[[], object]
    ) -> None:
        self.camera = camera
        self.tray = tray
        """Set it from any thread. It holds from the next frame on."""
        self.last_read: Shot | None = None
        self._cards: tuple[SeenCard, ...] = ()
        self._problem: str | None = None
        self._on_sighting = on_sighting
        self._on_change = on_change
        self._shuffled = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="vision", daemon=True)
        self._encoder = ThreadPoolExecutor(1, "camera view")
        self._view: tuple[Shot, int, bytes] | None = None

    @property
    def problem(self) -> str | None:
        """Why no card can be read, if that is so."""
        return self.camera.problem or self._problem

    @property
    def working(self) -> bool:
        return self.camera.working and self._problem is None

    def start(self) -> None:
        self._thread.start()

    def shuffled(self) -> None:
        """Earlier cards count again."""
        self._shuffled.set()

    def close(self) -> None:
        self._closing.set()
        self.camera.close()
        self._encoder.shutdown(cancel_futures=True)
        if self._thread.is_alive():
            self._thread.join(_CLOSE_SECONDS)

    async def view(self) -> CameraView | None:
        """The newest frame as the tracker sees it, encoded off the loop and once for all who watch."""
        if self.camera.latest is None or self._closing.is_set():
            return None
        jpeg = await asyncio.get_running_loop().run_in_executor(self._encoder, self._newest_jpeg)
        return CameraView(jpeg, self._cards) if jpeg else None

    def _newest_jpeg(self) -> bytes | None:
        shot, rotation = self.camera.latest, self.tray.rotation
        if shot is None:
            return None
        if self._view is None or self._view[:2] != (shot, rotation):
            self._view = shot, rotation, _encode(shot, rotation)
        return self._view[2]

    def _run(self) -> None:
        tray = self.tray
        try:
            tracker = _load_tracker(tray)
        except Exception as error:
            self._fail(f"The recogniser did not load ({error}). Install Stakelight again.")
            return
        if self._closing.is_set():
            return
        # Only now, or a clip would play its first cards to nobody.
        self.camera.start()
        frames = itertools.count(1)
        while not self._closing.is_set():
            if shot := self.camera.wait(self.last_read):
                wanted = self.tray
                self._read(tracker, shot, None if wanted == tray else wanted)
                tray, self.last_read = wanted, shot
                if next(frames) % _TIDY_EVERY == 0:
                    give_back()

    def _read(self, tracker: "PileTracker", shot: Shot, new_tray: Tray | None) -> None:
        try:
            if self._problem or (self.last_read and self.last_read.connection != shot.connection):
                tracker.restart()
            if new_tray:
                tracker.set_tray(new_tray)
            if self._shuffled.is_set():
                self._shuffled.clear()
                tracker.shuffled()
            sightings = tracker.feed(shot.frame, shot.time)
        except Exception as error:
            self._fail(f"The camera's picture cannot be read ({type(error).__name__}). Run `stakelight doctor`.")
            return
        self._cards = tracker.cards
        if self._problem:
            self._problem = None
            self._on_change()
        for sighting in sightings:
            self._on_sighting(sighting)

    def _fail(self, problem: str) -> None:
        if problem != self._problem:  # not ten times a second
            log.exception(problem)
            self._problem = problem
            self._on_change()


def _load_tracker(tray: Tray) -> "PileTracker":
    import cv2

    from device.vision.cards.piles.tracker import PileTracker
    from device.vision.cards.recogniser import Recogniser

    # The other cores are for the buttons, the screen and the camera's encoder. Idle workers would also spin.
    cv2.setNumThreads(1)
    return PileTracker(Recogniser(), tray=tray)


def _encode(shot: Shot, rotation: int) -> bytes:
    """The camera's own JPEG if that will do, or else a smaller one, to spare a small Pi. Empty if it is damaged."""
    if isinstance(shot.frame, bytes) and not (rotation and shot.frame):
        return shot.frame
    import cv2
    import numpy as np

    from device.vision.frames import halve, turn

    frame = shot.frame
    image = (
        cv2.imdecode(np.frombuffer(frame, np.uint8), cv2.IMREAD_REDUCED_COLOR_2) if isinstance(frame, bytes) else frame
    )
    if image is None:
        return b""
    while max(image.shape[:2]) > VIEW_PIXELS and min(image.shape[:2]) > 1:
        image = halve(image)
    return cv2.imencode(".jpg", turn(image, rotation), (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes()
