"""The cards that have lain in the tray since it was last empty, and how to know each one again."""

from dataclasses import dataclass, field

from device.vision.looks import ANY_TURN, Picture, nothing_reaches_in
from device.vision.nets import Pose
from device.vision.resting import Thing, same_spot
from device.vision.types import Image
from device.vision.voting import Vote, could_share_a_card

MOST_CARDS = 120
ALIKE = 0.86
ALIKE_IN_PLACE = 0.6
"""How much a face must resemble a remembered one: anywhere, and just where that one lay."""
LIFTED_AFTER = 0.5


@dataclass(eq=False)
class Known:
    vote: Vote | None
    """None while it has never been read."""
    centre: complex
    height: float
    face: Image
    table: Image
    """The tray's colours before the card came."""
    seen: float
    poses: list[Pose] = field(default_factory=list)
    counted: bool = False
    lifted: bool = False
    """It was seen to be gone, not merely covered."""
    shuffled: bool = False
    """It may be dealt again, so its name alone no longer makes it old."""
    bare_since: float | None = None

    @property
    def place(self) -> tuple[complex, float]:
        return self.centre, self.height

    def could_be(self, vote: Vote) -> bool:
        return self.vote is None or self.vote.likeness(vote) > 0.01

    def named_as(self, vote: Vote) -> bool:
        return self.vote is not None and vote.name is not None and self.vote.name == vote.name

    def update(self, thing: Thing, picture: Picture) -> None:
        if thing.read and (not self.vote or (not self.vote.name and thing.read.name and thing.whole)):
            self.vote = thing.read
        if same_spot(thing.poses, self.poses, 0.3):
            self.poses += [pose for pose in thing.poses if not same_spot([pose], self.poses, 0.3)]
        else:
            self.poses, self.centre = thing.poses, thing.centre
        if thing.face and thing.vote and thing.vote.spans:
            self.centre, self.height, self.face = thing.centre, thing.height, _face(thing, picture)
        self.lifted, self.bare_since = False, None


def _face(thing: Thing, picture: Picture) -> Image:
    return picture.face(thing.centre, thing.height, thing.poses[0].right if thing.read else None)


class Memory:
    def __init__(self) -> None:
        self.cards: list[Known] = []
        """In the order they came."""
        self.last: Known | None = None
        """The latest to be counted or asked about. It outlasts a clearing of the tray."""
        self._maybe_covered: list[Known] = []

    def add(self, thing: Thing, picture: Picture, table: Image, now: float) -> Known:
        card = Known(thing.read, thing.centre, thing.height, _face(thing, picture), table, now, thing.poses)
        self.cards = [*self.cards[1 - MOST_CARDS :], card]
        return card

    def top_at(self, thing: Thing) -> Known | None:
        """The latest card that a thing overlaps."""
        return next((c for c in reversed(self.cards) if abs(c.centre - thing.centre) < 0.6 * thing.height), None)

    def by_name(self, thing: Thing, now: float) -> Known | None:
        if not (vote := thing.read):
            return None
        if any(card.could_be(vote) and same_spot(thing.poses, card.poses, 0.3) for card in self._maybe_covered):
            self.cards, self._maybe_covered = self._maybe_covered + self.cards, []
        for card in reversed([*filter(None, [self.last]), *self.cards]):
            lay_here = same_spot(thing.poses, card.poses, 0.6)
            if card.named_as(vote) and (not card.shuffled or lay_here or now - card.seen < 1.5):
                return card
        return None

    def by_corner(self, thing: Thing) -> Known | None:
        """The card that a corner peeping out belongs to. Half covered, it may well be misread."""
        for card in reversed(self.cards):
            if same_spot(thing.poses, card.poses, 0.5):
                return card
            in_line = any(could_share_a_card(a, b) for a in thing.poses for b in card.poses)
            if in_line and thing.vote and card.vote and thing.vote.suit == card.vote.suit:
                return card
        return None

    def by_looks(self, thing: Thing, picture: Picture) -> Known | None:
        """For when either the thing or the remembered card has no full name."""
        vote, best, best_margin = thing.read, None, 0.0
        for card in self.cards:
            if vote and card.vote and ((vote.name and card.vote.name) or vote.suit != card.vote.suit):
                continue
            upright = vote and card.face.shape[0] > card.face.shape[1]
            turns = [thing.poses[0].right, -thing.poses[0].right] if upright else ANY_TURN
            if vote and card.poses:
                in_place = same_spot(thing.poses, card.poses, 0.2) and card.could_be(vote)
            else:
                in_place = abs(card.centre - thing.centre) < 0.06 * card.height
            margin = picture.resembles(card.face, thing.centre, card.height, turns) - (
                ALIKE_IN_PLACE if in_place else ALIKE
            )
            if margin > best_margin:
                best, best_margin = card, margin
        return best

    def bare(self, card: Known, picture: Picture) -> bool:
        return nothing_reaches_in(picture.colours, card.table, card.place, [other.place for other in self.cards])

    def watch_last(self, picture: Picture, now: float, missing: bool) -> None:
        """Note whether the last card has been taken away. `missing` is true if it is out of sight and all is still."""
        if not (card := self.last) or card.lifted:
            return
        if card.seen == now or (missing and not self.bare(card, picture)):
            card.bare_since = None
        elif missing:
            card.bare_since = now if card.bare_since is None else card.bare_since
            card.lifted = now - card.seen >= LIFTED_AFTER

    def clear(self, surely: bool) -> None:
        """If the cards may only be out of sight, one that shows again just where it lay brings them all back."""
        self._maybe_covered, self.cards = [] if surely else self.cards, []
        if self.last:
            self.last.lifted = True
            self.last = None if self.last.shuffled else self.last

    def shuffle(self) -> None:
        for card in self.cards:
            card.shuffled = True
        self.last, self._maybe_covered = None, []
