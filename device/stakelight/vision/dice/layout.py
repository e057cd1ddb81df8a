"""What the dice nets take and give. Training and the box both go by this file.

The reader looks along rays from a point, so turning a die only slides its picture along. One pass then tries every
way up, and the numeral in the middle is seen more finely than the outline.
"""

import math

import cv2
import numpy as np

from stakelight.vision.types import Image

# The finder gives these for each cell of the picture. Offsets are in cells, and the radius is a logarithm of cells.
CELL = 8
HEAT, OFFSET_X, OFFSET_Y, RADIUS, FINDER_OUTPUTS = range(5)
FINDER_RADII = (5.0, 26.0)
"""The dice that it looks for, in pixels. Larger ones are found in a halved picture."""
FINDER_PATCH = 4
FINDER_INPUTS = 3 * FINDER_PATCH**2

CROP = 108
CROP_RADIUS = 36
"""A die is scaled to this radius, in pixels, before it is read."""
RAYS, STEPS = 96, 32
RAY_LENGTH = 1.25
"""In the die's radii."""
BEARINGS = 12
"""The reader answers once for each of so many ways up."""

KINDS = (4, 6, 8, 10, 100, 12, 20)
FACES = {sides: tuple(range(0, 100, 10) if sides == 100 else range(1, sides + 1)) for sides in KINDS}
UNREADABLE = "?"
"""A logo, or a face that something covers."""
SIGNS = (
    *map(str, range(21)),
    *("00", "30", "40", "50", "60", "70", "80", "90"),
    *(f"{count} pips" for count in range(1, 7)),
    *(f"d4 {value}" for value in range(1, 5)),
    UNREADABLE,
)


def _names() -> list[tuple[int, int | None, str]]:
    names: list[tuple[int, int | None, str]] = [(10, 10, "0"), *((6, count, f"{count} pips") for count in FACES[6])]
    for sides, faces in FACES.items():
        form = {4: "d4 {}", 100: "{:02}"}.get(sides, "{}")
        names += [*((sides, face, form.format(face)) for face in faces), (sides, None, UNREADABLE)]
    return names


NAMES = _names()
"""All that a die can show: its sides, its face and the sign for it. A name's score is its kind's plus its sign's."""
NAME_KINDS = np.array([KINDS.index(sides) for sides, _, _ in NAMES])
NAME_SIGNS = np.array([SIGNS.index(sign) for _, _, sign in NAMES])

# The reader's outputs at each bearing. ARROWS are three pairs, along and across the bearing: to the top face's centre
# and to the die's, in radii, and the top face's lean, in radians. GROWTH is the logarithm of the error in the radius.
SIGN = slice(0, len(SIGNS))
KIND = slice(SIGN.stop, SIGN.stop + len(KINDS))
ARROWS = slice(KIND.stop, KIND.stop + 6)
IS_DIE, GROWTH, READER_OUTPUTS = range(ARROWS.stop, ARROWS.stop + 3)
FEATURES = 192
"""The last hidden layer, which follows those outputs."""
BEARING_WAYS = np.exp(1j * math.tau * np.arange(BEARINGS) / BEARINGS).astype(np.complex64)

_RAY_WAYS = np.exp(1j * math.tau * np.arange(RAYS) / RAYS).astype(np.complex64)
_REACHES = RAY_LENGTH * ((np.arange(STEPS) + 1) / STEPS) ** 1.25
_WEB = (_REACHES[:, None] * _RAY_WAYS).astype(np.complex64)
_LEAST_SPREAD = 4.0  # grey levels, so that a blank picture's noise is not blown up
_SHADES = np.sqrt(np.arange(256, dtype=np.float32)) * 0.25 - 2.5
"""The square root evens out dim and bright light."""


def finder_input(picture: Image) -> Image:
    """A channel for each colour of each pixel of a patch. OpenCV is slow to gather those itself."""
    rows, columns = picture.shape[0] // FINDER_PATCH, picture.shape[1] // FINDER_PATCH
    runs = picture.reshape(rows, FINDER_PATCH, -1).view(f"V{3 * FINDER_PATCH}")
    patches = runs.swapaxes(1, 2).copy().view(np.uint8).reshape(-1, FINDER_INPUTS)
    return cv2.LUT(cv2.transpose(patches), _SHADES).reshape(FINDER_INPUTS, rows, columns)


def unroll(picture: Image, centre: complex, right: complex, smoothing: int = cv2.INTER_LINEAR) -> Image:
    """A column for each ray from `centre`, clockwise from `right`, which is as long as the die's radius."""
    places = (_WEB * np.complex64(right) + np.complex64(centre)).view(np.float32).reshape(STEPS, RAYS, 2)
    return cv2.remap(picture, places, None, smoothing, None, cv2.BORDER_REPLICATE)


def reader_input(unrolled: Image, lean: complex) -> Image:
    """Three colours, and the lean that the die's place under the lens leads us to expect, at each step of each ray."""
    means, spreads = cv2.meanStdDev(unrolled[: STEPS * 3 // 4])
    gain = 1 / (math.hypot(*spreads.flat) / math.sqrt(3) + _LEAST_SPREAD)
    mix = np.eye(4) * gain
    mix[:3, 3:] = -gain * means
    planes = cv2.transform(unrolled.astype(np.float32), mix)
    planes[..., 3] = 3 * (lean * _RAY_WAYS.conj()).real
    return planes
