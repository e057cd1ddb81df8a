"""Invents dice: a numbering, a typeface, ornament, a plastic or a metal, and lamps."""

import cmath
import colorsys
import math
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from stakelight.sim.dice import numerals, paint, solids
from stakelight.sim.dice.numerals import TILE, Lettering
from stakelight.sim.dice.paint import Colour, Finish
from stakelight.vision.dice import layout
from stakelight.vision.types import Image
from training.dice.stock import Stock
from training.ink import Cutout, RandomSource, fit

SHARES = {4: 16, 6: 40, 8: 16, 10: 18, 100: 10, 12: 10, 20: 21}
# Most d20s: each number's neighbours, clockwise from its upper left.
D20_NEIGHBOURS = (
    *((7, 19, 13), (12, 18, 20), (17, 16, 19), (18, 11, 14), (18, 15, 13), (9, 16, 14), (15, 17, 1)),
    *((16, 10, 20), (6, 11, 19), (17, 12, 8), (9, 4, 13), (10, 15, 2), (11, 5, 1), (4, 6, 20)),
    *((5, 12, 7), (6, 3, 8), (10, 3, 7), (5, 4, 2), (3, 9, 1), (2, 14, 8)),
)
GOLD, SILVER, COPPER = (70, 170, 215), (190, 190, 190), (70, 115, 195)


@dataclass(frozen=True)
class Made:
    cutout: Cutout
    top: complex
    """From its middle to the centre of its top face, in pixels."""
    turn: float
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


