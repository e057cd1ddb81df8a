"""Random choices and the printing operations that every drawn thing shares."""

import math
import random
from collections.abc import Sequence
from dataclasses import dataclass, field

import cv2
import numpy as np

from stakelight.vision.types import Image

Colour = tuple[float, float, float]
Rectangle = tuple[int, int, int, int]


class RandomSource(random.Random):
    """A seeded source of the kinds of choice that drawing needs."""

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def scale(self, low: float, high: float) -> float:
        """Even on a log scale."""
        return math.exp(self.uniform(math.log(low), math.log(high)))

    def colour(self, low: float = 0, high: float = 255) -> Colour:
        return self.uniform(low, high), self.uniform(low, high), self.uniform(low, high)

    def near(self, colour: Sequence[float], spread: float) -> Colour:
        blue, green, red = (min(255.0, max(0.0, part + self.uniform(-spread, spread))) for part in colour)
        return blue, green, red

    def noise(self, *shape: int) -> Image:
        return np.random.default_rng(self.getrandbits(32)).standard_normal(shape, np.float32)

    def clouds(self, cells: tuple[int, int], size: tuple[int, int]) -> Image:
        """Smooth noise with so many bumps across and down."""
        return cv2.resize(self.noise(cells[1], cells[0]), size, interpolation=cv2.INTER_CUBIC)


@dataclass(frozen=True)
class PrintedIndex:
    """A corner index on a print: the boxes (left, top, width, height) of its rank sign and its suit."""

    rank_box: Rectangle
    suit_box: Rectangle
    upside_down: bool


@dataclass
class Cutout:
    """A flat thing to lay on the table. Only playing cards have a sign and indices, and a joker has no suit."""

    pixels: Image
    alpha: Image
    sign: str | None = None
    suit: int | None = None
    indices: list[PrintedIndex] = field(default_factory=list)


def blank(width: int, height: int, colour: Sequence[float]) -> Image:
    canvas = np.empty((height, width, 3), np.uint8)
    cv2.rectangle(canvas, (0, 0), (width, height), tuple(colour), -1)
    return canvas


def rounded(width: int, height: int, radius: float) -> Image:
    mask, r = np.zeros((height, width), np.uint8), max(1, round(radius))
    mask[r:-r] = mask[:, r:-r] = 255
    for x in (r, width - 1 - r):
        for y in (r, height - 1 - r):
            cv2.circle(mask, (x, y), r, (255,), -1, cv2.LINE_AA)
    return mask


def fit(picture: Image, width: float, height: float) -> Image:
    size = max(1, round(width)), max(1, round(height))
    while picture.shape[0] >= 2 * size[1] and picture.shape[1] >= 2 * size[0]:
        picture = cv2.resize(picture, (picture.shape[1] // 2, picture.shape[0] // 2), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(picture, size, interpolation=cv2.INTER_LINEAR)


def blend(under: Image, over: Image, alpha: Image) -> None:
    weight = alpha.astype(np.float32) * np.float32(1 / 255)
    under[:] = cv2.blendLinear(over, under, weight, 1 - weight)


def stamp(canvas: Image, mask: Image, colour: Sequence[float], x: float, y: float) -> Rectangle:
    """Print a mask with its middle at (x, y)."""
    height, width = mask.shape
    left, top = round(x - width / 2), round(y - height / 2)
    x0, y0, x1, y1 = max(left, 0), max(top, 0), min(left + width, canvas.shape[1]), min(top + height, canvas.shape[0])
    if x0 < x1 and y0 < y1:
        blend(canvas[y0:y1, x0:x1], blank(x1 - x0, y1 - y0, colour), mask[y0 - top : y1 - top, x0 - left : x1 - left])
    return left, top, width, height


def stamp_twice(canvas: Image, mask: Image, colour: Sequence[float], x: float, y: float) -> tuple[Rectangle, Rectangle]:
    """Print a mask, and again upside down in the opposite place, as cards do."""
    height, width = canvas.shape[:2]
    return stamp(canvas, mask, colour, x, y), stamp(canvas, mask[::-1, ::-1], colour, width - x, height - y)


def tall(mask: Image, height: float, squeeze: float = 1.0) -> Image:
    return fit(mask, mask.shape[1] * height / mask.shape[0] * squeeze, height)


def write(
    canvas: Image, rng: RandomSource, words: list[Image], box: Sequence[float], size: float, colour: Colour
) -> None:
    """Fill a box (left, top, right, bottom) with lines of nonsense."""
    left, top, right, bottom = box
    line = np.hstack([np.pad(rng.choice(words), ((0, 0), (0, 14))) for _ in range(14)])
    line = tall(line, max(size, 2))
    width, y = min(max(1, round(right - left)), line.shape[1]), top + size / 2
    while y < bottom:
        start = rng.randint(0, line.shape[1] - width)
        stamp(canvas, line[:, start : start + width], colour, left + width / 2, y)
        y += max(size, 2) * 1.6
