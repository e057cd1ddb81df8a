"""The product as people get it: in a new virtual environment, away from the checkout.

`make test-installs` runs these; they need the package index.
"""

import json
import subprocess
import sys
from pathlib import Path

import cv2
import pytest

from stakelight.sim.tray import DrawnTray
from stakelight.web.pages import TYPES
from tests.needs import ROOT, need_program
from tests.waiting import wait_until
from tools.driving import SimProcess

pytestmark = [pytest.mark.installs, pytest.mark.timeout(1200)]
UV = (sys.executable, "-m", "uv", "pip")


def run(*command, cwd):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


def a_wheel_by_pip(folder, python):
    """Built from the source archive, so that a file missing from either one shows."""
    run(sys.executable, "-m", "build", "--installer", "uv", "--outdir", folder, ROOT, cwd=folder)
    (wheel,) = folder.glob("*.whl")
    run(sys.executable, "-m", "pip", "--python", python, "install", "--quiet", "--no-compile", wheel, cwd=folder)


def a_git_url_by_uv(folder, python):
    need_program("git")
    run(*UV, "install", "--python", python, f"git+{ROOT.as_uri()}", cwd=folder)


@pytest.mark.parametrize("install", [a_wheel_by_pip, a_git_url_by_uv])
def test_sim_and_read_work_outside_the_checkout_without_pytorch(install, tmp_path, monkeypatch):
    monkeypatch.delenv("PYTHONPATH", raising=False)
    monkeypatch.delenv("PYTHONDONTWRITEBYTECODE", raising=False)  # each start would compile every library again
    programs = tmp_path / "venv" / "bin"
    run(sys.executable, "-m", "venv", "--without-pip", programs.parent, cwd=tmp_path)
    install(tmp_path, programs / "python")
    packages = run(*UV, "list", "--python", programs / "python", cwd=tmp_path).lower()
    assert "stakelight" in packages and "torch" not in packages
    home = Path(
        run(programs / "python", "-c", "import stakelight; print(stakelight.__path__[0])", cwd=tmp_path).strip()
    )
    assert home.is_relative_to(tmp_path)

    tray = DrawnTray(seed=0)
    tray.deal("safe", "QH")
    cv2.imwrite(str(tmp_path / "card.jpg"), [tray.frame(number / 10) for number in range(30)][-1])
    (card,) = json.loads(run(programs / "stakelight", "read", "--json", "card.jpg", cwd=tmp_path))["cards"]
    assert (card["rank"], card["suit"]) == ("Q", "hearts")

    with SimProcess(tmp_path / "data", command=[programs / "stakelight"], cwd=tmp_path) as sim:
        assert sim.post("/api/sim/press", button="plus")["stakes"] == 1
        sim.post("/api/sim/deal", half="unsafe", card="7S")
        wait_until(lambda: sim.get("/api/state")["stakes"] == 2, "the card to be read", timeout=60)
        assert b"<html" in sim.box.ask("/")
        static = ROOT / "device" / "stakelight" / "web" / "static"
        for path in (path.relative_to(static) for path in static.rglob("*.*") if path.suffix in TYPES):
            assert sim.box.ask(f"/static/{path}")
        for game in ("cards", "dice"):
            assert b"kit.js" in sim.box.ask(f"/games/{game}/play.js")
        assert sim.stop() == 0
