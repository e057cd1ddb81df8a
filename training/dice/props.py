"""Tables, and the things on them that are not dice however much they look like them."""

import cmath
import math
from collections import deque

import cv2
import numpy as np

from device.vision.types import Image
from training import decoys, tables
from training.dice import makers
from training.dice.laying import Shadow, any_way, lay
from training.dice.stock import Stock
from training.faces import Deck
from training.ink import Luck, Print, blank, blend, stamp, tall

TABLE = 256
KEPT = 200
"""How many of the latest tables, dice and decoys are drawn from."""
DECOYS = {
    **{"small": 20, "card": 9, "part of a card": 15, "artwork": 16, "lettering": 12, "hand": 8},
    **{"tray": 9, "crumbs": 7, "scraps": 10, "corner": 8},
}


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


class Props:
    """Things made lately, which pictures share because making them is slow."""

    def __init__(self, stock: Stock, seed: int) -> None:
        self.stock, self.luck = stock, Luck(seed)
        self.tables: deque[Image] = deque(maxlen=KEPT)
        self.dice: deque[Print] = deque(maxlen=KEPT)
        self.small: deque[Print] = deque(maxlen=KEPT)
        self.cards: deque[Print] = deque(maxlen=KEPT)
        self.hands: deque[Print] = deque(maxlen=KEPT)

    def restock(self) -> None:
        luck, material = self.luck, self.stock.material
        deck = Deck(material, luck, 200)
        self.cards.append(deck.face() if luck.chance(0.75) else luck.choice(decoys.CARDS)(deck))
        self.small += [_coin(deck), luck.choice([decoys.chip, decoys.chip, decoys.trinket])(deck)]
        self.hands.append(tables.hand(luck, 80))
        plain = blank(TABLE, TABLE, luck.choice([luck.colour(), luck.near([luck.choice([5, 128, 200, 252])] * 3, 8)]))
        self.tables += [tables.table(material, luck, TABLE), _weave(self.stock, luck) if luck.chance(0.45) else plain]

    def table(self, side: int, radius: float) -> Image:
        """With a tray's wall or a card on it, at times. `radius` is that of the dice to come."""
        luck = self.luck
        if luck.chance(0.05):
            self.restock()
        canvas = self.stock.patch(list(self.tables), luck, side, luck.scale(0.6, 2))
        middle = side / 2 * (1 + 1j)
        if luck.chance(0.2):
            other = self.stock.patch(list(self.tables), luck, side, 1)
            wall = Print(other, np.full((side, side), 255, np.uint8))
            lay(canvas, wall, middle + any_way(luck, side * luck.uniform(0.7, 1.2)), any_way(luck, 1.2), None)
        if luck.chance(0.15):
            lay(
                canvas,
                luck.choice(self.cards),
                middle + any_way(luck, side * luck.random()),
                any_way(luck, radius / 25),
                None,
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
            lay(tray, luck.choice(self.dice), 48 + 48j + any_way(luck, luck.uniform(0, 25)), any_way(luck, size), None)
        lay(canvas, Print(tray, alpha), place, any_way(luck, radius / 46), shadow)

    def decoy(self, canvas: Image, place: complex, radius: float, shadow: Shadow) -> None:
        """Something that the finder might take for a die of that radius."""
        luck, flat = self.luck, Shadow(shadow.fall / 8, shadow.blur / 4, shadow.depth)
        form = luck.choices(list(DECOYS), list(DECOYS.values()))[0]
        if form == "tray":
            self._tray(canvas, place, radius, flat)
        elif form == "artwork":
            material = self.stock.material
            art = luck.choice(luck.choice([*material.courts, material.backs, material.jokers, material.pictures]))
            side, right = luck.randint(60, 200), any_way(luck, radius / luck.scale(12, 50))
            x, y = luck.randint(0, art.shape[1] - side), luck.randint(0, len(art) - side)
            lay(
                canvas, Print(art[y : y + side, x : x + side], np.full((side, side), 255, np.uint8)), place, right, None
            )
        elif form == "lettering":
            lay(canvas, _lettering(self.stock, luck), place, any_way(luck, radius / luck.scale(20, 60)), None)
        elif form == "corner":  # which is very like a d4
            for _ in range(luck.randint(1, 3)):
                board = self.stock.patch(list(self.tables), luck, 96, luck.scale(0.4, 1.5))
                board = cv2.convertScaleAbs(board, alpha=luck.choice([0.1, 0.5, 1, 1.3]))
                right = any_way(luck, radius / luck.uniform(20, 40))
                alpha = np.pad(np.full((92, 92), 255, np.uint8), 2)
                for step in range(luck.randint(1, 3)):
                    inner = cv2.convertScaleAbs(board, alpha=luck.scale(0.2, 2) if step else 1)
                    corner = place + right * (1 + 1j) * (luck.uniform(30, 48) + 9 * step)
                    lay(canvas, Print(inner, alpha), corner, right, flat)
        elif form in ("crumbs", "scraps"):
            litter = (
                _crumbs(luck) if form == "crumbs" else _scraps(self.stock.patch(list(self.tables), luck, 96, 1), luck)
            )
            lay(canvas, litter, place, any_way(luck, radius / luck.uniform(28, 48)), flat)
        elif form == "small":
            thing = luck.choice(self.small)
            lay(canvas, thing, place, any_way(luck, 2 * radius / len(thing.alpha) * luck.uniform(0.8, 1.25)), flat)
        elif form == "hand":
            lay(canvas, luck.choice(self.hands), place, any_way(luck, radius / luck.scale(7, 35)), flat)
        else:
            card = luck.choice(self.cards)
            right = any_way(luck, radius / (luck.uniform(70, 130) if form == "card" else luck.scale(12, 60)))
            height, width = card.alpha.shape
            spot = complex(luck.uniform(-0.45, 0.1) * width, luck.uniform(-0.45, 0.1) * height)
            lay(canvas, card, place - (0 if form == "card" else spot * right), right, flat)
