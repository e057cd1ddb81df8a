"""Tables, and the things on them that are not dice however much they look like them."""

import cmath
import math
from collections import deque

import cv2
import numpy as np

from stakelight.vision.types import Image
from training import decoys, tables
from training.dice import grounds, makers
from training.dice.laying import Shadow, any_shadows, any_way, lay
from training.dice.stock import Stock
from training.faces import DeckDesign
from training.ink import Cutout, RandomSource, blank, stamp, tall

KEPT = 200
"""How many of the latest tables, dice and decoys are drawn from."""
DECOYS = {
    **{"small": 20, "card": 9, "part of a card": 15, "artwork": 16, "lettering": 12, "hand": 8},
    **{"tray": 7, "crumbs": 7, "scraps": 10, "corner": 8},
}


def _coin(deck: DeckDesign) -> Cutout:
    """A coin, a button, a counter or a glass bead."""
    rng, material = deck.rng, deck.material
    colour = rng.near(rng.choice([makers.GOLD, makers.SILVER, makers.COPPER, rng.colour()]), 25)
    canvas, ink = blank(80, 80, colour), [part * rng.uniform(0.4, 0.8) for part in colour]
    if rng.chance(0.75):
        cv2.circle(canvas, (40, 40), rng.randint(30, 38), ink, rng.randint(1, 2), cv2.LINE_AA)
        sign = rng.choice([rng.choice(material.icons), rng.choice(material.fonts)[rng.choice("1250")]])
        stamp(canvas, tall(sign, rng.uniform(22, 48)), ink, 40, 40)
        for step in range(rng.choice([0, 9, 20])):
            at = 40 + 40j + cmath.rect(30, step * 0.31)
            stamp(canvas, tall(rng.choice(material.fonts)[rng.choice("ABDERHT19")], 7), ink, at.real, at.imag)
    sheen = np.exp(rng.clouds((4, 4), (80, 80)) * rng.uniform(0.03, 0.35))
    outline = cv2.ellipse(np.zeros((80, 80), np.uint8), (40, 40), (39, rng.randint(34, 39)), 0, 0, 360, (255,), -1)
    return Cutout(cv2.convertScaleAbs(canvas * sheen[..., None]), outline)


def _crumbs(rng: RandomSource) -> Cutout:
    """Dust, crumbs and glints, which come in little groups as pips do."""
    alpha = np.zeros((96, 96), np.uint8)
    for _ in range(rng.randint(1, 7)):
        size, middle = rng.scale(1.5, 12), (round(rng.gauss(48, 15)), round(rng.gauss(48, 15)))
        axes = round(size), round(size * rng.uniform(0.3, 1))
        cv2.ellipse(alpha, middle, axes, rng.uniform(0, 180), 0, 360, (rng.randint(90, 255),), -1)
    colour = rng.choice([rng.colour(220, 255), rng.colour(0, 40), rng.colour()])
    return Cutout(blank(96, 96, colour), cv2.GaussianBlur(alpha, (0, 0), rng.scale(0.6, 3)))


def _scraps(texture: Image, rng: RandomSource) -> Cutout:
    """Knots in wood, stains, snacks, and the corners and gaps between things."""
    alpha: Image = np.zeros((96, 96), np.uint8)
    if rng.chance(0.5):
        cv2.circle(alpha, (48, 48), rng.randint(22, 38), (255,), -1)
        ragged = cv2.blur(alpha, (21, 21)) + rng.clouds((7, 7), (96, 96)) * rng.uniform(10, 50)
        alpha = cv2.blur(np.where(ragged > 140, 255, 0).astype(np.uint8), (rng.randint(2, 12),) * 2)
        return Cutout(cv2.convertScaleAbs(texture, alpha=rng.uniform(0.4, 1.2)), alpha)
    for _ in range(rng.randint(1, 4)):
        box = (
            (rng.gauss(48, 16), rng.gauss(48, 16)),
            (rng.scale(4, 60), rng.scale(30, 120)),
            rng.choice([0, 90, 8]),
        )
        corners = cv2.boxPoints(box).astype(np.int32)
        cv2.fillConvexPoly(alpha, corners, (255,), cv2.LINE_AA)
        if rng.chance(0.6):
            cv2.fillConvexPoly(texture, corners, rng.choice([rng.colour(), rng.colour(0, 40)]), cv2.LINE_AA)
    return Cutout(texture, alpha)


