"""Lays dice and things that are not dice on tables: close crops for the reader, and wide scenes for the finder."""

import cmath
import math
from collections import deque
from dataclasses import dataclass

import cv2
import numpy as np

from device.vision.dice import layout
from device.vision.dice.layout import CROP, CROP_RADIUS
from device.vision.types import Image
from training import decoys, tables
from training.dice import lens, makers
from training.dice.stock import Stock
from training.faces import Deck
from training.ink import Luck, Print, blank, blend, fit, stamp, tall

SCENE = 128
MOST_DICE = 12
TABLE = 256
KEPT = 200
"""How many of the latest tables, dice and decoys are drawn from."""
DECOYS = {
    **{"small": 20, "card": 9, "part of a card": 15, "artwork": 16, "lettering": 12, "hand": 8},
    **{"tray": 9, "crumbs": 7, "scraps": 10, "corner": 8},
}

# A crop's label. Places are from its middle, in pixels. `name` is an index into layout.NAMES, or -1 for no die.
LABEL = np.dtype([("name", "i2"), ("top", "c8"), ("right", "c8"), ("lean", "c8"), ("expected_lean", "c8")])


@dataclass(frozen=True)
class Shadow:
    fall: complex
    """In the radii of what casts it."""
    blur: float
    depth: float


def _shadow(luck: Luck) -> Shadow:
    fall = cmath.rect(luck.scale(0.05, 0.9), luck.uniform(0, math.tau))
    return Shadow(fall, luck.scale(0.05, 0.6), luck.triangular(0, 0.9, 0.3))


def _lay(canvas: Image, thing: Print, place: complex, right: complex, shadow: Shadow | None) -> Image:
    """Put a print down, turned and scaled by `right`. Returns what it covers."""
    pixels, alpha, size = thing.pixels, thing.alpha, (len(canvas), len(canvas))
    while abs(right) < 0.6:
        half = alpha.shape[1] / 2, len(alpha) / 2
        pixels, alpha, right = fit(pixels, *half), fit(alpha, *half), right * 2
    radius = min(alpha.shape) / 2 * abs(right)
    reach = max(alpha.shape) * abs(right) * 0.71 + (radius * (abs(shadow.fall) + shadow.blur) if shadow else 0)
    x0, x1, y0, y1 = (
        round(min(max(at + way * reach, 0), size[0])) for at in (place.real, place.imag) for way in (-1, 1)
    )
    cover = np.zeros(size, np.uint8)
    if x1 - x0 < 2 or y1 - y0 < 2:
        return cover
    start = place - complex(x0, y0) - right * complex(alpha.shape[1] - 1, len(alpha) - 1) / 2
    warp = np.array([[right.real, -right.imag, start.real], [right.imag, right.real, start.imag]])
    area, size = canvas[y0:y1, x0:x1], (x1 - x0, y1 - y0)
    cover[y0:y1, x0:x1] = mask = cv2.warpAffine(alpha, warp, size)
    if shadow:
        fall = shadow.fall * radius
        shade = cv2.max(mask, cv2.warpAffine(mask, np.array([[1, 0, fall.real], [0, 1, fall.imag]]), size))
        shade = cv2.blur(shade, (1 + 2 * round(shadow.blur * radius / 2),) * 2)
        shade = cv2.cvtColor(cv2.convertScaleAbs(shade, alpha=-shadow.depth, beta=255), cv2.COLOR_GRAY2BGR)
        area[:] = cv2.multiply(area, shade, scale=1 / 255)
    blend(area, cv2.warpAffine(pixels, warp, size, borderMode=cv2.BORDER_REPLICATE), mask)
    return cover


