import subprocess
from contextlib import ExitStack, closing
from pathlib import Path

import pytest

from firmware_bridge import flash
from tests.firmware.cable import Cable
from tests.firmware.chip import Chip
from tests.needs import need, need_program


@pytest.fixture(scope="session")
def harness(tmp_path_factory):
    need_program("gcc")
    need(Path("/usr/include/simavr/sim_avr.h").exists(), "libsimavr-dev")
    need(Path("/usr/include/libelf.h").exists(), "libelf-dev")
    program = tmp_path_factory.mktemp("harness") / "harness"
    source = Path(__file__).with_name("harness.c")
    subprocess.run(["gcc", "-O2", "-Wall", "-o", program, source, "-lsimavr", "-lelf"], check=True)
    return program


@pytest.fixture(scope="session")
def build(tmp_path_factory):
    """Compile the firmware exactly as `stakelight flash` does."""
    need_program("avr-gcc", "gcc-avr")
    need(Path("/usr/lib/avr/include/avr/io.h").exists(), "avr-libc")
    return lambda *cap: flash.build(tmp_path_factory.mktemp("firmware"), *cap)


@pytest.fixture
def cleanup():
    """One stack for chips and cables, so that a cable is unplugged before its chip goes."""
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def power_up(harness, cleanup):
    return lambda *images: cleanup.enter_context(closing(Chip(harness, *images)))


@pytest.fixture
def plug(tmp_path, cleanup):
    def plug_in(respond, on_open=None, name="ttyUSB0"):
        cable = Cable(tmp_path / name, respond, on_open)
        cleanup.callback(cable.unplug)
        return cable

    return plug_in
