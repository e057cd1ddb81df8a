"""The drawn tray's mat in either layout, and where a card goes on it."""

import random
from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
import PIL.Image

from stakelight.sim.art.pen import Colour, Pen
from stakelight.sim.art.sprites import Placement
from stakelight.sim.deck import HALVES, Half
from stakelight.vision.frames import decode
from stakelight.vision.types import Area, Image, Tray

WIDTH, HEIGHT = 1280, 720
CARD_HEIGHT = 340
LANE_CARD_HEIGHT = 200
STEP_HEIGHTS = 0.29
"""From one card of a hand to the next, which leaves its index showing."""

_EDGE_PX = 22
_HALF_COLOURS: dict[str, tuple[Colour, Colour]] = {
    "safe": ((32, 82, 72), (84, 138, 122)),
    "unsafe": ((92, 44, 50), (152, 96, 98)),
}
_LANE_COLOURS = (40, 56, 84), (96, 118, 154)


@dataclass(frozen=True)
class Mat:
    """Two halves, or with `lanes` the layout for that many seats."""

    lanes: int = 0

    @property
    def card_height(self) -> int:
        return min(LANE_CARD_HEIGHT, round(1.16 * WIDTH / (self.lanes + 2))) if self.lanes else CARD_HEIGHT

    def half_spot(self, half: Half, chance: random.Random) -> Placement:
        spread = chance.uniform
        if not self.lanes:
            middle = WIDTH * (0.255 if half == "safe" else 0.745)
            return Placement(middle + spread(-45, 45), HEIGHT * 0.47 + spread(-30, 30), spread(-16, 16))
        left, top, right, bottom = _pixels(Tray(halves=HALVES, lanes=self.lanes).half_areas[half])
        return Placement((left + right) / 2 + spread(-3, 3), (top + bottom) / 2 + spread(-36, 6), spread(-5, 5))

    def lane_spot(self, lane: int, place: int, chance: random.Random) -> Placement | None:
        """For the card at a place in a hand, counting from 0, or None if that is off the mat.

        The dealer's first card lies clear of the rest, so that it can be turned over.
        """
        down = 0.5 + STEP_HEIGHTS * place + (1.04 - STEP_HEIGHTS if lane == 0 and place else 0)
        y = _EDGE_PX + down * self.card_height
        if y + self.card_height / 2 > HEIGHT:
            return None
        return Placement((lane + 0.5) * WIDTH / (self.lanes + 2) + chance.uniform(-4, 4), y, chance.uniform(-3, 3))


def _pixels(area: Area) -> Area:
    return area[0] * WIDTH, area[1] * HEIGHT, area[2] * WIDTH, area[3] * HEIGHT


def draw_mat(mat: Mat) -> Image:
    """A new picture of it each time."""
    return decode(_mat_jpeg(mat))


@lru_cache(maxsize=2)
def _mat_jpeg(mat: Mat) -> bytes:
    """A tenth of the size of its pixels."""
    picture = PIL.Image.new("RGB", (WIDTH, HEIGHT), (26, 30, 36))
    pen = Pen(picture, 1)
    for name, area in Tray(halves=HALVES, lanes=mat.lanes).zones.items():
        (felt, line), (left, top, right, bottom) = _HALF_COLOURS.get(name, _LANE_COLOURS), _pixels(area)
        if mat.lanes:
            pen.box((left + 4, top + 4, right - 4, bottom - 4), 14, felt)
            pen.text(name.replace("lane", "seat"), ((left + right) / 2, bottom - 28), 15, right - left - 30, line, 3)
            continue
        left += 14 if name == "safe" else 7
        pen.box((left, 14, left + WIDTH / 2 - 21, HEIGHT - 14), 26, felt)
        pen.box((left + 16, 30, left + WIDTH / 2 - 37, HEIGHT - 30), 14, None, line, 2)
        pen.text(name.upper(), (left + WIDTH / 4 - 10, HEIGHT - 72), 30, 300, line, 3)
    frame: Image = cv2.cvtColor(np.asarray(picture), cv2.COLOR_RGB2BGR)
    cv2.GaussianBlur(frame, (3, 3), 0.6, dst=frame)  # softens Pillow's hard edges
    across, grain = np.linspace(-1, 1, WIDTH) ** 2, np.empty(WIDTH)
    cv2.setRNGSeed(1)  # this thread's alone; numpy's generators would add 2 MB to the daemon
    for row, down in zip(frame, np.linspace(-1, 1, HEIGHT) ** 2, strict=True):  # row by row, to spare memory
        row[:] = row * (1.06 - 0.12 * (across + down) + cv2.randn(grain, np.zeros(1), np.full(1, 0.02)))[:, None]
    return cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, 95))[1].tobytes()
