"""The public names of `stakelight`, and the examples in docs/library.md."""

import random
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

import stakelight
from stakelight.sim.dice.pieces import die_named, lay_die
from stakelight.sim.tray import DrawnTray

PAGE = (Path(__file__).parents[2] / "docs" / "library.md").read_text(encoding="utf-8")
EXAMPLES = re.findall(r"```python\n(.*?)```\n```text\n(.*?)```", PAGE, re.DOTALL)


def write_film(path, frames):
    film = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), 10, frames[0].shape[1::-1])
    for frame in frames:
        film.write(frame)
    film.release()


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder, tray = tmp_path_factory.mktemp("examples"), DrawnTray(seed=2)
    empty = tray.frame(0).copy()
    thrown = empty.copy()
    for name, place in (("d6:4", 400 + 300j), ("d20:17", 800 + 400j)):
        lay_die(thrown, replace(die_named(name, random.Random(1)), place=place))
    tray.deal("safe", "QH")
    dealt = [tray.frame(number / 10).copy() for number in range(1, 21)]
    cv2.imwrite(str(folder / "dice.png"), thrown)
    cv2.imwrite(str(folder / "card.png"), dealt[-1])
    write_film(folder / "throws.mp4", [empty] * 5 + [thrown] * 20)
    write_film(folder / "deal.mp4", [empty] * 5 + dealt)
    return folder


def test_each_example_prints_what_the_page_says(folder, monkeypatch, capsys):
    monkeypatch.chdir(folder)
    assert len(EXAMPLES) == PAGE.count("```python")
    for code, printed in EXAMPLES:
        exec(code, {})
        assert capsys.readouterr().out == printed


def test_names_load_late_and_bring_no_web_or_hardware_code():
    code = (
        "import sys, stakelight; assert 'cv2' not in sys.modules; from stakelight import *;"
        "print(*(name for name in sys.modules if name.count('.') < 2))"
    )
    loaded = set(
        subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    )
    assert {name for name in loaded if name.startswith("stakelight.")} == {"stakelight.base", "stakelight.vision"}
    assert not loaded & {"aiohttp", "gpiozero", "luma", "serial", "firmware_bridge"}


def test_the_page_has_every_public_name():
    assert [name for name in stakelight.__all__ if name not in PAGE] == []
    assert not hasattr(stakelight, "read_minds")


@pytest.mark.parametrize("read", ["read_cards", "read_dice"])
@pytest.mark.parametrize(
    "image", [None, b"\xff\xd8", np.zeros((90, 90), np.uint8), np.zeros((90, 90, 3)), np.zeros((0, 9, 3), np.uint8)]
)
def test_what_is_no_picture_is_refused_with_advice(read, image):
    with pytest.raises(stakelight.StakelightError, match="Give a picture file's path, or a uint8 array"):
        getattr(stakelight, read)(image)


def test_paths_and_views_of_arrays_are_read_from_several_threads(folder):
    turned = cv2.imread(str(folder / "dice.png"))[::-1, ::-1]
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(stakelight.read_dice, [folder / "dice.png", turned] * 2))
    assert [[die.face for die in dice] for dice in found] == [[4, 17], [17, 4]] * 2
