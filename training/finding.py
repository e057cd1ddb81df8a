"""The finder's input, its loss, and its best guesses."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from stakelight.vision.cards import layout
from training.pool import Batch, relight
from training.scenes import SIZE, Label

CELLS = SIZE // layout.STRIDE
SMALLEST = 3.8
"""Rank signs shorter than this many pixels may be found or not."""


def finder_input(batch: Batch) -> Tensor:
    blue, green, red = batch.pixels.split(1, 1)
    grey = relight(0.114 * blue + 0.587 * green + 0.299 * red)
    patches = functional.pixel_unshuffle((grey + layout.LOG_FLOOR).log() - layout.LOG_MIDDLE, layout.PATCH)
    return patches.contiguous(memory_format=torch.channels_last)


def in_fours(finder: nn.Module, patches: Tensor) -> Tensor:
    """Run the finder on scenes joined two by two, or it would learn to rely on an edge always being near."""
    count, channels, side, _ = patches.shape
    joined = (
        patches.reshape(-1, 2, 2, channels, side, side)
        .permute(0, 1, 4, 2, 5, 3)
        .reshape(-1, 2 * side, 2 * side, channels)
    )
    output = finder(joined.permute(0, 3, 1, 2)).reshape(count // 4, -1, 2, CELLS, 2, CELLS)
    return output.permute(0, 2, 4, 1, 3, 5).reshape(count, -1, CELLS, CELLS)


def _middles(device: torch.device) -> Tensor:
    along = (torch.arange(CELLS, device=device) + 0.5) * layout.STRIDE
    return torch.stack(torch.meshgrid(along, along, indexing="xy"), -1).reshape(-1, 2)


def _heat_loss(
    logits: Tensor, places: Tensor, spread: Tensor, wanted: Tensor, unsure: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """The loss, and for each cell which thing it answers for and how much its answer counts."""
    distance = (places[:, :, None] - _middles(places.device)).square().sum(-1)
    nearest = distance.amin(2, keepdim=True).clamp(max=layout.STRIDE**2 / 2)
    bumps = ((nearest - distance) / (2 * spread[..., None] ** 2)).exp()
    heat, which = (bumps * wanted[..., None]).max(1)
    counts = ((bumps * unsure[..., None]).amax(1) < 0.05) | (heat > 0.3)
    focus = (logits.sigmoid() - heat).square()
    loss = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none") * focus * counts
    share = bumps * (bumps > 0.3)
    share = share / share.sum(2, keepdim=True).clamp(min=1) * wanted[..., None]
    things = wanted.sum().clamp(min=1)
    return loss.sum() / things, which, share.gather(1, which[:, None])[:, 0] / things


def _per_cell(table: Tensor, which: Tensor) -> Tensor:
    return table.gather(1, which[..., None].expand(-1, -1, table.shape[2]))


def _error(found: Tensor, true: Tensor, weight: Tensor) -> Tensor:
    return (functional.smooth_l1_loss(found, true, reduction="none", beta=0.05).sum(-1) * weight).sum()


def finder_loss(output: Tensor, batch: Batch) -> dict[str, Tensor]:
    cells, middles = output.flatten(2).transpose(1, 2), _middles(output.device)
    size, seen = batch.indices[..., Label.SIZE], batch.indices[..., Label.SEEN]
    wanted, spread = (seen >= 0.7) & (size >= SMALLEST), (size * 0.2).clamp(min=4.5)
    heat, which, weight = _heat_loss(
        cells[..., layout.INDEX_HEAT], batch.indices[..., :2], spread, wanted, (seen > 0.35) & ~wanted
    )
    true = _per_cell(batch.indices, which)
    place, up, size = true[..., :2], true[..., Label.UP_X : Label.UP_Y + 1], true[..., Label.SIZE, None].clamp(min=1)
    to_centre = (true[..., Label.CENTRE_X : Label.CENTRE_Y + 1] - place) / (size * layout.CENTRE_UNIT)
    right = torch.stack([-up[..., 1], up[..., 0]], -1)
    to_centre = torch.stack([(to_centre * right).sum(-1), -(to_centre * up).sum(-1)], -1)
    pose = (
        _error(
            cells[..., layout.INDEX_SHIFT], (place - middles) / layout.STRIDE, weight * (8 / size[..., 0]).clamp(max=1)
        )
        + _error(cells[..., layout.INDEX_UP], up, weight * 1.5)
        + _error(cells[..., layout.INDEX_LOG_SIZE, None], (size / layout.INDEX_UNIT).log(), weight * 1.5)
        + _error(cells[..., layout.INDEX_TO_CENTRE], to_centre, weight * 0.5)
    )

    places, size, seen = batch.faces[..., :2], batch.faces[..., 2], batch.faces[..., 3]
    wanted = (seen >= 0.8) & ((places - SIZE / 2).abs().amax(-1) < SIZE / 2 - size * 0.2)
    face, which, weight = _heat_loss(
        cells[..., layout.FACE_HEAT], places, (size * 0.07).clamp(min=6), wanted, (seen > 0.6) & ~wanted
    )
    true = _per_cell(batch.faces, which)
    face = face + _error(cells[..., layout.FACE_SHIFT], (true[..., :2] - middles) / layout.STRIDE, weight * 0.2)
    face = face + _error(
        cells[..., layout.FACE_LOG_SIZE, None], (true[..., 2:3].clamp(min=1) / layout.FACE_UNIT).log(), weight
    )
    return {"heat": heat * 2, "pose": pose, "face": face * 0.35}


def guesses(output: Tensor, count: int) -> Tensor:
    """The strongest peaks of each scene, as x, y, up x, up y, size and heat."""
    heat = output[:, layout.INDEX_HEAT, None]
    peaks = heat.masked_fill(heat < functional.max_pool2d(heat, 3, 1, 1), -99).flatten(1).topk(count).indices
    cells = _per_cell(output.flatten(2).transpose(1, 2), peaks)
    place = _middles(output.device)[peaks] + cells[..., layout.INDEX_SHIFT] * layout.STRIDE
    size = cells[..., layout.INDEX_LOG_SIZE, None].clamp(-1.3, 2).exp() * layout.INDEX_UNIT
    up = functional.normalize(cells[..., layout.INDEX_UP], dim=-1)
    return torch.cat([place, up, size, cells[..., layout.INDEX_HEAT, None].sigmoid()], -1)
