"""Notices, from thumbnails alone, where the picture has changed. This is all that runs while the tray is still.

Each pixel of a colour thumbnail is called a cell. Places are in the frame's pixels, as
complex numbers x + iy.
"""

import math

import cv2
import numpy as np

from stakelight.vision.types import Image

SCALE = 8
"""Frame pixels to a cell."""
LEAST_MOVING_CELLS = 4
FLICKER_SHARE = 0.08
NOISE_LEVELS = 3
"""A cell may change by that share of its brightness, and these grey levels more. So a dim tray is watched closely."""
CREEP_CELLS = 0.2
"""An edge may shift by this much, as under a fingertip or when the table shakes."""
QUIET_SHARE = 0.02
_3_BY_3 = np.ones((3, 3), np.uint8)
_SAMPLED = np.s_[2::6, 2::6]


def light_ratio(picture: Image, other: Image) -> float:
    """How much brighter most of a thumbnail is than another."""
    ratios = ((_grey(picture[_SAMPLED]) + np.float32(1)) / (_grey(other[_SAMPLED]) + np.float32(1))).ravel()
    ratios.partition(len(ratios) // 2)
    return float(ratios[len(ratios) // 2])


def differs(picture: Image, other: Image) -> Image:
    """Which cells differ between two thumbnails. A change of light over the whole picture is no difference."""
    other = cv2.convertScaleAbs(other, alpha=light_ratio(picture, other))
    greys = _grey(picture), _grey(other)
    edges = cv2.min(*(cv2.morphologyEx(grey, cv2.MORPH_GRADIENT, _3_BY_3) for grey in greys))
    allowed = cv2.addWeighted(cv2.max(*greys), FLICKER_SHARE, edges, CREEP_CELLS, NOISE_LEVELS)
    return np.asarray(_grey(cv2.absdiff(picture, other)) > allowed)


def _grey(picture: Image) -> Image:
    return cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)


def grown(cells: Image, by: int) -> Image:
    """A boolean mask, widened by some cells on every side."""
    return np.asarray(cv2.dilate(cells.view(np.uint8), np.ones((2 * by + 1,) * 2, np.uint8)).view(bool))


def around(cells: Image, centre: complex, reach: float) -> Image:
    """The square of cells that reaches so far each way from a place. It is empty if that is outside the picture."""
    x, y, half = centre.real / SCALE, centre.imag / SCALE, reach / SCALE
    return cells[max(0, int(y - half)) : max(0, int(y + half) + 1), max(0, int(x - half)) : max(0, int(x + half) + 1)]


def is_set(cells: Image, place: complex) -> bool:
    """Whether a mask has the cell at a place."""
    row, column = int(place.imag // SCALE), int(place.real // SCALE)
    return 0 <= row < cells.shape[0] and 0 <= column < cells.shape[1] and bool(cells[row, column])


def share(cells: Image) -> float:
    """How much of a mask is set."""
    return np.count_nonzero(cells) / max(cells.size, 1)


class Motion:
    """When each cell last moved."""

    def __init__(self, first: Image, now: float) -> None:
        self._previous = first
        self._moved_at = np.full(first.shape[:2], -math.inf)
        self.last_moved = now

    def feed(self, thumbnail: Image, now: float) -> None:
        moving = differs(thumbnail, self._previous)
        if np.count_nonzero(moving) >= LEAST_MOVING_CELLS:
            self._moved_at[moving] = self.last_moved = now
        self._previous = thumbnail

    def moved(self, since: float) -> Image:
        """Which cells have moved after that time."""
        return np.asarray(self._moved_at > since)

    def last_moved_at(self, place: complex, reach: float = SCALE) -> float:
        """The time of the last movement around a place."""
        return float(around(self._moved_at, place, reach).max(initial=-math.inf))

    def quiet(self, centre: complex, reach: float, since: float) -> bool:
        """Whether next to nothing has moved around a place after that time."""
        return share(around(self._moved_at, centre, reach) > since) <= QUIET_SHARE
