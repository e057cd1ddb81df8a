"""What a cheap camera does to a scene: uneven light, exposure that hunts, soft focus, noise and JPEG."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import cv2
import numpy as np

from stakelight.sim.art.sprites import Placement, lay
from stakelight.vision.types import Frame, Image

JPEG_QUALITY = 85
_SPARE = 64  # the noise is this much larger than a frame, and each frame takes a different window of it
_STILLS = 4  # a scene at rest repeats this many noisy frames, which saves most of the encoding


@dataclass(frozen=True)
class Optics:
    """`light` scales brightness and `tint` blue, green and red. `blur` is a sigma in pixels, `noise` in grey levels.

    `hunting` is how fully the exposure makes up for what is in view, from 0 to 1. `shift` moves the whole view.
    Without `jpeg` it gives pixels, as a webcam does, and a deal takes half as long to film and watch.
    """

    light: float = 0.9
    tint: tuple[float, float, float] = (1.0, 1.0, 1.0)
    blur: float = 0.7
    noise: float = 2.5
    hunting: float = 0.0
    shift: tuple[float, float] = (0.0, 0.0)
    jpeg: bool = True


@lru_cache(maxsize=2)
def _fixed_patterns(height: int, width: int) -> tuple[Image, Image]:
    """The fall of light across the view (255 is full), and noise about 128 with a sigma of 16."""
    rows, columns = np.linspace(-1, 1, height)[:, None], np.linspace(-0.8, 1.2, width)[None, :]
    falloff = (255 * (1 - 0.08 * (rows**2 + columns**2))).astype(np.uint8)
    normal = np.random.default_rng(0).standard_normal
    shape = (height + _SPARE, width + _SPARE)
    noise = 128 + 13 * normal((*shape, 1), np.float32) + 9 * normal((*shape, 3), np.float32)
    return cv2.merge([falloff] * 3), noise.clip(0, 255).astype(np.uint8)


class CheapCamera:
    """Mounted so that its frames must be turned clockwise by `rotation` degrees to stand upright."""

    def __init__(self, seed: int, rotation: int = 0) -> None:
        self._random = np.random.default_rng(seed)
        self._rotation = rotation
        self._metered: float | None = None
        self._exposure = 1.0
        self._last: tuple[Image, Optics, float] | None = None
        self._lit: Image = np.zeros((0, 0, 3), np.uint8)
        self._stills: list[Frame] = []

    def shoot(self, view: Image, optics: Optics) -> bytes:
        """One frame, as a JPEG."""
        return bytes(self.take(view, replace(optics, jpeg=True)))

    def take(self, view: Image, optics: Optics, glare: Sequence[tuple[Image, Placement]] = ()) -> Frame:
        """One frame. Pass the same array again for as long as nothing moves."""
        brightness = float(view[::24, ::24].mean())
        self._metered = self._metered or brightness
        self._exposure += 0.4 * ((self._metered / brightness) ** optics.hunting - self._exposure)
        exposure = round(self._exposure, 2)
        if self._last is None or self._last[0] is not view or self._last[1:] != (optics, exposure):
            self._last, self._stills = (view, optics, exposure), []
            self._lit = self._light(view, optics, exposure, glare)
        self._stills.append(self._stills.pop(0) if len(self._stills) == _STILLS else self._sense(optics))
        return self._stills[-1]

    def _light(self, view: Image, optics: Optics, exposure: float, glare: Sequence[tuple[Image, Placement]]) -> Image:
        falloff, _ = _fixed_patterns(*view.shape[:2])
        lit = cv2.multiply(view, falloff, scale=optics.light * exposure / 255)
        if optics.tint != (1, 1, 1):
            lit = cv2.transform(lit, np.diag(optics.tint))
        for reflection, pose in glare:
            lay(lit, reflection, pose)
        if optics.shift != (0, 0):
            matrix = np.array([(1, 0, optics.shift[0]), (0, 1, optics.shift[1])], np.float32)
            lit = cv2.warpAffine(lit, matrix, lit.shape[1::-1], borderMode=cv2.BORDER_REFLECT)
        return cv2.GaussianBlur(lit, (round(4 * optics.blur) | 1,) * 2, optics.blur)

    def _sense(self, optics: Optics) -> Frame:
        height, width = self._lit.shape[:2]
        top, left = self._random.integers(_SPARE, size=2)
        noise = _fixed_patterns(height, width)[1][top : top + height, left : left + width]
        flicker, strength = self._random.uniform(0.995, 1.005), optics.noise / 16
        frame = cv2.addWeighted(self._lit, flicker, noise, strength, -128 * strength)
        if self._rotation:
            back = {90: cv2.ROTATE_90_COUNTERCLOCKWISE, 180: cv2.ROTATE_180, 270: cv2.ROTATE_90_CLOCKWISE}
            frame = cv2.rotate(frame, back[self._rotation])
        if not optics.jpeg:
            return frame
        return cv2.imencode(".jpg", frame, (cv2.IMWRITE_JPEG_QUALITY, JPEG_QUALITY))[1].tobytes()
