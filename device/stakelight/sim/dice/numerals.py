"""What is printed on each face of a die."""

import cmath
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from stakelight.sim.dice.solids import Solid
from stakelight.vision.types import Image

TILE = 96
"""Pixels across the square that holds one face's print. The face's farthest corner is half of this from its centre."""

# In the die's radii, on a usual set.
HEIGHTS = {4: 0.38, 6: 0.65, 8: 0.56, 10: 0.6, 100: 0.46, 12: 0.56, 20: 0.4}
WIDEST = {4: 0.32, 6: 0.8, 8: 0.55, 10: 0.62, 100: 0.72, 12: 0.66, 20: 0.5}

_PIP_PAIRS = {1: (), 2: (1 + 1j,), 4: (1 + 1j, 1 - 1j), 6: (1 + 1j, 1 - 1j, 1)}


@dataclass(frozen=True)
class Lettering:
    """A maker's choices. Lengths are shares of a numeral's height unless they say otherwise."""

    digits: Mapping[str, Image]
    """8-bit masks of one height, cropped to their ink."""
    size: float = 1.0
    squeeze: float = 1.0
    gap: float = 0.08
    shift: float = 0.0
    """Down the face."""
    turn: float = 0.0
    """Clockwise from pointing at a corner, or on a d6 at an edge, in radians."""
    mark: Literal["dot", "line", "none"] = "dot"
    """What tells 6 from 9."""
    mark_size: float = 0.17
    mark_gap: float = 0.1
    ten: str = "0"
    small_nought: float = 1.0
    """The size of a percentile die's second digit."""
    bottom_read: bool = False
    pip: float = 0.0
    """A pip's radius as a share of the face's width, or 0 for numerals."""
    pip_spread: float = 0.26
    lone_pip: float = 1.0
    """How much larger the pip of the 1 is."""
    pair: complex = 1
    """How the pips of the 2 are drawn in and turned. On many dice they lie close, or straight across."""
    six_width: float = 1.0
    """The gap between the rows of the 6, as a share of their length."""


def text_of(sides: int, value: int, lettering: Lettering) -> str:
    return f"{value:02}" if sides == 100 else lettering.ten if (sides, value) == (10, 10) else str(value)


def on_tile(die: Solid, face: int) -> Image:
    """The face's corners, in the pixels of its print."""
    spokes = die.corners[face] - die.centres[face]
    return np.asarray((spokes @ np.array([die.rights[face], die.downs[face]]).T / die.reach + 1) * TILE / 2)


def stamp(tile: Image, mask: Image, place: complex, height: float, turn: float = 0, squeeze: float = 1) -> None:
    """Print a mask so many pixels high, with its middle at a place measured from the tile's."""
    size = max(1, round(mask.shape[1] * height / mask.shape[0] * squeeze)), max(1, round(height))
    small = cv2.resize(mask, size, interpolation=cv2.INTER_AREA if 2 * height < len(mask) else cv2.INTER_LINEAR)
    right = cmath.rect(1, turn)
    start = place + (TILE - 1) / 2 * (1 + 1j) - right * complex(size[0] - 1, size[1] - 1) / 2
    warp = np.array([[right.real, -right.imag, start.real], [right.imag, right.real, start.imag]])
    cv2.max(tile, cv2.warpAffine(small, warp, (TILE, TILE)), tile)


def _word(text: str, sides: int, lettering: Lettering) -> Image:
    first = lettering.digits[text[0]]
    if len(text) == 1:
        return first
    second, share = lettering.digits[text[1]], lettering.small_nought if sides == 100 else 1
    if share < 1:
        second = cv2.resize(second, None, fx=share, fy=share)
    word = np.zeros((len(first), first.shape[1] + round(lettering.gap * len(first)) + second.shape[1]), np.uint8)
    top = (len(first) - len(second)) // 2
    word[:, : first.shape[1]] = first
    word[top : top + len(second), -second.shape[1] :] = second
    return word


def _fixed(place: complex) -> tuple[int, int]:
    """A place from the tile's middle, in the sixteenths of a pixel that OpenCV draws with."""
    return round((place.real + (TILE - 1) / 2) * 16), round((place.imag + (TILE - 1) / 2) * 16)


def _numeral(tile: Image, die: Solid, value: int, lettering: Lettering, place: complex, turn: float) -> None:
    text, scale = text_of(die.sides, value, lettering), TILE / 2 / die.reach
    word, height = _word(text, die.sides, lettering), HEIGHTS[die.sides] * lettering.size * scale
    natural = word.shape[1] / len(word) * height
    width = min(natural * lettering.squeeze, WIDEST[die.sides] * scale * math.sqrt(lettering.size))
    right, mark = cmath.rect(1, turn), lettering.mark if text in ("6", "9") else "none"
    thick, gap = lettering.mark_size * height, lettering.mark_gap * height
    if mark == "line":
        place, height = place - 1j * right * gap, height * 0.93
        ends = [_fixed(place + right * complex(side * width * 0.4, height / 2 + gap + thick * 0.3)) for side in (-1, 1)]
        cv2.line(tile, ends[0], ends[1], (255,), max(1, round(thick * 0.55)), cv2.LINE_AA, 4)
    elif mark == "dot":
        place -= right * gap / 2
        dot = place + right * complex(width / 2 + gap + thick * 0.2, (height - thick) / 2)
        cv2.circle(tile, _fixed(dot), round(thick * 8), (255,), -1, cv2.LINE_AA, 4)
    stamp(tile, word, place, height, turn, width / natural)


def _pips(tile: Image, value: int, lettering: Lettering) -> None:
    side = TILE / math.sqrt(2)
    places = [way * place for place in _PIP_PAIRS[max(1, value - value % 2)] for way in (1, -1)] + [0j] * (value % 2)
    radius = side * lettering.pip * (lettering.lone_pip if value == 1 else 1)
    for usual in places:
        place = {2: usual * lettering.pair, 6: complex(usual.real * lettering.six_width, usual.imag)}.get(value, usual)
        middle = _fixed(place * side * lettering.pip_spread * cmath.rect(1, lettering.turn))
        cv2.circle(tile, middle, round(radius * 16), (255,), -1, cv2.LINE_AA, 4)


def face_print(die: Solid, face: int, values: Sequence[int], lettering: Lettering) -> Image:
    """The ink on one face. `values` has each face's number; on a d4, what is rolled when that face is underneath."""
    tile = np.zeros((TILE, TILE), np.uint8)
    if lettering.pip:
        _pips(tile, values[face], lettering)
    elif die.sides == 4:
        for corner, (x, y) in zip(die.corners[face], on_tile(die, face) - TILE / 2, strict=True):
            spoke, value = complex(x, y), values[int((die.normals @ corner).argmin())]
            out = (-0.27 if lettering.bottom_read else 0.42) - lettering.shift / 3
            _numeral(tile, die, value, lettering, spoke * out, cmath.phase(spoke * 1j))
    else:
        down = lettering.shift * HEIGHTS[die.sides] * TILE / 2 / die.reach
        _numeral(tile, die, values[face], lettering, 1j * down, lettering.turn)
    return tile