def _coin(deck: Deck) -> Print:
    """A coin, a button, a counter or a glass bead."""
    luck, material = deck.luck, deck.material
    colour = luck.near(luck.choice([makers.GOLD, makers.SILVER, makers.COPPER, luck.colour()]), 25)
    canvas, ink = blank(80, 80, colour), [part * luck.uniform(0.4, 0.8) for part in colour]
    if luck.chance(0.75):
        cv2.circle(canvas, (40, 40), luck.randint(30, 38), ink, luck.randint(1, 2), cv2.LINE_AA)
        sign = luck.choice([luck.choice(material.icons), luck.choice(material.fonts)[luck.choice("1250")]])
        stamp(canvas, tall(sign, luck.uniform(22, 48)), ink, 40, 40)
        for step in range(luck.choice([0, 9, 20])):
            at = 40 + 40j + cmath.rect(30, step * 0.31)
            stamp(canvas, tall(luck.choice(material.fonts)[luck.choice("ABDERHT19")], 7), ink, at.real, at.imag)
    sheen = np.exp(luck.clouds((4, 4), (80, 80)) * luck.uniform(0.03, 0.35))
    outline = cv2.ellipse(np.zeros((80, 80), np.uint8), (40, 40), (39, luck.randint(34, 39)), 0, 0, 360, (255,), -1)
    return Print(cv2.convertScaleAbs(canvas * sheen[..., None]), outline)


def _crumbs(luck: Luck) -> Print:
    """Dust, crumbs and glints, which come in little groups as pips do."""
    alpha = np.zeros((96, 96), np.uint8)
    for _ in range(luck.randint(1, 7)):
        size, middle = luck.scale(1.5, 12), (round(luck.gauss(48, 15)), round(luck.gauss(48, 15)))
        axes = round(size), round(size * luck.uniform(0.3, 1))
        cv2.ellipse(alpha, middle, axes, luck.uniform(0, 180), 0, 360, (luck.randint(90, 255),), -1)
    colour = luck.choice([luck.colour(220, 255), luck.colour(0, 40), luck.colour()])
    return Print(blank(96, 96, colour), cv2.GaussianBlur(alpha, (0, 0), luck.scale(0.6, 3)))


def _scraps(texture: Image, luck: Luck) -> Print:
    """Knots in wood, stains, snacks, and the corners and gaps between things."""
    alpha: Image = np.zeros((96, 96), np.uint8)
    if luck.chance(0.5):
        cv2.circle(alpha, (48, 48), luck.randint(22, 38), (255,), -1)
        ragged = cv2.blur(alpha, (21, 21)) + luck.clouds((7, 7), (96, 96)) * luck.uniform(10, 50)
        alpha = cv2.blur(np.where(ragged > 140, 255, 0).astype(np.uint8), (luck.randint(2, 12),) * 2)
        return Print(cv2.convertScaleAbs(texture, alpha=luck.uniform(0.4, 1.2)), alpha)
    for _ in range(luck.randint(1, 4)):
        box = (
            (luck.gauss(48, 16), luck.gauss(48, 16)),
            (luck.scale(4, 60), luck.scale(30, 120)),
            luck.choice([0, 90, 8]),
        )
        corners = cv2.boxPoints(box).astype(np.int32)
        cv2.fillConvexPoly(alpha, corners, (255,), cv2.LINE_AA)
        if luck.chance(0.6):
            cv2.fillConvexPoly(texture, corners, luck.choice([luck.colour(), luck.colour(0, 40)]), cv2.LINE_AA)
    return Print(texture, alpha)


def _lettering(stock: Stock, luck: Luck) -> Print:
    """Words, numbers, emblems or scrollwork, printed flat on a mat."""
    mask, font = np.zeros((128, 128, 3), np.uint8), luck.choice(stock.material.fonts)
    form, white = luck.randrange(4), (255, 255, 255)
    if form == 0:
        mask[:] = stock.patch(stock.scrolls, luck, 128, luck.scale(0.7, 2.5))[..., None]
    elif form == 1:
        stamp(mask, tall(luck.choice(stock.icons), luck.uniform(35, 80)), white, 64, 64)
    else:
        signs = [np.pad(font[sign], ((0, 0), (5, 5))) for sign in luck.choices(sorted(font), k=luck.randint(1, 4))]
        word = np.hstack(signs) if form == 2 else luck.choice(stock.material.words)
        stamp(mask, tall(word, luck.uniform(25, 60)), white, luck.gauss(64, 8), 64)
    ink = luck.choice([luck.colour(), luck.colour(200, 255), luck.colour(0, 50)])
    return Print(blank(128, 128, ink), cv2.convertScaleAbs(mask[..., 0], alpha=luck.uniform(0.4, 1)))


