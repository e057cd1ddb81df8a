"""What light, a lens and a cheap sensor do to a scene."""

import cv2
import numpy as np

from device.vision.types import Image
from training.ink import Luck, blank, blend

TINY = 8
"""Signs this small mostly reach the finder in a picture that was shrunk, which makes it crisp and clean."""


def glare(canvas: Image, luck: Luck) -> Image:
    """Lay a bright reflection over the scene, and return how much of each pixel it hides, from 0 to 255."""
    size = canvas.shape[0]
    spot: Image = np.zeros((32, 32), np.uint8)
    middle, axes = (luck.randint(4, 28), luck.randint(4, 28)), (luck.randint(2, 14), luck.randint(2, 9))
    cv2.ellipse(spot, middle, axes, luck.uniform(0, 180), 0, 360, (luck.choice([255, luck.randint(70, 220), 170]),), -1)
    spot = cv2.resize(cv2.GaussianBlur(spot, (0, 0), luck.uniform(0.8, 4)), (size, size))
    speckle = 1 + luck.clouds((110, 110), (size, size)) * luck.scale(0.005, 0.13)
    cover = cv2.convertScaleAbs(spot * speckle)
    blend(canvas, blank(size, size, luck.colour(235, 255)), cover)
    return cover


def photograph(canvas: Image, luck: Luck, index_size: float, fault: str | None) -> Image:
    """`index_size` is the height of a rank sign, which bounds the blur that is worth learning from.

    A `fault` of "dark" or "blurred" goes past what can be read, though a card can still be made out.
    """
    size = canvas.shape[0]
    light = np.exp(luck.clouds((3, 3), (size, size)) * luck.scale(0.02, 0.28))
    if luck.chance(0.25):  # a shadow with an edge
        edge = np.clip(luck.clouds((luck.randint(2, 5), 3), (size, size)) * luck.scale(3, 40), 0, 1)
        light *= 1 - edge * luck.uniform(0.2, 0.7)
    exposure = luck.choices([luck.uniform(0.7, 1.1), luck.scale(0.16, 0.7), luck.scale(1.1, 1.9)], [55, 33, 12])[0]
    exposure = luck.scale(0.035, 0.16) if fault == "dark" else exposure
    cast = np.exp(luck.noise(3) * luck.choices([0.03, 0.12, 0.36], [45, 38, 17])[0])
    gains, veil = exposure * cast / cast.max() ** 0.7, luck.choice([0, 0, luck.uniform(0, 55)]) * min(exposure, 1)
    scene = cv2.merge([plane * (light * gain) + veil for plane, gain in zip(cv2.split(canvas), gains, strict=True)])
    scene = scene.astype(np.float32, copy=False)
    if fault == "blurred":
        scene = cv2.GaussianBlur(scene, (0, 0), min(12, index_size * luck.uniform(0.16, 0.55)))
    else:
        scene = _blur(scene, luck, index_size)
    if luck.chance(0.7):
        cells = luck.choice([size, size, size // 2])
        grain: Image = cv2.cvtColor(luck.clouds((cells, cells), (size, size)), cv2.COLOR_GRAY2BGR)
        grain += cv2.resize(luck.noise(64, 64, 3), (size, size)) * luck.uniform(0, 0.9)
        scene += grain * (luck.scale(0.7, 8) * min(1, exposure + 0.35))
    picture: Image = cv2.convertScaleAbs(np.maximum(scene, 0))
    if luck.chance(0.3):  # phones and webcams sharpen, which leaves haloes
        amount = luck.uniform(0.3, 1.4)
        picture = cv2.addWeighted(
            picture, 1 + amount, cv2.GaussianBlur(picture, (0, 0), luck.uniform(0.8, 2)), -amount, 0
        )
    if index_size > 14 and luck.chance(0.15):  # a small or much compressed picture, whose blocks are large
        small = max(64, round(size * luck.uniform(9, 14) / index_size))
        picture = cv2.resize(
            _compressed(cv2.resize(picture, (small, small), interpolation=cv2.INTER_AREA), luck), (size, size)
        )
    elif luck.chance(0.7 if index_size > TINY else 0.3):
        picture = _compressed(picture, luck)
    return picture


def _compressed(picture: Image, luck: Luck) -> Image:
    jpeg = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, luck.randint(30, 95)])[1]
    return np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))


def _blur(scene: Image, luck: Luck, index_size: float) -> Image:
    kind = luck.choices(
        ["none", "slight", "soft", "disc", "motion"], [25 if index_size > TINY else 110, 30, 25, 10, 10]
    )[0]
    if kind == "none":
        return scene
    if kind in ("disc", "motion"):
        reach = min(7, max(1, round(index_size * luck.uniform(0.05, 0.17))))
        kernel = np.zeros((2 * reach + 1, 2 * reach + 1), np.uint8)
        axes = (reach, reach if kind == "disc" else 0)
        cv2.ellipse(kernel, (reach, reach), axes, luck.uniform(0, 180), 0, 360, (255,), -1 if kind == "disc" else 1)
        return cv2.filter2D(scene, -1, kernel.astype(np.float32) / kernel.sum())
    sigmas = {"slight": luck.uniform(0.4, 0.8), "soft": index_size * luck.uniform(0.04, 0.17)}
    return cv2.GaussianBlur(scene, (0, 0), min(7, sigmas[kind]))
