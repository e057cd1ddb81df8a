"""The part of a camera frame that shows the tray."""

from functools import cached_property

import cv2

from stakelight.vision.frames import colour_thumbnail, decode, turn
from stakelight.vision.motion import SCALE
from stakelight.vision.types import Frame, Image, Point, Tray

MARGIN_SHARE = 0.12
"""How much of the frame is watched beyond the tray's edge, for the corners of something that overhangs it."""


class TrayFrame:
    """Turned upright and cropped. Places are in the crop's pixels. It is decoded in full only if `image` is asked for.

    Whoever knows that it will be can have it done `at_once`, since a thumbnail is cheaper from pixels than from a JPEG.
    Raises BadFrameError for a damaged frame.
    """

    def __init__(self, frame: Frame, tray: Tray, now: float, *, at_once: bool = False) -> None:
        if at_once and isinstance(frame, bytes):
            frame = _in_whole_cells(decode(frame))
        whole = turn(colour_thumbnail(frame), tray.rotation)
        (left, top, right, bottom), (rows, columns) = tray.area, whole.shape[:2]
        self._rows = slice(max(0, round((top - MARGIN_SHARE) * rows)), round((bottom + MARGIN_SHARE) * rows))
        self._columns = slice(max(0, round((left - MARGIN_SHARE) * columns)), round((right + MARGIN_SHARE) * columns))
        self._frame, self._rotation = frame, tray.rotation
        self.time = now
        self.thumbnail = whole[self._rows, self._columns]
        self.size = complex(columns, rows) * SCALE
        """Of the whole turned frame."""
        self.origin = complex(self._columns.start, self._rows.start) * SCALE
        """Where in it the crop begins."""

    @cached_property
    def grey_thumbnail(self) -> Image:
        return cv2.cvtColor(self.thumbnail, cv2.COLOR_BGR2GRAY)

    @cached_property
    def image(self) -> Image:
        rows, columns = (slice(part.start * SCALE, part.stop * SCALE) for part in (self._rows, self._columns))
        return turn(decode(self._frame), self._rotation)[rows, columns]

    @property
    def decoded(self) -> bool:
        return "image" in vars(self)

    def fractions(self, place: complex) -> Point:
        """A place as the tray's settings give one."""
        return (place + self.origin).real / self.size.real, (place + self.origin).imag / self.size.imag

    def place(self, point: Point) -> complex:
        return complex(point[0] * self.size.real, point[1] * self.size.imag) - self.origin


def _in_whole_cells(image: Image) -> Image:
    """Filled out as a JPEG's last blocks are, so that its thumbnail is of the same size."""
    below, beside = (-side % SCALE for side in image.shape[:2])
    return cv2.copyMakeBorder(image, 0, below, 0, beside, cv2.BORDER_REPLICATE) if below or beside else image
