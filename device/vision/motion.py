"""Notices, from thumbnails alone, whether anything in the tray has changed. This is all that runs while it is still."""

import math

import cv2
import numpy as np

from device.vision.types import Image

SCALE = 8
"""Frame pixels to a thumbnail's one."""
LEAST_SPOTS = 4


def _differs(a: Image, b: Image) -> Image:
    # The allowance grows with brightness, so that flicker is ignored and a dim tray is still watched closely.
    return np.asarray(cv2.absdiff(a, b) > cv2.convertScaleAbs(cv2.max(a, b), alpha=0.08, beta=3))


def _count(spots: Image) -> int:
    return int(np.count_nonzero(spots))


class Motion:
    def __init__(self, first: Image, now: float) -> None:
        self._previous = first
        self._looked_at: Image | None = None
        self._moved_at = np.full(first.shape, -math.inf)
        self.shape = first.shape
        self.last_moved = now

    def feed(self, thumbnail: Image, now: float) -> None:
        moving = _differs(thumbnail, self._previous)
        if _count(moving) >= LEAST_SPOTS:
            self._moved_at[moving] = self.last_moved = now
        self._previous = thumbnail

    @property
    def brightness(self) -> float:
        return float(cv2.mean(self._previous)[0])

    def changed(self) -> bool:
        """Since `looked` was last called, however slowly."""
        return self._looked_at is None or _count(_differs(self._previous, self._looked_at)) >= LEAST_SPOTS

    def looked(self) -> None:
        self._looked_at = self._previous

    def quiet(self, centre: complex, reach: float, since: float) -> bool:
        """Whether next to nothing has moved around a place since that time."""
        x, y, half = centre.real / SCALE, centre.imag / SCALE, reach / SCALE
        area = self._moved_at[
            max(0, round(y - half)) : round(y + half) + 1, max(0, round(x - half)) : round(x + half) + 1
        ]
        return _count(area > since) <= 0.02 * area.size
