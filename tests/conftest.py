"""Fixtures for every test."""

import contextlib
import gc
import logging
import os
import tempfile
from dataclasses import dataclass
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import stakelight.config.file

# The same examples on every run, and no deadlines: a busy machine must not fail a test.
settings.register_profile("suite", derandomize=True, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.register_profile("explore", max_examples=2000, deadline=None, suppress_health_check=[HealthCheck.too_slow])
settings.load_profile(os.environ.get("HYPOTHESIS_PROFILE", "suite"))

# Their files start before the rest, so that only short ones are left when the processes run out of work.
SLOW_FOLDERS = ("web", "vision", "daemon", "journeys")


def pytest_collection_modifyitems(items):
    turns = {name: turn for turn, name in enumerate(SLOW_FOLDERS)}
    items.sort(key=lambda item: turns.get(item.path.parent.name, len(turns)))
    gc.freeze()  # or every full collection walks all the tests and their imports again


@pytest.fixture(scope="session")
def _homes(tmp_path_factory):
    """`mktemp` lists every folder that it has made so far, which is slow for one a test."""
    return tmp_path_factory.mktemp("homes")


@pytest.fixture(autouse=True)
def _own_folders(_homes, monkeypatch):
    """Keep every test, and each process it starts, away from the real config, campaigns and Wi-Fi."""
    home = Path(tempfile.mkdtemp(dir=_homes))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("DBUS_SYSTEM_BUS_ADDRESS", f"unix:path={home}/no-bus")
    monkeypatch.setenv("RUNTIME_DIRECTORY", str(home))
    monkeypatch.delenv("NOTIFY_SOCKET", raising=False)
    monkeypatch.setattr(stakelight.config.file, "SERVICE_CONFIG", home / "etc" / "config.toml")


@pytest.fixture(autouse=True)
def _no_game_fails(caplog):
    """A game's screen, lights or page that raises is only logged. A test that provokes that calls `caplog.clear()`."""
    yield
    logged = [record for record in caplog.get_records("call") if record.name == "stakelight.core.registry"]
    assert not [record for record in logged if record.levelno >= logging.ERROR]


@dataclass
class Outcome:
    code: int
    out: str
    err: str


@pytest.fixture
def cli(capsys):
    """Run `stakelight` in this process: cli("roll", "d8") gives its exit code, output and error output."""
    from stakelight.cli import main

    def run(*args):
        capsys.readouterr()
        with pytest.raises(SystemExit) as stop:
            main([str(arg) for arg in args])
        return Outcome(stop.value.code or 0, *capsys.readouterr())

    return run


@pytest.fixture
def make_box(tmp_path, caplog):
    """Start whole boxes (see tests/rig.py), and stop them afterwards.

    The daemon survives its own mistakes and only logs them, so any error in the log fails the test. A test that
    provokes one checks it in `caplog`, and then calls `caplog.clear()`.
    """
    from tests.rig import Rig

    with contextlib.ExitStack() as stack:
        yield lambda folder=tmp_path / "data", **options: stack.enter_context(Rig(folder, **options))
    records = caplog.get_records("setup") + caplog.get_records("call") + caplog.records
    assert not [record for record in records if record.levelno >= logging.ERROR and record.exc_info]


@pytest.fixture
def box(make_box):
    """A running box with no camera."""
    return make_box()
