"""Lone round dice under a camera that is propped at an angle, watched by the real tracker from a fresh start."""

import cmath
import math
import random
from collections import Counter
from dataclasses import replace

import cv2

from bench._verdict import verdict
from generated.deals import props
from generated.throws import SIZE
from stakelight.hardware.camera import FRAME_RATE
from stakelight.sim.dice.pieces import die_named, free_place, lay_die
from stakelight.vision.dice.events import Throw
from stakelight.vision.dice.recogniser import DiceRecogniser
from stakelight.vision.dice.tracker import ThrowTracker

DEGREES, KINDS = (0, 15, 22, 30), ("d20", "d20", "d12", "d10")
EVENINGS, THROWS, FRAMES = 8, 16, 6
FIRST_SEED = 2000


def _evening(recogniser: DiceRecogniser, kind: str, degrees: int, seed: int) -> list[str]:
    chance, tracker, outcomes = random.Random(seed), ThrowTracker(recogniser), []
    tilt = cmath.rect(math.radians(degrees), chance.uniform(0, math.tau))
    table = props.table("felt", (int(SIZE.real), int(SIZE.imag)))
    for number in range(THROWS):
        die, view = replace(free_place(die_named(kind, chance), [], SIZE, chance), tumble=tilt), table.copy()
        lay_die(view, die)
        frames = enumerate([table] * FRAMES + [view] * FRAMES, 2 * FRAMES * number)
        reports = [report for at, frame in frames for report in tracker.feed(frame, at / FRAME_RATE)]
        seen = [(read.sides, read.face) for throw in reports if isinstance(throw, Throw) for read in throw.dice]
        asked = [face for _, face in seen] == [None]
        outcomes.append("right" if seen == [(die.sides, die.face)] else "asked" if asked else "silent")
    return outcomes


def main() -> None:
    cv2.setNumThreads(1)
    recogniser, misses = DiceRecogniser(), []
    for degrees in DEGREES:
        seeds = range(FIRST_SEED + degrees * EVENINGS, FIRST_SEED + (degrees + 1) * EVENINGS)
        evenings = [_evening(recogniser, KINDS[seed % len(KINDS)], degrees, seed) for seed in seeds]
        counts = Counter(outcome for evening in evenings for outcome in evening)
        late = sum(evening[THROWS // 2 :].count("asked") for evening in evenings)
        print(
            f"{degrees} degrees, {counts.total()} throws: {counts['right']} right, {counts['silent']} wrong or missed, "
            f"{counts['asked']} asked about, {late} of them after an evening's first {THROWS // 2}"
        )
        misses += [f"wrong in silence at {degrees} degrees"] * bool(counts["silent"])
    verdict(misses)


if __name__ == "__main__":
    main()
