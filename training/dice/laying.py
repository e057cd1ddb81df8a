"""Puts one picture down on another, with its shadow. Places and directions are complex numbers, x + iy."""

import cmath
import math
from dataclasses import dataclass

import cv2
import numpy as np

from stakelight.vision.types import Image
from training.ink import Cutout, RandomSource, blend, fit


@dataclass(frozen=True)
class Shadow:
    fall: complex
    """In the radii of what casts it."""
    blur: float
    depth: float


def any_shadow(rng: RandomSource) -> Shadow:
    fall = cmath.rect(rng.scale(0.05, 0.9), rng.uniform(0, math.tau))
    return Shadow(fall, rng.scale(0.05, 0.6), rng.triangular(0, 0.9, 0.3))


def lay(canvas: Image, thing: Cutout, place: complex, right: complex, shadow: Shadow | None) -> Image:
    """Put a print down, turned and scaled by `right`. Returns what it covers."""
    pixels, alpha, size = thing.pixels, thing.alpha, (len(canvas), len(canvas))
    while abs(right) < 0.6:
        half = alpha.shape[1] / 2, len(alpha) / 2
        pixels, alpha, right = fit(pixels, *half), fit(alpha, *half), right * 2
    radius = min(alpha.shape) / 2 * abs(right)
    reach = max(alpha.shape) * abs(right) * 0.71 + (radius * (abs(shadow.fall) + shadow.blur) if shadow else 0)
    x0, x1, y0, y1 = (
        round(min(max(at + way * reach, 0), size[0])) for at in (place.real, place.imag) for way in (-1, 1)
    )
    cover = np.zeros(size, np.uint8)
    if x1 - x0 < 2 or y1 - y0 < 2:
        return cover
    start = place - complex(x0, y0) - right * complex(alpha.shape[1] - 1, len(alpha) - 1) / 2
    warp = np.array([[right.real, -right.imag, start.real], [right.imag, right.real, start.imag]])
    area, size = canvas[y0:y1, x0:x1], (x1 - x0, y1 - y0)
    cover[y0:y1, x0:x1] = mask = cv2.warpAffine(alpha, warp, size)
    if shadow:
        fall = shadow.fall * radius
        shade = cv2.max(mask, cv2.warpAffine(mask, np.array([[1, 0, fall.real], [0, 1, fall.imag]]), size))
        shade = cv2.blur(shade, (1 + 2 * round(shadow.blur * radius / 2),) * 2)
        shade = cv2.cvtColor(cv2.convertScaleAbs(shade, alpha=-shadow.depth, beta=255), cv2.COLOR_GRAY2BGR)
        area[:] = cv2.multiply(area, shade, scale=1 / 255)
    blend(area, cv2.warpAffine(pixels, warp, size, borderMode=cv2.BORDER_REPLICATE), mask)
    return cover


def any_way(rng: RandomSource, length: float) -> complex:
    return cmath.rect(length, rng.uniform(0, math.tau))
