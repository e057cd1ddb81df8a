"""Table tops and the hands that reach over them."""

import cv2
import numpy as np

from stakelight.vision.types import Image
from training.ink import Cutout, RandomSource, blank, fit, stamp, write
from training.material import Material

WOODS = ((40, 75, 140), (110, 160, 205), (25, 35, 60), (165, 195, 220), (60, 110, 170))
CLOTHS = ((50, 105, 25), (30, 50, 20), (30, 25, 120), (120, 60, 25), (30, 130, 185))
SKINS = ((150, 175, 225), (120, 150, 205), (85, 120, 175), (55, 80, 125), (40, 55, 85), (180, 195, 235))


def table(material: Material, rng: RandomSource, size: int) -> Image:
    kind = rng.choices(["wood", "cloth", "white", "dark", "carpet", "picture", "tiles"], [22, 15, 19, 11, 10, 13, 10])[
        0
    ]
    shape = (size, size)
    if kind == "picture":
        picture, side = rng.choice(material.pictures), rng.randint(90, 420)
        x, y = rng.randint(0, 640 - side), rng.randint(0, 420 - side)
        canvas = fit(picture[y : y + side, x : x + side], size, size)[..., rng.sample(range(3), 3)]
    elif kind == "tiles":
        canvas = _tiles(material, rng, size)
    else:
        colour = {
            "wood": rng.near(rng.choice(WOODS), 18),
            "cloth": rng.near(rng.choice(CLOTHS), 22),
            "white": rng.near([rng.uniform(195, 250)] * 3, 7),
            "dark": rng.near([rng.uniform(8, 50)] * 3, 8),
            "carpet": rng.near([rng.uniform(60, 190)] * 3, 35),
        }[kind]
        if kind == "wood":
            grain = rng.clouds((rng.randint(3, 12), rng.randint(30, 200)), shape) * rng.scale(0.03, 0.22)
            grain += np.sin(rng.clouds((2, 5), shape) * rng.uniform(4, 25)) * rng.scale(0.01, 0.2)
        else:
            cells = rng.randint(25, 200)
            grain = rng.clouds((cells, cells), shape) * (
                rng.scale(0.1, 0.4) if kind == "carpet" else rng.scale(0.004, 0.06)
            )
        canvas = cv2.merge([cv2.convertScaleAbs(grain, alpha=part, beta=part) for part in colour])
    canvas = np.ascontiguousarray(canvas)
    if rng.chance(0.25):
        _soil(canvas, rng)
    if rng.chance(0.2):
        _clutter(canvas, material, rng)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), rng.uniform(0, 360), 1)
    return cv2.warpAffine(canvas, turn, shape, borderMode=cv2.BORDER_REFLECT)


def _soil(canvas: Image, rng: RandomSource) -> None:
    """Specks, crumbs and scratches, which come in little groups just as a rank and its suit do."""
    size, colour = len(canvas), rng.near([rng.uniform(0, 170)] * 3, 40)
    for _ in range(rng.randint(2, 9)):
        side = rng.randint(6, 36)
        specks = (rng.clouds((5, 5), (side, side)) > rng.uniform(0.6, 1.5)) * np.uint8(rng.randint(40, 255))
        stamp(canvas, specks, colour, rng.randrange(size), rng.randrange(size))


def _clutter(canvas: Image, material: Material, rng: RandomSource) -> None:
    """Boxes and books, with corners and with writing near them."""
    size = len(canvas)
    for _ in range(rng.randint(1, 4)):
        left, top = rng.randint(-60, size - 30), rng.randint(-60, size - 30)
        right, bottom = left + rng.randint(30, 220), top + rng.randint(30, 220)
        cv2.rectangle(canvas, (left, top), (right, bottom), rng.choice([rng.colour(), rng.colour(215, 250)]), -1)
        if rng.chance(0.7):
            box = left + 6, top + 6, right - 6, rng.uniform(top, bottom)
            write(canvas, rng, material.words, box, rng.scale(6, 40), rng.colour(0, 200))


def _tiles(material: Material, rng: RandomSource, size: int) -> Image:
    side, ink = rng.randint(10, 70), rng.colour()
    tile = blank(side, side, rng.choice([rng.colour(), rng.colour(200, 255)]))
    if rng.chance(0.5):
        motif = rng.choice(rng.choice(material.suits) if rng.chance(0.35) else material.icons)
        stamp(tile, fit(motif, side * 0.7, side * 0.7), ink, side / 2, side / 2)
    else:
        band = np.full((rng.randint(1, side // 2), side), rng.randint(90, 255), np.uint8)
        for mask in (band, band.T)[: rng.randint(1, 2)]:
            stamp(tile, mask, ink, side / 2, side / 2)
    return np.tile(tile, (size // side + 1, size // side + 1, 1))[:size, :size]


def hand(rng: RandomSource, card_height: int) -> Cutout:
    """Fingers that reach up to the print's middle."""
    mask, width = np.zeros((192, 128), np.uint8), rng.randint(9, 13)
    tips = [(64 + round((finger - 1) * width * rng.uniform(1.05, 1.5)), 96 + rng.randint(0, 22)) for finger in range(4)]
    tips = tips[1:2] if rng.chance(0.35) else tips
    cv2.ellipse(mask, (68, 175), (2 * width + 4, 32), 0, 0, 360, (255,), -1, cv2.LINE_AA)
    for x, y in tips:
        cv2.line(mask, (x, y), (round(68 + (x - 68) * 0.8), 160), (255,), width, cv2.LINE_AA)
    skin = rng.near(rng.choice(SKINS), 12)
    shade = 0.5 + cv2.GaussianBlur(mask, (0, 0), 3).astype(np.float32) / 510 + rng.clouds((14, 30), (128, 192)) * 0.04
    canvas = cv2.merge([cv2.convertScaleAbs(shade, alpha=part) for part in skin])
    nail = rng.near([part + 25 for part in skin], 8) if rng.chance(0.8) else rng.colour(0, 200)
    for x, y in tips:
        cv2.ellipse(canvas, (x, y + 1), (width // 3, width // 2 - 1), 0, 0, 360, nail, -1, cv2.LINE_AA)
    scale = card_height * 0.19 / 11
    return Cutout(fit(canvas, 128 * scale, 192 * scale), fit(mask, 128 * scale, 192 * scale))
