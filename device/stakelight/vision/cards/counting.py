"""Counts the large pips on a number card, which is a second witness for its rank."""

import cv2
import numpy as np

from stakelight.vision.cards.nets import Pose
from stakelight.vision.frames import halve
from stakelight.vision.types import Image

FIELD_PX = (56, 96)
"""The width and height at which the part of a card between its indices is looked at. A pip is then about 18 px."""
INDEX_CLEARANCE_SIZES = 0.45
HEADROOM_SIZES = 0.4
"""The field stops short of the rank signs sideways, and reaches past their middles lengthways."""
SPECK_SHARE = 0.2
"""A blot with less than this share of the largest one's area is no pip."""
LEAST_AREA_SHARE = 0.45
"""Pips are alike, so the smallest must have this share of the largest one's area."""
PIP_AREAS_PX = (25, 450)
OFF_CENTRE_PX = (1.5, 3.5)
"""Pips are balanced about the card's centre, across and along, unless one is covered. A 7 is a little top-heavy."""
_THIN = np.ones((3, 3), np.uint8)


def count_pips(image: Image, a: Pose, b: Pose) -> int | None:
    """How many pips lie between two opposite indices. None unless they are alike, apart and evenly laid out."""
    field = _field(image, a, b)
    paper = np.median(field[::4, ::4].reshape(-1, 3), axis=0)
    contrast = cv2.cvtColor(cv2.absdiff(field, np.full_like(field, paper)), cv2.COLOR_BGR2GRAY)
    ink = cv2.threshold(contrast, 0, 255, cv2.THRESH_OTSU)[1]
    # Eroding parts pips that touch, and wipes out frames and lettering.
    _, _, stats, middles = cv2.connectedComponentsWithStats(cv2.erode(ink, _THIN), connectivity=4)
    areas = stats[1:, cv2.CC_STAT_AREA]
    largest = areas.max(initial=0)
    if not PIP_AREAS_PX[0] <= largest <= PIP_AREAS_PX[1]:
        return None
    pips = areas >= SPECK_SHARE * largest
    off_centre = np.abs(middles[1:][pips].mean(axis=0) - (np.array(FIELD_PX) - 1) / 2)
    if areas[pips].min() < LEAST_AREA_SHARE * largest or (off_centre > OFF_CENTRE_PX).any():
        return None
    return int(pips.sum())


def _field(image: Image, a: Pose, b: Pose) -> Image:
    """The card's middle, upright. It is sampled at twice the size and averaged, or its grain would alias."""
    right, centre = (a.right - b.right) / 2, (a.place + b.place) / 2
    corner = (a.place - centre) / right
    width, height = (2 * side for side in FIELD_PX)
    across = right * (abs(corner.real) - INDEX_CLEARANCE_SIZES) * 2 / width
    down = 1j * right * (abs(corner.imag) + HEADROOM_SIZES) * 2 / height
    first = centre - across * (width - 1) / 2 - down * (height - 1) / 2 - (0.5 + 0.5j)
    warp = np.array([[across.real, down.real, first.real], [across.imag, down.imag, first.imag]])
    flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
    return halve(cv2.warpAffine(image, warp, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE))
