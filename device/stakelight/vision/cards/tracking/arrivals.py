"""Settles what each thing in sight is, if it is no known card's: an old card again, a new one, or nothing."""

from stakelight.vision.cards.tracking.detections import Detection, detect
from stakelight.vision.cards.tracking.known import (
    ALIKE,
    ALIKE_IN_PLACE,
    IN_PLACE_HEIGHTS,
    NUDGED_HEIGHTS,
    SAME_CHANCE,
    KnownCard,
)
from stakelight.vision.cards.tracking.looks import likely_cause
from stakelight.vision.cards.tracking.marks import Mark
from stakelight.vision.cards.tracking.memory import Memory
from stakelight.vision.cards.tracking.outline import Outline
from stakelight.vision.cards.tracking.view import LONE_CORNER_S, REACH_HEIGHTS, Clutter, TrayView
from stakelight.vision.cards.voting import Vote

WAKING_S = 0.25
"""What has not moved since this long after the camera started was there already."""
SLIDING_S = 1.5
"""How long after a found card was last seen it is looked for on the move."""
UNCOVERING_S = 0.75
"""What comes to rest this soon after a card slid off that place lay beneath it."""


class Arrivals:
    """Lives from one start of the camera to the next."""

    def __init__(self, view: TrayView, memory: Memory) -> None:
        self._view, self._memory = view, memory
        self.undecided: list[Detection] = []
        """What may be a new card, and is waiting to come to rest or for a hand to leave it."""
        self.awake = False
        """Whether all that lay there at the start has been read."""
        self._detections: tuple[object, list[Detection]] = None, []
        self._compared: set[object] = set()
        """The evidence of detections that have been held against every known card."""
        self._dismissed: set[Mark] = set()
        self._vacated: tuple[KnownCard, Outline, float] | None = None
        """The latest found card that was seen to slide off: from where, and when."""

    def recall(self) -> None:
        """Bring the old cards up to date. What is left is `undecided`."""
        self._watch_found_cards()
        self.undecided = [detection for detection in self._detect() if not self._recall(detection)]

    def admit(self, clutter: Clutter) -> None:
        """Take as new cards those of the undecided that have earned it."""
        strangers, self.undecided = self.undecided, []
        for detection in strangers:
            if not self._view.rested(detection) or not (self._recall(detection) or self._admit(detection, clutter)):
                self.undecided.append(detection)
        self.awake |= self._view.now - self._view.started >= WAKING_S and not self._view.survey.backlog

    def _detect(self) -> list[Detection]:
        """From the marks that are no known card's. Voting is slow, so it is done again only when they change."""
        survey, cards = self._view.survey, self._memory.cards
        self._dismissed &= set(survey.marks)
        owned = {mark for card in cards for mark in card.in_sight} | self._dismissed
        marks = [mark for mark in survey.marks if mark not in owned]
        for face in survey.faces:
            if any(abs(face.centre - c.outline.centre) < NUDGED_HEIGHTS * face.height and c.lies_open for c in cards):
                survey.dismiss(face)
        key = survey.searches, marks, survey.faces
        if key != self._detections[0]:
            self._detections = (
                key,
                detect(self._view.votes(marks, survey.faces), survey.faces, marks, self._view.card_height),
            )
            self._compared &= {detection.evidence for detection in self._detections[1]}
        return self._detections[1]

    def _recall(self, detection: Detection) -> bool:
        """Whether it was a card from before."""
        view, memory = self._view, self._memory
        memory.bring_back(detection)
        card = memory.by_name(detection)
        if card is None and detection.evidence not in self._compared and view.rested(detection):
            card = memory.most_alike(detection, view)
            if card is None:
                self._compared.add(detection.evidence)
        if card is None:
            return False
        # A corner that is unlike the card in whose place it lies may be its own, misread. But it is no sign of it.
        if detection.whole or card.could_be(detection):
            memory.see_again(card, detection, view)
        self._dismiss(detection)
        return True

    def _dismiss(self, detection: Detection) -> None:
        """Do not detect it again for as long as it stays in sight."""
        self._dismissed.update(mark for mark in detection.marks if not any(mark in c.marks for c in self._memory.cards))
        if detection.face:
            self._view.survey.dismiss(detection.face)

    def _admit(self, detection: Detection, clutter: Clutter) -> bool:
        """False while it must wait."""
        view, memory, outline = self._view, self._memory, detection.outline
        pile, beneath = memory.pile_at(outline), False
        if view.outsize(detection):
            self._dismiss(detection)
            return True
        if not detection.firm:
            if self._must_wait(detection, pile, clutter):
                return False
            if pile:
                top = memory.uppermost(pile[-1])
                beneath = self._lies_beneath(detection, top)
                # Under a card that lies open, only a legible corner that sticks out is another card.
                if beneath and not (detection.legible and top.outline.shows(detection.poses)):
                    self._dismiss(detection)
                    return True
        elif detection.face and detection.vote and detection.vote.spans:
            view.measure(detection.face, detection.vote)
        if detection.marks and not view.survey.confirm(detection.marks, view.frame):
            return False
        card = KnownCard.of(detection, view.frame.image, view.now)
        card.found, card.beneath = self._lay_there(outline, pile), beneath
        if card.name is None:
            card.cause = likely_cause(view.frame.image, outline.centre, outline.height)
        if card.found and self._vacated:
            self._vacated[0].lifted |= self._vacated[0].seen_at != view.now
        memory.add(card, on_top=not beneath and (card.whole or not card.found))
        self._dismiss(detection)
        self._compared.clear()
        return True

    def _lies_beneath(self, detection: Detection, top: KnownCard) -> bool:
        """A card laid across another can leave both of its corners showing, so a name is held against its face too."""
        image = self._view.frame.image
        if top.lies_open:
            return detection.name is None or top.shows(image, ALIKE_IN_PLACE)
        return not (detection.whole and detection.name) and top.shows(image, ALIKE)

    def _must_wait(self, detection: Detection, pile: list[KnownCard], clutter: Clutter) -> bool:
        """A doubtful card waits for a likelier one beside it, and for a hand, which makes old cards look new."""
        outline = detection.outline
        nearby = [other for other in self.undecided if outline.distance(other.outline) < 1]
        if any(other.name or len(other.poses) > len(detection.poses) for other in nearby):
            return True
        if detection.name and not pile and detection.age(self._view.now) >= LONE_CORNER_S:
            return False
        return clutter.arm_on([outline, *(card.outline for card in pile), *(other.outline for other in nearby)])

    def _lay_there(self, outline: Outline, pile: list[KnownCard]) -> bool:
        """Whether a new card has only come into view: at the start, from under a found card, or by better light."""
        view = self._view
        if view.quiet(outline, view.started + WAKING_S):
            return True
        if self._vacated:
            _, place, time = self._vacated
            if outline.distance(place) < REACH_HEIGHTS and view.quiet(outline, time + UNCOVERING_S):
                return True
        if self.awake and any(card.vote for card in pile):
            return False
        return view.backdrop.shows(view.frame.thumbnail, outline.centre, REACH_HEIGHTS * outline.height)

    def _watch_found_cards(self) -> None:
        """Anything may lie under a card that was there at the start. Only its sliding off tells that from a deal."""
        view = self._view
        for card in self._memory.present:
            if not (card.found and card.whole and card.vote) or self._memory.cover_of(card):
                continue
            if card.in_sight:
                if self._vacated and self._vacated[0] is card:
                    self._vacated = None
            elif view.now - card.seen_at < SLIDING_S and view.motion.last_moved == view.now:
                for corner in view.survey.glance(view.frame, card.outline.centre, card.outline.height):
                    alike = corner.is_index * card.vote.likeness(Vote((corner,))) > SAME_CHANCE
                    if alike and card.outline.miss([corner.pose]) > IN_PLACE_HEIGHTS:
                        self._vacated = card, card.outline, view.now
