"""Draws one die: flat faces with their print warped on, edges rounded by blurring the normals, and then light."""

import math
from collections.abc import Callable
from dataclasses import dataclass

import cv2
import numpy as np

from stakelight.sim.dice.numerals import TILE
from stakelight.sim.dice.solids import Solid
from stakelight.vision.types import Image

BALL = 48
"""Pixels across a light ball: the picture of a ball under the lamps, in which a surface looks up its own light."""
_ALONG = np.linspace(0, 1, 6, endpoint=False)[:, None]
_BALL_X, _BALL_Y = np.meshgrid(*[np.linspace(-1, 1, BALL, dtype=np.float32)] * 2)
_BALL_NORMALS = np.dstack([_BALL_X, _BALL_Y, np.sqrt(np.maximum(0, 1 - _BALL_X**2 - _BALL_Y**2))])

Colour = tuple[float, float, float]


@dataclass(frozen=True)
class Finish:
    """What a die is made of, and how it is lit."""

    body: Image
    """Its colours, in a square as large as the sprite."""
    ink: Colour
    matt: Image
    """A light ball whose values multiply the colours."""
    gloss: Image
    """A light ball of reflections, from 0 to 1."""
    gloss_colour: Colour = (255, 255, 255)
    roundness: float = 0.06
    """The share of the radius that is worn off each corner."""
    softness: float = 0.025
    """How wide an edge's curve is, in radii."""
    relief: float = 0.3
    """How steep the walls of the engraving look."""
    bulge: float = 0.06
    """A near lamp lights one side of a flat face more than the other, as if the face were curved this much."""
    ghosts: float = 0.0
    """How strongly the far numerals show through."""
    rim: float = 0.0
    """How much of the ink's colour is on the edges."""
    dish: float = 0.0
    """How far the engraving's walls slope inwards, in radii. A drilled pip is a bowl, with a glint in it."""


@dataclass(frozen=True)
class Painted:
    """A die whose outline just fits a circle about the middle."""

    pixels: Image
    alpha: Image
    radius: float
    top: complex
    """From the middle to the centre of the top face, or to a d4's apex, in pixels."""


def side_for(radius: float) -> int:
    return 2 * math.ceil(radius) + 4


def facing(towards: complex) -> Image:
    """A light ball of how squarely each point faces a lamp. `towards` is its direction, and its angle from the lens."""
    angle = abs(towards)
    flat = towards * (math.sin(angle) / angle if angle else 0)
    return np.asarray((_BALL_NORMALS @ np.array([flat.real, flat.imag, math.cos(angle)], np.float32)).clip(0, 1))


def _worn(die: Solid, roundness: float) -> Image:
    """Each face's outline, where the die is cut to a ball."""
    edges = np.roll(die.corners, -1, axis=1) - die.corners
    points = (die.corners[:, :, None] + edges[:, :, None] * _ALONG).reshape(len(edges), -1, 3)
    depth = float(die.centres[0] @ die.normals[0])
    feet = die.normals[:, None] * depth
    limit = math.sqrt(max((1 - roundness) ** 2 - depth**2, 0.05))
    spokes = points - feet
    return np.asarray(feet + spokes * np.minimum(1, limit / np.linalg.norm(spokes, axis=2, keepdims=True)))


def _print_on(ink: Image, tile: Image, frame: Image, outline: Image) -> None:
    """`frame` is where the tile's middle, and the middles of its right and bottom sides, fall."""
    left, top = np.maximum(0, outline.min(axis=0)).astype(int)
    right, bottom = np.minimum(len(ink), outline.max(axis=0) + 2).astype(int)
    axes = (frame[1:] - frame[0]).T / (TILE / 2)
    warp = np.column_stack([axes, frame[0] - (left, top) - axes.sum(axis=1) * (TILE - 1) / 2])
    area = ink[top:bottom, left:right]
    np.maximum(area, cv2.warpAffine(tile, warp, (right - left, bottom - top)), out=area)


