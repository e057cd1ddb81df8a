"""For tests, benchmarks and tools: a box in this process, a box in its own, and someone to play on them."""

import asyncio
import contextlib
import dataclasses
import json
import random
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import AsyncIterator, Iterator, Sequence
from pathlib import Path
from typing import Any, Self, get_args

from stakelight.cli.service import RunningBox
from stakelight.config.file import AUTO, NONE, Config
from stakelight.core.errors import Refused
from stakelight.daemon.box import Box
from stakelight.daemon.environment import Environment
from stakelight.daemon.service import running
from stakelight.daemon.simulator import Mocks
from stakelight.games import commands
from stakelight.panel.status import Button
from stakelight.sim.deck import Half
from stakelight.vision.cards.events import Draw, Suit

ROOT = Path(__file__).resolve().parent.parent
STAKELIGHT = (sys.executable, "-m", "stakelight")


@contextlib.contextmanager
def scratch() -> Iterator[Path]:
    """A folder on the checkout's disk. /tmp is often in memory, where a synced commit costs nothing."""
    (ROOT / "build").mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="bench-", dir=ROOT / "build") as folder:
        yield Path(folder)


@contextlib.asynccontextmanager
async def mock_box(
    folder: Path, *, camera: bool = False, bus_hz: int | None = None
) -> AsyncIterator[tuple[Box, Mocks]]:
    """The simulator, once its first frame is on the OLED. It stays on loopback whatever the menu is told."""
    config = Config().overridden(port=0, data_dir=folder, camera=AUTO if camera else NONE)
    with Mocks(config, seed=0, bus_hz=bus_hz) as mocks:
        config, around = mocks.wire(config, Environment())
        async with running(config, dataclasses.replace(around, network_host="127.0.0.1"), mocks) as box:
            if not await asyncio.to_thread(box.drivers.oled.flush, 60):
                raise RuntimeError("the OLED showed nothing")
            while camera and not box.parts()["camera"]:
                if problem := box.drivers.problems().get("camera"):
                    raise RuntimeError(problem)
                await asyncio.sleep(0.05)
            yield box, mocks


async def timed_tap(box: Box, mocks: Mocks, button: Button) -> float:
    """Tap a button that changes the picture, and give the seconds from the debounced event to the finished frame."""
    buttons, oled = box.drivers.buttons, box.drivers.oled
    await asyncio.to_thread(oled.flush, 60)
    on_key, pressed, finished = buttons._on_key, [], []

    def stamp_key(name: str, hold: bool) -> None:
        pressed.append(time.perf_counter())
        on_key(name, hold)

    buttons._on_key, mocks.oled.on_change = stamp_key, lambda: finished.append(time.perf_counter())
    try:
        await asyncio.to_thread(mocks.pins.press, buttons, button)
        await asyncio.to_thread(oled.flush, 60)
    finally:
        buttons._on_key, mocks.oled.on_change = on_key, None
    if not finished or finished[-1] < pressed[0]:
        raise RuntimeError(f"{button} did not change the picture")
    return finished[-1] - pressed[0]


def play_one(box: Box, rng: random.Random) -> None:
    """One event of an unruly evening: any key, a card, or a command from a phone."""
    kind = rng.random()
    if kind < 0.65:
        box.press(rng.choice(get_args(Button)), rng.random() < 0.15)
    elif kind < 0.85:
        box.sight(Draw(None, rng.choice(get_args(Suit)), rng.choice(get_args(Half))))
    else:
        with contextlib.suppress(Refused):
            box.execute(rng.choice(_FROM_A_PHONE))


_FROM_A_PHONE: Sequence[commands.Command] = (
    commands.SwitchGame("cards"),
    commands.SwitchGame("dice"),
    commands.Roll(0, dice=(8, 6, 6)),
    commands.Roll(1, dice=(8, 10, 4, 4), experience=True),
    commands.Spend("narrated"),
    commands.NextRound(),
    commands.MoveChips(stakes=1),
    commands.Shuffle(),
    commands.NewScene(),
)


def memory_mb(field: str = "VmRSS", pid: int | str = "self") -> float:
    """Resident memory now, or with VmHWM at its peak. Linux only."""
    found = re.search(rf"{field}:\s*(\d+) kB", Path(f"/proc/{pid}/status").read_text())
    if found is None:
        raise RuntimeError(f"/proc does not give {field}")
    return int(found[1]) * 1024 / 1e6


class SimProcess:
    """`stakelight sim` as a user starts it, on a free port. Leaving the block stops it with SIGTERM."""

    def __init__(
        self, folder: Path, *options: str | Path, command: Sequence[str] = STAKELIGHT, cwd: Path = ROOT
    ) -> None:
        line = [*command, "sim", "--port", "0", "--data-dir", folder, *options]
        self.process = subprocess.Popen(line, stdout=subprocess.PIPE, text=True, cwd=cwd)
        said = self.process.stdout.readline() if self.process.stdout else ""
        found = re.search(r"http://127\.0\.0\.1:(\d+)/", said)
        if found is None:
            self.stop()
            raise RuntimeError(f"the simulator did not start: {said}")
        self.port = int(found[1])
        self.box = RunningBox(self.port, {})

    def get(self, path: str) -> Any:
        return json.loads(self.box.ask(path))

    def post(self, path: str, **body: object) -> Any:
        return json.loads(self.box.ask(path, json.dumps(body).encode(), "application/json"))

    def stop(self) -> int:
        self.process.terminate()
        try:
            self.process.communicate(timeout=60)
        finally:
            self.process.kill()
        return self.process.wait()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.process.returncode is None:
            self.stop()
