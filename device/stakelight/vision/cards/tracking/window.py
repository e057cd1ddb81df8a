"""The part of a frame that the finder is given in one search."""

from dataclasses import dataclass

import cv2
import numpy as np

from stakelight.vision.cards.nets import CardFace, Finder, Pose
from stakelight.vision.motion import SCALE
from stakelight.vision.types import Image

WINDOW_PX = 192
"""Its side once shrunk. It is always the same, since OpenCV plans a net anew for each shape."""
EDGE_CELLS = 3
"""An index this near its edge may be cut off."""


@dataclass(frozen=True)
class Window:
    """A square of cells, or less of a small picture. `scale` of the frame's pixels make one of the finder's."""

    left: int
    top: int
    right: int
    bottom: int
    scale: float

    @staticmethod
    def about(centre: complex, scale: float, shape: tuple[int, ...]) -> "Window":
        """`shape` is the thumbnail's."""
        side, rows, columns = round(WINDOW_PX * scale / SCALE), shape[0], shape[1]
        left = max(0, min(round(centre.real / SCALE - side / 2), columns - side))
        top = max(0, min(round(centre.imag / SCALE - side / 2), rows - side))
        return Window(left, top, min(left + side, columns), min(top + side, rows), scale)

    @staticmethod
    def over(cells: Image, scale: int) -> "Window":
        """The one that takes in the most of a mask, centred on what it takes in."""
        reach, mask = (WINDOW_PX * scale // SCALE - 1) // 2 - EDGE_CELLS, cells.view(np.uint8)
        square = (2 * reach + 1,) * 2
        counts = cv2.boxFilter(mask, cv2.CV_32S, square, normalize=False, borderType=cv2.BORDER_CONSTANT)
        column, row = cv2.minMaxLoc(counts)[3]
        left, top = max(0, column - reach), max(0, row - reach)
        x, y, width, height = cv2.boundingRect(mask[top : row + reach + 1, left : column + reach + 1])
        return Window.about(complex(left + x + width / 2, top + y + height / 2) * SCALE, scale, cells.shape)

    def inside(self, shape: tuple[int, ...], margin: int = EDGE_CELLS) -> Image:
        """A mask of its cells, less a margin on each side that is not the picture's edge."""
        mask = np.zeros(shape[:2], bool)
        bottom = self.bottom if self.bottom == shape[0] else max(0, self.bottom - margin)
        right = self.right if self.right == shape[1] else max(0, self.right - margin)
        mask[self.top and self.top + margin : bottom, self.left and self.left + margin : right] = True
        return mask

    def find(self, finder: Finder, image: Image) -> tuple[list[Pose], list[CardFace]]:
        part = image[self.top * SCALE : self.bottom * SCALE, self.left * SCALE : self.right * SCALE]
        return self._search(finder, part, 1 / self.scale, cv2.INTER_AREA)

    def faces_in(self, finder: Finder, thumbnail: Image) -> list[CardFace]:
        part = thumbnail[self.top : self.bottom, self.left : self.right]
        return self._search(finder, part, SCALE / self.scale, cv2.INTER_CUBIC)[1]

    def _search(self, finder: Finder, part: Image, zoom: float, method: int) -> tuple[list[Pose], list[CardFace]]:
        grey = cv2.cvtColor(part, cv2.COLOR_BGR2GRAY)
        grey = cv2.resize(grey, None, fx=zoom, fy=zoom, interpolation=method)[:WINDOW_PX, :WINDOW_PX]
        below, beside = (WINDOW_PX - side for side in grey.shape)
        grey = cv2.copyMakeBorder(grey, 0, below, 0, beside, cv2.BORDER_REPLICATE)
        return finder.find(grey, self.scale, complex(self.left, self.top) * SCALE / self.scale)
