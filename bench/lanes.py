"""A long generated evening of blackjack in lanes, watched by the real tracker.

python -m bench.lanes                            500 actions
python -m bench.lanes --slow                     the same on a slow board
python -m bench.lanes --sitting 7 --save DIR     one sitting again, with its frames written out
"""

import argparse
import sys
from pathlib import Path

import cv2

from bench._boards import DECODE_S, SlowBoard
from bench.deal import Saver
from generated.deals.blackjack import ACTIONS_A_SITTING, sitting
from generated.deals.blackjack_score import added, score, shortfalls
from generated.deals.stage import Viewer
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.tracker import CardTracker
from stakelight.vision.types import Tray

ACTIONS = 500
UNTUNED_SEED = 7


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=UNTUNED_SEED)
    parser.add_argument("--sitting", type=int, nargs="+", default=range(ACTIONS // ACTIONS_A_SITTING), metavar="N")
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
        scene, actions = sitting(viewer_for, number, seed=args.seed)
        setup = scene.setup
        scores.append(result := score(actions, scene.stage.seen))
        print(f"{number:2} {setup.tray.lanes} seats, {setup.surface}, {setup.style.layout}: {result}")
        print("".join(f"     {fault}\n" for fault in result.faults), end="", flush=True)
    print(f"Generated lanes, seed {args.seed}: {added(scores)}")
    if missed := list(shortfalls(added(scores))):
        sys.exit(f"Missed the target: {', '.join(missed)}")


if __name__ == "__main__":
    main()
