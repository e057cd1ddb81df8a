"""Finds what the nets now take for dice in pictures that hold none. Decoys drawn at random are soon too easy."""

import math

import cv2
import numpy as np
import torch
from torch import nn

from stakelight.vision.dice import layout
from stakelight.vision.dice.layout import CELL, CROP, CROP_RADIUS
from stakelight.vision.types import Image

PLACES = 6
"""How many of the finder's best the reader is shown."""


def lures(nets: nn.ModuleList, picture: Image, count: int) -> list[Image]:
    """The crops of a picture that are most like dice."""
    finder, reader = nets.eval()
    half = cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    cells = finder(torch.from_numpy(layout.finder_input(half)[None]))[0].detach().numpy()
    heat, crops = cells[layout.HEAT], []
    peaks = np.where(heat == cv2.dilate(heat, np.ones((3, 3), np.uint8)), heat, -np.inf)
    for at in np.argsort(-peaks.ravel())[:PLACES]:
        row, column = divmod(int(at), heat.shape[1])
        cell = cells[:, row, column].tolist()
        step = 2 * CELL * math.exp(min(cell[layout.RADIUS], 1.5)) / CROP_RADIUS
        x, y = 2 * CELL * (column + 0.5 + cell[layout.OFFSET_X]), 2 * CELL * (row + 0.5 + cell[layout.OFFSET_Y])
        warp = np.array([[step, 0, x - step * CROP / 2], [0, step, y - step * CROP / 2]])
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        crops.append(cv2.warpAffine(picture, warp, (CROP, CROP), None, flags, cv2.BORDER_REFLECT))
    looks = [layout.reader_input(layout.unroll(crop, (CROP - 1) / 2 * (1 + 1j), CROP_RADIUS), 0) for crop in crops]
    is_die = reader(torch.from_numpy(np.stack(looks)).permute(0, 3, 1, 2))[:, layout.IS_DIE].mean((1, 2))
    nets.train()
    return [crops[at] for at in is_die.topk(count).indices]
