"""Trains the pip net, which names a suit from a card's middle when its corners leave doubt."""

import argparse
import cmath
from collections.abc import Iterator

import cv2
import numpy as np
import torch
from rich.progress import track
from torch import Tensor
from torch.nn import functional
from torch.utils.data import DataLoader, Dataset

from stakelight.vision.cards import layout
from stakelight.vision.cards.nets import middle
from stakelight.vision.types import Image
from training.ink import RandomSource
from training.material import Material
from training.nets import PipNet, export
from training.reading import reader_input
from training.scenes import SIZE, Label, LabelledScene, scene

BUNDLE = 500
EPOCHS = 14
BATCH = 128
LEARNING_RATE = 0.004
_RANKS = list(layout.SIGNS.values())


def middles(one: LabelledScene, rng: RandomSource) -> Iterator[tuple[Image, int]]:
    """Each card's middle, as roughly placed as the recogniser would, and its suit. A court or a joker gives -1."""
    for x, y, height, seen in one.faces.tolist():
        indices = one.indices[np.hypot(one.indices[:, Label.CENTRE_X] - x, one.indices[:, Label.CENTRE_Y] - y) < 0.5]
        inside = max(abs(x - SIZE / 2), abs(y - SIZE / 2)) < SIZE / 2 - height * 0.1
        if height < 60 or seen < 0.7 or not inside or not len(indices):
            continue
        index = indices[0]
        has_pips = _RANKS[int(index[Label.SIGN])] in layout.PIP_RANKS
        if has_pips or rng.chance(0.3):
            centre = complex(x, y) + complex(rng.gauss(0, 0.04), rng.gauss(0, 0.04)) * height
            right = complex(-index[Label.UP_Y], index[Label.UP_X]) * cmath.rect(1, rng.gauss(0, 0.12))
            square = middle(one.pixels, centre, height * rng.scale(0.8, 1.25), right)
            if rng.chance(0.4):  # it is asked when the corners are too soft to read
                square = cv2.GaussianBlur(square, (0, 0), rng.uniform(0.5, 1.6))
            yield square, int(index[Label.SUIT]) if has_pips else -1


class MiddleStream(Dataset):
    def __init__(self, material: Material, seed: int) -> None:
        self.material, self.seed = material, seed

    def __getitem__(self, number: int) -> tuple[Tensor, Tensor]:
        cv2.setNumThreads(0)
        seeds = [(self.seed << 32) + number * BUNDLE + at for at in range(BUNDLE)]
        found = [pair for seed in seeds for pair in middles(scene(self.material, seed), RandomSource(seed + (1 << 31)))]
        squares, suits = zip(*found, strict=True)
        return torch.from_numpy(np.stack(squares)), torch.tensor(suits)


def _examples(material: Material, options: argparse.Namespace) -> list[Tensor]:
    """Drawing takes as long as learning, so the squares are kept for the next run."""
    kept = options.work / f"seed-{options.seed}-middles-{options.pip_scenes}.pt"
    if not kept.exists():
        numbers = range(-(-options.pip_scenes // BUNDLE))
        bundles = DataLoader(MiddleStream(material, options.seed), None, sampler=numbers, num_workers=options.workers)
        torch.save([torch.cat(part) for part in zip(*track(bundles, "Drawing"), strict=True)], kept.with_suffix(".new"))
        kept.with_suffix(".new").replace(kept)
    return list(torch.load(kept))


def pip_loss(output: Tensor, suits: Tensor) -> Tensor:
    """Where there are no pips, every suit is as likely as the next."""
    truths = torch.where(suits[:, None] < 0, 0.25, functional.one_hot(suits.clamp(min=0), len(layout.SUITS)).float())
    return functional.cross_entropy(output.flatten(1).float(), truths)


def pip_input(squares: Tensor) -> Tensor:
    return reader_input(squares.permute(0, 3, 1, 2).float().flip([axis for axis in (2, 3) if torch.rand(1) < 0.5]))


def train(material: Material, options: argparse.Namespace) -> None:
    squares, suits = _examples(material, options)
    torch.manual_seed(options.seed)
    net, batches = PipNet(), len(suits) // BATCH
    optimiser = torch.optim.AdamW(net.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, LEARNING_RATE, EPOCHS * batches, pct_start=0.1)
    for epoch in range(EPOCHS):
        total = 0.0
        for picks in torch.randperm(len(suits))[: batches * BATCH].view(batches, BATCH):
            loss = pip_loss(net(pip_input(squares[picks])), suits[picks])
            loss.backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
            total += loss.item() / batches
        print(f"pips, pass {epoch + 1}/{EPOCHS} over {len(suits)} middles: loss {total:.3f}", flush=True)
    export(net, options.out / "pips.onnx")
