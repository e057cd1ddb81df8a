"""Lays dice and things that are not dice on tables: close crops for the reader, and wide scenes for the finder."""

import cmath
import math

import cv2
import numpy as np

from stakelight.vision.dice import layout
from stakelight.vision.dice.layout import CROP, CROP_RADIUS
from stakelight.vision.types import Image
from training.dice import grounds, lens, makers
from training.dice.laying import Placed, Shadow, any_shadows, any_way, lay, lay_all
from training.dice.makers import Made
from training.dice.props import Props
from training.dice.stock import Stock
from training.ink import RandomSource

SCENE = 128
CLUTTER = 320
MOST_DICE = 20
MIDDLE = (CROP - 1) / 2 * (1 + 1j)
NOT_DICE = {"decoy": 63, "nothing": 8, "part of a die": 11, "several dice": 9, "between dice": 7, "a shadow": 5}

# A crop's label. Places are from its middle, in pixels. `name` is an index into layout.NAMES, or -1 for no die.
LABEL = np.dtype([("name", "i2"), ("top", "c8"), ("right", "c8"), ("lean", "c8"), ("expected_lean", "c8")])


def _reach(die: Made, way: complex) -> float:
    """From a die's middle to its edge, in pixels."""
    alpha = die.cutout.alpha
    places = np.arange(CROP_RADIUS + 1) * way + (len(alpha) - 1) / 2 * (1 + 1j)
    return float((alpha[places.imag.round().astype(int), places.real.round().astype(int)] > 127).sum())


def _packed(dice: list[Made], count: int, rng: RandomSource) -> list[tuple[Made, complex]]:
    """Up to so many dice of one set, pushed together about the first, which is at 0."""
    laid = [(dice[0], 0j)]
    for _ in range(3 * count):
        die, (near, start) = rng.choice(dice[1:]), rng.choice(laid[: rng.choice([1, count])])
        way = cmath.rect(1, near.turn + rng.randrange(4) * math.pi / 2 + rng.gauss(0, rng.choice([0.03, 0.4])))
        hidden = abs((near.lean / way).real) * 0.45  # the side of the farther die
        place = start + way * (_reach(near, way) + _reach(die, -way)) * (rng.uniform(0.98, 1.08) - hidden)
        if len(laid) < count and all(abs(place - other) > 1.2 * CROP_RADIUS for _, other in laid):
            laid.append((die, place))
    return sorted(laid, key=lambda pair: -(pair[1] * dice[0].lean.conjugate()).real)


def _plastic(die: Made) -> Image:
    return np.asarray(np.median(die.cutout.pixels[die.cutout.alpha > 127][::9], axis=0))


