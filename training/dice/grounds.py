"""What dice land on: mats, carpets, grilles, lace and printed pages, and the walls of trays."""

import cv2
import numpy as np

from stakelight.vision.types import Image
from training import tables
from training.dice.laying import any_way
from training.dice.stock import Stock
from training.ink import RandomSource, blank, blend, fit, rounded, stamp, tall, write

SIDE = 256
FORMS = {"table": 36, "plain": 18, "stone": 9, "threads": 11, "holes": 11, "pile": 5, "page": 4, "artwork": 11}


def ground(stock: Stock, rng: RandomSource) -> Image:
    form, material, size = rng.choices(list(FORMS), list(FORMS.values()))[0], stock.material, (SIDE, SIDE)
    if form == "table":
        return tables.table(material, rng, SIDE)
    if form == "plain":
        return blank(*size, rng.choice([rng.colour(), rng.near([rng.choice([5, 128, 200, 252])] * 3, 8)]))
    if form == "artwork":
        return artwork(stock, rng, SIDE)
    colour = rng.choice([rng.colour(30, 240), rng.near([rng.uniform(90, 240)] * 3, 20)])
    canvas = blank(*size, colour)
    if form == "page":
        for _ in range(rng.randint(0, 14)):
            box = rng.randrange(SIDE), rng.randrange(SIDE), rng.randint(20, 70), rng.randint(20, 70)
            cv2.rectangle(canvas, box, rng.colour(70, 255), -1)
            cv2.rectangle(canvas, box, rng.colour(0, 120), 1)
        write(canvas, rng, material.words, (0, 0, *size), rng.scale(6, 22), rng.colour(0, 90))
        return canvas
    shade = rng.scale(0.04, 0.7)
    thread = rng.choice([rng.near(colour, 70), tuple(part * shade * rng.uniform(0.7, 1.3) for part in colour)])
    blend(canvas, blank(*size, thread), _pattern(stock, rng, form))
    return canvas


def artwork(stock: Stock, rng: RandomSource, side: int) -> Image:
    """A court card, a map, a comic or a keypad, seen from close by."""
    material = stock.material
    if rng.chance(0.55):
        picture = rng.choice([_drawing, _drawing, _cells])(stock, rng, side)
    else:
        art = rng.choice(rng.choice([*material.courts, material.backs, material.jokers, material.pictures]))
        part = round(min(art.shape[:2]) * rng.uniform(0.45, 1))
        x, y = rng.randint(0, art.shape[1] - part), rng.randint(0, len(art) - part)
        picture = fit(art[y : y + part, x : x + part], side, side)
    bend = np.dstack([rng.clouds((6, 6), (side, side)) for _ in range(2)]) * (rng.scale(0.001, 0.02) * side)
    places = np.indices((side, side), np.float32).T + bend
    return cv2.remap(picture, places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)


def _drawing(stock: Stock, rng: RandomSource, side: int) -> Image:
    """Outlined shapes in a few flat inks, filled with scrollwork, stripes or signs."""
    paper, pen = rng.near([rng.uniform(180, 250)] * 3, 12), rng.colour(0, 60)
    inks, canvas = [paper, paper, pen, *(rng.colour() for _ in range(3))], blank(side, side, paper)
    for _ in range(rng.randint(8, 32)):
        size = round(side * rng.scale(0.1, 0.5))
        x, y, corners = rng.randint(0, side - size), rng.randint(0, side - size), rng.choice([3, 4, 5, 7, 20, 20])
        ring = np.exp(1j * (rng.uniform(0, 7) + 2 * np.pi * np.arange(corners) / corners))
        ring = (ring.real + 1j * ring.imag * rng.uniform(0.3, 0.85)) * any_way(rng, size / 2) + size / 2 * (1 + 1j)
        outline, fill = np.column_stack([ring.real, ring.imag]).astype(np.int32), blank(size, size, rng.choice(inks))
        stripes = np.tile(np.uint8(255) * (np.arange(size) % rng.randint(5, 14) < 2), (size, 1))
        scrolls = stock.patch(stock.scrolls, rng, size, rng.scale(0.7, 2.5))
        marks = rng.choice([stripes, scrolls, scrolls, fit(rng.choice(stock.icons), size, size), 0 * stripes])
        blend(fill, blank(size, size, rng.choice([pen, rng.choice(inks)])), marks)
        area = canvas[y : y + size, x : x + size]
        cv2.copyTo(fill, cv2.fillConvexPoly(np.zeros((size, size), np.uint8), outline, (255,)), area)
        cv2.polylines(area, [outline], True, pen, rng.randint(1, 3), cv2.LINE_AA)
    return canvas


