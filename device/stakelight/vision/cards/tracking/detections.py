"""Joins corner indices and faces into things that may be cards."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from stakelight.vision.cards.events import Rank
from stakelight.vision.cards.layout import SIGNS
from stakelight.vision.cards.nets import Face, Pose
from stakelight.vision.cards.tracking.marks import Mark
from stakelight.vision.cards.tracking.outline import Outline
from stakelight.vision.cards.voting import SURE_INDEX, SURE_RANK, Vote, agree, gather

SURE_FACE_HEAT = 0.5
FACE_MISS_HEIGHTS = 0.22
"""How far a face's centre may be from where its corners point."""


class _CarefulVote(Vote):
    """Corners that share a doubt, as over a very bold 5, do not outvote it. A tracker can ask, or look again."""

    @cached_property
    def rank(self) -> Rank | None:
        pooled = Vote(self.corners, self.pips, self.pip_count).rank
        if pooled == str(self.pip_count) or any(Vote((corner,)).rank == pooled for corner in self.corners):
            return pooled
        shared = np.sort([corner.signs for corner in self.corners], axis=0)[(len(self.corners) - 1) // 2]
        rivals = [chance for chance, rank in zip(shared, SIGNS.values(), strict=True) if rank not in (pooled, None)]
        return pooled if max(rivals) < 1 - SURE_RANK else None


@dataclass(frozen=True, eq=False)
class Detection:
    """What may be one card: the vote of its corners, its uncovered face, or both."""

    vote: Vote | None
    face: Face | None
    marks: tuple[Mark, ...]
    outline: Outline

    @property
    def poses(self) -> list[Pose]:
        return [corner.pose for corner in self.vote.corners] if self.vote else []

    @property
    def evidence(self) -> object:
        """The same from frame to frame for as long as it rests on the same readings."""
        return self.marks, self.name, self.face and self.face.centre

    @property
    def name(self) -> object:
        return name_of(self.vote)

    @property
    def legible(self) -> bool:
        """Whether its suit or its rank is sure."""
        return self.vote is not None and (self.vote.sure or self.vote.rank is not None)

    def age(self, now: float) -> float:
        """Seconds since its first corner was read."""
        return max((now - mark.read_at for mark in self.marks), default=0)

    @property
    def whole(self) -> bool:
        """Whether it lies on top, and does not merely peep out from under something."""
        return self.face is not None or (self.vote is not None and self.vote.spans)

    @property
    def firm(self) -> bool:
        """Whether it lies on top and several corners agree on its name. One under a fingertip can be misread."""
        return self.whole and self.name is not None and len(self.poses) > 1


def name_of(vote: Vote | None) -> object:
    """What tells a card from the rest of its deck, or None if that is not sure."""
    return vote.name if vote and vote.sure else None


def votes_of(marks: list[Mark]) -> list[Vote]:
    """One vote for each card. A smudged third or fourth index does not unsettle two that agree beyond doubt."""
    votes = gather([mark.corner for mark in marks])
    return [_CarefulVote((vote if vote.name else _without_dissent(vote)).corners) for vote in votes]


def _without_dissent(vote: Vote) -> Vote:
    clearest, *others = vote.corners
    agreeing = [corner for corner in others if agree(clearest, corner)]
    return Vote((clearest, *agreeing)) if 2 * (len(agreeing) + 1) > len(vote.corners) > 2 else vote


def detect(votes: list[Vote], faces: list[Face], marks: list[Mark], usual_height: float) -> list[Detection]:
    """Give each face to the vote that fits it best. The firmest come first, and what is hardly a card is left out."""
    waiting = list(votes)
    pairs: list[tuple[Vote | None, Face | None]] = []
    for face in (face for face in faces if face.heat >= SURE_FACE_HEAT):
        fits = [
            (vote.spans, vote.sure, -miss, at)
            for at, vote in enumerate(waiting)
            if (miss := abs(vote.centre - face.centre) / face.height) < FACE_MISS_HEIGHTS
        ]
        pairs.append((waiting.pop(max(fits)[-1]) if fits else None, face))
    pairs += [(vote, None) for vote in waiting if vote.is_card >= SURE_INDEX]

    def marks_of(vote: Vote) -> tuple[Mark, ...]:
        return tuple(mark for mark in marks if any(mark.corner is corner for corner in vote.corners))

    found = [Detection(v, face, marks_of(v) if v else (), Outline.of(v, face, usual_height)) for v, face in pairs]
    return sorted(found, key=lambda one: (one.firm, len(one.poses), one.whole), reverse=True)
