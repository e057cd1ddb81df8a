"""From a debounced key event to the finished OLED frame, alone and with twenty viewers, one of them stalled.

The two conditions alternate in one run. The viewers live in another process, as phones would, and the stalled one is
fed until the box can write no more to it.
"""

import asyncio
import contextlib
import http.client
import json
import multiprocessing
import socket
import statistics
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from pathlib import Path

from bench._verdict import verdict
from bench.latency import BUS_HZ, CHIPS_AND_MARKS
from stakelight.core.commands import NewScene
from stakelight.core.files import parse_party
from stakelight.daemon.box import Box
from stakelight.games.cards.commands import MoveChips
from tools.driving import ROOT, mock_box, scratch, timed_tap

VIEWERS = 20
ROUNDS = 5
PRESSES = CHIPS_AND_MARKS * 8
TARGET = 1.1
PATIENCE = 60


def read_until_next_scene(port: int) -> int:
    """Follow the table as a phone does, and give the number of history entries that arrived."""
    with contextlib.closing(http.client.HTTPConnection("127.0.0.1", port, timeout=PATIENCE)) as connection:
        connection.request("GET", "/api/events")
        lines, entries = connection.getresponse(), 0
        for line in lines:
            if line == b"event: entry\n":
                entries += 1
                if json.loads(next(lines).removeprefix(b"data: "))["kind"] == "new_scene":
                    return entries
    raise RuntimeError("a viewer that was reading lost its stream")


def read_together(port: int, count: int) -> list[int]:
    with ThreadPoolExecutor(count) as threads:
        return list(threads.map(read_until_next_scene, [port] * count))


def unsent(box: Box) -> list[int]:
    """For each stream, the bytes that its socket would not take."""
    transports = (subscriber.request.transport for subscriber in box.pages.server._stream._subscribers)
    return [transport.get_write_buffer_size() for transport in transports if transport]


@contextlib.asynccontextmanager
async def audience(box: Box, elsewhere: ProcessPoolExecutor) -> AsyncIterator[None]:
    port = box.pages.server.port
    reading = asyncio.get_running_loop().run_in_executor(elsewhere, read_together, port, VIEWERS - 1)
    with socket.socket() as stalled:
        stalled.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
        stalled.connect(("127.0.0.1", port))
        stalled.sendall(b"GET /api/events HTTP/1.1\r\nHost: localhost\r\n\r\n")
        async with asyncio.timeout(PATIENCE):
            while len(unsent(box)) < VIEWERS:
                await asyncio.sleep(0.05)
            first = box.table.revision
            while not any(unsent(box)):
                box.execute(MoveChips(stakes=-1 if box.table.playing.stakes else 1))
                await asyncio.sleep(0.04)
        yield
        if len(unsent(box)) != VIEWERS or not any(unsent(box)):
            raise RuntimeError("the stalled viewer was not there to the end")
    box.execute(NewScene())
    if set(await reading) != {box.table.revision - first}:
        raise RuntimeError("a viewer missed an entry")
    async with asyncio.timeout(PATIENCE):
        while unsent(box):
            await asyncio.sleep(0.05)


async def measure(folder: Path) -> tuple[list[float], list[float]]:
    alone: list[float] = []
    watched: list[float] = []
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as elsewhere:
        async with mock_box(folder, bus_hz=BUS_HZ) as (box, mocks):
            box.execute(parse_party((ROOT / "examples" / "party.toml").read_bytes()))
            for _ in range(ROUNDS):
                alone += [await timed_tap(box, mocks, button) for button in PRESSES]
                async with audience(box, elsewhere):
                    watched += [await timed_tap(box, mocks, button) for button in PRESSES]
    return alone, watched


def main() -> None:
    with scratch() as folder:
        alone, watched = asyncio.run(measure(folder))
    for name, times in (("No viewers", alone), (f"{VIEWERS} viewers, one stalled", watched)):
        median, p95 = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{name}: median {median * 1e3:.1f} ms, 95% {p95 * 1e3:.1f} ms, of {len(times)} presses")
    ratio = statistics.median(watched) / statistics.median(alone)
    print(f"Ratio of the medians: {ratio:.2f}. Every reading viewer got every entry.")
    verdict([f"viewers make a press over {TARGET:g} times as slow"] * (ratio > TARGET))


if __name__ == "__main__":
    main()
