"""Table tops and the hands that reach over them."""

import cv2
import numpy as np

from device.vision.types import Image
from training.ink import Luck, Print, blank, fit, stamp, write
from training.material import Material

WOODS = ((40, 75, 140), (110, 160, 205), (25, 35, 60), (165, 195, 220), (60, 110, 170))
CLOTHS = ((50, 105, 25), (30, 50, 20), (30, 25, 120), (120, 60, 25), (30, 130, 185))
SKINS = ((150, 175, 225), (120, 150, 205), (85, 120, 175), (55, 80, 125), (40, 55, 85), (180, 195, 235))


def table(material: Material, luck: Luck, size: int) -> Image:
    kind = luck.choices(["wood", "cloth", "white", "dark", "carpet", "picture", "tiles"], [22, 15, 19, 11, 10, 13, 10])[
        0
    ]
    shape = (size, size)
    if kind == "picture":
        picture, side = luck.choice(material.pictures), luck.randint(90, 420)
        x, y = luck.randint(0, 640 - side), luck.randint(0, 420 - side)
        canvas = fit(picture[y : y + side, x : x + side], size, size)[..., luck.sample(range(3), 3)]
    elif kind == "tiles":
        canvas = _tiles(material, luck, size)
    else:
        colour = {
            "wood": luck.near(luck.choice(WOODS), 18),
            "cloth": luck.near(luck.choice(CLOTHS), 22),
            "white": luck.near([luck.uniform(195, 250)] * 3, 7),
            "dark": luck.near([luck.uniform(8, 50)] * 3, 8),
            "carpet": luck.near([luck.uniform(60, 190)] * 3, 35),
        }[kind]
        if kind == "wood":
            grain = luck.clouds((luck.randint(3, 12), luck.randint(30, 200)), shape) * luck.scale(0.03, 0.22)
            grain += np.sin(luck.clouds((2, 5), shape) * luck.uniform(4, 25)) * luck.scale(0.01, 0.2)
        else:
            cells = luck.randint(25, 200)
            grain = luck.clouds((cells, cells), shape) * (
                luck.scale(0.1, 0.4) if kind == "carpet" else luck.scale(0.004, 0.06)
            )
        canvas = cv2.merge([cv2.convertScaleAbs(grain, alpha=part, beta=part) for part in colour])
    canvas = np.ascontiguousarray(canvas)
    if luck.chance(0.25):
        _soil(canvas, luck)
    if luck.chance(0.2):
        _clutter(canvas, material, luck)
    turn = cv2.getRotationMatrix2D((size / 2, size / 2), luck.uniform(0, 360), 1)
    return cv2.warpAffine(canvas, turn, shape, borderMode=cv2.BORDER_REFLECT)


def _soil(canvas: Image, luck: Luck) -> None:
    """Specks, crumbs and scratches, which come in little groups just as a rank and its suit do."""
    size, colour = len(canvas), luck.near([luck.uniform(0, 170)] * 3, 40)
    for _ in range(luck.randint(2, 9)):
        side = luck.randint(6, 36)
        specks = (luck.clouds((5, 5), (side, side)) > luck.uniform(0.6, 1.5)) * np.uint8(luck.randint(40, 255))
        stamp(canvas, specks, colour, luck.randrange(size), luck.randrange(size))


def _clutter(canvas: Image, material: Material, luck: Luck) -> None:
    """Boxes and books, with corners and with writing near them."""
    size = len(canvas)
    for _ in range(luck.randint(1, 4)):
        left, top = luck.randint(-60, size - 30), luck.randint(-60, size - 30)
        right, bottom = left + luck.randint(30, 220), top + luck.randint(30, 220)
        cv2.rectangle(canvas, (left, top), (right, bottom), luck.choice([luck.colour(), luck.colour(215, 250)]), -1)
        if luck.chance(0.7):
            box = left + 6, top + 6, right - 6, luck.uniform(top, bottom)
            write(canvas, luck, material.words, box, luck.scale(6, 40), luck.colour(0, 200))


def _tiles(material: Material, luck: Luck, size: int) -> Image:
    side, ink = luck.randint(10, 70), luck.colour()
    tile = blank(side, side, luck.choice([luck.colour(), luck.colour(200, 255)]))
    if luck.chance(0.5):
        motif = luck.choice(luck.choice(material.suits) if luck.chance(0.35) else material.icons)
        stamp(tile, fit(motif, side * 0.7, side * 0.7), ink, side / 2, side / 2)
    else:
        band = np.full((luck.randint(1, side // 2), side), luck.randint(90, 255), np.uint8)
        for mask in (band, band.T)[: luck.randint(1, 2)]:
            stamp(tile, mask, ink, side / 2, side / 2)
    return np.tile(tile, (size // side + 1, size // side + 1, 1))[:size, :size]


def hand(luck: Luck, card_height: int) -> Print:
    """Fingers that reach up to the print's middle."""
    mask, width = np.zeros((192, 128), np.uint8), luck.randint(9, 13)
    tips = [
        (64 + round((finger - 1) * width * luck.uniform(1.05, 1.5)), 96 + luck.randint(0, 22)) for finger in range(4)
    ]
    tips = tips[1:2] if luck.chance(0.35) else tips
    cv2.ellipse(mask, (68, 175), (2 * width + 4, 32), 0, 0, 360, (255,), -1, cv2.LINE_AA)
    for x, y in tips:
        cv2.line(mask, (x, y), (round(68 + (x - 68) * 0.8), 160), (255,), width, cv2.LINE_AA)
    skin = luck.near(luck.choice(SKINS), 12)
    shade = 0.5 + cv2.GaussianBlur(mask, (0, 0), 3).astype(np.float32) / 510 + luck.clouds((14, 30), (128, 192)) * 0.04
    canvas = cv2.merge([cv2.convertScaleAbs(shade, alpha=part) for part in skin])
    nail = luck.near([part + 25 for part in skin], 8) if luck.chance(0.8) else luck.colour(0, 200)
    for x, y in tips:
        cv2.ellipse(canvas, (x, y + 1), (width // 3, width // 2 - 1), 0, 0, 360, nail, -1, cv2.LINE_AA)
    scale = card_height * 0.19 / 11
    return Print(fit(canvas, 128 * scale, 192 * scale), fit(mask, 128 * scale, 192 * scale))
