"""What the doctor says about dice, with the real reader."""

import cv2
import pytest

from stakelight.doctor import readers
from stakelight.hardware.cameras.drawn import DrawnSource
from stakelight.sim.tray import DrawnTray


@pytest.fixture(scope="module")
def thrown():
    tray = DrawnTray(seed=3)
    dice = tray.dice.throw("d6:3", "d20:17")
    while not tray.settled:
        image = tray.dice.over(tray.frame(0))
    return image, [{"sides": die.sides, "face": die.face} for die in dice]


class TwoSizes(DrawnSource):
    def __init__(self, usual, full):
        super().__init__(lambda now: full if self.full_size else usual, rate=200)
        self.full_size = False


@pytest.fixture
def look(build, check, monkeypatch):
    def run(source, **changes):
        parts = build()
        monkeypatch.setattr(parts, "lay_cards", lambda: None)
        return {finding.check: finding for finding in check(parts, "camera", source=source, **changes)}

    return run


def test_dice_in_the_tray_are_named_from_a_full_size_frame(look, thrown, tmp_path):
    image, dice = thrown
    found = look(TwoSizes(cv2.resize(image, (640, 360), interpolation=cv2.INTER_AREA), image), pictures=tmp_path)[
        "throw"
    ]
    assert (found.status, found.facts["dice"]) == ("ok", dice)
    assert "d20: 17" in found.summary and found.facts["die_px"] > 65
    assert (tmp_path / "dice.jpg").exists()


def test_small_dice_call_for_a_lower_camera(look, thrown):
    small = cv2.resize(thrown[0], (640, 360), interpolation=cv2.INTER_AREA)
    found = look(DrawnSource(lambda now: small, rate=200))["throw"]
    assert found.status == "warning" and "Lower the camera" in found.advice


def test_the_test_throw_is_really_read(build, check, monkeypatch):
    assert check(build(), "dice")[0].status != "failed"
    monkeypatch.setattr(readers, "read_dice", lambda image: [])
    assert check(build(), "dice")[0].status == "failed"
