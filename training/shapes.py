"""Suit signs and other marks that are drawn rather than taken from a font, and the ways of engraving them."""

import cv2
import numpy as np

from stakelight.vision.types import Image
from training.ink import RandomSource, fit

SIDE = 64


def star(rng: RandomSource, forms: tuple[str, ...] = ("bare", "bare", "disc", "ring")) -> Image:
    """A star, bare or in a disc or ring: a joker's mark, and a suit in other games."""
    points = rng.choice([5, 5, 5, 5, 6, 8])
    turns = np.arange(2 * points) * np.pi / points
    form = rng.choice(forms)
    radii = np.tile([1, rng.uniform(0.36, 0.5)], points) * (33 if form == "bare" else 26)
    mask = np.zeros((SIDE, SIDE), np.uint8)
    if form != "bare":
        cv2.circle(mask, (32, 32), 30, (255,), -1 if form == "disc" else 3, cv2.LINE_AA)
    outline = np.stack([32 + radii * np.sin(turns), 33 - radii * np.cos(turns)], 1).astype(np.int32)
    cv2.fillPoly(mask, [outline], (0 if form == "disc" else 255,), cv2.LINE_AA)
    return mask


def diamond(rng: RandomSource) -> Image:
    """From slim to square, with sides that are straight or hollowed."""
    across, down = np.abs(np.mgrid[-1 : 1 : SIDE * 1j, -1 : 1 : SIDE * 1j]) ** rng.choice([1, rng.uniform(0.7, 1)])
    mask = np.clip((1.03 - across - down) * 6000, 0, 255).astype(np.uint8)
    return fit(mask, SIDE * rng.uniform(0.62, 1.05), SIDE)


def engraved(mask: Image, style: str, rng: RandomSource) -> Image:
    """A suit sign as showy decks print it. The styles are "outline", "inline" (a line inside the edge), "bevelled"
    and "foil".
    """
    if style == "foil":
        sheen = 0.8 + rng.clouds((rng.randint(2, 9),) * 2, mask.shape[::-1]) * rng.uniform(0.08, 0.25)
        return np.asarray(mask * sheen.clip(0.25, 1), np.uint8)
    depth = cv2.distanceTransform(np.pad(mask > 127, 1).astype(np.uint8), cv2.DIST_L2, 3)[1:-1, 1:-1]
    rim = rng.uniform(3.5, 7)
    if style == "outline":
        strength = np.where(depth > rim, rng.choice([0, 0.4]), 1)
    elif style == "inline":
        strength = np.where((depth > rim) & (depth < rim * rng.uniform(1.5, 2.2)), 0.1, 1)
    else:
        slope = np.gradient(depth, axis=rng.randrange(2)) * rng.choice([1, -1])
        strength = (0.8 + slope * rng.uniform(0.2, 0.5)).clip(0, 1)
    return np.asarray(mask * strength, np.uint8)


def emboldened(mask: Image, share: float) -> Image:
    """A letter with its strokes thickened until ink covers that share of it, so that its gaps all but close."""
    for _ in range(4):
        if mask.mean() >= share * 255:
            break
        mask = cv2.dilate(np.pad(mask, 1), np.ones((3, 3), np.uint8))
    return mask
