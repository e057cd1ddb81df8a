"""Draws in millimetres on a Pillow image, and knows the four suit signs as curves."""

import math
from collections.abc import Sequence
from functools import cache

from PIL import Image, ImageDraw, ImageFont

from stakelight.vision.cards.events import Suit
from stakelight.vision.types import Point

Colour = tuple[int, int, int]
Corners = tuple[float, float, float, float]

_LETTER_PX = 200  # letters are drawn once at this size and scaled down


def curve(*points: Point) -> list[Point]:
    """Points along joined cubic Beziers: a start, then two handles and an end for each piece."""
    traced = [points[0]]
    for start in range(0, len(points) - 1, 3):
        piece = points[start : start + 4]
        for step in range(1, 17):
            t = step / 16
            weights = ((1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3)
            x, y = (sum(w * p[axis] for w, p in zip(weights, piece, strict=True)) for axis in (0, 1))
            traced.append((x, y))
    return traced


def mirrored(right: Sequence[Point], axis: float = 0.0) -> list[Point]:
    """A whole outline from its right-hand side."""
    return [*right, *((2 * axis - x, y) for x, y in reversed(right))]


def _disc(x: float, y: float, radius: float) -> list[Point]:
    return [(x + radius * math.cos(k * math.tau / 40), y + radius * math.sin(k * math.tau / 40)) for k in range(40)]


_STEM = mirrored(curve((0.025, -0.05), (0.02, 0.25), (0.05, 0.41), (0.17, 0.5)))
# Each sign is one unit tall and centred on the origin.
_SIGNS: dict[Suit, list[list[Point]]] = {
    "hearts": [
        mirrored(
            curve((0, -0.26), (0.04, -0.58), (0.45, -0.58), (0.45, -0.22), (0.45, 0.03), (0.15, 0.2), (0, 0.5)),
        )
    ],
    "diamonds": [
        mirrored(curve((0, -0.52), (0.11, -0.33), (0.24, -0.15), (0.39, 0), (0.24, 0.15), (0.11, 0.33), (0, 0.52)))
    ],
    "spades": [
        mirrored(curve((0, -0.5), (0.13, -0.25), (0.42, -0.1), (0.42, 0.12), (0.42, 0.38), (0.08, 0.4), (0, 0.12))),
        _STEM,
    ],
    "clubs": [_disc(0, -0.28, 0.22), _disc(-0.25, 0.1, 0.22), _disc(0.25, 0.1, 0.22), _disc(0, -0.01, 0.11), _STEM],
}


@cache
def _letters(text: str, weight: int) -> Image.Image:
    """A mask of the text, from the top of a capital to the lowest ink, in the font that Pillow carries."""
    font = ImageFont.load_default(_LETTER_PX)
    mask = Image.new("L", (_LETTER_PX * (len(text) + 1), 2 * _LETTER_PX))
    ImageDraw.Draw(mask).text((_LETTER_PX / 2, _LETTER_PX / 4), text, 255, font, stroke_width=weight)
    return mask.crop(mask.getbbox())


class Pen:
    """Pillow's drawing, with lengths multiplied by `scale` pixels a millimetre."""

    def __init__(self, image: Image.Image, scale: float) -> None:
        self._draw = ImageDraw.Draw(image)
        self._scale = scale

    def _px(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._scale, y * self._scale) for x, y in points]

    def _width(self, width: float) -> int:
        return max(1, round(width * self._scale))

    def shape(self, points: Sequence[Point], fill: Colour, edge: Colour | None = None) -> None:
        self._draw.polygon(self._px(points), fill)
        if edge:
            self.line([*points, points[0]], edge)

    def line(self, points: Sequence[Point], colour: Colour, width: float = 0.3) -> None:
        self._draw.line(self._px(points), colour, self._width(width))

    def disc(self, centre: Point, radius: float, fill: Colour, edge: Colour | None = None) -> None:
        self.shape(_disc(*centre, radius), fill, edge)

    def box(
        self, box: Corners, radius: float, fill: Colour | None, edge: Colour | None = None, width: float = 0.3
    ) -> None:
        corners = self._px([box[:2], box[2:]])
        self._draw.rounded_rectangle(corners, round(radius * self._scale), fill, edge, self._width(width))

    def sign(self, suit: Suit, centre: Point, height: float, colour: Colour, inverted: bool = False) -> None:
        tall = -height if inverted else height
        for outline in _SIGNS[suit]:
            self.shape([(centre[0] + x * height, centre[1] + y * tall) for x, y in outline], colour)

    def text(self, text: str, centre: Point, height: float, widest: float, colour: Colour, weight: int = 5) -> None:
        """Letters `height` tall, condensed if they would be wider than `widest`."""
        mask = _letters(text, weight)
        width = min(widest, height * mask.width / mask.height)
        mask = mask.resize((self._width(width), self._width(height)), Image.Resampling.BILINEAR)
        [(left, top)] = self._px([(centre[0] - width / 2, centre[1] - height / 2)])
        self._draw.bitmap((round(left), round(top)), mask, colour)
