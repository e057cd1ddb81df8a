"""Runs the two nets: the finder proposes places, and the reader looks at one."""

import hashlib
import math
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import cv2
import numpy as np

from stakelight.base.errors import StakelightError
from stakelight.vision.dice import layout
from stakelight.vision.frames import halve, size_of
from stakelight.vision.types import Image

MODELS = Path(__file__).parent / "models"
LEAST_HEAT = 0.2
MOST_SPOTS = 200
LEAST_RADIUS = 13  # pixels
SAME_PLACE, SAME_SIZE = 0.7, 0.75
"""Two proposals are one if they are within so many radii, and the smaller is at least that share of the larger."""
LARGEST_SEARCH = 1300
"""A die 50 px wide survives two halvings. Only a picture whose longer side is then over this is halved again."""
EASY_RADIUS = 8
"""In the pixels searched. Dice a third smaller than this are still found, and those three times as large."""
SMALLEST_LEVEL = 24  # pixels
MARGIN = 8  # pixels around each level, so that a die at its edge does not run into the next
SHAPE_MULTIPLE = 2 * layout.CELL
MOST_PIXELS_AT_ONCE = 125_000
"""OpenCV keeps 43 bytes for each pixel of its largest pass, so more than this is searched in strips."""
SEAM = 64
"""How many pixels each strip reaches into the next: about as far as the finder sees."""

_EVENLY = np.full(layout.BEARINGS, 1 / layout.BEARINGS)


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
    """What the reader makes of one place. `is_die` is a logit, and `chances` are those of `layout.NAMES`."""

    is_die: float
    chances: Image
    spot: Circle
    top: complex
    lean: complex
    features: Image
    """The last hidden layer, as a mean over the bearings."""


class Shrunk(NamedTuple):
    picture: Image
    scale: float
    """How many of the whole picture's pixels each of its own is across."""


def _load(path: Path) -> cv2.dnn.Net:
    try:
        return cv2.dnn.readNetFromONNX(np.frombuffer(path.read_bytes(), np.uint8))
    except (OSError, cv2.error) as error:
        raise StakelightError(f"The dice model {path} is missing or damaged. Install Stakelight again.") from error


class Pyramid:
    """A picture at full size, at half, at a quarter and so on."""

    def __init__(self, image: Image) -> None:
        self.levels, self.size = [image], size_of(image)
        while min(self.levels[-1].shape[:2]) >= 2 * SMALLEST_LEVEL:
            self.levels.append(halve(self.levels[-1]))

    def first_level(self, side: int) -> int:
        """The level to search from. A picture longer than `side` pixels is halved, once or twice."""
        sides = [max(level.shape) for level in self.levels]
        fitting = (at for at, length in enumerate(sides) if length <= (side if at < 2 else LARGEST_SEARCH))
        return next(fitting, len(sides) - 1)

    def views(self, first: int) -> list[Shrunk]:
        """The levels from that one on, in which dice of any size can be found."""
        return [Shrunk(level, 2**at) for at, level in enumerate(self.levels)][first:]

    def view_for(self, radius: float) -> Shrunk:
        """The smallest picture in which dice of that radius are easy to find."""
        scale = max(1, radius / EASY_RADIUS)
        at = min(math.floor(math.log2(scale)), len(self.levels) - 1)
        return Shrunk(cv2.resize(self.levels[at], None, fx=2**at / scale, fy=2**at / scale), scale)

    def _nearest(self, spot: Circle) -> tuple[Image, Circle]:
        """The level in which a spot is of about the size that the reader learnt, and the spot there."""
        level = min(max(0, math.floor(math.log2(spot.radius / layout.CROP_RADIUS) + 0.4)), len(self.levels) - 1)
        return self.levels[level], Circle((spot.centre + 0.5 + 0.5j) / 2**level - 0.5 - 0.5j, spot.radius / 2**level)

    def crop(self, spot: Circle) -> Image:
        """A square with the spot in its middle at the usual size."""
        level, spot = self._nearest(spot)
        step = spot.radius / layout.CROP_RADIUS
        first = spot.centre - step * (layout.CROP - 1) / 2 * (1 + 1j)
        warp = np.array([[step, 0, first.real], [0, step, first.imag]])
        flags = (cv2.INTER_CUBIC if step < 1 else cv2.INTER_LINEAR) | cv2.WARP_INVERSE_MAP
        return cv2.warpAffine(level, warp, (layout.CROP,) * 2, None, flags, cv2.BORDER_REPLICATE)

    def rays(self, spot: Circle, turn: complex) -> Image:
        level, spot = self._nearest(spot)
        smoothing = cv2.INTER_CUBIC if spot.radius < layout.CROP_RADIUS else cv2.INTER_LINEAR
        return layout.unroll(level, spot.centre, turn * spot.radius, smoothing)


