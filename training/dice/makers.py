"""Invents dice: a numbering, a typeface, ornament, a plastic or a metal, and lamps."""

import cmath
import colorsys
import math
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from device.sim.dice import numerals, paint, solids
from device.sim.dice.numerals import TILE, Lettering
from device.sim.dice.paint import Colour, Finish, Painted
from device.vision.dice import layout
from device.vision.types import Image
from training.dice.stock import Stock
from training.ink import Luck

SHARES = {4: 16, 6: 21, 8: 13, 10: 13, 100: 13, 12: 11, 20: 22}
# Most d20s: each number's neighbours, clockwise from its upper left.
D20_NEIGHBOURS = (
    *((7, 19, 13), (12, 18, 20), (17, 16, 19), (18, 11, 14), (18, 15, 13), (9, 16, 14), (15, 17, 1)),
    *((16, 10, 20), (6, 11, 19), (17, 12, 8), (9, 4, 13), (10, 15, 2), (11, 5, 1), (4, 6, 20)),
    *((5, 12, 7), (6, 3, 8), (10, 3, 7), (5, 4, 2), (3, 9, 1), (2, 14, 8)),
)
GOLD, SILVER, COPPER = (70, 170, 215), (190, 190, 190), (70, 115, 195)


@dataclass(frozen=True)
class Made:
    sprite: Painted
    name: tuple[int, int | None, str]
    """One of `layout.NAMES`."""
    right: complex
    """Rightwards as the top numeral reads, or as a d4's plainest face does. 0 when there is no way up."""
    lean: complex
    expected_lean: complex
    """The part of the lean that comes of the die's place under the lens, as well as the box can know it."""


@cache
def _usual_d20() -> tuple[list[int], list[float]]:
    """Each face's number, and how far its numeral is turned."""
    die = solids.solid(20)
    edges = die.corners + np.roll(die.corners, 1, axis=1)  # clockwise from the upper left
    beyond = [
        [next(n for n in np.argsort(-die.normals @ edge) if n != face) for edge in edges[face]] for face in range(20)
    ]
    values, thirds, waiting = {0: 1}, {0: 0}, [0]
    for face in waiting:
        for side, value in enumerate(D20_NEIGHBOURS[values[face] - 1]):
            other = beyond[face][(side + thirds[face]) % 3]
            if other not in values:
                values[other] = value
                thirds[other] = beyond[other].index(face) - D20_NEIGHBOURS[value - 1].index(values[face])
                waiting.append(other)
    return [values[face] for face in range(20)], [thirds[face] * math.tau / 3 for face in range(20)]


