"""Runs the two nets: the finder proposes places, and the reader looks at one."""

import hashlib
import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from stakelight.base.errors import StakelightError
from stakelight.vision.dice import layout
from stakelight.vision.frames import halve
from stakelight.vision.types import Image

MODELS = Path(__file__).parent / "models"
LEAST_HEAT = 0.33
MOST_SPOTS = 40
SAME_PLACE, SAME_SIZE = 0.7, 0.75
"""Two proposals are one if they are within so many radii, and the smaller is at least that share of the larger."""
LARGEST_SEARCH = 1300
"""A die 50 px wide survives two halvings. Only a picture whose longer side is then over this is halved again."""
EASY_RADIUS = 7
"""In the pixels searched. Dice a quarter smaller than this are still found."""
SMALLEST_LEVEL = 24  # pixels
MARGIN = 8  # pixels around each level, so that a die at its edge does not run into the next
SHAPE_MULTIPLE = 2 * layout.CELL
MOST_PIXELS_AT_ONCE = 250_000
"""OpenCV keeps 43 bytes for each pixel of its largest pass, so more than this is searched in two halves."""
SEAM = 64
"""How many pixels each half reaches into the other: about as far as the finder sees."""

_SHADES = layout.finder_input(np.arange(256, dtype=np.uint8).reshape(1, 1, 256, 1)).ravel()


@dataclass(frozen=True)
class Circle:
    """A circle in the picture, in pixels. Places are complex numbers, x + iy, with y running down."""

    centre: complex
    radius: float

    def gap(self, other: "Circle") -> float:
        """Between the centres, in the larger one's radii."""
        return abs(self.centre - other.centre) / max(self.radius, other.radius)


@dataclass(frozen=True)
class Look:
    """What the reader makes of one place. `is_die` is a logit, and so are the scores of `layout.NAMES`."""

    is_die: float
    scores: Image
    spot: Circle
    top: complex
    lean: complex
    features: Image
    """The last hidden layer, with a column for each bearing."""


def _load(path: Path) -> cv2.dnn.Net:
    try:
        return cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))
    except (OSError, cv2.error) as error:
        raise StakelightError(f"The dice model {path} is missing or damaged. Install Stakelight again.") from error


