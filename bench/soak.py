"""Ten evenings' events through one daemon, whose memory, threads and descriptors must stay flat.

An evening is 2,000 random keys, cards and phone commands, with a look at the page every 50 and each part unplugged
once. Meanwhile cards are dealt into the drawn tray and really read. It ends with a throw of dice and a card.
"""

import argparse
import asyncio
import contextlib
import gc
import logging
import random
import sys
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from bench._verdict import verdict
from stakelight.cli.service import RunningBox
from stakelight.core.errors import Refused
from stakelight.daemon.box import Box
from stakelight.daemon.footprint import keep_small
from stakelight.daemon.simulator import Mocks
from stakelight.games import commands
from tools.driving import memory_mb, mock_box, play_one, scratch

EVENINGS = 10
WARM_UP = 3  # evenings in which caches fill: glyphs, card pictures, SQLite's pages
MOST_GROWTH_MB = 5.0
SETTLING_SECONDS = 3  # a card on its way keeps several frames of 3 MB alive, which would drown a slow leak


class Reading(NamedTuple):
    megabytes: float
    blocks: int
    threads: int
    descriptors: int


def reading() -> Reading:
    gc.collect()
    descriptors = len(list(Path("/proc/self/fd").iterdir()))
    return Reading(memory_mb(), sys.getallocatedblocks(), threading.active_count(), descriptors)


async def evening(box: Box, mocks: Mocks, rng: random.Random, events: int) -> None:
    page = RunningBox(box.pages.server.port, {})
    for number in range(events):
        play_one(box, rng)
        await asyncio.sleep(0)
        if mocks.tray and mocks.tray.settled:
            mocks.tray.deal(rng.choice(("safe", "unsafe")))
        if number % 50 == 0:
            for path in ("/api/state", "/api/history", "/api/camera/frame"):
                await asyncio.to_thread(page.ask, path)


async def play_both_games(box: Box, mocks: Mocks) -> None:
    """Random keys pause the camera and change the reader. So give each reader work, and end every evening alike."""
    assert mocks.tray
    tray = mocks.tray
    with contextlib.suppress(Refused):  # they are set so already
        box.execute(commands.ChangeSettings(camera_paused=False, tray_layout="halves", tray_rotation=0))
    for game in ("dice", "cards"):
        with contextlib.suppress(Refused):  # it is in play already
            box.execute(commands.SwitchGame(game))
        await asyncio.sleep(1)
        if game == "dice":
            tray.dice.throw("d6", "d8", "d20")
        else:
            tray.dice.clear()
            tray.deal("safe")
        await _until(lambda: tray.settled)


async def replug(box: Box, mocks: Mocks) -> float:
    """Pull each part out and put it back. Give the seconds until all work again."""
    parts = [part for part in (mocks.oled, mocks.strip, mocks.source) if part]
    for part in parts:
        part.unplug()
    await _until(lambda: len(box.drivers.problems()) == len(parts))
    for part in parts:
        part.plug_in()
    start = time.monotonic()
    await _until(lambda: not box.drivers.problems())
    return time.monotonic() - start


async def _until(condition: Callable[[], bool]) -> None:
    async with asyncio.timeout(60):
        while not condition():
            await asyncio.sleep(0.02)


async def soak(folder: Path, events: int) -> list[Reading]:
    rng, readings = random.Random(0), []
    async with mock_box(folder, camera=True) as (box, mocks):
        for number in range(1, EVENINGS + 1):
            await evening(box, mocks, rng, events)
            await play_both_games(box, mocks)
            back = await replug(box, mocks)
            await _until(lambda: mocks.tray is None or mocks.tray.settled)
            await asyncio.sleep(SETTLING_SECONDS)
            readings.append(now := reading())
            print(
                f"evening {number:2}: {now.megabytes:6.1f} MB resident, {now.blocks:,} Python blocks, "
                f"{now.threads} threads, {now.descriptors} descriptors; parts back in {back:.1f} s",
                flush=True,
            )
    return readings


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=2000, help="in each evening")
    keep_small()
    logging.disable(logging.WARNING)  # unplugging is meant
    with scratch() as folder:
        readings = asyncio.run(soak(folder, parser.parse_args().events))
    # The least of three, because a backup at work adds to any one reading.
    early, late = (Reading(*map(min, *span)) for span in (readings[WARM_UP : WARM_UP + 3], readings[-3:]))
    growth = late.megabytes - early.megabytes
    print(f"From evenings {WARM_UP + 1}-{WARM_UP + 3} to the last three: {growth:+.1f} MB")
    print(f"Peak, with the simulator and this script in the same process: {memory_mb('VmHWM'):.0f} MB")
    checks = {
        f"memory grew by more than {MOST_GROWTH_MB:g} MB": growth > MOST_GROWTH_MB,
        "threads leaked": late.threads > early.threads + 1,
        "descriptors leaked": late.descriptors > early.descriptors + 1,
    }
    verdict([fault for fault, found in checks.items() if found])


if __name__ == "__main__":
    main()
