"""Lays dice and things that are not dice on tables: close crops for the reader, and wide scenes for the finder."""

import cmath
import math

import cv2
import numpy as np

from stakelight.vision.dice import layout
from stakelight.vision.dice.layout import CROP, CROP_RADIUS
from stakelight.vision.types import Image
from training.dice import lens, makers
from training.dice.laying import any_shadow, any_way, lay
from training.dice.props import Props
from training.dice.stock import Stock
from training.ink import Cutout, blank

SCENE = 128
MOST_DICE = 12

# A crop's label. Places are from its middle, in pixels. `name` is an index into layout.NAMES, or -1 for no die.
LABEL = np.dtype([("name", "i2"), ("top", "c8"), ("right", "c8"), ("lean", "c8"), ("expected_lean", "c8")])


class Studio:
    """Each call makes one new die at most, and takes the rest of its picture from things made lately."""

    def __init__(self, stock: Stock, seed: int) -> None:
        self._props = Props(stock, seed)
        for _ in range(20):
            self._props.restock()
            self._new_die()

    def _new_die(self) -> makers.Made:
        made = makers.make(self._props.stock, self._props.rng)
        self._props.dice.append(Cutout(made.sprite.pixels, made.sprite.alpha))
        return made

    def crop(self) -> tuple[Image, Image]:
        """A picture for the reader, and its LABEL."""
        rng, label, middle = self._props.rng, np.zeros((), LABEL), (CROP - 1) / 2 * (1 + 1j)
        canvas, shadow, is_die = self._props.table(CROP, CROP_RADIUS), any_shadow(rng), rng.chance(0.77)
        for _ in range(rng.choices([0, 1, 2, 3], [60, 20, 12, 8])[0]):
            place = middle + any_way(rng, CROP_RADIUS * rng.uniform(1.5, 2.2))
            lay(canvas, rng.choice(self._props.dice), place, any_way(rng, rng.uniform(0.8, 1.2)), shadow)
        if is_die:
            made = self._new_die()
            name, top = made.name, made.sprite.top
            if rng.chance(0.06):  # black on black, or white on white
                plastic = np.median(made.sprite.pixels[made.sprite.alpha > 127][::9], axis=0)
                canvas = cv2.addWeighted(canvas, 0.05, blank(CROP, CROP, plastic.tolist()), rng.uniform(0.6, 1), 0)
            lay(canvas, self._props.dice[-1], middle, 1, shadow)
            if rng.chance(0.04):
                right = any_way(rng, rng.uniform(2.2, 3.5))
                cover = lay(
                    canvas, rng.choice(self._props.hands), middle + 1j * right * rng.uniform(-3, 16), right, None
                )
                if cv2.getRectSubPix(cover, (24, 24), ((middle + top).real, (middle + top).imag)).mean() > 50:
                    name = name[0], None, layout.UNREADABLE
            elif rng.chance(0.04):  # at the picture's edge
                turned, kept = (
                    np.rot90(canvas, rng.randrange(4)),
                    round(CROP / 2 + CROP_RADIUS * rng.uniform(0.6, 1.1)),
                )
                turned[kept:] = turned[kept]
            label[()] = layout.NAMES.index(name), top, made.right * (name[1] is not None), made.lean, made.expected_lean
        else:
            label[()] = -1, 0, 0, 0, any_way(rng, rng.uniform(0, 0.6))
            if rng.chance(0.07):  # nor is a pip or a numeral of a much larger die
                right = any_way(rng, rng.uniform(3, 7))
                lay(
                    canvas,
                    rng.choice(self._props.dice),
                    middle + right * any_way(rng, rng.uniform(0, 30)),
                    right,
                    None,
                )
            elif rng.chance(0.08):  # a huddle of smaller dice is not one die
                first, count = any_way(rng, CROP_RADIUS * 0.6), rng.randint(2, 4)
                for number in range(count):
                    place = middle + first * cmath.rect(1, number * math.tau / count)
                    lay(canvas, rng.choice(self._props.dice), place, any_way(rng, rng.uniform(0.35, 0.5)), shadow)
            elif rng.chance(0.9):
                self._props.decoy(canvas, middle, CROP_RADIUS, shadow)
        side = CROP if rng.chance(0.65) else round(CROP * rng.uniform(0.5 if is_die else 0.35, 0.95))
        small = cv2.resize(canvas, (side, side), interpolation=cv2.INTER_AREA)
        return cv2.resize(
            lens.photograph(small, rng, max(0.4, 1.5 * (side / CROP) ** 2)),
            (CROP, CROP),
            interpolation=cv2.INTER_CUBIC,
        ), label

    def scene(self) -> tuple[Image, Image]:
        """A picture for the finder, and a row for each die: x, y and radius. Unused rows are 0."""
        rng, rows = self._props.rng, np.zeros((MOST_DICE, 3), np.float32)
        usual = rng.scale(*layout.FINDER_RADII) if rng.chance(0.88) else rng.scale(26, 70)
        canvas, shadow = self._props.table(SCENE, usual), any_shadow(rng)

        def anywhere() -> complex:
            return complex(rng.uniform(2, SCENE - 2), rng.uniform(2, SCENE - 2))

        for _ in range(rng.choice([0, 1, 2, 3, 4])):
            self._props.decoy(canvas, anywhere(), min(usual, 26) * rng.scale(0.7, 1.8), shadow)
        laid: list[tuple[complex, float]] = []
        for _ in range(rng.randint(0, min(MOST_DICE, round(170 / usual)))):
            radius, place = usual * rng.uniform(0.85, 1.18), anywhere()
            if laid and rng.chance(0.7):
                near, reach = rng.choice(laid)
                place = near + any_way(rng, (reach + radius) * rng.uniform(0.76, 1.05))
            if all(abs(place - other) > 0.75 * (radius + reach) for other, reach in laid):
                lay(canvas, rng.choice(self._props.dice), place, any_way(rng, radius / CROP_RADIUS), shadow)
                rows[len(laid)] = place.real, place.imag, radius
                laid.append((place, radius))
        return lens.photograph(canvas, rng, 1.1), rows
