"""Light, focus and framing, on a drawn tray that the real recogniser reads."""

import itertools

import cv2
import numpy as np
import pytest

from stakelight.doctor import readers
from stakelight.hardware.cameras.drawn import DrawnSource
from stakelight.hardware.part import PartError
from stakelight.sim.mats import CARD_HEIGHT
from stakelight.sim.tray import DrawnTray
from stakelight.vision.quality import edge_blur
from stakelight.vision.types import Tray


def tray_with(*halves):
    tray, now = DrawnTray(seed=1), 0.0
    for half, card in zip(halves, ("7H", "4S"), strict=False):
        tray.deal(half, card)
    while not tray.settled:
        tray.frame(now := now + 0.5)
    return tray.frame(now)


@pytest.fixture(scope="module")
def good():
    return tray_with("safe", "unsafe")


@pytest.fixture
def look(build, check, monkeypatch):
    def run(image, **changes):
        parts = build()
        monkeypatch.setattr(parts, "lay_cards", lambda: None)
        source = DrawnSource(lambda now: image, rate=200)
        return {finding.check: finding for finding in check(parts, "camera", source=source, **changes)}

    return run


def test_a_good_picture_passes(look, good):
    findings = look(good)
    assert [findings[name].status for name in ("light", "focus", "framing")] == ["ok"] * 3
    assert findings["framing"].facts["read"] == {"safe": "7 of hearts", "unsafe": "4 of spades"}
    assert findings["framing"].facts["card_px"] == pytest.approx(CARD_HEIGHT, rel=0.2)


def test_too_dark(look, good):
    light = look(good // 6)["light"]
    assert light.status != "ok" and "lamp" in light.advice


def test_glare(look, good):
    assert "Glare" in look(cv2.circle(good.copy(), (640, 360), 160, (255, 255, 255), -1))["light"].summary


def test_out_of_focus(look, good):
    focus = look(cv2.GaussianBlur(good, (0, 0), 4))["focus"]
    assert focus.status != "ok" and "distance_cm" in focus.advice


@pytest.mark.parametrize("sigma", [1.5, 3, 5])
@pytest.mark.parametrize("gain", [1.0, 0.4])
def test_blur_is_measured_whatever_the_light_and_noise(sigma, gain):
    grey = cv2.rectangle(np.full((360, 640), 40, np.uint8), (200, 60), (400, 320), 230, -1)
    noise = np.random.default_rng(0).normal(0, 1.5, grey.shape)
    seen = np.clip(cv2.GaussianBlur(grey, (0, 0), sigma) * gain + noise, 0, 255).astype(np.uint8)
    assert edge_blur(seen) == pytest.approx(sigma, rel=0.3)


def test_a_blank_picture_is_not_called_blurred(look):
    findings = look(np.full((720, 1280, 3), 120, np.uint8), person=None)
    assert (findings["focus"].status, findings["framing"].status) == ("skipped", "skipped")


def test_a_camera_too_high(look, good):
    framing = look(
        cv2.copyMakeBorder(cv2.resize(good, (512, 288), interpolation=cv2.INTER_AREA), 216, 216, 384, 384, 1)
    )
    assert framing["framing"].status == "warning" and "Lower the camera" in framing["framing"].advice


def test_a_card_that_runs_off_the_picture(look, good):
    assert "runs off" in look(np.ascontiguousarray(good[:440]))["framing"].summary


def test_no_card_or_only_one_half(look):
    assert look(tray_with())["framing"].summary == "No card was read."
    framing = look(tray_with("safe"))["framing"]
    assert framing.status == "failed" and "nothing in the other half" in framing.summary


def test_the_trays_rotation_and_swap_are_used(look, good):
    sideways = cv2.rotate(good, cv2.ROTATE_90_COUNTERCLOCKWISE)
    framing = look(sideways, tray=Tray(rotation=90, swapped=True, halves=("safe", "unsafe")))["framing"]
    assert framing.facts["read"] == {"unsafe": "7 of hearts", "safe": "4 of spades"}
    assert "outside the tray" in look(good, tray=Tray((0.45, 0, 0.55, 0.1)))["framing"].summary


def test_a_camera_that_keeps_dropping_out(build, check, good):
    calls = itertools.count()

    def draw(now):
        if next(calls) % 5 == 4:
            raise PartError("Gone. Plug it in.")
        return good

    (finding,) = check(build(), "camera", person=None, source=DrawnSource(draw, rate=50))
    assert finding.status == "failed"


def test_a_slow_camera(build, check, good):
    class Slow(DrawnSource):
        def frames(self, connection):
            yield from ((number / 3, frame) for number, (_, frame) in enumerate(super().frames(connection)))

    finding = check(build(), "camera", person=None, source=Slow(lambda now: good, rate=200))[0]
    assert (finding.status, finding.facts["rate"]) == ("warning", 3)


def test_the_picture_is_stored_only_when_asked_for(look, good, tmp_path):
    assert "picture" not in look(good)
    look(good, pictures=tmp_path / "seen")
    assert cv2.imread(str(tmp_path / "seen/camera.jpg")).shape == good.shape


@pytest.mark.parametrize(("milliseconds", "status"), [(40.0, "ok"), (900.0, "warning")])
def test_the_recognisers_speed(build, check, monkeypatch, milliseconds, status):
    monkeypatch.setattr(readers, "_milliseconds", lambda *_: milliseconds)
    (finding,) = check(build(), "recogniser")
    assert (finding.status, finding.facts["read_ms"]) == (status, milliseconds)


def test_a_recogniser_that_reads_nothing_fails(build, check, monkeypatch):
    monkeypatch.setattr(readers, "read_cards", lambda image: [])
    assert check(build(), "recogniser")[0].status == "failed"


@pytest.mark.parametrize("setting", [False, True])
def test_a_mirror_image_names_the_setting_that_mends_it(look, good, setting):
    config = {"camera": {"mirror": setting}}
    assert "mirror" not in look(good, config=config)
    finding = look(cv2.flip(good, 1), config=config)["mirror"]
    assert finding.status == "failed"
    assert f"mirror = {str(not setting).lower()}" in finding.advice
