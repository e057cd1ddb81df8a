"""The vision thread: the camera's newest frame goes to the tracker, and what that sees goes to the loop."""

import asyncio
import gc
import itertools
import logging
import random
import threading
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor

from stakelight.daemon.footprint import give_back
from stakelight.hardware.camera import Camera, Shot
from stakelight.vision.lessons import Lesson
from stakelight.vision.readers import Job, ReaderName, Seen, Sighting, Tracker
from stakelight.vision.types import Mirrored, Tray
from stakelight.web.ports import CameraView

log = logging.getLogger(__name__)

VIEW_PIXELS = 1000
_CLOSE_SECONDS = 5.0
_TIDY_EVERY_FRAMES = 20


class Watcher:
    """Owns the camera. Frames that arrive while one is being read are skipped, so there is never a backlog.

    `on_sighting` and `on_change` are called on the vision thread.
    """

    def __init__(
        self, camera: Camera, tray: Tray, on_sighting: Callable[[Sighting], object], on_change: Callable[[], object]
    ) -> None:
        self.camera = camera
        self.tray = tray
        self.reader: ReaderName | None = None
        """What to look for in the frames, if anything. Set this or the tray from any thread, for the next frame on."""
        self._testing_until = 0.0
        self.lessons: tuple[Lesson, ...] = ()
        self._taught: tuple[Lesson, ...] = ()
        self._job: Job | None = None
        self._tracker: Tracker | None = None
        self.resting = threading.Event()
        """Set while no tracker is loaded."""
        self.last_read: Shot | None = None
        self._seen: tuple[Seen, ...] = ()
        self._problem: str | None = None
        self._on_sighting = on_sighting
        self._on_change = on_change
        self._shuffled = threading.Event()
        self._closing = threading.Event()
        self._thread = threading.Thread(target=self._run, name="vision", daemon=True)
        self._encoder = ThreadPoolExecutor(1, "camera view")
        self._view: tuple[int, int, bytes] | None = None

    @property
    def problem(self) -> str | None:
        """Why nothing can be read, if that is so."""
        return self.camera.problem or self._problem

    @property
    def working(self) -> bool:
        return self.camera.working and self._problem is None

    @property
    def testing(self) -> bool:
        return time.monotonic() < self._testing_until

    def test_for(self, seconds: float, seen: tuple[Seen, ...] | None = None) -> None:
        """Look for nothing for so long, so that a test card counts for nothing. `seen` is shown on the picture."""
        self._testing_until = time.monotonic() + seconds
        if seen is not None:
            self._seen = seen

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
        return CameraView(jpeg, self._seen) if jpeg else None

    def _newest_jpeg(self) -> bytes | None:
        shot, rotation = self.camera.latest, self.tray.rotation
        if shot is None:
            return None
        if self._view is None or self._view[:2] != (shot.number, rotation):
            self._view = shot.number, rotation, _encode(shot, rotation)
        return self._view[2]

    def _run(self) -> None:
        self._ready()  # before the camera, or a clip would play its first cards to nobody
        if self._closing.is_set():
            return
        self.camera.start()
        frames = itertools.count(1)
        while not self._closing.is_set():
            if shot := self.camera.wait(self.last_read):
                if self._ready():
                    self._read(shot)
                self.last_read = shot
                if next(frames) % _TIDY_EVERY_FRAMES == 0:
                    give_back()

    def _ready(self) -> bool:
        """Load the tracker for the reader and tray that are now wanted. False if it cannot be loaded."""
        job, before = Job(None if self.testing else self.reader, self.tray), self._job
        if job == before:
            return self._tracker is not None or job.reader is None
        self._job = job
        if job.reader:  # a pause leaves the camera as it is
            self.camera.set_full_size(job.full_size)
        if self._tracker and before and job.reader == before.reader:
            self._tracker.set_tray(job.tray)
            return True
        self._tracker, self._seen, self._taught = None, (), ()
        if before:  # the old nets go before the new ones come, to spare memory
            gc.collect()
            give_back()
        if job.reader is None:
            self.resting.set()
            return True
        self.resting.clear()
        try:
            self._tracker = _load_tracker(job)
        except Exception as error:
            self._fail(f"The recogniser did not load ({error}). Install Stakelight again.")
            return False
        return True

    def _read(self, shot: Shot) -> None:
        sightings: Sequence[Sighting] = ()
        if tracker := self._tracker:
            try:
                if self._problem or (self.last_read and self.last_read.connection != shot.connection):
                    tracker.restart()
                if self._shuffled.is_set():
                    self._shuffled.clear()
                    tracker.shuffled()
                if (lessons := self.lessons) != self._taught:
                    self._taught = lessons
                    tracker.teach(lessons)
                sightings = tracker.feed(shot.frame, shot.time)
            except Exception as error:
                self._fail(f"The camera's picture cannot be read ({type(error).__name__}). Run `stakelight doctor`.")
                return
            self._seen = tracker.seen
        if self._problem:
            self._problem = None
            self._on_change()
        for sighting in sightings:
            if isinstance(sighting, Mirrored):
                log.warning("The camera's picture is a mirror image, so its left and right are now swapped.")
                self.camera.flip()
            self._on_sighting(sighting)

    def _fail(self, problem: str) -> None:
        if problem != self._problem:  # not ten times a second
            log.exception(problem)
            self._problem = problem
            self._on_change()


def _load_tracker(job: Job) -> Tracker:
    """Load the nets of that one reader."""
    import cv2

    # The other cores are for the buttons, the screen and the camera's encoder. Idle workers would also spin.
    cv2.setNumThreads(1)
    if job.reader == "cards":
        from stakelight.vision.cards.recogniser import Recogniser
        from stakelight.vision.cards.tracking.tracker import CardTracker

        return CardTracker(Recogniser(), job.tray)
    from stakelight.vision.dice.recogniser import DiceRecogniser
    from stakelight.vision.dice.tracker import ThrowTracker

    # A stored roll holds the numbers of an earlier tracker's dice, which no new die may be taken for.
    return ThrowTracker(DiceRecogniser(), job.tray, first_number=random.randrange(1, 2**30))


def _encode(shot: Shot, rotation: int) -> bytes:
    """The camera's own JPEG if that will do, or else a smaller one, to spare a small Pi. Empty if it is damaged."""
    if isinstance(shot.frame, bytes) and not (rotation and shot.frame):
        return shot.frame
    import cv2
    import numpy as np

    from stakelight.vision.frames import halve, turn

    frame = shot.frame
    image = (
        cv2.imdecode(np.frombuffer(frame, np.uint8), cv2.IMREAD_REDUCED_COLOR_2) if isinstance(frame, bytes) else frame
    )
    if image is None:
        return b""
    while max(image.shape[:2]) > VIEW_PIXELS and min(image.shape[:2]) > 1:
        image = halve(image)
    return cv2.imencode(".jpg", turn(image, rotation), (cv2.IMWRITE_JPEG_QUALITY, 85))[1].tobytes()
