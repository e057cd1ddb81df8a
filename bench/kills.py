"""Kill the daemon at random moments in play: everything that it showed must be there on restart, once.

Each daemon plays as fast as it can, so most kills land in a commit or a redraw. It reports each state just before
it hands a picture to the OLED, which is the first that anyone could see. SIGKILL does not test the disk's own cache.
"""

import argparse
import asyncio
import hashlib
import json
import logging
import os
import random
import signal
import tempfile
import time
import traceback
from collections import defaultdict
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

import msgspec

from bench._verdict import verdict
from stakelight.core.entries import patched
from stakelight.core.state import TableState
from stakelight.storage import archive
from stakelight.storage.campaigns import export_campaign
from tools.driving import mock_box, play_one, scratch

LONGEST_PLAY_SECONDS = 0.25
LONGEST_START_SECONDS = 0.03


class Shown(NamedTuple):
    campaign: str
    revision: int
    digest: str
    trouble: bool


def digest(state: TableState) -> str:
    return hashlib.sha256(msgspec.json.encode(state, order="sorted")).hexdigest()[:16]


async def play(folder: Path, seed: int, pipe: int) -> None:
    rng = random.Random(seed)
    async with mock_box(folder) as (box, _):
        show = box.drivers.oled.show

        def report_and_show(*picture: Any) -> None:
            table = box.table
            shown = Shown(box.campaign, table.revision, digest(table.state), table.unsaved or bool(table.notices))
            os.write(pipe, json.dumps(shown).encode() + b"\n")
            show(*picture)

        vars(box.drivers.oled)["show"] = report_and_show
        box.publish()
        while True:
            play_one(box, rng)
            await asyncio.sleep(0)


def be_the_daemon(folder: Path, seed: int, pipe: int) -> NoReturn:
    try:
        tempfile.tempdir = str(folder)  # what a killed process leaves behind goes with the scratch folder
        logging.disable(logging.WARNING)
        asyncio.run(play(folder / "data", seed, pipe))
    except BaseException:
        traceback.print_exc()
    os._exit(1)


def one_life(folder: Path, rng: random.Random, in_play: bool) -> list[Shown]:
    """Start a daemon, kill it, and give what it showed. Forking spares each one Python's imports."""
    ours, theirs = os.pipe()
    seed, pid = rng.getrandbits(32), os.fork()
    if pid == 0:
        os.close(ours)
        be_the_daemon(folder, seed, theirs)
    os.close(theirs)
    with os.fdopen(ours) as reports:
        try:
            lines = [reports.readline()] if in_play else []
            time.sleep(rng.uniform(0, LONGEST_PLAY_SECONDS if in_play else LONGEST_START_SECONDS))
        finally:
            os.kill(pid, signal.SIGKILL)
        if os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]) != -signal.SIGKILL:
            raise RuntimeError("the daemon ended by itself")
        return [Shown(*json.loads(line)) for line in [*lines, *reports]]


def faults_at_restart(before: list[Shown], first: Shown) -> list[str]:
    last = next((shown for shown in reversed(before) if shown.campaign == first.campaign), None)
    faults = ["it restarted unsaved or with a damaged journal"] if first.trouble else []
    # One more step is allowed: the one that was committed and not yet shown.
    if last and not last.revision <= first.revision <= last.revision + 1:
        faults.append(f"{first.campaign} showed step {last.revision}, and resumed at {first.revision}")
    return faults


def faults_in_journals(folder: Path, everything: list[Shown]) -> list[str]:
    """Replay each campaign from its first entry, and hold each step against what was shown for it."""
    shown_for: dict[str, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
    for shown in everything:
        shown_for[shown.campaign][shown.revision].add(shown.digest)
    faults = []
    for name, steps in shown_for.items():
        state = TableState()
        for number, entry in enumerate(archive.entries(export_campaign(folder, name)), 1):
            state = patched(state, [entry.changes])
            if entry.seq != number or steps.pop(number, set()) - {digest(state)}:
                faults.append(f"step {number} of {name} is not what was shown")
        faults += [f"step {number} of {name} was shown and is lost" for number in steps]
    return faults


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    rng = random.Random(options.seed)
    everything: list[Shown] = []
    faults, unshown = [], 0
    with scratch() as folder:
        for number in range(options.kills):
            if number % 4 == 3:
                everything += one_life(folder, rng, in_play=False)
            life = one_life(folder, rng, in_play=True)
            faults += faults_at_restart(everything, life[0])
            unshown += bool(everything) and everything[-1][:2] != life[0][:2]
            everything += life
        faults += faults_in_journals(folder / "data", everything)
    results = len({shown[:2] for shown in everything})
    print(f"{options.kills} kills in play, and {options.kills // 4} more during start-up")
    print(f"{results} results shown, {len(faults)} lost or doubled; {unshown} kills fell between commit and picture")
    verdict(faults[:10])


if __name__ == "__main__":
    main()
