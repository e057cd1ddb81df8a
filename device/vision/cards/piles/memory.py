"""The cards that have lain in the tray since it was last empty, and how to know each one again."""

import math
import statistics
from dataclasses import dataclass
from itertools import takewhile

from device.vision.cards.nets import Pose
from device.vision.cards.piles.looks import ANY_TURN, SmallFrame, nothing_reaches_in
from device.vision.cards.piles.resting import Detection, same_spot
from device.vision.cards.voting import Vote, could_share_a_card
from device.vision.types import Image

MOST_CARDS = 120
ALIKE = 0.86
ALIKE_IN_PLACE = 0.6
SAME_PRINT = 0.95
"""How much a face must resemble a remembered one: anywhere, just where that one lay, and if the ranks disagree."""
LIFTED_AFTER = 0.5
JUST_NOW = 1.5
MOVED = 0.07
"""In card heights."""


@dataclass(eq=False)
class RememberedCard:
    vote: Vote | None
    """None while it has never been read."""
    firm: bool
    """It has been read as `Detection.firm`."""
    dealt: bool
    """It was seen to land, rather than found lying there."""
    centre: complex
    height: float
    poses: list[Pose]
    face: Image
    table: Image
    """The tray's colours before the card came."""
    seen: float
    seen_on_top: float = -math.inf
    seen_in_place: float = -math.inf
    lifted: bool = False
    """It was seen to be gone, not merely covered."""
    shuffled: bool = False
    """It may be dealt again, so its name alone no longer makes it old."""

    @property
    def place(self) -> tuple[complex, float]:
        return self.centre, self.height

    @property
    def name(self) -> object:
        return self.vote and self.vote.name

    def lies_as(self, thing: Detection, slack: float) -> bool:
        """Whether most of a thing's corners are where this card's were, give or take `slack` of their size."""
        return 2 * sum(same_spot([pose], self.poses, slack) for pose in thing.poses) > len(thing.poses)

    @property
    def corners(self) -> list[complex]:
        """Where its indices may be, read or not: a card may have one in each of its corners."""
        spokes = [(pose.right, (pose.place - self.centre) / pose.right) for pose in self.poses]
        return [self.centre + right * way for right, at in spokes for way in (at, -at, at.conjugate(), -at.conjugate())]

    def near(self, thing: Detection, heights: float) -> bool:
        return abs(self.centre - thing.centre) < heights * thing.height

    def back_in_the_deck(self, thing: Detection, now: float) -> bool:
        """Whether a thing like this card would be a fresh deal of it, after a shuffle."""
        never_left = now - self.seen < JUST_NOW or same_spot(thing.poses, self.poses, 0.6) or self.near(thing, 0.06)
        return self.shuffled and not never_left

    def could_be(self, vote: Vote) -> bool:
        return self.vote is None or self.vote.likeness(vote) > 0.01

    def named_as(self, vote: Vote) -> bool:
        return self.vote is not None and vote.name is not None and self.vote.name == vote.name

    def named_otherwise(self, vote: Vote) -> bool:
        return self.vote is not None and None not in (vote.name, self.vote.name) and self.vote.name != vote.name

    def suited_as(self, thing: Detection) -> bool:
        return self.vote is not None and thing.vote is not None and self.vote.suit == thing.vote.suit

    def showing(self, picture: SmallFrame) -> float:
        """How much its place looks like its face."""
        turn = self.poses[0].right if _upright(self.face) else 1
        return picture.resembles(self.face, self.centre, self.height, [turn, -turn])

    def still_shows(self, picture: SmallFrame) -> bool:
        """Whether its face is where it was, though it may be too dim or soft to read."""
        return self.showing(picture) > ALIKE_IN_PLACE

    def update(self, thing: Detection, picture: SmallFrame, *, rename: bool) -> None:
        if thing.read and rename:
            self.vote, self.firm = thing.read, thing.firm
        if same_spot(thing.poses, self.poses, 0.3):
            self.poses += [pose for pose in thing.poses if not same_spot([pose], self.poses, 0.3)]
        elif thing.read:
            self.poses, self.centre = thing.poses, thing.centre
        if thing.firm:
            self.centre, self.height, self.face = thing.centre, thing.height, _face(thing, picture)
        self.lifted = False


def _face(thing: Detection, picture: SmallFrame) -> Image:
    return picture.face(thing.centre, thing.height, thing.poses[0].right if thing.read else None)


def _upright(face: Image) -> bool:
    return bool(face.shape[0] > face.shape[1])


