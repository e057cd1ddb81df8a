"""Judges a picture by its pixels, for the questions that a card's name cannot answer."""

import cmath
import math
from collections.abc import Iterable
from functools import cached_property

import cv2
import numpy as np

from device.vision.cards.events import Cause
from device.vision.cards.nets import Face
from device.vision.frames import halve
from device.vision.types import Image

HEIGHT = 44
"""A card's height in a portrait."""
ANY_TURN = [cmath.rect(1, step * math.tau / 48) for step in range(48)]
DARK = 45
BLANK = 0.01
WHITE = 245
SMALLEST_CARD = 100


class SmallFrame:
    """One frame, kept small enough that many can be remembered. Places are in the full frame's pixels."""

    def __init__(self, half_size: Image) -> None:
        self._small = halve(half_size)

    @cached_property
    def _grey(self) -> Image:
        return cv2.cvtColor(self._small, cv2.COLOR_BGR2GRAY)

    @cached_property
    def colours(self) -> Image:
        return halve(halve(self._small))

    def whiteouts(self) -> list[Face]:
        """Card-shaped patches of pure white: what is left of a card that mirrors a lamp."""
        mask = cv2.threshold(self._grey, WHITE, 255, cv2.THRESH_BINARY)[1]
        found = []
        for outline in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            centre, sides, _ = cv2.minAreaRect(outline)
            short, long = sorted(sides)
            if (
                4 * long >= SMALLEST_CARD
                and 0.55 < short / long < 0.85
                and cv2.contourArea(outline) > 0.85 * short * long
            ):
                found.append(Face(4 * (complex(*centre) + 0.5 + 0.5j), 4 * long, 1))
        return found

    def portrait(self, centre: complex, height: float, right: complex, size: tuple[int, int]) -> Image:
        """What lies around a place, upright and at a fixed scale, with the lighting taken out."""
        step = right / abs(right) * height / HEIGHT / 2 / 4
        first = centre / 4 - 0.5 - 0.5j - step * complex(size[0] - 0.5, size[1] - 0.5)
        warp = np.array([[step.real, -step.imag, first.real], [step.imag, step.real, first.imag]])
        flags, doubled = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP, (2 * size[0], 2 * size[1])
        patch = halve(cv2.warpAffine(self._grey, warp, doubled, flags=flags, borderMode=cv2.BORDER_REPLICATE))
        soft = cv2.GaussianBlur(patch.astype(np.float32), (0, 0), 0.7)
        return np.asarray(soft / (cv2.GaussianBlur(soft, (0, 0), 5) + 3))

    def face(self, centre: complex, height: float, right: complex | None) -> Image:
        """A card's face. With no direction known, only its middle is sure to be card."""
        return self.portrait(centre, height, right or 1, (26, 38) if right else (24, 24))

    def resembles(self, face: Image, centre: complex, height: float, turns: Iterable[complex]) -> float:
        """How well a remembered face fits near a place, in the best of some directions: 1 is perfectly."""
        size = face.shape[1] + 8, face.shape[0] + 8
        patches = (self.portrait(centre, height, turn, size) for turn in turns)
        if face.std() < BLANK:  # correlation means nothing here
            return float(self.portrait(centre, height, 1, (20, 20)).std() < BLANK)
        return max(float(cv2.matchTemplate(patch, face, cv2.TM_CCOEFF_NORMED).max()) for patch in patches)


def nothing_reaches_in(
    now: Image, before: Image, place: tuple[complex, float], others: list[tuple[complex, float]]
) -> bool:
    """Whether the table around a card's place looks as it did. A hand over the card would have an arm across it.

    The pictures are `SmallFrame.colours`, and a place is a centre and a card's height.
    """
    if now.shape != before.shape:
        return False
    rows, columns = np.indices(now.shape[:2])
    spots = (columns + 0.5 + (rows + 0.5) * 1j) * 16
    ring = np.abs(spots - place[0]) < 1.1 * place[1]
    for centre, height in [place, *others]:
        ring &= np.abs(spots - centre) > 0.68 * height
    if ring.sum() < 8:
        return False
    change = np.log((now[ring] + 12.0) / (before[ring] + 12.0))
    light = np.median(change, axis=0)
    return bool(np.abs(light).max() < 1.0 and (np.abs(change - light).max(axis=1) > 0.17).mean() < 0.05)


def likely_cause(half_size: Image, centre: complex, height: float) -> Cause | None:
    """Why the card at a place may be unreadable."""
    side, middle = max(8, round(height * 0.55)), (centre.real / 2, centre.imag / 2)
    patch = cv2.cvtColor(cv2.getRectSubPix(half_size, (side, side), middle), cv2.COLOR_BGR2GRAY)
    patch = cv2.resize(patch, (128, 128), interpolation=cv2.INTER_AREA)
    if np.percentile(patch, 90) < DARK:
        return "too dark"
    if (patch >= 250).mean() > 0.15:
        return "glare"
    # Blurring a sharp edge flattens it much more than blurring a soft one does.
    slopes = [np.abs(cv2.Laplacian(cv2.GaussianBlur(patch.astype(np.float32), (0, 0), blur), -1)) for blur in (1, 2.5)]
    if np.percentile(slopes[0], 99.5) < 2.6 * np.percentile(slopes[1], 99.5):
        return "out of focus"
    return "glare" if (patch >= 235).mean() > 0.25 else "too dark" if np.percentile(patch, 90) < 2 * DARK else None
