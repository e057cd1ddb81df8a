"""USB webcams, through a fake cv2.VideoCapture."""

import os
import sys

import cv2
import cv2_enumerate_cameras
import pytest

from stakelight.hardware.camera import Camera
from stakelight.hardware.cameras.choose import choose_source
from stakelight.hardware.cameras.webcam import list_webcams
from tests.hardware.fakes import IMPATIENT, QUICK, Webcam, jpeg
from tests.hardware.mock_rpicam import MockRpicam
from tests.waiting import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="starts from Linux's device names")


@pytest.fixture
def webcam(tmp_path, monkeypatch):
    return Webcam(tmp_path, monkeypatch)


@pytest.fixture
def start(tmp_path, running):
    def build(setting="usb", timing=QUICK, **options):
        options = {"devices": tmp_path, "rpicam": [str(tmp_path / "absent")]} | options
        return running(Camera(choose_source(setting, **options), timing=timing))

    return build


@pytest.mark.parametrize("setting", ["usb", " Auto "])
def test_the_first_usb_camera_is_opened_by_id_at_720p(webcam, start, setting):
    camera = start(setting)
    assert camera.wait(timeout=30).frame.shape == (720, 1280, 3)
    assert webcam.opened[0][:2] == (str(webcam.by_id), cv2.CAP_V4L2)
    assert float(os.environ["OPENCV_VIDEOIO_V4L_SELECT_TIMEOUT"]) < 5
    camera.close()
    assert webcam.open_now == 0


def test_the_size_is_read_back(webcam, start):
    camera = start(size=(1920, 1080))
    camera.wait(timeout=30)
    assert camera.source.description.endswith("at 1280x1080")


def test_full_size_asks_for_1080p(webcam, start):
    camera = start("auto")
    camera.wait(timeout=30)
    camera.set_full_size(True)
    wait_until(lambda: camera.source.description.endswith("x1080"))


def test_every_frame_is_grabbed_but_few_are_decoded(webcam, start):
    start()
    wait_until(lambda: webcam.grabbed > 60)
    assert 0 < webcam.decoded < webcam.grabbed


@pytest.mark.parametrize(
    ("platform", "backend"), [("linux", cv2.CAP_V4L2), ("darwin", cv2.CAP_AVFOUNDATION), ("win32", cv2.CAP_DSHOW)]
)
def test_camera_0_on_a_laptop(webcam, start, monkeypatch, tmp_path, platform, backend):
    monkeypatch.setattr(sys, "platform", platform)
    assert start("0").wait(timeout=30)
    assert webcam.opened[-1][:2] == (str(tmp_path / "video0") if platform == "linux" else 0, backend)
    assert (webcam.opened[0][2] == "MainThread") == (platform == "darwin")


def test_a_number_with_no_camera(webcam, start):
    camera = start("3")
    assert "video3" in wait_until(lambda: camera.problem)


def test_a_camera_that_opens_and_gives_no_frames(webcam, start):
    webcam.gives_frames = False
    camera = start("0")
    assert "opens but gives no frames" in wait_until(lambda: camera.problem)
    webcam.gives_frames = True
    assert camera.wait(timeout=30)


@pytest.mark.parametrize("fault", ["unplug", "hang"])
def test_a_webcam_comes_back(webcam, start, fault):
    camera = start(timing=IMPATIENT)
    before = camera.wait(timeout=30)
    getattr(webcam, fault)()
    wait_until(lambda: camera.problem)
    webcam.plug_in()
    assert camera.wait(before, 30).connection != before.connection
    assert wait_until(lambda: webcam.open_now == 1)


def test_auto_prefers_the_ribbon_and_falls_back_to_usb(webcam, start, tmp_path):
    module = MockRpicam(tmp_path / "module", jpeg(1))
    ribbon = start("auto", rpicam=module.program)
    assert ribbon.wait(timeout=30).frame == jpeg(1)
    ribbon.close()
    module.unplug()
    webcam.unplug()
    camera = start("auto", rpicam=module.program)
    problem = wait_until(lambda: camera.problem)
    assert "No USB webcam" in problem and "reseat the ribbon" in problem
    webcam.plug_in()
    assert camera.wait(timeout=30).frame.shape == (720, 1280, 3)


@pytest.mark.parametrize(("hertz", "choices"), [(0, []), (50, [1]), (60, [2])])
def test_the_mains_frequency_is_set_through_v4l2(webcam, start, monkeypatch, hertz, choices):
    calls = []
    monkeypatch.setattr("fcntl.ioctl", lambda device, request, control: calls.append((request, control)))
    assert start(mains_hz=hertz).wait(timeout=30)
    assert calls == [(0xC008561C, bytes([0x18, 0x09, 0x98, 0, choice, 0, 0, 0])) for choice in choices]


def test_a_webcam_with_no_such_setting_works_and_says_so(webcam, start, caplog):
    assert start(mains_hz=50).wait(timeout=30)
    assert "mains_hz is ignored" in caplog.text


@pytest.fixture
def named(monkeypatch):
    found = [(3, "bcm2835-isp"), (2, "Desk Cam"), (1, "Desk Cam"), (0, "Acme C920")]
    cameras = [cv2_enumerate_cameras.CameraInfo(index, name, "", None, None, 0) for index, name in found]
    monkeypatch.setattr(cv2_enumerate_cameras, "enumerate_cameras", lambda backend: cameras)


def test_webcams_are_listed_by_name(named):
    assert list_webcams() == {"Acme C920": 0, "Desk Cam": 1, "Desk Cam (2)": 2}


@pytest.mark.parametrize("platform", ["darwin", "win32"])
@pytest.mark.parametrize(("name", "number"), [("c920", 0), ("Desk Cam", 1), ("Desk Cam (2)", 2)])
def test_a_webcam_is_opened_by_name(webcam, named, start, monkeypatch, platform, name, number):
    monkeypatch.setattr(sys, "platform", platform)
    assert start(f"webcam:{name}").wait(timeout=30)
    assert webcam.opened[-1][0] == number


def test_a_name_that_is_not_plugged_in_is_waited_for_and_the_others_are_named(webcam, named, start):
    camera = start("webcam:Brio")
    assert '"webcam:Acme C920" (0)' in wait_until(lambda: camera.problem)
