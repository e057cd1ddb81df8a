"""What pictures of any reader's findings share: colours, labels, and a folder to keep them in."""

import itertools
from pathlib import Path

import cv2

from stakelight.base.errors import StakelightError
from stakelight.vision.types import Image, Point

Bounds = tuple[int, int, int, int]

_LONGEST_SIDE = 1600
SURE = (110, 230, 70)
UNSURE = (40, 200, 255)
DARK = (24, 20, 18)
_FONT = cv2.FONT_HERSHEY_SIMPLEX


class CannotAnnotate(StakelightError):
    """The pictures cannot be written."""


def marked_copy(image: Image) -> Image:
    """A copy to draw on, 1600 px at most."""
    shrink = min(1.0, _LONGEST_SIDE / max(image.shape[:2]))
    width, height = (max(1, round(side * shrink)) for side in image.shape[1::-1])
    return cv2.resize(image, (width, height), interpolation=cv2.INTER_AREA)


def label(image: Image, text: str, centre: Point, colour: tuple[int, int, int], taken: list[Bounds]) -> None:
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
    cv2.rectangle(image, (left, top), (right, bottom), DARK, cv2.FILLED)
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
