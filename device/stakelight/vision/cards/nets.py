"""Runs the nets: the finder proposes corner indices, the reader reads each, and the pip net reads a card's middle."""

import cmath
import hashlib
import math
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path

import cv2
import numpy as np

from stakelight.base.errors import StakelightError
from stakelight.vision.cards import layout
from stakelight.vision.frames import halve
from stakelight.vision.types import Image

MODELS = Path(__file__).parent / "models"
LEAST_INDEX_HEAT = 0.2
LEAST_FACE_HEAT = 0.3
LEAST_INDEX = 0.3
"""Corners less likely than this to be an index have no vote."""
MOST_PEAKS = 48
SAME_PEAK_SIZES = 0.4
"""Proposals closer than this many heights of a rank sign are one."""
SAME_FACE_HEIGHTS = 0.3
MOST_FIX = 1.5
"""The reader was taught no larger correction, in sizes or in the log of the scale."""
HALVE_ABOVE_PX = (18, 44)
"""A rank sign taller than these is sampled at twice, then four times, the crop's size."""
MOST_SHAPES = 3
"""OpenCV plans a net anew when its input changes shape, so a copy is kept for each of the latest few."""
MIRROR_TWINS = {"A": ("4", "7"), "T": ("7",), "Q": ("9",), "8": ("3", "6", "9", "B")}
"""Signs that the reader can take a mirror image for, and the signs whose mirror images they may be."""
LEAST_TWIN = 0.9
"""The chance of those other signs, in the flipped crop, at which an index counts as mirrored."""
BOLD_TWINS = {"5": "6", "6": "5"}
"""Bold ink closes a 5's gap. Unless one of these is read `PLAINLY`, it must not turn into the other in thinner ink."""
PLAINLY = 0.999
LOPSIDED = ("2", "4", "5", "6", "7", "9", "10", "J", "B", "Q", "D", "K", "R")
"""Signs that tell which way round a picture is. A 3 does not, since it is the mirror image of a Swedish ace's E."""

_SIGNS = list(layout.SIGNS)
_NO_KNOWN_SIGN = np.eye(len(_SIGNS))[_SIGNS.index("other")]
_JOKER = _SIGNS.index("joker")
_LOG = (np.log(np.arange(256) + layout.LOG_FLOOR) - layout.LOG_MIDDLE).astype(np.float32)


@dataclass(frozen=True)
class Pose:
    """Where an index is, in pixels. Places and directions are complex numbers, x + iy, with y running down."""

    place: complex
    """The middle of the rank sign."""
    right: complex
    """Rightwards as the index reads, and as long as the rank sign is tall."""
    to_centre: complex
    """From `place` to the card's centre, roughly."""
    heat: float

    @property
    def size(self) -> float:
        return abs(self.right)

    @property
    def centre(self) -> complex:
        return self.place + self.to_centre


@dataclass(frozen=True)
class Face:
    """Something that looks like the uncovered face of a playing card, readable or not."""

    centre: complex
    height: float
    heat: float

    def holds(self, centre: complex) -> bool:
        """Whether a card with that centre is this one, give or take."""
        return abs(self.centre - centre) < SAME_FACE_HEIGHTS * self.height


@dataclass(frozen=True, eq=False)
class Corner:
    """What the reader makes of a pose: whether it is an index, and the chances of each suit and sign if it is."""

    pose: Pose
    is_index: float
    suits: Image
    signs: Image
    is_near: float
    misplaced: float
    """How far the crop was from where the reader would have it, in sizes and radians."""
    embedding: Image = field(default_factory=lambda: np.zeros(0))
    """How it looks to the reader's last layer."""
    mirrored: bool = False
    """Its sign is unknown as it stands, and surely a rank when flipped."""

    @cached_property
    def clarity(self) -> float:
        """The chance that it is an index and that both of its likeliest names are right."""
        return (
            self.is_index
            * float(self.signs.max())
            * (1.0 if self.signs.argmax() == _JOKER else float(self.suits.max()))
        )


def _load(path: Path) -> cv2.dnn.Net:
    try:
        return cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))
    except (OSError, cv2.error) as error:
        raise StakelightError(f"The card model {path} is missing or damaged. Install Stakelight again.") from error