class Memory:
    def __init__(self) -> None:
        self.cards: list[RememberedCard] = []
        """In the order they came."""
        self.last: RememberedCard | None = None
        """The latest to be counted or asked about. It outlasts a clearing of the tray, and a shuffle."""
        self._maybe_covered: list[RememberedCard] = []
        self._vacated: tuple[RememberedCard, complex, float] | None = None
        """The latest card that was found lying there and then seen to move off: from where, and when."""

    def add(self, thing: Detection, picture: SmallFrame, table: Image, now: float, *, dealt: bool) -> RememberedCard:
        face = _face(thing, picture)
        card = RememberedCard(thing.read, thing.firm, dealt, thing.centre, thing.height, thing.poses, face, table, now)
        self.cards = [*self.cards[1 - MOST_CARDS :], card]
        return card

    def pile_at(self, thing: Detection) -> list[RememberedCard]:
        """The cards that a thing may overlap, the latest first."""
        return [card for card in reversed(self.cards) if card.near(thing, 0.8)]

    def glimpse(self, thing: Detection, now: float) -> None:
        """Note which old card a thing that has not come to rest may be."""
        if card := self.by_name(thing, now):
            card.seen = now
        for card in self.cards:
            on_top = now - card.seen_on_top < 2 * JUST_NOW
            if on_top and not card.dealt and card.vote and thing.vote and card.vote.likeness(thing.vote) > 0.2:
                way = statistics.median(min(abs(pose.place - at) for at in card.corners) for pose in thing.poses)
                if way > MOVED * card.height:
                    self._vacated = card, card.centre, now
                elif self._vacated and self._vacated[0] is card:
                    self._vacated = None

    def settle(self, card: RememberedCard, thing: Detection, picture: SmallFrame, now: float) -> None:
        """An old card has come to rest."""
        if self._vacated and self._vacated[0] is card and abs(self._vacated[1] - thing.centre) < 0.4 * card.height:
            self._vacated = None  # it was only knocked
        card.update(thing, picture, rename=not card.vote or (thing.firm and not (card.firm and card.name)))
        card.seen = now
        if card not in self.cards:
            self.cards.append(card)

    def just_uncovered(self, thing: Detection, since: float) -> bool:
        """Whether it showed as a card moved off that had always lain there, so that anything might be beneath."""
        if not self._vacated:
            return False
        card, centre, time = self._vacated
        # If it or a card dealt onto it still lay there, what moved was a card like it, arriving.
        above = takewhile(lambda other: other is not card, self.pile_at(thing))
        stayed = any(other.seen_in_place >= time for other in [card, *(other for other in above if other.dealt)])
        return not stayed and abs(centre - thing.centre) < 0.5 * thing.height and since - time < 1

    def by_name(self, thing: Detection, now: float) -> RememberedCard | None:
        if not (vote := thing.read):
            return None
        if any(
            card.vote and card.could_be(vote) and same_spot(thing.poses, card.poses, 0.3)
            for card in self._maybe_covered
        ):
            for card in self._maybe_covered:
                card.lifted = False
            self.cards, self._maybe_covered = self._maybe_covered + self.cards, []
        if self.last and self.last.named_as(vote):
            return self.last
        for card in reversed(self.cards):
            trusted = card.firm or card.dealt or card.near(thing, 0.6)
            if card.named_as(vote) and trusted and not card.back_in_the_deck(thing, now):
                return card
        return None

    def explains_corner(self, thing: Detection) -> bool:
        """Whether it may be an old card's, half covered and misread."""
        return any(
            same_spot(thing.poses, card.poses, 0.6 if card.suited_as(thing) else 0.3)
            or (card.suited_as(thing) and len(card.poses) == 1 and _in_line(thing.poses, card.poses))
            for card in self.cards
        )

    def by_looks(self, thing: Detection, picture: SmallFrame, now: float) -> RememberedCard | None:
        """For when either the thing or the remembered card has no firm name."""
        vote, best, best_margin = thing.read, None, 0.0
        for card in [*self.cards, *([self.last] if self.last and self.last not in self.cards else [])]:
            elsewhere = card.seen == now and not card.near(thing, 0.5)
            differs = vote and card.vote and thing.firm and (card.named_otherwise(vote) or not card.suited_as(thing))
            if elsewhere or differs or (card is not self.last and card.back_in_the_deck(thing, now)):
                continue
            turns = [thing.poses[0].right, -thing.poses[0].right] if vote and _upright(card.face) else ANY_TURN
            if vote and card.poses:
                in_place = same_spot(thing.poses, card.poses, 0.2) and card.could_be(vote)
            else:
                in_place = abs(card.centre - thing.centre) < 0.06 * card.height
            needed = ALIKE_IN_PLACE if in_place and not (thing.firm and card.firm) else ALIKE
            needed = SAME_PRINT if vote and not card.could_be(vote) and thing.firm else needed
            if (margin := picture.resembles(card.face, thing.centre, card.height, turns) - needed) > best_margin:
                best, best_margin = card, margin
        return best

    def no_arm(self, place: tuple[complex, float], picture: SmallFrame, tables: list[Image]) -> bool:
        """Whether the table around a place looks as in any of some earlier pictures."""
        others = [card.place for card in self.cards]
        return any(nothing_reaches_in(picture.colours, table, place, others) for table in tables)

    def bare(self, card: RememberedCard, picture: SmallFrame) -> bool:
        """Whether the card is not there, and no hand is either."""
        tables = [card.table, *(other.table for other in self.cards[-3:])]
        return not card.still_shows(picture) and self.no_arm(card.place, picture, tables)

    def watch_last(self, picture: SmallFrame, now: float) -> None:
        """Note whether the last card has been taken away. Call it while all is still."""
        if (card := self.last) and not card.lifted and now - card.seen >= LIFTED_AFTER:
            beneath = [c for c in self.cards if c.seen == now and abs(c.centre - card.centre) < 0.4 * card.height]
            needed = max(ALIKE, card.showing(picture) + 0.1)
            card.lifted = any(other.showing(picture) > needed for other in beneath) or self.bare(card, picture)

    def clear(self, surely: bool) -> None:
        """If the cards may only be out of sight, one that shows again just where it lay brings them all back."""
        scenery = [card for card in self.cards if not card.vote and not card.dealt]
        self._maybe_covered = [] if surely else [card for card in self.cards if card not in scenery]
        self.cards = scenery
        if self.last:
            self.last.lifted = True

    def shuffle(self) -> None:
        for card in self.cards:
            card.shuffled, card.seen = True, -math.inf
        self._maybe_covered = []


def _in_line(these: list[Pose], those: list[Pose]) -> bool:
    return any(could_share_a_card(a, b, 2) for a in these for b in those)
