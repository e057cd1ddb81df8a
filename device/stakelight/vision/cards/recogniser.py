"""A picture in, the playing cards on it out."""

import statistics
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

import cv2
import numpy as np

from stakelight.vision.cards import looks
from stakelight.vision.cards.counting import count_pips
from stakelight.vision.cards.events import SeenCard
from stakelight.vision.cards.layout import SIGNS
from stakelight.vision.cards.nets import MODELS, PLAINLY, CardFace, Corner, Finder, Pips, Pose, Reader
from stakelight.vision.cards.voting import (
    SAME_INDEX_SIZES,
    Vote,
    adds_nothing,
    agree,
    certain,
    could_share_a_card,
    gather,
    mirror_lead,
    opposite,
)
from stakelight.vision.frames import halve
from stakelight.vision.lessons import WORTH_TEN, Lesson
from stakelight.vision.taught import Taught, look_of
from stakelight.vision.types import Image, Point

COARSEST_PX = 420
"""The first search is of the picture halved until its longer side is no more than this."""
GLANCE_PX = 256
"""If it is then still larger than this, it is first glanced at in half the size, which is enough for large cards."""
FINEST_PX = 1100
"""A picture with a longer side than this is searched only in close-ups."""
SMALLEST_CARD_PX = 110
SMALLEST_FOUND_PX = 50
"""The height of card that the finder still sees."""
EASY_INDEX_PX = 7.0
"""Where indices are smaller than this, in the pixels searched, others may have been missed."""
CLOSE_UP_PX = 256
CLOSE_UP_CARD_PX = 0.6 * CLOSE_UP_PX
"""A card taller than this, in the pixels searched, gains nothing from a close-up."""
SMALLEST_PICTURE_PX = 32
MOST_CLOSE_UPS = 3
MOST_READS = 3
"""Of one proposal, each where the last one said that the index really is."""
MOST_MISSES = 2
WELL_PLACED = 0.18
"""In sizes and radians, as `Corner.misplaced`. A crop that was nearer than this is not worth taking again."""

# Chances, from 0 to 1. A heat is the finder's, and the rest are the reader's.
LEAST_NEAR = 0.15
LIKELY_INDEX = 0.5
LIKELY_CARD = 0.6
SETTLED_CLARITY = 0.95
LIKELY_HEAT = 0.55
UNREAD_FACE_HEAT = 0.45
"""An unread face of this heat calls for a finer search."""
CLOSE_UP_HEAT = 0.5

PAPER_SHARE = 0.1
"""What is within this share of a card's brightness may be another card."""

# Places about an index, in its sizes, with its card's centre to the right.
_ON_CARD = [complex(x, y) for x in (-0.45, 0.7) for y in (-0.55, 0.1, 0.7, 1.3, 1.9)]
_BESIDE_CARD = [complex(x, y) for x in (-2.1, -1.5) for y in (-1.5, -0.7, 0.1, 0.9, 1.7, 2.5)]
_BESIDE_CARD += [complex(x, y) for x in (-0.7, 0.1, 0.9, 1.7) for y in (-2.2, -1.6)]
_PROBES = np.array(_ON_CARD + _BESIDE_CARD)
_TAUGHT_RANKS: dict[str, set[str]] = {rank: {rank} for rank in SIGNS.values() if rank}
_TAUGHT_RANKS[WORTH_TEN] = {"10", "J", "Q", "K"}
_OUTLINE = (-0.6 - 0.7j, 0.6 - 0.7j, 0.6 + 1.7j, -0.6 + 1.7j)


@dataclass(frozen=True)
class Findings:
    """All that was made out in a picture, in its pixels."""

    votes: list[Vote]
    faces: list[CardFace]

    @cached_property
    def cards(self) -> list[Vote]:
        return certain(self.votes)

    @property
    def unread(self) -> list[CardFace]:
        return [face for face in self.faces if not any(face.holds(card.centre) for card in self.cards if card.name)]

    @property
    def mirrored(self) -> bool:
        threes = sum(vote.mirrored_three for vote in self.votes)
        return mirror_lead([corner for vote in self.votes for corner in vote.corners]) + threes > 0

    def complete(self, scale: int) -> bool:
        """Whether a finer search than one at 1/scale is unlikely to add anything."""
        sizes = [vote.corners[0].pose.size for vote in self.cards]
        doubts = [vote for vote in self.votes if vote.is_card > LIKELY_CARD and not (vote.sure and vote.name)]
        return (
            min(sizes, default=0) >= EASY_INDEX_PX * scale
            and not doubts
            and all(f.heat < UNREAD_FACE_HEAT for f in self.unread)
        )


