"""No small file may exhaust a 512 MB Pi. Each is given to the real command, under a cap on its memory."""

import gzip
import json
import os
import subprocess
import sys

import cv2
import numpy as np
import PIL.Image
import pytest

from stakelight.base import tomlfile
from stakelight.core.entries import beginning
from stakelight.core.state import TableState
from stakelight.hardware.cameras.containers import ends_early
from stakelight.storage import archive
from stakelight.vision.files import MOST_MEGAPIXELS
from tests.needs import ROOT

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="only Linux holds a process to RLIMIT_DATA")


def capped(megabytes, *arguments):
    """Exit code and all output. Each thread's stack would count, though unused, so the libraries get none."""
    script = (
        f"import resource; resource.setrlimit(resource.RLIMIT_DATA, ({megabytes * 10**6},) * 2);"
        "import stakelight.cli; stakelight.cli.main()"
    )
    threads = {"OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
    line = [sys.executable, "-c", script, *map(str, arguments)]
    done = subprocess.run(line, cwd=ROOT, env=os.environ | threads, capture_output=True, text=True)
    return done.returncode, done.stdout + done.stderr


def keys(count):
    return "".join(f"[k{number}{'.a' * (tomlfile.MAX_KEY_PARTS - 1)}]\n" for number in range(count))


TOML = {
    "dotted key": ("a." * 20_000 + "a=1", "16 dotted parts"),
    "quoted parts": ('"#".' * 20_000 + "a=1", "16 dotted parts"),
    "after a long string": ('x = """a"b""""\n' + "a." * 20_000 + "a=1", "16 dotted parts"),
    "many tables": (keys(20_000), "50,000 keys"),
    "as many as allowed": (keys(tomlfile.MAX_PIECES // tomlfile.MAX_KEY_PARTS), "not a key of any file"),
    "long number": ("a = 1." + "1" * 999_000, "too long"),
}


@linux_only
@pytest.mark.parametrize("kind", TOML)
def test_a_toml_file_is_refused_within_150_mb(tmp_path, kind):
    text, words = TOML[kind]
    (tmp_path / "file").write_text(text)
    code, said = capped(150, "check", tmp_path / "file")
    assert code == 2 and words in said


def test_dots_and_brackets_in_text_and_comments_are_not_counted():
    noise = ".,[" * 20_000
    text = f'# {noise}\na = \'{noise}\'\nb = "\\"{noise}"\nc = \'\'\'\n\'{noise}\'\'\'\nd = """\n"{noise}"""'
    assert list(tomlfile.parse_toml(text.encode(), "file")) == ["a", "b", "c", "d"]


def export_of(*entries):
    """A new campaign's export, and then entries with these fields."""
    start, head = beginning(TableState(), 0)
    header, first = gzip.decompress(archive.pack("Big", head, [start])).splitlines()
    blank = {"time": 0, "kind": "roll", "text": "", "game": "dice"}
    more = [json.dumps({"seq": seq, **blank, **fields}).encode() for seq, fields in enumerate(entries, 2)]
    header = header.replace(b'"seq":1,', b'"seq":%d,' % (len(entries) + 1))
    return gzip.compress(b"\n".join([header, first, *more]), 1)


JUNK = [{}] * (archive.MAX_PIECES // 2 - 100)
EXPORTS = {
    "one wide entry": (lambda: [{"changes": [[["x"], [{}] * 900_000]]}], "over the limit"),
    "unknown keys": (lambda: [{"changes": [[[f"x{number}"], JUNK]]} for number in range(60)], "Imported"),
    "a growing list": (lambda: [{"changes": [[["games", "cards", "lost"], JUNK, 10**9]]}] * 60, "over the limit"),
    "wide undo steps": (lambda: [{"back": [[["x"], JUNK]]}] * 60, "Imported"),
}


@linux_only
@pytest.mark.parametrize("kind", EXPORTS)
def test_an_export_is_read_or_refused_within_150_mb(tmp_path, kind):
    entries, words = EXPORTS[kind]
    (tmp_path / "file").write_bytes(export_of(*entries()))
    assert words in capped(150, "import", tmp_path / "file", "--data-dir", tmp_path / "data")[1]
    if words == "Imported":
        assert capped(150, "recap", "--all", "--data-dir", tmp_path / "data")[0] == 0


@linux_only
@pytest.mark.parametrize(
    ("limit", "name", "mode", "options"),
    [
        ("PNG", "a.png", "RGBA", {"compress_level": 1}),
        ("progressive JPEG", "a.jpg", "CMYK", {"progressive": True, "subsampling": 0}),
        ("WEBP", "a.webp", "RGBA", {"lossless": True, "method": 0}),
    ],
)
def test_the_largest_picture_allowed_is_read_within_400_mb(tmp_path, limit, name, mode, options):
    rows = MOST_MEGAPIXELS[limit] * 10**6 // 8192
    PIL.Image.new(mode, (8192, rows), (9, 99, 199, 128)).save(tmp_path / name, **options)
    assert capped(400, "read", tmp_path / name) == (0, f"{tmp_path / name}: no card\n")


@pytest.mark.parametrize(("size", "words"), [((10_000, 10_000), "51 megapixels for PNG"), ((70_000, 1), "a side")])
def test_a_larger_picture_is_refused(cli, tmp_path, size, words):
    PIL.Image.new("1", size).save(tmp_path / "a.png")
    outcome = cli("read", tmp_path / "a.png")
    assert outcome.code != 0 and words in outcome.out + outcome.err


def film(path, codec, width, height):
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*codec), 10, (width, height))
    for seed in range(12):
        writer.write(np.random.default_rng(seed).integers(0, 255, (height, width, 3), np.uint8))
    writer.release()
    return path


@pytest.mark.parametrize(("name", "codec"), [("a.mp4", "mp4v"), ("a.avi", "MJPG"), ("a.mkv", "MJPG")])
def test_a_cut_video_does_not_pass_as_whole(cli, tmp_path, name, codec):
    path = film(tmp_path / name, codec, 160, 120)
    whole = path.read_bytes()
    path.write_bytes(whole + b"what a phone appends of its own")
    assert cli("watch", path).code == 0
    path.write_bytes(whole[: len(whole) * 3 // 4])
    outcome = cli("watch", path)
    assert ends_early(path) and outcome.code == 2
    assert ("damaged" if name == "a.mp4" else "ends early") in outcome.err  # this MP4's index is at its end


@pytest.mark.parametrize(("size", "code"), [((1280, 6), 2), ((6, 720), 2), ((1280, 32), 0), ((32, 32), 0)])
@pytest.mark.parametrize("area", ["0,0,1,1", "0,0,0.2,0.2"])
def test_a_thin_video_is_watched_or_refused_in_one_message(cli, tmp_path, size, code, area):
    outcome = cli("watch", film(tmp_path / "a.avi", "MJPG", *size), "--area", area)
    assert (outcome.code, "too small" in outcome.err) == (code, code == 2)
