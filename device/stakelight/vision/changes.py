"""Which parts of the picture have changed since they were last searched, and are ready to be searched again."""

import math

import cv2
import numpy as np

from stakelight.vision.backdrop import Backdrop
from stakelight.vision.motion import Motion, around, differs, grown, light_ratio
from stakelight.vision.tray_frame import TrayFrame
from stakelight.vision.types import Image

PATCH_CELLS = 5
LEAST_CHANGED_CELLS = 6
"""Fewer than this in a square of that side are noise."""
BLUR_CELLS = 2
"""How far from a moving cell the picture may be smeared."""
STROKE_CELLS = 3
INK_SHARE = 0.25
EDGE_RATIO = 1.15
NOISE_LEVELS = 2
PLAIN_REST_S = 0.35
"""Much of a moving arm looks still. So a patch with no thin stroke of that contrast must rest for this long.

It is then worth searching only if it has an edge of that ratio.
"""
NEW_LIGHT_RATIO = 1.4
"""When the light has changed by this factor, all that has thin strokes is searched again."""
DRIFT_S = 0.45
"""How often a picture in which nothing moves is checked for slow change."""


class Changes:
    """Its attributes are masks of a thumbnail's cells, as of the last `update`."""

    def __init__(self, first: TrayFrame, motion: Motion, backdrop: Backdrop) -> None:
        self._motion, self._backdrop = motion, backdrop
        self._searched = first.thumbnail.astype(np.float32)
        """Each cell as it was when last searched, but all in one light."""
        self._doubted = np.ones(first.thumbnail.shape[:2], bool)
        self._compared_at = -math.inf
        self.changed = self._doubted.copy()
        self.pending = self._doubted.copy()
        """Changed, and either moving or with something to see."""
        self.still = self._doubted.copy()
        self.ripe = self._doubted.copy()
        """Pending, and at rest."""
        self.inked = self._doubted.copy()
        """Near thin strokes, as of the last time that anything was ripe."""
        self.plain = ~self._doubted
        """Changed and at rest, but with nothing to see."""

    @property
    def backlog(self) -> bool:
        """Whether enough is ripe for a search."""
        return bool(np.count_nonzero(self.ripe) >= LEAST_CHANGED_CELLS)

    def update(self, frame: TrayFrame) -> None:
        now, picture = frame.time, frame.thumbnail
        if self._motion.last_moved < self._compared_at > now - DRIFT_S and not self.changed.any():
            return
        self._compared_at = now
        if not 1 / NEW_LIGHT_RATIO < light_ratio(picture, self._searched) < NEW_LIGHT_RATIO:
            self._doubted |= _inked(frame.grey_thumbnail) | _patches(differs(picture, self._searched))
            self._searched = picture.astype(np.float32)
        self.pending = self.changed = _patches(differs(picture, self._searched)) | self._doubted
        self.still = ~grown(self._motion.moved(math.nextafter(now, -math.inf)), BLUR_CELLS)
        self.ripe = self.plain = self.changed & self.still
        if self.ripe.any():
            rested = ~grown(self._motion.moved(now - PLAIN_REST_S), BLUR_CELLS)
            self.pending = self.changed & (~self.still | _edges(frame.grey_thumbnail))
            self.inked = _inked(frame.grey_thumbnail)
            if (dull := self.pending & rested & ~(self.inked | self._doubted)).any():
                self.pending &= ~(dull & self._backdrop.bare(picture))  # the grain of a cloth that an arm has left
            self.ripe = self.pending & self.still & (rested | self.inked)
            self.plain = self.changed & ~self.pending & rested

    def searched(self, cells: Image, picture: Image) -> None:
        """Those cells have been searched, as that thumbnail shows them."""
        cv2.copyTo(picture * np.float32(light_ratio(self._searched, picture)), cells.view(np.uint8), self._searched)
        rest = ~cells
        self._doubted, self.changed = self._doubted & rest, self.changed & rest
        self.pending, self.ripe, self.plain = self.pending & rest, self.ripe & rest, self.plain & rest

    def doubt(self, centre: complex, reach: float) -> None:
        """Have a place searched again, although its cells look the same."""
        around(self._doubted, centre, reach)[:] = True
        self._compared_at = -math.inf


def _patches(cells: Image) -> Image:
    counts = cv2.boxFilter(cells.view(np.uint8), -1, (PATCH_CELLS,) * 2, normalize=False)
    return np.asarray(counts >= LEAST_CHANGED_CELLS)


def _edges(grey: Image) -> Image:
    square = np.ones((3, 3), np.uint8)
    darkest = cv2.convertScaleAbs(cv2.erode(grey, square), alpha=EDGE_RATIO, beta=NOISE_LEVELS)
    return np.asarray(cv2.dilate(grey, square) > darkest)


def _inked(grey: Image) -> Image:
    """Near thin strokes, dark or light."""
    square = np.ones((STROKE_CELLS,) * 2, np.uint8)
    strokes = cv2.max(*(cv2.morphologyEx(grey, way, square) for way in (cv2.MORPH_BLACKHAT, cv2.MORPH_TOPHAT)))
    return grown(strokes > cv2.convertScaleAbs(cv2.dilate(grey, square), alpha=INK_SHARE, beta=NOISE_LEVELS), 1)
