"""A video file as a camera."""

import contextlib
import logging
import math
import time
from collections.abc import Generator
from dataclasses import dataclass
from pathlib import Path

import cv2

from stakelight.hardware.camera import FRAME_RATE, Frames
from stakelight.hardware.cameras.containers import ends_early
from stakelight.hardware.cameras.limits import MAX_PIXELS, MIN_SIDE
from stakelight.hardware.cameras.quiet import silence_opencv
from stakelight.hardware.part import Connection, PartError
from stakelight.vision.types import Image

USUAL_RATE = 30.0

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class ClipInfo:
    frames: int
    """As the header says, which may be an estimate; 0 if it does not say."""
    rate: float


def clip_info(path: Path) -> ClipInfo:
    """Check that a file is a video with at least one frame. Raises PartError otherwise."""
    with _opened(path) as capture:
        info = ClipInfo(max(int(capture.get(cv2.CAP_PROP_FRAME_COUNT)), 0), _rate(capture))
        if not capture.grab():
            raise _not_a_video(path)
        return info


def sample_clip(path: Path) -> Generator[tuple[int, float, Image], None, None]:
    """Give (frame number, seconds, frame) for the first frame in each tenth of a second of the clip's own time."""
    with _opened(path) as capture:
        interval = 1 / _rate(capture)
        number, seconds, tick = -1, -interval, -1
        while capture.grab():
            number += 1
            # Phones record at a varying rate, so use the timestamps; some containers have none.
            stamp = capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            seconds = stamp if number and stamp > seconds else seconds + interval
            if (now := math.floor(seconds * FRAME_RATE + 0.01)) > tick:
                decoded, frame = capture.retrieve()
                if decoded:
                    tick = now
                    yield number, seconds, frame
        if tick < 0:
            raise _not_a_video(path)


class ClipSource:
    """Plays a clip once, in real time."""

    live = False

    def __init__(self, path: Path) -> None:
        clip_info(path)
        self._path = path.resolve()
        self.description = f"the clip {path.name}"

    def frames(self, connection: Connection) -> Frames:
        start = -math.inf
        with contextlib.closing(sample_clip(self._path)) as samples:
            for _, seconds, frame in samples:
                # After a stall, carry on from here. Catching up in a burst would make the reader skip frames.
                start = max(start, time.monotonic() - seconds)
                while (remaining := start + seconds - time.monotonic()) > 0:
                    connection.beat()  # a time-lapse can be silent for longer than a camera may
                    if connection.over.wait(min(remaining, 1 / FRAME_RATE)):
                        return
                yield seconds, frame
        if ends_early(self._path):  # not an error, after which the clip would be played and counted again
            log.warning("%s ends early, so only its first part was played. Copy or save it again.", self._path)


@contextlib.contextmanager
def _opened(path: Path) -> Generator[cv2.VideoCapture, None, None]:
    try:
        if not path.is_file():
            raise PartError(f"There is no video file at {path}. Check the name.")
        path.open("rb").close()
    except OSError as error:
        raise PartError(f"Cannot read {path}: {error.strerror}.") from error
    silence_opencv()
    # An absolute path, so that FFmpeg cannot take a name with a colon in it for a URL.
    # One thread, because FFmpeg would start one for each core, and each holds frames of its own.
    capture = cv2.VideoCapture(str(path.resolve()), cv2.CAP_FFMPEG, (cv2.CAP_PROP_N_THREADS, 1))
    try:
        if not capture.isOpened():
            raise _not_a_video(path)
        width, height = (int(capture.get(side)) for side in (cv2.CAP_PROP_FRAME_WIDTH, cv2.CAP_PROP_FRAME_HEIGHT))
        if width * height > MAX_PIXELS:
            raise PartError(f"{path} is larger than 4K. Scale it down; 720p is enough.")
        if 0 < min(width, height) < MIN_SIDE:
            raise PartError(f"{path} is only {width} x {height}, too small to show a card. Use a video of about 720p.")
        yield capture
    finally:
        capture.release()


def _rate(capture: cv2.VideoCapture) -> float:
    rate = capture.get(cv2.CAP_PROP_FPS)
    return rate if 0 < rate <= 1000 else USUAL_RATE


def _not_a_video(path: Path) -> PartError:
    return PartError(f"{path} is damaged or is not a video. An MP4 with H.264 works.")
