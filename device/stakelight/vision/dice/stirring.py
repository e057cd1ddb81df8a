"""Follows the tray between one rest and the next, from thumbnails alone: what moves, and whether a hand is there."""

import cv2
import numpy as np

from stakelight.vision.dice.nets import MOST_SPOTS, Circle
from stakelight.vision.motion import LEAST_MOVING_CELLS, SCALE, around, differs, grown, share
from stakelight.vision.types import Image

HAND_SHARE = 0.012
"""A patch of change that reaches in from the edge, and is this share of the picture or more, is a hand."""
HAND_REACH = 0.04
"""A hand's shadow and blur stir the picture this far around it, as a share of the picture's width."""
DIE_SHADOW = 1.7
"""When a die goes, the picture changes within so many of its radii."""
KEPT_SHARE = 0.12
"""A die lies as it did if no more than this share of it has changed."""
CLOTH_SHARE = 0.03
"""A place shows the cloth again if no more than this share of it differs."""
BARE_LIKENESS = 0.5
"""A die's place is bare if its pattern correlates less than this with the die's. A change of light does not do that."""
BARE_CONTRAST = 0.6
"""It must also have less than this share of the die's contrast, or it may be another die."""
STRAY_SHARE = 0.15
"""Less change than this share of a die is noise."""
SAME_LIGHT = 0.15
"""Cells whose brightness has changed by the usual factor, within this share, show only the light."""
LEAST_DIE_CELLS = 24
MOST_GLIMPSES = 400


def _square(cells: Image, spot: Circle, radii: float) -> Image:
    return around(cells, spot.centre, radii * spot.radius)


def _likeness(one: Image, other: Image) -> float:
    return float(cv2.matchTemplate(one, other, cv2.TM_CCOEFF_NORMED)[0, 0]) if one.size else 1.0


def _contrast(cells: Image) -> float:
    return float(cells.std(axis=(0, 1)).sum())


def _lit_as(model: Image, thumbnail: Image) -> Image:
    """A lamp, or a camera that resets its exposure for a passing hand, changes each colour by one factor.

    In a dark tray the median ratio is too coarse, so it only picks the cells whose sums are then compared.
    """
    these, those = (picture[::3, ::3].reshape(-1, 3) + np.float32(1) for picture in (thumbnail, model))
    ratios = those / these
    usual = (np.abs(ratios / np.median(ratios[::4], axis=0) - 1) < SAME_LIGHT).all(axis=1)
    return cv2.transform(thumbnail, np.diag((usual @ those + 1) / (usual @ these + 1)))


def _changed(picture: Image, other: Image) -> Image:
    """The cells that differ, without the lone ones that noise sets."""
    cells = differs(picture, other)
    return np.asarray(cells & (cv2.boxFilter(cells.view(np.uint8), -1, (3, 3), normalize=False) > 2))


