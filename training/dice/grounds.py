"""What dice land on: mats, carpets, grilles, lace and printed pages, and the walls of trays."""

import cv2
import numpy as np

from stakelight.vision.types import Image
from training import tables
from training.dice.laying import any_way
from training.dice.stock import Stock
from training.ink import RandomSource, blank, blend, fit, write

SIDE = 256
FORMS = {"table": 42, "plain": 16, "stone": 11, "threads": 11, "holes": 6, "pile": 5, "page": 4, "artwork": 5}


def ground(stock: Stock, rng: RandomSource) -> Image:
    form, material, size = rng.choices(list(FORMS), list(FORMS.values()))[0], stock.material, (SIDE, SIDE)
    if form == "table":
        return tables.table(material, rng, SIDE)
    if form == "plain":
        return blank(*size, rng.choice([rng.colour(), rng.near([rng.choice([5, 128, 200, 252])] * 3, 8)]))
    if form == "artwork":
        return fit(
            rng.choice(rng.choice([*material.courts, material.backs, material.jokers, material.pictures])), *size
        )
    colour = rng.choice([rng.colour(30, 240), rng.near([rng.uniform(90, 240)] * 3, 20)])
    canvas = blank(*size, colour)
    if form == "page":
        for _ in range(rng.randint(0, 14)):
            box = rng.randrange(SIDE), rng.randrange(SIDE), rng.randint(20, 70), rng.randint(20, 70)
            cv2.rectangle(canvas, box, rng.colour(70, 255), -1)
            cv2.rectangle(canvas, box, rng.colour(0, 120), 1)
        write(canvas, rng, material.words, (0, 0, *size), rng.scale(6, 22), rng.colour(0, 90))
        return canvas
    thread = rng.choice([rng.near(colour, 70), tuple(part * rng.uniform(0.05, 0.7) for part in colour)])
    blend(canvas, blank(*size, thread), _pattern(stock, rng, form))
    return canvas


def _pattern(stock: Stock, rng: RandomSource, form: str) -> Image:
    if form == "stone":
        return stock.patch(rng.choice([stock.marbles, stock.speckles, stock.scrolls]), rng, SIDE, rng.scale(0.8, 4))
    if form == "pile":
        tufts = sum(rng.clouds((cells, cells), (SIDE, SIDE)) * rng.random() for cells in (9, 30, 80, 160))
        return np.clip(128 + 70 * tufts, 0, 255).astype(np.uint8)
    rows, columns = np.indices((SIDE, SIDE)) + rng.clouds((5, 5), (SIDE, SIDE)) * rng.uniform(0, 3)
    pitch, share = rng.scale(4, 36), rng.uniform(0.15, 0.45)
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
    side, out, bend = len(canvas), any_way(rng, 1), radius * rng.choice([300, rng.scale(3, 14)])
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
    return np.clip((canvas - canvas.mean((0, 1))) * kept + colour * rng.uniform(0.6, 1), 0, 255).astype(np.uint8)
