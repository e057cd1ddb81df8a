"""A thousand reconnects of each part leave no memory, threads or descriptors behind."""

import gc
import logging
import os
import sys
import threading
from pathlib import Path

import pytest

from stakelight.hardware.camera import Camera
from stakelight.hardware.cameras import webcam as webcam_source
from stakelight.hardware.cameras.choose import choose_source
from stakelight.hardware.mock.oled import MockOled
from stakelight.hardware.mock.strip import MockStrip
from stakelight.hardware.oled import Oled
from stakelight.hardware.part import Timing
from stakelight.hardware.strip import Strip
from tests.hardware.fakes import Webcam, jpeg

pytestmark = [
    pytest.mark.skipif(sys.platform != "linux", reason="counts descriptors in /proc"),
    pytest.mark.filterwarnings("ignore::DeprecationWarning"),  # pytest would keep each one
]

RECONNECTS = 1000
EAGER = Timing(retry=0, check=0, patience=60)


@pytest.fixture(autouse=True)
def _no_log():
    """pytest would keep every record."""
    logging.disable()
    yield
    logging.disable(logging.NOTSET)


def usage():
    gc.collect()
    # The interpreter's attribute cache keeps up to 4096 names alive, and pyserial builds new ones at every open.
    getattr(sys, "_clear_internal_caches", sys._clear_type_cache)()
    resident = int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE")
    return sys.getallocatedblocks(), resident, threading.active_count(), len(list(Path("/proc/self/fd").iterdir()))


def assert_no_leak(make_driver, unplug=lambda: None, plug_in=lambda: None):
    """Pull the plug whenever the driver works, and put it back whenever the driver has noticed."""
    marks, finished, count = [], threading.Event(), 0

    def on_change():
        nonlocal count
        if finished.is_set():
            return
        if driver.working:
            count += 1
            unplug()
            return
        # Measured at the same point of the cycle, and after a warm-up, while the driver is still open.
        if count in (20, 20 + RECONNECTS):
            marks.append(usage())
        if len(marks) == 2:
            finished.set()
        plug_in()

    driver = make_driver(on_change=on_change, timing=EAGER)
    with driver:
        assert finished.wait(240), f"stopped after {count} reconnects: {driver.problem}"
    blocks, resident, threads, descriptors = (after - before for before, after in zip(*marks, strict=True))
    assert threads <= 0 and descriptors <= 0
    assert blocks < RECONNECTS / 2
    assert resident < 8_000_000


def test_oled():
    panel = MockOled()
    assert_no_leak(lambda **options: Oled(bus=panel.bus, **options), panel.unplug, panel.plug_in)


def test_strip():
    with MockStrip() as board:
        assert_no_leak(lambda **options: Strip(board.port, length=3, **options), board.unplug, board.plug_in)


def test_rpicam(tmp_path):
    # A shell starts much quicker than the Python fake. This camera dies after every frame.
    (tmp_path / "frame").write_bytes(jpeg(1))
    script = f'[ "$0" = --list-cameras ] && echo "0 : imx708 [4608x2592]" || exec cat "{tmp_path}/frame"'
    assert_no_leak(lambda **options: Camera(choose_source("pi", rpicam=["sh", "-c", script]), **options))


def test_webcam(tmp_path, monkeypatch):
    monkeypatch.setattr(webcam_source, "FAILED_GRABS", 1)
    webcam = Webcam(tmp_path, monkeypatch, interval=0)
    source = choose_source("usb", devices=tmp_path)
    assert_no_leak(lambda **options: Camera(source, **options), webcam.unplug, webcam.plug_in)
    assert webcam.open_now == 0
