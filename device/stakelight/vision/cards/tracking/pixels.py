"""Small pictures of an index or a face, by which it is known again without being read."""

import cv2
import numpy as np

from stakelight.vision.cards.nets import Pose
from stakelight.vision.cards.tracking.outline import Outline
from stakelight.vision.frames import halve
from stakelight.vision.types import Image

NOISE_LEVELS = 4.0
PORTRAIT_CARD_PX = 44


def index_print(image: Image, pose: Pose) -> Image:
    """An index in 12 by 12 pixels, as deviations from their mean, which takes the lighting out."""
    middle, side = pose.place + 0.5j * pose.right, max(12, round(2.4 * pose.size))
    left = max(0, min(round(middle.real - side / 2), image.shape[1] - side))
    top = max(0, min(round(middle.imag - side / 2), image.shape[0] - side))
    grey = cv2.cvtColor(image[top : top + side, left : left + side], cv2.COLOR_BGR2GRAY)
    small = cv2.resize(grey, (12, 12), interpolation=cv2.INTER_AREA)
    mean, deviation = (value.item() for value in cv2.meanStdDev(small))
    return np.asarray((small - np.float32(mean)) / np.float32(deviation + NOISE_LEVELS))


class Portrait:
    """A card's face, upright. With no direction known, only the middle is sure to be card."""

    def __init__(self, image: Image, outline: Outline) -> None:
        self._height, self._right = outline.height, outline.right
        self._face = self._cut(image, outline.centre, outline.right or 1, slack=0)

    def resemblance(self, image: Image, outline: Outline) -> float:
        """How well it fits near there, either way up, as a correlation."""
        right = (outline.right or self._right) if self._right else 1
        patch = self._cut(image, outline.centre, right, slack=8)
        if self._face.std() < 0.01:  # blank, as under glare, so correlation means nothing
            return float(patch[4:-4, 4:-4].std() < 0.01)
        ways = patch, cv2.flip(patch, -1)
        return max(float(cv2.matchTemplate(way, self._face, cv2.TM_CCOEFF_NORMED).max()) for way in ways)

    def _cut(self, image: Image, centre: complex, right: complex, slack: int) -> Image:
        """Sampled four times as finely and then averaged, or the print's grain would alias."""
        width, height = (4 * (side + slack) for side in ((26, 38) if self._right else (24, 24)))
        step = right * self._height / PORTRAIT_CARD_PX / 4
        first = centre - step * complex(width, height) / 2
        warp = np.array([[step.real, -step.imag, first.real], [step.imag, step.real, first.imag]])
        flags = cv2.INTER_NEAREST | cv2.WARP_INVERSE_MAP
        patch = cv2.warpAffine(image, warp, (width, height), flags=flags, borderMode=cv2.BORDER_REPLICATE)
        grey = halve(halve(cv2.cvtColor(patch, cv2.COLOR_BGR2GRAY))).astype(np.float32)
        soft = cv2.GaussianBlur(grey, (0, 0), 0.7)
        return np.asarray(soft / (cv2.GaussianBlur(soft, (0, 0), 5) + NOISE_LEVELS))
