"""gpiozero's real LGPIOFactory over a fake lgpio. The fake gives no edges at all, so every release edge is lost."""

import importlib
import os
import sys
from pathlib import Path

import pytest

from stakelight.hardware.buttons import Buttons
from stakelight.hardware.gpio import GpioHeader
from stakelight.hardware.keys import PINS
from tests.hardware.fakes import QUICK
from tests.hardware.mock_lgpio import FIFO, MockLgpio
from tests.waiting import wait_until

PI_5 = {0: "pinctrl-rp1", 10: "gpio-brcmstb@107d508500"}


@pytest.fixture
def pi(tmp_path, running):
    def build(chips=PI_5, header=0, revision=0xC04170):
        lgpio = MockLgpio(tmp_path, chips, header)
        running(lgpio.installed(revision))
        return lgpio

    return build


@pytest.fixture
def start(tmp_path, running):
    def build(chip=None):
        events = []
        buttons = Buttons(lambda *event: events.append(event), header=GpioHeader(chip, tmp_path), hold=60, timing=QUICK)
        running(buttons).wait_until_tried(30)
        return buttons, events

    return build


def tap(lgpio, buttons, events, button="plus"):
    wait_until(lambda: buttons.working)
    events.clear()
    lgpio.closed.add(PINS[button])
    wait_until(lambda: buttons.keys[button].down)
    lgpio.closed.clear()
    return wait_until(lambda: events) == [(button, False)]


@pytest.mark.parametrize(
    ("chips", "header", "revision"),
    [
        (PI_5, 0, 0xC04170),
        ({0: "gpio-brcmstb@107d508500", 1: "gpio-brcmstb@107d508520", 4: "pinctrl-rp1"}, 4, 0xC04170),
        ({0: "ftdi-cbus", 4: "gpio-brcmstb@107d508500", 15: "pinctrl-rp1"}, 15, 0xC04170),
        ({0: "pinctrl-bcm2711", 1: "raspberrypi-exp-gpio"}, 0, 0xB03114),
        ({0: "pinctrl-bcm2835"}, 0, 0x902120),
    ],
    ids=["Pi 5, chip 0", "Pi 5, chip 4", "Pi 5, chip 15", "Pi 4", "Zero 2 W"],
)
def test_the_header_is_found_by_its_label(pi, start, chips, header, revision):
    lgpio = pi(chips, header, revision)
    buttons, events = start()
    assert tap(lgpio, buttons, events)
    assert list(lgpio.handles.values()) == [header]
    buttons.close()
    assert lgpio.handles == {}


def test_an_unknown_label_is_listed_and_a_chip_number_overrides_it(pi, start):
    lgpio = pi({3: "pinctrl-rp2"}, 3)
    assert "gpiochip3 is pinctrl-rp2" in start()[0].problem
    assert "no gpiochip7" in start(chip=7)[0].problem
    assert tap(lgpio, *start(chip=3))


@pytest.mark.skipif(sys.platform != "linux", reason="needs /proc, where even root cannot write")
def test_an_unwritable_working_directory_is_no_obstacle_and_is_kept(pi, start, monkeypatch):
    lgpio = pi()
    monkeypatch.chdir("/proc")
    with pytest.raises(FileNotFoundError):
        importlib.import_module("lgpio")
    assert tap(lgpio, *start())
    assert Path.cwd() == Path("/proc")
    assert "LG_WD" not in os.environ


def test_the_fifo_goes_in_a_folder_of_its_own(pi, start, monkeypatch, tmp_path):
    pi()
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(tmp_path))
    start()
    (fifo,) = tmp_path.rglob(FIFO)
    assert fifo.parent.parent == tmp_path


@pytest.mark.parametrize(
    ("fault", "value", "advice"),
    [
        ("permitted", False, "usermod -aG gpio"),
        ("empty", True, "empty module"),
        ("busy", {24}, "GPIO 24 (button undo)"),
    ],
)
def test_each_failure_says_what_to_do(pi, start, fault, value, advice):
    lgpio = pi()
    setattr(lgpio, fault, value)
    buttons, _ = start()
    assert advice in buttons.problem
    buttons.close()
    assert lgpio.handles == {}


def test_a_missing_lgpio_names_the_package(start, tmp_path, monkeypatch):
    (tmp_path / "gpiochip0").touch()
    monkeypatch.setitem(sys.modules, "lgpio", None)
    assert "apt install python3-lgpio" in start()[0].problem


def test_no_chips_at_all(start):
    assert "need a Raspberry Pi" in start()[0].problem


def test_a_chip_that_fails_in_play_is_reopened_and_no_handle_is_left(pi, start):
    lgpio = pi()
    buttons, events = start()
    for _ in range(5):
        lgpio.failing = True
        wait_until(lambda: buttons.problem and not lgpio.handles)
        lgpio.failing = False
        assert tap(lgpio, buttons, events)
    assert len(lgpio.handles) == 1
