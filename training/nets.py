"""The nets, their export for cv2.dnn, and the way back."""

import copy
import warnings
from pathlib import Path

import onnx
import torch
from torch import Tensor, nn
from torch.nn import functional

from stakelight.base.errors import StakelightError
from stakelight.vision.cards import layout

WEIGHT_RMS = 0.08
"""The size of a loaded block's weights. Batch norm hides it from the output, but it sets how far a step moves them."""


class ConvBlock(nn.Module):
    """Convolution, batch norm and ReLU. The weight is a matrix because the Muon optimiser takes nothing else."""

    FOLDED_AT = 0
    """Where the convolution is in what `folded` gives."""

    def __init__(self, inputs: int, outputs: int, kernel: int = 3, stride: int = 1, padded: bool = True) -> None:
        super().__init__()
        self.shape, self.stride, self.padding = (outputs, kernel, kernel, inputs), stride, kernel // 2 * padded
        self.matrix = nn.Parameter(torch.randn(outputs, kernel * kernel * inputs) * 0.05)
        self.norm = nn.BatchNorm2d(outputs, momentum=0.03)

    def kernel(self) -> Tensor:
        return self.matrix.view(self.shape).permute(0, 3, 1, 2)

    def forward(self, x: Tensor) -> Tensor:
        return functional.relu(self.norm(functional.conv2d(x, self.kernel(), None, self.stride, self.padding)))

    def folded(self) -> nn.Module:
        conv = nn.Conv2d(self.shape[3], self.shape[0], self.shape[1], self.stride, self.padding, bias=False)
        conv.weight.data = self.kernel().contiguous()
        return nn.Sequential(nn.utils.fuse_conv_bn_eval(conv.eval(), self.norm), nn.ReLU())

    def unfold(self, kernel: Tensor, bias: Tensor) -> None:
        """Undo `folded`: in evaluation mode the block then gives what that convolution and a ReLU would."""
        matrix = kernel.permute(0, 2, 3, 1).flatten(1) if kernel.ndim == 4 else kernel
        scale = matrix.square().mean(1).sqrt().clamp(min=1e-6) / WEIGHT_RMS
        self.matrix.data = matrix / scale[:, None]
        self.norm.reset_running_stats()
        self.norm.weight.data, self.norm.bias.data = scale * (1 + self.norm.eps) ** 0.5, bias


class FinderNet(nn.Module):
    """Looks at strides 8, 16 and 32, so that one pass covers cards from a thumbnail to the whole picture."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(ConvBlock(layout.PATCH**2, 64, stride=2), ConvBlock(64, 32, 1))
        self.finer = ConvBlock(32, 32)
        self.middle = nn.Sequential(ConvBlock(32, 64, stride=2), ConvBlock(64, 64))
        self.coarse = nn.Sequential(
            ConvBlock(64, 96, stride=2), ConvBlock(96, 96), ConvBlock(96, 96), ConvBlock(96, 64, 1)
        )
        self.merge = nn.Sequential(ConvBlock(64, 64), ConvBlock(64, 32, 1))
        self.last = ConvBlock(32, 32)
        self.head = nn.Conv2d(32, layout.FINDER_CHANNELS, 1)
        self.head.weight.data *= 0.1
        self.head.state_dict()["bias"][[layout.INDEX_HEAT, layout.FACE_HEAT]] = -4

    def forward(self, x: Tensor) -> Tensor:
        fine = self.fine(x)
        fine = fine + self.finer(fine)
        middle = self.middle(fine)
        middle = self.merge(middle + functional.interpolate(self.coarse(middle), scale_factor=2.0))
        return self.head(self.last(fine + functional.interpolate(middle, scale_factor=2.0)))


class ReaderNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            ConvBlock(3 * layout.CROP_PATCH**2, 32),
            ConvBlock(32, 48, stride=2),
            ConvBlock(48, 48),
            ConvBlock(48, 64, stride=2),
            ConvBlock(64, 64),
            ConvBlock(64, 96, stride=2),
            ConvBlock(96, 96),
            ConvBlock(96, 128, 4, padded=False),
        )
        self.head = nn.Conv2d(128, layout.READER_OUTPUTS, 1)

    def forward(self, x: Tensor) -> Tensor:
        x = self.layers(x)
        return self.head(x) if self.training else torch.cat([self.head(x), x], 1)


class PipNet(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            ConvBlock(3 * layout.CROP_PATCH**2, 32, stride=2),
            ConvBlock(32, 32),
            ConvBlock(32, 48, stride=2),
            ConvBlock(48, 48),
            ConvBlock(48, 64, stride=2),
            nn.MaxPool2d(4),
        )
        self.head = nn.Conv2d(64, len(layout.SUITS), 1)

    def forward(self, x: Tensor) -> Tensor:
        return self.head(self.layers(x))


def load(net: nn.Module, path: Path) -> None:
    """Give a net the weights of a model that `export` wrote, and leave it in evaluation mode."""
    if not path.is_file():
        raise StakelightError(f"There is no {path}. Name a folder that holds finder.onnx, reader.onnx and pips.onnx.")
    weights = {
        weight.name.removesuffix(".16"): torch.tensor(onnx.numpy_helper.to_array(weight)).float()
        for weight in onnx.load(path).graph.initializer
    }
    for name, part in net.eval().named_modules():
        if isinstance(part, ConvBlock):
            part.unfold(*(weights[f"{name}.{part.FOLDED_AT}.{key}"] for key in ("weight", "bias")))
        elif isinstance(part, nn.Conv2d):
            part.load_state_dict({key: weights[f"{name}.{key}"].view_as(own) for key, own in part.state_dict().items()})


def calibrate(net: nn.Module, sample: Tensor) -> None:
    """Ready a loaded net for training: its batch norms take on a sample's statistics, and its output stays the same."""

    def adopt(norm: nn.BatchNorm2d, inputs: tuple[Tensor]) -> None:
        variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
        scale = norm.weight.data / (1 + norm.eps) ** 0.5
        norm.running_mean, norm.running_var = mean, variance
        norm.weight.data, norm.bias.data = scale * (variance + norm.eps).sqrt(), norm.bias.data + scale * mean

    hooks = [part.norm.register_forward_pre_hook(adopt) for part in net.modules() if isinstance(part, ConvBlock)]
    with torch.no_grad():
        net(sample)
    for hook in hooks:
        hook.remove()
    net.train()


