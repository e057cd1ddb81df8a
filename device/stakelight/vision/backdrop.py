"""What the bare table looks like, and so what lies on it or reaches over it. All of it is judged on thumbnails."""

from dataclasses import dataclass

import cv2
import numpy as np

from stakelight.vision.motion import SCALE, Motion, around, differs, grown, light_ratio
from stakelight.vision.types import Image

CONTRAST_SHARE = 0.15
NOISE_LEVELS = 5
"""A cell stands out from the table if it differs by that share of the table's brightness, and these levels more."""
TRACE_EDGE_RATIO = 0.6
"""A patch whose edge is this much fainter than the backdrop's is where something lay, and not a thing."""
STILL_S = 0.15
FURNITURE_S = 3.0
"""What reaches in from the edge, hides nothing and keeps still for this long is taken as part of the table."""
WRIST_SIZES = 0.3
"""An arm crosses the picture's edge for at least this far."""
LARGEST_SIZES = 1.25
STUB_SQUARE_SIZES = 0.6
OBLONG_FILL = 0.78
SAME_CORRELATION = 0.85
BLANK_LEVELS = 1.0
_3_BY_3 = np.ones((3, 3), np.uint8)


@dataclass(frozen=True)
class Foreground:
    """Masks of the cells that differ from the backdrop, and are not already accounted for."""

    arms: Image
    """Whatever reaches in from the picture's edge."""
    objects: Image
    """Whatever lies by itself."""
    bare: Image
    """Table that looks other than it did."""


class Backdrop:
    """It starts as the first picture. What lay in that is forgotten as soon as it is taken away."""

    def __init__(self, first: Image, motion: Motion) -> None:
        self._table = first.astype(np.float32)
        """All in the first picture's light."""
        self._motion = motion

    def compare(self, picture: Image, now: float, *, known: Image, awaited: Image, size: float) -> Foreground:
        """Find what differs from the bare table.

        `known` masks the things that are in sight, and `awaited` the places of those that may be hidden. `size` is the
        length in pixels of the largest thing that may be laid down.
        """
        table = cv2.convertScaleAbs(self._table, alpha=light_ratio(picture, self._table))
        standing_out = _standing_out(picture, table)
        solid = cv2.morphologyEx((standing_out & ~known).view(np.uint8), cv2.MORPH_CLOSE, _3_BY_3)
        count, labels, boxes, _ = cv2.connectedComponentsWithStats(cv2.morphologyEx(solid, cv2.MORPH_OPEN, _3_BY_3))
        at_edge = np.bincount(np.concatenate([labels[0], labels[-1], labels[:, 0], labels[:, -1]]), minlength=count)
        moving, near_known = self._motion.moved(now - STILL_S), grown(known, 1)
        arms, objects = np.zeros_like(known), np.zeros_like(known)
        # Cells that are as they were are left alone, or errors in the light would add up from frame to frame.
        bare = differs(picture, table) & ~(standing_out | known | awaited | moving)
        for label, (left, top, width, height, area) in enumerate(boxes.tolist()[1:], 1):
            box = np.s_[max(0, top - 2) : top + height + 2, max(0, left - 2) : left + width + 2]
            patch = labels[box] == label
            # An arm on a known thing is cut off square by its outline, so such a stub's shape says nothing.
            stub = (patch & near_known[box]).any() and area * SCALE**2 < STUB_SQUARE_SIZES * size**2
            reaches_in = at_edge[label] * SCALE >= WRIST_SIZES * size and (stub or not _oblong(patch, size))
            still = not (patch & moving[box]).any()
            if still and _only_a_trace(patch, near_known[box], picture[box], table[box]):
                bare[box] |= grown(patch, 1) & ~known[box]
            elif not reaches_in:
                objects[box] |= patch
            elif still and not (patch & (awaited[box] | self._motion.moved(now - FURNITURE_S)[box])).any():
                bare[box] |= patch
            else:
                arms[box] |= patch
        return Foreground(arms, objects, bare & ~grown(arms | objects, 1))

    def learn(self, picture: Image, foreground: Foreground) -> None:
        """Take what was found to be bare in a picture as the table from now on."""
        if foreground.bare.any():
            relit = picture * np.float32(light_ratio(self._table, picture))
            cv2.copyTo(relit, foreground.bare.view(np.uint8), self._table)

    def bare(self, picture: Image) -> Image:
        """Which cells of a picture are just as the table was, in whatever light."""
        return np.asarray(~differs(picture, self._table))

    def shows(self, picture: Image, centre: complex, reach: float) -> bool:
        """Whether what lies around a place was in the backdrop already, in whatever light."""
        part = around(picture, centre, reach).astype(np.float32)
        if not part.size:
            return False
        now, before = (cv2.cvtColor(x, cv2.COLOR_BGR2GRAY) for x in (part, around(self._table, centre, reach + SCALE)))
        if min(now.std(), before.std()) < BLANK_LEVELS:
            return False
        return bool(cv2.matchTemplate(before, now, cv2.TM_CCOEFF_NORMED).max() > SAME_CORRELATION)


def _standing_out(picture: Image, table: Image) -> Image:
    """Each cell is held against its neighbours too, so that a patterned cloth may shift a little."""
    brightest, darkest = cv2.dilate(table, _3_BY_3), cv2.erode(table, _3_BY_3)
    beyond = cv2.max(cv2.subtract(picture, brightest), cv2.subtract(darkest, picture))
    grey = cv2.convertScaleAbs(cv2.cvtColor(table, cv2.COLOR_BGR2GRAY), alpha=CONTRAST_SHARE, beta=NOISE_LEVELS)
    allowed = cv2.cvtColor(grey, cv2.COLOR_GRAY2BGR)
    return np.asarray(cv2.cvtColor(cv2.compare(beyond, allowed, cv2.CMP_GT), cv2.COLOR_BGR2GRAY) > 0)


def _oblong(patch: Image, size: float) -> bool:
    """Whether it is square-cut and no larger than that, as a thing that lies against the picture's edge may be."""
    sides = [side + 1 for side in cv2.minAreaRect(cv2.findNonZero(patch.view(np.uint8)))[1]]
    return bool(max(sides) * SCALE < LARGEST_SIZES * size and patch.sum() > OBLONG_FILL * sides[0] * sides[1])


def _only_a_trace(patch: Image, ignored: Image, picture: Image, table: Image) -> bool:
    rim = (grown(patch, 2) & grown(~patch, 1) & ~ignored).view(np.uint8)
    now, before = (sum(cv2.mean(cv2.morphologyEx(x, cv2.MORPH_GRADIENT, _3_BY_3), rim)) for x in (picture, table))
    return bool(now < TRACE_EDGE_RATIO * before)
