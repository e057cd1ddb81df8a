"""Cameras with an address, against servers on loopback."""

import io
import logging
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from stakelight.base.camera_names import without_password
from stakelight.config.file import load_config
from stakelight.hardware.camera import Camera
from stakelight.hardware.cameras.choose import choose_source
from stakelight.hardware.part import PartError
from stakelight.vision.frames import decode
from tests.hardware.fakes import QUICK
from tests.hardware.servers import LOGIN, MjpegCamera, RtspCamera
from tests.waiting import wait_until


def red(size=(320, 240)):
    file = io.BytesIO()
    Image.new("RGB", size, (200, 0, 0)).save(file, "JPEG", quality=75)
    return file.getvalue()


@pytest.fixture
def watch(running, caplog, capfd):
    """Whatever happens, the password is in no log, no output and nothing that the pages are told."""
    cameras = []
    caplog.set_level(logging.DEBUG)

    def start(address):
        cameras.append(running(Camera(choose_source(address), timing=QUICK)))
        return cameras[-1]

    yield start
    told = [f"{camera.problem} {camera.source.description}" for camera in cameras]
    logged = [record.getMessage() for record in caplog.get_records("call")]
    assert "hunter" not in "".join([*told, *logged, *capfd.readouterr()])


@pytest.mark.parametrize(("kind", "scheme"), [(MjpegCamera, "http"), (RtspCamera, "rtsp")])
def test_a_stream_gives_frames_and_comes_back_as_a_new_connection(running, watch, kind, scheme):
    server = running(kind(red()))
    camera = watch(f"{scheme}://{LOGIN}@{server.host}/video")
    first = camera.wait(timeout=60)
    assert decode(first.frame)[120, 160].tolist() == pytest.approx([0, 0, 200], abs=25)
    assert camera.source.description == f"{scheme}://{server.host}/video"
    server.on = False
    wait_until(lambda: camera.problem)
    assert camera.latest is None
    server.on = True
    assert camera.wait(first, timeout=60).connection > first.connection


def test_no_more_than_ten_frames_a_second_are_passed_on(running, watch):
    camera = watch(f"http://{LOGIN}@{running(MjpegCamera(red())).host}/video")
    first = camera.wait(timeout=30)
    last = wait_until(lambda: (shot := camera.latest) and shot.number >= first.number + 8 and shot)
    assert (last.number - first.number - 1) / (last.time - first.time) <= 10


def test_digest_logins_work_too(running, watch):
    server = running(MjpegCamera(red()))
    server.scheme = "Digest"
    assert watch(f"HTTP://{LOGIN}@{server.host}/video").wait(timeout=30)


@pytest.mark.parametrize(
    ("login", "changes", "words"),
    [
        ("ana:hunter3", {}, "another name or password"),
        ("ana:hunter3", {"scheme": "Digest"}, "another name or password"),
        (LOGIN, {"head": "404 Gone"}, "status 404"),
        (LOGIN, {"head": "302 Found\r\nLocation: /other"}, "status 302"),
        (LOGIN, {"head": "200 OK\r\nContent-Type: text/html"}, "no MJPEG stream"),
        (LOGIN, {"head": "200 OK\r\nContent-Type: image/jpeg\r\nContent-Length: 9000"}, "no MJPEG stream"),
        (LOGIN, {"jpeg": bytes(1_000_000)}, "no MJPEG stream"),
        (LOGIN, {"jpeg": red().replace(b"\x00\xf0\x01\x40", b"\xf0\x00\xf0\x00")}, "larger than 4K"),
    ],
    ids=range(8),
)
def test_what_is_no_stream_is_named(running, watch, login, changes, words):
    server = running(MjpegCamera(red()))
    vars(server).update(changes)
    camera = watch(f"http://{login}@{server.host}/video")
    assert words in wait_until(lambda: camera.problem)


def test_ffmpeg_does_not_print_the_password_even_when_asked_to_talk(running):
    server = running(RtspCamera(red()))
    command = [sys.executable, "-m", "stakelight", "watch", f"rtsp://ana:hunter3@{server.host}/video?pwd=hunter3"]
    talkative = os.environ | {"OPENCV_FFMPEG_LOGLEVEL": "56", "OPENCV_FFMPEG_DEBUG": "1", "OPENCV_LOG_LEVEL": "DEBUG"}
    done = subprocess.run(command, capture_output=True, text=True, env=talkative)
    assert (done.returncode, "cannot be opened" in done.stderr) == (2, True)
    assert "hunter" not in done.stdout + done.stderr


@pytest.mark.parametrize(
    "setting",
    [
        "rtps://ana:hunter@127.0.0.1/video",
        "rtsp://ana:hunter/2@127.0.0.1/video",
        "rtsp://127.0.0.1:12/hunter@127.0.0.1/",
        "http://ana:hunter#2@127.0.0.1/",
        "http://ana:hunter@/video",
        "http://ana:hunter@[/video",
        "rtsp:/ana:hunter@127.0.0.1/video",
        "ana:hunter@127.0.0.1/video",
    ],
)
def test_a_mistyped_address_is_refused_without_its_password(setting):
    with pytest.raises(PartError) as refused:
        choose_source(setting)
    assert "hunter" not in str(refused.value)


@given(st.text("@/:?#%=& a1", max_size=4), st.text("@/:?#%=& a1", max_size=4))
def test_no_password_is_ever_shown(before, after):
    secret = f"{before}hunter{after}"
    for form in ("rtsp://ana:{}@cam/live", "http://cam/video?user=ana&pwd={}", "rtsp://cam/user=ana_password={}_1"):
        assert "hunter" not in without_password(form.format(secret))


def test_the_config_takes_an_address_and_keeps_it_out_of_its_complaints(tmp_path, cli):
    file = tmp_path / "config.toml"
    for source in ("rtsp://ana:hunter@cam.lan/live", "webcam:Cam 2.0", "phone"):
        file.write_text(f'[camera]\nsource = "{source}"\n')
        assert load_config(file).camera.source == source
    for slip in ("rtsp://ana:hunter@cam.lan/live", '"rtsp://ana:hunter\\t@cam.lan/live"'):
        file.write_text(f"[camera]\nsource = {slip}\n")
        refused = cli("play", "--config", file)
        assert (refused.code, "hunter" in refused.err) == (2, False)
