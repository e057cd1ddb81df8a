"""Whole throws in the real photos of ../shared, by that material's own scorer, and dice seen where there are none."""

import json
import runpy
from pathlib import Path

import cv2

from bench._verdict import verdict
from stakelight import read_dice
from stakelight.cli.stills import die_fields

SHARED = Path(__file__).resolve().parents[2] / "shared"
TARGETS = {"dice": {"plain": (98, 0), "hard": (70, 5)}, "cases/dice": {"plain": (85, 0), "hard": (0, 100)}}
"""In percent of throws: the least that are right, and the most that are short or wrong with no question."""
MOST_LISTED = 2
"""Of the photos with no dice. Some things do look like a die, and those are to be asked about."""
WITH_DICE = ("not-cards-dice", "not-cards-magic")


def _throws(folder: str) -> list[str]:
    labels = [json.loads(line) for line in (SHARED / folder / "labels.jsonl").read_text().splitlines()]
    files = [label["file"] for label in labels]
    read = [{"file": file, "dice": list(map(die_fields, read_dice(SHARED / folder / file)))} for file in files]
    score, misses = runpy.run_path(str(SHARED / "score_dice.py"))["score"](labels, read), []
    for name, (least_right, most_silent) in TARGETS[folder].items():
        count, throws = sum(label["plain"] == (name == "plain") for label in labels), score[name]["throws"]
        print(
            f"{folder}, {count} {name} throws: {throws['right']:.1f}% right (at least {least_right}), "
            f"{throws['asked']:.1f}% asked, {throws['silent']:.1f}% silent (at most {most_silent})"
        )
        misses += [f"{folder}, {name}"] * (throws["right"] < least_right or throws["silent"] > most_silent)
    print(*(f"  {miss}\n" for miss in score["misses"] if "silent" in miss), sep="", end="")
    return misses


def _invented() -> list[str]:
    photos = [path for path in sorted(SHARED.glob("photos/*/*.jpg")) if path.parent.name not in WITH_DICE]
    seen = {path: dice for path in photos if (dice := read_dice(path))}
    with_a_face = sum(any(die.face is not None for die in dice) for dice in seen.values())
    print(f"{len(photos)} photos with no dice: a face in {with_a_face} (at most 0), ", end="")
    print(f"a die listed in {len(seen)} (at most {MOST_LISTED})")
    for path, dice in seen.items():
        print(f"  {path.parent.name}/{path.name}: {', '.join(map(str, dice))}")
    return ["photos with no dice"] * (len(seen) > MOST_LISTED or with_a_face > 0)


def main() -> None:
    if not (SHARED / "score_dice.py").exists():
        print("Skipped: there is no ../shared, which holds the real photos.")
        return
    cv2.setNumThreads(1)
    verdict([miss for folder in TARGETS for miss in _throws(folder)] + _invented())


if __name__ == "__main__":
    main()