def paint(
    die: Solid,
    rotation: Image,
    top: int,
    prints: Callable[[int], Image],
    finish: Finish,
    radius: float,
    far: float = 20,
) -> Painted:
    """`prints` gives a face's ink. `far` is the distance to the camera, in the die's radii."""
    side = side_for(radius)

    def seen(points: Image) -> Image:
        turned = points @ rotation.T
        return np.asarray(turned[..., :2] / (1 - turned[..., 2:] / far), np.float32)

    outlines = seen(_worn(die, finish.roundness))
    hull = cv2.convexHull(outlines.reshape(-1, 2))
    middle, reach = cv2.minEnclosingCircle(hull)
    scale = 2 * radius / reach  # shapes are drawn at twice the size
    origin = side - 0.5 - np.array(middle) * scale
    outlines = outlines * scale + origin
    frames = seen(die.centres[:, None] + np.stack([0 * die.rights, die.rights, die.downs], 1) * die.reach)
    frames, normals = frames * scale + origin, die.normals @ rotation.T
    squareness = normals[:, 2] - float(die.centres[0] @ die.normals[0]) / far

    layers: Image = np.zeros((3, 2 * side, 2 * side), np.uint8)
    alpha, ink, behind = layers
    cv2.fillConvexPoly(alpha, ((hull * scale + origin) * 16).astype(np.int32), (255,), cv2.LINE_8, 4)
    across = (np.arange(side, dtype=np.float32) - (side - 1) / 2) / radius
    ball = cv2.merge([np.tile(across, (side, 1)), np.tile(across[:, None], (1, side))])
    slopes = cv2.resize(ball * 0.92, (2 * side, 2 * side), interpolation=cv2.INTER_NEAREST)
    for face, square in enumerate(squareness):
        if square > 0:
            cv2.fillConvexPoly(
                slopes, (outlines[face] * 16).astype(np.int32), normals[face, :2].tolist(), cv2.LINE_8, 4
            )
        if square > 0.07:
            _print_on(ink, prints(face), frames[face], outlines[face])
        elif finish.ghosts and square < -0.6:
            _print_on(behind, prints(face), frames[face], outlines[face])
    alpha, ink, slopes = (cv2.resize(part, (side, side), interpolation=cv2.INTER_AREA) for part in (alpha, ink, slopes))
    cover, curved = ink * np.float32(1 / 255), cv2.GaussianBlur(slopes, (0, 0), max(0.3, finish.softness * radius))
    depth = cv2.GaussianBlur(cover, (0, 0), finish.dish * radius) * cover * 3 if finish.dish else cover
    walls = cv2.merge([cv2.Sobel(depth, -1, dx, 1 - dx, scale=finish.relief / 4) for dx in (1, 0)])
    if finish.ghosts:
        behind = cv2.blur(cv2.resize(behind, (side, side), interpolation=cv2.INTER_AREA), (3, 3))
        cover = np.maximum(cover, behind * np.float32(finish.ghosts / 255))
    if finish.rim:
        bend = np.abs(cv2.Laplacian(cv2.blur(curved, (3, 3)), -1, ksize=3))
        cover = np.maximum(cover, np.minimum(1, (bend[..., 0] + bend[..., 1]) * radius / 14) * finish.rim)
    lookup = (curved + walls + ball * finish.bulge + 1) * ((BALL - 1) / 2)
    lit = cv2.remap(cv2.merge([finish.matt, finish.gloss]), lookup, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)
    matt, gloss = lit[..., 0], np.minimum(1, lit[..., 1]) * (1 - 0.65 * cover)
    planes = []
    for body, paint_part, shine in zip(cv2.split(finish.body), finish.ink, finish.gloss_colour, strict=True):
        plane = (body + (np.float32(paint_part) - body) * cover) * matt
        planes.append(cv2.convertScaleAbs(plane + (np.float32(shine) - plane) * gloss))
    peak = -die.normals[top] * (1 - finish.roundness) if die.sides == 4 else die.centres[top]
    x, y = (seen(peak) - middle) * scale / 2
    return Painted(cv2.merge(planes), alpha, radius, complex(x, y))
