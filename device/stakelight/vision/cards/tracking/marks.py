"""The spots that the reader has been asked about. None is asked about again while its pixels stay the same."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from stakelight.vision.cards.nets import LEAST_INDEX, Corner, Pose, Reader
from stakelight.vision.cards.recogniser import LEAST_NEAR, WELL_PLACED
from stakelight.vision.cards.tracking.looks import index_print, same_print
from stakelight.vision.cards.voting import BEYOND_DOUBT, SAME_INDEX_SIZES, SURE_INDEX, pooled
from stakelight.vision.tray_frame import TrayFrame
from stakelight.vision.types import Image

MOST_MARKS = 150
REACH_RATIO = 1.2
"""How much larger or smaller a card can look in one part of the tray than in another."""
HIDDEN_S = 10.0
"""A mark that has not matched for this long is dropped. Until then a hand may only be resting on it."""


@dataclass(eq=False)
class Mark:
    """One spot, which may have turned out to be no index."""

    proposed: Pose
    """Where the finder put it."""
    corner: Corner
    pixels: Image
    read_at: float
    checked_at: float
    matched_at: float
    matches: bool = True
    """Whether it looked the same when it was last checked."""

    @property
    def is_index(self) -> bool:
        return self.corner.is_index >= LEAST_INDEX

    @property
    def pose(self) -> Pose:
        return _place_of(self.corner, self.proposed)

    def near(self, pose: Pose) -> bool:
        reach = SAME_INDEX_SIZES * pose.size
        return abs(self.proposed.place - pose.place) < reach or abs(self.corner.pose.place - pose.place) < reach


class Marks:
    def __init__(self, reader: Reader) -> None:
        self._reader = reader
        self._marks: list[Mark] = []
        self.reach: float | None = None
        """From an index to its card's centre, in pixels, once that has been measured on this deck."""

    def __iter__(self) -> Iterator[Mark]:
        return iter(self._marks)

    def at(self, pose: Pose) -> Mark | None:
        return next((mark for mark in self._marks if mark.matches and mark.near(pose)), None)

    def check(self, marks: list[Mark], frame: TrayFrame) -> None:
        """Compare some marks with a frame's pixels."""
        for mark in marks:
            matched, mark.checked_at = mark.matches, frame.time
            mark.matches = same_print(mark.pixels, index_print(frame.image, mark.pose))
            if mark.matches:
                if not matched and (
                    other := next((m for m in self if m is not mark and m.matches and m.near(mark.pose)), None)
                ):
                    other.matches = False  # a spot has one reading
                mark.matched_at = frame.time
        self._marks = [m for m in self._marks[-MOST_MARKS:] if m.matches or frame.time - m.matched_at < HIDDEN_S]

    def read(self, pose: Pose, frame: TrayFrame) -> int:
        """Make a mark, or try to better the one that is there. Gives the number of reads that it took."""
        old, first = self.at(pose), self._reader.read(frame.image, pose)
        corners = [first]
        if first.is_near >= LEAST_NEAR and first.clarity <= BEYOND_DOUBT and (old or first.misplaced >= WELL_PLACED):
            corners.append(self._reader.read(frame.image, first.pose))
        best = max(corners, key=lambda corner: corner.clarity)
        if best.is_index >= LEAST_INDEX:
            best, old = _within_reach(best, self.reach), old or self.at(best.pose)
        if old:
            best = _together(old.corner, best)
        pixels = index_print(frame.image, _place_of(best, old.proposed if old else pose))
        if old:
            old.corner, old.pixels = best, pixels
        else:
            self._marks.append(Mark(pose, best, pixels, frame.time, frame.time, frame.time))
        return len(corners)


def _together(old: Corner, new: Corner) -> Corner:
    """Two readings of one spot. Keeping the clearer would, after enough tries, make a guess look certain."""
    if min(old.is_index, new.is_index) < SURE_INDEX:
        return max(old, new, key=lambda corner: corner.clarity)
    return replace(new, suits=pooled([old.suits, new.suits], 0), signs=pooled([old.signs, new.signs], 0))


def _within_reach(corner: Corner, reach: float | None) -> Corner:
    """The finder knows the way to a card's centre better than the distance, which it guesses from the index's size."""
    guess = abs(corner.pose.to_centre)
    if not (reach and guess):
        return corner
    kept = min(max(guess, reach / REACH_RATIO), reach * REACH_RATIO)
    return replace(corner, pose=replace(corner.pose, to_centre=corner.pose.to_centre * kept / guess))


def _place_of(corner: Corner, proposed: Pose) -> Pose:
    return corner.pose if corner.is_index >= LEAST_INDEX else proposed