def _fold(net: nn.Module) -> None:
    for name, child in net.named_children():
        if isinstance(child, ConvBlock):
            setattr(net, name, child.folded())
        else:
            _fold(child)


def averaged(versions: list[nn.Module], shares: list[float]) -> nn.Module:
    """The weighted mean of nets that came from one start, ready to export. Their batch norms are folded in first."""
    plain = [copy.deepcopy(net).eval() for net in versions]
    for net in plain:
        _fold(net)
    weights = torch.stack([nn.utils.parameters_to_vector(net.parameters()) for net in plain])
    nn.utils.vector_to_parameters(torch.tensor(shares) @ weights, plain[0].parameters())
    return plain[0]


def _halve_weights(path: Path) -> None:
    """Store weights in 16 bits. OpenCV widens them once, as it loads the model."""
    model = onnx.load(path)
    for weight in model.graph.initializer:
        if len(weight.dims) > 1:
            name = weight.name
            weight.CopyFrom(
                onnx.numpy_helper.from_array(onnx.numpy_helper.to_array(weight).astype("float16"), f"{name}.16")
            )
            model.graph.node.insert(0, onnx.helper.make_node("Cast", [weight.name], [name], to=onnx.TensorProto.FLOAT))
    onnx.save(model, path)


def export(net: nn.Module, path: Path) -> None:
    if isinstance(net, FinderNet):
        example, free = torch.zeros(1, layout.PATCH**2, 64, 64), {2: "rows", 3: "columns"}
    else:
        side = layout.CROP // layout.CROP_PATCH
        example, free = torch.zeros(1, 3 * layout.CROP_PATCH**2, side, side), {}
    export_net(net, example, free, path)


def export_net(net: nn.Module, example: Tensor, free: dict[int, str], path: Path) -> None:
    """`free` names the axes of the example that may have any length."""
    plain = copy.deepcopy(net).cpu().eval()
    _fold(plain)
    with warnings.catch_warnings():
        # The newer exporter starts at operator set 18, which is more than OpenCV 4.10 reads reliably.
        warnings.simplefilter("ignore", DeprecationWarning)
        names = {"input_names": ["x"], "output_names": ["y"], "dynamic_axes": {"x": free, "y": free}}
        torch.onnx.export(plain, (example,), path, **names, opset_version=13, dynamo=False)
    _halve_weights(path)
    print(f"Wrote {path}")
