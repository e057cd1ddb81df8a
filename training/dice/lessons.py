"""Turns stored pictures into what the nets see, a little differently each time, and scores their answers."""

import math

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from stakelight.vision.dice import layout
from stakelight.vision.dice.layout import BEARINGS, CELL, CROP, CROP_RADIUS
from stakelight.vision.types import Image

FIRST_LOOKS = 0.27
"""The share of looks that are aimed as roughly as the finder aims. The rest are aimed at the top face."""
HALVED = bool(torch.cpu.get_capabilities().get("avx512_bf16"))
"""Whether to work in bfloat16, which is faster on a processor that has it and far slower on any other."""
_WAYS = torch.from_numpy(layout.BEARING_WAYS)


def _recoloured(picture: Image, rng: np.random.Generator) -> Image:
    mix = np.eye(3)[rng.permutation(3)] if rng.random() < 0.6 else np.eye(3)
    grey = rng.uniform(-0.25, 0.5) if rng.random() < 0.93 else 1
    mix = (mix * (1 - grey) + grey / 3) * np.exp(rng.normal(0, 0.08, (3, 1)))
    curve = 255 * np.linspace(0, 1, 256) ** math.exp(rng.normal(0, 0.22))
    return cv2.LUT(cv2.transform(picture, mix), curve.astype(np.uint8))


def _spread(rng: np.random.Generator, widths: Image) -> Image:
    return np.asarray((rng.normal(size=len(widths)) + 1j * rng.normal(size=len(widths))) * widths)


def _tensor(planes: Image) -> Tensor:
    return torch.from_numpy(planes).to(torch.bfloat16 if HALVED else torch.float32, memory_format=torch.channels_last)


def reading(crops: Image, labels: Image, rng: np.random.Generator) -> tuple[Tensor, dict[str, Tensor]]:
    count = len(crops)
    rough = (rng.random(count) < FIRST_LOOKS) | (labels["name"] < 0)
    aims = np.where(rough, labels["expected_lean"] * 0.6 * CROP_RADIUS, labels["top"])
    aims = aims + _spread(rng, np.where(rough, 0.11, rng.uniform(0.015, 0.06, count)) * CROP_RADIUS)
    growth = rng.normal(0, np.where(rough, 0.15, 0.06))
    turns = np.exp(1j * rng.uniform(0, math.tau, count))
    rights, middle = turns * CROP_RADIUS * np.exp(-growth), (CROP - 1) / 2 * (1 + 1j)
    looks = [_recoloured(layout.unroll(*look), rng) for look in zip(crops, middle + aims, rights, strict=True)]
    arrows = np.stack([(labels["top"] - aims) / rights, -aims / rights, labels["lean"] / turns], 1)
    truth = {
        "name": labels["name"].astype(np.int64),
        "right": (labels["right"] / turns).astype(np.complex64),
        "arrows": arrows.astype(np.complex64),
        "growth": growth.astype(np.float32),
        "aimed": ~rough,
    }
    planes = np.stack(list(map(layout.reader_input, looks, labels["expected_lean"] / turns))).transpose(0, 3, 1, 2)
    return _tensor(planes), {name: torch.from_numpy(values) for name, values in truth.items()}