def _cells(stock: Stock, rng: RandomSource, side: int) -> Image:
    """Rows of flat boxes with a sign in each: keys, a game board, or a card's border."""
    pitch, font = round(side * rng.scale(0.07, 0.3)), rng.choice(stock.material.fonts)
    inks = [rng.near([rng.uniform(170, 250)] * 3, 15), rng.colour(0, 70), rng.colour()]
    (back, fill, ink), shrink = rng.sample(inks, 3), rng.uniform(0.78, 0.97)
    canvas = _drawing(stock, rng, side) if rng.chance(0.3) else blank(side, side, back)
    box = rounded(round(pitch * shrink), round(pitch * shrink * rng.uniform(0.8, 1)), pitch * rng.scale(0.01, 0.18))
    ring = cv2.circle(np.zeros((32, 32), np.uint8), (16, 16), 12, (255,), 4)
    signs, height = rng.choice([list(font.values()), list(font.values()), stock.icons, [ring]]), rng.uniform(0.2, 0.65)
    outlined, chequered, stagger = rng.chance(0.4), rng.chance(0.3), rng.choice([0, 0, rng.randrange(pitch)])
    for row in range(0, side // pitch + 1, rng.choice([1, 1, 3])):
        for column in range(side // pitch + 1):
            x, y = column * pitch + row % 2 * stagger, row * pitch
            if outlined:
                stamp(canvas, fit(box, box.shape[1] + 4, len(box) + 4), ink, x, y)
            if not (chequered and (row + column) % 2):
                stamp(canvas, box, fill, x, y)
                stamp(canvas, tall(rng.choice(signs), pitch * height), ink, x, y)
    turn = cv2.getRotationMatrix2D((side / 2, side / 2), rng.uniform(0, 360), 1)
    return cv2.warpAffine(canvas, turn, (side, side), borderMode=cv2.BORDER_REFLECT)


def _pattern(stock: Stock, rng: RandomSource, form: str) -> Image:
    if form == "stone":
        return stock.patch(rng.choice([stock.marbles, stock.speckles, stock.scrolls]), rng, SIDE, rng.scale(0.8, 4))
    if form == "pile":
        tufts = sum(rng.clouds((cells, cells), (SIDE, SIDE)) * rng.random() for cells in (9, 30, 80, 160))
        return np.clip(128 + 70 * tufts, 0, 255).astype(np.uint8)
    rows, columns = np.indices((SIDE, SIDE)) + rng.clouds((5, 5), (SIDE, SIDE)) * rng.uniform(0, 3)
    pitch, share = rng.scale(4, 44), rng.uniform(0.15, 0.45)
    if form == "threads":
        length = rng.scale(4, 40)
        marked = (rows % pitch < pitch * share) | ((columns + rows // pitch * length / 2) % length < 2)
    else:  # a grille, lace or polka dots
        across, down = (np.abs(part / pitch % 1 - 0.5) for part in (columns, rows))
        marked = rng.choice([np.hypot, np.maximum])(across, down) < share
        marked &= rng.clouds((9, 9), (SIDE, SIDE)) < rng.choice([0.3, 9])
    return cv2.GaussianBlur(np.where(marked, 255, 0).astype(np.uint8), (0, 0), 0.6)


def wall(canvas: Image, beyond: Image, rng: RandomSource, radius: float) -> None:
    """Run a tray's wall across a picture, straight or curved: its foot, its side, its rim and the table `beyond`."""
    side, out, bend = len(canvas), any_way(rng, 1), radius * rng.choice([300, rng.scale(1.7, 14)])
    centre = side / 2 * (1 + 1j) + out * (side * rng.uniform(-0.1, 0.45) - bend)
    rows, columns = np.indices((side, side), np.float32)
    past = (np.hypot(columns - centre.real, rows - centre.imag) - bend) / radius
    marks = np.cumsum([0, 0.04, rng.scale(0.1, 1.5), 0.04, rng.scale(0.08, 0.7), 0.04])
    lights = [rng.scale(0.3, 1), rng.scale(0.2, 1.2), rng.scale(0.4, 1.4), rng.scale(0.6, 2.5), rng.scale(0.6, 1.6), 1]
    colour = rng.choice([cv2.mean(canvas)[:3], rng.colour(), rng.near(rng.choice(tables.WOODS), 20)])
    canvas[past > 0] = colour
    canvas[past > marks[-1]] = beyond[past > marks[-1]]
    light = np.interp(past, [-rng.scale(0.1, 1.2), *marks], [1, *lights]).astype(np.float32)
    canvas[:] = cv2.multiply(canvas, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), dtype=cv2.CV_8U)


def tinted(canvas: Image, colour: Image, rng: RandomSource) -> Image:
    """The same ground in about the colour of a die: black on black, or cream on lace."""
    kept = rng.scale(0.05, 0.8)
    shifted = (canvas - canvas.mean((0, 1))) * kept + colour * rng.uniform(0.6, 1)
    return np.asarray(shifted.clip(0, 255), np.uint8)