class MirroredPyramid(Pyramid):
    """For reading places as they would be in a mirror. Only those are flipped, since a whole frame takes 9 MB."""

    def __init__(self, pyramid: Pyramid) -> None:
        self.levels, self.size = pyramid.levels, pyramid.size

    def across(self, spot: Circle) -> Circle:
        return Circle(self.size.real - 1 - spot.centre.conjugate(), spot.radius)

    def _nearest(self, spot: Circle) -> tuple[Image, Circle]:
        level, spot = super()._nearest(self.across(spot))
        x, y, half = round(spot.centre.real), round(spot.centre.imag), math.ceil(1.5 * spot.radius)
        cut = cv2.flip(cv2.getRectSubPix(level, (2 * half + 1,) * 2, (x, y)), 1)
        return cut, Circle(half * (1 + 1j) - (spot.centre - complex(x, y)).conjugate(), spot.radius)


class DiceFinder:
    def __init__(self, models: Path) -> None:
        self._net = _load(models / "dice-finder.onnx")

    def find(self, views: list[Shrunk]) -> dict[Circle, float]:
        """Each place in those views of a picture, likeliest first, with the logit of its being a die.

        They are searched side by side, since OpenCV plans a net anew for each shape.
        """
        if min(views[0].picture.shape[:2]) < SMALLEST_LEVEL:
            return {}
        sheet, corners = _side_by_side([view.picture for view in views])
        answers = self._search(sheet)
        rows, columns = np.nonzero(answers[layout.HEAT] > math.log(LEAST_HEAT / (1 - LEAST_HEAT)))
        cells = answers[:, rows, columns].astype(np.float64)
        places = (columns + 0.5 + cells[layout.OFFSET_X] + 1j * (rows + 0.5 + cells[layout.OFFSET_Y])) * layout.CELL
        centres, radii = np.zeros_like(places), np.zeros(len(places))
        for (picture, scale), corner in zip(views, corners, strict=True):
            inside, (height, width) = places - corner, picture.shape[:2]
            own = (inside.real >= 0) & (inside.real <= width) & (inside.imag >= 0) & (inside.imag <= height)
            centres[own] = inside[own] * scale - 0.5 - 0.5j
            radii[own] = np.exp(cells[layout.RADIUS, own]) * layout.CELL * scale
        heat, found = np.where(radii >= LEAST_RADIUS, cells[layout.HEAT], -np.inf), dict[Circle, float]()
        while len(found) < MOST_SPOTS and np.isfinite(heat).any():
            best = heat.argmax()
            found[Circle(complex(centres[best]), float(radii[best]))] = float(heat[best])
            smaller, larger = np.minimum(radii, radii[best]), np.maximum(radii, radii[best])
            heat[(np.abs(centres - centres[best]) < SAME_PLACE * larger) & (smaller > SAME_SIZE * larger)] = -np.inf
        return found

    def _search(self, sheet: Image) -> Image:
        """In strips of one width."""
        width, count = sheet.shape[1], math.ceil(sheet[..., 0].size / MOST_PIXELS_AT_ONCE)
        if count == 1:
            return self._pass(sheet)
        step = math.ceil(width / count / SHAPE_MULTIPLE) * SHAPE_MULTIPLE
        wide, strips = min(width, step + (SEAM if count == 2 else 2 * SEAM)), []
        for left in range(0, width, step):
            start = min(max(0, left - SEAM), width - wide)
            answers = self._pass(sheet[:, start : start + wide])
            strips.append(answers[..., (left - start) // layout.CELL :][..., : step // layout.CELL].copy())
        return np.dstack(strips)

    def _pass(self, part: Image) -> Image:
        self._net.setInput(layout.finder_input(part)[None])
        return np.asarray(self._net.forward()[0])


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


class DiceReader:
    def __init__(self, models: Path) -> None:
        path = models / "dice-reader.onnx"
        self._net = _load(path)
        self.fingerprint = hashlib.sha256(path.read_bytes()).hexdigest()[:12]

    def look(self, pyramid: Pyramid, spot: Circle, aim: complex, turn: complex, expected_lean: complex) -> Look:
        """Look along rays from `aim`, the first of them towards `turn`, whose length scales them."""
        rays, way, right = pyramid.rays(Circle(aim, spot.radius), turn), turn / abs(turn), turn * spot.radius
        self._net.setInput(layout.reader_input(rays, expected_lean / way).reshape(-1, 4))
        answers = self._net.forward().astype(np.float64)
        means, signs = _EVENLY @ answers, answers[:, layout.SIGN]
        odds = (_EVENLY @ np.exp(signs - signs.max()))[layout.NAME_SIGNS] * np.exp(means[layout.KIND])[
            layout.NAME_KINDS
        ]
        top, centre, lean = ((_EVENLY * layout.BEARING_WAYS) @ answers[:, layout.ARROWS].view(complex)).tolist()
        return Look(
            float(means[layout.IS_DIE]),
            odds / odds.sum(),
            Circle(aim + centre * right, abs(right) * math.exp(means[layout.GROWTH])),
            aim + top * right,
            lean * way,
            means[layout.READER_OUTPUTS :],
        )
