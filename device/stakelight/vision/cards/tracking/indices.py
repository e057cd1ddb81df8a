"""The spots that the reader has been asked about. None is asked about again while its pixels stay the same."""

from dataclasses import dataclass, replace

import cv2

from stakelight.vision.cards import voting
from stakelight.vision.cards.nets import LEAST_INDEX, Corner, Pose, Reader
from stakelight.vision.cards.recogniser import LEAST_NEAR, WELL_PLACED
from stakelight.vision.cards.tracking.pixels import index_print
from stakelight.vision.cards.voting import BEYOND_DOUBT, FAINT_HEAT, SAME_INDEX_SIZES, SURE_INDEX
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
    final: bool = False
    """It is a firm card's, so a better reading of it would add nothing."""

    @property
    def pose(self) -> Pose:
        return self.corner.pose


class Indices:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self.all: list[Index] = []
        self.reach: float | None = None
        """From an index to its card's centre, in pixels, once that has been measured on this deck."""
        self.upright = False
        """The picture is known to be no mirror image, which spares a second reading of some signs."""

    def at(self, pose: Pose) -> Index | None:
        reach, place = SAME_INDEX_SIZES * pose.size, pose.place
        for one in self.all:
            if one.shows and (abs(one.proposed - place) < reach or abs(one.corner.pose.place - place) < reach):
                return one
        return None

    def worth_reading(self, pose: Pose, *, again: bool) -> bool:
        if index := self.at(pose):
            hopeless = index.corner.is_index < LEAST_INDEX and not FAINT_HEAT < pose.heat < 1  # unless newly found
            return again and index.corner.clarity <= BEYOND_DOUBT and not (index.final or hopeless)
        return again or not voting.adds_nothing(pose, self._near(pose))

    def completes(self, pose: Pose) -> bool:
        """Whether the index there agrees with the one at the far corner of its card."""
        own, near = self.at(pose), self._near(pose)
        return bool(own and any(voting.diagonal(pose, far.pose) and voting.agree(own.corner, far) for far in near))

    def _near(self, pose: Pose) -> list[Corner]:
        reach, corners = 2.5 * abs(pose.to_centre), (one.corner for one in self.all if one.shows)
        return [one for one in corners if one.is_index >= SURE_INDEX and abs(one.pose.place - pose.place) < reach]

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
        old, corners = self.at(pose), [first := self._reader.read(frame.image, pose, vouched=self.upright)]
        if first.is_near >= LEAST_NEAR and first.clarity <= BEYOND_DOUBT and (old or first.misplaced >= WELL_PLACED):
            corners.append(self._reader.read(frame.image, first.pose, vouched=self.upright))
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
            suits = voting.pooled([old.corner.suits, new.suits], 0)
            old.corner = replace(new, suits=suits, signs=voting.pooled([old.corner.signs, new.signs], 0))
        old.pixels = index_print(frame.image, old.pose)
        return len(corners)