def _lettering(stock: Stock, rng: RandomSource) -> Cutout:
    """Words, numbers, emblems or scrollwork, printed flat on a mat."""
    mask, font = np.zeros((128, 128, 3), np.uint8), rng.choice(stock.material.fonts)
    form, white = rng.randrange(4), (255, 255, 255)
    if form == 0:
        mask[:] = stock.patch(stock.scrolls, rng, 128, rng.scale(0.7, 2.5))[..., None]
    elif form == 1:
        stamp(mask, tall(rng.choice(stock.icons), rng.uniform(35, 80)), white, 64, 64)
    else:
        signs = [np.pad(font[sign], ((0, 0), (5, 5))) for sign in rng.choices(sorted(font), k=rng.randint(1, 4))]
        word = np.hstack(signs) if form == 2 else rng.choice(stock.material.words)
        stamp(mask, tall(word, rng.uniform(25, 60)), white, rng.gauss(64, 8), 64)
    ink = rng.choice([rng.colour(), rng.colour(200, 255), rng.colour(0, 50)])
    return Cutout(blank(128, 128, ink), cv2.convertScaleAbs(mask[..., 0], alpha=rng.uniform(0.4, 1)))


class Props:
    """Things made lately, which pictures share because making them is slow."""

    def __init__(self, stock: Stock, seed: int) -> None:
        self.stock, self.rng = stock, RandomSource(seed)
        self.tables: deque[Image] = deque(maxlen=KEPT)
        self.dice: deque[Cutout] = deque(maxlen=KEPT)
        self.sets: deque[list[makers.Made]] = deque(maxlen=KEPT // 2)
        self.small: deque[Cutout] = deque(maxlen=KEPT)
        self.cards: deque[Cutout] = deque(maxlen=KEPT)
        self.hands: deque[Cutout] = deque(maxlen=KEPT)

    def restock(self) -> None:
        rng, material = self.rng, self.stock.material
        deck = DeckDesign(material, rng, 200)
        self.cards.append(deck.face() if rng.chance(0.75) else rng.choice(decoys.CARDS)(deck))
        self.small += [_coin(deck), rng.choice([decoys.chip, decoys.chip, decoys.trinket])(deck)]
        self.hands.append(tables.hand(rng, 80))
        self.tables += [grounds.ground(self.stock, rng) for _ in range(2)]

    def table(self, side: int, radius: float) -> Image:
        """With a tray's wall or a card on it, at times. `radius` is that of the dice to come."""
        rng = self.rng
        if rng.chance(0.05):
            self.restock()
        canvas = self.stock.patch(list(self.tables), rng, side, rng.scale(0.6, 2))
        middle = side / 2 * (1 + 1j)
        if rng.chance(0.15):
            lay(canvas, rng.choice(self.cards), middle + any_way(rng, side * rng.random()), any_way(rng, radius / 25))
        for _ in range(rng.choices([0, 1, 2], [74, 20, 6])[0]):
            grounds.wall(canvas, self.stock.patch(list(self.tables), rng, side, 1), rng, radius)
        return canvas

    def clutter(self, side: int) -> Image:
        """A wide picture with no die in it."""
        rng = self.rng
        if rng.chance(0.5):
            return grounds.artwork(self.stock, rng, side)
        canvas, shadows = self.table(side, 30), any_shadows(rng)
        for _ in range(rng.randint(0, 3)):
            place = complex(rng.uniform(0, side), rng.uniform(0, side))
            self.decoy(canvas, place, rng.scale(18, 50), shadows, trays=False)
        if rng.chance(0.7):
            card = rng.choice(self.cards)
            lay(canvas, card, side / 2 * (1 + 1j) + any_way(rng, side / 5), any_way(rng, rng.scale(0.4, 3)))
        return canvas

    def _tray(self, canvas: Image, place: complex, radius: float, shadows: list[Shadow]) -> None:
        """From far enough away, a tray with dice in it is very like a die with pips."""
        rng = self.rng
        corners, first = rng.choice([4, 4, 4, 6, 6, 8, 24]), rng.uniform(0, math.tau)
        ring = np.array([cmath.rect(46, first + math.tau * corner / corners) for corner in range(corners)])
        outline = np.column_stack([ring.real, ring.imag * rng.uniform(0.8, 1)])
        felt = rng.choice([rng.colour(), rng.colour(0, 25), rng.near((225, 225, 225), 15)])
        tray = blank(96, 96, rng.choice([rng.colour(), rng.near(felt, 40)]))
        cv2.fillConvexPoly(tray, (outline * rng.uniform(0.8, 1) + 48).astype(np.int32), felt, cv2.LINE_AA)
        alpha = cv2.fillConvexPoly(np.zeros((96, 96), np.uint8), (outline + 48).astype(np.int32), (255,), cv2.LINE_AA)
        size = rng.uniform(0.13, 0.3)
        for _ in range(rng.choice([0, 1, 1, 1, 2, 3, 5])):
            lay(tray, rng.choice(self.dice), 48 + 48j + any_way(rng, rng.uniform(0, 25)), any_way(rng, size))
        lay(canvas, Cutout(tray, alpha), place, any_way(rng, radius / 46), shadows)

    def decoy(self, canvas: Image, place: complex, radius: float, shadows: list[Shadow], trays: bool = True) -> None:
        """Something that the finder might take for a die of that radius."""
        rng, flat = self.rng, [Shadow(shadow.fall / 12, shadow.blur / 4, shadow.depth) for shadow in shadows[:1]]
        standing = shadows if rng.chance(0.4) else flat
        form = rng.choices(list(DECOYS), list(DECOYS.values()))[0]
        if form == "tray":
            if trays:
                self._tray(canvas, place, radius, flat)
        elif form == "artwork":
            material = self.stock.material
            art = rng.choice(rng.choice([*material.courts, material.backs, material.jokers, material.pictures]))
            side, right = rng.randint(60, 200), any_way(rng, radius / rng.scale(12, 50))
            x, y = rng.randint(0, art.shape[1] - side), rng.randint(0, len(art) - side)
            lay(
                canvas,
                Cutout(art[y : y + side, x : x + side], np.full((side, side), 255, np.uint8)),
                place,
                right,
            )
        elif form == "lettering":
            lay(canvas, _lettering(self.stock, rng), place, any_way(rng, radius / rng.scale(20, 60)))
        elif form == "corner":  # which is very like a d4
            for _ in range(rng.randint(1, 3)):
                board = self.stock.patch(list(self.tables), rng, 96, rng.scale(0.4, 1.5))
                board = cv2.convertScaleAbs(board, alpha=rng.choice([0.1, 0.5, 1, 1.3]))
                right = any_way(rng, radius / rng.uniform(20, 40))
                alpha = np.pad(np.full((92, 92), 255, np.uint8), 2)
                for step in range(rng.randint(1, 3)):
                    inner = cv2.convertScaleAbs(board, alpha=rng.scale(0.2, 2) if step else 1)
                    corner = place + right * (1 + 1j) * (rng.uniform(30, 48) + 9 * step)
                    lay(canvas, Cutout(inner, alpha), corner, right, flat)
        elif form in ("crumbs", "scraps"):
            litter = _crumbs(rng) if form == "crumbs" else _scraps(self.stock.patch(list(self.tables), rng, 96, 1), rng)
            lay(
                canvas,
                litter,
                place,
                any_way(rng, radius / rng.uniform(28, 48)),
                standing if form == "scraps" else flat,
            )
        elif form == "small":
            thing = rng.choice(self.small)
            lay(canvas, thing, place, any_way(rng, 2 * radius / len(thing.alpha) * rng.uniform(0.8, 1.25)), standing)
        elif form == "hand":
            lay(canvas, rng.choice(self.hands), place, any_way(rng, radius / rng.scale(7, 35)), flat)
        else:
            card = rng.choice(self.cards)
            right = any_way(rng, radius / (rng.uniform(70, 130) if form == "card" else rng.scale(12, 60)))
            height, width = card.alpha.shape
            spot = complex(rng.uniform(-0.45, 0.1) * width, rng.uniform(-0.45, 0.1) * height)
            lay(canvas, card, place - (0 if form == "card" else spot * right), right, flat)
