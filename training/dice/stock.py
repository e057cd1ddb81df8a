"""What is too slow to draw for every die: typefaces, textures and scrollwork, made once from the seed."""

import math

import cv2
import numpy as np

from stakelight.vision.types import Image
from training.ink import RandomSource, fit, stamp
from training.material import Material

TEXTURE = 256
DIGIT_HEIGHT = 48
LIKE_A_FACE = 0.87
"""The correlation of rough shapes at which a sign passes for a numeral."""
# Digits as an engraving tool cuts them, in a box 10 wide and 16 tall. A stroke is straight lines through points, or an
# arc: the middle, the two radii, and the first and last angles in degrees.
CUTS = {
    "0": ["@5,8,5,8,0,360", "@5,5,5,5,180,360+@5,11,5,5,0,180+0,5"],
    "1": ["5,0 5,16", "5,0 5,16", "2,0 5,0 5,16", "1,3 5,0 5,16", "0,6 5,0 5,16", "2,2 5,0 5,16|1,16 9,16"],
    "2": ["@5,4.5,4.6,4.5,185,400+0,16 10,16", "@5,4.5,4.6,4.5,170,420+@6,16,6,6,250,180+10,16"],
    "3": ["@5,3.8,4.3,3.8,195,450+@5,11.8,5,4.2,270,525", "1,0 9,0 4,6.4+@5,11.2,5,4.8,265,520"],
    "4": ["7.5,16 7.5,0 0,11.5 10.5,11.5", "7.5,16 7.5,0 0,11.5 10.5,11.5", "4,0 0,11 10,11|7.5,5 7.5,16"],
    "5": ["9,0 2,0 1,7.5+@4.8,11,5,5,230,515"],
    "6": ["@5,11,5,5,0,360|@6,9,6,9,305,165", "@5,11,5,5,0,360|6.5,0 0.7,8.5"],
    "7": ["0,0 10,0 3,16", "0,2.5 0,0 10,0 4,16", "0,0 10,0+@20,18,16,22,235,185"],
    "8": ["@5,3.7,4.1,3.7,0,360|@5,11.7,5,4.3,0,360"],
}


def _cut(strokes: str, pen: int) -> Image:
    mask = np.zeros((200, 160), np.uint8)
    for stroke in strokes.split("|"):
        points: list[list[float]] = []
        for part in stroke.replace("+", " ").split():
            numbers = [float(number) for number in part.lstrip("@").split(",")]
            if part.startswith("@"):
                x, y, across, down, first, last = numbers
                turns = np.radians(np.linspace(first, last, 24))
                points += [[x + across * math.cos(turn), y + down * math.sin(turn)] for turn in turns]
            else:
                points.append(numbers)
        cv2.polylines(mask, [(np.array(points) * 9 + 25).astype(np.int32)], False, (255,), pen, cv2.LINE_AA)
    return mask


def _trimmed(mask: Image) -> Image:
    x, y, width, height = cv2.boundingRect((mask > 60).astype(np.uint8))
    return fit(mask[y : y + height, x : x + width], width * DIGIT_HEIGHT / height, DIGIT_HEIGHT)


def _engraved(rng: RandomSource) -> dict[str, Image]:
    pen = rng.randint(13, 30)
    digits = {digit: _trimmed(_cut(rng.choice(forms), pen)) for digit, forms in CUTS.items()}
    return digits | {"9": digits["6"][::-1, ::-1].copy()}


