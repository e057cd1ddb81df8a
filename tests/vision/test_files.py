import io
import os
import struct
import zlib

import cv2
import numpy as np
import PIL.Image
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from stakelight.vision.files import LONGEST_SIDE, BadImage, load_image

ORIENTATION = 0x0112
RGB = np.zeros((48, 64, 3), np.uint8)
RGB[:24, :32], RGB[:24, 32:], RGB[24:, :32], RGB[24:, 32:] = (200, 30, 40), (20, 20, 20), (240, 240, 230), (30, 90, 160)
BGR = RGB[..., ::-1]
PICTURE = PIL.Image.fromarray(RGB)


def close(image, expected):
    assert (image.shape, image.dtype, image.flags.c_contiguous) == (expected.shape, np.uint8, True)
    return np.abs(image.astype(int) - expected).mean() < 4


def encoded(kind, picture=PICTURE, **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


@pytest.fixture
def load(tmp_path):
    def load(content, name="picture.jpg"):
        (tmp_path / name).write_bytes(content)
        return load_image(tmp_path / name)

    return load


@pytest.mark.parametrize(
    ("kind", "mode"),
    [
        *((kind, "RGB") for kind in ("JPEG", "PNG", "WEBP", "BMP", "TIFF", "PPM")),
        *((kind, "RGBA") for kind in ("PNG", "WEBP")),
        *((kind, "CMYK") for kind in ("JPEG", "TIFF")),
        *((kind, "P") for kind in ("PNG", "GIF")),
    ],
)
def test_every_format_gives_the_same_pixels_whatever_the_file_is_called(load, kind, mode):
    picture = PICTURE.quantize(4) if mode == "P" else PICTURE.convert(mode)
    assert close(load(encoded(kind, picture, quality=95) if kind in ("JPEG", "WEBP") else encoded(kind, picture)), BGR)


def test_a_name_with_accents_and_spaces(load):
    assert close(load(encoded("PNG"), "Dame de cœur é 日本.PNG"), BGR)


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP", "TIFF"])
@pytest.mark.parametrize(("tag", "turns"), [(3, 2), (6, 1), (8, 3)])
def test_exif_rotation_is_undone(load, kind, tag, turns):
    exif = PIL.Image.Exif()
    exif[ORIENTATION] = tag
    quality = {"quality": 95} if kind in ("JPEG", "WEBP") else {}
    assert close(load(encoded(kind, PIL.Image.fromarray(np.rot90(RGB, turns)), exif=exif, **quality)), BGR)


def test_broken_exif_does_not_cost_the_picture(load):
    assert close(load(encoded("JPEG", exif=b"Exif\0\0II*\0\xff\xff\xff\x7fjunk", quality=95)), BGR)


@pytest.mark.parametrize("suffix", [".png", ".tiff"])
@pytest.mark.parametrize("channels", [1, 3, 4])
def test_sixteen_bits_are_scaled_not_clipped(load, suffix, channels):
    grey = cv2.cvtColor(RGB, cv2.COLOR_RGB2GRAY)
    pixels = {1: grey, 3: BGR, 4: cv2.cvtColor(RGB, cv2.COLOR_RGB2BGRA)}[channels]
    content = cv2.imencode(suffix, pixels.astype(np.uint16) * 257)[1].tobytes()
    assert close(load(content), np.dstack([grey] * 3) if channels == 1 else BGR)


@pytest.mark.parametrize("mode", ["L", "LA"])
def test_grey(load, mode):
    assert close(load(encoded("PNG", PICTURE.convert(mode))), np.dstack([np.asarray(PICTURE.convert("L"))] * 3))


def test_what_is_transparent_is_not_seen(load):
    alpha = np.full(RGB.shape[:2], 255, np.uint8)
    alpha[:24] = 0
    image = load(encoded("PNG", PIL.Image.fromarray(np.dstack([RGB, alpha]))))
    assert (image[:24] == 255).all()
    assert (image[24:] == BGR[24:]).all()


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
def test_a_very_large_picture_is_reduced(load, kind):
    image = load(encoded(kind, PICTURE.resize((9000, 600), PIL.Image.Resampling.NEAREST)))
    assert LONGEST_SIDE / 2 <= image.shape[1] <= LONGEST_SIDE
    assert close(cv2.resize(image, (64, 48), interpolation=cv2.INTER_AREA), BGR)


def claiming(kind, width, height):
    """A small file whose header says that it is large."""
    content = bytearray(encoded(kind))
    if kind == "PNG":
        content[16:24] = struct.pack(">II", width, height)
        content[29:33] = struct.pack(">I", zlib.crc32(content[12:29]))
    else:
        struct.pack_into(">HH", content, content.index(b"\xff\xc0") + 5, height, width)
    return bytes(content)


@pytest.mark.parametrize("kind", ["JPEG", "PNG"])
@pytest.mark.parametrize("size", [(10_001, 10_000), (60_000, 60_000)])
def test_over_100_megapixels_is_refused_from_the_header(load, kind, size):
    with pytest.raises(BadImage, match="100 megapixels"):
        load(claiming(kind, *size))


def test_exactly_100_megapixels_is_not_refused(load):
    assert load(encoded("JPEG", PIL.Image.new("L", (10_000, 10_000), 128))).mean() == 128


@pytest.mark.parametrize(
    ("content", "says"),
    [
        (b"", "empty"),
        (b"<html>Not found</html>", "not a picture"),
        (b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n", "not a picture"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic" + bytes(99), "HEIC.*heif-convert"),
        (b"\0\0\0\x18ftypmif1\0\0\0\0mif1heic" + bytes(99), "HEIC.*heif-convert"),
        (b"\0\0\0\x18ftypisom\0\0\0\0isommp41" + bytes(99), "stakelight watch"),
        *((encoded(kind)[:-60], "damaged") for kind in ("JPEG", "PNG", "WEBP", "BMP")),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_says_what_is_wrong(load, content, says):
    with pytest.raises(BadImage, match=says):
        load(content)


def test_things_that_are_not_files(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for name, says in (
        ("gone.jpg", "no such file"),
        (".", "folder"),
        ("pipe", "pipe"),
        ("x" * 300, "cannot be opened"),
    ):
        with pytest.raises(BadImage, match=says):
            load_image(tmp_path / name)


@settings(max_examples=150)
@given(
    st.sampled_from(["JPEG", "PNG", "WEBP", "GIF"]),
    st.dictionaries(st.integers(0, 999), st.integers(0, 255), max_size=4),
)
def test_damage_gives_a_picture_or_a_message(tmp_path_factory, kind, damage):
    content = bytearray(encoded(kind))
    for place, byte in damage.items():
        content[place % len(content)] = byte
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(content)
    try:
        image = load_image(path)
    except BadImage as error:
        assert str(error).endswith(".")
    else:
        assert (image.ndim, image.shape[2], image.dtype) == (3, 3, np.uint8)
