"""Sheets of cut-off corners that drill the reader on the signs it confuses, which ordinary scenes show too seldom."""

from dataclasses import replace

import cv2
import numpy as np

from stakelight.vision.types import Image
from training import lens, tables
from training.faces import DeckDesign
from training.ink import Cutout, RandomSource
from training.material import Material
from training.scenes import SIZE, LabelledScene, Tabletop, mirrored

SIGN_WEIGHTS = {"5": 9, "6": 6, "8": 5, "3": 3, "9": 3, "R": 3, "B": 2, "Q": 2} | dict.fromkeys([*"247ADJK", "10"], 1)
BOLD_SHARE = 0.55
BOLD_INK_SHARES = (0.6, 0.86)
MIRRORED_SHARE = 0.15
SHAKEN_SHARE = 0.15
PIECE_SIZES = (2.4, 2.9)
"""How far a piece reaches across and down from its rank sign, in heights of that sign. The reader sees no further."""
CELL_SIZES = 4.6


def _corner(material: Material, rng: RandomSource, size: float) -> tuple[Cutout, float]:
    """A corner of a card from a deck of its own, and the height of its rank sign in pixels."""
    deck = DeckDesign(material, rng, round(size * 13))
    if rng.chance(BOLD_SHARE):
        deck.boldness, deck.hairlines = rng.uniform(*BOLD_INK_SHARES), 0
    card = deck.card(rng.choices(list(SIGN_WEIGHTS), list(SIGN_WEIGHTS.values()))[0], rng.randrange(4))
    width = min(round(deck.x + deck.size * PIECE_SIZES[0]), deck.width)
    height = round(deck.y + deck.size * PIECE_SIZES[1])
    index, left = (card.indices[2], deck.width - width) if deck.four and rng.chance(0.5) else (card.indices[0], 0)
    rank_box, suit_box = ((box[0] - left, *box[1:]) for box in (index.rank_box, index.suit_box))
    piece = np.s_[:height, left : left + width]
    indices = [replace(index, rank_box=rank_box, suit_box=suit_box)]
    return Cutout(card.pixels[piece], card.alpha[piece], card.sign, card.suit, indices), deck.size


def _shaken(canvas: Image, rng: RandomSource, size: float) -> Image:
    """As from a hand that moved: a smear that lingers at its ends, which doubles the strokes."""
    reach = max(1, round(size * rng.uniform(0.08, 0.25)))
    kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.float32)
    turn = rng.uniform(0, np.pi)
    x, y = round(reach * np.cos(turn)), round(reach * np.sin(turn))
    cv2.line(kernel, (reach - x, reach - y), (reach + x, reach + y), (1,))
    kernel[reach - y, reach - x], kernel[reach + y, reach + x] = rng.uniform(1, 6), rng.uniform(1, 3)
    return cv2.filter2D(canvas, -1, kernel / kernel.sum())


def sheet(material: Material, seed: int) -> LabelledScene:
    rng = RandomSource(seed)
    across = rng.choice([3, 3, 4])
    cell = SIZE / across
    size = cell / CELL_SIZES
    tabletop = Tabletop(tables.table(material, rng, SIZE), rng, 1)
    for row, column in np.ndindex(across, across):
        piece, drawn_size = _corner(material, rng, size)
        tabletop.scale = size / drawn_size * rng.uniform(0.85, 1.05)
        place = (column + 0.5) * cell - SIZE / 2, (row + 0.5) * cell - SIZE / 2
        tabletop.lay(piece, place, rng.randrange(4) * np.pi / 2 + rng.gauss(0, 0.15))
    indices, faces = tabletop.labels()
    canvas = _shaken(tabletop.canvas, rng, size) if rng.chance(SHAKEN_SHARE) else tabletop.canvas
    # Half the usual blur, since the small gaps that tell these signs apart must survive it to be learnt.
    taken = LabelledScene(lens.photograph(canvas, rng, size * 0.55, None), indices, np.zeros_like(faces))
    return mirrored(taken) if rng.chance(MIRRORED_SHARE) else taken
