"""Signs of a die that need no net, and so do not share the nets' mistakes."""

import cmath
import math

import cv2
import numpy as np

from stakelight.vision.dice.layout import CROP, CROP_RADIUS
from stakelight.vision.dice.nets import Circle, Pyramid
from stakelight.vision.frames import halve
from stakelight.vision.types import Image

THUMBNAIL = 200  # pixels
MOST_STANDOUTS = 20
LEAST_COMPACT = 0.35
"""The share of its circle that a die fills. A d4 fills 0.41."""
MOST_PROMINENT = 6
WIDER = 1.6
"""How much more of the table is in view when prominence is judged."""
FACE = 0.62
"""How far from a d6's top face's centre its pips' centres may lie, in radii."""
PIP_RADII = (0.07, 0.24)
LEAST_ROUND = 0.72
"""The share of its circle that a pip fills. A card's suits fill less."""
SIDE = 1.42
"""Of a d6, in its radii."""

_RADII = np.hypot(*(np.indices((CROP, CROP)) - (CROP - 1) / 2)) / CROP_RADIUS
_WIDE_RADII = halve(_RADII) * WIDER
_INSIDE, _AROUND = (_WIDE_RADII < 1.05).astype(np.uint8), ((_WIDE_RADII > 1.3) & (_WIDE_RADII < 2.2)).astype(np.uint8)
_ON_FACE, _AT_EDGES = _RADII < FACE, (_RADII > FACE) & (_RADII < 1)


def standouts(image: Image) -> list[Circle]:
    """Compact things of another colour than the ground, largest first: places to read if the finder has not."""
    scale = 1
    while max(image.shape) > THUMBNAIL and min(image.shape[:2]) > 1:
        image, scale = halve(image), scale * 2
    unlike = np.abs(image - np.median(image, axis=(0, 1))).max(axis=2).astype(np.uint8)
    marked = cv2.threshold(unlike, 0, 255, cv2.THRESH_OTSU)[1]
    found = []
    for outline in cv2.findContours(marked, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        (x, y), radius = cv2.minEnclosingCircle(outline)
        if radius > 3 and cv2.contourArea(outline) > LEAST_COMPACT * math.pi * radius**2:
            found.append(Circle(complex(x + 0.5, y + 0.5) * scale - 0.5 - 0.5j, (radius + 0.5) * scale))
    return sorted(found, key=lambda spot: -spot.radius)[:MOST_STANDOUTS]


def prominence(pyramid: Pyramid, spot: Circle) -> float:
    """The doublings of detail from the ground to a place. A die has edges and print; artwork is like its ground."""
    view = halve(pyramid.crop(Circle(spot.centre, WIDER * spot.radius)))
    detail = cv2.convertScaleAbs(cv2.Laplacian(view, cv2.CV_16S))
    inside, around = (sum(cv2.mean(detail, mask)) / 3 + 1 for mask in (_INSIDE, _AROUND))
    return min(max(0, math.log2(inside / around)), MOST_PROMINENT)


def side_of(pyramid: Pyramid, cube: Circle) -> complex:
    """From one corner of a d6 to the next. The way that it is turned shows in its edges."""
    grey = cv2.GaussianBlur(cv2.cvtColor(pyramid.crop(cube), cv2.COLOR_BGR2GRAY), (0, 0), 1)
    across, down = cv2.spatialGradient(grey)
    slopes = across[_AT_EDGES] + 1j * down[_AT_EDGES]
    return cmath.rect(SIDE * cube.radius, cmath.phase((slopes**4 / (abs(slopes) ** 3 + 1)).sum()) / 4)


def pip_counts(pyramid: Pyramid, face: Circle) -> list[int]:
    """How many dark round spots of one size a face has, and how many pale ones."""
    grey = cv2.cvtColor(pyramid.crop(face), cv2.COLOR_BGR2GRAY)
    level = cv2.threshold(grey[_ON_FACE], 0, 255, cv2.THRESH_OTSU)[0]
    counts = []
    for marked in (grey <= level, grey > level):
        pips = []
        outlines, links = cv2.findContours(marked.astype(np.uint8), cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
        for at, outline in enumerate(outlines):
            (x, y), radius = cv2.minEnclosingCircle(outline)
            fits = _ON_FACE[round(y), round(x)] and PIP_RADII[0] < radius / CROP_RADIUS < PIP_RADII[1]
            is_hole = links[0, at, 3] >= 0
            if fits and not is_hole and cv2.contourArea(outline) > LEAST_ROUND * math.pi * radius**2:
                pips.append(radius)
        counts.append(len(pips) if pips and max(pips) < 1.4 * min(pips) else 0)
    return counts
