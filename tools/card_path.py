"""Which of our modules run for each card of a deal in the lanes, from the camera's sighting to the strip's frame.

`python -m tools.card_path` lists them in the order in which they are first reached.
"""

import asyncio
import sys
from dataclasses import dataclass
from pathlib import Path
from types import FrameType

import stakelight
from stakelight.core.commands import ChangeSettings
from stakelight.daemon.box import Box
from stakelight.games.cards.commands import StartGame
from stakelight.hardware.strip import Strip
from stakelight.vision.cards.events import Lane, LaneCard, Lanes, Rank
from tools.driving import mock_box, scratch

PACKAGE = Path(stakelight.__file__).parent
DEAL: tuple[tuple[int, Rank], ...] = ((1, "9"), (2, "5"), (0, "10"), (1, "K"), (2, "7"), (0, "8"))
"""Each card's lane and rank. The dealer's last brings the verdict."""


@dataclass(frozen=True)
class Trace:
    """The file of each call, on the way `to_strip` and `afterwards`, when the screen and the other outputs are told."""

    to_strip: list[str]
    afterwards: list[str]


def trace(box: Box, sighting: Lanes) -> Trace:
    calls: list[str] = []
    sent: list[int] = []

    def note(frame: FrameType, event: str, _: object) -> None:
        if event == "call" and (file := Path(frame.f_code.co_filename)).is_relative_to(PACKAGE):
            calls.append(file.relative_to(PACKAGE).as_posix())
        elif event == "return" and frame.f_code is Strip.show.__code__:
            sent.append(len(calls))

    sys.setprofile(note)
    try:
        box.sight(sighting)
    finally:
        sys.setprofile(None)
    return Trace(calls[: sent[0]], calls[sent[0] :])


def deal(box: Box) -> list[Trace]:
    box.execute(ChangeSettings(tray_layout="lanes"))
    box.execute(StartGame())
    hands: list[list[LaneCard]] = [[] for _ in range(len(box.table.state.seats) + 1)]
    traces = []
    for track, (lane, rank) in enumerate(DEAL, 1):
        hands[lane].append(LaneCard(rank, "clubs", track=track, look=f"look {track}"))
        traces.append(trace(box, Lanes(tuple(Lane(tuple(hand)) for hand in hands))))
    return traces


async def main() -> None:
    with scratch() as folder:
        async with mock_box(folder) as (box, _):
            traces = deal(box)
    for (lane, rank), own in zip(DEAL, traces, strict=True):
        files = list(dict.fromkeys(own.to_strip))
        vision, later = sum(file.startswith("vision/") for file in files), len(set(own.afterwards) - set(files))
        print(f"{rank} in lane {lane}: {len(files)} modules, {vision} of them in vision/, and {later} more afterwards")
    print(*files, sep="\n")


if __name__ == "__main__":
    asyncio.run(main())
