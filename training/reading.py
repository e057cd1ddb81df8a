"""The reader's crops and its loss. A pose is an index's x, y, up x, up y and size, one for each scene."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from stakelight.vision.cards import layout
from training.pool import Batch, relight
from training.scenes import SIZE, Label

LEGIBLE = 7.0
"""The shortest rank sign, in pixels, that the reader is asked to learn from."""


def _axes(poses: Tensor) -> tuple[Tensor, Tensor]:
    """One size to the right and one size down, as the index reads."""
    up = poses[..., 2:4] * poses[..., 4:5]
    return torch.stack([-up[..., 1], up[..., 0]], -1), -up


def shaken(indices: Tensor) -> Tensor:
    """One true index of each scene, placed as roughly as the finder would, and now and then quite wrongly."""
    count = len(indices)
    draws = torch.rand(count, indices.shape[1] + 2, device=indices.device)
    pick = (draws[:, 2:] * (indices[..., Label.SIZE] >= LEGIBLE * 0.8)).argmax(1)
    poses = indices[torch.arange(count, device=indices.device), pick, :5]
    error = torch.randn(count, 4, device=poses.device) * (0.04 + 0.14 * draws[:, :1])
    wrong = (draws[:, 1] < 0.16).float()
    anyhow = torch.rand(count, 2, device=poses.device)
    error[:, 2] += wrong * torch.where(anyhow[:, 0] < 0.6, (anyhow[:, 1] * 4).floor() / 4, anyhow[:, 1]) * math.tau
    error[:, :2] *= 1 + wrong[:, None] * 1.5
    error[:, 3] *= 1 + wrong * 0.8
    error[:, 1] += (draws[:, 1] < 0.025) * 1.1
    right, down = _axes(poses)
    up = functional.normalize(right * error[:, 2:3].sin() - down * error[:, 2:3].cos(), dim=-1)
    place = poses[:, :2] + right * error[:, :1] + down * error[:, 1:2]
    return torch.cat([place, up, poses[:, 4:] * error[:, 3:].exp()], -1)


def nudged(poses: Tensor) -> Tensor:
    """The same poses a little off, so that no proposal is seen twice alike."""
    error = torch.randn(len(poses), 5, device=poses.device) * 0.06
    up = functional.normalize(poses[:, 2:4] + error[:, 2:4], dim=-1)
    return torch.cat([poses[:, :2] + error[:, :2] * poses[:, 4:], up, poses[:, 4:] * error[:, 4:].exp()], -1)


def at_an_index(guesses: Tensor, indices: Tensor) -> Tensor:
    """Which of each scene's guesses are at an index that is mostly in view."""
    indices = indices[:, None]
    distance = (guesses[:, :, None, :2] - indices[..., :2]).norm(dim=-1)
    return ((distance < indices[..., Label.SIZE] * 0.6) & (indices[..., Label.SEEN] > 0.5)).any(2)


def mistaken(guesses: Tensor, batch: Batch) -> Tensor:
    """Of each scene's guesses, the strongest that is at no whole index: the finder's hardest mistake."""
    right = at_an_index(guesses, batch.indices)
    return guesses[torch.arange(len(guesses), device=guesses.device), right.int().argmin(1)]


def crops(batch: Batch, poses: Tensor) -> Tensor:
    along = (torch.arange(2 * layout.CROP, device=poses.device) + 0.5) * (layout.CROP_SPAN / 2 / layout.CROP)
    right, down = (axis[:, None, None] for axis in _axes(poses))
    across, below = (along - layout.CROP_ANCHOR[0])[:, None], (along - layout.CROP_ANCHOR[1])[:, None, None]
    grid = (poses[:, None, None, :2] + right * across + down * below) * (2 / SIZE) - 1
    pixels = functional.grid_sample(batch.pixels, grid, padding_mode="border", align_corners=False)
    return functional.avg_pool2d(pixels, 2)


def reader_input(pixels: Tensor) -> Tensor:
    pixels = relight(pixels)
    pixels = pixels - pixels.mean((2, 3), keepdim=True)
    pixels = pixels / (pixels.square().mean((1, 2, 3), keepdim=True).sqrt() + layout.CROP_FLOOR)
    return functional.pixel_unshuffle(pixels, layout.CROP_PATCH).contiguous(memory_format=torch.channels_last)


def reader_loss(output: Tensor, poses: Tensor, indices: Tensor) -> tuple[dict[str, Tensor], dict[str, Tensor]]:
    """The losses, and the shares of whole indices that were read rightly."""
    distance = (poses[:, None, :2] - indices[..., :2]).norm(dim=-1) / indices[..., Label.SIZE].clamp(min=1e-3)
    distance, nearest = (distance + 0.2 * (1 - indices[..., Label.SEEN])).min(1)
    true = indices[torch.arange(len(poses), device=poses.device), nearest]
    (right, down), size, seen = _axes(poses), poses[:, 4].clamp(min=1), true[:, Label.SEEN]
    shift, up = (true[:, :2] - poses[:, :2]) / size[:, None] ** 2, true[:, 2:4]
    turn = torch.atan2((up * right).sum(1), -(up * down).sum(1))
    zoom = (true[:, Label.SIZE].clamp(min=1) / size).log()
    fix = torch.stack([(shift * right).sum(1), (shift * down).sum(1), turn.cos(), turn.sin(), zoom], 1)

    legible = true[:, Label.SIZE] >= LEGIBLE * 0.8
    aimed = (distance < 0.55) & (turn.abs() < 0.55) & (zoom.abs() < 0.45) & legible
    whole = aimed & (seen >= 0.8)
    nothing = (distance > 0.85) | (turn.abs() > 1.0) | (zoom.abs() > 0.8) | (seen < 0.5)
    near = (distance < 1.3) & (zoom.abs() < 0.8) & (seen >= 0.7) & legible
    far = (distance > 1.6) | (zoom.abs() > 1.1) | (seen < 0.45)
    # Half-covered indices are read too, so that the reader learns how unsure to be of them.
    readable, suited = aimed & (seen >= 0.4), true[:, Label.SUIT] >= 0

    def mean(values: Tensor, among: Tensor) -> Tensor:
        return (values * among).sum() / among.sum().clamp(min=1)

    suit, sign = true[:, Label.SUIT].long().clamp(min=0), true[:, Label.SIGN].long()
    is_index = functional.binary_cross_entropy_with_logits(output[:, layout.IS_INDEX], whole.float(), reduction="none")
    is_near = functional.binary_cross_entropy_with_logits(output[:, layout.IS_NEAR], near.float(), reduction="none")
    losses = {
        "index": 3 * mean(is_index, whole | nothing),
        "suit": 2 * mean(functional.cross_entropy(output[:, layout.SUIT], suit, reduction="none"), readable & suited),
        "sign": mean(functional.cross_entropy(output[:, layout.SIGN], sign, reduction="none"), readable),
        "fix": mean((output[:, layout.FIX] - fix).abs().sum(1), near) * 1.5,
        "near": 0.5 * mean(is_near, near | far),
    }
    return losses, {
        "suits right": mean(output[:, layout.SUIT].argmax(1) == suit, whole & suited),
        "signs right": mean(output[:, layout.SIGN].argmax(1) == sign, whole),
    }
