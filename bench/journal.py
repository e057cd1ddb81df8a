"""Start-up and a press with 100,000 journal entries, against the same with 1,000.

Start-up is from opening the data folder to the first OLED frame. Python's imports and the bus's time are left out,
since they are the same for both and would only flatter the ratio.
"""

import asyncio
import random
import statistics
import time
from collections import defaultdict
from pathlib import Path

from bench._verdict import verdict
from stakelight.core.journal import MemoryJournal
from stakelight.core.table import Table
from stakelight.games import commands
from stakelight.panel.status import Button
from stakelight.storage import archive
from stakelight.storage.campaigns import import_campaign
from tools.driving import mock_box, scratch, timed_tap

SIZES = (1_000, 100_000)
TARGET = 1.5
STARTS = 15
EVENING_ENTRIES = 500
WEEK_SECONDS = 7 * 86400
TAPS: tuple[Button, ...] = ("plus", "undo") * 14  # enough for a backup to fall due in each run


def campaign_of(entries: int) -> bytes:
    """Scenes of marks, cards and chips, ending on a new scene so that both sizes draw the same screens."""
    rng = random.Random(0)
    journal = MemoryJournal()
    table = Table(
        journal, clock=lambda: 1e9 - max(0, entries - journal.head.seq) // EVENING_ENTRIES * WEEK_SECONDS, rng=rng
    )
    while table.revision < entries - 2:
        if table.revision % 40 == 0:
            table.execute(commands.Shuffle())
            table.execute(commands.NewScene())
        table.execute(commands.ToggleFailed(rng.randrange(4)))
        table.execute(commands.TakeCard(rng.choice(("clubs", "spades")), "safe"))
        table.execute(commands.MoveChips(stakes=1))
    table.execute(commands.Shuffle())
    table.execute(commands.NewScene())
    return archive.pack("Long", journal.head, journal.entries)


async def measure(folder: Path) -> dict[tuple[str, int], list[float]]:
    times = defaultdict(list)
    for _ in range(STARTS):
        for size in SIZES:  # in turn, so that a busy spell falls on both
            start = time.perf_counter()
            async with mock_box(folder / str(size)) as (box, mocks):
                times["start-up", size].append(time.perf_counter() - start)
                if box.table.revision < size - 2:
                    raise RuntimeError(f"only {box.table.revision} entries")
                for button in TAPS:
                    times["undo" if button == "undo" else "press", size].append(await timed_tap(box, mocks, button))
    return times


def main() -> None:
    with scratch() as folder:
        for size in SIZES:
            import_campaign(folder / str(size), campaign_of(size))
        times = asyncio.run(measure(folder))
    missed = []
    for what in ("start-up", "press", "undo"):
        few, many = (statistics.median(times[what, size]) for size in SIZES)
        print(
            f"{what}: median {few * 1e3:.1f} ms with {SIZES[0]:,} entries, {many * 1e3:.1f} ms with {SIZES[1]:,}: "
            f"{many / few:.2f} times (of {len(times[what, SIZES[0]])} each)"
        )
        if many > TARGET * few:
            missed.append(f"{what} is over {TARGET} times as slow")
    verdict(missed)


if __name__ == "__main__":
    main()
