"""Lays cards and other things on a table, photographs them, and says where every index is."""

import math
from dataclasses import dataclass
from enum import IntEnum

import cv2
import numpy as np

from stakelight.vision.cards.layout import SIGNS
from stakelight.vision.types import Image, Point
from training import decoys, lens, tables
from training.faces import DeckDesign
from training.ink import Cutout, RandomSource, Rectangle, blend
from training.material import Material

SIZE = 256
MOST_INDICES = 16
MOST_FACES = 8
CARD_HEIGHTS = (44, 420)
MIRRORED_SHARE = 0.08
SYMMETRIC_SIGNS = ("A", "8", "T", "V", "H", "Д", "joker")
"""These mean the same in a mirror. Any other sign is to be left unread there, since a mirrored 2 is much like a 5."""
GRID = np.array([(x, y) for x in np.linspace(0.12, 0.88, 5) for y in np.linspace(0.08, 0.92, 5)])


class Label(IntEnum):
    """The columns of a scene's indices. Rows that are not used have a SIZE of 0."""

    X = 0
    Y = 1
    UP_X = 2
    UP_Y = 3
    SIZE = 4
    CENTRE_X = 5
    CENTRE_Y = 6
    SIGN = 7
    SUIT = 8
    """-1 for a joker."""
    SEEN = 9
    """The share that is in view of the rank sign or of the suit, whichever is less."""


@dataclass(frozen=True)
class LabelledScene:
    pixels: Image
    indices: Image
    faces: Image
    """A row for each playing card: the x and y of its centre, its height, and the share of it that nothing covers."""


class Tabletop:
    """A table under a tilted camera. Places on it are in pixels from the middle of the picture."""

    def __init__(self, canvas: Image, rng: RandomSource, scale: float) -> None:
        self.canvas, self.rng, self.scale = canvas, rng, scale
        self.owner = np.zeros((SIZE, SIZE), np.uint8)
        self.laid: list[tuple[Cutout, Image]] = []
        tilt = math.radians(rng.choices([rng.uniform(0, 15), rng.uniform(0, 45), rng.uniform(35, 60)], [45, 40, 15])[0])
        lean = math.sin(tilt) / rng.uniform(650, 1600)
        tilted, axis = np.array([[1, 0, 0], [0, math.cos(tilt), 0], [0, lean, 1]]), rng.uniform(0, math.tau)
        self.view = _move(SIZE / 2, SIZE / 2, axis) @ tilted @ _move(0, 0, -axis)
        self.shadow = rng.gauss(0, 1), rng.gauss(0, 1), rng.uniform(0.05, 0.55)

    def lay(self, thing: Cutout, place: Point, turn: float, lift: float = 1.0) -> None:
        """`lift` is how far its shadow falls, in pixels."""
        height, width = thing.alpha.shape
        pose = _move(*place, turn) @ np.diag([self.scale, self.scale, 1]) @ _move(-width / 2, -height / 2, 0)
        warp = self.view @ pose
        self.laid.append((thing, warp))
        corners = _project(warp, np.array([(0, 0), (width, 0), (0, height), (width, height)]))
        x0, y0 = np.clip(corners.min(0) - 3 * lift - 2, 0, SIZE).astype(int)
        x1, y1 = np.clip(corners.max(0) + 3 * lift + 2, 0, SIZE).astype(int)
        if x1 - x0 < 2 or y1 - y0 < 2:
            return
        # Our places count from a pixel's corner, and OpenCV's from its middle.
        local, size = _move(-x0 - 0.5, -y0 - 0.5, 0) @ warp @ _move(0.5, 0.5, 0), (x1 - x0, y1 - y0)
        alpha, area = cv2.warpPerspective(thing.alpha, local, size), self.canvas[y0:y1, x0:x1]
        if lift:
            dx, dy, depth = self.shadow
            shade = cv2.warpAffine(alpha, _move(dx * lift, dy * lift, 0)[:2], size)
            shade = cv2.convertScaleAbs(cv2.blur(shade, (2 * round(lift) + 1,) * 2), alpha=-depth, beta=255)
            area[:] = cv2.multiply(area, cv2.cvtColor(shade, cv2.COLOR_GRAY2BGR), scale=1 / 255)
        pixels = cv2.warpPerspective(thing.pixels, local, size, borderMode=cv2.BORDER_REPLICATE)
        blend(area, cv2.convertScaleAbs(pixels, alpha=self.rng.uniform(0.92, 1.03)), alpha)
        self.owner[y0:y1, x0:x1][alpha > 127] = len(self.laid)

    def _seen(self, number: int, warp: Image, box: Rectangle, outside: bool = False) -> float:
        x, y = np.floor(_project(warp, GRID * box[2:] + box[:2])).astype(int).T
        inside = (x >= 0) & (x < SIZE) & (y >= 0) & (y < SIZE)
        return float(np.where(inside, self.owner[y.clip(0, SIZE - 1), x.clip(0, SIZE - 1)] == number, outside).mean())

    def labels(self) -> tuple[Image, Image]:
        indices, faces = [], []
        for number, (thing, warp) in enumerate(self.laid, 1):
            if thing.sign is None:
                continue
            height, width = thing.alpha.shape
            centre, card_height, _ = _pose(warp, (0, 0, width, height))
            faces.append([*centre, card_height, self._seen(number, warp, (0, 0, width, height), outside=True)])
            for index in thing.indices:
                seen = [self._seen(number, warp, box) for box in (index.rank_box, index.suit_box)]
                if max(seen) > 0.2:
                    middle, size, up = _pose(warp, index.rank_box)
                    names = list(SIGNS).index(thing.sign), -1 if thing.suit is None else thing.suit
                    indices.append([*middle, *(-up if index.upside_down else up), size, *centre, *names, min(seen)])
        indices.sort(key=lambda row: -row[Label.SEEN])
        return _padded(indices, MOST_INDICES, len(Label)), _padded(faces, MOST_FACES, 4)


