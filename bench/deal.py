"""A long generated deal, full of things that must not count, watched by the real tracker.

python -m bench.deal                            500 draws
python -m bench.deal --slow                     the same on a slow board
python -m bench.deal --sitting 7 --save DIR     one sitting again, with its frames written out
"""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import cv2

from bench._boards import DECODE_S, SlowBoard
from generated.deals.dealer import DRAWS_A_SITTING, shortfalls, sitting
from generated.deals.score import total
from generated.deals.stage import Viewer
from stakelight.vision.cards.events import CardSighting
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.tracker import FRAME_RATE, CardTracker
from stakelight.vision.types import Frame, Tray

DRAWS = 500


class Saver:
    """Writes each frame, named by its number, on its way to the tracker."""

    def __init__(self, viewer: Viewer, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self._viewer, self._folder = viewer, folder

    def feed(self, frame: Frame, now: float) -> Sequence[CardSighting]:
        (self._folder / f"{round(now * FRAME_RATE):04}.jpg").write_bytes(bytes(frame))
        return self._viewer.feed(frame, now)

    def restart(self) -> None:
        self._viewer.restart()

    def shuffled(self) -> None:
        self._viewer.shuffled()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--sitting", type=int, nargs="+", default=range(DRAWS // DRAWS_A_SITTING), metavar="N")
    parser.add_argument("--save", type=Path, metavar="DIR", help="write every frame as DIR/SITTING/FRAME.jpg")
    parser.add_argument("--slow", action="store_true", help=f"as if decoding a frame took {DECODE_S * 1000:.0f} ms")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    recogniser = Recogniser()

    def viewer_for(tray: Tray) -> Viewer:
        tracker: Viewer = CardTracker(recogniser, tray)
        tracker = SlowBoard(tracker) if args.slow else tracker
        return Saver(tracker, args.save / str(number)) if args.save else tracker

    scores = []
    for number in args.sitting:
        scene = sitting(viewer_for, number, seed=args.seed)
        setup, score = scene.setup, scene.score()
        scores.append(score)
        print(f"{number:2} {setup.surface}, {setup.style.layout}, {setup.card_height} px: {score.right}/{score.draws}")
        print("".join(f"     {fault}\n" for fault in score.faults), end="", flush=True)
    print(f"Generated deal, seed {args.seed}: {total(scores)}")
    if missed := list(shortfalls(total(scores))):
        sys.exit(f"Missed the target: {', '.join(missed)}")


if __name__ == "__main__":
    main()
