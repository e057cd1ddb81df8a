"""What light and a cheap camera do to dice. Milder than for cards: a numeral is a few pixels tall to begin with."""

import cv2
import numpy as np

from stakelight.vision.types import Image
from training.ink import RandomSource

_GRAIN = np.random.default_rng(0).standard_normal((256, 256, 4), np.float32) @ np.array(
    [[0.85, 0.85, 0.85], [0.5, 0, 0], [0, 0.4, 0], [0, 0, 0.5]], np.float32
)


def photograph(canvas: Image, rng: RandomSource, softest: float) -> Image:
    """`softest` is the most blur, in pixels."""
    size = len(canvas)
    exposure = rng.choices([rng.uniform(0.8, 1.15), rng.scale(0.3, 0.8), rng.scale(1.15, 1.8)], [65, 22, 13])[0]
    light = np.exp(rng.clouds((3, 3), (size, size)) * rng.scale(0.02, 0.22)) * exposure
    if rng.chance(0.15):  # a shadow with an edge
        light *= 1 - np.clip(rng.clouds((3, 3), (size, size)) * rng.scale(3, 30), 0, 1) * rng.uniform(0.2, 0.6)
    scene: Image = cv2.multiply(canvas, cv2.cvtColor(light, cv2.COLOR_GRAY2BGR), dtype=cv2.CV_32F)
    if rng.chance(0.1):  # a flash or a lamp, mirrored in a glossy table
        x, y, width = rng.uniform(0, size), rng.uniform(0, size), size * rng.scale(0.1, 0.6)
        down, along = (np.exp(-np.square((np.arange(size, dtype=np.float32) - at) / width)) for at in (y, x))
        scene += np.outer(down, along)[..., None] * rng.uniform(30, 150)
    if rng.chance(0.5):
        across = rng.scale(0.35, softest)
        scene = cv2.GaussianBlur(scene, (0, 0), across, sigmaY=across * rng.uniform(0.5, 1))
    x, y = rng.randrange(len(_GRAIN) - size), rng.randrange(len(_GRAIN) - size)
    scene += _GRAIN[y : y + size, x : x + size] * (rng.scale(0.5, 7) * min(1, exposure + 0.2))
    veil = rng.choice([0, 0, rng.uniform(-25, 35)]) * min(1, exposure)
    picture: Image = cv2.convertScaleAbs(np.maximum(scene + veil, 0))
    if rng.chance(0.3):  # phones and webcams sharpen, which leaves haloes
        amount, soft = rng.uniform(0.3, 1.2), cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.7, 1.6))
        picture = cv2.addWeighted(picture, 1 + amount, soft, -amount, 0)
    if rng.chance(0.5):
        jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(50, 95)])[1]
        picture = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return picture
