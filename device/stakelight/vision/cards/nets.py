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
HALVE_ABOVE_PX = (18, 128)
"""A rank sign taller than these is sampled at twice, then four times, the crop's size."""
NEAREST_ABOVE_PX = 44
"""The samples of a taller one lie over a pixel apart, so they are not interpolated."""
MIRROR_TWINS = {"A": "47", "T": "7", "Q": "9", "8": "369B", "D": "Q", "10": "Q"}
"""Signs that the reader can take a mirror image for, and the signs whose mirror images they may be."""
NO_TWIN = dict.fromkeys(MIRROR_TWINS, 0.9995) | {"D": 0.95, "10": 0.9}
"""A sign with this chance needs no look in the mirror. The likest mirror image, a 4's, reaches 0.996 as an A."""
LEAST_TWIN = 0.9
"""The chance of those other signs, in the flipped crop, at which an index counts as mirrored."""
BOLD_TWINS = {"5": "6", "6": "5"}
"""Bold ink closes a 5's gap. Unless one of these is read `PLAINLY`, it must not turn into the other in thinner ink."""
PLAINLY = 0.999
LOPSIDED = ("2", "4", "5", "6", "7", "9", "10", "J", "B", "Q", "D", "K", "R")
"""Signs that tell which way round a picture is. A 3 does not, since it is the mirror image of a Swedish ace's E."""

_SIGNS = list(layout.SIGNS)
_NO_KNOWN_SIGN = np.eye(len(_SIGNS))[_SIGNS.index("other")]
_CROP_SIZE = layout.CROP / layout.CROP_SPAN
_SIGN_ROWS, _SIGN_COLUMNS = 36, 44
_AROUND = np.ones((3, 3), np.uint8)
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
class CardFace:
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
    flipped: str = ""
    """The sign that it surely is in a mirror, if it is unknown as it stands."""
    seen: tuple[Image, Pose] | None = None
    """The part of the reader's square that holds the rank sign, in grey, and where the index is in that."""

    @cached_property
    def likeliest(self) -> tuple[str, int]:
        """Its sign, and its suit's number."""
        return _SIGNS[self.signs.argmax()], int(self.suits.argmax())

    @cached_property
    def clarity(self) -> float:
        """The chance that it is an index and that both of its likeliest names are right."""
        sign, suit = self.likeliest
        return self.is_index * float(self.signs[_SIGNS.index(sign)] * (1 if sign == "joker" else self.suits[suit]))


def _load(path: Path) -> cv2.dnn.Net:
    try:
        return cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))
    except (OSError, cv2.error) as error:
        raise StakelightError(f"The card model {path} is missing or damaged. Install Stakelight again.") from error


def _sigmoid(logit: float) -> float:
    return 0.5 + 0.5 * math.tanh(logit / 2)


def softmax(logits: Image) -> Image:
    powers: Image = np.exp(logits - logits[logits.argmax()])
    powers /= np.add.reduce(powers)
    return powers


def _peaks(output: Image, heat: int, least: float) -> list[tuple[complex, list[float]]]:
    """The middle of each cell that is hotter than those around it, and all of its channels, the hottest first."""
    logits = output[heat]
    rows, columns = (logits >= cv2.max(cv2.dilate(logits, _AROUND), math.log(least / (1 - least)))).nonzero()
    peaks = zip((columns + 0.5 + (rows + 0.5) * 1j).tolist(), output[:, rows, columns].T.tolist(), strict=True)
    return sorted(peaks, key=lambda peak: -peak[1][heat])[:MOST_PEAKS]


