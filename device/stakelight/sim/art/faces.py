"""Draws either side of a poker-size playing card."""

import itertools
from dataclasses import dataclass
from typing import Literal

from PIL import Image

from stakelight.sim.art import courts
from stakelight.sim.art.pen import Colour, Pen
from stakelight.sim.deck import DeckCard
from stakelight.vision.cards.events import Suit
from stakelight.vision.types import Point

WIDTH, HEIGHT = 63.5, 88.9
_OVERSAMPLE = 3  # Pillow draws shapes with hard edges, so they are drawn large and reduced

Layout = Literal["standard", "jumbo", "four-index"]


@dataclass(frozen=True)
class Style:
    """A make of deck. `letters` name the ace, jack, queen and king, and `weight` thickens them."""

    layout: Layout = "standard"
    paper: Colour = (250, 248, 242)
    red: Colour = (200, 28, 40)
    black: Colour = (24, 24, 30)
    letters: str = "AJQK"
    weight: int = 5


@dataclass(frozen=True)
class _Sizes:
    index_x: float
    rank: float
    index_sign: float
    pip: float
    field: Point  # how far the outermost pips lie from the card's middle
    frame: Point  # the same for the corners of a court's frame


_SIZES: dict[Layout, _Sizes] = {
    "standard": _Sizes(6.0, 8.6, 6.6, 14.0, (12.6, 27.0), (20.0, 36.0)),
    "four-index": _Sizes(5.8, 7.4, 6.0, 13.2, (11.8, 26.0), (19.5, 35.1)),
    "jumbo": _Sizes(8.6, 14.0, 11.0, 10.0, (8.2, 19.0), (15.0, 27.0)),
}

_CORNERS: list[Point] = [(x, y) for x in (-1, 1) for y in (-1, 1)]
_SIX: list[Point] = [*_CORNERS, (-1, 0), (1, 0)]
_EIGHT: list[Point] = [*_CORNERS, *((x, y / 3) for x, y in _CORNERS)]
_PIPS: dict[str, list[Point]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _CORNERS,
    "5": [*_CORNERS, (0, 0)],
    "6": _SIX,
    "7": [*_SIX, (0, -0.5)],
    "8": [*_SIX, (0, -0.5), (0, 0.5)],
    "9": [*_EIGHT, (0, 0)],
    "10": [*_EIGHT, (0, -2 / 3), (0, 2 / 3)],
}


def draw_face(face: DeckCard, style: Style, height: int) -> Image.Image:
    """The card upright and `height` pixels tall, in RGBA with its rounded corners clear."""
    size = (round(height * WIDTH / HEIGHT) * _OVERSAMPLE, height * _OVERSAMPLE)
    scale = size[1] / HEIGHT
    sizes = _SIZES[style.layout]
    ink = style.black if face.suit in ("clubs", "spades") else style.red
    image = Image.new("RGBA", size, (*style.paper, 0))
    pen = Pen(image, scale)
    pen.box((0, 0, size[0] / scale, HEIGHT), 3.4, style.paper, (176, 172, 164), 0.25)

    if face.rank in ("J", "Q", "K", "JOKER"):
        _court(image, face, style, sizes, ink)
    elif face.suit:
        _pips(pen, face.rank, face.suit, sizes, ink)
    for _ in range(2):
        _indices(Pen(image, scale), face, style, sizes, ink)
        image = image.transpose(Image.Transpose.ROTATE_180)
    return image.reduce(_OVERSAMPLE)


def draw_back(height: int) -> Image.Image:
    """A card face down, in the same form as `draw_face` gives."""
    size = (round(height * WIDTH / HEIGHT) * _OVERSAMPLE, height * _OVERSAMPLE)
    white, red = (246, 244, 238), (170, 30, 40)
    image = Image.new("RGBA", size, (*white, 0))
    pen = Pen(image, size[1] / HEIGHT)
    pen.box((0, 0, WIDTH, HEIGHT), 3.4, white)
    pen.box((4, 4, WIDTH - 4, HEIGHT - 4), 2, red)
    for x, y in itertools.product(range(10), range(15)):
        pen.sign("diamonds", (9.2 + 5 * x, 9.4 + 5 * y), 4.6, white)
    return image.reduce(_OVERSAMPLE)


def _indices(pen: Pen, face: DeckCard, style: Style, sizes: _Sizes, ink: Colour) -> None:
    text = dict(zip("AJQK", style.letters, strict=True)).get(face.rank, face.rank)
    for x in (sizes.index_x, WIDTH - sizes.index_x)[: 2 if style.layout == "four-index" else 1]:
        if face.suit is None:
            for row, letter in enumerate(text):
                pen.text(letter, (x, 6.8 + 5.6 * row), 4.6, 4.4, ink, style.weight + 2)
            continue
        widest = sizes.rank * (0.88 if text == "10" else 0.72)
        pen.text(text, (x, 4.2 + sizes.rank / 2), sizes.rank, widest, ink, style.weight)
        pen.sign(face.suit, (x, 5.5 + sizes.rank + sizes.index_sign / 2), sizes.index_sign, ink)


def _pips(pen: Pen, rank: str, suit: Suit, sizes: _Sizes, ink: Colour) -> None:
    if rank == "A":
        pen.sign(suit, (WIDTH / 2, HEIGHT / 2), sizes.pip * (2.2 if suit == "spades" else 1.4), ink)
        return
    for x, y in _PIPS[rank]:
        pen.sign(suit, (WIDTH / 2 + x * sizes.field[0], HEIGHT / 2 + y * sizes.field[1]), sizes.pip, ink, y > 0)


def _court(image: Image.Image, face: DeckCard, style: Style, sizes: _Sizes, ink: Colour) -> None:
    scale = image.height / HEIGHT
    across, down = sizes.frame
    half_scale = scale * down / courts.HEIGHT
    half = courts.figure(face.rank, ink == style.red, style.paper, half_scale)
    if face.suit:
        Pen(half, half_scale).sign(face.suit, (6.6, 7.6), 11.0, ink)
    left, middle = (image.width - half.width) // 2, image.height // 2
    image.paste(half, (left, middle - half.height))
    image.paste(half.transpose(Image.Transpose.ROTATE_180), (left, middle))
    frame = (WIDTH / 2 - across, HEIGHT / 2 - down, WIDTH / 2 + across, HEIGHT / 2 + down)
    Pen(image, scale).box(frame, 0.8, None, (44, 78, 150), 0.35)