def _numbering(sides: int, luck: Luck) -> tuple[list[int], list[float]]:
    values = luck.sample(layout.FACES[sides], len(layout.FACES[sides]))
    if sides == 20 and luck.chance(0.6):
        return _usual_d20()
    if sides == 6:
        values = [luck.choice([value, 7 - value]) for value in luck.sample([1, 2, 3], 3)]
        values += [7 - value for value in values[::-1]]
    elif sides in (10, 100) and luck.chance(0.8):
        values.sort(key=lambda value: value // (sides // 10) % 2)
        values = [values[face // 2 + face % 2 * 5] for face in range(10)]
    ways = {6: 4, 12: 5, 20: 3}.get(sides, 1)
    return values, [luck.randrange(ways) * math.tau / ways for _ in values]


def _lettering(stock: Stock, sides: int, luck: Luck, ornate: bool) -> Lettering:
    pips = sides == 6 and not ornate and luck.chance(0.5)
    turns = {100: (0.65, luck.choice([1, -1]) * math.pi / 2), 12: (0.15, math.pi / 5), 6: (0.06, math.pi / 4)}
    chance, turn = turns.get(sides, (0.02, math.pi))
    spread = luck.uniform(0.19, 0.3)
    return Lettering(
        luck.choice(stock.ornate_fonts if ornate and luck.chance(0.7) else stock.fonts),
        size=luck.uniform(0.62, 1.05) if ornate else luck.triangular(0.76, 1.3),
        squeeze=luck.triangular(0.68, 1.25, 0.95),
        gap=luck.uniform(0.02, 0.17),
        shift=luck.gauss(-0.07 if sides in (10, 100) else 0, 0.07),
        turn=turn if luck.chance(chance) and not pips else 0,
        mark="none" if sides in (6, 8) and luck.chance(0.5) else luck.choice(["dot", "line"]),
        mark_size=luck.uniform(0.13, 0.24),
        mark_gap=luck.uniform(0.05, 0.14),
        ten="10" if luck.chance(0.15) else "0",
        small_nought=luck.uniform(0.6, 0.9) if luck.chance(0.15) else 1,
        bottom_read=luck.chance(0.35),
        pip=luck.uniform(0.055, min(0.125, spread * 0.46)) if pips else 0,
        pip_spread=spread,
        lone_pip=luck.uniform(1.2, 2) if luck.chance(0.25) else 1,
    )


def _ornament(stock: Stock, die: solids.Solid, luck: Luck) -> tuple[Image, Image]:
    """Scrollwork that gives way to the numeral, and the inside of the face."""
    corners, middle = numerals.on_tile(die, 0) - TILE / 2, (TILE // 2, TILE // 2)
    inside, lines = np.zeros((2, TILE, TILE), np.uint8)
    inset = luck.uniform(0.72, 0.95)
    cv2.fillConvexPoly(inside, (corners * inset + middle).astype(np.int32), (255,))
    for share in (inset, inset * luck.uniform(0.72, 0.88))[: luck.choice([0, 1, 1, 2])]:
        cv2.polylines(lines, [(corners * share + middle).astype(np.int32)], True, (255,), luck.randint(1, 3))
    scrolls = stock.patch(stock.scrolls, luck, TILE, luck.uniform(0.7, 1.5)) * np.uint8(luck.chance(0.85))
    if luck.chance(0.6):
        scrolls[:, TILE // 2 :] = scrolls[:, : TILE // 2][:, ::-1]
    if luck.chance(0.35):
        ring = round(numerals.HEIGHTS[die.sides] * TILE / 2 / die.reach * luck.uniform(0.5, 0.72))
        cv2.circle(scrolls, middle, ring, (0,), -1)
        cv2.circle(scrolls, middle, ring, (255,), luck.randint(1, 3))
    return cv2.max(cv2.min(scrolls, inside), lines), inside


def _plastic(luck: Luck) -> Colour:
    form = luck.choices(["colour", "pale", "dark"], [62, 20, 18])[0]
    depth, value = {
        "colour": (luck.triangular(0.1, 1, 0.95), luck.uniform(0.25, 1)),
        "pale": (luck.uniform(0, 0.25), luck.uniform(0.75, 1)),
        "dark": (luck.uniform(0, 0.6), luck.uniform(0.03, 0.22)),
    }[form]
    red, green, blue = colorsys.hsv_to_rgb(luck.random(), depth, value * 255)
    return blue, green, red


def _grey(colour: Colour) -> float:
    return 0.15 * colour[0] + 0.55 * colour[1] + 0.3 * colour[2]


def _finish(stock: Stock, luck: Luck, pips: bool) -> Finish:
    side = paint.side_for(layout.CROP_RADIUS)
    form = luck.choices(["solid", "marbled", "speckled", "clear", "metal"], [30, 32, 13, 17, 8])[0]
    base = luck.near(luck.choice([GOLD, SILVER, COPPER, (70, 70, 70)]), 25) if form == "metal" else _plastic(luck)
    while True:
        ink = luck.choices([(245, 245, 245), (15, 15, 15), GOLD, SILVER, _plastic(luck)], [34, 30, 22, 3, 11])[0]
        if abs(_grey(ink) - _grey(base)) > luck.uniform(45, 115):
            break
    paler, darker = luck.uniform(0.05, 0.55), luck.uniform(0.3, 0.95)
    stops = np.array([np.multiply(base, darker), base, np.add(base, np.subtract(255, base) * paler)])
    if form != "clear" and luck.chance(0.45):
        stops[luck.choice([0, 2])] = _plastic(luck)
    if form in ("solid", "metal"):
        stops = base + (stops - base) * luck.scale(0.02, 0.25)
    ramp = cv2.resize(stops.astype(np.uint8)[:, None], (1, 384))[64:320]
    grain = stock.patch(stock.speckles if form == "speckled" else stock.marbles, luck, side, luck.scale(0.6, 2.2))
    body = cv2.applyColorMap(grain, np.ascontiguousarray(ramp))
    if form in ("clear", "marbled") and luck.chance(0.25):  # glitter
        glitter = stock.patch(stock.speckles, luck, side, 0.8)
        body = cv2.add(body, cv2.cvtColor(cv2.subtract(glitter, np.full_like(glitter, 170)), cv2.COLOR_GRAY2BGR))

    lamps = [cmath.rect(luck.triangular(0, 1.4, 0.5), luck.uniform(0, math.tau)) for _ in range(luck.randint(1, 3))]
    ambient = luck.triangular(0.1, 1, 0.55)
    matt = ambient + (1.05 - ambient) * paint.facing(lamps[0]) * luck.uniform(0.9, 1.35)
    gloss = np.zeros_like(matt)
    for lamp in lamps:
        gloss += paint.facing(lamp / 2 * luck.uniform(0.8, 1.8)) ** luck.scale(15, 500) * luck.scale(0.05, 0.9)
    room = luck.clouds((luck.randint(4, 10),) * 2, (paint.BALL, paint.BALL))
    gloss += np.maximum(0, room) * luck.scale(0.005, 0.12)
    if form in ("metal", "clear"):
        matt *= np.exp(room * luck.uniform(0.08, 0.45 if form == "metal" else 0.3))
    return Finish(
        body,
        luck.near(ink, 14),
        matt,
        gloss,
        luck.near((240, 240, 240), 15),
        roundness=luck.uniform(0.02, 0.24) if pips else luck.triangular(0, 0.15, 0.04),
        softness=luck.scale(0.008, 0.07),
        relief=luck.scale(0.05, 0.9),
        bulge=luck.scale(0.015, 0.2),
        ghosts=luck.uniform(0.08, 0.5) if form == "clear" else 0,
        rim=luck.uniform(0.15, 1) if luck.chance(0.1) else 0,
    )


def _leans(luck: Luck, sides: int) -> tuple[complex, complex]:
    """A die's lean, and the lean expected of it. Cameras tip, lenses differ, and pictures are cropped."""
    place = cmath.rect(luck.triangular(0, 0.62, 0.05), luck.uniform(0, math.tau))
    tip = luck.choices([0.05, 0.15, 0.36], [42, 33, 25 if sides != 4 else 60])[0]
    share = luck.uniform(0.75, 1.1) if luck.chance(0.7) else luck.uniform(0.1, 0.8)
    tipped = complex(luck.gauss(0, tip), luck.gauss(0, tip))
    most = {20: 0.4, 10: 0.5, 100: 0.5, 12: 0.55, 4: 0.85}.get(sides, 0.68)  # past this, even a person needs the table
    tipped *= min(1, most * luck.uniform(0.8, 1) / abs(tipped))
    lean = place * share + tipped
    return lean * min(1, 0.9 / abs(lean)), place


def make(stock: Stock, luck: Luck) -> Made:
    sides = luck.choices(list(SHARES), list(SHARES.values()))[0]
    die = solids.solid(sides, luck.choice([0.62, 0.645, 0.666, 0.69]) if sides in (10, 100) else solids.D10_RISE)
    ornate = luck.chance(0.17 if sides != 4 else 0.06)
    lettering, (values, turns) = _lettering(stock, sides, luck, ornate), _numbering(sides, luck)
    top = luck.randrange(len(values))
    if sides in (10, 12, 20) and luck.chance(0.08):
        top = values.index(luck.choice([6, 9]))
    logo = None
    if sides != 4 and luck.chance(0.25 if ornate else 0.1):
        logo = top if luck.chance(0.2) else luck.randrange(len(values))
    scrolls, inside = _ornament(stock, die, luck) if ornate else (None, None)
    halo, raised, icon = np.ones((luck.randint(3, 9),) * 2, np.uint8), luck.chance(0.3), luck.choice(stock.icons)

    def prints(face: int) -> Image:
        if face == logo:
            tile: Image = np.zeros((TILE, TILE), np.uint8)
            numerals.stamp(tile, icon, 0, numerals.HEIGHTS[sides] * TILE / 2 / die.reach * 1.15, turns[face])
        else:
            tile = numerals.face_print(die, face, values, replace(lettering, turn=lettering.turn + turns[face]))
        if scrolls is None or inside is None:
            return tile
        tile = cv2.max(tile, cv2.subtract(scrolls, cv2.dilate(tile, halo)))
        return cv2.subtract(inside, tile) if raised else tile

    turn, (lean, expected) = luck.uniform(0, math.tau), _leans(luck, sides)
    rotation, finish = solids.resting(die, top, turn, lean), _finish(stock, luck, bool(lettering.pip))
    sprite = paint.paint(die, rotation, top, prints, finish, layout.CROP_RADIUS, luck.scale(5, 40))
    value, right = values[top], 0j
    if top == logo:
        return Made(sprite, (sides, None, layout.UNREADABLE), right, lean, expected)
    if lettering.pip:
        sign = f"{value} pips"
    elif sides == 4:
        x, y, _ = max(die.normals @ rotation.T, key=lambda normal: normal[2])
        sign, right = f"d4 {value}", cmath.rect(1, math.atan2(y, x) - math.pi / 2)
    else:
        sign, right = numerals.text_of(sides, value, lettering), cmath.rect(1, turn + lettering.turn + turns[top])
    return Made(sprite, (sides, value, sign), right, lean, expected)
