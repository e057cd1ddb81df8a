"""The spots that the reader has been asked about. None is asked about again while its pixels stay the same."""

from dataclasses import dataclass, replace

import cv2

from stakelight.vision.cards.nets import LEAST_INDEX, Corner, Pose, Reader
from stakelight.vision.cards.recogniser import LEAST_NEAR, WELL_PLACED
from stakelight.vision.cards.tracking.pixels import index_print
from stakelight.vision.cards.voting import BEYOND_DOUBT, SAME_INDEX_SIZES, SURE_INDEX, adds_nothing, pooled
from stakelight.vision.tray_frame import TrayFrame
from stakelight.vision.types import Image

MOST_INDICES = 150
HIDDEN_S = 10.0
"""An index that has not shown for this long is dropped. Until then a hand may only be resting on it."""
PRINT_CHANGE = 0.6
"""An index still shows if no pixel of its print differs by more than this."""


@dataclass(eq=False)
class Index:
    """One spot, which may have turned out to be no index. It is `dismissed` once it has been accounted for."""

    corner: Corner
    proposed: complex
    pixels: Image
    read_at: float
    checked_at: float
    shows: bool = True
    dismissed: bool = False

    @property
    def pose(self) -> Pose:
        return self.corner.pose


class Indices:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.all: list[Index] = []
        self.reach: float | None = None
        """From an index to its card's centre, in pixels, once that has been measured on this deck."""

    def at(self, pose: Pose) -> Index | None:
        reach, place = SAME_INDEX_SIZES * pose.size, pose.place
        for one in self.all:
            if one.shows and (abs(one.proposed - place) < reach or abs(one.corner.pose.place - place) < reach):
                return one
        return None

    def worth_reading(self, pose: Pose, *, again: bool) -> bool:
        if index := self.at(pose):
            return again and index.corner.clarity <= BEYOND_DOUBT
        reach = 2.5 * abs(pose.to_centre)
        near = [one.corner for one in self.all if one.shows and abs(one.pose.place - pose.place) < reach]
        return again or not adds_nothing(pose, [corner for corner in near if corner.is_index >= SURE_INDEX])

    def compare(self, index: Index, frame: TrayFrame) -> bool:
        """Whether it shows in that frame."""
        same = cv2.norm(index.pixels, index_print(frame.image, index.pose), cv2.NORM_INF) < PRINT_CHANGE
        if same and not index.shows:
            index.dismissed = False
            if other := self.at(index.pose):
                other.shows = False  # a spot has one reading
        if same or index.shows:
            index.checked_at = frame.time
        index.shows = same
        return same

    def drop_old(self, now: float) -> None:
        self.all = [index for index in self.all[-MOST_INDICES:] if index.shows or now - index.checked_at < HIDDEN_S]

    def read(self, pose: Pose, frame: TrayFrame) -> int:
        """Note an index, or better the one that is there. Gives the number of reads that it took."""
        old, corners = self.at(pose), [first := self._reader.read(frame.image, pose)]
        if first.is_near >= LEAST_NEAR and first.clarity <= BEYOND_DOUBT and (old or first.misplaced >= WELL_PLACED):
            corners.append(self._reader.read(frame.image, first.pose))
        new = max(corners, key=lambda corner: corner.clarity)
        if new.is_index < LEAST_INDEX:
            new = replace(new, pose=pose)
        elif self.reach and (guess := abs(new.pose.to_centre)):  # the finder knows the way better than the distance
            kept = min(max(guess, self.reach / 1.2), self.reach * 1.2)
            new = replace(new, pose=replace(new.pose, to_centre=new.pose.to_centre * kept / guess))
        if not (old := old or self.at(new.pose)):
            self.all.append(Index(new, pose.place, index_print(frame.image, new.pose), frame.time, frame.time))
            return len(corners)
        if min(old.corner.is_index, new.is_index) < SURE_INDEX:
            old.corner = max(old.corner, new, key=lambda corner: corner.clarity)
        else:  # keeping the clearer would, after enough tries, make a guess look certain
            suits, signs = pooled([old.corner.suits, new.suits], 0), pooled([old.corner.signs, new.signs], 0)
            old.corner = replace(new, suits=suits, signs=signs)
        old.pixels = index_print(frame.image, old.pose)
        return len(corners)
