"""Lays cut-out pictures, with their shadows, on a frame."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
import PIL.Image

from stakelight.sim.art.faces import Style, draw_back, draw_face
from stakelight.sim.deck import DeckCard
from stakelight.vision.types import Image, Point


@dataclass(frozen=True)
class Placement:
    """Where a sprite's middle lies, in pixels, and how far it is turned anticlockwise, in degrees."""

    x: float
    y: float
    angle: float = 0.0

    def towards(self, other: "Placement", share: float) -> "Placement":
        return Placement(
            self.x + (other.x - self.x) * share,
            self.y + (other.y - self.y) * share,
            self.angle + (other.angle - self.angle) * share,
        )

    def moved(self, x: float, y: float, angle: float = 0.0) -> "Placement":
        return Placement(self.x + x, self.y + y, self.angle + angle)


def sprite(picture: PIL.Image.Image, shadow: float, offset: int = 0) -> Image:
    """An RGBA picture as BGRA with the alpha multiplied in. Its shadow spreads `shadow` pixels, `offset` aside."""
    margin = round(3 * shadow) + abs(offset) + 1
    pixels = cv2.cvtColor(np.asarray(picture.convert("RGBa")), cv2.COLOR_RGBA2BGRA)
    pixels = cv2.copyMakeBorder(pixels, margin, margin, margin, margin, cv2.BORDER_CONSTANT, value=(0, 0, 0, 0))
    alpha = pixels[..., 3].astype(np.float32)
    cast = np.roll(cv2.GaussianBlur(alpha, (0, 0), shadow), offset, axis=1)
    pixels[..., 3] = alpha + 0.45 * cast * (1 - alpha / 255)
    return pixels


@lru_cache(maxsize=8)
def card_sprite(face: DeckCard, style: Style, height: int) -> Image:
    return sprite(draw_face(face, style, height), height / 120)


@lru_cache(maxsize=2)
def back_sprite(height: int) -> Image:
    return sprite(draw_back(height), height / 120)


def lay(frame: Image, cutout: Image, pose: Placement, smear: Point = (0.0, 0.0)) -> None:
    """Draw a sprite on the frame. `smear` is how far it travels, in pixels, while the shutter is open."""
    height, width = cutout.shape[:2]
    matrix = cv2.getRotationMatrix2D((width / 2, height / 2), pose.angle, 1.0)
    matrix[:, 2] += (pose.x - width / 2, pose.y - height / 2)
    reach = np.abs(matrix[:, :2]) @ (width / 2, height / 2) + np.abs(smear)
    left, top = (max(0, int(edge)) for edge in (pose.x - reach[0], pose.y - reach[1]))
    right = min(frame.shape[1], int(pose.x + reach[0]) + 1)
    bottom = min(frame.shape[0], int(pose.y + reach[1]) + 1)
    if left >= right or top >= bottom:
        return
    matrix[:, 2] -= (left, top)
    placed = cv2.warpAffine(cutout, matrix, (right - left, bottom - top))
    streak = (round(abs(smear[0])) | 1, round(abs(smear[1])) | 1)
    if streak != (1, 1):
        placed = cv2.blur(placed, streak)  # a box for a line: near enough, and its cost does not grow with the length
    clear = cv2.cvtColor(255 - placed[..., 3], cv2.COLOR_GRAY2BGR)
    under = frame[top:bottom, left:right]
    under[:] = cv2.add(cv2.multiply(under, clear, scale=1 / 255), cv2.cvtColor(placed, cv2.COLOR_BGRA2BGR))
