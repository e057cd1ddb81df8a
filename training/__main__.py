"""Trains both nets on generated scenes: `python -m training`."""

import argparse
import os
import time
from collections import defaultdict
from pathlib import Path

import torch
from torch import Tensor, nn

from device.errors import StakelightError
from training import finding, material, reading
from training.nets import Finder, Reader, export
from training.pool import Deliveries, Pool, quarter_turn

USES = 19
"""How often the finder meets each scene, on average."""
LEARNING_RATE = 0.006
REPORT_EVERY = 500
SAVE_EVERY_SECONDS = 60


def _step(
    finder: Finder, reader: Reader, pool: Pool, batch: int, number: int
) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    """One step's losses and scores. The reader learns from true indices and from what the finder now proposes."""
    wide, close = pool.sample(batch), pool.sample(2 * batch, reading.LEGIBLE)
    for _ in range(number % 4):
        wide = quarter_turn(wide)
    halved = torch.autocast(pool.device, torch.bfloat16, enabled=pool.device != "cpu")
    with halved:
        patches = finding.finder_input(wide)
        found = (finding.in_fours(finder, patches) if number % 3 else finder(patches)).float()
    guesses = finding.guesses(found.detach(), 8)
    parts = [(close, reading.shaken(close)), (wide, reading.mistaken(guesses, wide)), (wide, guesses[:, number % 5])]
    middles, suits = reading.middles(wide)
    crops = reading.reader_input(torch.cat([reading.crops(scenes, poses) for scenes, poses in [*parts, (wide, middles)]]))
    with halved:
        read = reader(crops).flatten(1).float()
    poses, indices = torch.cat([poses for _, poses in parts]), torch.cat([scenes.indices for scenes, _ in parts])
    losses, scores = reading.reader_loss(read[:-batch], poses, indices)
    return finding.finder_loss(found, wide) | losses | {"middle": reading.middle_loss(read[-batch:], suits)}, scores


def train(options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    torch.backends.cudnn.benchmark = True
    finder, reader = Finder(), Reader()
    nets = nn.ModuleList([finder, reader]).to(options.device)
    matrices, others = ([part for part in nets.parameters() if (part.ndim == 2) == wanted] for wanted in (True, False))
    optimisers = [
        torch.optim.Muon(matrices, LEARNING_RATE, weight_decay=0.03, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, LEARNING_RATE, weight_decay=0, fused=True),
    ]
    checkpoint, first = options.work / f"seed-{options.seed}-steps-{options.steps}-batch-{options.batch}.pt", 0
    if checkpoint.exists():
        first, *states = torch.load(checkpoint, map_location=options.device)
        for owner, state in zip([nets, *optimisers], states, strict=True):
            owner.load_state_dict(state)
        print(f"Resuming from step {first} of {checkpoint}")
    options.out.mkdir(parents=True, exist_ok=True)
    steps = range(first, options.steps)
    deliveries = Deliveries(material.load(options.work / "material.gz"), options.seed, -(-options.batch // USES))
    pool = Pool(deliveries, steps, options.workers, options.device)
    started = saved = time.monotonic()
    totals: dict[str, Tensor | float] = defaultdict(float)
    for number in steps:
        pool.refresh()
        losses, scores = _step(finder, reader, pool, options.batch, number)
        torch.stack(list(losses.values())).sum().backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(
                (number + 1) / 100, 1, 1.3 * (1 - number / options.steps)
            )
            optimiser.step()
            optimiser.zero_grad()
        for name, value in (losses | scores).items():
            totals[name] += value.detach() / REPORT_EVERY
        done, now = number + 1, time.monotonic()
        if done % REPORT_EVERY == 0:
            figures = ", ".join(f"{name} {float(value):.3f}" for name, value in totals.items())
            print(f"step {done}/{options.steps}, {now - started:.0f} s: {figures}", flush=True)
            totals.clear()
        out_of_time = now - started > options.minutes * 60
        if now - saved > SAVE_EVERY_SECONDS or out_of_time or done == options.steps:
            torch.save([done, *(owner.state_dict() for owner in [nets, *optimisers])], checkpoint.with_suffix(".new"))
            checkpoint.with_suffix(".new").replace(checkpoint)
            saved = now
        if out_of_time:
            print(f"Stopped after step {done}. Run the same command to go on.")
            break
    export(finder, reader, options.out)
    print(f"Wrote finder.onnx and reader.onnx to {options.out}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--seed", type=int, default=1, help="for the scenes and the first weights")
    parser.add_argument("--steps", type=int, default=19000, help="length of the whole run")
    parser.add_argument("--batch", type=int, default=512, choices=[16, 32, 64, 128, 256, 512], help="scenes in a step")
    parser.add_argument("--device", default="cpu", choices=["cpu", "cuda"], help="where the nets are trained")
    parser.add_argument(
        "--workers", type=int, default=max(1, (os.cpu_count() or 2) - 1), help="processes that draw scenes"
    )
    parser.add_argument("--minutes", type=float, default=float("inf"), help="stop after this long, ready to resume")
    parser.add_argument("--work", type=Path, default=Path("build/training"), help="for the material and checkpoints")
    parser.add_argument("--out", type=Path, default=Path("build/training"), help="for the models")
    try:
        train(parser.parse_args())
    except StakelightError as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
