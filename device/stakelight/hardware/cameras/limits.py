"""What is taken as a frame from the network. docs/play.md lists these limits."""

import io

from PIL.JpegImagePlugin import JpegImageFile

from stakelight.base.errors import TooLarge
from stakelight.hardware.part import PartError

MAX_BYTES = 4_000_000
MAX_PIXELS = 4096 * 2304
"""4K. A video's decoder keeps up to sixteen earlier frames, which at 8K would not fit on a small Pi."""
MIN_SIDE = 32
MAX_SCANS = 32
"""A progressive JPEG has about ten, and each is a pass over the whole picture."""

_SCAN, _END = b"\xff\xda", b"\xff\xd9"


class FrameTooLarge(PartError, TooLarge):
    """In bytes or in pixels."""


class NoPicture(PartError):
    """It is no JPEG, or not a whole one."""


def check_size(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise FrameTooLarge(f"The picture is {width} x {height}, larger than 4K. Set the camera to 1080p or 720p.")
    if min(width, height) < MIN_SIDE:
        raise NoPicture(f"The picture is only {width} x {height}. Set the camera to 720p or 1080p.")


def jpeg_size(jpeg: bytes) -> tuple[int, int]:
    """The width and height of a whole JPEG that is within the limits. Nothing is decoded."""
    if len(jpeg) > MAX_BYTES or jpeg.count(_SCAN) > MAX_SCANS:
        raise FrameTooLarge(f"A frame may have {MAX_BYTES // 10**6} MB and {MAX_SCANS} scans. Set the camera to 720p.")
    try:
        width, height = JpegImageFile(io.BytesIO(jpeg)).size
    except (OSError, SyntaxError, ValueError):
        raise NoPicture("That is no picture. A frame is one JPEG.") from None
    check_size(width, height)
    if jpeg.rfind(_END) < jpeg.rfind(_SCAN):  # it would be decoded with the rest grey, as if that had been swept
        raise NoPicture("The JPEG is cut short. Send all of it.")
    return width, height
