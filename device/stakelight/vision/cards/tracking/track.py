"""One physical card, and the one measure of whether something in sight is that card."""

import math
from dataclasses import dataclass, field
from itertools import combinations
from typing import Literal, TypeAlias

from stakelight.vision.cards.events import Cause
from stakelight.vision.cards.nets import CardFace, Corner
from stakelight.vision.cards.tracking.evidence import Evidence
from stakelight.vision.cards.tracking.indices import Index
from stakelight.vision.cards.tracking.outline import IN_PLACE, NUDGED, ONE_PILE, Outline
from stakelight.vision.cards.tracking.pixels import Portrait
from stakelight.vision.cards.tracking.view import MISSING_S, TrayView
from stakelight.vision.cards.voting import BEYOND_DOUBT, FAIRLY, ROUGHLY, could_share_a_card, diagonal
from stakelight.vision.types import Image

Origin: TypeAlias = Literal["landed", "found", "unseen"]
"""A card was seen to land, or it lay there already, or it may be either."""

ALIKE, BARELY_ALIKE = 0.86, 0.6
"""How well a face fits its own portrait: when it is clear, and when it is dim, soft or has fingers on it."""
HELD_S = 0.65
SAME_NAME_ODDS = math.log(52)
_OF_A_COLOUR = ({"clubs", "spades"}, {"hearts", "diamonds"})


