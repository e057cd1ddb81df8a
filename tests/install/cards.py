"""For check_arm64.sh: `draw FOLDER` writes pictures of known cards, and `judge` checks `read --json` against them."""

import json
import sys
from itertools import count
from pathlib import Path

from stakelight.sim.tray import DrawnTray

PICTURES = 4


def draw(folder):
    for seed in range(PICTURES):
        tray, clock = DrawnTray(seed), count(step=0.1)
        faces = tray.deal("safe"), tray.deal("unsafe")
        while not tray.settled:
            tray.frame(next(clock))
        name = "+".join(f"{face.rank}-{face.suit}" for face in faces)
        (folder / f"{name}.jpg").write_bytes(tray.jpeg(next(clock)))


def judge(lines):
    readings = [json.loads(line) for line in lines]
    for reading in readings:
        drawn = sorted(Path(reading["file"]).stem.split("+"))
        read = sorted(f"{card['rank']}-{card['suit']}" for card in reading["cards"])
        assert read == drawn, f"drew {drawn} but read {read}"
        print("ok:", *read)
    assert len(readings) == PICTURES


if __name__ == "__main__":
    if sys.argv[1] == "draw":
        draw(Path(sys.argv[2]))
    else:
        judge(sys.stdin)
