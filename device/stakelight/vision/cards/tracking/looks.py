"""Judges a picture by its pixels, for the questions that a card's name cannot answer."""

import cmath
import math

import cv2
import numpy as np

from stakelight.vision.cards.events import Cause
from stakelight.vision.cards.nets import Face, Pose
from stakelight.vision.frames import halve
from stakelight.vision.motion import SCALE
from stakelight.vision.types import Image

PRINT_PX = 12
PRINT_SPAN_SIZES = 2.4
"""An index is remembered as a square of that many pixels, taken from this many heights of its rank sign."""
PRINT_NOISE_LEVELS = 4.0
PRINT_CHANGE_DEVIATIONS = 0.6
"""Two such squares are alike if no pixel differs by more than this."""

PORTRAIT_CARD_PX = 44
UPRIGHT_PX, MIDDLE_PX = (26, 38), (24, 24)
"""How much of a card a portrait takes in. With no direction known, only the middle is sure to be card."""
SLACK_PX = 8
GRAIN_BLUR_PX, LIGHT_BLUR_PX = 0.7, 5.0
BLANK_DEVIATION = 0.01
ANY_TURN = [cmath.rect(1, step * math.tau / 48) for step in range(48)]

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


def index_print(image: Image, pose: Pose) -> Image:
    """The pixels of an index, small and with the lighting taken out."""
    middle, side = pose.place + 0.5j * pose.right, max(PRINT_PX, round(PRINT_SPAN_SIZES * pose.size))
    left = max(0, min(round(middle.real - side / 2), image.shape[1] - side))
    top = max(0, min(round(middle.imag - side / 2), image.shape[0] - side))
    grey = cv2.cvtColor(image[top : top + side, left : left + side], cv2.COLOR_BGR2GRAY)
    small = cv2.resize(grey, (PRINT_PX, PRINT_PX), interpolation=cv2.INTER_AREA)
    mean, deviation = (value.item() for value in cv2.meanStdDev(small))
    return np.asarray((small - np.float32(mean)) / np.float32(deviation + PRINT_NOISE_LEVELS))


def same_print(one: Image, other: Image) -> bool:
    return bool(cv2.norm(one, other, cv2.NORM_INF) < PRINT_CHANGE_DEVIATIONS)


def portrait(image: Image, centre: complex, height: float, right: complex | None) -> Image:
    """A card's face, small and upright. `right` is rightwards as the card reads, if that is known."""
    return _upright(image, centre, height, right or 1, UPRIGHT_PX if right else MIDDLE_PX)


def resemblance(face: Image, image: Image, centre: complex, height: float, right: complex | None) -> float:
    """How well a portrait fits near a place, where 1 is perfectly. If a direction is unknown, all are tried."""
    if face.std() < BLANK_DEVIATION:  # correlation means nothing here
        return float(_upright(image, centre, height, 1, MIDDLE_PX).std() < BLANK_DEVIATION)
    size = face.shape[1] + SLACK_PX, face.shape[0] + SLACK_PX
    patches = (_upright(image, centre, height, turn, size) for turn in ([right, -right] if right else ANY_TURN))
    return max(float(cv2.matchTemplate(patch, face, cv2.TM_CCOEFF_NORMED).max()) for patch in patches)


def _upright(image: Image, centre: complex, height: float, right: complex, size: tuple[int, int]) -> Image:
    """Sampled four times as finely and then averaged, or the print's grain would alias."""
    step, fine = right / abs(right) * height / PORTRAIT_CARD_PX / 4, (4 * size[0], 4 * size[1])
    first = centre - step * complex(*fine) / 2
    warp = np.array([[step.real, -step.imag, first.real], [step.imag, step.real, first.imag]])
    patch = cv2.warpAffine(
        image, warp, fine, flags=cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP, borderMode=cv2.BORDER_REPLICATE
    )
    grey = halve(halve(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY))).astype(np.float32)
    soft = cv2.GaussianBlur(grey, (0, 0), GRAIN_BLUR_PX)
    return np.asarray(soft / (cv2.GaussianBlur(soft, (0, 0), LIGHT_BLUR_PX) + PRINT_NOISE_LEVELS))


def whiteouts(grey_thumbnail: Image) -> list[Face]:
    """Card-shaped patches of pure white: what is left of a card that mirrors a lamp."""
    mask, found = cv2.threshold(grey_thumbnail, WHITE_LEVEL, 255, cv2.THRESH_BINARY)[1], []
    for contour in cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
        centre, sides, _ = cv2.minAreaRect(contour)
        short, long = sorted(sides)
        shaped = SCALE * long >= SMALLEST_CARD_PX and CARD_SHAPES[0] < short / long < CARD_SHAPES[1]
        if shaped and cv2.contourArea(contour) > RECTANGLE_FILL * short * long:
            found.append(Face(SCALE * (complex(*centre) + 0.5 + 0.5j), SCALE * long, 1))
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