@dataclass(eq=False)
class Track:
    """Whatever is in sight and is no card's yet is a tentative track. After a gap, each is doubted until it is seen."""

    outline: Outline
    landed_at: float
    indices: list[Index] = field(default_factory=list)
    """Its own, where it now lies."""
    in_sight: list[Index] = field(default_factory=list)
    face: CardFace | None = None
    whole: bool = False
    """It has been seen on top, and not merely peeping out from under something."""
    evidence: Evidence = field(default_factory=Evidence)
    id: int = 0
    state: Literal["tentative", "present", "covered", "doubted", "gone"] = "tentative"
    origin: Origin = "landed"
    seen_at: float = -math.inf
    buried_at: float = -math.inf
    """When it was last in sight, and last under another card."""
    returned_at: float = -math.inf
    leaving_at: float = -math.inf
    last_read: list[Corner] = field(default_factory=list)
    released: bool = False
    """It has been seen with no arm on it since it landed."""
    portrait: Portrait | None = None
    picture: "Image | None" = None
    """The thumbnail in which it was found."""
    cause: Cause | None = None

    @property
    def name(self) -> object:
        return self.evidence.name

    @property
    def firm(self) -> bool:
        """Whether it lay on top and several corners agreed on its name. One under a fingertip can be misread."""
        return self.whole and self.evidence.confirmed

    @property
    def lies_open(self) -> bool:
        """Whether two of its opposite corners are in sight."""
        return any(diagonal(a.pose, b.pose) for a, b in combinations(self.in_sight, 2))

    def held(self, now: float) -> bool:
        """Whether it has kept still for so long that it has been laid, though a hand may be on it."""
        return now - self.landed_at >= HELD_S

    def cover_in(self, tracks: list["Track"]) -> "Track | None":
        """The highest card above it that hides its middle or one of its indices. The lowest track comes first."""
        places = self.outline.centre, *(index.pose.place for index in self.indices)
        above = [other for other in tracks[: tracks.index(self) : -1] if "gone" not in (self.state, other.state)]
        return next((other for other in above if any(map(other.outline.contains, places))), None)

    def pile_in(self, tracks: list["Track"]) -> list["Track"]:
        return [other for other in tracks if other.state != "gone" and self.outline.distance(other.outline) < ONE_PILE]

    def resemblance(self, view: TrayView, outline: Outline | None = None) -> float:
        outline = outline or self.outline
        return self.portrait.resemblance(view.image(outline), outline) if self.portrait else 0

    def miss(self, seen: "Track") -> float:
        """How far something is from lying where this card does. A bare face is placed only roughly."""
        misses = [self.outline.miss(index.pose) for index in seen.indices]
        return sum(misses) / len(misses) if misses else self.outline.distance(seen.outline) / 3

    def likeness(self, seen: "Track") -> float:
        """The log odds that both have one name. A corner can be misread, so each counts only so much against it."""
        own, other = self.evidence.vote, seen.evidence.vote
        if own is None or other is None:
            return 0
        if self.name and seen.name:
            return SAME_NAME_ODDS if self.name == seen.name else self._misread(seen)
        return max(SAME_NAME_ODDS + math.log(own.likeness(other) + 1e-9), -1.5 * len(seen.indices))

    def fit(self, seen: "Track", buried: bool, view: TrayView) -> float:
        """The log odds that something is this card, by name, place, angle and look. Above 0, it may be."""
        if buried and self.firm and seen.firm and self.name != seen.name:
            return -math.inf
        name, miss = self.likeness(seen), self.miss(seen)
        if seen.whole and seen.indices and self.indices and not self.whole:  # a corner can point to the wrong side
            miss = min(miss, seen.miss(self))
        if self.in_sight:  # it has not moved, but what was guessed of its outline from one end may be far out
            pairs = [(own.pose, other.pose) for own in self.in_sight for other in seen.indices]
            aligned = all(could_share_a_card(*pair, ROUGHLY if self.name and seen.name else FAIRLY) for pair in pairs)
            completes = name > 2 and aligned and not self.lies_open
            place = 2 if completes else 2 - 40 * miss
        elif buried:  # it may have shifted with its pile, but it cannot have got to the top of another
            place = 2 - 16 * miss if seen.whole else max(2 - 16 * miss, -2)
        else:
            place = max(2 - 8 * miss, -2)
        unchanged = len(self.in_sight) > 1 or (self._provisional and place > 1)
        if not seen.whole or (self.name and seen.name) or unchanged or name + place < -5:
            return name + place
        look = self.resemblance(view, seen.outline if seen.indices or place < 1 else None) - ALIKE
        return name + place + look * (40 if look > 0 or (seen.lies_open and self.indices) else 6)

    def take(self, seen: "Track", now: float) -> bool:
        """That is this card. True if it has been laid anew, and not merely nudged."""
        before, miss = self.outline, self.miss(seen)
        better = not self.lies_open and (seen.lies_open or (seen.whole and seen.indices and not self.whole))
        if better or before.right is None:
            self.outline = seen.outline
        elif not self.in_sight and miss > IN_PLACE / 2 and seen.indices:  # one corner says less than is known
            self.outline = seen.outline if seen.firm else before.moved_to(seen.indices[0].pose)
        way = 0 if self.in_sight else before.distance(self.outline)
        # One that seemed to have gone, and shows again just where it lay, was only hidden.
        lifted = self.state == "gone" and (max(way, miss) > IN_PLACE / 3 or (self.name and not self.indices))
        if lifted or (way > NUDGED and now - max(self.seen_at, self.buried_at) > MISSING_S):
            self.returned_at = now
        if laid := bool(lifted or (way > NUDGED and (self.whole or self.held(now)))):  # or it was only ill placed
            self.landed_at, self.released = now, False
            self.origin = self.origin if self.state == "doubted" else "landed"
        self.in_sight = self.in_sight + seen.indices
        self.indices = list(dict.fromkeys((self.indices if way < IN_PLACE else []) + self.in_sight))[-8:]
        self.state, self.seen_at, self.whole = "present", now, self.whole or seen.whole
        if seen.evidence.vote and not self.firm:
            self.evidence.add(seen.indices, seen.evidence.vote)
        return laid

    def _misread(self, seen: "Track") -> float:
        """The log odds that two names are one card's. Another card just in its place would hide all of its corners."""
        if self.in_sight and not seen.whole and all(index.corner.clarity < BEYOND_DOUBT for index in seen.indices):
            return -0.1  # it may well be half covered
        own = self.evidence
        look_alike = own.rank == seen.evidence.rank and {own.suit, seen.evidence.suit} in _OF_A_COLOUR
        in_place = (bool(self.in_sight) or look_alike) and self.miss(seen) < IN_PLACE / 3
        return -1 if in_place or (self._provisional and seen.firm) else -math.inf

    @property
    def _provisional(self) -> bool:
        """It has only been glimpsed, under a hand or another card."""
        return not self.firm and not (self.released and self.whole)
