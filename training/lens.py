"""What light, a lens and a cheap sensor do to a scene."""

import cv2
import numpy as np

from stakelight.vision.types import Image
from training.ink import RandomSource, blank, blend

TINY = 8
"""Signs this small mostly reach the finder in a picture that was shrunk, which makes it crisp and clean."""


def glare(canvas: Image, rng: RandomSource) -> Image:
    """Lay a bright reflection over the scene, and return how much of each pixel it hides, from 0 to 255."""
    size = canvas.shape[0]
    spot: Image = np.zeros((32, 32), np.uint8)
    middle, axes = (rng.randint(4, 28), rng.randint(4, 28)), (rng.randint(2, 14), rng.randint(2, 9))
    cv2.ellipse(spot, middle, axes, rng.uniform(0, 180), 0, 360, (rng.choice([255, rng.randint(70, 220), 170]),), -1)
    spot = cv2.resize(cv2.GaussianBlur(spot, (0, 0), rng.uniform(0.8, 4)), (size, size))
    speckle = 1 + rng.clouds((110, 110), (size, size)) * rng.scale(0.005, 0.13)
    cover = cv2.convertScaleAbs(spot * speckle)
    blend(canvas, blank(size, size, rng.colour(235, 255)), cover)
    return cover


def photograph(canvas: Image, rng: RandomSource, index_size: float, fault: str | None) -> Image:
    """`index_size` is the height of a rank sign, which bounds the blur that is worth learning from.

    A `fault` of "dark" or "blurred" goes past what can be read, though a card can still be made out.
    """
    size = canvas.shape[0]
    light = np.exp(rng.clouds((3, 3), (size, size)) * rng.scale(0.02, 0.28))
    if rng.chance(0.25):  # a shadow with an edge
        edge = np.clip(rng.clouds((rng.randint(2, 5), 3), (size, size)) * rng.scale(3, 40), 0, 1)
        light *= 1 - edge * rng.uniform(0.2, 0.7)
    exposure = rng.choices([rng.uniform(0.7, 1.1), rng.scale(0.16, 0.7), rng.scale(1.1, 1.9)], [55, 33, 12])[0]
    exposure = rng.scale(0.035, 0.16) if fault == "dark" else exposure
    cast = np.exp(rng.noise(3) * rng.choices([0.03, 0.12, 0.36], [45, 38, 17])[0])
    gains, veil = exposure * cast / cast.max() ** 0.7, rng.choice([0, 0, rng.uniform(0, 55)]) * min(exposure, 1)
    scene = cv2.merge([plane * (light * gain) + veil for plane, gain in zip(cv2.split(canvas), gains, strict=True)])
    scene = scene.astype(np.float32, copy=False)
    if fault == "blurred":
        scene = cv2.GaussianBlur(scene, (0, 0), min(12, index_size * rng.uniform(0.16, 0.55)))
    else:
        scene = _blur(scene, rng, index_size)
    if rng.chance(0.7):
        cells = rng.choice([size, size, size // 2])
        grain: Image = cv2.cvtColor(rng.clouds((cells, cells), (size, size)), cv2.COLOR_GRAY2BGR)
        grain += cv2.resize(rng.noise(64, 64, 3), (size, size)) * rng.uniform(0, 0.9)
        scene += grain * (rng.scale(0.7, 8) * min(1, exposure + 0.35))
    picture: Image = cv2.convertScaleAbs(np.maximum(scene, 0))
    if rng.chance(0.3):  # phones and webcams sharpen, which leaves haloes
        amount = rng.uniform(0.3, 1.4)
        picture = cv2.addWeighted(
            picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.8, 2)), -amount, 0
        )
    if index_size > 14 and rng.chance(0.15):  # a small or much compressed picture, whose blocks are large
        small = max(64, round(size * rng.uniform(9, 14) / index_size))
        picture = cv2.resize(
            _compressed(cv2.resize(picture, (small, small), interpolation=cv2.INTER_AREA), rng), (size, size)
        )
    elif rng.chance(0.7 if index_size > TINY else 0.3):
        picture = _compressed(picture, rng)
    return picture


def _compressed(picture: Image, rng: RandomSource) -> Image:
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, rng.randint(30, 95)])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


def _blur(scene: Image, rng: RandomSource, index_size: float) -> Image:
    kind = rng.choices(
        ["none", "slight", "soft", "disc", "motion"], [25 if index_size > TINY else 110, 30, 25, 10, 10]
    )[0]
    if kind == "none":
        return scene
    if kind in ("disc", "motion"):
        reach = min(7, max(1, round(index_size * rng.uniform(0.05, 0.17))))
        kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.uint8)
        axes = (reach, reach if kind == "disc" else 0)
        cv2.ellipse(kernel, (reach, reach), axes, rng.uniform(0, 180), 0, 360, (255,), -1 if kind == "disc" else 1)
        return cv2.filter2D(scene, -1, kernel.astype(np.float32) / kernel.sum())
    sigmas = {"slight": rng.uniform(0.4, 0.8), "soft": index_size * rng.uniform(0.04, 0.17)}
    return cv2.GaussianBlur(scene, (0, 0), min(7, sigmas[kind]))
