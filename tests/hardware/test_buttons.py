"""The button driver on gpiozero's mock pins."""

import itertools
import time

import pytest

from stakelight.config.file import Config
from stakelight.hardware.buttons import Buttons
from stakelight.hardware.keys import PINS
from stakelight.hardware.mock.pins import MockPins
from stakelight.hardware.part import PartError
from tests.hardware.fakes import QUICK
from tests.waiting import wait_until


@pytest.fixture
def box(running):
    pins, events = MockPins(), []
    buttons = running(Buttons(lambda *event: events.append(event), header=pins, hold=0.1, timing=QUICK))
    return pins, buttons, events


def test_the_standard_wiring_is_the_configs():
    assert dict(PINS) == Config().buttons.pins


@pytest.mark.parametrize("hold", [False, True])
def test_each_button_gives_one_event(box, hold):
    pins, buttons, events = box
    for button in PINS:
        pins.press(buttons, button, hold)
    assert events == [(button, hold) for button in PINS]


def test_bouncing_contacts_count_once(box):
    pins, buttons, events = box
    pins.press(buttons, "plus", bounces=5)
    pins.press(buttons, "plus", hold=True, bounces=5)
    assert events == [("plus", False), ("plus", True)]


def test_a_stuck_button_costs_only_itself(running):
    pins, events = MockPins(), []
    pins.set(PINS["undo"], True)
    buttons = running(Buttons(lambda *event: events.append(event), header=pins, hold=0.1))
    pins.press(buttons, "go", hold=True)
    assert events == [("go", True)]
    assert buttons.keys["undo"].down


def test_an_exception_in_a_callback_is_logged_and_the_next_press_works(running, caplog):
    pins, events = MockPins(), []

    def clumsy(*event):
        events.append(event)
        raise RuntimeError("oops")

    buttons = running(Buttons(clumsy, header=pins, on_change=lambda: 1 / 0))
    pins.press(buttons, "1")
    pins.press(buttons, "2")
    assert events == [("1", False), ("2", False)]
    assert buttons.working
    assert "oops" in caplog.text


def test_a_jumping_wall_clock_changes_nothing(box, monkeypatch):
    pins, buttons, events = box
    jumps = itertools.cycle([0.0, 4e9, 1e9])
    monkeypatch.setattr(time, "time", lambda: next(jumps))
    pins.press(buttons, "minus")
    pins.press(buttons, "minus", hold=True)
    assert events == [("minus", False), ("minus", True)]


def test_buttons_come_back(box):
    pins, buttons, events = box
    assert buttons.wait_until_tried(30)
    pins.unplug()
    wait_until(lambda: buttons.problem)
    with pytest.raises(PartError, match="press was lost"):
        pins.press(buttons, "go")
    pins.plug_in()
    pins.press(buttons, "go")
    assert events == [("go", False)]


def test_two_buttons_on_one_pin_are_named(running):
    buttons = running(Buttons(print, {"1": 17, "2": 17}, header=MockPins()))
    assert not buttons.wait_until_tried(30)
    assert "GPIO 17 (button 2)" in buttons.problem


def test_an_unknown_button_is_refused(box):
    pins, buttons, _ = box
    with pytest.raises(PartError, match="no button 'five'"):
        pins.press(buttons, "five")