def reader_losses(answers: Tensor, truth: dict[str, Tensor]) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    """The losses, and some scores that only show progress."""
    answers, is_die = answers.float().squeeze(2), truth["name"] >= 0
    doubt = functional.binary_cross_entropy_with_logits(answers[:, layout.IS_DIE].mean(1), is_die.float())
    answers, truth = answers[is_die], {name: values[is_die] for name, values in truth.items()}
    signs, kinds, name = answers[:, layout.SIGN], answers[:, layout.KIND].mean(2), truth["name"]
    scores = signs.logsumexp(2)[:, layout.NAME_SIGNS] + kinds[:, layout.NAME_KINDS]
    kind, sign = torch.from_numpy(layout.NAME_KINDS)[name], torch.from_numpy(layout.NAME_SIGNS)[name]
    # Being told which way up the numeral is teaches far faster than the name alone.
    nearness = functional.relu(1 - (truth["right"][:, None] * _WAYS.conj()).angle().abs() * BEARINGS / math.tau)
    nearness *= truth["right"].abs()[:, None] > 0
    upright = -(signs.flatten(1).log_softmax(1).view_as(signs)[torch.arange(len(sign)), sign] * nearness).sum(1)
    pairs = answers[:, layout.ARROWS]
    arrows = (torch.complex(pairs[:, 0::2], pairs[:, 1::2]) * _WAYS).mean(2)
    misses = ((arrows - truth["arrows"]).abs().square() + 1e-4).sqrt().mean(0)
    growth = (answers[:, layout.GROWTH].mean(1) - truth["growth"]).abs().mean()
    weights = torch.where(truth["aimed"], 1, 0.5)
    losses = {
        "is die": doubt * 3,
        "name": (functional.cross_entropy(scores, name, reduction="none") * weights).mean(),
        "kind": functional.cross_entropy(kinds, kind) * 0.3,
        "upright": (upright * weights).mean() * 0.6,
        "aim": misses[0] * 5 + misses[1] * 2 + misses[2] + growth * 2,
    }
    return losses, {"right": (scores.argmax(1) == name)[truth["aimed"]].float().mean(), "top miss": misses[0]}


def finding(scenes: Image, dice: Image, rng: np.random.Generator) -> tuple[Tensor, Tensor]:
    side, dice = scenes.shape[1], dice.copy()
    if rng.random() < 0.5:
        scenes, dice = scenes.transpose(0, 2, 1, 3), dice[..., [1, 0, 2]]
    for axis in (1, 2):
        if rng.random() < 0.5:
            scenes, dice[..., 2 - axis] = np.flip(scenes, axis), side - 1 - dice[..., 2 - axis]
    pictures = [layout.finder_input(_recoloured(np.ascontiguousarray(scene), rng)) for scene in scenes]
    return _tensor(np.stack(pictures)), torch.from_numpy(dice)


def finder_losses(answers: Tensor, dice: Tensor) -> dict[str, Tensor]:
    """Each cell answers for the die nearest to it. Cells on a die's rim, and dice a little too large, go unmarked."""
    answers, cells = answers.float().flatten(2), answers.shape[-1]
    along = (torch.arange(cells) + 0.5) * CELL - 0.5
    places = torch.complex(along.repeat(cells), along.repeat_interleave(cells))
    offsets, radii = torch.complex(dice[..., :1], dice[..., 1:2]) - places, dice[..., 2:]
    nearest = torch.where(radii > 0, offsets.abs() / radii, torch.inf).argmin(1, keepdim=True)
    offset, radius = offsets.gather(1, nearest)[:, 0], radii.expand_as(offsets).gather(1, nearest)[:, 0]
    largest, distance = layout.FINDER_RADII[1], offset.abs()
    near = (distance < (radius * 0.3).clamp(min=CELL * 0.72)) & (radius > 0) & (radius < largest * 1.2)
    unmarked = ~near & (distance < radius * 0.6) & (radius < largest * 1.8)
    heat = answers[:, layout.HEAT]
    errors = functional.binary_cross_entropy_with_logits(heat, near.float(), reduction="none")
    count = near.sum().clamp(min=1)
    guess = torch.complex(answers[:, layout.OFFSET_X], answers[:, layout.OFFSET_Y])[near] * CELL
    misplaced = ((guess - offset[near]).abs() / radius[near]).sum()
    missized = (answers[:, layout.RADIUS][near] - (radius[near] / CELL).log()).abs().sum()
    return {
        "heat": (errors * (heat.sigmoid() - near.float()).abs())[~unmarked].sum() / count,
        "place": (misplaced + missized) * 1.5 / count,
    }