def _sigmoid(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)


def softmax(logits: Image) -> Image:
    powers = np.exp(logits - logits.max())
    return np.asarray(powers / powers.sum())


def _peaks(logits: Image, least: float) -> list[tuple[int, int]]:
    peak = (logits > math.log(least / (1 - least))) & (logits >= cv2.dilate(logits, np.ones((3, 3), np.uint8)))
    rows, columns = np.nonzero(peak)
    return [(int(rows[at]), int(columns[at])) for at in np.argsort(-logits[rows, columns])[:MOST_PEAKS]]


class Finder:
    def __init__(self, models: Path) -> None:
        self._path = models / "finder.onnx"
        self._unused = [_load(self._path)]
        self._nets: dict[tuple[int, ...], cv2.dnn.Net] = {}

    def _net(self, shape: tuple[int, ...]) -> cv2.dnn.Net:
        if shape not in self._nets and len(self._nets) == MOST_SHAPES:
            self._unused.append(self._nets.pop(next(iter(self._nets))))
        net = self._nets.pop(shape, None) or (self._unused.pop() if self._unused else _load(self._path))
        self._nets[shape] = net
        return net

    def find(self, grey: Image, scale: float, origin: complex) -> tuple[list[Pose], list[Face]]:
        """Search a part of a grey picture, which begins at `origin`. Answers, best first, are scaled by `scale`."""
        below, beside = (-side % layout.MULTIPLE for side in grey.shape)
        grey = cv2.copyMakeBorder(grey, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        rows, columns = (side // layout.PATCH for side in grey.shape)
        patches = grey.reshape(rows, layout.PATCH, columns, layout.PATCH).transpose(1, 3, 0, 2).reshape(-1, columns)
        net = self._net(grey.shape)
        net.setInput(cv2.LUT(patches, _LOG).reshape(1, -1, rows, columns))
        output = net.forward()[0]

        def place(row: int, column: int, shift: slice) -> complex:
            cell = complex(column + 0.5, row + 0.5) + complex(*output[shift, row, column])
            return (origin + cell * layout.STRIDE) * scale

        poses: list[Pose] = []
        for row, column in _peaks(output[layout.INDEX_HEAT], LEAST_INDEX_HEAT):
            cell = output[:, row, column].tolist()
            up, size = complex(*cell[layout.INDEX_UP]), math.exp(cell[layout.INDEX_LOG_SIZE]) * layout.INDEX_UNIT
            right = 1j * up / abs(up) * size * scale
            to_centre = complex(*cell[layout.INDEX_TO_CENTRE]) * layout.CENTRE_UNIT * right
            pose = Pose(place(row, column, layout.INDEX_SHIFT), right, to_centre, _sigmoid(cell[layout.INDEX_HEAT]))
            if all(abs(pose.place - other.place) > SAME_PEAK_SIZES * other.size for other in poses):
                poses.append(pose)
        faces: list[Face] = []
        for row, column in _peaks(output[layout.FACE_HEAT], LEAST_FACE_HEAT):
            height = math.exp(output[layout.FACE_LOG_SIZE, row, column]) * layout.FACE_UNIT * scale
            face = Face(place(row, column, layout.FACE_SHIFT), height, _sigmoid(output[layout.FACE_HEAT, row, column]))
            if not any(other.holds(face.centre) for other in faces):
                faces.append(face)
        return poses, faces


class Reader:
    def __init__(self, models: Path) -> None:
        self._net = _load(models / "reader.onnx")
        self.fingerprint = hashlib.sha256((models / "reader.onnx").read_bytes()).hexdigest()[:12]

    def read(self, image: Image, pose: Pose, *, vouched: bool = False) -> Corner:
        """Read one index, and correct its pose. If its card is `vouched` for, no mirror image is suspected."""
        output = _run(self._net, upright(image, pose))
        across, down, cosine, sine, zoom = output[layout.FIX].clip(-MOST_FIX, MOST_FIX).tolist()
        turn = math.atan2(sine, cosine)
        shift = complex(across, down) * pose.right
        pose = Pose(pose.place + shift, pose.right * cmath.exp(complex(zoom, turn)), pose.to_centre - shift, pose.heat)
        is_index, signs = _sigmoid(output[layout.IS_INDEX]), softmax(output[layout.SIGN])
        sign, mirrored = _SIGNS[signs.argmax()] if is_index >= LEAST_INDEX else None, False
        if sign and not vouched and (sign == "other" or sign in MIRROR_TWINS):  # most signs need no second look
            flipped = dict(zip(_SIGNS, self._flipped(image, pose), strict=True))
            twin = sum(flipped[twin] for twin in MIRROR_TWINS.get(sign, ())) >= LEAST_TWIN
            signs = _NO_KNOWN_SIGN if twin else signs
            mirrored = (twin or sign == "other") and max(flipped[own] for own in LOPSIDED) >= LEAST_TWIN
        if sign in BOLD_TWINS and signs.max() < PLAINLY:
            thin = softmax(_run(self._net, _thinned(upright(image, pose)))[layout.SIGN])
            signs = (signs + thin) / 2 if thin[_SIGNS.index(BOLD_TWINS[sign])] > 0.5 else signs
        return Corner(
            pose,
            is_index,
            softmax(output[layout.SUIT]),
            signs,
            _sigmoid(output[layout.IS_NEAR]),
            math.hypot(across, down, turn, zoom),
            output[layout.EMBEDDING],
            bool(mirrored),
        )

    def _flipped(self, image: Image, pose: Pose) -> Image:
        """The chances of each sign in the index's mirror image."""
        # The rank sign is off the crop's middle, so the crop is moved for it to land there after the flip.
        beside = pose.place - (layout.CROP_SPAN - 2 * layout.CROP_ANCHOR[0]) * pose.right
        return softmax(_run(self._net, cv2.flip(upright(image, replace(pose, place=beside)), 1))[layout.SIGN])


class Pips:
    def __init__(self, models: Path) -> None:
        self._net = _load(models / "pips.onnx")

    def read(self, image: Image, centre: complex, height: float, right: complex) -> Image:
        """The chances of each suit, by the large pips alone."""
        return softmax(_run(self._net, middle(image, centre, height, right)))


def _run(net: cv2.dnn.Net, square: Image) -> Image:
    side, patch = layout.CROP // layout.CROP_PATCH, layout.CROP_PATCH
    planes = square.reshape(side, patch, side, patch, 3).transpose(4, 1, 3, 0, 2).astype(np.float32, order="C")
    planes = planes.reshape(3, -1)
    planes -= planes.mean(axis=1, keepdims=True)
    planes /= math.sqrt(np.square(planes).mean()) + layout.CROP_FLOOR
    net.setInput(planes.reshape(1, -1, side, side))
    return net.forward().reshape(-1).astype(np.float64)


def _thinned(crop: Image) -> Image:
    """With a pixel of paper grown into the ink, whether that is dark or light."""
    around = crop[8:48, 16:48, 1]
    grow = cv2.dilate if np.median(around) > around.mean() else cv2.erode
    return grow(crop, cv2.getStructuringElement(cv2.MORPH_CROSS, (3, 3)))


def middle(image: Image, centre: complex, height: float, right: complex) -> Image:
    """The pip net's square. `right` is rightwards as the card reads, at any length."""
    right *= height * layout.MIDDLE_SPAN / layout.CROP_SPAN / abs(right)
    anchor = complex(*layout.CROP_ANCHOR) - layout.CROP_SPAN * (0.5 + 0.5j)
    return upright(image, Pose(centre + anchor * right, right, 0, 0))


def upright(image: Image, pose: Pose) -> Image:
    """The reader's square. A large index is sampled finely and then averaged, or its grain would alias."""
    halvings = sum(pose.size > size for size in HALVE_ABOVE_PX)
    side = layout.CROP << halvings
    step = pose.right * layout.CROP_SPAN / side
    first = pose.place - complex(*layout.CROP_ANCHOR) * pose.right + (step - 1) * (0.5 + 0.5j)
    warp = np.array([[step.real, -step.imag, first.real], [step.imag, step.real, first.imag]])
    flags = (cv2.INTER_NEAREST if halvings == 2 else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(image, warp, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    for _ in range(halvings):
        crop = halve(crop)
    return crop
