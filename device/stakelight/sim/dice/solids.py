"""The shapes of dice. Space has x to the right, y down the picture and z towards the camera."""

import itertools
import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from stakelight.vision.types import Image

GOLDEN = (1 + math.sqrt(5)) / 2
D10_RISE = 0.666
"""The sine of the angle between a d10's equator and the normal of a face. Makers differ a little."""


@dataclass(frozen=True, eq=False)
class Solid:
    """A die whose farthest corner is 1 from its middle. Each array has a row for each face."""

    sides: int
    normals: Image
    corners: Image
    """Clockwise, from the corner that a numeral points at."""
    centres: Image
    downs: Image
    """Downwards, as the face's numeral reads."""
    rights: Image
    reach: float
    """From the centre of a face to its farthest corner."""


def _normals(sides: int, rise: float) -> Image:
    signs = list(itertools.product((1, -1), repeat=3))

    def rolled(x: float, y: float, z: float) -> list[Image]:
        return [np.roll(row, by) for row in np.unique(np.multiply(signs, (x, y, z)), axis=0) for by in range(3)]

    if sides in (10, 100):
        flat, turns = math.sqrt(1 - rise**2), [math.tau * face / 10 for face in range(10)]
        return np.array([(flat * math.cos(t), flat * math.sin(t), rise * (-1) ** n) for n, t in enumerate(turns)])
    rows = {
        4: np.array([row for row in signs if math.prod(row) > 0]),
        6: np.vstack([np.eye(3), -np.eye(3)[::-1]]),
        8: np.array(signs),
        12: np.array(rolled(0, 1, GOLDEN)),
        20: np.vstack([signs, rolled(0, 1 / GOLDEN, GOLDEN)]),
    }[sides]
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True))


@cache
def solid(sides: int, rise: float = D10_RISE) -> Solid:
    """`sides` is 100 for a percentile die. On a d6, faces n and 5 - n are opposite."""
    normals = _normals(sides, rise)
    trios = normals[list(itertools.combinations(range(len(normals)), 3))]
    meetings = np.linalg.inv(trios[np.abs(np.linalg.det(trios)) > 1e-6]).sum(axis=2)
    points = np.unique(meetings[(meetings @ normals.T).max(axis=1) < 1 + 1e-6].round(6) + 0.0, axis=0)
    faces = []
    for normal in normals:
        own = points[points @ normal > 1 - 1e-4]
        spokes = own - own.mean(axis=0)
        up = spokes[np.abs(own[:, 2]).argmax()]
        faces.append(own[np.argsort((np.arctan2(spokes @ np.cross(normal, up), spokes @ up) + 1e-3) % math.tau)])
    corners = np.array(faces) / np.linalg.norm(points, axis=1).max()
    centres = corners.mean(axis=1)
    downs = centres - (corners[:, :2].mean(axis=1) if sides == 6 else corners[:, 0])
    downs /= np.linalg.norm(downs, axis=1, keepdims=True)
    reach = float(np.linalg.norm(corners - centres[:, None], axis=2).max())
    return Solid(sides, normals, corners, centres, downs, np.cross(downs, normals), reach)


def _turn(x: float, y: float, z: float) -> Image:
    return cv2.Rodrigues(np.array([x, y, z], float))[0]


def resting(die: Solid, face: int, turn: float, lean: complex) -> Image:
    """The rotation that shows a face, or for a d4 lays it on the table.

    `turn` is clockwise from upright. `lean` is the way that the top tips in the picture, and how far, in radians.
    """
    flat = np.array([die.rights[face], die.downs[face], die.normals[face]])
    if die.sides == 4:
        flat[1:] *= -1
    return np.asarray(_turn(-lean.imag, lean.real, 0) @ _turn(0, 0, turn) @ flat)
