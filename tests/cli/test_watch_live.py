"""`stakelight watch` as a process of its own, on a camera."""

import json
import os
import re
import shlex
import signal
import subprocess
import sys
import time
import urllib.request
from functools import partial

import pytest

from stakelight.cli.phone import phone_camera
from stakelight.config.file import Config
from stakelight.daemon.environment import Environment
from stakelight.sim.tray import DrawnTray
from tests.hardware.mock_rpicam import MockRpicam
from tests.rig import fetch
from tests.waiting import wait_until

WATCH = [sys.executable, "-m", "stakelight", "watch", "pi", "--json", "--config"]


@pytest.fixture
def tray():
    return DrawnTray(seed=1)


@pytest.fixture
def camera(tray, tmp_path, monkeypatch):
    camera = MockRpicam(tmp_path / "camera", tray.jpeg(0))
    program = tmp_path / "rpicam-vid"
    program.write_text(f'#!/bin/sh\nexec {shlex.join(camera.program)} "$@"\n')
    program.chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")
    return camera


@pytest.fixture
def config(tmp_path):
    (tmp_path / "config.toml").write_text("[web]\nport = 0\n")  # so that no running box is looked for
    return tmp_path / "config.toml"


def test_a_missing_camera_is_one_message(camera, config):
    camera.unplug()
    done = subprocess.run([*WATCH, config], capture_output=True, text=True)
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert "camera" in done.stderr


def test_a_camera_is_watched_until_ctrl_c(camera, config, tray, tmp_path):
    out, err = tmp_path / "out", tmp_path / "err"
    with out.open("w") as stdout, err.open("w") as stderr:
        process = subprocess.Popen(
            [*WATCH, config],
            stdout=stdout,
            stderr=stderr,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job inherits "ignore"
        )
    try:
        wait_until(lambda: "Ctrl-C" in err.read_text(), "the camera to open")
        tray.deal("unsafe", "8S")

        def dealt():
            camera.show(tray.jpeg(time.monotonic() - opened))
            return out.read_text().endswith("\n")

        opened = time.monotonic()
        wait_until(dealt, "the draw")
        process.send_signal(signal.SIGINT)
        assert process.wait(30) == 0
    finally:
        process.kill()
    draw = json.loads(out.read_text())
    assert draw.pop("frame") > 0
    assert draw == {"file": "pi", "rank": "8", "suit": "spades", "position": "unsafe"}
    assert "Traceback" not in err.read_text()


def test_watch_prints_a_code_for_a_phone_and_gives_its_frames(monkeypatch, capsys):
    monkeypatch.setattr("stakelight.cli.phone.Environment", partial(Environment, network_host="127.0.0.1"))
    picture = DrawnTray(1).jpeg(0)
    with phone_camera(Config(), dice=True) as camera:
        port, code = re.search(r":(\d+)/c/\d+/(\d+)", capsys.readouterr().err).groups()
        url = f"http://127.0.0.1:{port}/api"
        token = fetch(f"{url}/pair", {"code": code})["token"]
        sent = urllib.request.Request(f"{url}/camera/frame", picture, {"Authorization": f"Bearer {token}"})
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(sent) as answer:
            assert json.load(answer)["side"] == 1920
        assert camera.wait(timeout=30).frame == picture
