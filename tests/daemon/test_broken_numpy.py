"""A numpy that will not load costs the camera, and nothing else."""

import json
import os
import subprocess
import sys

from tests.needs import ROOT

BOX = """
import asyncio, json, sys
from pathlib import Path
import aiohttp
from stakelight.config.file import Config
from stakelight.daemon.service import running
from stakelight.daemon.environment import Environment
from stakelight.hardware.mock.pins import MockPins
from msgspec import convert

async def main():
    absent = {"strip": {"port": "none"}, "oled": {"bus": 99}}
    config = convert({"data_dir": sys.argv[1], "web": {"port": 0}} | absent, Config)
    async with running(config, Environment(header=MockPins())) as box, aiohttp.ClientSession() as phone:
        while not ("camera" in box.drivers.problems() and box.drivers.working()["buttons"]):
            await asyncio.sleep(0.01)
        reply = await phone.get(box.pages.server.url.rstrip("/") + "/api/state")
        print(json.dumps([reply.status, box.drivers.problems()["camera"]]))

asyncio.run(main())
"""


def test_the_box_runs_and_says_why_it_has_no_camera(tmp_path):
    (tmp_path / "numpy.py").write_text("raise ValueError('numpy.dtype size changed')")
    environment = os.environ | {"PYTHONPATH": os.pathsep.join([str(tmp_path), str(ROOT)])}
    result = subprocess.run(
        [sys.executable, "-c", BOX, tmp_path / "data"], env=environment, capture_output=True, text=True, timeout=120
    )
    assert result.returncode == 0, result.stderr
    status, problem = json.loads(result.stdout.splitlines()[-1])
    assert status == 200
    assert "numpy.dtype size changed" in problem and "Install Stakelight again" in problem
