"""Decoding, turning, mirroring and shrinking camera frames."""

import cv2
import numpy as np

from stakelight.base.errors import StakelightError
from stakelight.vision.types import Frame, Image

_TURNS = {90: cv2.ROTATE_90_CLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_COUNTERCLOCKWISE}


class BadFrameError(StakelightError):
    """The camera sent something that is no picture."""


def _decoded(jpeg: bytes, flags: int) -> Image:
    image = cv2.imdecode(np.frombuffer(jpeg, np.uint8), flags) if jpeg else None
    if image is None:
        raise BadFrameError("The camera sent a damaged frame. If this goes on, check its cable.")
    return image


def decode(frame: Frame) -> Image:
    return _decoded(frame, cv2.IMREAD_COLOR) if isinstance(frame, bytes) else frame


def size_of(image: Image) -> complex:
    return complex(image.shape[1], image.shape[0])


def turn(image: Image, rotation: int) -> Image:
    """Turn clockwise by 0, 90, 180 or 270 degrees."""
    return cv2.rotate(image, _TURNS[rotation]) if rotation else image


def mirror(frame: Frame) -> Frame:
    """Swap left and right. A damaged JPEG is passed on as it is, for whoever reads it to report."""
    try:
        return cv2.flip(decode(frame), 1)
    except BadFrameError:
        return frame


def halve(image: Image) -> Image:
    """Average blocks of four. OpenCV has a fast path for exactly this, ten times quicker than any other shrinking."""
    rows, columns = image.shape[0] // 2, image.shape[1] // 2
    return cv2.resize(image[: 2 * rows, : 2 * columns], (columns, rows), interpolation=cv2.INTER_AREA)


def thumbnail(frame: Frame) -> Image:
    """The frame in grey at an eighth of its size, which a JPEG gives without being fully decoded."""
    if isinstance(frame, bytes):
        return _decoded(frame, cv2.IMREAD_REDUCED_GRAYSCALE_8)
    return halve(halve(cv2.cvtColor(halve(frame), cv2.COLOR_BGR2GRAY)))


def colour_thumbnail(frame: Frame) -> Image:
    """The same in colour, for a little more work. Skin and wood can be of one grey."""
    if isinstance(frame, bytes):
        return _decoded(frame, cv2.IMREAD_REDUCED_COLOR_8)
    return halve(halve(halve(frame)))
