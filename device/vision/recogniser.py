"""A picture in, the playing cards on it out."""

from dataclasses import dataclass
from pathlib import Path

import cv2

from device.vision.frames import halve
from device.vision.nets import MODELS, Corner, Face, Finder, Pose, Reader
from device.vision.types import Card, Image, Point
from device.vision.voting import Vote, certain, gather

COARSEST = 420
"""The first search is of the picture halved until its longer side is no more than this."""
FINEST = 1400
SMALLEST_CARD = 110
SMALLEST_FOUND = 50
"""The height of card that the finder still sees."""
EASY_INDEX = 7.5
EASY_FACE = 75
"""Things smaller than these, in the pixels searched, are worth a search at twice the size."""
MOST_READS = 3
CLEAR = 0.98
SMALLEST_PICTURE = 32
_OUTLINE = (-0.6 - 0.7j, 0.6 - 0.7j, 0.6 + 1.7j, -0.6 + 1.7j)


@dataclass(frozen=True)
class View:
    """All that was made out in a picture, in its pixels."""

    votes: list[Vote]
    faces: list[Face]


class Recogniser:
    """Not safe to share between threads."""

    def __init__(self, models: Path = MODELS) -> None:
        self._finder, self._reader = Finder(models), Reader(models)

    def read(self, image: Image) -> list[Card]:
        """The cards that are sure enough to act on, each once."""
        return [as_card(vote, complex(*image.shape[1::-1])) for vote in certain(self.look(image).votes)]

    def look(self, image: Image) -> View:
        """Search from coarse to fine, and stop as soon as nothing in sight is small enough to have been missed."""
        if min(image.shape[:2]) < SMALLEST_PICTURE:
            return View([], [])
        levels = [cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)]
        while max(levels[-1].shape) > COARSEST and min(levels[-1].shape) > 1:
            levels.append(halve(levels[-1]))
        corners: list[Corner] = []
        faces: list[Face] = []
        for halvings, grey in reversed(list(enumerate(levels))):
            if max(grey.shape) > FINEST:
                break
            scale = 1 << halvings
            poses, found = self._finder.find(grey, scale)
            faces = found + [face for face in faces if all(abs(face.centre - f.centre) > 0.3 * f.height for f in found)]
            for pose in poses:
                if not any(corner.clarity > CLEAR and _same_place(corner.pose, pose) for corner in corners):
                    corners.append(self._corner(image, pose))
            votes = gather(corners)
            if not _worth_a_closer_look(votes, poses, found, scale):
                break
        return View(votes, faces)

    def _corner(self, image: Image, pose: Pose) -> Corner:
        """Read, and read again where the reader says the index really is, until that can add nothing."""
        for _ in range(MOST_READS):
            corner = self._reader.read(image, pose)
            if corner.clarity > CLEAR or corner.is_near < 0.1 or corner.misplaced < 0.15:
                break
            pose = corner.pose
        return corner


def _same_place(a: Pose, b: Pose) -> bool:
    return abs(a.place - b.place) < 0.5 * a.size


def _worth_a_closer_look(votes: list[Vote], poses: list[Pose], faces: list[Face], scale: int) -> bool:
    cards = certain(votes)
    unread = [face for face in faces if all(abs(face.centre - card.centre) > 0.3 * face.height for card in cards)]
    if SMALLEST_CARD / scale >= SMALLEST_FOUND:
        return any(face.height < EASY_FACE * scale for face in unread)
    sizes = [corner.pose.size for vote in votes for corner in vote.corners]
    return (
        not cards
        or bool(unread)
        or min(sizes) < EASY_INDEX * scale
        or not all(vote.sure and vote.name for vote in votes)
    )


def as_card(vote: Vote, size: complex, origin: complex = 0j) -> Card:
    """`size` is the whole picture's, and `origin` is where in it the part that was searched begins."""

    def point(place: complex) -> Point:
        return (place + origin).real / size.real, (place + origin).imag / size.imag

    outlines = tuple(tuple(point(c.pose.place + c.pose.right * at) for at in _OUTLINE) for c in vote.corners)
    return Card(vote.rank, vote.suit, round(vote.confidence, 4), point(vote.centre), outlines)
