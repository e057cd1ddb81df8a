"""Opens picture files as people really have them, and gives the recogniser plain upright pixels."""

import math
import stat
import warnings
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

import cv2
import numpy as np
import PIL.Image
from numpy.typing import NDArray
from PIL import ExifTags, ImageOps

from stakelight.base.errors import StakelightError
from stakelight.vision.types import Image

MOST_MEGAPIXELS = {
    "JPEG": 100,
    "PNG": 51,
    "BMP": 51,
    "GIF": 51,
    "progressive JPEG": 25,
    "animated PNG": 25,
    "TIFF": 25,
    "PPM": 25,
    "WEBP": 13,
    "AVIF": 13,
}
"""What can be read within 400 MB. A plain JPEG is decoded small; the other decoders hold 4 to 20 bytes a pixel."""
MOST_SIDE = 65_535
LONGEST_SIDE = 4096
"""Larger pictures are reduced to this or less, to spare memory. A phone's 12 megapixels stay whole."""

# Naming the formats keeps a stray file away from Pillow's rarely used readers, one of which runs Ghostscript.
_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "GIF", "PPM", "AVIF")
_HEIC_BRANDS = (b"heic", b"heix", b"hevc", b"hevx", b"heim", b"heis", b"mif1", b"msf1")
_SMALLER = "Save a smaller copy and read that."
_BAND_PIXELS = 1_000_000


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
        raise BadImage(f"The picture is over the limit of {MOST_MEGAPIXELS['JPEG']} megapixels. {_SMALLER}") from None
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


def _refuse_if_too_large(picture: PIL.Image.Image) -> None:
    width, height = picture.size
    kind = "JPEG" if picture.format == "MPO" else str(picture.format)  # a phone's JPEG with a second picture in it
    if kind == "JPEG" and picture.info.get("progressive"):
        kind = "progressive JPEG"
    elif kind == "PNG" and getattr(picture, "is_animated", False):
        kind = "animated PNG"
    if width * height > MOST_MEGAPIXELS[kind] * 1_000_000:
        plain = "" if kind == "JPEG" else f" (a plain JPEG may have {MOST_MEGAPIXELS['JPEG']} megapixels)"
        limit = f"{MOST_MEGAPIXELS[kind]} megapixels for {kind}{plain}"
    elif max(width, height) > MOST_SIDE:
        limit = f"{MOST_SIDE:,} pixels a side"
    else:
        return
    raise BadImage(f"The picture is {width} x {height}, over the limit of {limit}. {_SMALLER}")


def _pixels(picture: PIL.Image.Image) -> Image:
    _refuse_if_too_large(picture)
    if (shrink := math.ceil(max(picture.size) / LONGEST_SIDE)) > 1:
        picture.draft(None, (max(1, picture.width // shrink), max(1, picture.height // shrink)))
    picture.load()
    small = _reduced(picture)
    with suppress(Exception):  # cards are read at any angle, so broken EXIF data is no reason to refuse
        small.getexif()[ExifTags.Base.Orientation] = picture.getexif().get(ExifTags.Base.Orientation, 1)
    picture.close()  # frees its pixels before more copies are made
    with suppress(Exception):
        ImageOps.exif_transpose(small, in_place=True)
    return cv2.cvtColor(np.asarray(small), cv2.COLOR_RGB2BGR)


def _reduced(picture: PIL.Image.Image) -> PIL.Image.Image:
    """In RGB and within LONGEST_SIDE. It goes a band at a time, since each step on the whole would make a copy."""
    shrink = math.ceil(max(picture.size) / LONGEST_SIDE)
    rows = shrink * math.ceil(_BAND_PIXELS / picture.width / shrink)

    def bands() -> Iterator[PIL.Image.Image]:
        for top in range(0, picture.height, rows):
            yield picture.crop((0, top, picture.width, min(top + rows, picture.height)))

    white = 65535.0
    if picture.mode in ("I", "F"):
        white = max(float(_deep_grey(band).max()) for band in bands()) or 1
    small = PIL.Image.new("RGB", (math.ceil(picture.width / shrink), math.ceil(picture.height / shrink)))
    for number, band in enumerate(bands()):
        small.paste(_eight_bit_colour(band, white).reduce(shrink), (0, number * rows // shrink))
    return small


def _deep_grey(picture: PIL.Image.Image) -> NDArray[np.float32]:
    return np.nan_to_num(np.asarray(picture, np.float32), posinf=0).clip(0)


def _eight_bit_colour(picture: PIL.Image.Image, white: float) -> PIL.Image.Image:
    if picture.mode.startswith(("I", "F")):
        # Pillow would clip deep grey at 255 instead of scaling it.
        picture = PIL.Image.fromarray((_deep_grey(picture) * (255 / white)).round().astype(np.uint8))
    if picture.has_transparency_data:
        # White suits both a card cut out of its background and ink with no paper behind it.
        clear = picture.convert("RGBA")
        picture = PIL.Image.new("RGB", clear.size, "white")
        picture.paste(clear, mask=clear)
    return picture if picture.mode == "RGB" else picture.convert("RGB")