class Finder:
    def __init__(self, models: Path) -> None:
        self._net = _load(models / "finder.onnx")

    def find(self, grey: Image, scale: float, origin: complex) -> tuple[list[Pose], list[CardFace]]:
        """Search a part of a grey picture, which begins at `origin`. Answers, best first, are scaled by `scale`."""
        below, beside = (-side % layout.MULTIPLE for side in grey.shape)
        grey = cv2.copyMakeBorder(grey, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        rows, columns = (side // layout.PATCH for side in grey.shape)
        patches = grey.reshape(rows, layout.PATCH, columns, layout.PATCH).transpose(1, 3, 0, 2).reshape(-1, columns)
        self._net.setInput(cv2.LUT(patches, _LOG).reshape(1, -1, rows, columns))
        output = self._net.forward()[0]

        def place(middle: complex, shift: list[float]) -> complex:
            return (origin + (middle + complex(*shift)) * layout.STRIDE) * scale

        poses: list[Pose] = []
        for middle, cell in _peaks(output, layout.INDEX_HEAT, LEAST_INDEX_HEAT):
            up, size = complex(*cell[layout.INDEX_UP]), math.exp(cell[layout.INDEX_LOG_SIZE]) * layout.INDEX_UNIT
            right = 1j * up / abs(up) * size * scale
            to_centre = complex(*cell[layout.INDEX_TO_CENTRE]) * layout.CENTRE_UNIT * right
            pose = Pose(place(middle, cell[layout.INDEX_SHIFT]), right, to_centre, _sigmoid(cell[layout.INDEX_HEAT]))
            if all(abs(pose.place - other.place) > SAME_PEAK_SIZES * other.size for other in poses):
                poses.append(pose)
        faces: list[CardFace] = []
        for middle, cell in _peaks(output, layout.FACE_HEAT, LEAST_FACE_HEAT):
            height = math.exp(cell[layout.FACE_LOG_SIZE]) * layout.FACE_UNIT * scale
            face = CardFace(place(middle, cell[layout.FACE_SHIFT]), height, _sigmoid(cell[layout.FACE_HEAT]))
            if not any(other.holds(face.centre) for other in faces):
                faces.append(face)
        return poses, faces


class Reader:
    def __init__(self, models: Path) -> None:
        self._net = _load(models / "reader.onnx")
        self.fingerprint = hashlib.sha256((models / "reader.onnx").read_bytes()).hexdigest()[:12]

    def read(self, image: Image, pose: Pose, *, vouched: bool = False) -> Corner:
        """Read one index, and correct its pose. If its card is `vouched` for, no mirror image is suspected."""
        output = _run(self._net, crop := upright(image, pose))
        across, down, cosine, sine, zoom = (max(-MOST_FIX, min(fix, MOST_FIX)) for fix in output[layout.FIX].tolist())
        turn = math.atan2(sine, cosine)
        shift, twist = complex(across, down) * pose.right, cmath.exp(complex(zoom, turn))
        in_crop = Pose((complex(*layout.CROP_ANCHOR) + shift / pose.right) * _CROP_SIZE, twist * _CROP_SIZE, 0, 0)
        pose = Pose(pose.place + shift, pose.right * twist, pose.to_centre - shift, pose.heat)
        is_index, signs = _sigmoid(output[layout.IS_INDEX]), softmax(output[layout.SIGN])
        sign, flipped = _SIGNS[signs.argmax()] if is_index >= LEAST_INDEX else "", ""
        if not vouched and (sign == "other" or (sign in MIRROR_TWINS and signs.max() < NO_TWIN[sign])):
            chances = self._flipped(image, pose)
            if twin := sum(chances[_SIGNS.index(own)] for own in MIRROR_TWINS.get(sign, "")) >= LEAST_TWIN:
                signs = _NO_KNOWN_SIGN
            if (twin or sign == "other") and chances.max() >= LEAST_TWIN:
                flipped = _SIGNS[chances.argmax()]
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
            flipped,
            (cv2.cvtColor(crop[:_SIGN_ROWS, :_SIGN_COLUMNS], cv2.COLOR_BGR2GRAY), in_crop) if sign else None,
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
    means, deviations = cv2.meanStdDev(square)
    planes = square.reshape(side, patch, side, patch, 3).transpose(4, 1, 3, 0, 2).reshape(3, -1).astype(np.float32)
    planes -= means.astype(np.float32)
    planes *= 1 / (cv2.norm(deviations) / math.sqrt(3) + layout.CROP_FLOOR)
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
    flags = (cv2.INTER_NEAREST if pose.size > NEAREST_ABOVE_PX else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP
    crop = cv2.warpAffine(image, warp, (side, side), flags=flags, borderMode=cv2.BORDER_REPLICATE)
    for _ in range(halvings):
        crop = halve(crop)
    return crop
