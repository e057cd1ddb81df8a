"""Trains the dice finder and reader on one CPU thread, from a pool of pictures that is slowly renewed."""

import argparse
import subprocess
import time
from collections import defaultdict
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from stakelight.base.errors import StakelightError
from stakelight.vision.dice import layout
from stakelight.vision.types import Image
from training.dice import lessons, scenes
from training.dice.lures import lures
from training.dice.nets import Finder, Reader
from training.dice.stock import Stock
from training.material import Material
from training.nets import calibrate, export_net, load

FIRST_MODELS = "80c8e78:device/stakelight/vision/dice/models"
"""Where git has the weights that a run starts from. That commit's own `make train` made them."""
CROPS, SCENES = 128, 30
"""In a step."""
NEW_CROPS, NEW_SCENES = 16, 3
"""Drawn for each step, so that a picture is seen about eight times."""
NEW_LURES = 2
"""How many of the new crops are chosen for fooling the nets."""
KEPT_CROPS, KEPT_SCENES = 40_000, 8_000
HEAD_START = 150
"""Steps' worth of pictures that are drawn before the first."""
ROUND = 250
"""Steps between checkpoints. Each round has its own seed, so a run that was stopped goes on as it would have."""
LEARNING_RATE = 0.004
WARM_UP = 100
COOLING = 0.5
"""The last share of the steps, over which the rate falls to nothing. Until then a run can be made longer or shorter."""


class Pool:
    """The latest pictures and their labels, in files, so that resuming need not draw them again."""

    def __init__(self, path: Path, kept: int, example: tuple[Image, Image]) -> None:
        row = np.dtype(
            [(name, part.dtype, part.shape) for name, part in zip(("picture", "label"), example, strict=True)]
        )
        self._rows = np.memmap(path, row, "r+" if path.exists() else "w+", shape=kept)

    def put(self, number: int, made: tuple[Image, Image]) -> None:
        self._rows[number % len(self._rows)] = made

    def sample(self, drawn: int, count: int, rng: np.random.Generator) -> tuple[Image, Image]:
        """From the latest three quarters. The rest is what a round that was cut short may have written over."""
        rows = self._rows[rng.integers(max(0, drawn - len(self._rows) * 3 // 4), drawn, count) % len(self._rows)]
        return np.asarray(rows["picture"]), np.asarray(rows["label"])


def _export(nets: nn.ModuleList, folder: Path) -> None:
    finder, reader = nets
    assert isinstance(reader, Reader)
    sheet = torch.zeros(1, layout.FINDER_INPUTS, 16, 16)
    export_net(finder, sheet, {2: "rows", 3: "columns"}, folder / "dice-finder.onnx")
    export_net(reader.for_rows(), torch.zeros(layout.STEPS * layout.RAYS, 4), {}, folder / "dice-reader.onnx")


def _load_first(nets: nn.ModuleList, work: Path) -> None:
    for net, name in zip(nets, ("dice-finder.onnx", "dice-reader.onnx"), strict=True):
        shown = subprocess.run(["git", "show", f"{FIRST_MODELS}/{name}"], capture_output=True, check=False)
        if shown.returncode:
            raise StakelightError(f"Git has no {FIRST_MODELS}. Train in a full clone, or give --dice-from-nothing.")
        (work / f"first-{name}").write_bytes(shown.stdout)
        load(net, work / f"first-{name}")


def train(material: Material, options: argparse.Namespace) -> None:
    torch.manual_seed(options.seed)
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    finder, reader = Finder(), Reader()
    nets = nn.ModuleList([finder, reader])
    averaged = AveragedModel(nets, multi_avg_fn=get_ema_multi_avg_fn(0.97), use_buffers=True)
    matrices, others = ([part for part in nets.parameters() if (part.ndim == 2) == wanted] for wanted in (True, False))
    optimisers = [
        torch.optim.Muon(matrices, LEARNING_RATE, weight_decay=0.04, adjust_lr_fn="match_rms_adamw"),
        torch.optim.AdamW(others, LEARNING_RATE, weight_decay=0, fused=True),
    ]
    checkpoint, first, steps = options.work / f"dice-seed-{options.seed}.pt", 0, options.dice_steps
    owners = [nets, averaged, *optimisers]
    if checkpoint.exists():
        first, *states = torch.load(checkpoint)
        for owner, state in zip(owners, states, strict=True):
            owner.load_state_dict(state)
        print(f"Resuming from step {first} of {checkpoint}")
    stock = Stock(material, options.seed)
    studio = scenes.Studio(stock, options.seed)
    close = Pool(checkpoint.with_suffix(".crops"), KEPT_CROPS, studio.crop())
    wide = Pool(checkpoint.with_suffix(".scenes"), KEPT_SCENES, studio.scene())

    def draw(lot: int) -> None:
        with torch.no_grad():
            crops = [studio.without_a_die(crop) for crop in lures(nets, studio.clutter(), NEW_LURES)]
        for number, crop in enumerate(crops + [studio.crop() for _ in range(NEW_CROPS - NEW_LURES)], lot * NEW_CROPS):
            close.put(number, crop)
        for number in range(lot * NEW_SCENES, (lot + 1) * NEW_SCENES):
            wide.put(number, studio.scene())

    def learn(step: int, rng: np.random.Generator) -> dict[str, Tensor]:
        lots = HEAD_START + step + 1
        looks, truth = lessons.reading(*close.sample(lots * NEW_CROPS, CROPS, rng), rng)
        pictures, dice = lessons.finding(*wide.sample(lots * NEW_SCENES, SCENES, rng), rng)
        with torch.autocast("cpu", torch.bfloat16, enabled=lessons.HALVED):
            read, found = reader(looks), finder(pictures)
        losses, scores = lessons.reader_losses(read, truth)
        losses |= lessons.finder_losses(found, dice)
        torch.stack(list(losses.values())).sum().backward()
        for optimiser in optimisers:
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * min((step + 1) / WARM_UP, 1, (1 - step / steps) / COOLING)
            optimiser.step()
            optimiser.zero_grad()
        if step % 5 == 4:
            averaged.update_parameters(nets)
        return losses | scores

    if loading := not first and not options.dice_from_nothing:
        _load_first(nets, options.work)
    for lot in range(0 if first else HEAD_START):
        draw(lot)
    if loading:
        rng = np.random.default_rng(options.seed)
        nets.eval()
        calibrate(finder, lessons.finding(*wide.sample(HEAD_START * NEW_SCENES, 8 * SCENES, rng), rng)[0].float())
        calibrate(reader, lessons.reading(*close.sample(HEAD_START * NEW_CROPS, 8 * CROPS, rng), rng)[0].float())
    started = time.monotonic()
    for start in range(first, steps, ROUND):
        rng, done = np.random.default_rng([options.seed, start]), min(start + ROUND, steps)
        studio, totals = scenes.Studio(stock, int(rng.integers(2**62))), defaultdict[str, float](float)
        for step in range(start, done):
            draw(HEAD_START + step)
            for name, value in learn(step, rng).items():
                totals[name] += value.item() / (done - start)
        torch.save([done, *(owner.state_dict() for owner in owners)], checkpoint.with_suffix(".new"))
        checkpoint.with_suffix(".new").replace(checkpoint)
        _export(averaged.module, options.out)
        figures = ", ".join(f"{name} {value:.3f}" for name, value in totals.items())
        print(f"step {done}/{steps}, {time.process_time():.0f} CPU s: {figures}", flush=True)
        if time.monotonic() - started > options.minutes * 60:
            print(f"Stopped after step {done}. Run the same command to go on.")
            break
    _export(averaged.module, options.out)
