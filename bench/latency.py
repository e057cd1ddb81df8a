"""From a debounced key event to the finished OLED frame, against the floor: one synced commit and the frame's bus time.

The mock I2C bus takes as long as a real one at 400 kHz, and the camera is reading dealt cards meanwhile.
"""

import asyncio
import contextlib
import sqlite3
import statistics
import time
from pathlib import Path

from bench._verdict import verdict
from stakelight.daemon.box import Box
from stakelight.daemon.footprint import keep_small
from stakelight.games import commands
from stakelight.games.dice.state import Pool
from stakelight.panel.status import Button
from tools.driving import mock_box, scratch, timed_tap

BUS_HZ = 400_000
FRAME_SECONDS = 1024 * 9 / BUS_HZ  # a byte and its acknowledgement are nine clocks
TARGET = 2.0
ROUNDS = 25
CHIPS_AND_MARKS: tuple[Button, ...] = ("plus", "1", "1", "minus")


def synced_commit(folder: Path) -> float:
    """The median time of the smallest durable write that SQLite can make on this disk."""
    times = []
    with contextlib.closing(sqlite3.connect(folder / "floor.sqlite", isolation_level=None)) as database:
        database.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE floor (x)")
        for number in range(100):
            time.sleep(0.01)
            start = time.perf_counter()
            database.execute("INSERT INTO floor VALUES (?)", (number,))
            times.append(time.perf_counter() - start)
    return statistics.median(times)


async def measure(folder: Path) -> dict[str, list[float]]:
    async with mock_box(folder, camera=True, bus_hz=BUS_HZ) as (box, mocks):
        cards = [await timed_tap(box, mocks, button) for button in CHIPS_AND_MARKS * ROUNDS]
        _seat_a_roller(box)
        rolls = []
        for _ in range(ROUNDS * 2):
            if mocks.tray and mocks.tray.settled:
                mocks.tray.deal("unsafe")  # ignored in the dice game, but read all the same
            await timed_tap(box, mocks, "1")
            before = box.table.revision
            taken = await timed_tap(box, mocks, "1")
            if box.table.revision == before + 1 and box.table.history(limit=1)[0].kind == "roll":
                rolls.append(taken)
                box.execute(commands.Undo())
            else:  # a card's index can bring a question about a die, which takes the taps
                box.execute(commands.SetWaitingThrows(()))
                box.execute(commands.NewScene())
        if len(rolls) < ROUNDS:
            raise RuntimeError(f"only {len(rolls)} second taps of {ROUNDS * 2} rolled")
    return {"a chip or a mark, tray still": cards, "a roll of six dice, cards landing": rolls}


def _seat_a_roller(box: Box) -> None:
    box.execute(commands.SwitchGame("dice"))
    box.execute(commands.SavePool(0, Pool("Blade", (8, 6, 6, 10, 12, 4))))


def main() -> None:
    keep_small()
    with scratch() as folder:
        commit = synced_commit(folder)
        results = asyncio.run(measure(folder / "data"))
    floor = commit + FRAME_SECONDS
    print(f"Floor: {floor * 1e3:.1f} ms (commit {commit * 1e3:.1f} + frame {FRAME_SECONDS * 1e3:.1f})")
    missed = []
    for name, times in results.items():
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(
            f"{name}: median {median * 1e3:.1f} ms ({median / floor:.2f} floors), "
            f"95% {p95 * 1e3:.1f} ms ({p95 / floor:.2f}), worst {max(times) * 1e3:.1f} ms, of {len(times)}"
        )
        if p95 > TARGET * floor:
            missed.append(f"{name}: the 95th percentile is over {TARGET:g} floors")
    verdict(missed)


if __name__ == "__main__":
    main()
