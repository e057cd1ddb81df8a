"""Measures of how well a camera shows the tray, and the levels at which reading suffers."""

import math

import cv2
import numpy as np

from stakelight.vision.cards.events import SeenCard
from stakelight.vision.types import Image, Tray

WORKING_WIDTH = 1280
DARK_LEVEL = 70
GLARE_SHARE = 0.04
LEAST_CONTRAST = 40
MOST_BLUR = 2.2
COMFORTABLE_LANE_CARD = 150  # all that eight seats leave room for
SMALLEST_DIE = 50  # pixels wide
HEIGHT_PER_REACH = 1.65  # a card's height over the distance from its centre to an index's outer corner


def tray_grey(image: Image, tray: Tray) -> Image:
    """The tray's part of the turned picture, in grey, at the scale of a 1280 px frame or less."""
    height, width = image.shape[:2]
    left, top, right, bottom = (round(edge) for edge in np.multiply(tray.area, (width, height, width, height)))
    grey = cv2.cvtColor(image[top : max(bottom, top + 1), left : max(right, left + 1)], cv2.COLOR_BGR2GRAY)
    shrink = WORKING_WIDTH / max(width, height)
    return grey if shrink >= 1 else cv2.resize(grey, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)


def edge_blur(grey: Image) -> float | None:
    """The Gaussian blur of the strongest edges, in pixels, or None if there are none.

    More blur flattens a sharp edge a lot and a soft one little, whatever its contrast or the light.
    """
    fine, coarse = 1.0, 3.0  # even the fine one is smoothed, against sensor noise
    smooth = [cv2.GaussianBlur(grey.astype(np.float32), (0, 0), sigma) for sigma in (fine, coarse)]
    darkest, brightest = np.percentile(smooth[1], (0.5, 99.5))
    if brightest - darkest < LEAST_CONTRAST:
        return None
    slopes = [cv2.magnitude(cv2.Sobel(layer, -1, 1, 0), cv2.Sobel(layer, -1, 0, 1)) for layer in smooth]
    edges = slopes[1] >= np.percentile(slopes[1], 99.5)
    squared = max(float(np.percentile(slopes[0][edges] / np.maximum(slopes[1][edges], 1e-3), 75)) ** 2, 1.02)
    return math.sqrt(max((coarse**2 - squared * fine**2) / (squared - 1), 0))


def card_corners(card: SeenCard) -> list[tuple[float, float]]:
    """The corners of each index, and of the one that must lie opposite, whether or not it was seen."""
    x, y = card.centre
    return [(x + sign * (u - x), y + sign * (v - y)) for index in card.indices for u, v in index for sign in (1, -1)]


def card_height(card: SeenCard, image: Image) -> float:
    height, width = image.shape[:2]
    reaches = [math.hypot((x - card.centre[0]) * width, (y - card.centre[1]) * height) for x, y in card_corners(card)]
    return HEIGHT_PER_REACH * max(reaches, default=0.0)


def light_levels(grey: Image) -> tuple[int, float]:
    """The level of the brightest parts, and the share that is pure white."""
    return round(float(np.percentile(grey, 99))), round(float(np.mean(grey >= 254)), 3)