class Recogniser:
    """Not safe to share between threads."""

    def __init__(self, models: Path = MODELS) -> None:
        self.finder, self.reader, self._pips = Finder(models), Reader(models), Pips(models)
        self.teach(())

    def read(self, image: Image) -> list[SeenCard]:
        """The cards that are sure enough to act on, each once. A mirror image is noticed, and read all the same."""
        found = self.look(image)
        if found.mirrored:
            return [_flipped(card) for card in self.read_as_it_is(cv2.flip(image, 1))]
        return [as_card(vote, complex(*image.shape[1::-1])) for vote in found.cards]

    def read_as_it_is(self, image: Image) -> list[SeenCard]:
        """The same, but ranks that are seen in a mirror are left unread."""
        return [as_card(vote, complex(*image.shape[1::-1])) for vote in self.look(image).cards]

    def teach(self, lessons: Sequence[Lesson]) -> None:
        self._taught = Taught(lessons, self.reader.fingerprint, looks.NEARNESS) if lessons else None

    def look_of(self, vote: Vote | None) -> str:
        """How its clearest index looks, for a `Lesson`."""
        look = looks.look(vote.corners[0]) if vote else None
        return "" if look is None else look_of(self.reader.fingerprint, look)

    def recalled(self, vote: Vote) -> Vote:
        """A taught look names a rank that is in doubt. Taught twice, it can put a sure one in doubt."""
        if self._taught is None or (look := looks.look(vote.corners[0])) is None:
            return vote
        recall = self._taught.recall(look, partial(looks.likenesses, vote.corners[0]))
        if recall is None or not (ranks := _TAUGHT_RANKS.get(recall.name)):
            return vote
        if vote.rank is None:
            counted = "A" if vote.pip_count == 1 else str(vote.pip_count)
            fits = recall.trusted and (not vote.pip_count or counted in ranks)
            return replace(vote, taught=recall.name) if fits else vote
        return replace(vote, disputed=True) if recall.confirmed and vote.rank not in ranks else vote

    def look(self, image: Image) -> Findings:
        """Search from coarse to fine, and stop as soon as nothing in sight is small enough to have been missed."""
        if min(image.shape[:2]) < SMALLEST_PICTURE_PX:
            return Findings([], [])
        levels = [cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)]
        while max(levels[-1].shape) > COARSEST_PX and min(levels[-1].shape) > 1:
            levels.append(halve(levels[-1]))
        if view := self._glance(image, levels[-1], 1 << len(levels)):
            return view
        corners: list[Corner] = []
        view = Findings([], [])
        for halvings, grey in reversed(list(enumerate(levels))):
            scale = 1 << halvings
            whole = grey is levels[-1] or (
                SMALLEST_CARD_PX / (2 * scale) < SMALLEST_FOUND_PX and max(grey.shape) <= FINEST_PX
            )
            faces = view.faces
            for left, top, right, bottom in [(0, 0, *grey.shape[::-1])] if whole else _close_ups(view, grey, scale):
                poses, found = self.finder.find(grey[top:bottom, left:right], scale, complex(left, top))
                faces = found + [face for face in faces if not any(face.holds(other.centre) for other in found)]
                self._read_all(image, poses, corners)
            view = self._findings(image, corners, faces)
            if not whole or view.complete(scale):
                break
        return view

    def _glance(self, image: Image, grey: Image, scale: int) -> Findings | None:
        """All that is in the picture, at a quarter of a search's cost, if that is only large cards lying apart."""
        if max(grey.shape) <= GLANCE_PX or min(grey.shape) < 2:
            return None
        poses, faces = self.finder.find(grey := halve(grey), scale, 0j)
        likely = [pose for pose in poses if pose.heat > LIKELY_HEAT]
        if not likely or any(pose.size < EASY_INDEX_PX * scale or _hemmed(grey, scale, pose) for pose in likely):
            return None
        self._read_all(image, poses, corners := list[Corner]())
        view = self._findings(image, corners, faces)
        return view if view.complete(scale) and all(card.spans for card in view.cards) else None

    def _findings(self, image: Image, corners: list[Corner], faces: list[CardFace]) -> Findings:
        return Findings([self.witnessed(image, vote, faces) for vote in gather(corners)], faces)

    def witnessed(self, image: Image, vote: Vote, faces: list[CardFace]) -> Vote:
        """Where the corners leave the rank or the suit in doubt and the card's middle is in sight, ask its pips too."""
        if vote.needs_count:
            vote = replace(vote, pip_count=count_pips(image, *vote.diagonals[0]))
        if not vote.needs_pips:
            return vote
        if vote.spans:
            centre, height = vote.centre, vote.height
        elif face := next((face for face in faces if face.holds(vote.centre)), None):
            centre, height = face.centre, face.height
        else:
            return vote
        return replace(vote, pips=self._pips.read(image, centre, height, vote.corners[0].pose.right))

    def _read_all(self, image: Image, poses: list[Pose], corners: list[Corner]) -> None:
        """Add to `corners`. After a few proposals that were nothing, fainter ones need a corner to line up with."""
        misses, waiting = 0, list(poses)
        while waiting:
            pose = waiting.pop(_opposite(waiting, corners[-1].pose) if corners else 0)
            doubtful = misses >= MOST_MISSES and pose.heat < LIKELY_HEAT
            if doubtful and not any(c.is_index > LIKELY_INDEX and could_share_a_card(pose, c.pose) for c in corners):
                continue
            if not adds_nothing(pose, corners):
                misses += not self._read_one(image, pose, corners)

    def _read_one(self, image: Image, pose: Pose, corners: list[Corner]) -> bool:
        """Read again where the reader says the index really is, while that may help. False if there is none."""
        for _ in range(MOST_READS):
            if any(
                _settled(corner) and abs(corner.pose.place - pose.place) < SAME_INDEX_SIZES * pose.size
                for corner in corners
            ):
                break
            vouched = any(_plain(other) and opposite(pose, other.pose) for other in corners)
            corner = self.reader.read(image, pose, vouched=vouched)
            if corner.is_near < LEAST_NEAR:
                return False
            corners.append(corner)
            if _settled(corner) or corner.misplaced < WELL_PLACED or any(agree(corner, c) for c in corners[:-1]):
                break
            pose = corner.pose
        return True