class Stirring:
    """All that has happened since the tray looked like `rest`, with dice at `spots`. Places are in frame pixels."""

    def __init__(self, rest: Image, watched: Image, spots: list[Circle], now: float, last: "Stirring | None") -> None:
        """`watched` is true where the tray is, and `last` is the stirring that has just come to this rest."""
        self._rest = self._previous = rest
        self._clear: Image = last._clear if last and last.hand else rest
        """The last rest with no hand over the tray."""
        self._cloth: Image = last._cloth_at(rest, spots) if last else rest
        """The tray without its dice, as far as that has been seen."""
        self._watched, self._spots = watched, spots
        self._changes: Image = np.zeros_like(watched)
        self._reached: Image = np.zeros_like(watched)
        self._glimpses: list[complex] = []
        self.shape = rest.shape
        self.moved_at = self.rolled_at = now
        """When anything last moved, and when anything did that was not reaching in from the edge."""
        self.still_frames = 0
        self.hand: bool = False
        """Whether a hand is over the tray."""
        self.loose = False
        """Whether anything apart from a hand has changed."""
        self.lifted: set[Circle] = set()
        """The dice that were seen to be out of the tray."""

    @property
    def changed(self) -> bool:
        return int(np.count_nonzero(self._changes)) >= LEAST_MOVING_CELLS

    def kept(self, spot: Circle) -> bool:
        """Whether that place looks as it did at rest."""
        return share(_square(self._changes, spot, 0.6)) <= KEPT_SHARE

    def out_of_reach(self, spot: Circle) -> bool:
        """Whether a hand has been over the tray, and never near that place."""
        return bool(self._reached.any() and not _square(self._reached, spot, 1).any())

    def patches(self, found: list[Circle]) -> list[Circle]:
        """A circle for each patch of change that those dice do not explain, leaving out slivers of their shadows."""
        changes = self._changes.astype(np.uint8)
        for spot in found:
            middle = round(spot.centre.real / SCALE), round(spot.centre.imag / SCALE)
            cv2.circle(changes, middle, round(spot.radius / SCALE), (0,), -1)
        solid = cv2.morphologyEx(changes, cv2.MORPH_OPEN, np.ones((3, 3), np.uint8))
        boxes = cv2.connectedComponentsWithStats(grown(solid > 0, 1).view(np.uint8))[2][1:]
        boxes = boxes[(boxes[:, 4] >= LEAST_DIE_CELLS) & (boxes[:, 4] < HAND_SHARE * 2 * self._changes.size)]
        return [
            Circle(complex(x + across / 2, y + down / 2) * SCALE, (max(across, down) / 2 - 1) * SCALE)
            for x, y, across, down, _ in boxes[:MOST_SPOTS].tolist()
        ]

    def tumbled(self, landed: list[Circle]) -> bool:
        """Whether something was seen loose in the tray at a place where no die began or ended."""
        ends = [*self._spots, *landed]
        return any(all(abs(at - end.centre) > DIE_SHADOW * end.radius for end in ends) for at in self._glimpses)

    def feed(self, thumbnail: Image, now: float) -> None:
        thumbnail = _lit_as(self._rest, thumbnail)
        moving = _changed(thumbnail, self._previous) & self._watched
        self._previous, self._changes = thumbnail, _changed(thumbnail, self._rest) & self._watched
        if np.count_nonzero(moving) < LEAST_MOVING_CELLS:
            self.still_frames += 1
            return
        self.moved_at, self.still_frames = now, 0
        # Where a hand lay at the last rest, the picture changes by its going.
        fresh = self._changes if self._clear is self._rest else self._changes & _changed(thumbnail, self._clear)
        if np.count_nonzero(moving & ~self._find_hand(fresh)) >= LEAST_MOVING_CELLS:
            self.rolled_at = now
        if not self.hand:
            self._find_lifted(thumbnail, fresh)

    def _cloth_at(self, rest: Image, spots: list[Circle]) -> Image:
        known = _lit_as(rest, self._cloth)
        if self.hand:
            return known
        cloth = rest.copy()
        for spot in spots:
            _square(cloth, spot, DIE_SHADOW)[:] = _square(known, spot, DIE_SHADOW)
        return cloth

    def _find_hand(self, changes: Image) -> Image:
        """The cells around whatever reaches in from the edge. Notes each patch of change that is apart from those."""
        _, _, boxes, middles = cv2.connectedComponentsWithStats(grown(changes, 1).view(np.uint8))
        x, y, across, down = cv2.boundingRect(self._watched.view(np.uint8))
        left, top, width, height, area = boxes[1:].T
        at_edge = (left <= x) | (top <= y) | (left + width >= x + across) | (top + height >= y + down)
        hands, sizeable = at_edge & (area >= HAND_SHARE * changes.size), area >= LEAST_DIE_CELLS
        hand, reach = np.zeros_like(self._watched), round(HAND_REACH * changes.shape[1])
        for x, y, across, down in boxes[1:, :4][at_edge & sizeable].tolist():
            hand[max(0, y - reach) : y + down + reach, max(0, x - reach) : x + across + reach] = True
        self._reached |= hand
        self.hand, self.loose = bool(hands.any()), bool((sizeable & ~hands).any())
        for x, y in middles[1:][sizeable].tolist():
            if not hand[round(y), round(x)] and len(self._glimpses) < MOST_GLIMPSES:
                self._glimpses.append(complex(x + 0.5, y + 0.5) * SCALE)
        return hand

    def _find_lifted(self, thumbnail: Image, changes: Image) -> None:
        """A die whose place is bare, while nothing new lies anywhere else, has left the tray."""
        stirred, strays = [spot for spot in self._spots if not self.kept(spot)], changes.copy()
        for spot in stirred:
            _square(strays, spot, DIE_SHADOW)[:] = False
        for spot in stirred:
            if np.count_nonzero(strays) < STRAY_SHARE * (2 * spot.radius / SCALE) ** 2 and self._bare(thumbnail, spot):
                self.lifted.add(spot)

    def _bare(self, thumbnail: Image, spot: Circle) -> bool:
        """Whether a die's place shows the cloth that was there before it, or at least something plainer than a die."""
        now, before, cloth = (_square(picture, spot, 1) for picture in (thumbnail, self._rest, self._cloth))
        if now.size and share(_changed(now, cloth)) <= CLOTH_SHARE:
            return True
        return _likeness(now, before) < BARE_LIKENESS and _contrast(now) < BARE_CONTRAST * _contrast(before)
