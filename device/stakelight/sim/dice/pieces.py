"""The simulator's own set of dice, and how one of them lies or tumbles on a frame."""

import cmath
import math
import random
import re
from dataclasses import dataclass, replace
from functools import cache, lru_cache

import cv2
import numpy as np
import PIL.Image
from PIL import ImageDraw, ImageFont

from stakelight.base.errors import StakelightError
from stakelight.sim.art.sprites import Placement, lay, sprite
from stakelight.sim.dice import numerals, paint, solids
from stakelight.vision.dice.layout import FACES
from stakelight.vision.dice.recogniser import expected_lean
from stakelight.vision.frames import size_of
from stakelight.vision.types import Image

RADII_MM = {4: 13.5, 6: 13, 8: 13, 10: 12.5, 100: 12.5, 12: 11.5, 20: 12.6}
VIEW_MM = 370
"""The width of table in a frame, as a Camera Module 3 sees it from 29 cm."""
_WHITE, _BLACK, _GOLD = (245, 245, 245), (25, 22, 22), (110, 205, 245)
PLASTICS = (
    ((45, 40, 200), _WHITE),
    ((190, 100, 30), _WHITE),
    ((215, 230, 238), _BLACK),
    ((40, 170, 240), _BLACK),
    ((140, 45, 105), _GOLD),
    ((170, 170, 40), _BLACK),
)
"""A body and an ink, as blue, green and red."""


class NoSuchDie(StakelightError):
    """A die or a face that does not exist."""


@dataclass(frozen=True)
class Die:
    sides: int
    face: int
    plastic: int = 0
    place: complex = 0
    """In pixels."""
    turn: float = 0
    tumble: complex = 0
    """How far it is tipped from lying flat, and which way, in radians."""

    def __str__(self) -> str:
        return f"d{self.sides}:{self.face}" + " (cocked)" * bool(self.tumble)

    def radius(self, width: float) -> float:
        """In the pixels of a frame that wide."""
        return RADII_MM[self.sides] * width / VIEW_MM


def die_named(name: str, chance: random.Random) -> Die:
    """`d8:5` is a d8 that shows 5, and `d8` one that shows anything."""
    parts = re.fullmatch(r"d(\d{1,3})(?::(\d{1,2}))?", name.strip().lower())
    if not parts or int(parts[1]) not in FACES:
        raise NoSuchDie(f"{name[:20]!r} is not a die. Name d4, d6, d8, d10, d12, d20 or d100, or a face too: d8:5.")
    faces = FACES[int(parts[1])]
    if parts[2] and int(parts[2]) not in faces:
        raise NoSuchDie(
            f"A d{parts[1]} has no {parts[2]}. Its faces are {faces[0]}, {faces[1]} and so on to {faces[-1]}."
        )
    face = int(parts[2]) if parts[2] else chance.choice(faces)
    return Die(int(parts[1]), face, chance.randrange(len(PLASTICS)), turn=chance.uniform(0, math.tau))


def free_place(die: Die, others: list[Die], size: complex, chance: random.Random) -> Die:
    """The die somewhere in the middle part of a frame of that size, at most touching the others."""
    while True:
        place = complex(chance.uniform(0.14, 0.86) * size.real, chance.uniform(0.16, 0.84) * size.imag)
        if is_clear(placed := replace(die, place=place), others, size.real):
            return placed


def is_clear(die: Die, others: list[Die], width: float) -> bool:
    return all(abs(die.place - other.place) > 0.95 * (die.radius(width) + other.radius(width)) for other in others)


def rolling(die: Die, start: complex, share: float, width: float) -> Die:
    """The die when that share of the time of its roll from `start` has passed. It slows as it goes."""
    left = (start - die.place) * (1 - min(1, share)) ** 2
    return replace(die, place=die.place + left, tumble=die.tumble + left / die.radius(width) / 1.5) if left else die


@cache
def _digits() -> dict[str, Image]:
    digits = {}
    for digit in "0123456789":
        mask = PIL.Image.new("L", (100, 100))
        ImageDraw.Draw(mask).text((15, 5), digit, 255, ImageFont.load_default(64), stroke_width=1)
        ink = mask.crop(mask.getbbox())
        digits[digit] = np.asarray(ink.resize((ink.width, 48)))
    return digits


@lru_cache(maxsize=24)
def _cutout(die: Die, size: complex) -> Image:
    solid, radius, (body, ink) = solids.solid(die.sides), die.radius(size.real), PLASTICS[die.plastic]
    pips = die.sides == 6 and die.plastic % 2 == 0
    lettering, values = numerals.Lettering(_digits(), mark="line", pip=0.095 * pips), FACES[die.sides]
    side, lamp = paint.side_for(radius), cmath.rect(0.7, -2.2)
    colours = np.full((side, side, 3), body, np.uint8)
    light = 0.45 + 0.6 * paint.facing(lamp), 0.3 * paint.facing(lamp * 0.8) ** 80
    finish, top = paint.Finish(colours, ink, *light, roundness=0.15 if pips else 0.05), values.index(die.face)
    rotation = solids.resting(solid, top, die.turn, expected_lean(die.place, size) + die.tumble)
    drawn = paint.paint(
        solid, rotation, top, lambda face: numerals.face_print(solid, face, values, lettering), finish, radius
    )
    rgba = np.dstack([cv2.cvtColor(drawn.pixels, cv2.COLOR_BGR2RGB), drawn.alpha])
    return sprite(PIL.Image.fromarray(rgba), radius / 8, round(radius / 7))


def lay_die(frame: Image, die: Die, smear: complex = 0) -> None:
    place = Placement(round(die.place.real), round(die.place.imag))
    lay(frame, _cutout(die, size_of(frame)), place, (smear.real, smear.imag))
