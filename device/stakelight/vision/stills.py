"""Reads one picture, given as a file or as pixels. Each reader's nets are loaded once, when it is first used."""

import os
import threading
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np

from stakelight.vision.cards.events import SeenCard
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.dice.events import SeenDie
from stakelight.vision.dice.recogniser import DiceRecogniser
from stakelight.vision.files import BadImage, load_image
from stakelight.vision.types import Image

FileOrPixels: TypeAlias = "str | os.PathLike[str] | Image"

card_recogniser, dice_recogniser = cache(Recogniser), cache(DiceRecogniser)
_ONE_AT_A_TIME = threading.Lock()  # an OpenCV net holds its input and output


def read_cards(image: FileOrPixels) -> list[SeenCard]:
    """The playing cards that are sure enough to act on, in a picture file or a BGR array."""
    pixels = _pixels(image)
    with _ONE_AT_A_TIME:
        return card_recogniser().read(pixels)


def read_dice(image: FileOrPixels) -> list[SeenDie]:
    """The dice in a picture file or a BGR array, from left to right. One that can't be read has no `face`."""
    pixels = _pixels(image)
    with _ONE_AT_A_TIME:
        return dice_recogniser().read(pixels)


def unload() -> None:
    """Free the nets' memory. The next read loads its own again."""
    with _ONE_AT_A_TIME:
        card_recogniser.cache_clear()
        dice_recogniser.cache_clear()


def _pixels(image: FileOrPixels) -> Image:
    if isinstance(image, str | os.PathLike):
        try:
            return load_image(Path(image))
        except BadImage as error:
            raise BadImage(f"{os.fspath(image)}: {error}") from None
    advice = "Give a picture file's path, or a uint8 array of rows x columns x (blue, green, red)."
    if not isinstance(image, np.ndarray):
        raise BadImage(f"The picture is of type {type(image).__name__}. {advice}")
    if image.dtype != np.uint8 or image.shape[2:] != (3,) or not image.size:
        raise BadImage(f"The picture is a {image.dtype} array of shape {image.shape}. {advice}")
    return np.ascontiguousarray(image)