def _move(x: float, y: float, turn: float) -> Image:
    return np.array([[math.cos(turn), -math.sin(turn), x], [math.sin(turn), math.cos(turn), y], [0, 0, 1]])


def _project(warp: Image, points: Image) -> Image:
    return np.asarray(cv2.perspectiveTransform(points[None].astype(np.float64), warp)[0])


def _pose(warp: Image, box: Rectangle) -> tuple[Image, float, Image]:
    """A box's middle, height and upward direction in the picture. The height allows for foreshortening both ways."""
    x, y = box[0] + box[2] / 2, box[1] + box[3] / 2
    middle, right, above = _project(warp, np.array([(x, y), (x + 1, y), (x, y - 1)]))
    (rx, ry), up = right - middle, above - middle
    return middle, box[3] * math.sqrt(abs(rx * up[1] - ry * up[0])), up / np.hypot(*up)


def _padded(rows: list[list[float]], count: int, columns: int) -> Image:
    table = np.zeros((count, columns), np.float32)
    table[: len(rows)] = np.reshape(rows[:count], (-1, columns))
    return table


def _places(rng: RandomSource, height: float) -> list[tuple[Point, float]]:
    """Where the cards lie, bottom one first."""
    form = rng.choices(["one", "pile", "fan", "spread"], [28, 36, 11, 25])[0]
    turn = rng.uniform(0, math.tau) if rng.chance(0.7) else rng.randrange(4) * math.pi / 2 + rng.gauss(0, 0.06)
    # A large card is seen in part, so the view is moved to one of its corners.
    reach = max(0.0, min(1.0, (height - 130) / 200)) * rng.uniform(0.3, 1)
    corner = _move(0, 0, turn) @ (rng.choice([1, 1, 1, -1]) * height * 0.28 * reach, height * 0.38 * reach, 1)
    x, y = corner[0] + rng.gauss(0, 28), corner[1] + rng.gauss(0, 28)
    count = 1 if form == "one" else rng.randint(2, 3 if height > 170 else 5)
    places, untidy, twist = [((x, y), turn)], height * rng.scale(0.04, 0.4), rng.choice([0.08, 0.25, 0.25, 1.5])
    step, fanned = height * rng.uniform(0.13, 0.4), rng.uniform(0, 0.3)
    for card in range(1, count):
        if form == "pile":
            places.append(((x + rng.gauss(0, untidy), y + rng.gauss(0, untidy)), turn + rng.gauss(0, twist)))
        elif form == "fan":
            places.append(((x - math.cos(turn) * step * card, y - math.sin(turn) * step * card), turn - fanned * card))
        else:
            side, far = turn + rng.randrange(4) * math.pi / 2 + rng.gauss(0, 0.3), height * rng.uniform(0.7, 1.3)
            (px, py), _ = rng.choice(places)
            places.append(((px + math.cos(side) * far, py + math.sin(side) * far), turn + rng.gauss(0, twist)))
    return places[::-1]


