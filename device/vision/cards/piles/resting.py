"""Follows card-like things from one look to the next, to learn how long each has lain still."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from device.vision.cards.nets import Face, Pose
from device.vision.cards.recogniser import Findings
from device.vision.cards.voting import Vote

if TYPE_CHECKING:
    from device.vision.cards.piles.memory import RememberedCard

SLACK = 0.2
"""How far an index may seem to move, in its own size, and still be at rest."""
FACE_SLACK = 0.06
BLINK = 0.25
"""Seconds that a thing may go unseen without its rest beginning again."""


@dataclass(frozen=True)
class Detection:
    """A card in one look: its corners' vote, its uncovered face, or both."""

    vote: Vote | None
    face: Face | None

    @property
    def poses(self) -> list[Pose]:
        return [corner.pose for corner in self.vote.corners] if self.vote else []

    @property
    def read(self) -> Vote | None:
        return self.vote if self.vote and self.vote.sure else None

    @property
    def whole(self) -> bool:
        """Whether it lies on top, rather than peeping out from under something."""
        return self.face is not None or (self.vote is not None and self.vote.spans)

    @property
    def firm(self) -> bool:
        """Whether it lies on top and several corners agree. A lone corner under a fingertip can be misread."""
        return self.read is not None and len(self.poses) > 1 and self.whole

    @property
    def named_firmly(self) -> bool:
        return self.firm and self.vote is not None and self.vote.name is not None

    @property
    def centre(self) -> complex:
        if self.vote and (self.vote.spans or not self.face):
            return self.vote.centre
        assert self.face
        return self.face.centre

    @property
    def height(self) -> float:
        if self.face:
            return self.face.height
        assert self.vote
        return self.vote.height


def things(view: Findings, whiteouts: list[Face]) -> list[Detection]:
    """Give each face to the vote that fits it best. A card seen from corner to corner hides any other face there."""
    votes, found = list(view.votes), []
    on_top = [vote for vote in votes if vote.spans and vote.sure]
    for face in view.faces:
        covering = [vote for vote in on_top if face.holds(vote.centre)]
        fits = [
            (vote.sure, vote.spans, len(vote.corners) - 8 * miss, at)
            for at, vote in enumerate(votes)
            if (miss := abs(vote.centre - face.centre) / face.height) < 0.22
            if not covering or any(vote is other for other in covering)
        ]
        if fits or not covering:
            found.append(Detection(votes.pop(max(fits)[-1]) if fits else None, face))
    tops = [thing.face for thing in found if thing.face and thing.named_firmly]
    for vote in votes:
        # The corners of two covered cards can pass for one card of no certain rank.
        blend = vote.spans and not vote.name and any(top.holds(vote.centre) for top in tops)
        if vote.sure and not blend:
            found.append(Detection(vote, None))
    return found + [Detection(None, face) for face in whiteouts if not any(face.holds(thing.centre) for thing in found)]


def same_spot(these: list[Pose], those: list[Pose], slack: float) -> bool:
    return any(
        abs(a.place - b.place) < slack * a.size + 1 and abs(a.right - b.right) < 0.3 * a.size
        for a in these
        for b in those
    )


@dataclass
class Track:
    first: Detection
    thing: Detection
    since: float
    seen: float
    agreed: int = 0
    """How many looks in a row have been sure of the same name."""
    card: "RememberedCard | None" = None
    """Which card it is, once that is settled."""
    passed_over: Detection | None = None
    """What it looked like when it could not be settled. There is no use in trying again before another look."""

    @property
    def in_doubt(self) -> bool:
        """Whether it has stopped, and a closer look might tell more."""
        return self.seen > self.since and not self.thing.named_firmly

    def continues(self, thing: Detection) -> bool:
        if (
            thing.vote
            and self.thing.vote
            and thing.read
            and self.thing.read
            and thing.vote.likeness(self.thing.vote) < 0.02
        ):
            return False
        if thing.read and self.first.read:
            if same_spot(thing.poses, self.first.poses, SLACK):
                return True
            if same_spot(thing.poses, self.first.poses, 2) or not thing.face:
                return False
        near = abs(thing.centre - self.first.centre) < FACE_SLACK * thing.height
        return near and thing.whole and self.first.whole

    def extend(self, thing: Detection, now: float) -> None:
        new, old = thing.read, self.thing.read
        self.agreed = 0 if not new else self.agreed + 1 if old and (old.rank, old.suit) == (new.rank, new.suit) else 1
        if bool(new) != bool(old):  # it may be another card in the very same place
            wavering = self.card is None and same_spot(thing.poses, self.first.poses, 0.5)
            self.card = None
            if not wavering and (not new or not self.first.read):
                self.first, self.since = thing, now
        if self.card and new and thing.firm and self.card.named_otherwise(new):
            self.card = None
        elif self.card and new and thing.firm and not self.thing.firm and not self.card.named_as(new):
            self.card, self.first, self.since = None, thing, now  # a card has landed with a corner beside this one
        self.thing, self.seen = thing, now


def follow(rests: list[Track], seen: list[Detection], now: float) -> list[Track]:
    """The rests after another look."""
    waiting, current = list(rests), []
    for thing in seen:
        rest = next((rest for rest in waiting if rest.continues(thing)), None)
        if rest:
            waiting = [other for other in waiting if other is not rest]
            rest.extend(thing, now)
        current.append(rest or Track(thing, thing, now, now, agreed=int(thing.read is not None)))
    return current + [rest for rest in waiting if now - rest.seen <= BLINK]
