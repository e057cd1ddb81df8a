"""Which cards lie in the tray, and where: old ones are known again, new ones let in, and missing ones let go."""

import statistics
from itertools import combinations

import numpy as np

from device.vision.backdrop import Backdrop, Foreground
from device.vision.cards.nets import Face
from device.vision.cards.recogniser import Recogniser
from device.vision.cards.tracking.detections import Detection, detect, name_of, votes_of
from device.vision.cards.tracking.known import (
    ALIKE,
    ALIKE_IN_PLACE,
    ALIKE_THOUGH_NAMED_APART,
    IN_PLACE_HEIGHTS,
    NUDGED_HEIGHTS,
    KnownCard,
)
from device.vision.cards.tracking.looks import likely_cause, portrait
from device.vision.cards.tracking.outline import Outline, footprints
from device.vision.cards.tracking.survey import Mark, Survey
from device.vision.cards.voting import Vote, diagonal
from device.vision.motion import Motion
from device.vision.tray_frame import TrayFrame

# Each time is a little under a whole number of frames, so that jitter does not cost a frame.
REST_S = 0.18
FIRM_S = 0.08
LONE_CORNER_S = 0.35
"""How long a card must stay as it was read: with corners that agree, or with one. It was at rest to be read."""
WAKING_S = 0.25
"""What has not moved since this long after the camera started was there already."""
CALM_S = 0.45
MISSING_S = 2.5
"""A missing card may be on its way across the tray. It has gone once all is calm, or else after this long."""
OUT_OF_SIGHT_S = 5.0
"""If no card at all has been seen for this long, they are taken to be gone, whatever seems to cover them."""
UNCOVERING_S = 0.75
"""What comes to rest this soon after a card slid off that place lay beneath it."""
WATCHFUL_S = 6.0
"""So long after the last movement, time alone can change nothing more."""

# In card heights.
SHADOW_HEIGHTS = 0.08
TOUCH_HEIGHTS = 0.16
OVERLAP_HEIGHTS = 0.7
REACH_HEIGHTS = 0.5

USUAL_CARD_SHARE = 0.17
"""A card's height over the frame's longer side, until one has been measured."""
SAME_CHANCE = 0.5
HEIGHTS_KEPT = 5
MOST_CARDS = 120


