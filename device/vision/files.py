"""Opens picture files as people really have them, and gives the recogniser plain upright pixels."""

import math
import stat
import warnings
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import PIL.Image
from PIL import ImageOps

from device.errors import StakelightError
from device.vision.types import Image

MOST_PIXELS = 100_000_000
LONGEST_SIDE = 4096
"""Larger pictures are reduced to this or less, to spare memory. A phone's 12 megapixels stay whole."""

# Naming the formats keeps a stray file away from Pillow's rarely used readers, one of which runs Ghostscript.
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM", "AVIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"hevx", b"heim", b"heis", b"mif1", b"msf1")
_TOO_LARGE = f"over the limit of {MOST_PIXELS // 1_000_000} megapixels. Save a smaller copy and read that."


class BadImage(StakelightError):
    """A file that gives no picture. The message does not repeat the file's name."""


def load_image(path: Path | str, *, mirror: bool = False) -> Image:
    """The picture in a file as 8-bit BGR, turned as its EXIF data says, with anything transparent over white.

    `mirror` then swaps its left and right.
    """
    try:
        mode = Path(path).stat().st_mode
        if stat.S_ISDIR(mode):
            raise BadImage("This is a folder. Name the pictures in it, as in FOLDER/*.jpg.")
        if not stat.S_ISREG(mode):
            raise BadImage("This is a device or a pipe. Name a picture file, or use `stakelight watch` for a camera.")
        with Path(path).open("rb") as file:
            return cv2.flip(_decode(file), 1) if mirror else _decode(file)
    except FileNotFoundError:
        raise BadImage("There is no such file. Check the name and the folder.") from None
    except OSError as error:
        raise BadImage(f"The file cannot be opened ({error.strerror}). Check its name and permissions.") from None


def _decode(file: BinaryIO) -> Image:
    head = file.read(64)
    if not head:
        raise BadImage("The file is empty. Copy or save it again.")
    PIL.Image.init()
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # about odd metadata, and sizes that are checked here
            picture = PIL.Image.open(file, formats=[name for name in _FORMATS if name in PIL.Image.OPEN])
            return _pixels(picture)
    except BadImage:
        raise
    except PIL.Image.DecompressionBombError:
        raise BadImage(f"The picture is {_TOO_LARGE}") from None
    except PIL.UnidentifiedImageError:
        raise BadImage(_what_it_is(head)) from None
    except MemoryError:
        raise BadImage("There is not enough memory for this picture. Save a smaller copy and read that.") from None
    except Exception as error:  # each of Pillow's readers fails on damaged data in ways of its own
        raise BadImage("The picture is damaged or cut short. Copy or save it again.") from error


def _what_it_is(head: bytes) -> str:
    if head[4:8] == b"ftyp" and b"avif" not in head:
        if head[8:12] in _HEIC_BRANDS:
            return (
                "This is a HEIC picture. Convert it to JPEG first: `heif-convert IN.heic OUT.jpg` (in Debian's "
                "libheif-examples), or on a Mac `sips -s format jpeg IN.heic --out OUT.jpg`. "
                "An iPhone saves JPEG with Settings > Camera > Formats > Most Compatible."
            )
        return "This is a video. Use `stakelight watch` for it."
    return "This is not a picture, or its start is damaged. Give a JPEG, PNG, WebP, TIFF, BMP or GIF file."


def _pixels(picture: PIL.Image.Image) -> Image:
    width, height = picture.size
    if width * height > MOST_PIXELS:
        raise BadImage(f"The picture is {width} x {height}, {_TOO_LARGE}")
    if (shrink := math.ceil(max(width, height) / LONGEST_SIDE)) > 1:
        picture.draft(None, (max(1, width // shrink), max(1, height // shrink)))  # a JPEG then decodes small
    picture.load()
    with suppress(Exception):  # cards are read at any angle, so broken EXIF data is no reason to refuse
        ImageOps.exif_transpose(picture, in_place=True)
    picture = _eight_bit_colour(picture)
    if (shrink := math.ceil(max(picture.size) / LONGEST_SIDE)) > 1:
        picture = picture.reduce(shrink)
    return cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)


def _eight_bit_colour(picture: PIL.Image.Image) -> PIL.Image.Image:
    if picture.mode.startswith(("I", "F")):
        # Pillow would clip deep grey at 255 instead of scaling it.
        grey = np.nan_to_num(np.asarray(picture, np.float32), posinf=0).clip(0)
        white = 65535 if picture.mode.startswith("I;16") else float(grey.max()) or 1
        picture = PIL.Image.fromarray((grey * (255 / white)).round().astype(np.uint8))
    if picture.has_transparency_data:
        # White suits both a card cut out of its background and ink with no paper behind it.
        clear = picture.convert("RGBA")
        picture = PIL.Image.new("RGB", clear.size, "white")
        picture.paste(clear, mask=clear)
    return picture if picture.mode == "RGB" else picture.convert("RGB")
