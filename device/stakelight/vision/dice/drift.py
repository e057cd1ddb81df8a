"""Follows a camera that is held in the hand, or knocked, from thumbnails alone."""

from dataclasses import dataclass, field
from functools import cached_property

import cv2
import numpy as np

from stakelight.vision.dice.nets import Circle
from stakelight.vision.motion import SCALE, grown
from stakelight.vision.types import Image

MOST_LANDMARKS, LEAST_LANDMARKS = 60, 6
LEAST_STIRRED = 0.25
"""The camera has not moved unless the picture has changed at this share of the landmarks."""
LEAST_AGREEING = 0.4
LEAST_SPAN = 0.3
"""The landmarks that moved as one must span this share of the picture each way, or they are a thing on the table."""
MOST_LEAP = 0.15
"""From one frame to the next, as a share of the picture."""
SLACK_CELLS = 0.6
TILT_LANDMARKS = 20
"""With this many, a tilt is followed too, and not only a shift, turn and zoom."""


@dataclass(frozen=True, eq=False)
class Drift:
    """How the view has moved, as a homography of a thumbnail's cells. Its methods take places in frame pixels."""

    matrix: Image = field(default_factory=lambda: np.eye(3))

    def place(self, then: complex) -> complex:
        x, y, depth = (self.matrix @ (then.real / SCALE - 0.5, then.imag / SCALE - 0.5, 1)).tolist()
        return complex(x / depth + 0.5, y / depth + 0.5) * SCALE

    def moved(self, circle: Circle) -> Circle:
        return Circle(self.place(circle.centre), circle.radius)

    @cached_property
    def back(self) -> "Drift":
        return Drift(np.linalg.pinv(self.matrix))

    def since(self, earlier: "Drift") -> "Drift":
        return Drift(self.matrix @ earlier.back.matrix)

    def warp(self, cells: Image, beyond: Image) -> Image:
        """A thumbnail as it would look now. What has come into view is taken from `beyond`."""
        size = cells.shape[1::-1]
        return cv2.warpPerspective(cells, self.matrix, size, beyond.copy(), cv2.INTER_LINEAR, cv2.BORDER_TRANSPARENT)


class Landmarks:
    """The corners in one thumbnail, to be found again in later ones."""

    def __init__(self, thumbnail: Image) -> None:
        self._grey = cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY)

    @cached_property
    def _places(self) -> Image:
        corners = cv2.goodFeaturesToTrack(self._grey, MOST_LANDMARKS, 0.002, self._grey.size**0.5 / 12)
        return np.zeros((0, 1, 2), np.float32) if corners is None else corners

    def follow(self, thumbnail: Image, changes: Image, last: Drift) -> Drift | None:
        """How the camera may have moved, given the cells that differ if it still stands as it `last` did."""
        if not changes.any() or len(self._places) < LEAST_LANDMARKS:
            return None
        (rows, columns), guesses = changes.shape, cv2.perspectiveTransform(self._places, last.matrix)
        x, y = guesses[:, 0].astype(int).T
        if grown(changes, 1)[y.clip(0, rows - 1), x.clip(0, columns - 1)].mean() < LEAST_STIRRED:
            return None
        # Against the thumbnail as it would look by now, so that a turn or a tilt does not spoil the likeness.
        grey = cv2.cvtColor(thumbnail, cv2.COLOR_BGR2GRAY)
        greys, in_view = (last.warp(self._grey, grey), grey), (x >= 0) & (x < columns) & (y >= 0) & (y < rows)
        # A small move is tried first. In a coarse picture a checked cloth seems to have moved by a whole check.
        return self._fit(greys, guesses, in_view, 0) or self._fit(greys, guesses, in_view, 2)

    def _fit(self, greys: tuple[Image, Image], guesses: Image, in_view: Image, halvings: int) -> Drift | None:
        after, found, _ = cv2.calcOpticalFlowPyrLK(*greys, guesses, guesses.copy(), winSize=(9, 9), maxLevel=halvings)
        (rows, columns), usable = self._grey.shape, (found.ravel() > 0) & in_view
        before, after = self._places[usable, 0], np.asarray(after)[usable, 0]
        if len(before) < LEAST_LANDMARKS:
            return None
        matrix, agreeing = cv2.findHomography(before, after, cv2.RANSAC, SLACK_CELLS, maxIters=100)
        if matrix is None or agreeing.sum() < TILT_LANDMARKS:
            part, agreeing = cv2.estimateAffinePartial2D(before, after, None, cv2.RANSAC, SLACK_CELLS, 100)
            matrix = np.eye(3) if part is None else np.vstack([part, (0, 0, 1)])
        if agreeing.sum() < max(LEAST_LANDMARKS, LEAST_AGREEING * len(before)):
            return None
        span = np.ptp(before[agreeing.ravel() > 0], axis=0) / (columns, rows)
        leap = np.abs(cv2.perspectiveTransform(self._places, matrix) - guesses).max() / max(rows, columns)
        return Drift(matrix) if span.min() >= LEAST_SPAN and leap <= MOST_LEAP else None