def _opposite(poses: list[Pose], last: Pose) -> int:
    """Which to read next: the far corner of the same card if there is one, as it may spare the other two."""
    return next((at for at, pose in enumerate(poses) if opposite(pose, last)), 0)


def _hemmed(grey: Image, scale: int, pose: Pose) -> bool:
    """Whether paper lies beside an index. A glance would take an index there and this one for the same."""
    probes = _PROBES if (pose.to_centre / pose.right).real > 0 else -_PROBES.conjugate()
    places = ((pose.place + probes * pose.right) / scale).astype(np.complex64).view(np.float32).reshape(1, -1, 2)
    levels = cv2.remap(grey, places, None, cv2.INTER_NEAREST)[0].tolist()
    paper = statistics.median(levels[: len(_ON_CARD)])
    return sum(abs(level - paper) < PAPER_SHARE * paper for level in levels[len(_ON_CARD) :]) > 1


def _plain(corner: Corner) -> bool:
    return corner.clarity > PLAINLY and corner.likeliest[0] != "other"


def _settled(corner: Corner) -> bool:
    return corner.clarity > SETTLED_CLARITY or (corner.misplaced < WELL_PLACED and corner.is_index > LIKELY_INDEX)


def _close_ups(view: Findings, grey: Image, scale: int) -> list[tuple[int, int, int, int]]:
    """Squares around small cards that are still unread. The whole picture at this size would be slow and large."""
    small = [
        face.centre / scale
        for face in view.unread
        if face.height < CLOSE_UP_CARD_PX * scale and face.heat > CLOSE_UP_HEAT
    ]

    def start(middle: float, side: int) -> int:
        return max(0, min(round(middle) - CLOSE_UP_PX // 2, side - CLOSE_UP_PX))

    corners = [(start(at.real, grey.shape[1]), start(at.imag, grey.shape[0])) for at in small[:MOST_CLOSE_UPS]]
    return [(left, top, left + CLOSE_UP_PX, top + CLOSE_UP_PX) for left, top in corners]


def _flipped(card: SeenCard) -> SeenCard:
    indices = tuple(tuple((1 - x, y) for x, y in index) for index in card.indices)
    return replace(card, centre=(1 - card.centre[0], card.centre[1]), indices=indices)


def as_card(vote: Vote, size: complex, origin: complex = 0j) -> SeenCard:
    """`size` is the whole picture's, and `origin` is where in it the part that was searched begins."""

    def point(place: complex) -> Point:
        return (place + origin).real / size.real, (place + origin).imag / size.imag

    outlines = tuple(tuple(point(c.pose.place + c.pose.right * at) for at in _OUTLINE) for c in vote.corners)
    return SeenCard(vote.rank, vote.suit, round(vote.confidence, 4), point(vote.centre), outlines, vote.court)
