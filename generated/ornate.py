"""Dice in styles that the reader never trained on: runes, Roman and segmented numerals, rays and rings, and logos."""

import cmath
import math
import random
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
import PIL.Image

from generated.deals import props
from generated.deals.camera import CheapCamera, Optics
from stakelight.sim.art.sprites import Placement, lay, sprite
from stakelight.sim.dice import numerals, paint, solids
from stakelight.sim.dice.numerals import TILE
from stakelight.sim.dice.pieces import PLASTICS, Die, free_place
from stakelight.vision.dice.layout import FACES
from stakelight.vision.dice.recogniser import expected_lean
from stakelight.vision.frames import decode
from stakelight.vision.types import Image

SIZE = 1280 + 720j
STYLES = ("runes", "roman", "segments", "rays", "rings", "logo")
_SEGMENTS = ("abcdef", "bc", "abged", "abgcd", "fgbc", "afgcd", "afgecd", "abc", "abcdefg", "abfgcd")
_ENDS = {"a": (0, 1), "b": (1, 3), "c": (3, 5), "d": (4, 5), "e": (2, 4), "f": (0, 2), "g": (2, 3)}


@dataclass(frozen=True)
class Design:
    """One die. `seed` invents its runes or its logo."""

    style: str
    sides: int
    seed: int


def _strokes(lines: list[list[tuple[int, int]]], width: int, thickness: int) -> Image:
    mask = np.zeros((64, width), np.uint8)
    cv2.polylines(mask, [np.array(line) for line in lines], False, (255,), thickness, cv2.LINE_AA)
    return mask


def _written(text: str, font: int) -> Image:
    mask = np.zeros((100, 360), np.uint8)
    cv2.putText(mask, text, (10, 75), font, 2.4, (255,), 5, cv2.LINE_AA)
    x, y, width, height = cv2.boundingRect(mask)
    return cv2.resize(mask[y : y + height, x : x + width], (round(width * 64 / height), 64))


def _digit(style: str, digit: int) -> Image:
    if style != "segments":
        return _written(str(digit), cv2.FONT_HERSHEY_DUPLEX)
    corners = [(x, y) for y in (5, 32, 59) for x in (5, 33)]
    return _strokes([[corners[end] for end in _ENDS[name]] for name in _SEGMENTS[digit]], 38, 8)


def _sign(design: Design, value: int) -> Image:
    chance = random.Random(design.seed * 100 + value)
    if design.style == "roman":
        ones = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")[value % 10]
        word = _written("X" * (value // 10) + ones, cv2.FONT_HERSHEY_DUPLEX)
        return np.vstack([word, np.zeros_like(word[:6]), np.full_like(word[:7], 255)])  # a bar tells IX from XI
    points = [(x, y) for x in (6, 26, 46) for y in (6, 23, 41, 58)]
    sign = _strokes([chance.sample(points, 3), chance.sample(points, 3)], 52, 6)
    if design.style == "logo":
        cv2.circle(sign, chance.choice(points[5:7]), 14, (255,), -1, cv2.LINE_AA)
    return sign


@cache
def _print(design: Design, face: int) -> Image:
    solid, values = solids.solid(design.sides), FACES[design.sides]
    if design.style in ("runes", "roman") or (design.style == "logo" and values[face] == design.sides):
        tile, sign, scale = np.zeros((TILE, TILE), np.uint8), _sign(design, values[face]), TILE / 2 / solid.reach
        height, widest = numerals.HEIGHTS[design.sides] * scale * 1.1, numerals.WIDEST[design.sides] * scale * 1.1
        numerals.stamp(tile, sign, 0, height, 0, min(1, widest / (sign.shape[1] / len(sign) * height)))
        return tile
    digits = {str(digit): _digit(design.style, digit) for digit in range(10)}
    tile = numerals.face_print(solid, face, values, numerals.Lettering(digits))
    ornament, inside, middle = np.zeros_like(tile), np.zeros_like(tile), (TILE // 2, TILE // 2)
    for step in range(1, 15):
        if design.style == "rays":
            ends = [cmath.rect(length, step * math.tau / 14) + complex(*middle) for length in (9, TILE)]
            cv2.polylines(ornament, [np.array([(end.real, end.imag) for end in ends], np.int32)], False, (255,), 2)
        elif design.style == "rings":
            cv2.circle(ornament, middle, 7 * step, (255,), 2)
    cv2.fillConvexPoly(inside, numerals.on_tile(solid, face).astype(np.int32), (255,))
    return cv2.max(tile, cv2.subtract(ornament & inside, cv2.dilate(tile, np.ones((3, 3), np.uint8))))


def thrown(design: Design, faces: list[int], chance: random.Random) -> tuple[Image, list[Die]]:
    """A cheap camera's picture of that die once for each face, each at a place and turn of its own."""
    view, dice = (
        props.table(("felt", "dark wood")[design.seed % 2], (int(SIZE.real), int(SIZE.imag))).copy(),
        list[Die](),
    )
    solid, (body, ink), lamp = solids.solid(design.sides), PLASTICS[design.seed % len(PLASTICS)], cmath.rect(0.7, -2.2)
    for face in faces:
        dice.append(die := free_place(Die(design.sides, face), dice, SIZE, chance))
        radius, top = die.radius(SIZE.real), FACES[design.sides].index(face)
        colours = np.full((paint.side_for(radius),) * 2 + (3,), body, np.uint8)
        finish = paint.Finish(colours, ink, 0.45 + 0.6 * paint.facing(lamp), 0.3 * paint.facing(lamp * 0.8) ** 80)
        rotation = solids.resting(solid, top, chance.uniform(0, math.tau), expected_lean(die.place, SIZE))
        drawn = paint.paint(solid, rotation, top, lambda face: _print(design, face), finish, radius)
        rgba = np.dstack([cv2.cvtColor(drawn.pixels, cv2.COLOR_BGR2RGB), drawn.alpha])
        cutout = sprite(PIL.Image.fromarray(rgba), radius / 8, round(radius / 7))
        lay(view, cutout, Placement(round(die.place.real), round(die.place.imag)))
    optics = Optics(chance.uniform(0.6, 1), noise=chance.uniform(1.5, 4))
    return decode(CheapCamera(chance.randrange(1000)).shoot(view, optics)), dice
