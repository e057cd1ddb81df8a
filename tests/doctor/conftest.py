import dataclasses

import msgspec
import pytest

from stakelight.config.file import Config
from stakelight.doctor.checks import examine
from stakelight.doctor.rehearsal import MockBuild
from tests.hardware.fakes import QUICK


@pytest.fixture
def build(tmp_path):
    """build(oled={"driver": "sh1106"}) gives mock parts wired like that."""
    builds = []

    def make(**wiring):
        builds.append(MockBuild(msgspec.convert(wiring, Config), tmp_path / "root"))
        return builds[-1]

    yield make
    for made in builds:
        made.strip.close()


@pytest.fixture
def check():
    """check(parts, "oled") examines mock parts under the default config, or the one given."""

    def run(parts, name, config=None, **changes):
        exam = parts.exam(msgspec.convert(config or {}, Config))
        return list(examine(dataclasses.replace(exam, timing=QUICK, **changes), [name]))

    return run
