"""Trains the finder and the reader together, on a stream of generated scenes."""

import argparse
import time
from collections import defaultdict

import torch
from torch import Tensor, nn

from training import finding, reading
from training.material import Material
from training.nets import FinderNet, ReaderNet, export
from training.pool import ScenePool, SceneStream, quarter_turn

USES = 14
"""How often the finder meets each scene, on average."""
LEARNING_RATE = 0.006
REPORT_EVERY = 250
SAVE_EVERY_SECONDS = 60


def _step(
    finder: FinderNet, reader: ReaderNet, pool: ScenePool, batch: int, number: int
) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    """One step's losses and scores. The reader learns from true indices and from what the finder now proposes."""
    wide, close = pool.sample(batch), pool.sample(2 * batch, reading.LEGIBLE)
    for _ in range(number % 4):
        wide = quarter_turn(wide)
    halved = torch.autocast(pool.device, torch.bfloat16, enabled=pool.device != "cpu")
    with halved:
        patches = finding.finder_input(wide)
        found = (finding.in_fours(finder, patches) if number % 3 else finder(patches)).float()
    guesses = finding.guesses(found.detach(), 8)[..., :5]
    parts = [
        (close, reading.shaken(close.indices)),
        (wide, reading.mistaken(guesses, wide)),
        (wide, guesses[:, number % 5]),
    ]
    crops = reading.reader_input(torch.cat([reading.crops(scenes, poses) for scenes, poses in parts]))
    with halved:
        read = reader(crops).flatten(1).float()
    poses, indices = torch.cat([poses for _, poses in parts]), torch.cat([scenes.indices for scenes, _ in parts])
    losses, scores = reading.reader_loss(read, poses, indices)
    return finding.finder_loss(found, wide) | losses, scores


def train(material: Material, options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    torch.backends.cudnn.benchmark = True
    finder, reader = FinderNet(), ReaderNet()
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
    steps = range(first, options.steps)
    deliveries = SceneStream(material, options.seed, -(-options.batch // USES))
    pool = ScenePool(deliveries, steps, options.workers, options.device)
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
    export(finder, options.out / "finder.onnx")
    export(reader, options.out / "reader.onnx")