def _recut(font: dict[str, Image], rng: RandomSource, wobble: float, hollow: bool = False) -> dict[str, Image]:
    """A typeface with its strokes made heavier or lighter, its corners rounded and its shapes bent."""
    blur, level, digits = rng.uniform(1, 2.6), rng.uniform(45, 125), {}
    thin = 4 if font["8"].mean() < 100 else 1  # no die is engraved with hairlines
    for digit in "0123456789":
        mask = np.pad(font[digit], 10)
        size = mask.shape[1], mask.shape[0]
        bend = np.dstack([rng.clouds((3, 4), size), rng.clouds((3, 4), size)]) * wobble
        mask = cv2.remap(mask, np.indices(size, np.float32).T + bend, None, cv2.INTER_LINEAR)
        heavy = np.clip((cv2.GaussianBlur(mask, (0, 0), blur) - level) * 4 + 128, 0, 255).astype(np.uint8)
        mask = cv2.max(heavy, cv2.erode(mask, np.ones((2, 2), np.uint8)))
        mask = cv2.dilate(mask, np.ones((thin, thin), np.uint8))
        digits[digit] = _trimmed(cv2.subtract(cv2.dilate(mask, np.ones((9, 9), np.uint8)), mask) if hollow else mask)
    if rng.chance(0.2):
        digits["1"] = np.full(
            (DIGIT_HEIGHT, max(4, round(float((digits["0"][DIGIT_HEIGHT // 2] > 127).sum()) / 2))), 255, np.uint8
        )
    return digits


def _made_up_signs(material: Material, rng: RandomSource) -> list[Image]:
    """Letters, and pen strokes between the points of a grid, as on dice for special games."""
    signs = [font[letter] for font in material.fonts for letter in "AEFHKMNRWXY" if letter in font]
    for _ in range(2 * len(signs)):
        points = [f"{x},{y}" for x in (0, 5, 10) for y in (0, 8, 16)]
        strokes = [" ".join(rng.sample(points, rng.choice([2, 2, 3]))) for _ in range(rng.randint(2, 4))]
        mask = _cut("|".join(strokes), rng.randint(11, 26))
        signs += [mask] * (cv2.boundingRect(mask)[2] > 80)  # a narrow one would be a 1
    return [np.pad(sign, ((0, 0), (max(0, len(sign) - sign.shape[1]) // 2,) * 2)) for sign in signs]


def _sketch(mask: Image, degrees: int = 0) -> Image:
    """A unit vector of a mark's rough shape."""
    square = np.pad(fit(mask, 20 * mask.shape[1] / max(mask.shape), 20 * len(mask) / max(mask.shape)), 16)
    turn = cv2.getRotationMatrix2D(((square.shape[1] - 1) / 2, (len(square) - 1) / 2), degrees, 1)
    turned = cv2.warpAffine(square, turn, square.shape[::-1])
    x, y, width, height = cv2.boundingRect(turned)
    middle = cv2.getRectSubPix(turned, (24, 24), (x + (width - 1) / 2, y + (height - 1) / 2))
    shape = cv2.GaussianBlur(middle.astype(np.float32), (0, 0), 1).ravel()
    return np.asarray((shape - shape.mean()) / (shape.std() * 24 + 1e-6))


def _unlike_faces(marks: list[Image], fonts: list[dict[str, Image]]) -> list[Image]:
    """Without those that pass for a numeral or for pips at some turn, which would teach doubt of the real ones."""
    dot = cv2.circle(np.zeros((16, 16), np.uint8), (8, 8), 5, (255,), -1)
    faces = [*(digit for font in fonts for digit in font.values()), np.tile(dot, (2, 2)), np.tile(dot, (3, 2))]
    known = np.array([_sketch(face, degrees) for face in faces for degrees in range(0, 360, 15)])
    return [mark for mark in marks if (known @ _sketch(mark)).max() < LIKE_A_FACE]


def _clouds(rng: RandomSource, low: int, high: int) -> Image:
    return rng.clouds((rng.randint(low, high), rng.randint(low, high)), (TEXTURE, TEXTURE))


def _marble(rng: RandomSource) -> Image:
    swirl = np.dstack([_clouds(rng, 4, 12), _clouds(rng, 4, 12)]) * rng.uniform(3, 25)
    places = np.indices((TEXTURE, TEXTURE), np.float32).transpose(1, 2, 0) + swirl
    veins = rng.clouds((rng.randint(4, 12), rng.randint(6, 60)), (TEXTURE, TEXTURE)) + _clouds(rng, 4, 9)
    veins = cv2.remap(veins, places, None, cv2.INTER_LINEAR, None, cv2.BORDER_REFLECT)
    veins = np.sin(veins * rng.uniform(1, 3)) if rng.chance(0.3) else np.tanh(veins * rng.scale(0.3, 2))
    return np.asarray(cv2.convertScaleAbs(veins, alpha=127, beta=128))


def _speckle(rng: RandomSource) -> Image:
    grain = _clouds(rng, 110, 200) if rng.chance(0.6) else _clouds(rng, 60, 110)
    flecks = np.sign(grain) * np.maximum(0, np.abs(grain) - rng.uniform(0, 1.2))
    return np.asarray(cv2.convertScaleAbs(np.tanh(flecks * rng.uniform(0.7, 3)), alpha=127, beta=128))


def _scroll(material: Material, rng: RandomSource) -> Image:
    form, canvas = rng.randrange(4), np.zeros((TEXTURE, TEXTURE, 3), np.uint8)
    if form == 0:
        return np.where(np.abs(_clouds(rng, 16, 36)) < rng.uniform(0.18, 0.45), 255, 0).astype(np.uint8)
    if form == 1:
        cells = rng.randint(35, 65)
        return np.where(_clouds(rng, cells, cells) > rng.uniform(0, 0.7), 255, 0).astype(np.uint8)
    for _ in range(rng.randint(120, 330)):
        x, y, size = rng.randrange(TEXTURE), rng.randrange(TEXTURE), rng.randint(9, 22)
        if form == 2:
            stamp(canvas, fit(np.rot90(rng.choice(material.icons), rng.randrange(4)), size, size), (255,) * 3, x, y)
        else:
            axes, arc = (size // 2, rng.randint(2, 10)), rng.uniform(120, 330)
            cv2.ellipse(canvas, (x, y), axes, rng.uniform(0, 360), 0, arc, (255,) * 3, rng.choice([1, 2, 2, -1]))
    return np.ascontiguousarray(canvas[..., 0])


class Stock:
    def __init__(self, material: Material, seed: int) -> None:
        rng = RandomSource(seed)
        self.material, self.icons = material, material.icons
        self.fonts = [_recut(font, rng, rng.uniform(0, 1.2)) for font in material.fonts * 2]
        self.fonts += [_engraved(rng) for _ in range(len(self.fonts) // 3)]
        fancy = material.fonts * 2 + material.pen_fonts
        fancy = [font for font in fancy if all(digit in font for digit in "0123456789")]
        self.ornate_fonts = [_recut(font, rng, rng.uniform(1, 2.6), rng.chance(0.12)) for font in fancy]
        usual = self.fonts[:10] + self.fonts[-20:]
        self.emblems = _unlike_faces(material.icons, usual)
        self.signs = _unlike_faces(_made_up_signs(material, rng), usual)
        self.marbles = [_marble(rng) for _ in range(200)]
        self.speckles = [_speckle(rng) for _ in range(60)]
        self.scrolls = [_scroll(material, rng) for _ in range(120)]

    @staticmethod
    def patch(textures: list[Image], rng: RandomSource, side: int, zoom: float) -> Image:
        """A square from one of the textures, at any angle."""
        texture = rng.choice(textures)
        x, y = (rng.uniform(0.25, 0.75) * len(texture) for _ in range(2))
        warp: Image = cv2.getRotationMatrix2D((x, y), rng.uniform(0, 360), zoom)
        warp[:, 2] += side / 2 - x, side / 2 - y
        return cv2.warpAffine(texture, warp, (side, side), borderMode=cv2.BORDER_REFLECT)
