"""The focus sweep, and keeping what it finds."""

import cv2
import numpy as np
import pytest

from stakelight.config.edit import store_setting
from stakelight.config.file import Config, load_config
from stakelight.doctor import camera as camera_checks
from stakelight.doctor.exam import Exam
from stakelight.doctor.lens import keep_position, sweep
from stakelight.hardware.cameras.choose import choose_source
from stakelight.sim.tray import DrawnTray
from tests.hardware.mock_rpicam import MockRpicam
from tests.needs import ROOT

BLUR_PX_PER_STEP = 0.7  # about a Module 3's, at 1280 px


@pytest.fixture(scope="module")
def scene():
    tray, now = DrawnTray(seed=1), 0.0
    tray.deal("safe", "7H")
    tray.deal("unsafe", "4S")
    while not tray.settled:
        tray.frame(now := now + 0.5)
    return tray.frame(now)


def through_lens(picture, position, sharpest):
    return cv2.GaussianBlur(picture, (0, 0), np.hypot(0.5, BLUR_PX_PER_STEP * (position - sharpest)))


@pytest.mark.parametrize("sharpest", [2.4, 5.7, 11.0, 14.6])
def test_the_sweep_finds_the_focus_through_noise_and_changing_exposure(scene, sharpest):
    rng, grey = np.random.default_rng(0), cv2.cvtColor(scene[200:520, 160:640], cv2.COLOR_BGR2GRAY)

    def grey_at(position):
        seen = through_lens(grey, position, sharpest) * rng.uniform(0.5, 1) + rng.normal(0, 2, grey.shape)
        return np.clip(seen, 0, 255).astype(np.uint8)

    assert sweep(grey_at) == pytest.approx(sharpest, abs=0.4)


def test_a_bare_table_gives_no_focus():
    rng = np.random.default_rng(0)
    assert sweep(lambda position: rng.normal(120, 2, (180, 320)).astype(np.uint8)) is None


def test_the_doctor_sweeps_the_lens_keeps_the_result_and_judges_the_sharp_picture(
    scene, build, check, tmp_path, monkeypatch
):
    def jpeg_at(position):
        return cv2.imencode(".jpg", through_lens(scene, position, 10.9))[1].tobytes()

    module = MockRpicam(tmp_path / "camera", jpeg_at(3.33), "imx708_wide")
    for position in (9, 9.75, 10.5, 10.875, 11.25, 12):
        module.show(jpeg_at(position), position)
    file = tmp_path / "config.toml"
    file.write_text(shipped := (ROOT / "systemd/config.toml").read_text())
    monkeypatch.setattr(camera_checks, "SETTLING_FRAMES", 0)
    monkeypatch.setattr(parts := build(), "lay_cards", lambda: None)

    findings = check(parts, "camera", source=choose_source("auto", rpicam=module.program), config_file=file)

    statuses = {finding.check: finding.status for finding in findings}
    assert [statuses[name] for name in ("lens", "focus", "framing")] == ["ok"] * 3
    assert load_config(file).camera.lens_position == 10.88
    assert file.read_text().replace("lens_position = 10.88\n", "").split() == shipped.split()


@pytest.mark.parametrize(
    "text",
    [
        "",
        "\ufeff[Camera]\r\nLens-Position = 2\r\n",
        "camera.source = 'pi'",
        "camera = {source = 'pi'}\n[web]",
        "```toml\n[camera]\n```",
        "[camera]\r\xa0\xa0mirror = true\r\x1a",
        "camera.mirror = true\nweb.port = 1\ncamera.mains_hz = 50",
    ],
)
def test_the_position_is_stored_however_the_file_was_written(tmp_path, text):
    file = tmp_path / "config.toml"
    file.write_bytes(text.encode())
    file.chmod(0o640)
    store_setting(file, "camera", "lens_position", 4.5)
    assert load_config(file).camera.lens_position == 4.5
    assert file.stat().st_mode & 0o777 == 0o640


def test_a_config_that_cannot_be_changed_is_left_alone_and_the_position_is_told(tmp_path):
    file = tmp_path / "config.toml"
    file.write_text("[camera]", encoding="utf-16")
    finding = keep_position(Exam(Config(), config_file=file), 4.5)
    assert finding.status == "warning" and "lens_position = 4.5" in finding.advice
    assert file.read_text(encoding="utf-16") == "[camera]"
    assert [path.name for path in tmp_path.iterdir()] == ["config.toml"]
