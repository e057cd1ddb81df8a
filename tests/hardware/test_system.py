"""Powering off, and telling what a machine lacks. No test runs the real systemctl."""

import os
import signal
import subprocess
import sys
import time

import pytest

from stakelight.hardware.buttons import Buttons
from stakelight.hardware.gpio import GpioHeader
from stakelight.hardware.mock.oled import MockOled
from stakelight.hardware.oled import Oled
from stakelight.hardware.part import PartError
from stakelight.hardware.probe import missing_parts, pi_model, power_off
from stakelight.hardware.strip import Strip


@pytest.fixture
def systemctl(tmp_path, monkeypatch):
    """Make a fake systemctl the only program on PATH."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def write(body):
        (tmp_path / "systemctl").write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / "systemctl").chmod(0o755)

    return write


def test_power_off_asks_logind_without_a_password(systemctl, tmp_path):
    systemctl(f'echo "$@" > "{tmp_path}/asked"')
    power_off()
    assert (tmp_path / "asked").read_text() == "--no-ask-password poweroff\n"


def test_a_refusal_names_the_polkit_rule(systemctl):
    systemctl("echo 'Call to PowerOff failed: Access denied' >&2; exit 1")
    with pytest.raises(PartError, match=r"Access denied.*polkit"):
        power_off()


def test_a_missing_or_hung_systemctl(systemctl):
    with pytest.raises(PartError, match="sudo poweroff"):
        power_off()
    systemctl("exec /bin/sleep 60")
    with pytest.raises(PartError, match="timed out"):
        power_off(timeout=0.1)


def test_pi_model(tmp_path):
    assert pi_model(tmp_path) is None
    model = tmp_path / "proc/device-tree/model"
    model.parent.mkdir(parents=True)
    model.write_bytes(b"Raspberry Pi Zero 2 W Rev 1.0\0")
    assert pi_model(tmp_path) == "Raspberry Pi Zero 2 W Rev 1.0"
    model.write_bytes(b"Radxa ROCK 5B\0")
    assert pi_model(tmp_path) is None


def test_only_the_missing_parts_are_named(tmp_path, running):
    panel = MockOled()
    parts = [Buttons(print, header=GpioHeader(devices=tmp_path)), Oled(bus=panel.bus), Strip(str(tmp_path / "ttyUSB0"))]
    missing = missing_parts([running(part) for part in parts], timeout=30)
    assert list(missing) == ["buttons", "strip"]
    assert "ttyUSB0" in missing["strip"]


def test_a_process_that_was_suspended_does_not_call_its_parts_hung():
    script = """
import sys
from stakelight.hardware.camera import Camera
from stakelight.hardware.cameras.drawn import DrawnSource
from stakelight.hardware.part import Timing

with Camera(DrawnSource(lambda now: b""), timing=Timing(patience=1)) as camera:
    camera.wait(timeout=30)
    print(flush=True)
    sys.stdin.readline()
    shot = camera.latest
    for _ in range(3):
        shot = camera.wait(shot, 30)
    print(shot.connection)
"""
    with subprocess.Popen([sys.executable, "-c", script], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as child:
        child.stdout.readline()
        os.kill(child.pid, signal.SIGSTOP)
        time.sleep(1.3)  # the suspension itself, longer than the driver's patience
        os.kill(child.pid, signal.SIGCONT)
        assert child.communicate(b"\n")[0] == b"1\n"
