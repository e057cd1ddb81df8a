"""Pictures of the dice that were read."""

from collections.abc import Sequence

import cv2

from stakelight.vision.annotate import DARK, SURE, UNSURE, Bounds, label, marked_copy
from stakelight.vision.dice.events import SeenDie
from stakelight.vision.types import Image


def annotate(image: Image, dice: Sequence[SeenDie]) -> Image:
    """A copy of the picture with each die ringed and named."""
    marked, taken = marked_copy(image), list[Bounds]()
    height, width = marked.shape[:2]
    rings = [
        ((round(die.centre[0] * width), round(die.centre[1] * height)), round(die.size[0] * width / 2)) for die in dice
    ]
    for die, (centre, radius) in zip(dice, rings, strict=True):
        cv2.circle(marked, centre, radius + 3, DARK, 4, cv2.LINE_AA)
        cv2.circle(marked, centre, radius + 3, UNSURE if die.doubt else SURE, 2, cv2.LINE_AA)
    for die, ((x, y), radius) in zip(dice, rings, strict=True):  # names go on last, so that no ring crosses one
        label(marked, str(die), (x, y - radius - height / 70), UNSURE if die.doubt else SURE, taken)
    if not dice:
        label(marked, "no die found", (width / 2, height), UNSURE, taken)
    return marked
