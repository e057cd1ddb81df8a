"""A press, and the pages' requests, while the box does long work on a campaign of 100,000 entries.

A press is timed from the debounced key to the finished OLED frame, on a bus as slow as a real one.
"""

import asyncio
import logging
import shutil
import socket
import statistics
import time
import timeit
from collections.abc import Awaitable, Callable
from pathlib import Path

from bench._verdict import verdict
from bench.journal import campaign_of
from bench.latency import BUS_HZ
from stakelight.cli.service import RunningBox
from stakelight.daemon.footprint import keep_small
from stakelight.games import commands
from stakelight.panel.status import Button
from stakelight.storage.campaigns import Campaigns, import_campaign
from stakelight.storage.journal import DELETED
from tests.storage.disks import full_disk, read_only
from tools.driving import SimProcess, memory_mb, mock_box, scratch, timed_tap

ENTRIES = 100_000
TARGET = 2.0
LONGEST_PRESS_S = 0.25
MOST_GROWTH_MB = 10
TAPS: tuple[Button, ...] = ("plus", "minus")
ROUTES = ("/api/odds?pool=d8,2d6", "/api/recap", "/api/state")


async def presses(folder: Path, export: bytes) -> dict[str, list[float]]:
    times = {}
    async with mock_box(folder, bus_hz=BUS_HZ) as (box, mocks):
        page = RunningBox(box.pages.server.port, {})

        async def during(work: Awaitable[object], fewest: int = 1) -> list[float]:
            task, taps = asyncio.ensure_future(work), list[float]()
            while not task.done() or len(taps) < fewest * len(TAPS):
                taps += [await timed_tap(box, mocks, button) for button in TAPS]
            await task
            return taps

        async def saved_again() -> None:
            await asyncio.to_thread(shutil.rmtree, folder / "campaigns" / box.campaign, ignore_errors=True)
            while not box.table.notices or box.table.unsaved:
                await asyncio.sleep(0.05)

        times["nothing else to do"] = await during(asyncio.sleep(0), 15)
        times["the whole recap"] = await during(asyncio.to_thread(page.ask, "/api/recap?all=1"))
        times["an import"] = await during(asyncio.to_thread(page.ask, "/api/import", export))
        with full_disk(folder):
            box.execute(commands.MoveChips(stakes=1))
            times["an export under UNSAVED"] = await during(asyncio.to_thread(page.ask, "/api/export"))
        box.table.save()
        times["a deleted journal written again"] = await during(saved_again())
        if box.table.notices != (DELETED,):
            raise RuntimeError(f"it was not written again whole: {box.table.notices}")
    (folder / "campaigns" / box.campaign / "journal.db").write_bytes(b"noise" * 1000)
    with read_only(folder):
        async with mock_box(folder, bus_hz=BUS_HZ) as (box, mocks):
            box.press("go", False)  # puts the notice away
            times["a damaged journal on a read-only disk"] = await during(asyncio.sleep(0), 15)
            if not box.table.unsaved or box.table.revision < ENTRIES:
                raise RuntimeError("the disk was writable, or the backup was not found")
    return times


def median_s(work: Callable[[], object]) -> float:
    return statistics.median(timeit.repeat(work, number=1, repeat=25))


def requests(long: Path, short: Path) -> tuple[dict[str, float], float]:
    """Each case's time over its baseline's, and how far the whole recap raises the daemon's peak memory."""
    with SimProcess(long, "--camera", "none") as sim, SimProcess(short, "--camera", "none") as small:

        def ask_all() -> None:
            for route in ROUTES:
                sim.box.ask(route)

        evening = median_s(lambda: sim.box.ask("/api/recap"))
        short_evening = median_s(lambda: small.box.ask("/api/recap"))
        alone = median_s(ask_all)
        with socket.create_connection(("127.0.0.1", sim.port)) as upload:
            upload.sendall(b"POST /api/import HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999\r\n\r\nslow")
            beside_upload = median_s(ask_all)
        before = memory_mb("VmHWM", sim.process.pid)
        sim.box.ask("/api/recap?all=1")
        growth = memory_mb("VmHWM", sim.process.pid) - before
    return {
        "The last evening's recap, over the same with 1,000 entries": evening / short_evening,
        "Odds, recap and state beside a stalled upload, over the same alone": beside_upload / alone,
    }, growth


def can_undo_s(folder: Path, discards: int) -> float:
    with Campaigns(folder) as campaigns:
        campaigns.table.execute(commands.MoveChips(stakes=1))
        for _ in range(discards):
            campaigns.table.execute(commands.TakeCard("hearts", "safe"))
            campaigns.table.execute(commands.Undo())
        return min(timeit.repeat(lambda: campaigns.table.can_undo, timer=time.thread_time, number=200)) / 200


def main() -> None:
    keep_small()
    logging.disable(logging.ERROR)  # the troubles are made on purpose
    export = campaign_of(ENTRIES)
    with scratch() as folder:
        folder.chmod(0o755)
        import_campaign(folder / "long", export)
        import_campaign(folder / "short", campaign_of(1_000))
        ratios, growth = requests(folder / "long", folder / "short")
        many, few = can_undo_s(folder / "many", 3000), can_undo_s(folder / "few", 3)
        ratios["can_undo after 3,000 discarded cards, over the same after 3"] = many / few
        times = asyncio.run(presses(folder / "long", export))
    usual = statistics.median(times["nothing else to do"])
    missed = [what for what, ratio in ratios.items() if ratio > TARGET]
    for what, taps in times.items():
        median, worst = statistics.median(taps), max(taps)
        print(f"A press with {what}: median {median * 1e3:.0f} ms ({median / usual:.2f} times), ", end="")
        print(f"worst {worst * 1e3:.0f} ms, of {len(taps)}")
        if median > TARGET * usual or worst > LONGEST_PRESS_S:
            missed.append(f"a press with {what}")
    for what, ratio in ratios.items():
        print(f"{what}: {ratio:.2f} times")
    print(f"The whole recap raises the daemon's peak memory by {growth:.1f} MB")
    verdict(missed + (["the whole recap's memory"] if growth > MOST_GROWTH_MB else []))


if __name__ == "__main__":
    main()
