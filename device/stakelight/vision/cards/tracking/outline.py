"""Where a card lies. Places and directions are complex numbers, x + iy, in pixels. Lengths are in card heights."""

import statistics
from collections.abc import Iterable
from dataclasses import dataclass, replace

import cv2
import numpy as np

from stakelight.vision.cards.nets import CardFace, Pose
from stakelight.vision.cards.voting import Vote
from stakelight.vision.motion import SCALE
from stakelight.vision.types import Image

WIDTH = 0.72
IN_PLACE = 0.07
NUDGED = 0.25
ONE_PILE = 0.7


@dataclass(frozen=True)
class Outline:
    centre: complex
    height: float
    right: complex | None = None
    """Rightwards as the card reads, one pixel long. It is unknown until an index has been found."""
    spoke: complex = 0j
    """From the upright card's top left index to its centre."""

    @staticmethod
    def of(vote: Vote, face: CardFace | None, usual_height: float) -> "Outline":
        centre = face.centre if face and not vote.spans else vote.centre
        poses = [corner.pose for corner in vote.corners]
        right = sum(pose.right if (pose.right / poses[0].right).real > 0 else -pose.right for pose in poses)
        ways = [(centre - pose.place) / right * abs(right) for pose in poses]
        spoke = sum(complex(abs(way.real), abs(way.imag)) for way in ways) / len(ways)
        # Neither a face nor the indices, which sit further in on some decks, give the height well.
        height = statistics.median((face.height if face else usual_height, vote.height, usual_height))
        return Outline(centre, height, right / abs(right), spoke)

    def moved_to(self, pose: Pose) -> "Outline":
        """The same card, laid so that one of its indices is there."""
        right = pose.right / pose.size
        spoke = self.spoke if (pose.to_centre / right).real > 0 else -self.spoke.conjugate()
        return replace(self, centre=pose.place + right * spoke, right=right)

    def miss(self, pose: Pose) -> float:
        """How far an index is from being this card's, by its place and its angle."""
        if not self.right:
            return abs(pose.centre - self.centre) / self.height / 2  # a lone index points only roughly
        turn = pose.right / pose.size / self.right
        way = (self.centre - pose.place) / (self.right if turn.real > 0 else -self.right)
        return abs(complex(abs(way.real), way.imag) - self.spoke) / self.height + max(0, abs(turn.imag) - 0.2)

    def distance(self, other: "Outline") -> float:
        return abs(self.centre - other.centre) / self.height

    def contains(self, place: complex) -> bool:
        way = (place - self.centre) / (self.right or 1) / self.height
        return abs(way.real) <= WIDTH / 2 and abs(way.imag) <= 0.5


def footprints(outlines: Iterable[Outline], shape: tuple[int, ...], margin: float = 0.0) -> Image:
    """A mask of a thumbnail's cells that lie under some cards, each widened by a margin."""
    mask, reach = np.zeros(shape[:2], np.uint8), complex(WIDTH / 2 + margin, 0.5 + margin)
    for outline in outlines:
        step = (outline.right or 1) * outline.height
        corners = (outline.centre + step * way for way in (reach, reach.conjugate(), -reach, -reach.conjugate()))
        cv2.fillConvexPoly(mask, np.array([(at.real // SCALE, at.imag // SCALE) for at in corners], np.int32), 1)
    return mask.view(bool)
