"""A card that has been seen in the tray, and how to know it again."""

import math
from dataclasses import dataclass, field
from itertools import combinations

from stakelight.vision.cards.events import Cause
from stakelight.vision.cards.tracking.detections import Detection, name_of
from stakelight.vision.cards.tracking.looks import portrait, resemblance
from stakelight.vision.cards.tracking.marks import Mark
from stakelight.vision.cards.tracking.outline import Outline
from stakelight.vision.cards.voting import ROUGHLY, Vote, could_share_a_card, diagonal
from stakelight.vision.types import Image

# In card heights.
IN_PLACE_HEIGHTS = 0.07
NUDGED_HEIGHTS = 0.25
NEARBY_HEIGHTS = 0.8

# How well a face must fit a remembered portrait, as a correlation.
ALIKE_IN_PLACE = 0.6
ALIKE = 0.86
ALIKE_THOUGH_NAMED_APART = 0.96

SAME_CHANCE = 0.5
POSSIBLE_CHANCE = 0.01
"""Two readings that are less likely than this to give one name are of different cards."""
SECOND_LOOK_S = 0.28
READING_S = 0.38
"""How long a card without a sure name is looked at again before it is reported as it is."""


@dataclass(eq=False)
class KnownCard:
    vote: Vote | None
    outline: Outline
    portrait: Image
    portrait_height: float
    """What its height was taken to be then. A later estimate would make it unlike its own portrait."""
    marks: set[Mark]
    whole: bool
    """It has been seen uncovered."""
    firm: bool
    landed_at: float
    """When it came to rest where it is now."""
    seen_at: float
    found: bool = False
    """It was found lying there, not seen to land."""
    beneath: bool = False
    """It first showed from under another card."""
    released: bool = False
    """It has been seen with no arm on it since it landed."""
    lifted: bool = False
    """It was seen to be gone, not merely covered."""
    returned_at: float = -math.inf
    """When it last came back after being lifted."""
    reported: bool = False
    """It has been counted, asked about or passed over in the halves."""
    shuffled: bool = False
    """It may be dealt again, so it is forgotten once it has been lifted."""
    cause: Cause | None = None
    """Why it may be unreadable."""
    looked_at: float = -math.inf
    """When it last had a closer look."""
    in_sight: list[Mark] = field(default_factory=list)
    """Those of its marks that show now."""

    @staticmethod
    def of(detection: Detection, image: Image, now: float) -> "KnownCard":
        outline, marks = detection.outline, detection.marks
        face = portrait(image, outline.centre, outline.height, outline.right)
        card = KnownCard(
            detection.vote, outline, face, outline.height, set(marks), detection.whole, detection.firm, now, now
        )
        card.in_sight = list(marks)
        return card

    @property
    def name(self) -> object:
        return name_of(self.vote)

    @property
    def lies_open(self) -> bool:
        """Whether two of its opposite corners are in sight."""
        return any(diagonal(a.pose, b.pose) for a, b in combinations(self.in_sight, 2))

    def outline_as(self, detection: Detection) -> Outline:
        """Where it lies if a detection is of it. One corner says less than is known, unless it has moved."""
        outline = self.outline
        if detection.vote is None:
            moved = not self.in_sight and outline.distance(detection.outline) > IN_PLACE_HEIGHTS
            return detection.outline if moved else outline
        if detection.vote.spans or detection.firm or outline.right is None:
            return detection.outline
        moved = not self.in_sight and outline.miss(detection.poses) > IN_PLACE_HEIGHTS
        return outline.moved_to(detection.poses[0]) if moved else outline

    def being_read(self, now: float, patience: float = READING_S) -> bool:
        return self.name is None and now - self.landed_at < patience

    def due_a_closer_look(self, now: float) -> bool:
        """A blur passes, so a card with no name is looked at again and again, ever less often."""
        if self.looked_at < self.landed_at:
            return not self.firm
        wait = max(SECOND_LOOK_S, (self.looked_at - self.landed_at) / 2)
        return self.name is None and bool(self.in_sight) and now - self.looked_at >= wait

    def covers(self, other: "KnownCard") -> bool:
        """Whether it would hide the other's middle or one of its corners, if it lay on top."""
        return any(map(self.outline.contains, (other.outline.centre, *other.outline.indices)))

    def shows(self, image: Image, least: float) -> bool:
        """Whether its face is where it was, though it may be too dim or soft to read."""
        outline = self.outline
        right = outline.right if self._portrait_is_upright else 1
        return resemblance(self.portrait, image, outline.centre, self.portrait_height, right) > least

    def has_name_of(self, detection: Detection) -> bool:
        """One deck has one card of a name. But a name read from one peeping corner is trusted only nearby."""
        if self.name is None or self.name != detection.name:
            return False
        if self.outline.distance(detection.outline) < NEARBY_HEIGHTS and not (self.firm and detection.firm):
            return True
        return self._completed_by(detection) or (self.whole and self._free_for(detection))

    def _completed_by(self, detection: Detection) -> bool:
        """Whether those are its other corners. What was guessed of its outline without them may be far out."""
        own = [mark.pose for mark in self.in_sight if name_of(Vote((mark.corner,))) == self.name]
        return bool(own) and all(could_share_a_card(a, b, ROUGHLY) for a in own for b in detection.poses)

    def has_corner(self, detection: Detection) -> float:
        """How well a peeping corner fits it: above 0 if it does. A half-covered index is easily misread."""
        if self.vote and not self.vote.spans and detection.vote and self.vote.likeness(detection.vote) > SAME_CHANCE:
            pairs = [(mark.pose, pose) for mark in self.in_sight for pose in detection.poses]
            if pairs and all(could_share_a_card(*pair) for pair in pairs):
                return 1
        miss = self.outline.miss(detection.poses)
        unnamed = self.name is None or detection.name is None
        may_have_moved = unnamed and not self.in_sight and self.could_be(detection)
        return (NUDGED_HEIGHTS if may_have_moved else IN_PLACE_HEIGHTS) - miss

    def looks_like(self, detection: Detection, image: Image) -> float:
        """How well an uncovered face fits it, when their names cannot tell: above 0 if it does."""
        outline, vote = detection.outline, detection.vote
        other_suit = vote and self.vote and vote.sure and self.vote.sure and vote.suit != self.vote.suit
        named_apart = self.name is not None and detection.name is not None
        distance = self.outline.distance(outline)
        nearest = min((self.outline.miss([pose]) for pose in detection.poses), default=math.inf)
        # Two of a card's four indices can be read apart from the rest. Another card in its place would hide those.
        uncovered = len(self.in_sight) > 1 and max(distance, nearest) < 2 * IN_PLACE_HEIGHTS
        if uncovered and detection.name is None and not other_suit:
            return 1
        if (
            not self._free_for(detection)
            or (other_suit and self.firm)
            or (named_apart and distance > 2 * IN_PLACE_HEIGHTS)
        ):
            return -1
        in_place = (self.outline.miss(detection.poses) if vote else distance) < IN_PLACE_HEIGHTS
        if in_place and not self.firm and (not self.released or (not self.whole and self.could_be(detection))):
            return 1
        # Half-covered indices may not be sure to be a card. If they give its name and one is in its place, they are it.
        if nearest < IN_PLACE_HEIGHTS and vote is not None and self.name is not None and vote.name == self.name:
            return 1
        clear = self.vote is not None and self.vote.spans and vote is not None and vote.spans
        needed = ALIKE_IN_PLACE if in_place and not clear else ALIKE
        if named_apart or (clear and not self.could_be(detection)):
            needed = ALIKE_THOUGH_NAMED_APART
        right = outline.right or (self.outline.right if distance < NUDGED_HEIGHTS else None)
        if not self._portrait_is_upright:
            right = 1 if distance < NUDGED_HEIGHTS else None
        return resemblance(self.portrait, image, outline.centre, self.portrait_height, right) - needed

    @property
    def _portrait_is_upright(self) -> bool:
        return bool(self.portrait.shape[0] > self.portrait.shape[1])

    def could_be(self, detection: Detection) -> bool:
        return not (self.vote and detection.vote) or self.vote.likeness(detection.vote) > POSSIBLE_CHANCE

    def _free_for(self, detection: Detection) -> bool:
        """A card that is in sight in one place is not in another."""
        if not self.in_sight:
            return True
        gap = self.outline.miss(detection.poses) if detection.vote else self.outline.distance(detection.outline)
        return gap < NUDGED_HEIGHTS
