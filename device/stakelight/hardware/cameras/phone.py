"""A phone as the camera: the web server hands over the frames that the phone's page posts."""

import threading
import time
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from stakelight.hardware.camera import FRAME_RATE, FULL_SIDE, USUAL_SIDE, Frames, Gap
from stakelight.hardware.cameras.limits import MIN_SIDE, NoPicture, jpeg_size
from stakelight.hardware.part import Connection
from stakelight.vision.frames import BadFrameError, colour_thumbnail, decode
from stakelight.vision.motion import SCALE, differs, share
from stakelight.vision.types import Frame, Image

SILENCE_SECONDS = 2.0
SETTLE_SECONDS = 1.0
"""Frames are left out for this long after the picture has turned, which also gives the table time to see why."""
SAME_SHAPE = 0.02
MOVED_SHARE = 0.6
"""No hand changes this much of the picture from one frame to the next."""
FLIPPED_SHARE = 0.01
BLACK_LEVEL = 6

WAITING = "No phone is sending pictures. Open the camera's page on the phone."
SILENT = "The phone has gone quiet. Check that it is awake and on the Wi-Fi."
DARK = "The phone sees nothing. Uncover its lens, or put a light on."
STOPS = {
    "hidden": "The phone is locked, or shows something else. Bring the camera's page back.",
    "turned": "The phone has been turned. Turn it back, or check its aim.",
    "moved": "The phone has been moved. Check its aim.",
}


@dataclass(frozen=True, eq=False)
class _Picture:
    jpeg: bytes
    size: tuple[int, int]
    thumbnail: Image
    run: int
    """Goes up when the phone has been away."""


class PhoneSource:
    """Any thread may call any method. Between two gaps all frames have one size, whatever sizes were sent.

    No frame is ever made up: a stalled phone's last one, repeated, would pass for dice that have come to rest.
    """

    description = "a phone"
    live = True

    def __init__(self) -> None:
        self.sharp_side = USUAL_SIDE
        """What the phone is asked for."""
        self.silence = SILENCE_SECONDS
        self._run = 0
        self._news = threading.Condition()
        self._last: _Picture | None = None
        self._arrived: _Picture | None = None
        self._stopped: str | None = None

    def offer(self, jpeg: bytes, afresh: bool = False) -> None:
        """The next frame. With `afresh`, the phone has been away since the last. Raises PartError for a bad one."""
        width, height = jpeg_size(jpeg)
        try:
            thumbnail = colour_thumbnail(jpeg)
        except BadFrameError:
            raise NoPicture("The JPEG is damaged. Send the next one.") from None
        as_stored = thumbnail.shape[:2] == (-(-height // SCALE), -(-width // SCALE))  # or EXIF has turned it
        size = (width, height) if as_stored else (height, width)
        with self._news:
            self._run += afresh
            self._last = self._arrived = _Picture(jpeg, size, thumbnail, self._run)
            self._news.notify_all()

    def repeat(self) -> bool:
        """The phone still sees what it last sent. False if there has been a gap since, so that it must send more."""
        with self._news:
            self._arrived = self._last
            self._news.notify_all()
            return self._last is not None

    def stop(self, why: str) -> None:
        """The phone has stopped sending, for one of the reasons in STOPS."""
        with self._news:
            self._stopped, self._last, self._arrived = STOPS[why], None, None
            self._news.notify_all()

    def frames(self, connection: Connection) -> Frames:
        problem: str | None = WAITING
        before: _Picture | None = None
        size, settled, due = (0, 0), 0.0, 0.0
        while not connection.over.is_set():
            if problem:
                yield Gap(problem)
            connection.over.wait(due - time.monotonic())
            news = self._next(connection, SETTLE_SECONDS if problem else self.silence)
            now = time.monotonic()
            if not isinstance(news, _Picture):
                problem, before = news or problem or SILENT, None
            elif upset := _upset(news, before):
                problem, before, settled = upset, None, now + SETTLE_SECONDS
            elif now >= settled:
                if before and before.run != news.run:
                    before = None
                    yield Gap(None)
                size = size if before else _working_size(news.size, self.sharp_side)
                problem, before, due = None, news, max(due + 1 / FRAME_RATE, now + 0.5 / FRAME_RATE)
                yield now, _resized(news, size)

    def _next(self, connection: Connection, seconds: float) -> _Picture | str | None:
        """The next picture, or why the phone has stopped, or None after so many seconds of silence."""
        with self._news:
            for _ in range(round(seconds * FRAME_RATE)):
                if self._news.wait_for(lambda: self._arrived or self._stopped or connection.over.is_set(), 0.1):
                    break
            if stopped := self._stopped:
                self._stopped = None
                return stopped
            picture, self._last, self._arrived = self._arrived, self._arrived, None
            return picture


def _upset(picture: _Picture, before: _Picture | None) -> str | None:
    """Why a picture cannot follow the one before, if it cannot."""
    if max(cv2.mean(picture.thumbnail)) < BLACK_LEVEL:
        return DARK
    if before is None or picture is before:
        return None
    (width, height), (old_width, old_height) = picture.size, before.size
    if abs(width * old_height / (height * old_width) - 1) > SAME_SHAPE:
        return STOPS["turned"]
    new, old = (cv2.resize(each.thumbnail, (64, 48), interpolation=cv2.INTER_AREA) for each in (picture, before))
    changed = share(differs(new, old))
    if changed > FLIPPED_SHARE and share(differs(np.ascontiguousarray(new[::-1, ::-1]), old)) < changed / 4:
        return STOPS["turned"]
    return STOPS["moved"] if changed > MOVED_SHARE else None


def _working_size(first: tuple[int, int], sharp_side: int) -> tuple[int, int]:
    """In whole cells, or a JPEG and a decoded frame of this size would give thumbnails of two shapes."""
    side = min(max(first), FULL_SIDE) if max(first) >= USUAL_SIDE else sharp_side
    width, height = (max(MIN_SIDE, SCALE * round(length * side / max(first) / SCALE)) for length in first)
    return width, height


@lru_cache(maxsize=1)
def _resized(picture: _Picture, size: tuple[int, int]) -> Frame:
    if picture.size == size:
        return picture.jpeg
    shrinking = picture.size[0] > size[0]
    return cv2.resize(decode(picture.jpeg), size, interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_LINEAR)