class Studio:
    """Each call makes one new set of dice at most, and takes the rest of its picture from things made lately."""

    def __init__(self, stock: Stock, seed: int) -> None:
        self._props = Props(stock, seed)
        for _ in range(20):
            self._props.restock()
            self._new_dice(3)

    def _new_dice(self, count: int) -> list[Made]:
        dice = makers.make(self._props.stock, self._props.rng, count)
        self._props.dice.append(dice[0].cutout)
        if count > 1:
            self._props.sets.append(dice)
        return dice

    def _neighbours(self) -> list[Placed]:
        rng, first = self._props.rng, any_way(self._props.rng, CROP_RADIUS)
        ways = [first * cmath.rect(rng.uniform(1.45, 2.1), at * math.tau / 5) for at in range(5)]
        return [
            (rng.choice(self._props.dice), MIDDLE + way, any_way(rng, rng.uniform(0.8, 1.2)))
            for way in rng.sample(ways, rng.choices(range(5), [55, 20, 12, 8, 5])[0])
        ]

    def crop(self) -> tuple[Image, Image]:
        """A picture for the reader, and its LABEL."""
        rng, label = self._props.rng, np.zeros((), LABEL)
        canvas, shadows = self._props.table(CROP, CROP_RADIUS), any_shadows(rng)
        if rng.chance(0.21):
            self._no_die(canvas, shadows)
            return self.without_a_die(canvas)
        canvas, label[()] = self._die(canvas, shadows)
        return self._photographed(canvas), label

    def clutter(self) -> Image:
        return self._props.clutter(CLUTTER)

    def without_a_die(self, canvas: Image) -> tuple[Image, Image]:
        """A picture for the reader, and its LABEL, from a crop that is centred on no die."""
        rng = self._props.rng
        return self._photographed(canvas), np.array((-1, 0, 0, 0, any_way(rng, rng.triangular(0, 0.62, 0.05))), LABEL)

    def _photographed(self, canvas: Image) -> Image:
        rng = self._props.rng
        side = CROP if rng.chance(0.58) else round(CROP * rng.uniform(0.44, 0.95))
        small = cv2.resize(canvas, (side, side), interpolation=cv2.INTER_AREA)
        small = lens.photograph(small, rng, max(0.4, 1.5 * (side / CROP) ** 2))
        return cv2.resize(small, (CROP, CROP), interpolation=cv2.INTER_CUBIC)

    def _die(self, canvas: Image, shadows: list[Shadow]) -> tuple[Image, tuple[int | complex, ...]]:
        rng = self._props.rng
        dice = self._new_dice(3 if rng.chance(0.2) else 1)
        made, name = dice[0], dice[0].name
        if rng.chance(0.13):
            canvas = grounds.tinted(canvas, _plastic(made), rng)
        things: list[Placed] = [*self._neighbours(), (made.cutout, MIDDLE, 1)]
        if len(dice) > 1:
            things = [(die.cutout, MIDDLE + place, 1) for die, place in _packed(dice, rng.randint(2, 7), rng)]
        lay_all(canvas, things, shadows)
        if rng.chance(0.03):
            right, top = any_way(rng, rng.uniform(2.2, 3.5)), MIDDLE + made.top
            cover = lay(canvas, rng.choice(self._props.hands), MIDDLE + 1j * right * rng.uniform(-3, 16), right)
            if cv2.getRectSubPix(cover, (24, 24), (top.real, top.imag)).mean() > 50:
                name = name[0], None, layout.UNREADABLE
        elif rng.chance(0.05):  # at the picture's edge
            turned, kept = np.rot90(canvas, rng.randrange(4)), round(CROP / 2 + CROP_RADIUS * rng.uniform(0.45, 1.1))
            turned[kept:] = turned[kept]
        right = made.right * (name[1] is not None)
        return canvas, (layout.NAMES.index(name), made.top, right, made.lean, made.expected_lean)

    def _no_die(self, canvas: Image, shadows: list[Shadow]) -> None:
        rng, die = self._props.rng, self._props.rng.choice(self._props.dice)
        form = rng.choices(list(NOT_DICE), list(NOT_DICE.values()))[0]
        if form == "part of a die":
            right = any_way(rng, rng.uniform(2.6, 7))
            lay(canvas, die, MIDDLE + right * any_way(rng, rng.uniform(0, 30)), right)
        elif form in ("several dice", "between dice"):
            laid = _packed(rng.choice(self._props.sets), rng.randint(2, 6), rng)
            among = laid if form == "several dice" else sorted(laid, key=lambda pair: abs(pair[1]))[:2]
            centre = sum(place for _, place in among) / len(among) if len(laid) > 1 else 2 * CROP_RADIUS
            right = any_way(rng, rng.uniform(0.3, 0.52) if form == "several dice" else rng.uniform(1, 1.25))
            lay_all(canvas, [(one.cutout, MIDDLE + (at - centre) * right, right) for one, at in laid], shadows)
        elif form == "a shadow":
            fall = any_way(rng, rng.uniform(1.3, 2))
            long = Shadow(fall, rng.scale(0.02, 0.3), rng.uniform(0.3, 0.9))
            lay(canvas, die, MIDDLE - fall * CROP_RADIUS * rng.uniform(0.8, 1), any_way(rng, 1), [long])
        else:
            if form == "decoy":
                self._props.decoy(canvas, MIDDLE, CROP_RADIUS, shadows)
            lay_all(canvas, self._neighbours(), shadows)

    def scene(self) -> tuple[Image, Image]:
        """A picture for the finder, and a row for each die: x, y and radius. Unused rows are 0."""
        rng, rows, dice = (
            self._props.rng,
            np.zeros((MOST_DICE, 3), np.float32),
            self._props.rng.choice(self._props.sets),
        )
        usual = rng.scale(*layout.FINDER_RADII) if rng.chance(0.9) else rng.scale(26, 70)
        canvas, shadows, alike = self._props.table(SCENE, usual), any_shadows(rng), rng.chance(0.35)
        if alike and rng.chance(0.3):
            canvas = grounds.tinted(canvas, _plastic(dice[0]), rng)

        def anywhere() -> complex:
            return complex(rng.uniform(1, SCENE - 1), rng.uniform(1, SCENE - 1))

        for _ in range(rng.choice([0, 0, 1, 2, 3, 4])):
            self._props.decoy(canvas, anywhere(), min(usual, 26) * rng.scale(0.7, 1.8), shadows)
        laid: list[Placed] = []
        count = 1 if rng.chance(0.15) else rng.randint(0, min(MOST_DICE, round(190 / usual)))
        if alike and count and rng.chance(0.7):
            start, right = anywhere(), any_way(rng, usual / CROP_RADIUS)
            laid = [(die.cutout, start + at * right, right) for die, at in _packed(dice, rng.randint(1, count), rng)]
        for _ in range(count - len(laid)):
            thing = rng.choice(dice).cutout if alike else rng.choice(self._props.dice)
            place, right = anywhere(), any_way(rng, usual / CROP_RADIUS * (1 if alike else rng.uniform(0.82, 1.2)))
            if laid and rng.chance(0.7):
                _, near, other = rng.choice(laid)
                place = near + any_way(rng, (abs(other) + abs(right)) * CROP_RADIUS * rng.uniform(0.74, 1.05))
            if all(abs(place - at) > 0.73 * CROP_RADIUS * (abs(right) + abs(other)) for _, at, other in laid):
                laid.append((thing, place, right))
        lay_all(canvas, laid, shadows)
        for row, (_, place, right) in zip(rows, laid, strict=False):
            row[:] = place.real, place.imag, abs(right) * CROP_RADIUS
        return lens.photograph(canvas, rng, 1.1), rows
