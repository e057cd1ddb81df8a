"""Puts pictures down on another, with their shadows. Places and directions are complex numbers, x + iy."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from stakelight.vision.types import Image
from training.ink import Cutout, RandomSource, blend, fit

Placed = tuple[Cutout, complex, complex]
"""A thing, its place, and how it is turned and scaled."""


@dataclass(frozen=True)
class Shadow:
    fall: complex
    """In the radii of what casts it."""
    blur: float
    depth: float


def any_shadows(rng: RandomSource) -> list[Shadow]:
    """One for each lamp, and the dark where a thing meets the table."""
    if rng.chance(0.3):  # a low lamp, or the sun
        first = Shadow(any_way(rng, rng.uniform(0.5, 2.6)), rng.scale(0.02, 0.25), rng.uniform(0.35, 0.92))
    else:
        first = Shadow(any_way(rng, rng.scale(0.05, 0.9)), rng.scale(0.05, 0.6), rng.triangular(0, 0.9, 0.3))
    second = Shadow(any_way(rng, rng.scale(0.2, 1.2)), rng.scale(0.05, 0.5), rng.uniform(0.1, 0.4))
    contact = Shadow(0, rng.uniform(0.15, 0.6), rng.uniform(0.2, 0.7))
    return [first, *[second] * rng.chance(0.2), *[contact] * rng.chance(0.4)]


def lay(canvas: Image, thing: Cutout, place: complex, right: complex, shadows: Sequence[Shadow] = ()) -> Image:
    """Put a print down, turned and scaled by `right`. Returns what it covers."""
    return lay_all(canvas, [(thing, place, right)], shadows)


def lay_all(canvas: Image, things: Sequence[Placed], shadows: Sequence[Shadow]) -> Image:
    """Put down things of about one size, which shade the table and not each other. Returns what they cover."""
    margin, shrunk = len(canvas) // 4, [_shrunk(*placed) for placed in things]
    wide = np.zeros((len(canvas) + 2 * margin,) * 2, np.uint8)  # what is just out of view casts a shadow too
    for thing, place, right in shrunk:
        cv2.max(wide, _warped(thing.alpha, place + margin * (1 + 1j), right, wide.shape), wide)
    view, radius = np.s_[margin:-margin, margin:-margin], 0.0
    for thing, _, right in things:
        radius += min(thing.alpha.shape) / 2 * abs(right) / len(things)
    for shadow in shadows:
        shade = cv2.convertScaleAbs(_cast(wide, shadow, radius)[view], alpha=-shadow.depth, beta=255)
        canvas[:] = cv2.multiply(canvas, cv2.cvtColor(shade, cv2.COLOR_GRAY2BGR), scale=1 / 255)
    for thing, place, right in shrunk:
        reach = max(thing.alpha.shape) * abs(right) * 0.71
        x0, x1, y0, y1 = (
            round(min(max(at + way * reach, 0), len(canvas))) for at in (place.real, place.imag) for way in (-1, 1)
        )
        if x1 - x0 > 1 and y1 - y0 > 1:
            inside, size = place - complex(x0, y0), (x1 - x0, y1 - y0)
            pixels = _warped(thing.pixels, inside, right, size, cv2.BORDER_REPLICATE)
            blend(canvas[y0:y1, x0:x1], pixels, _warped(thing.alpha, inside, right, size))
    return wide[view]


def _shrunk(thing: Cutout, place: complex, right: complex) -> Placed:
    while abs(right) < 0.6:
        half = thing.alpha.shape[1] / 2, len(thing.alpha) / 2
        thing, right = Cutout(fit(thing.pixels, *half), fit(thing.alpha, *half)), right * 2
    return thing, place, right


def _warped(picture: Image, place: complex, right: complex, size: Sequence[int], border: int = 0) -> Image:
    start = place - right * complex(picture.shape[1] - 1, len(picture) - 1) / 2
    warp = np.array([[right.real, -right.imag, start.real], [right.imag, right.real, start.imag]])
    return cv2.warpAffine(picture, warp, size, borderMode=border)


def _cast(shade: Image, shadow: Shadow, radius: float) -> Image:
    """The outline, swept along the fall."""
    step = shadow.fall * radius / 2
    while abs(step) > 1:
        shift = np.array([[1.0, 0, step.real], [0, 1, step.imag]])
        shade, step = cv2.max(shade, cv2.warpAffine(shade, shift, shade.shape, flags=cv2.INTER_NEAREST)), step / 2
    return cv2.blur(shade, (1 + 2 * round(shadow.blur * radius / 2),) * 2)


def any_way(rng: RandomSource, length: float) -> complex:
    return cmath.rect(length, rng.uniform(0, math.tau))
