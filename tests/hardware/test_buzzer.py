"""The buzzer's driver, on gpiozero's mock pins and on its real LGPIOFactory over a fake lgpio."""

import pytest

from stakelight.hardware.buttons import Buttons
from stakelight.hardware.buzzer import Buzzer
from stakelight.hardware.gpio import GpioHeader
from stakelight.hardware.keys import PINS
from stakelight.hardware.mock.pins import MockPins
from tests.hardware.fakes import QUICK
from tests.hardware.mock_lgpio import MockLgpio
from tests.waiting import wait_until

PIN = 12
ENDLESS = [("A5", 3600)]


@pytest.fixture
def lgpio(tmp_path, running):
    chips = MockLgpio(tmp_path, {0: "pinctrl-rp1"}, 0)
    chips.piezos.add(PIN)
    running(chips.installed())
    return chips


def start(running, header):
    buzzer = running(Buzzer(PIN, header, timing=QUICK))
    buzzer.wait_until_tried(30)
    return buzzer


def test_a_new_tune_cuts_the_last_one_short(running):
    pins = MockPins()
    buzzer = start(running, pins)
    buzzer.play([("A5", 0.01)] * 10_000)
    wait_until(lambda: pins.notes)
    buzzer.play([("A6", 0.01), ("A7", 0.01)])
    wait_until(lambda: [note.hertz for note in pins.notes[-3:]] == [880, 1760, 3520])
    assert pins.notes[-1].number < 10_000


def test_it_is_a_square_wave_and_closing_ends_it_at_once(lgpio, running, tmp_path):
    buzzer = start(running, GpioHeader(devices=tmp_path))
    buzzer.play(ENDLESS)
    wait_until(lambda: lgpio.waves[-1] == (PIN, pytest.approx(880), 50))
    buzzer.close()
    wait_until(lambda: not lgpio.handles)
    assert lgpio.waves[-1] == (PIN, 0, 0)


def test_lgpios_thread_is_awake_before_the_first_note_and_until_after_the_last(lgpio, running, tmp_path):
    """Asleep, it takes up to 20 ms to notice a new wave, and that would come off the note."""
    buzzer = start(running, GpioHeader(devices=tmp_path))
    before = len(lgpio.waves)
    buzzer.play([("A6", 0.01), ("A7", 0.01)])
    wait_until(lambda: sum(wave[2] > 0 for wave in lgpio.waves) == 2 and lgpio.waves[-1] == (PIN, 0, 0))
    waves, times = lgpio.waves[before:], lgpio.wave_times[before:]
    first_note = next(number for number, (_, _, percent) in enumerate(waves) if percent)
    assert times[first_note] - times[0] > 0.02
    assert all(hertz for _, hertz, _ in waves[:-1])
    assert waves[-2][2] == 0, "a wave that is stopped while it sounds can leave the pin high"


def test_a_held_pin_is_named_and_costs_the_buttons_nothing(lgpio, running, tmp_path):
    presses = []
    buttons = running(
        Buttons(lambda *key: presses.append(key), header=GpioHeader(devices=tmp_path), hold=60, timing=QUICK)
    )
    assert buttons.wait_until_tried(30)
    lgpio.busy.add(PIN)
    buzzer = start(running, GpioHeader(devices=tmp_path))
    assert "GPIO 12 (the buzzer) cannot be used" in buzzer.problem
    buzzer.play(ENDLESS)
    lgpio.busy.clear()
    wait_until(lambda: buzzer.working)
    buzzer.close()

    lgpio.closed.add(PINS["go"])
    wait_until(lambda: buttons.keys["go"].down)
    lgpio.closed.clear()
    assert wait_until(lambda: presses) == [("go", False)]
    assert not any(percent for _, _, percent in lgpio.waves)
