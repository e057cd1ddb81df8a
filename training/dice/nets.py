"""The dice finder and reader, and their export for cv2.dnn."""

import copy
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn import functional

from stakelight.vision.dice import layout
from training.nets import ConvBlock
from training.rows import Windows, linear


class Ring(ConvBlock):
    """A block whose columns are rays, so that the last column lies next to the first."""

    FOLDED_AT = 1

    def __init__(self, inputs: int, outputs: int, rays: int = 3, steps: int = 3, stride: int = 1) -> None:
        super().__init__(inputs, outputs)
        self.grid = torch.Size()
        """The steps and rays of its last input."""
        self.shape, self.stride, self.overlap = (outputs, steps, rays, inputs), stride, (rays - stride) // 2
        self.padding = (int(steps == 3), 0)  # type: ignore[assignment]
        self.matrix = nn.Parameter(torch.randn(outputs, rays * steps * inputs) * 0.05)
        self.wrap = Wrap(self.overlap, rays - stride - self.overlap)

    def forward(self, x: Tensor) -> Tensor:
        self.grid = x.shape[2:]
        return super().forward(self.wrap(x))

    def folded(self) -> nn.Module:
        conv = nn.Conv2d(self.shape[3], self.shape[0], self.shape[1:3], self.stride, self.padding, bias=False)
        conv.weight.data = self.kernel().contiguous()
        conv, places = nn.utils.fuse_conv_bn_eval(conv.eval(), self.norm), torch.arange(self.grid.numel())
        return nn.Sequential(Windows(self.wrap(places.view(1, 1, *self.grid))[0, 0], conv), linear(conv), nn.ReLU())


def _wrapped(x: Tensor, before: int, after: int) -> Tensor:
    return torch.cat([x[..., -before:]] * (before > 0) + [x, x[..., :after]], 3)


class _Wrapping(torch.autograd.Function):
    """PyTorch's own gradient of a slice changes the memory layout, which slows a step by a third."""

    @staticmethod
    def forward(context: Any, x: Tensor, before: int, after: int) -> Tensor:
        context.ends = before, after
        return _wrapped(x, before, after)

    @staticmethod
    def backward(context: Any, slopes: Tensor) -> tuple[Tensor, None, None]:
        before, after = context.ends
        own = slopes[..., before:-after].clone(memory_format=torch.channels_last)
        own[..., :after] += slopes[..., -after:]
        own[..., own.shape[3] - before :] += slopes[..., :before]
        return own, None, None


class Wrap(nn.Module):
    def __init__(self, before: int, after: int) -> None:
        super().__init__()
        self.before, self.after = before, after

    def forward(self, x: Tensor) -> Tensor:
        if not self.before + self.after:
            return x
        return _Wrapping.apply(x, self.before, self.after) if self.training else _wrapped(x, self.before, self.after)


class Reader(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.strokes = nn.Sequential(Ring(4, 32, 4, 3, 2), Ring(32, 64, stride=2))
        self.more_strokes = Ring(64, 64)
        self.shapes = Ring(64, 96, stride=2)
        self.more_shapes = Ring(96, 96)
        self.wedges = Ring(96, 128, 3, 4)
        self.whole = nn.Sequential(Ring(128, 160, layout.BEARINGS, 1), Ring(160, layout.FEATURES, 1, 1))
        head = nn.Conv2d(layout.FEATURES, layout.READER_OUTPUTS, 1)
        head.weight.data *= 0.1
        self.head: nn.Module = head

    def forward(self, x: Tensor) -> Tensor:
        x = self.strokes(x)
        x = self.shapes(x + self.more_strokes(x))
        x = self.whole(self.wedges(x + self.more_shapes(x)))
        return self.head(x) if self.training else torch.cat([self.head(x), x], 1)

    def for_rows(self) -> "Reader":
        """A copy to export. Once its blocks are folded, it takes one look as a table."""
        plain: Reader = copy.deepcopy(self).eval()
        plain(torch.zeros(1, 4, layout.STEPS, layout.RAYS))
        assert isinstance(plain.head, nn.Conv2d)
        plain.head = linear(plain.head)
        return plain


class Finder(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(ConvBlock(layout.FINDER_INPUTS, 32, 1), ConvBlock(32, 32, stride=2))
        self.finer = ConvBlock(32, 32)
        self.coarse = nn.Sequential(
            ConvBlock(32, 48, stride=2), ConvBlock(48, 48), ConvBlock(48, 48), ConvBlock(48, 32, 1)
        )
        self.last = ConvBlock(32, 32)
        self.head = nn.Conv2d(32, layout.FINDER_OUTPUTS, 1)
        self.head.weight.data *= 0.1
        self.head.state_dict()["bias"][layout.HEAT] = -4

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(x)
        fine = fine + self.finer(fine)
        return self.head(self.last(fine + functional.interpolate(self.coarse(fine), scale_factor=2.0)))
