"""The daemon as a process: systemd's messages, signals, kills, and refusing to start."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import threading
from contextlib import suppress

import pytest

import stakelight.daemon.service
from stakelight.games.cards.commands import MoveChips
from stakelight.hardware.mock.strip import MockStrip
from stakelight.storage.campaigns import Campaigns
from tests.needs import ROOT
from tests.waiting import wait_until
from tools.driving import SimProcess

# Wiring that no machine has, so that `run` never finds a real part here.
NOWHERE = 'buttons.chip = 999\noled.bus = 99\ncamera.source = "/dev/video999"\nstrip.port = "{port}"\nweb.port = 0\n'

# The real command on a pretended Pi. Its OLED is a mock in the same process, which says at exit what it shows.
ON_A_PI = """
import atexit, json, msgspec.structs
import stakelight.cli, stakelight.daemon.parts, stakelight.daemon.service, stakelight.config.wiring
from stakelight.hardware.mock.oled import MockOled

oled, replace = MockOled(), msgspec.structs.replace
stakelight.daemon.service.pi_model = lambda: "Raspberry Pi 4 Model B"
stakelight.daemon.parts.make_oled = lambda config, *rest: stakelight.config.wiring.make_oled(
    replace(config, oled=replace(config.oled, bus=oled.bus)), *rest
)
atexit.register(lambda: print(json.dumps({"frames": oled.frames, "lit": oled.lit})))
stakelight.cli.main()
"""


class Systemd:
    """The far end of $NOTIFY_SOCKET."""

    def __init__(self, path):
        self.path = path
        self.socket = socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM)
        self.socket.bind(path)
        self.socket.setblocking(False)
        self._heard = []

    def heard(self):
        with suppress(BlockingIOError):
            while True:
                self._heard.append(self.socket.recv(4096).decode())
        return self._heard


@pytest.fixture
def systemd(monkeypatch):
    with tempfile.TemporaryDirectory() as folder:  # pytest's own folders are too long for a socket's name
        listener = Systemd(f"{folder}/notify")
        monkeypatch.setenv("NOTIFY_SOCKET", listener.path)
        monkeypatch.setenv("WATCHDOG_USEC", "300000")
        with listener.socket:
            yield listener


def test_run_on_a_pi_starts_with_parts_missing_and_sigterm_blanks_the_rest(tmp_path, systemd):
    with Campaigns(tmp_path / "data") as campaigns:
        campaigns.table.execute(MoveChips(stakes=3))
    with MockStrip() as strip:
        (tmp_path / "config.toml").write_text(NOWHERE.format(port=strip.port) + 'data_dir = "data"')
        command = [sys.executable, "-c", ON_A_PI, "run", "--config", tmp_path / "config.toml"]
        with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as daemon:
            try:
                wait_until(
                    lambda: "STATUS=Playing Campaign 1; no buttons; no camera; no buzzer" in systemd.heard(),
                    "a status",
                    60,
                )
                wait_until(lambda: systemd.heard() and sum(map(any, strip.frame)) == 3, "three chips on the strip")
                systemd.heard()
                daemon.send_signal(signal.SIGTERM)
                out, err = daemon.communicate(timeout=60)
            finally:
                daemon.kill()
        assert (daemon.returncode, "Traceback" in err) == (0, False), err
        assert len(strip.frame) == 30 and not any(map(any, strip.frame))
    oled = json.loads(out.splitlines()[-1])
    assert oled["frames"] > 1 and not oled["lit"]
    heard = systemd.heard()
    assert (heard[0], heard[-1]) == ("READY=1", "STOPPING=1")


def test_the_watchdog_is_fed_only_while_the_loop_turns(systemd, make_box):
    def pings():
        return systemd.heard().count("WATCHDOG=1")

    box = make_box()
    assert "NOTIFY_SOCKET" not in os.environ, "a child must not speak for the daemon"
    stuck, release = threading.Event(), threading.Event()
    threading.Thread(target=box.call, args=[lambda: (stuck.set(), release.wait(60))]).start()
    stuck.wait(60)
    before = pings()
    for _ in range(10):  # many watchdog periods, in which every other thread runs
        box.mocks.pins.press(box.box.drivers.buttons, "plus")
    assert pings() == before
    release.set()
    wait_until(lambda: pings() > before + 2, "the watchdog to be fed again")
    assert box.state.stakes == 10


def test_run_away_from_a_pi_names_the_missing_parts_and_points_to_sim(tmp_path, cli, monkeypatch):
    monkeypatch.setattr(stakelight.daemon.service, "pi_model", lambda: None)
    (tmp_path / "config.toml").write_text(NOWHERE.format(port=tmp_path / "no-tty"))
    result = cli("run", "--config", tmp_path / "config.toml", "--data-dir", tmp_path / "data")
    first, *parts, last = result.err.splitlines()
    assert (result.code, "not a Raspberry Pi" in first, "`stakelight sim`" in last) == (2, True, True)
    assert [line.split(":")[0].strip() for line in parts] == ["buttons", "oled", "strip", "camera"]
    assert not (tmp_path / "data").exists()


def test_sim_refuses_a_busy_port(tmp_path, cli):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        result = cli("sim", "--port", port, "--data-dir", tmp_path, "--camera", "none")
    assert (result.code, result.out) == (2, "")
    assert result.err == f"Error: Port {port} is in use by another program. Choose another with --port.\n"


def test_sim_refuses_a_data_folder_in_use_and_leaves_its_owner_alone(box, cli):
    result = cli("sim", "--port", 0, "--data-dir", box.folder, "--camera", "none")
    assert (result.code, len(result.err.splitlines())) == (2, 1)
    assert "already in use" in result.err
    assert (box.folder / "port").read_text() == f"{box.server.port}\n"
    box.tap("plus")
    assert box.state.stakes == 1


@pytest.mark.parametrize(
    ("option", "content", "words"),
    [
        ("--config", b"[web]\nprot = 1", "Did you mean port?"),
        ("--camera", b"not a video", "not a video"),
        ("--camera", None, "no camera or file"),
        ("--data-dir", b"a file", "--data-dir"),
    ],
)
def test_sim_refuses_bad_input_with_one_message(tmp_path, cli, option, content, words):
    if content:
        (tmp_path / "given").write_bytes(content)
    result = cli("sim", "--port", 0, "--data-dir", tmp_path / "data", "--camera", "none", option, tmp_path / "given")
    assert (result.code, len(result.err.splitlines())) == (2, 1)
    assert words in result.err


def test_a_press_that_was_answered_outlives_a_kill(tmp_path):
    with SimProcess(tmp_path, "--camera", "none") as sim:
        sim.post("/api/sim/press", button="plus")
        sim.process.kill()
    with SimProcess(tmp_path, "--camera", "none") as sim:
        assert sim.get("/api/state")["stakes"] == 1
        sim.process.send_signal(signal.SIGINT)
        assert sim.process.wait(60) == 0
        sim.process.stdout.close()


def test_kills_at_random_moments_lose_nothing_that_was_shown():
    """The short form. `make bench ARGS=kills` makes it 200."""
    command = [sys.executable, "-m", "bench.kills", "--kills", "16", "--seed", "1"]
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    assert " 0 lost or doubled" in result.stdout
