"""Writes a convolution over a picture of fixed size as a matrix product, which cv2.dnn runs twice as fast.

The picture is then a table, with a row for each place, in reading order, and a column for each channel.
"""

from torch import Tensor, nn
from torch.nn import functional


class Windows(nn.Module):
    """Gives a row for each place of the output, which holds all that the kernel sees there."""

    numbers: Tensor

    def __init__(self, places: Tensor, conv: nn.Conv2d) -> None:
        """`places` is the grid of the input's row numbers."""
        super().__init__()
        down, across = map(int, conv.padding)
        padded = functional.pad(places, (across, across, down, down), value=-1)
        windows = padded.unfold(0, conv.kernel_size[0], conv.stride[0]).unfold(1, conv.kernel_size[1], conv.stride[1])
        self.register_buffer("numbers", windows.flatten().clamp(min=0).int())
        # Padding is multiplied away, because OpenCV 4.10 garbles a row of zeros that is joined on.
        self.inside = (windows >= 0).reshape(-1, 1).float() if down or across else None
        self.width, self.pointwise = conv.weight[0].numel(), (*conv.kernel_size, *conv.stride) == (1, 1, 1, 1)

    def forward(self, x: Tensor) -> Tensor:
        if self.pointwise:
            return x
        seen = x.index_select(0, self.numbers)
        return (seen if self.inside is None else seen * self.inside).reshape(-1, self.width)


def linear(conv: nn.Conv2d) -> nn.Linear:
    """What turns the rows that `Windows` gives into the convolution's."""
    layer = nn.Linear(conv.weight[0].numel(), conv.out_channels)
    layer.load_state_dict(conv.state_dict() | {"weight": conv.weight.permute(0, 2, 3, 1).flatten(1)})
    return layer
