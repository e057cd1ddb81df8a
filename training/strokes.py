"""Rank signs drawn with a pen of even width and slab serifs. Card makers like this style, and few fonts have it."""

import cv2
import numpy as np

from stakelight.vision.types import Image, Point

Stroke = list[Point]
LOOP: Stroke = [(0, 0.5), (0, 0), (1, 0), (1, 1), (0, 1), (0, 0.5)]
SIX: Stroke = [(0.9, 0.05), (0.7, 0), (0, 0), (0, 1), (1, 1), (1, 0.4), (0, 0.4), (0, 0.7)]
STEM: Stroke = [(0.1, 0), (0.1, 1)]
BOWL: Stroke = [(0.1, 0), (0.9, 0), (0.9, 0.5), (0.1, 0.5)]
LEGS: list[Stroke] = [[(0.45, 0.5), (0.95, 1)], [(0.5, 0.5), (0.8, 0.62), (0.85, 1)]]
# For each sign: strokes whose corners get rounded, straight strokes, and the places of serifs. A sign fills (0, 0)
# to (1, 1). Where there are several forms, one is picked.
FORMS: dict[str, list[tuple[list[Stroke], list[Stroke], list[Point]]]] = {
    "A": [([], [[(0.05, 1), (0.5, 0), (0.95, 1)], [(0.2, 0.7), (0.8, 0.7)]], [(0.05, 1), (0.95, 1)])],
    "2": [
        ([[(0, 0.28), (0, 0), (1, 0), (1, 0.45), (0, 0.65), (0, 1)]], [[(0, 1), (1, 1), (1, 0.82)]], []),
        ([[(0, 0.25), (0, 0), (1, 0), (1, 0.4), (0, 1)]], [[(0, 1), (1, 1), (1, 0.85)]], []),
    ],
    "3": [
        (
            [[(0.35, 0.4), (1, 0.4), (1, 1), (0, 1), (0, 0.8)]],
            [[(0.05, 0.15), (0.05, 0), (0.95, 0), (0.35, 0.4)]],
            [],
        ),
        (
            [[(0, 0.2), (0, 0), (1, 0), (1, 0.47), (0.4, 0.47)], [(0.4, 0.47), (1, 0.47), (1, 1), (0, 1), (0, 0.8)]],
            [],
            [],
        ),
    ],
    "4": [([], [[(0.75, 1), (0.75, 0), (0, 0.68), (1.05, 0.68)]], [(0.75, 1)])],
    "5": [
        ([[(0.05, 0.47), (0.3, 0.36), (1, 0.36), (1, 1), (0, 1), (0, 0.8)]], [[(0.9, 0), (0.08, 0), (0.05, 0.47)]], [])
    ],
    "6": [([SIX], [], [])],
    "7": [([[(1, 0), (0.45, 0.5), (0.4, 1)]], [[(0, 0.18), (0, 0), (1, 0)]], serifs) for serifs in ([], [(0.4, 1.0)])],
    "8": [([[(0.08 + x * 0.84, y * 0.45) for x, y in LOOP], [(x, 0.45 + y * 0.55) for x, y in LOOP]], [], [])],
    "9": [([[(1 - x, 1 - y) for x, y in SIX]], [], [])],
    "10": [([[(0.42 + x * 0.68, y) for x, y in LOOP]], [[(0, 0), (0, 1)]], [])],
    "J": [([[(0.8, 0), (0.8, 1), (0, 1), (0, 0.68)]], [], [(0.8, 0)])],
    "Q": [
        ([[(x * 0.9, y * 0.95) for x, y in LOOP], tail], [], [])
        for tail in (
            [(-0.15, 0.68), (0.45, 0.62), (0.8, 1), (1.1, 1)],
            [(0.45, 0.7), (1.05, 1.05)],
            [(0.45, 0.95), (0.55, 1.12), (1, 1.12)],
        )
    ],
    "K": [
        (
            [],
            [[(0.1, 0), (0.1, 1)], [(0.85, 0), (0.1, 0.6)], [(0.4, 0.38), (0.9, 1)]],
            [(0.1, 0), (0.1, 1), (0.85, 0), (0.9, 1)],
        )
    ],
    "R": [([BOWL], [STEM, leg], [(0.1, 0), (0.1, 1), (0.95, 1)]) for leg in LEGS],
    "B": [([BOWL, [(0.1, 0.5), (1, 0.5), (1, 1), (0.1, 1)]], [STEM], [(0.1, 0), (0.1, 1)])],
    "D": [([[(0.1, 0), (1, 0), (1, 1), (0.1, 1)]], [STEM], [(0.1, 0), (0.1, 1)])],
    "H": [([], [STEM, [(0.9, 0), (0.9, 1)], [(0.1, 0.5), (0.9, 0.5)]], [(0.1, 0), (0.1, 1), (0.9, 0), (0.9, 1)])],
    "V": [([], [[(0.05, 0), (0.5, 1), (0.95, 0)]], [(0.05, 0), (0.95, 0)])],
}


def alphabet(rng: np.random.Generator) -> dict[str, Image]:
    """One pen's signs as masks, not yet cropped to their ink."""
    pen, width = int(rng.integers(13, 26)), rng.uniform(62, 92)
    roundness, serif = rng.uniform(28, 60), rng.uniform(0.14, 0.28) * (rng.random() < 0.85)
    masks = {}
    for sign, forms in FORMS.items():
        curves, lines, serifs = forms[rng.integers(len(forms))]
        lines = [*lines, *([(x - serif, y), (x + serif, y)] for x, y in serifs)]
        mask = np.zeros((220, 200), np.uint8)
        for number, stroke in enumerate([*curves, *lines]):
            points = (np.array(stroke) + rng.normal(0, 0.006, (len(stroke), 2))) * (width, 140) + 35
            points = _rounded(points, roundness) if number < len(curves) else points
            cv2.polylines(mask, [points.round().astype(np.int32)], False, (255,), pen, cv2.LINE_AA)
        masks[sign] = mask
    return masks


def _rounded(points: Image, reach: float) -> Image:
    path, t = [points[:1]], np.linspace(0, 1, 9)[:, None]
    for before, corner, after in zip(points, points[1:], points[2:], strict=False):
        start, end = (corner + (p - corner) * min(0.5, reach / float(np.hypot(*(p - corner)))) for p in (before, after))
        path.append((1 - t) ** 2 * start + 2 * t * (1 - t) * corner + t**2 * end)
    return np.concatenate([*path, points[-1:]])