class Pyramid:
    """A picture at full size, at half, at a quarter and so on."""

    def __init__(self, image: Image) -> None:
        self.levels = [image]
        while min(self.levels[-1].shape[:2]) >= 2 * SMALLEST_LEVEL:
            self.levels.append(halve(self.levels[-1]))

    def crop(self, spot: Circle) -> Image:
        """The square that the reader looks in, with the spot in its middle at the usual size."""
        level = min(max(0, math.floor(math.log2(spot.radius / layout.CROP_RADIUS) + 0.4)), len(self.levels) - 1)
        step = spot.radius / layout.CROP_RADIUS / 2**level
        first = (spot.centre + 0.5 + 0.5j) / 2**level - (0.5 + step * (layout.CROP - 1) / 2) * (1 + 1j)
        warp = np.array([[step, 0, first.real], [0, step, first.imag]])
        flags = (cv2.INTER_CUBIC if step < 1 else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(self.levels[level], warp, (layout.CROP,) * 2, None, flags, cv2.BORDER_REPLICATE)


class Finder:
    def __init__(self, models: Path) -> None:
        self._net = _load(models / "dice-finder.onnx")

    def find(self, pyramid: Pyramid, side: int, radius: float = 0) -> dict[Circle, float]:
        """Each place, likeliest first, with the logit of its being a die.

        A picture longer than `side` pixels is halved first, once or twice, and again while dice of that `radius`
        would still be easy to find.
        The levels are searched side by side, since OpenCV plans a net anew for each shape.
        """
        sides = [max(level.shape) for level in pyramid.levels]
        first = next((at for at, length in enumerate(sides) if length <= (side if at < 2 else LARGEST_SEARCH)), None)
        if first is None or min(pyramid.levels[first].shape[:2]) < SMALLEST_LEVEL:
            return {}
        while first + 1 < len(sides) and radius / 2 ** (first + 1) >= EASY_RADIUS:
            first += 1
        sheet, corners = _side_by_side(pyramid.levels[first:])
        answers = self._search(sheet)
        rows, columns = np.nonzero(answers[layout.HEAT] > math.log(LEAST_HEAT / (1 - LEAST_HEAT)))
        spots: dict[Circle, float] = {}
        for at in np.argsort(-answers[layout.HEAT, rows, columns])[: 20 * MOST_SPOTS]:
            cell = answers[:, rows[at], columns[at]].tolist()
            place = complex(columns[at] + 0.5 + cell[layout.OFFSET_X], rows[at] + 0.5 + cell[layout.OFFSET_Y])
            for level, corner in enumerate(corners, first):
                inside, (height, width) = place * layout.CELL - corner, pyramid.levels[level].shape[:2]
                if 0 <= inside.real <= width and 0 <= inside.imag <= height:
                    radius = math.exp(cell[layout.RADIUS]) * layout.CELL
                    spot = Circle(inside * 2**level - 0.5 - 0.5j, radius * 2**level)
                    if not any(_alike(spot, other) for other in spots):
                        spots[spot] = cell[layout.HEAT]
            if len(spots) == MOST_SPOTS:
                break
        return spots

    def _search(self, sheet: Image) -> Image:
        if sheet[..., 0].size <= MOST_PIXELS_AT_ONCE:
            return self._pass(sheet)
        half = sheet.shape[1] // (2 * SHAPE_MULTIPLE) * SHAPE_MULTIPLE
        width = sheet.shape[1] - half + SEAM
        left = self._pass(sheet[:, :width])[..., : half // layout.CELL].copy()
        return np.dstack([left, self._pass(sheet[:, -width:])[..., SEAM // layout.CELL :]])

    def _pass(self, part: Image) -> Image:
        self._net.setInput(cv2.LUT(np.vstack(cv2.split(part)), _SHADES).reshape(1, 3, *part.shape[:2]))
        return np.asarray(self._net.forward()[0])


def _alike(one: Circle, other: Circle) -> bool:
    return one.gap(other) < SAME_PLACE and SAME_SIZE < one.radius / other.radius < 1 / SAME_SIZE


def _side_by_side(levels: list[Image]) -> tuple[Image, list[complex]]:
    """One picture with the smaller levels in a column beside the first, and where each begins."""
    framed = [cv2.copyMakeBorder(level, MARGIN, MARGIN, MARGIN, MARGIN, cv2.BORDER_REPLICATE) for level in levels]
    height = max(len(framed[0]), sum(map(len, framed[1:])))
    width = sum(level.shape[1] for level in framed[:2])
    sheet = np.zeros((height - height % -SHAPE_MULTIPLE, width - width % -SHAPE_MULTIPLE, 3), np.uint8)
    corners, x, y = [], 0, 0
    for level in framed:
        sheet[y : y + len(level), x : x + level.shape[1]] = level
        corners.append(complex(x + MARGIN, y + MARGIN))
        x, y = framed[0].shape[1], y + len(level) if x else 0
    return sheet, corners


class Reader:
    def __init__(self, models: Path) -> None:
        path = models / "dice-reader.onnx"
        self._net = _load(path)
        self.fingerprint = hashlib.sha256(path.read_bytes()).hexdigest()[:12]

    def look(self, pyramid: Pyramid, spot: Circle, aim: complex, turn: complex, expected_lean: complex) -> Look:
        """Look along rays from `aim`, the first of them towards `turn`, whose length scales them."""
        middle, scale = (layout.CROP - 1) / 2 * (1 + 1j), layout.CROP_RADIUS / spot.radius
        rays = layout.unroll(pyramid.crop(spot), middle + (aim - spot.centre) * scale, turn * layout.CROP_RADIUS)
        way, right = turn / abs(turn), turn * spot.radius
        self._net.setInput(layout.reader_input(rays[None], np.array([expected_lean / way])))
        answers = self._net.forward().reshape(-1, layout.BEARINGS).astype(np.float64)
        means, pairs = answers.mean(axis=1), answers[layout.ARROWS]
        signs = np.logaddexp.reduce(answers[layout.SIGN], axis=1)
        top, centre, lean = ((pairs[0::2] + 1j * pairs[1::2]) @ layout.BEARING_WAYS / layout.BEARINGS).tolist()
        return Look(
            float(means[layout.IS_DIE]),
            signs[layout.NAME_SIGNS] + means[layout.KIND][layout.NAME_KINDS],
            Circle(aim + centre * right, abs(right) * math.exp(means[layout.GROWTH])),
            aim + top * right,
            lean * way,
            answers[layout.READER_OUTPUTS :],
        )
