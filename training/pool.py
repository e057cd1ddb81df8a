"""A rolling stock of scenes, drawn by worker processes while the nets train."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.utils.data import DataLoader, Dataset

from training.material import Material
from training.scenes import SIZE, Label, scene

CAPACITY = 30_000
HEAD_START = 45
"""Deliveries before the first step, enough to fill the largest batch."""


@dataclass(frozen=True)
class Batch:
    pixels: Tensor
    """Scene, channel, row, column; from 0 to 255."""
    indices: Tensor
    faces: Tensor


class SceneStream(Dataset):
    """A delivery depends on the seed and its own number alone, so the number of workers changes nothing."""

    def __init__(self, material: Material, seed: int, fresh: int) -> None:
        self.material, self.seed, self.fresh = material, seed, fresh

    def __getitem__(self, number: int) -> list[Tensor]:
        cv2.setNumThreads(0)
        scenes = [scene(self.material, (self.seed << 32) + number * self.fresh + at) for at in range(self.fresh)]
        parts = zip(*((one.pixels, one.indices, one.faces) for one in scenes), strict=True)
        return [torch.from_numpy(np.stack(part)) for part in parts]


class ScenePool:
    def __init__(self, deliveries: SceneStream, steps: range, workers: int, device: str) -> None:
        numbers = range(steps.start, steps.stop + HEAD_START)
        self.deliveries: Iterator[list[Tensor]] = iter(
            DataLoader(deliveries, None, sampler=numbers, num_workers=workers, pin_memory=device != "cpu")
        )
        self.device, self.count, self.fresh = device, 0, deliveries.fresh
        self.capacity = CAPACITY // self.fresh * self.fresh
        self.stock: list[Tensor] = []
        for _ in range(HEAD_START):
            self.refresh()

    def refresh(self) -> None:
        delivery = next(self.deliveries)
        if not self.stock:
            self.stock = [part.new_empty((self.capacity, *part.shape[1:]), device=self.device) for part in delivery]
        start = self.count % self.capacity
        for stock, part in zip(self.stock, delivery, strict=True):
            stock[start : start + self.fresh].copy_(part, non_blocking=True)
        self.count += self.fresh

    def sample(self, count: int, legible: float = 0) -> Batch:
        """Scenes picked at random, each with an index of the `legible` size or more when that is given."""
        indices = self.stock[1][: min(self.count, self.capacity)]
        usable = ((indices[..., Label.SIZE] >= legible) & (indices[..., Label.SEEN] >= 0.5 * bool(legible))).any(1)
        picks = (torch.rand(len(indices), device=self.device) + usable).topk(count).indices
        pixels, indices, faces = (stock[picks] for stock in self.stock)
        return Batch(pixels.permute(0, 3, 1, 2).float(), indices, faces)


def quarter_turn(batch: Batch) -> Batch:
    indices, faces = batch.indices.clone(), batch.faces.clone()
    for table, x, side in (
        (indices, Label.X, SIZE),
        (indices, Label.UP_X, 0),
        (indices, Label.CENTRE_X, SIZE),
        (faces, 0, SIZE),
    ):
        table[..., x : x + 2] = torch.stack([table[..., x + 1], side - table[..., x]], -1)
    return Batch(batch.pixels.rot90(1, (2, 3)), indices, faces)


def relight(pixels: Tensor) -> Tensor:
    """Another tone curve, colour balance and grain, so that a scene is never seen twice alike."""
    count, channels = pixels.shape[:2]

    def spread(width: int, amount: float) -> Tensor:
        return (torch.randn(count, width, 1, 1, device=pixels.device) * amount).exp()

    grey = pixels.mean(1, keepdim=True)
    pixels = (grey + (pixels - grey) * spread(1, 0.25)).clamp(0, 255)
    pixels = (pixels / 255) ** spread(1, 0.15) * (250 * spread(channels, 0.06))
    return (pixels + torch.randn_like(grey) * (0.5 * spread(1, 0.7))).clamp(0, 255)