class Memory:
    """Lives from one start of the camera to the next, and then hands its `cards` on."""

    def __init__(self, recogniser: Recogniser, first: TrayFrame, cards: list[KnownCard]) -> None:
        self._recogniser = recogniser
        self._started = first.time
        self._frame = first
        self.motion = Motion(first.thumbnail, first.time)
        self.survey = Survey(recogniser, self.motion, first)
        self.backdrop = Backdrop(first.thumbnail, self.motion)
        self.foreground = Foreground(*np.zeros((2, *first.thumbnail.shape[:2]), bool))
        self.card_height = USUAL_CARD_SHARE * max(first.size.real, first.size.imag)
        self._heights: list[float] = []
        self.cards = cards
        """The lowest first. Lifted ones stay until they are forgotten."""
        self.undecided: list[Detection] = []
        """What may be a card, and is waiting to come to rest or for a hand to leave it."""
        self.awake = False
        """Whether all that lay there at the start has been read."""
        self._detections: tuple[object, list[Detection]] = None, []
        self._compared: set[object] = set()
        """The evidence of detections that have been held against every known card, which is slow."""
        self._dismissed: set[Mark] = set()
        self._out_of_sight: list[KnownCard] = []
        self._vacated: tuple[KnownCard, Outline, float] | None = None
        for card in cards:
            card.marks, card.seen_at = set(), first.time - WAKING_S

    @property
    def present(self) -> list[KnownCard]:
        return [card for card in self.cards if not card.lifted]

    def forget(self, cards: list[KnownCard]) -> None:
        self.cards = [card for card in self.cards if card not in cards]

    def update(self, frame: TrayFrame) -> None:
        now, before, searches = frame.time, self._frame.time, self.survey.searches
        self._frame = frame
        self.motion.feed(frame.thumbnail, now)
        self.survey.update(frame, self.card_height)
        searched = self.survey.searches > searches
        for card in self.cards:
            seen_by_looks = card.seen_at == before != now and not card.in_sight
            card.in_sight = [mark for mark in self.survey.marks if mark in card.marks]
            if card.in_sight or (seen_by_looks and self._quiet(card.outline, before)):
                card.seen_at, card.lifted = now, False
            if searched and card.in_sight and not card.firm:
                self._read_again(card)
        if now - self.motion.last_moved > WATCHFUL_S and not searched:
            return
        self._watch_found_cards()
        detections = self._detect()
        strangers = [detection for detection in detections if not self._recall(detection)]
        self._find_foreground(strangers)
        self.undecided = []
        for detection in detections:
            if detection in strangers and not self._admit(detection):
                self.undecided.append(detection)
            elif detection.face:
                self.survey.dismiss(detection.face)
        for card in self.present:
            if not card.released and card.seen_at == now and not self._touched([card.outline]):
                self._release(card)
        self._let_go()
        self.awake |= now - self._started >= WAKING_S and not self.survey.backlog

    def _quiet(self, outline: Outline, since: float) -> bool:
        return self.motion.quiet(outline.centre, REACH_HEIGHTS * outline.height, since)

    def _settled(self, outline: Outline, since: float) -> bool:
        return self._quiet(outline, since) and self.survey.surveyed(outline.centre, REACH_HEIGHTS * outline.height)

    def _rested(self, detection: Detection) -> bool:
        """A card with a name need only have a still corner, since fingers may go on moving over the rest of it."""
        now = self._frame.time
        if detection.name and detection.age(now) >= (FIRM_S if detection.firm else LONE_CORNER_S):
            return True
        return not detection.firm and self._settled(detection.outline, now - REST_S)

    def _touched(self, outlines: list[Outline], margin: float = TOUCH_HEIGHTS) -> bool:
        arms = self.foreground.arms
        return bool(arms.any() and (arms & footprints(outlines, arms.shape, margin)).any())

    def _overlapping(self, outline: Outline) -> list[KnownCard]:
        return [card for card in self.present if outline.distance(card.outline) < OVERLAP_HEIGHTS]

    def _cover_of(self, card: KnownCard) -> KnownCard | None:
        above = self.cards[self.cards.index(card) + 1 :]
        return next((other for other in reversed(above) if not other.lifted and other.covers(card)), None)

    # Old cards

    def _detect(self) -> list[Detection]:
        """From the marks that are no known card's. Voting is slow, so it is done again only when they change."""
        survey = self.survey
        owned = {mark for card in self.cards for mark in card.in_sight} | self._dismissed
        self._dismissed &= set(survey.marks)
        marks = [mark for mark in survey.marks if mark not in owned]
        uncovered = [card.outline for card in self.cards if _spans(card)]
        for face in survey.faces:
            if any(abs(face.centre - outline.centre) < NUDGED_HEIGHTS * outline.height for outline in uncovered):
                survey.dismiss(face)
        faces = survey.faces
        key = survey.searches, marks, faces
        if key != self._detections[0]:
            votes = [self._witnessed(vote, faces) for vote in votes_of(marks)]
            self._detections = key, detect(votes, faces, marks, self.card_height)
            self._compared &= {detection.evidence for detection in self._detections[1]}
        return self._detections[1]

    def _witnessed(self, vote: Vote, faces: list[Face]) -> Vote:
        return self._recogniser.witnessed(self._frame.image, vote, faces) if vote.needs_pips else vote

    def _recall(self, detection: Detection) -> bool:
        """Whether it is a card from before, which is then brought up to date."""
        if detection.poses and any(
            card.outline.miss(detection.poses) < IN_PLACE_HEIGHTS and card.name == detection.name
            for card in self._out_of_sight
        ):
            for hidden in self._out_of_sight:
                hidden.lifted = False
            self.cards, self._out_of_sight = self._out_of_sight + self.cards, []
        card = next((card for card in reversed(self.cards) if card.has_name_of(detection)), None)
        if card is None:
            if detection.evidence in self._compared or not self._rested(detection):
                return False
            if (card := self._most_alike(detection)) is None:
                self._compared.add(detection.evidence)
        if card and (detection.whole or card.could_be(detection)):
            self._seen_again(card, detection)
        elif card:  # it may be that card's corner misread, but it is no sign that the card is still there
            self._dismissed.update(detection.marks)
        return card is not None

    def _most_alike(self, detection: Detection) -> KnownCard | None:
        fits = [(card.has_corner(detection), card) for card in self.present if not detection.whole]
        if detection.whole:
            fits = [(card.looks_like(detection, self._frame.image), card) for card in self.cards]
        fit, card = max(fits, key=lambda pair: pair[0], default=(0, None))
        return card if fit > 0 else None

    def _seen_again(self, card: KnownCard, detection: Detection) -> None:
        now, before = self._frame.time, card.outline
        if detection.vote is None:
            if not card.in_sight and before.distance(detection.outline) > IN_PLACE_HEIGHTS:
                card.outline = detection.outline
        elif detection.vote.spans or detection.firm or before.right is None:
            card.outline = detection.outline
        elif not card.in_sight and before.miss(detection.poses) > IN_PLACE_HEIGHTS:
            card.outline = before.moved_to(detection.poses[0])
        way = before.distance(card.outline)
        if card.lifted and way > IN_PLACE_HEIGHTS / 2:
            card.returned_at = now
        if way > NUDGED_HEIGHTS or card.returned_at == now:
            card.landed_at, card.released, card.found, card.beneath = now, False, False, False
            if detection.whole:
                self.cards = [*(other for other in self.cards if other is not card), card]
        card.in_sight += detection.marks
        card.marks = set(card.in_sight) | (card.marks if card.outline is before else set())
        card.seen_at, card.lifted, card.whole = now, False, card.whole or detection.whole
        if not card.firm and card.in_sight:
            self._read_again(card)

    def _read_again(self, card: KnownCard) -> None:
        """Let all of its corners that are in sight vote, and keep the result if it says more."""
        for vote in votes_of(card.in_sight)[:1]:
            vote = self._witnessed(
                vote, [] if self._cover_of(card) else [Face(card.outline.centre, card.outline.height, 1)]
            )
            named = name_of(vote) is not None
            firm = named and vote.spans
            if firm or card.vote is None or (card.name is None and (named or _clarity(vote) > _clarity(card.vote))):
                card.vote, card.firm = vote, firm

    # New cards

    def _find_foreground(self, strangers: list[Detection]) -> None:
        frame, shape = self._frame, self._frame.thumbnail.shape
        seen = [card.outline for card in self.present if card.seen_at == frame.time]
        self.foreground = self.backdrop.update(
            frame.thumbnail,
            frame.time,
            known=footprints(seen + [detection.outline for detection in strangers], shape, SHADOW_HEIGHTS),
            awaited=footprints([card.outline for card in self.present if card.seen_at != frame.time], shape),
            size=self.card_height,
        )

    def _admit(self, detection: Detection) -> bool:
        """Take a stranger as a new card if it has earned that. False while it is undecided.

        A hand on a pile makes old cards look new or unreadable, so a doubtful card waits until the hand has gone.
        """
        frame, outline = self._frame, detection.outline
        if not self._rested(detection):
            return False
        if self._recall(detection):  # it may be a part of a card just let in
            return True
        pile, beneath = self._overlapping(outline), False
        if not detection.firm:
            nearby = [one for one in self.undecided if outline.distance(one.outline) < 1]
            around = [outline, *(card.outline for card in pile), *(one.outline for one in nearby)]
            on_bare_table = detection.name and not pile and detection.age(frame.time) >= LONE_CORNER_S
            if any(one.name or len(one.poses) > len(detection.poses) for one in nearby) or (
                self._touched(around) and not on_bare_table
            ):
                return False
            top = self._uppermost(pile[-1]) if pile else None
            named_on_top = detection.whole and detection.name
            beneath = top is not None and (_spans(top) or (not named_on_top and top.shows(frame.image, ALIKE)))
            # Under a card that lies open, only a legible corner that sticks out is another card.
            if top and beneath and not (detection.legible and top.outline.shows(detection.poses)):
                self._dismissed.update(detection.marks)
                return True
        card = KnownCard.of(detection, frame.image, frame.time)
        card.found, card.beneath = self._lay_there(outline, pile), beneath
        if card.name is None:
            card.cause = likely_cause(frame.image, outline.centre, outline.height)
        if detection.firm and detection.face:
            self._heights = [*self._heights[1 - HEIGHTS_KEPT :], detection.face.height]
            self.card_height = statistics.median(self._heights)
        if not detection.firm:
            self.survey.look_closer(outline.centre, outline.height)
        self.cards = [card, *self.cards] if beneath or (card.found and not card.whole) else [*self.cards, card]
        self.cards, self._out_of_sight = self.cards[-MOST_CARDS:], []
        self._compared.clear()
        return True

    def _uppermost(self, card: KnownCard) -> KnownCard:
        while cover := self._cover_of(card):
            card = cover
        return card

    def _lay_there(self, outline: Outline, pile: list[KnownCard]) -> bool:
        """Whether a new card has only come into view: at the start, by better light, or from under a found card."""
        if self._quiet(outline, self._started + WAKING_S):
            return True
        if self._vacated:
            card, place, time = self._vacated
            if outline.distance(place) < REACH_HEIGHTS and self._quiet(outline, time + UNCOVERING_S):
                card.lifted = card.seen_at != self._frame.time
                return True
        in_backdrop = self.backdrop.shows(self._frame.thumbnail, outline.centre, REACH_HEIGHTS * outline.height)
        return in_backdrop and not (self.awake and any(card.vote for card in pile))

    def _watch_found_cards(self) -> None:
        """Anything may lie under a card that was there at the start. Only its sliding off tells that from a deal."""
        frame = self._frame
        for card in self.present:
            if not (card.found and card.whole and card.vote) or self._cover_of(card):
                continue
            outline = card.outline
            if card.in_sight:
                if self._vacated and self._vacated[0] is card:
                    self._vacated = None
            elif frame.time - card.seen_at < MISSING_S and self.motion.last_moved == frame.time:
                for corner in self.survey.glance(frame, outline.centre, outline.height):
                    alike = corner.is_index * card.vote.likeness(Vote((corner,))) > SAME_CHANCE
                    if alike and outline.miss([corner.pose]) > IN_PLACE_HEIGHTS:
                        self._vacated = card, outline, frame.time

    def _release(self, card: KnownCard) -> None:
        """A card is first seen with fingers on it, so its portrait is taken again once they have gone."""
        outline = card.outline
        if self._quiet(outline, self._frame.time - REST_S / 2):
            card.released = True
            if not card.beneath and not self._cover_of(card):
                card.portrait = portrait(self._frame.image, outline.centre, outline.height, outline.right)

    # Missing cards

    def _let_go(self) -> None:
        now, present = self._frame.time, self.present
        still = now - self.motion.last_moved
        calm = (
            not self.undecided
            and not self.survey.backlog
            and (still >= CALM_S or (still > 0 and not self.foreground.arms.any()))
        )
        for card in reversed(present):
            outline = card.outline
            if card.seen_at == now or not (calm or now - card.seen_at >= MISSING_S) or self._cover_of(card):
                continue
            awaited = any(outline.distance(other.outline) < OVERLAP_HEIGHTS for other in self.undecided)
            if awaited or not self._settled(outline, now - REST_S / 2) or self._touched([outline], 0):
                continue
            alone = not any(other.seen_at == now for other in self._overlapping(outline))
            if card.shows(self._frame.image, ALIKE_IN_PLACE if alone else ALIKE_THOUGH_NAMED_APART):
                card.seen_at = now
            else:
                card.lifted = True
        hidden = self.present
        if hidden and all(now - c.seen_at >= OUT_OF_SIGHT_S and self._quiet(c.outline, now - CALM_S) for c in hidden):
            # If one shows again just where it lay, they were only covered, and all are brought back.
            for card in hidden:
                card.lifted = True
            self.forget(hidden)
            self._out_of_sight = hidden


def _spans(card: KnownCard) -> bool:
    return any(diagonal(a.corner.pose, b.corner.pose) for a, b in combinations(card.in_sight, 2))


def _clarity(vote: Vote) -> float:
    return vote.confidence * float(vote.signs.max())