def mirrored(original: LabelledScene) -> LabelledScene:
    """The scene as a webcam that mirrors its picture gives it."""
    indices, faces, signs = original.indices.copy(), original.faces.copy(), list(SIGNS)
    indices[:, [Label.X, Label.CENTRE_X]] = SIZE - indices[:, [Label.X, Label.CENTRE_X]]
    indices[:, Label.UP_X] *= -1
    faces[:, 0] = SIZE - faces[:, 0]
    symmetric = np.isin(indices[:, Label.SIGN], [signs.index(sign) for sign in SYMMETRIC_SIGNS])
    indices[~symmetric, Label.SIGN] = signs.index("other")
    return LabelledScene(cv2.flip(original.pixels, 1), indices, faces)


def scene(material: Material, seed: int, card_heights: tuple[float, float] = CARD_HEIGHTS) -> LabelledScene:
    rng = RandomSource(seed)
    height = rng.scale(*card_heights)
    deck = DeckDesign(material, rng, round(min(max(height * 1.45, 80), 430)))
    tabletop = Tabletop(tables.table(material, rng, SIZE), rng, height / deck.height)

    def anywhere() -> tuple[Point, float]:
        return (rng.uniform(-130, 130), rng.uniform(-130, 130)), rng.uniform(0, math.tau)

    for _ in range(rng.choices([0, 1, 2], [70, 20, 10])[0]):
        tabletop.lay(decoys.mat_print(deck), *anywhere(), lift=0)
    if rng.chance(0.2):
        tabletop.lay(rng.choice(decoys.CARDS)(deck), *anywhere())
    other_game = rng.choice(decoys.CARDS) if rng.chance(0.15) else None
    places = _places(rng, height) if rng.chance(0.95) else []
    for place, turn in places:
        thing = other_game(deck) if other_game else decoys.back(deck) if rng.chance(0.03) else deck.face()
        tabletop.lay(thing, place, turn, lift=max(0.6, height * rng.scale(0.003, 0.016)))
    for _ in range(rng.choices([0, 1, 4], [70, 20, 10])[0] if places else 6):
        tabletop.lay(rng.choice(decoys.SMALL_THINGS)(deck), *anywhere(), lift=height * 0.02)
    if places and rng.chance(0.2):
        (x, y), _ = places[-1]
        side, far = rng.uniform(0, math.tau), height * rng.uniform(0.1, 0.55)
        tip = x - math.sin(side) * far, y + math.cos(side) * far
        tabletop.lay(tables.hand(rng, deck.height), tip, side + rng.gauss(0, 0.4), lift=height * 0.03)
    if places and rng.chance(0.07):  # a sheet or another game's card across part of it
        (x, y), _ = places[-1]
        side, far = rng.uniform(0, math.tau), height * rng.uniform(0.55, 1)
        cover = rng.choice([decoys.paper, rng.choice(decoys.CARDS)])(deck)
        tabletop.lay(cover, (x + math.cos(side) * far, y + math.sin(side) * far), rng.uniform(0, math.tau))
    if rng.chance(0.04):  # a cable or a pencil
        ends = [(rng.randrange(SIZE), rng.randrange(SIZE)) for _ in range(2)]
        width = max(1, round(height * rng.uniform(0.01, 0.04)))
        cv2.line(tabletop.canvas, ends[0], ends[1], rng.colour(0, 200), width, cv2.LINE_AA)
        cv2.line(tabletop.owner, ends[0], ends[1], (0,), width)
    indices, faces = tabletop.labels()
    if rng.chance(0.2):
        tabletop.owner[lens.glare(tabletop.canvas, rng) > 232] = 0
        indices = tabletop.labels()[0]  # glare hides indices, but what lies under it is still a card
    fault = rng.choices([None, "dark", "blurred"], [92, 4, 4])[0]
    if fault:  # like a half-covered index, it may be found or not, and the reader learns to doubt it
        indices[:, Label.SEEN] = indices[:, Label.SEEN].clip(max=0.6)
    taken = LabelledScene(lens.photograph(tabletop.canvas, rng, deck.size * tabletop.scale, fault), indices, faces)
    return mirrored(taken) if rng.chance(MIRRORED_SHARE) else taken
