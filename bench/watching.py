"""What a frame costs while cards are being dealt, and the same deals on a slow board.

It plays the clips in ../shared/hands and ../shared/clips as JPEG frames, and scores them with that material's scripts.
Without them it times generated deals, whose accuracy is the business of bench.lanes and bench.deal.
"""

import json
import runpy
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from bench._boards import DECODE_S, SlowBoard, TimedBoard
from bench._verdict import verdict
from generated.deals import blackjack, dealer
from generated.deals.camera import JPEG_QUALITY
from stakelight.cli.watch_lines import Commentary
from stakelight.games.cards.rules import HALVES
from stakelight.hardware.cameras.clip import sample_clip
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.tracker import CardTracker
from stakelight.vision.types import Tray

SHARED = Path(__file__).resolve().parents[2] / "shared"
MOST_MEAN, MOST_95TH = 1.2, 3.0
MOST_DELAY_S = 1.0

Row = dict[str, Any]


def too_costly(name: str, costs: list[float]) -> Iterator[str]:
    mean, high = np.mean(costs), np.percentile(costs, 95)
    print(f"{name}: {mean:.2f} decodes a frame on average, {high:.2f} at the 95th percentile, {len(costs)} frames")
    if mean > MOST_MEAN or high > MOST_95TH:
        yield f"the cost of a frame in {name}"


def play(clip: Path, tray: Tray, boards: list[TimedBoard]) -> list[list[Row]]:
    """For each board, the lines that `stakelight watch --json` would have printed."""
    told: list[list[Row]] = [[] for _ in boards]
    commentaries = [Commentary(tray) for _ in boards]
    for number, seconds, image in sample_clip(clip):
        jpeg = cv2.imencode(".jpg", image, (cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY))[1].tobytes()
        for board, commentary, rows in zip(boards, commentaries, told, strict=True):
            lines = (line for sighting in board.feed(jpeg, seconds) for line in commentary.on(sighting))
            rows += [{"file": clip.name, "frame": number, **line.fields} for line in lines if line.fields]
    return told


def worst_delay(labels: list[Row], rows: list[Row]) -> float:
    """From a card's labelled frame to its report. One that is missed is the scorer's to count."""
    delays = (
        (row["frame"] - draw["first_frame"]) / clip["fps"]
        for clip in labels
        for draw in clip["draws"]
        for row in rows
        if row["file"] == clip["file"] and (row.get("suit") or "?")[0].upper() == draw["card"][-1]
        if row["rank"] in (None, draw["card"][:-1]) and row["frame"] - draw["first_frame"] < 2 * clip["fps"]
    )
    return float(max(delays, default=0))


def filmed(folder: str, recogniser: Recogniser) -> Iterator[str]:
    labels = [json.loads(line) for line in (SHARED / folder / "labels.jsonl").read_text().splitlines()]
    scorer = runpy.run_path(str(SHARED / f"score_{folder}.py"))
    quick, slow = list[Row](), list[Row]()
    for clip in labels:
        tray = Tray(halves=HALVES, lanes=clip.get("seats", 0))
        boards = [board(CardTracker(recogniser, tray)) for board in (TimedBoard, SlowBoard)]
        for rows, more in zip((quick, slow), play(SHARED / folder / clip["file"], tray, boards), strict=True):
            rows += more
        yield from too_costly(clip["file"], boards[0].costs)
    for name, rows in (("every frame", quick), (f"a decode in {DECODE_S * 1000:.0f} ms", slow)):
        score, delay = scorer["score"](labels, rows), worst_delay(labels, rows)
        print(f"  {folder}, {name}: {scorer['summary'](score)}, worst {delay:.1f} s")
        print("".join(f"    {fault}\n" for fault in score["faults"]), end="")
        if score["faults"] or delay > MOST_DELAY_S:
            yield f"{folder} with {name}"


def generated(recogniser: Recogniser) -> Iterator[str]:
    boards: list[TimedBoard] = []

    def board_for(tray: Tray) -> TimedBoard:
        boards.append(TimedBoard(CardTracker(recogniser, tray)))
        return boards[-1]

    blackjack.sitting(board_for, 0)
    yield from too_costly("generated lanes", boards[-1].costs)
    dealer.sitting(board_for, 0)
    yield from too_costly("generated piles", boards[-1].costs)


def main() -> None:
    cv2.setNumThreads(1)
    print(f"OpenCV {cv2.__version__}, one thread; limits {MOST_MEAN} and {MOST_95TH}")
    recogniser = Recogniser()
    if not (SHARED / "hands").is_dir():
        print("There is no ../shared/hands.")
        verdict(list(generated(recogniser)))
        return
    sys.path.append(str(SHARED))  # one scorer imports the other
    sys.dont_write_bytecode = True
    verdict([*filmed("hands", recogniser), *filmed("clips", recogniser)])


if __name__ == "__main__":
    main()
