"""What can make a card unreadable: glare, darkness and soft focus."""

import cv2
import numpy as np

from stakelight.vision.cards.events import Cause
from stakelight.vision.cards.nets import CardFace
from stakelight.vision.motion import SCALE
from stakelight.vision.types import Image

WHITE_LEVEL = 245
SMALLEST_CARD_PX = 100
CARD_SHAPES = (0.55, 0.85)
"""Width over height."""
RECTANGLE_FILL = 0.85

DARK_LEVEL, DIM_LEVEL = 45, 90
BURNT_LEVEL, BURNT_SHARE = 250, 0.15
BRIGHT_LEVEL, BRIGHT_SHARE = 235, 0.25
FOCUS_BLURS_PX = (1.0, 2.5)
SHARP_RATIO = 2.6
"""The second blur flattens a sharp edge at least this much more than the first."""
JUDGED_PX = 128


def whiteouts(grey_thumbnail: Image) -> list[CardFace]:
    """Card-shaped patches of pure white: what is left of a card that mirrors a lamp."""
    mask, found = cv2.threshold(grey_thumbnail, WHITE_LEVEL, 255, cv2.THRESH_BINARY)[1], []
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        centre, sides, _ = cv2.minAreaRect(contour)
        short, long = sorted(sides)
        shaped = SCALE * long >= SMALLEST_CARD_PX and CARD_SHAPES[0] < short / long < CARD_SHAPES[1]
        if shaped and cv2.contourArea(contour) > RECTANGLE_FILL * short * long:
            found.append(CardFace(SCALE * (complex(*centre) + 0.5 + 0.5j), SCALE * long, 1))
    return found


def likely_cause(image: Image, centre: complex, height: float) -> Cause | None:
    """Why the card at a place may be unreadable."""
    patch = cv2.getRectSubPix(image, (round(height),) * 2, (centre.real, centre.imag))
    patch = cv2.resize(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY), (JUDGED_PX,) * 2, interpolation=cv2.INTER_AREA)
    paper = np.percentile(patch, 90)
    if paper < DARK_LEVEL:
        return "too dark"
    if (patch >= BURNT_LEVEL).mean() > BURNT_SHARE:
        return "glare"
    blurred = (cv2.GaussianBlur(patch.astype(np.float32), (0, 0), blur) for blur in FOCUS_BLURS_PX)
    fine, coarse = (np.percentile(np.abs(cv2.Laplacian(picture, -1)), 99.5) for picture in blurred)
    if fine < SHARP_RATIO * coarse:
        return "out of focus"
    return "glare" if (patch >= BRIGHT_LEVEL).mean() > BRIGHT_SHARE else "too dark" if paper < DIM_LEVEL else None
