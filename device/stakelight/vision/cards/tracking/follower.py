"""Keeps the memory of cards true from frame to frame: which are in sight, which have been let go of, which are gone."""

import math

from stakelight.vision.backdrop import Foreground
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.arrivals import Arrivals
from stakelight.vision.cards.tracking.known import ALIKE_IN_PLACE, ALIKE_THOUGH_NAMED_APART, KnownCard
from stakelight.vision.cards.tracking.looks import portrait
from stakelight.vision.cards.tracking.memory import OVERLAP_HEIGHTS, Memory
from stakelight.vision.cards.tracking.view import FRAME_S, Clutter, TrayView
from stakelight.vision.tray_frame import TrayFrame

CALM_S = 0.45
MISSING_S = 2.5
"""A missing card may be on its way across the tray. It has gone once all is calm, or else after this long."""
OUT_OF_SIGHT_S = 5.0
"""If no card at all has been seen for this long, they are taken to be gone, whatever seems to cover them."""
WATCHFUL_S = 6.0
"""So long after the last movement, time alone can change nothing more."""
BACKDROP_S = 0.35
"""How often the backdrop is brought up to date, when nothing else calls for it."""


class Follower:
    """Lives from one start of the camera to the next. The memory may outlive it."""

    def __init__(self, recogniser: Recogniser, memory: Memory, first: TrayFrame) -> None:
        self.memory, self.view = memory, TrayView(recogniser, first)
        self.arrivals = Arrivals(self.view, memory)
        self.foreground: Foreground | None = None
        """What the newest frame shows beside the cards, if that was looked at."""
        self._learned_at = -math.inf
        for card in memory.cards:
            card.marks, card.seen_at = set(), first.time - FRAME_S

    def update(self, frame: TrayFrame) -> None:
        view, memory, now = self.view, self.memory, frame.time
        before, searches, self.foreground = view.now, view.survey.searches, None
        view.update(frame)
        searched = view.survey.searches > searches
        unnamed = [card for card in memory.cards if card.name is None]
        for card in memory.cards:
            seen_by_looks = card.seen_at == before != now and not card.in_sight
            card.in_sight = [mark for mark in view.survey.marks if mark in card.marks]
            if card.in_sight or (seen_by_looks and view.quiet(card.outline, before)):
                card.seen_at, card.lifted = now, False
            if searched:
                memory.read_again(card, view)
        for card in unnamed:
            memory.forget_if_known(card)
        if now - view.motion.last_moved > WATCHFUL_S and not searched and not self.arrivals.undecided:
            return
        self.arrivals.recall()
        memory.forget_false_faces(view)
        in_sight = [card.outline for card in memory.present if card.seen_at == now]
        awaited = [card.outline for card in memory.present if card.seen_at != now]
        clutter = Clutter(view, in_sight + [detection.outline for detection in self.arrivals.undecided], awaited)
        self.arrivals.admit(clutter)
        for card in reversed(memory.present):
            if card.seen_at != now:
                self._look_for(card, clutter)
            elif not card.released and view.quiet(card.outline, now - FRAME_S) and not clutter.arm_on([card.outline]):
                self._release(card)
        for card in memory.present:
            if card.seen_at == now and card.due_a_closer_look(now):
                card.looked_at = now
                view.survey.look_closer(card.outline.centre, card.outline.height)
        if memory.present and all(map(self._long_hidden, memory.present)):
            memory.lose_sight()
        if clutter.worked_out or (now - self._learned_at >= BACKDROP_S and not frame.decoded):
            self.foreground, self._learned_at = clutter.foreground, now
            view.backdrop.learn(frame.thumbnail, self.foreground)

    def _release(self, card: KnownCard) -> None:
        """A card is first seen with fingers on it, so its portrait is taken again once they have gone."""
        outline, card.released = card.outline, True
        if not card.beneath and not self.memory.cover_of(card):
            card.portrait = portrait(self.view.frame.image, outline.centre, outline.height, outline.right)
            card.portrait_height = outline.height

    def _look_for(self, card: KnownCard, clutter: Clutter) -> None:
        """A card with no corner in sight is covered, or too blurred to read, or else gone."""
        view, outline, undecided = self.view, card.outline, self.arrivals.undecided
        if self.memory.cover_of(card) or not view.settled(outline, FRAME_S):
            return
        if any(outline.distance(other.outline) < OVERLAP_HEIGHTS for other in undecided):
            return
        if (view.now - card.seen_at < MISSING_S and not self._calm(clutter)) or clutter.arm_on([outline], 0):
            return
        alone = not any(other.seen_at == view.now for other in self.memory.pile_at(outline))
        if card.shows(view.frame.image, ALIKE_IN_PLACE if alone else ALIKE_THOUGH_NAMED_APART):
            card.seen_at = view.now
        else:
            card.lifted = True

    def _calm(self, clutter: Clutter) -> bool:
        still = self.view.now - self.view.motion.last_moved
        if self.arrivals.undecided or self.view.survey.backlog or not still:
            return False
        return still >= CALM_S or not clutter.foreground.arms.any()

    def _long_hidden(self, card: KnownCard) -> bool:
        return self.view.now - card.seen_at >= OUT_OF_SIGHT_S and self.view.quiet(card.outline, self.view.now - CALM_S)
