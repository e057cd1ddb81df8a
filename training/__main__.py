"""Trains the nets on generated scenes: `python -m training`."""

import argparse
import os
from pathlib import Path

from stakelight.base.errors import StakelightError
from training import corners, material, pips, tuning
from training.dice import stage as dice

STAGES = {"pips": pips.train, "corners": corners.train, "dice": dice.train}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--seed", type=int, default=1, help="for the scenes and the first weights")
    parser.add_argument("--steps", type=int, default=4500, help="for the finder and the reader")
    parser.add_argument("--batch", type=int, default=512, choices=[16, 32, 64, 128, 256, 512], help="scenes in a step")
    parser.add_argument("--device", default="cpu", choices=["cpu", "cuda"], help="for the finder and the reader")
    parser.add_argument(
        "--workers", type=int, default=max(1, (os.cpu_count() or 2) - 1), help="processes that draw scenes"
    )
    parser.add_argument("--minutes", type=float, default=float("inf"), help="stop after this long, ready to resume")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for the material and checkpoints")
    parser.add_argument("--out", type=Path, default=Path("build/training"), help="for the models")
    parser.add_argument("--only", choices=STAGES, help="just the pip net, the card finder and reader, or the dice nets")
    parser.add_argument("--pip-scenes", type=int, default=50_000, help="scenes that the pip net learns from")
    parser.add_argument(
        "--continue-from", type=Path, metavar="MODELS", help="only teach the card models in this folder some more"
    )
    parser.add_argument("--rounds", type=int, default=24, help="of fresh scenes, with --continue-from")
    parser.add_argument("--dice-steps", type=int, default=10_000, help="for the dice finder and reader")
    parser.add_argument(
        "--dice-from-nothing", action="store_true", help=f"instead of from the weights in {dice.FIRST_MODELS}"
    )
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds counts from 1.")
    try:
        stock = material.load(options.work / "material.gz")
        options.out.mkdir(parents=True, exist_ok=True)
        if options.continue_from:
            tuning.train(stock, options)
            return
        for name in [options.only] if options.only else STAGES:
            STAGES[name](stock, options)
    except StakelightError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
