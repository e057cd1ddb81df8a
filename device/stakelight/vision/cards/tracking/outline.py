"""Where a card lies. Places and directions are complex numbers, x + iy, in pixels."""

import math
import statistics
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

import cv2
import numpy as np

from stakelight.vision.cards.nets import Face, Pose
from stakelight.vision.cards.voting import Vote
from stakelight.vision.motion import SCALE
from stakelight.vision.types import Image

WIDTH_HEIGHTS = 0.72
MOST_SKEW_SINE = 0.3
"""An index that is turned further than this from a card's direction is not that card's."""


@dataclass(frozen=True)
class Outline:
    centre: complex
    height: float
    right: complex | None = None
    """Rightwards as the card reads, one pixel long. It is unknown until an index has been found."""
    spoke: complex = 0j
    """From the upright card's top left index to its centre."""

    @staticmethod
    def of(vote: Vote | None, face: Face | None, usual_height: float) -> "Outline":
        if vote is None:
            assert face
            return Outline(face.centre, face.height)
        centre = face.centre if face and not vote.spans else vote.centre
        poses = [corner.pose for corner in vote.corners]
        right = sum(pose.right if (pose.right / poses[0].right).real > 0 else -pose.right for pose in poses)
        right /= abs(right)
        ways = [(centre - pose.place) / right for pose in poses]
        spoke = sum(complex(abs(way.real), abs(way.imag)) for way in ways) / len(ways)
        # Neither a face nor the indices, which sit further in on some decks, give the height well.
        guesses = face.height if face else usual_height, vote.height, usual_height
        return Outline(centre, statistics.median(guesses), right, spoke)

    def moved_to(self, pose: Pose) -> "Outline":
        """The same card, laid so that one of its indices is there."""
        right = pose.right / pose.size
        on_the_left = (pose.to_centre / right).real > 0
        spoke = self.spoke if on_the_left else -self.spoke.conjugate()
        return replace(self, centre=pose.place + (right * spoke if self.right else pose.to_centre), right=right)

    def miss(self, poses: Iterable[Pose]) -> float:
        """How far the worst of some indices is from being this card's, in card heights."""
        return max(self._miss(pose) for pose in poses)

    def _miss(self, pose: Pose) -> float:
        if self.right and abs((pose.right / self.right).imag) > MOST_SKEW_SINE * pose.size:
            return math.inf
        if not self.right:
            return abs(pose.centre - self.centre) / self.height / 2  # a lone index points only roughly
        way = (self.centre - pose.place) / self.right * math.copysign(1, (pose.right / self.right).real)
        return abs(complex(abs(way.real), way.imag) - self.spoke) / self.height

    def distance(self, other: "Outline") -> float:
        """Between the centres, in card heights."""
        return abs(self.centre - other.centre) / self.height

    def contains(self, place: complex, margin: float = 0.0) -> bool:
        """`margin` is in card heights."""
        way = (place - self.centre) / (self.right or 1) / self.height
        return abs(way.real) <= WIDTH_HEIGHTS / 2 + margin and abs(way.imag) <= 0.5 + margin

    def shows(self, poses: Iterable[Pose]) -> bool:
        """Whether some indices could be seen from under it."""
        return not any(self.contains(pose.place) for pose in poses)

    @cached_property
    def indices(self) -> list[complex]:
        """Where it may have one: a card may have an index in each corner."""
        ways = (self.spoke, -self.spoke, self.spoke.conjugate(), -self.spoke.conjugate())
        return [self.centre + (self.right or 1) * way for way in ways]


def footprints(outlines: Iterable[Outline], shape: tuple[int, ...], margin: float = 0.0) -> Image:
    """A mask of a thumbnail's cells that lie under some cards, each widened by `margin` card heights."""
    mask = np.zeros(shape[:2], np.uint8)
    across, down = WIDTH_HEIGHTS / 2 + margin, 0.5 + margin
    for outline in outlines:
        step = (outline.right or 1) * outline.height
        corners = [
            outline.centre + step * complex(x * across, y * down) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))
        ]
        cv2.fillConvexPoly(
            mask, np.array([(int(at.real // SCALE), int(at.imag // SCALE)) for at in corners], np.int32), 1
        )
    return mask.view(bool)
