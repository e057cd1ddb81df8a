"""500 generated throws, with everything between them that must not count, watched by the real tracker.

python -m bench.throws                    twenty evenings of 25 throws
python -m bench.throws --evening 7 12     some of them again
python -m bench.throws --rough            with like dice, a hand-held camera, scooped throws and gaps in the frames
"""

import argparse
import statistics

import cv2

from bench._verdict import verdict
from generated.throws import Evening
from generated.throws_score import FAULTS, Referee, Tally
from stakelight.vision.dice.recogniser import DiceRecogniser
from stakelight.vision.dice.tracker import ThrowTracker

EVENINGS, THROWS = 20, 25
MOST_WRONG_SHARE = 0.01


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--seed", type=int, default=7, help="the tracker was tuned on lower ones")
    parser.add_argument("--evening", type=int, nargs="+", default=range(EVENINGS), metavar="N")
    parser.add_argument("--rough", action="store_true")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    recogniser, tally = DiceRecogniser(), Tally()
    for number in args.evening:
        known = len(tally.faults)
        Evening(Referee(ThrowTracker(recogniser), tally), args.seed * EVENINGS + number, args.rough).play(THROWS)
        print("".join(f"{number:2} {fault}\n" for fault in tally.faults[known:]), end="", flush=True)
    counts = tally.counts
    faults = {name: counts[name] for name in FAULTS[:-1]}
    print(f"Seed {args.seed}, {counts['throws']} throws, {counts['rethrows']} of them of one die again: ", end="")
    print(", ".join(f"{count} {name}" for name, count in faults.items()))
    print(
        f"Asked whether a die had only moved: in {counts['moved, in a throw']} throws, "
        f"and {counts['moved, with no throw']} times with no throw. Asked about no die: {counts['no die']}"
    )
    print(f"{counts['dice']} dice: {counts['asked']} asked about, {counts['wrong']} wrong")
    for sides in sorted({sides for sides, _ in tally.kinds}):
        print(f"  d{sides}: " + ", ".join(f"{tally.kinds[sides, how]} {how}" for how in ("right", "asked", "wrong")))
    print(f"From rest to report: median {statistics.median(tally.delays):.1f} s, worst {max(tally.delays):.1f} s")
    misses = [f"a throw was {name}" for name, count in faults.items() if count]
    verdict(misses + ["too many wrong faces"] * (counts["wrong"] > MOST_WRONG_SHARE * counts["dice"]))


if __name__ == "__main__":
    main()