def _numbering(sides: int, rng: RandomSource) -> tuple[list[int], list[float]]:
    values = rng.sample(layout.FACES[sides], len(layout.FACES[sides]))
    if sides == 20 and rng.chance(0.6):
        return _usual_d20()
    if sides == 6:
        values = [rng.choice([value, 7 - value]) for value in rng.sample([1, 2, 3], 3)]
        values += [7 - value for value in values[::-1]]
    elif sides in (10, 100) and rng.chance(0.8):
        values.sort(key=lambda value: value // (sides // 10) % 2)
        values = [values[face // 2 + face % 2 * 5] for face in range(10)]
    ways = {6: 4, 12: 5, 20: 3}.get(sides, 1)
    return values, [rng.randrange(ways) * math.tau / ways for _ in values]


def _lettering(stock: Stock, sides: int, rng: RandomSource, ornate: bool) -> Lettering:
    pips = sides == 6 and not ornate and rng.chance(0.68)
    turns = {100: (0.65, rng.choice([1, -1]) * math.pi / 2), 12: (0.15, math.pi / 5), 6: (0.06, math.pi / 4)}
    chance, turn = turns.get(sides, (0.02, math.pi))
    spread = rng.uniform(0.16, 0.32)
    return Lettering(
        rng.choice(stock.ornate_fonts if ornate and rng.chance(0.7) else stock.fonts),
        size=rng.uniform(0.62, 1.05) if ornate else rng.triangular(0.76, 1.3),
        squeeze=rng.triangular(0.68, 1.25, 0.95),
        gap=rng.uniform(0.02, 0.17),
        shift=rng.gauss(-0.07 if sides in (10, 100) else 0, 0.07),
        turn=turn if rng.chance(chance) and not pips else 0,
        mark="none" if sides in (6, 8) and rng.chance(0.5) else rng.choice(["dot", "line"]),
        mark_size=rng.uniform(0.13, 0.24),
        mark_gap=rng.uniform(0.05, 0.14),
        ten="10" if rng.chance(0.15) else "0",
        small_nought=rng.uniform(0.6, 0.9) if rng.chance(0.15) else 1,
        bottom_read=rng.chance(0.35),
        pip=rng.triangular(0.055, min(0.14, spread * 0.48), spread * 0.39) if pips else 0,
        pip_spread=spread,
        lone_pip=rng.uniform(1.2, 2.1) if rng.chance(0.3) else 1,
        pair=cmath.rect(rng.choice([1, rng.uniform(0.55, 1)]), math.pi / 4 * rng.chance(0.15)),
        six_width=rng.choice([1, rng.uniform(0.58, 1), rng.uniform(0.58, 0.85)]),
    )


def _ornament(stock: Stock, die: solids.Solid, rng: RandomSource) -> tuple[Image, Image]:
    """Scrollwork that gives way to the numeral, and the inside of the face."""
    corners, middle = numerals.on_tile(die, 0) - TILE / 2, (TILE // 2, TILE // 2)
    inside, lines = np.zeros((2, TILE, TILE), np.uint8)
    inset = rng.uniform(0.72, 0.95)
    cv2.fillConvexPoly(inside, (corners * inset + middle).astype(np.int32), (255,))
    for share in (inset, inset * rng.uniform(0.72, 0.88))[: rng.choice([0, 1, 1, 2])]:
        cv2.polylines(lines, [(corners * share + middle).astype(np.int32)], True, (255,), rng.randint(1, 3))
    scrolls = stock.patch(stock.scrolls, rng, TILE, rng.uniform(0.55, 1.5)) * np.uint8(rng.chance(0.85))
    if rng.chance(0.6):
        scrolls[:, TILE // 2 :] = scrolls[:, : TILE // 2][:, ::-1]
    if rng.chance(0.35):
        ring = round(numerals.HEIGHTS[die.sides] * TILE / 2 / die.reach * rng.uniform(0.5, 0.72))
        cv2.circle(scrolls, middle, ring, (0,), -1)
        cv2.circle(scrolls, middle, ring, (255,), rng.randint(1, 3))
    return cv2.max(cv2.min(scrolls, inside), lines), inside


def _logo(stock: Stock, rng: RandomSource) -> Image:
    """An emblem, at times with scrollwork about it or a maker's name beneath."""
    if rng.chance(0.3):
        return rng.choice(stock.signs)
    logo = fit(rng.choice(stock.emblems), 64, 64)
    if rng.chance(0.35):
        wreath = cv2.circle(np.zeros((64, 64), np.uint8), (32, 32), 32, (255,), -1)
        logo = np.pad(fit(rng.choice([logo, rng.choice(stock.material.fonts)[rng.choice("ADHKQRW")]]), 32, 32), 16)
        scrolls = cv2.min(stock.patch(stock.scrolls, rng, 64, rng.uniform(0.6, 1.3)), wreath)
        logo = cv2.max(logo, cv2.subtract(scrolls, cv2.dilate(logo, np.ones((5, 5), np.uint8))))
    words = [np.pad(fit(rng.choice(stock.material.words), 64, 14), ((3, 0), (0, 0))) for _ in range(rng.randint(0, 2))]
    parts = [logo[:32], *words, logo[32:]] if rng.chance(0.3) else rng.sample([logo, *words], 1 + len(words))
    return fit(np.vstack(parts), 64, 64) if rng.chance(0.6) else logo


def _stamped(tile: Image, stock: Stock, rng: RandomSource) -> Image:
    """A casino's ring, and its name or a serial number between the pips."""
    marks, font = np.zeros_like(tile), rng.choice(stock.fonts)
    cv2.circle(marks, (TILE // 2, TILE // 2), 32, (rng.randint(0, 70),), 1)
    if rng.chance(0.3):
        word = fit(rng.choice(stock.material.words), 48, 14)
        numerals.stamp(marks, word, rng.choice([0, 22j]), rng.uniform(6, 12), rng.randrange(2) * math.pi / 2)
    elif rng.chance(0.5) and not tile[TILE // 2, TILE // 2]:
        serial = np.hstack([np.pad(font[digit], ((0, 0), (5, 5))) for digit in rng.choices(sorted(font), k=3)])
        numerals.stamp(marks, serial, 0, rng.uniform(11, 19), math.pi / 2)
    return cv2.max(tile, cv2.subtract(marks, cv2.dilate(tile, np.ones((3, 3), np.uint8))))


def _plastic(rng: RandomSource) -> Colour:
    form = rng.choices(["colour", "pale", "dark"], [62, 20, 18])[0]
    depth, value = {
        "colour": (rng.triangular(0.1, 1, 0.95), rng.uniform(0.25, 1)),
        "pale": (rng.uniform(0, 0.25), rng.uniform(0.75, 1)),
        "dark": (rng.uniform(0, 0.6), rng.uniform(0.03, 0.22)),
    }[form]
    red, green, blue = colorsys.hsv_to_rgb(rng.random(), depth, value * 255)
    return blue, green, red


def _grey(colour: Colour) -> float:
    return 0.15 * colour[0] + 0.55 * colour[1] + 0.3 * colour[2]


def _finish(stock: Stock, rng: RandomSource, pips: bool, ornate: bool) -> Finish:
    side = paint.side_for(layout.CROP_RADIUS)
    odds = [62, 10, 4, 21, 3] if pips else [55, 15, 5, 10, 15] if ornate else [32, 31, 12, 17, 8]
    form = rng.choices(["solid", "marbled", "speckled", "clear", "metal"], odds)[0]
    base = rng.near(rng.choice([GOLD, SILVER, COPPER, (70, 70, 70)]), 25) if form == "metal" else _plastic(rng)
    while True:
        ink = rng.choices([(245, 245, 245), (15, 15, 15), GOLD, SILVER, _plastic(rng)], [34, 30, 22, 3, 11])[0]
        if abs(_grey(ink) - _grey(base)) > rng.uniform(45, 115):
            break
    if form == "solid" and rng.chance(0.6 if pips else 0.35):  # white, ivory or wood
        light, warmth = rng.uniform(190, 255), rng.choice([0.03, rng.uniform(0, 0.5)])
        base = light * (1 - warmth), light * (1 - warmth / 3), light
        ink = rng.choices([(20, 20, 20), (30, 30, 190), rng.colour(0, 130)], [76, 12, 12])[0]
    paler, darker = rng.uniform(0.05, 0.55), rng.uniform(0.3, 0.95)
    stops = np.array([np.multiply(base, darker), base, np.add(base, np.subtract(255, base) * paler)])
    if form != "clear" and rng.chance(0.45):
        stops[rng.choice([0, 2])] = _plastic(rng)
    if form in ("solid", "metal"):
        stops = base + (stops - base) * rng.scale(0.02, 0.25)
    ramp = cv2.resize(stops.astype(np.uint8)[:, None], (1, 384))[64:320]
    grain = stock.patch(stock.speckles if form == "speckled" else stock.marbles, rng, side, rng.scale(0.6, 2.2))
    body = cv2.applyColorMap(grain, np.ascontiguousarray(ramp))
    if form in ("clear", "marbled") and rng.chance(0.25):  # glitter
        glitter = stock.patch(stock.speckles, rng, side, 0.8)
        body = cv2.add(body, cv2.cvtColor(cv2.subtract(glitter, np.full_like(glitter, 170)), cv2.COLOR_GRAY2BGR))

    lamps = [cmath.rect(rng.triangular(0, 1.4, 0.5), rng.uniform(0, math.tau)) for _ in range(rng.randint(1, 3))]
    ambient = rng.triangular(0.1, 1, 0.55)
    matt = ambient + (1.05 - ambient) * paint.facing(lamps[0]) * rng.uniform(0.9, 1.35)
    gloss = np.zeros_like(matt)
    for lamp in lamps:
        gloss += paint.facing(lamp / 2 * rng.uniform(0.8, 1.8)) ** rng.scale(15, 500) * rng.scale(0.05, 0.9)
    room = rng.clouds((rng.randint(4, 10),) * 2, (paint.BALL, paint.BALL))
    gloss += np.maximum(0, room) * rng.scale(0.005, 0.12)
    if form in ("metal", "clear"):
        matt *= np.exp(room * rng.uniform(0.08, 0.45 if form == "metal" else 0.3))
    return Finish(
        body,
        rng.near(ink, 14),
        matt,
        gloss,
        rng.near((240, 240, 240), 15),
        roundness=rng.choice([rng.uniform(0, 0.1), rng.uniform(0.08, 0.23)]) if pips else rng.triangular(0, 0.15, 0.04),
        softness=rng.scale(0.008, 0.11 if pips else 0.07),
        relief=rng.scale(0.05, 0.9),
        bulge=rng.scale(0.015, 0.2),
        ghosts=rng.uniform(0.08, 0.5) if form == "clear" else 0,
        rim=rng.uniform(0.15, 1) if rng.chance(0.03 if pips else 0.1) else 0,
        dish=rng.uniform(0.04, 0.09) if pips and rng.chance(0.6) else 0,
    )


def _leans(rng: RandomSource, sides: int) -> tuple[complex, complex]:
    """A die's lean, and the lean expected of it. Cameras tip, lenses differ, and pictures are cropped."""
    place = cmath.rect(rng.triangular(0, 0.62, 0.05), rng.uniform(0, math.tau))
    tip = rng.choices([0.05, 0.15, 0.36], [40, 33, {4: 70, 6: 40}.get(sides, 27)])[0]
    share = rng.uniform(0.75, 1.1) if rng.chance(0.7) else rng.uniform(0.1, 0.8)
    tipped = complex(rng.gauss(0, tip), rng.gauss(0, tip))
    most = {20: 0.4, 10: 0.5, 100: 0.5, 12: 0.55, 4: 0.85}.get(sides, 0.68)  # past this, even a person needs the table
    tipped *= min(1, most * rng.uniform(0.8, 1) / abs(tipped))
    lean = place * share + tipped
    return lean * min(1, 0.9 / abs(lean)), place


def make(stock: Stock, rng: RandomSource, count: int = 1) -> list[Made]:
    """So many dice of one set, lying near each other under the same lamps. Sets of d6s are the most usual."""
    sides = 6 if count > 1 and rng.chance(0.5) else rng.choices(list(SHARES), list(SHARES.values()))[0]
    die = solids.solid(sides, rng.choice([0.62, 0.645, 0.666, 0.69]) if sides in (10, 100) else solids.D10_RISE)
    ornate = rng.chance(0.2 if sides != 4 else 0.06)
    lettering, (values, turns) = _lettering(stock, sides, rng, ornate), _numbering(sides, rng)
    tops = [rng.randrange(len(values)) for _ in range(count)]
    if sides in (10, 12, 20) and rng.chance(0.08):
        tops[0] = values.index(rng.choice([6, 9]))
    elif lettering.pip and rng.chance(0.15):
        tops[0] = values.index(rng.choice([1, 1, 2]))
    logo = None
    if sides != 4 and rng.chance(0.35 if ornate else 0.1):
        logo = tops[0] if rng.chance(0.35) else rng.randrange(len(values))
    wordless = sides != 4 and rng.chance(0.035)
    scrolls, inside = _ornament(stock, die, rng) if ornate else (None, None)
    halo, raised = np.ones((rng.randint(3, 9),) * 2, np.uint8), rng.chance(0.35)
    casino = lettering.pip and rng.chance(0.14)

    @cache
    def prints(face: int) -> Image:
        if face == logo or wordless:
            tile: Image = np.zeros((TILE, TILE), np.uint8)
            height = numerals.HEIGHTS[sides] * TILE / 2 / die.reach * rng.uniform(1, 1.7 if sides == 6 else 1.5)
            turn = turns[face] + math.pi / 4 * (sides == 6 and rng.chance(0.25))
            numerals.stamp(tile, rng.choice(stock.signs) if wordless else _logo(stock, rng), 0, height, turn)
        else:
            tile = numerals.face_print(die, face, values, replace(lettering, turn=lettering.turn + turns[face]))
        if scrolls is None or inside is None or (face == logo and rng.chance(0.5)):
            return _stamped(tile, stock, rng) if casino else tile
        tile = cv2.max(tile, cv2.subtract(scrolls, cv2.dilate(tile, halo)))
        return cv2.subtract(inside, tile) if raised else tile

    (lean, expected), finish = _leans(rng, sides), _finish(stock, rng, bool(lettering.pip), ornate)
    first, scatter, far = rng.uniform(0, math.tau), rng.choice([0.03, 0.15, 2]), rng.scale(5, 40)
    if casino:
        finish = replace(finish, roundness=0, softness=0.008, relief=0.05, dish=0)
    faintest = rng.uniform(0.05, 0.7) if rng.chance(0.3) else 1

    def thrown(top: int) -> Made:
        turn, value, right = first + rng.gauss(0, scatter), values[top], 0j
        rotation = solids.resting(die, top, turn, lean)

        def worn(face: int) -> Image:
            """Glare, shade and wear fade each face's ink. The outline must then tell a d8 from a d10."""
            least = max(faintest, 0.55) if face == top or sides == 4 else faintest
            return cv2.convertScaleAbs(prints(face), alpha=min(1, least * rng.uniform(1, 2)))

        sprite = paint.paint(die, rotation, top, worn, finish, layout.CROP_RADIUS, far)
        if top == logo or wordless:
            sign = layout.UNREADABLE
        elif lettering.pip:
            sign = f"{value} pips"
        elif sides == 4:
            x, y, _ = max(die.normals @ rotation.T, key=lambda normal: normal[2])
            sign, right = f"d4 {value}", cmath.rect(1, math.atan2(y, x) - math.pi / 2)
        else:
            sign, right = numerals.text_of(sides, value, lettering), cmath.rect(1, turn + lettering.turn + turns[top])
        name = sides, None if sign == layout.UNREADABLE else value, sign
        return Made(Cutout(sprite.pixels, sprite.alpha), sprite.top, turn, name, right, lean, expected)

    return [thrown(top) for top in tops]