def _weave(stock: Stock, luck: Luck) -> Image:
    """Mats, nets, stone and printed cloth."""
    if luck.chance(0.5):
        pattern = stock.patch(
            luck.choice([stock.marbles, stock.speckles, stock.scrolls]), luck, TABLE, luck.scale(0.8, 4)
        )
    else:
        rows, columns = np.indices((TABLE, TABLE)) + luck.clouds((5, 5), (TABLE, TABLE)) * luck.uniform(0, 3)
        pitch, length = luck.scale(4, 24), luck.scale(4, 40)
        threads = (rows % pitch < pitch * 0.3) | ((columns + rows // pitch * length / 2) % length < 2)
        pattern = np.where(threads, 255, 0).astype(np.uint8)
    ground = luck.colour(30, 240)
    canvas = blank(TABLE, TABLE, ground)
    thread = luck.choice([luck.near(ground, 70), tuple(part * luck.uniform(0.25, 0.7) for part in ground)])
    blend(canvas, blank(TABLE, TABLE, thread), pattern)
    return canvas


class Studio:
    """Each call makes one new die at most, and takes the rest of its picture from things made lately."""

    def __init__(self, stock: Stock, seed: int) -> None:
        self.stock, self.luck = stock, Luck(seed)
        self.tables: deque[Image] = deque(maxlen=KEPT)
        self.dice: deque[Print] = deque(maxlen=KEPT)
        self.small: deque[Print] = deque(maxlen=KEPT)
        self.cards: deque[Print] = deque(maxlen=KEPT)
        self.hands: deque[Print] = deque(maxlen=KEPT)
        for _ in range(20):
            self._restock()
            self._new_die()

    def _restock(self) -> None:
        luck, material = self.luck, self.stock.material
        deck = Deck(material, luck, 200)
        self.cards.append(deck.face() if luck.chance(0.75) else luck.choice(decoys.CARDS)(deck))
        self.small += [_coin(deck), luck.choice([decoys.chip, decoys.chip, decoys.trinket])(deck)]
        self.hands.append(tables.hand(luck, 80))
        plain = blank(TABLE, TABLE, luck.choice([luck.colour(), luck.near([luck.choice([5, 128, 200, 252])] * 3, 8)]))
        self.tables += [tables.table(material, luck, TABLE), _weave(self.stock, luck) if luck.chance(0.45) else plain]

    def _new_die(self) -> makers.Made:
        made = makers.make(self.stock, self.luck)
        self.dice.append(Print(made.sprite.pixels, made.sprite.alpha))
        return made

    def _way(self, length: float) -> complex:
        return cmath.rect(length, self.luck.uniform(0, math.tau))

    def _table(self, side: int, radius: float) -> Image:
        """With a tray's wall or a card on it, at times. `radius` is that of the dice to come."""
        luck = self.luck
        if luck.chance(0.05):
            self._restock()
        canvas = self.stock.patch(list(self.tables), luck, side, luck.scale(0.6, 2))
        middle = side / 2 * (1 + 1j)
        if luck.chance(0.2):
            other = self.stock.patch(list(self.tables), luck, side, 1)
            wall = Print(other, np.full((side, side), 255, np.uint8))
            _lay(canvas, wall, middle + self._way(side * luck.uniform(0.7, 1.2)), self._way(1.2), None)
        if luck.chance(0.15):
            _lay(
                canvas, luck.choice(self.cards), middle + self._way(side * luck.random()), self._way(radius / 25), None
            )
        return canvas

    def _tray(self, canvas: Image, place: complex, radius: float, shadow: Shadow) -> None:
        """From far enough away, a tray with dice in it is very like a die with pips."""
        luck = self.luck
        corners, first = luck.choice([4, 4, 4, 6, 6, 8, 24]), luck.uniform(0, math.tau)
        ring = np.array([cmath.rect(46, first + math.tau * corner / corners) for corner in range(corners)])
        outline = np.column_stack([ring.real, ring.imag * luck.uniform(0.8, 1)])
        felt = luck.choice([luck.colour(), luck.colour(0, 25), luck.near((225, 225, 225), 15)])
        tray = blank(96, 96, luck.choice([luck.colour(), luck.near(felt, 40)]))
        cv2.fillConvexPoly(tray, (outline * luck.uniform(0.8, 1) + 48).astype(np.int32), felt, cv2.LINE_AA)
        alpha = cv2.fillConvexPoly(np.zeros((96, 96), np.uint8), (outline + 48).astype(np.int32), (255,), cv2.LINE_AA)
        size = luck.uniform(0.07, 0.24)
        for _ in range(luck.choice([0, 1, 1, 1, 2, 3, 5])):
            _lay(tray, luck.choice(self.dice), 48 + 48j + self._way(luck.uniform(0, 25)), self._way(size), None)
        _lay(canvas, Print(tray, alpha), place, self._way(radius / 46), shadow)

    def _decoy(self, canvas: Image, place: complex, radius: float, shadow: Shadow) -> None:
        """Something that the finder might take for a die of that radius."""
        luck, flat = self.luck, Shadow(shadow.fall / 8, shadow.blur / 4, shadow.depth)
        form = luck.choices(list(DECOYS), list(DECOYS.values()))[0]
        if form == "tray":
            self._tray(canvas, place, radius, flat)
        elif form == "artwork":
            material = self.stock.material
            art = luck.choice(luck.choice([*material.courts, material.backs, material.jokers, material.pictures]))
            side, right = luck.randint(60, 200), self._way(radius / luck.scale(12, 50))
            x, y = luck.randint(0, art.shape[1] - side), luck.randint(0, len(art) - side)
            _lay(
                canvas, Print(art[y : y + side, x : x + side], np.full((side, side), 255, np.uint8)), place, right, None
            )
        elif form == "lettering":
            _lay(canvas, _lettering(self.stock, luck), place, self._way(radius / luck.scale(20, 60)), None)
        elif form == "corner":  # which is very like a d4
            for _ in range(luck.randint(1, 3)):
                board = self.stock.patch(list(self.tables), luck, 96, luck.scale(0.4, 1.5))
                board = cv2.convertScaleAbs(board, alpha=luck.choice([0.1, 0.5, 1, 1.3]))
                right = self._way(radius / luck.uniform(20, 40))
                alpha = np.pad(np.full((92, 92), 255, np.uint8), 2)
                for step in range(luck.randint(1, 3)):
                    inner = cv2.convertScaleAbs(board, alpha=luck.scale(0.2, 2) if step else 1)
                    corner = place + right * (1 + 1j) * (luck.uniform(30, 48) + 9 * step)
                    _lay(canvas, Print(inner, alpha), corner, right, flat)
        elif form in ("crumbs", "scraps"):
            litter = (
                _crumbs(luck) if form == "crumbs" else _scraps(self.stock.patch(list(self.tables), luck, 96, 1), luck)
            )
            _lay(canvas, litter, place, self._way(radius / luck.uniform(28, 48)), flat)
        elif form == "small":
            thing = luck.choice(self.small)
            _lay(canvas, thing, place, self._way(2 * radius / len(thing.alpha) * luck.uniform(0.8, 1.25)), flat)
        elif form == "hand":
            _lay(canvas, luck.choice(self.hands), place, self._way(radius / luck.scale(7, 35)), flat)
        else:
            card = luck.choice(self.cards)
            right = self._way(radius / (luck.uniform(70, 130) if form == "card" else luck.scale(12, 60)))
            height, width = card.alpha.shape
            spot = complex(luck.uniform(-0.45, 0.1) * width, luck.uniform(-0.45, 0.1) * height)
            _lay(canvas, card, place - (0 if form == "card" else spot * right), right, flat)

    def crop(self) -> tuple[Image, Image]:
        """A picture for the reader, and its LABEL."""
        luck, label, middle = self.luck, np.zeros((), LABEL), (CROP - 1) / 2 * (1 + 1j)
        canvas, shadow, is_die = self._table(CROP, CROP_RADIUS), _shadow(luck), luck.chance(0.77)
        for _ in range(luck.choices([0, 1, 2, 3], [60, 20, 12, 8])[0]):
            place = middle + self._way(CROP_RADIUS * luck.uniform(1.5, 2.2))
            _lay(canvas, luck.choice(self.dice), place, self._way(luck.uniform(0.8, 1.2)), shadow)
        if is_die:
            made = self._new_die()
            name, top = made.name, made.sprite.top
            if luck.chance(0.06):  # black on black, or white on white
                plastic = np.median(made.sprite.pixels[made.sprite.alpha > 127][::9], axis=0)
                canvas = cv2.addWeighted(canvas, 0.05, blank(CROP, CROP, plastic.tolist()), luck.uniform(0.6, 1), 0)
            _lay(canvas, self.dice[-1], middle, 1, shadow)
            if luck.chance(0.04):
                right = self._way(luck.uniform(2.2, 3.5))
                cover = _lay(canvas, luck.choice(self.hands), middle + 1j * right * luck.uniform(-3, 16), right, None)
                if cv2.getRectSubPix(cover, (24, 24), ((middle + top).real, (middle + top).imag)).mean() > 50:
                    name = name[0], None, layout.UNREADABLE
            elif luck.chance(0.04):  # at the picture's edge
                turned, kept = (
                    np.rot90(canvas, luck.randrange(4)),
                    round(CROP / 2 + CROP_RADIUS * luck.uniform(0.6, 1.1)),
                )
                turned[kept:] = turned[kept]
            label[()] = layout.NAMES.index(name), top, made.right * (name[1] is not None), made.lean, made.expected_lean
        else:
            label[()] = -1, 0, 0, 0, self._way(luck.uniform(0, 0.6))
            if luck.chance(0.07):  # nor is a pip or a numeral of a much larger die
                right = self._way(luck.uniform(3, 7))
                _lay(canvas, luck.choice(self.dice), middle + right * self._way(luck.uniform(0, 30)), right, None)
            elif luck.chance(0.08):  # a huddle of smaller dice is not one die
                first, count = self._way(CROP_RADIUS * 0.6), luck.randint(2, 4)
                for number in range(count):
                    place = middle + first * cmath.rect(1, number * math.tau / count)
                    _lay(canvas, luck.choice(self.dice), place, self._way(luck.uniform(0.35, 0.5)), shadow)
            elif luck.chance(0.9):
                self._decoy(canvas, middle, CROP_RADIUS, shadow)
        side = CROP if luck.chance(0.65) else round(CROP * luck.uniform(0.5 if is_die else 0.35, 0.95))
        small = cv2.resize(canvas, (side, side), interpolation=cv2.INTER_AREA)
        return cv2.resize(
            lens.photograph(small, luck, max(0.4, 1.5 * (side / CROP) ** 2)),
            (CROP, CROP),
            interpolation=cv2.INTER_CUBIC,
        ), label

    def scene(self) -> tuple[Image, Image]:
        """A picture for the finder, and a row for each die: x, y and radius. Unused rows are 0."""
        luck, rows = self.luck, np.zeros((MOST_DICE, 3), np.float32)
        usual = luck.scale(*layout.FINDER_RADII) if luck.chance(0.88) else luck.scale(26, 70)
        canvas, shadow = self._table(SCENE, usual), _shadow(luck)

        def anywhere() -> complex:
            return complex(luck.uniform(2, SCENE - 2), luck.uniform(2, SCENE - 2))

        for _ in range(luck.choice([0, 1, 2, 3, 4])):
            self._decoy(canvas, anywhere(), min(usual, 26) * luck.scale(0.7, 1.8), shadow)
        laid: list[tuple[complex, float]] = []
        for _ in range(luck.randint(0, min(MOST_DICE, round(170 / usual)))):
            radius, place = usual * luck.uniform(0.85, 1.18), anywhere()
            if laid and luck.chance(0.7):
                near, reach = luck.choice(laid)
                place = near + self._way((reach + radius) * luck.uniform(0.76, 1.05))
            if all(abs(place - other) > 0.75 * (radius + reach) for other, reach in laid):
                _lay(canvas, luck.choice(self.dice), place, self._way(radius / CROP_RADIUS), shadow)
                rows[len(laid)] = place.real, place.imag, radius
                laid.append((place, radius))
        return lens.photograph(canvas, luck, 1.1), rows
