"""luma.oled on a fake I2C bus whose bytes are decoded to pixels."""

import atexit
import errno
import subprocess
import sys
import threading

import pytest
from PIL import Image

from stakelight.hardware.mock.oled import MockOled
from stakelight.hardware.oled import CONTROLLERS, Oled
from stakelight.hardware.part import MAX_STUCK_THREADS, PartError
from tests.hardware.fakes import IMPATIENT, QUICK, noise
from tests.waiting import wait_until

each_controller = pytest.mark.parametrize("controller", CONTROLLERS)


@pytest.fixture
def start(running):
    def build(controller="ssd1306", panel=None, **options):
        panel = panel or MockOled(controller)
        oled = running(Oled(controller, bus=panel.bus, **{"timing": QUICK} | options))
        return panel, oled

    return build


def shows(panel, image):
    return wait_until(lambda: panel.image() == image, "the picture")


def checks_pass(panel, count=5):
    """Wait for this many more transfers, and give them."""
    messages, write = [], panel.write
    panel.write = lambda address, message: (messages.append(message), write(address, message))
    wait_until(lambda: len(messages) >= count)
    del panel.write
    return messages


@each_controller
def test_every_pixel_arrives(start, controller):
    panel, oled = start(controller)
    for seed in range(3):
        oled.show(noise(seed))
        assert oled.flush(30)
        assert panel.image() == noise(seed)


@each_controller
def test_upside_down(start, controller):
    panel, oled = start(controller, rotation=180)
    oled.show(noise(1))
    assert shows(panel, noise(1).rotate(180))


@pytest.mark.parametrize(("driver", "fitted"), [("ssd1306", "sh1106"), ("sh1106", "ssd1306")])
def test_the_wrong_driver_gives_a_wrong_picture_and_no_error(start, driver, fitted):
    panel, oled = start(driver, MockOled(fitted))
    oled.show(noise(1))
    assert oled.flush(30) and oled.working
    assert panel.image() != noise(1)


def test_a_frame_is_one_transfer_as_on_a_pi(start):
    panel, oled = start()
    oled.flush(30)
    sizes, write = [], panel.write
    panel.write = lambda address, message: (sizes.append(len(message)), write(address, message))
    oled.show(noise(1))
    oled.flush(30)
    assert max(sizes) == 1 + 1024


def test_an_unchanged_picture_is_not_sent_again(start):
    panel, oled = start()
    oled.show(noise(1))
    oled.flush(30)
    oled.show(noise(1))
    assert set(checks_pass(panel)) == {b"\x00\xe3"}


def test_a_slow_bus_gets_only_the_newest_picture(start):
    panel, oled = start()
    oled.flush(30)
    panel.hang()
    before = panel.frames
    for seed in range(50):
        oled.show(noise(seed))
    panel.plug_in()
    assert shows(panel, noise(49))
    assert panel.frames - before <= 2


@each_controller
def test_dim_sleep_and_wake(start, controller):
    panel, oled = start(controller)
    seen = []
    for seed, light in [(1, "on"), (1, "dim"), (1, "off"), (2, "off"), (3, "on")]:
        oled.show(noise(seed), light)
        oled.flush(30)
        seen.append((panel.contrast if panel.lit else None, panel.image() == noise(seed)))
    assert seen == [(207, True), (12, True), (None, False), (None, False), (207, True)]


@each_controller
def test_closing_blanks_the_panel_and_can_be_repeated(start, controller):
    panel, oled = start(controller)
    oled.show(noise(1))
    shows(panel, noise(1))
    oled.close()
    oled.close()
    assert not panel.lit and not oled.working


@each_controller
@pytest.mark.parametrize("error", [errno.EREMOTEIO, errno.EIO, errno.ETIMEDOUT])
def test_missing_at_boot_then_unplugged_in_play(start, controller, error):
    panel, changes = MockOled(controller), []
    panel.unplug(error)
    _, oled = start(controller, panel, on_change=lambda: changes.append(1))
    oled.show(noise(1))
    for _ in range(2):
        assert ("short" if error == errno.ETIMEDOUT else "four wires") in wait_until(lambda: oled.problem)
        panel.plug_in()
        assert shows(panel, noise(1))
        wait_until(lambda: oled.working)
        panel.unplug(error)
    assert wait_until(lambda: len(changes) == 5)


