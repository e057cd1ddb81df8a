"""Compares colour thumbnails of a dice tray. Masks have a cell for each of a thumbnail's pixels."""

from collections.abc import Iterable

import cv2
import numpy as np

from stakelight.vision.dice.nets import Circle
from stakelight.vision.motion import SCALE, around, differs, grown
from stakelight.vision.types import Image

SAME_LIGHT = 0.15
"""Cells whose brightness has changed by the usual factor, within this share, show only the light."""
LEAP_LEVELS = 12
TRACE_SHARE, TRACE_LEVELS = 0.5, 8
"""Where something has gone, a patch stands out by less than this share of what it did, less these levels."""
_3_BY_3 = np.ones((3, 3), np.uint8)


def softened(thumbnail: Image) -> Image:
    """A thin line flickers in a thumbnail as the camera moves, unless it is spread over a few cells."""
    return cv2.GaussianBlur(thumbnail, (3, 3), 0)


def square(cells: Image, spot: Circle, radii: float) -> Image:
    return around(cells, spot.centre, radii * spot.radius)


def discs(like: Image, spots: Iterable[Circle], radii: float) -> Image:
    """A mask of all within so many radii of those circles' centres."""
    mask = np.zeros(like.shape[:2], np.uint8)
    for spot in spots:
        middle = int(spot.centre.real // SCALE), int(spot.centre.imag // SCALE)
        cv2.circle(mask, middle, round(radii * spot.radius / SCALE), (1,), -1)
    return mask.view(bool)


def contrast(cells: Image) -> float:
    return float(cells.std(axis=(0, 1)).sum()) if cells.size else 0.0


def lit_as(model: Image, thumbnail: Image) -> Image:
    """A lamp, or a camera that resets its exposure for a passing hand, changes each colour by one factor.

    In a dark tray the median ratio is too coarse, so it only picks the cells whose sums are then compared.
    """
    these, those = (
        cv2.resize(picture, None, fx=1 / 3, fy=1 / 3, interpolation=cv2.INTER_NEAREST) + np.float32(1)
        for picture in (thumbnail, model)
    )
    ratios = those / these
    sample = np.sort(ratios.reshape(-1, 3)[::4].T)
    middle = sample[:, sample.shape[1] // 2].astype(float)
    usual = cv2.inRange(ratios, middle * (1 - SAME_LIGHT), middle * (1 + SAME_LIGHT))
    gains = [
        (now + 1e-3) / (then + 1e-3) for now, then in zip(cv2.mean(those, usual), cv2.mean(these, usual), strict=True)
    ]
    return cv2.transform(thumbnail, np.diag(gains[:3]))


def changed(picture: Image, other: Image) -> Image:
    """The cells that differ, without the lone ones that noise sets."""
    cells = differs(picture, other)
    return np.asarray(cells & (cv2.boxFilter(cells.view(np.uint8), -1, (3, 3), normalize=False) > 2))


def leapt(picture: Image, other: Image) -> Image:
    """The cells that are unlike any cell beside them in the other picture. A tremor of the camera sets none."""
    beyond = cv2.max(
        cv2.subtract(picture, cv2.dilate(other, _3_BY_3)), cv2.subtract(cv2.erode(other, _3_BY_3), picture)
    )
    return np.asarray(cv2.inRange(beyond, np.zeros(3), np.full(3, LEAP_LEVELS, float)) == 0)


def solid(cells: Image) -> Image:
    """Without specks and slivers."""
    return np.asarray(cv2.morphologyEx(cells.view(np.uint8), cv2.MORPH_OPEN, _3_BY_3).view(bool))


def only_a_trace(patch: Image, picture: Image, before: Image, where: Image) -> bool:
    """Whether a patch of change has become like the cloth around it, in colour and texture, `where` that is set."""
    masks = [(mask & where).view(np.uint8) for mask in (patch, grown(patch, 4) & ~patch)]
    now, then = (np.ptp([cv2.meanStdDev(x, mask=mask) for mask in masks], axis=0).sum() for x in (picture, before))
    return bool(now < TRACE_SHARE * then - TRACE_LEVELS)
