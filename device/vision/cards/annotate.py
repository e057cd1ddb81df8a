"""Pictures of what was read."""

import itertools
from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from device.errors import StakelightError
from device.vision.cards.events import SeenCard
from device.vision.types import Image, Point, Tray

_Bounds = tuple[int, int, int, int]

_LONGEST_SIDE = 1600
_SURE = (110, 230, 70)
_SUIT_ONLY = (40, 200, 255)
_TRAY = (255, 210, 120)
_DARK = (24, 20, 18)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


class CannotAnnotate(StakelightError):
    """The pictures cannot be written."""


def annotate(image: Image, cards: Sequence[SeenCard], tray: Tray | None = None) -> Image:
    """A copy of the picture, 1600 px at most, with each index outlined, each card named, and the tray if given."""
    shrink = min(1.0, _LONGEST_SIDE / max(image.shape[:2]))
    width, height = (max(1, round(side * shrink)) for side in image.shape[1::-1])
    marked = cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA)
    taken: list[_Bounds] = []
    for name, area in tray.zones.items() if tray else ():
        left, top, right, bottom = (round(edge) for edge in np.multiply(area, (width, height, width, height)))
        cv2.rectangle(marked, (left, top), (right - 1, bottom - 1), _TRAY, 2)
        _label(marked, name, ((left + right) / 2, top), _TRAY, taken)
    for card in cards:
        colour = _SURE if card.rank else _SUIT_ONLY
        centre = (card.centre[0] * width, card.centre[1] * height)
        for index in card.indices:
            outline = np.multiply(index, (width, height)).round().astype(np.int32)
            nearest = min(outline.tolist(), key=lambda corner: float(np.hypot(*np.subtract(corner, centre))))
            cv2.line(marked, nearest, (round(centre[0]), round(centre[1])), colour, 1, cv2.LINE_AA)
            cv2.polylines(marked, [outline], True, _DARK, 4, cv2.LINE_AA)
            cv2.polylines(marked, [outline], True, colour, 2, cv2.LINE_AA)
    for card in cards:  # names go on last, so that no line crosses one
        name = f"{card.rank or '?'} {card.suit}" if card.suit else "joker"
        centre = (card.centre[0] * width, card.centre[1] * height)
        _label(marked, f"{name} {card.confidence:.0%}", centre, _SURE if card.rank else _SUIT_ONLY, taken)
    if not cards:
        _label(marked, "no card read", (width / 2, height), _SUIT_ONLY, taken)
    return marked


def _label(image: Image, text: str, centre: Point, colour: tuple[int, int, int], taken: list[_Bounds]) -> None:
    """Write as near to `centre` as the picture's edges and the `taken` boxes allow, and add to those."""
    scale = max(0.45, max(image.shape[:2]) / 1900)
    (width, height), _ = cv2.getTextSize(text, _FONT, scale, 1)
    pad = height // 2
    width, height = width + 2 * pad, height + 2 * pad
    left = round(max(0, min(centre[0] - width / 2, image.shape[1] - width)))
    for row in sorted(range(-8, 9), key=abs):
        top = round(max(0, min(centre[1] - height / 2 + row * (height + 2), image.shape[0] - height)))
        right, bottom = left + width, top + height
        if not any(left < box[2] and box[0] < right and top < box[3] and box[1] < bottom for box in taken):
            break
    taken.append((left, top, right, bottom))
    cv2.rectangle(image, (left, top), (right, bottom), _DARK, cv2.FILLED)
    cv2.putText(image, text, (left + pad, bottom - pad), _FONT, scale, colour, 1, cv2.LINE_AA)


class Album:
    """A folder of annotated pictures. A name that is taken gets a number, so no file is ever replaced."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        try:
            folder.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise self._failure(error) from None

    def add(self, name: str, picture: Image) -> Path:
        jpeg = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, 90))[1].tobytes()
        name = name[-55:]  # at four bytes a letter, still within what file systems allow
        names = itertools.chain([f"{name}.jpg"], (f"{name}-{number}.jpg" for number in itertools.count(2)))
        while True:
            path = self._folder / next(names)
            try:
                with path.open("xb") as file:
                    file.write(jpeg)
            except FileExistsError:
                continue
            except OSError as error:
                raise self._failure(error) from None
            return path

    def _failure(self, error: OSError) -> CannotAnnotate:
        return CannotAnnotate(f"Cannot write pictures in {self._folder} ({error.strerror}). Name another folder.")