@each_controller
def test_an_error_in_mid_frame_is_painted_over(start, controller):
    panel, oled = start(controller)
    oled.flush(30)
    panel.fail_mid_frame()
    oled.show(noise(1))
    assert shows(panel, noise(1))
    oled.show(noise(2))
    assert shows(panel, noise(2))


@pytest.mark.parametrize("light", ["on", "off"])
def test_a_reset_between_two_transfers_is_noticed(start, light):
    panel, oled = start()
    oled.show(noise(1), light)
    oled.flush(30)
    panel.glitch()
    oled.show(noise(1))
    assert shows(panel, noise(1))


def test_a_clone_that_cannot_be_read_works_without_flicker(start):
    panel = MockOled()
    panel.readable = False
    _, oled = start(panel=panel)
    oled.show(noise(1))
    assert oled.flush(30) and panel.image() == noise(1)
    assert set(checks_pass(panel)) == {b"\x00\xe3"}


def test_a_hang_is_reported_costs_few_threads_and_ends_on_the_newest_picture(start):
    def links():
        return sum(thread.name == "oled link" for thread in threading.enumerate())

    panel, oled = start(timing=IMPATIENT)
    oled.show(noise(1))
    shows(panel, noise(1))
    panel.hang()
    assert "stalled" in wait_until(lambda: oled.problem)
    oled.show(noise(2))
    wait_until(lambda: links() == MAX_STUCK_THREADS)
    panel.plug_in()
    wait_until(lambda: links() == 1 and oled.working)
    assert shows(panel, noise(2))


def test_a_stale_transfer_that_lands_late_is_painted_over(start):
    panel, oled = start(timing=IMPATIENT)
    oled.flush(30)
    stuck, release, landed, write = threading.Event(), threading.Event(), threading.Event(), panel.write

    def first_frame_sticks(address, message):
        sticks = len(message) > 1000 and not stuck.is_set()
        if sticks:
            stuck.set()
            release.wait()
        write(address, message)
        if sticks:
            landed.set()

    panel.write = first_frame_sticks
    oled.show(noise(1))
    assert stuck.wait(30)
    oled.show(noise(2))
    shows(panel, noise(2))
    release.set()
    assert landed.wait(30)
    assert shows(panel, noise(2))


def test_closing_returns_while_the_bus_hangs(start):
    panel, oled = start(timing=IMPATIENT)
    oled.flush(30)
    panel.hang()
    oled.close()
    assert not oled.working
    panel.plug_in()


@pytest.mark.parametrize(("error", "advice"), [(errno.ENOENT, "do_i2c 0"), (errno.EACCES, "usermod -aG i2c")])
def test_a_bus_that_cannot_be_opened(start, error, advice):
    panel = MockOled()
    panel.open_error = error
    _, oled = start(panel=panel)
    assert advice in wait_until(lambda: oled.problem)


def test_a_panel_at_the_other_address_is_pointed_out(start):
    _, oled = start(panel=MockOled(address=0x3D))
    assert "answers at address 0x3d" in wait_until(lambda: oled.problem)


def test_reconnecting_adds_no_exit_hooks(start):
    panel, oled = start()
    oled.flush(30)
    hooks = atexit._ncallbacks()
    panel.unplug()
    wait_until(lambda: oled.problem)
    panel.plug_in()
    wait_until(lambda: oled.working)
    assert atexit._ncallbacks() == hooks


def test_bad_arguments():
    with pytest.raises(PartError, match="ssd1306, sh1106, ssd1309"):
        Oled("st7789")
    with pytest.raises(PartError, match="0 or 180"):
        Oled(rotation=90)
    with pytest.raises(ValueError, match="128"):
        Oled().show(Image.new("1", (64, 64)))


def test_the_mock_works_without_fcntl_as_on_windows():
    script = """
import errno, sys
from stakelight.hardware.mock.oled import MockOled
from stakelight.hardware.oled import Oled

class NoFcntl:
    def find_spec(self, name, *_):
        if name == "fcntl":
            raise ModuleNotFoundError(name="fcntl")

sys.modules.pop("fcntl", None)
sys.meta_path.insert(0, NoFcntl())
assert "smbus2" not in sys.modules
panel = MockOled()
with Oled(bus=panel.bus) as oled:
    assert oled.flush(30) and panel.lit and "fcntl" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", script]).returncode == 0
