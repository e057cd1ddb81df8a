"""Decides what each thing that has come to rest is: an old card, a draw, or a question for the dealer."""

from dataclasses import dataclass

from device.vision.cards.events import Ask, Draw, Present
from device.vision.cards.piles.looks import SmallFrame, likely_cause
from device.vision.cards.piles.memory import SAME_PRINT, Memory, RememberedCard
from device.vision.cards.piles.resting import Detection, Track, follow, same_spot
from device.vision.cards.voting import could_share_a_card
from device.vision.motion import Motion
from device.vision.types import Image

# Seconds. Each is a little under a whole number of frames, so that jitter does not cost a frame.
REST = 0.18
REST_IN_DOUBT = 0.55
REST_UNREAD = 0.95
QUIET = 0.25
STILL = 0.15
TOGETHER = 0.25
WAKING = 0.25
"""What lies still this soon after the camera starts was there already."""
EMPTY = 0.45
EMPTY_UNPROVEN = 3.0
PATIENCE = 1.2
"""How long after a landing fresh looks are taken, though nothing moves."""

SURE_FACE = 0.5
UNCHANGED = 0.8
LINE_WIDTH = 0.14
"""A card whose centre is within this many of its heights of the dividing line is in neither half."""
BLACK = 6


@dataclass(frozen=True)
class Scan:
    """The part of a frame that holds the tray, and the things that lie in the tray."""

    half_size: Image
    picture: SmallFrame
    things: list[Detection]
    line: float
    zones: tuple[str, ...]
    """The names of the left half and the right."""

    def half(self, thing: Detection) -> str:
        return self.zones[thing.centre.real >= self.line]

    def on_the_line(self, thing: Detection) -> bool:
        return abs(thing.centre.real - self.line) < LINE_WIDTH * thing.height

    def draws(self, rests: list[Track]) -> tuple[Draw, ...]:
        return tuple(Draw(vote.rank, vote.suit, self.half(rest.thing)) for rest in rests if (vote := rest.thing.read))


class Referee:
    """Lives from one start of the camera to the next. The memory outlives it."""

    def __init__(self, memory: Memory, motion: Motion, first: SmallFrame, now: float) -> None:
        self._memory, self._motion = memory, motion
        self._rests: list[Track] = []
        self._started = self._occupied = now
        self._settled = [(now, first)]
        """When each of the latest still spells began, and its last picture."""

    def undecided(self, now: float) -> list[Track]:
        return [rest for rest in self._rests if rest.card is None and now - rest.since < PATIENCE]

    def may_have_missed(self, look: Scan, now: float) -> bool:
        """Whether a face has just come to rest with no firm reading. An old card's corner may be standing in for it."""
        faces = [thing.face for thing in look.things if thing.face and thing.face.heat >= SURE_FACE and not thing.firm]
        return any(
            self._motion.quiet(face.centre, 0.5 * face.height, now - STILL)
            and not self._motion.quiet(face.centre, 0.5 * face.height, now - PATIENCE)
            for face in faces
        )

    def judge(self, look: Scan, now: float) -> list[Draw | Ask | Present]:
        if self._motion.brightness < BLACK:  # the lights are out, so whatever shows next was there already
            self._started = self._occupied = now
            self._rests = []
            return []
        self._rests = follow(self._rests, look.things, now)
        in_view = [rest for rest in self._rests if rest.seen == now]
        for rest in in_view:
            self._keep_in_mind(rest, look, now)
        ripe = [
            rest for rest in in_view if not rest.card and rest.passed_over is not rest.thing and self._ripe(rest, now)
        ]
        new = [rest for rest in ripe if not self._recall(rest, look, now)]
        sightings = self._announce(new, look, now) if new else []
        for rest in ripe:
            rest.passed_over = rest.thing
        self._watch_for_removal(look, now)
        return sightings

    def _keep_in_mind(self, rest: Track, look: Scan, now: float) -> None:
        memory, thing = self._memory, rest.thing
        if not (card := rest.card):
            memory.glimpse(thing, now)
            return
        card.seen = now
        if thing.firm:
            card.seen_on_top = now
        if thing.read and card.named_as(thing.read) and card.lies_as(thing, 0.3):
            card.seen_in_place = now
        better = not card.firm or (thing.named_firmly and not card.name and rest.agreed >= 3)
        # A card is first seen with fingers on it, so its looks are noted again whenever all has come to rest.
        uncovered = STILL <= now - self._motion.last_moved < 1 and memory.pile_at(thing)[:1] == [card]
        if thing.firm and (better or uncovered):
            card.update(thing, look.picture, rename=better)

    def _ripe(self, rest: Track, now: float) -> bool:
        """Whether it has lain still for long enough. The less is known of it, the longer that is."""
        thing, still = rest.thing, now - rest.since
        if self._found_at_start(rest):
            return still >= REST
        if thing.read and thing.read.name and (thing.firm or self._memory.by_name(thing, now)):
            return still >= REST and rest.agreed >= 2
        if not self._motion.quiet(thing.centre, 0.6 * thing.height, now - QUIET):
            return False
        if thing.read:
            return still >= REST_IN_DOUBT and rest.agreed >= 2
        return still >= REST_UNREAD and thing.face is not None and thing.face.heat >= SURE_FACE

    def _found_at_start(self, rest: Track) -> bool:
        return rest.since - self._started < WAKING

    def _recall(self, rest: Track, look: Scan, now: float) -> bool:
        """Whether a rest is a card from before, or may be. It is settled as that card only if that is certain."""
        memory, thing = self._memory, rest.thing
        card = memory.by_name(thing, now)
        if card is None and thing.read and not thing.firm and memory.explains_corner(thing):
            return True
        if card is None and thing.whole:
            card = self._misread(rest, look) or memory.by_looks(thing, look.picture, now)
            if card and thing.read and not thing.firm:
                return True
        if card is None or (card is memory.last and card.lifted and not card.lies_as(thing, 0.12)):
            return False
        memory.settle(card, thing, look.picture, now)
        rest.card = card
        return True

    def _misread(self, rest: Track, look: Scan) -> RememberedCard | None:
        """The card of that suit in that very place, if it was poorly known or nothing has landed since."""
        thing = rest.thing
        for card in self._memory.pile_at(thing) if thing.firm else []:
            if not card.suited_as(thing):
                continue
            if not card.firm and same_spot(thing.poses, card.poses, 0.2):
                return card
            named_late = thing.read and not card.name and card.could_be(thing.read)
            if named_late and (card.lies_as(thing, 0.3) or rest.seen - rest.since > PATIENCE):
                return card
            if not thing.named_firmly and card.lies_as(thing, 0.12 if thing.face else 0.3):
                return card
            untouched = self._motion.quiet(thing.centre, 0.5 * thing.height, card.seen - STILL)
            if card.lies_as(thing, 0.3) and (untouched or card.showing(look.picture) > SAME_PRINT):
                return card
        return None

    def _before(self, rest: Track) -> SmallFrame:
        earlier = [picture for began, picture in self._settled if began < rest.since - PATIENCE]
        return earlier[-1] if earlier else self._settled[0][1]

    def _remember(self, rest: Track, look: Scan, now: float, *, dealt: bool) -> RememberedCard:
        rest.card = self._memory.add(rest.thing, look.picture, self._before(rest).colours, now, dealt=dealt)
        return rest.card

    def _was_there(self, rest: Track, look: Scan) -> bool:
        """Whether an unknown card has only come into view: by better light or focus, or from under the first pile."""
        thing, pile = rest.thing, self._memory.pile_at(rest.thing)
        if self._memory.just_uncovered(thing, rest.since):
            return True
        if thing.firm and pile and pile[0].firm and (thing.named_firmly or not pile[0].suited_as(thing)):
            return False
        return self._unchanged(rest, look, thing.centre, 1.6 * thing.height)

    def _unchanged(self, rest: Track, look: Scan, centre: complex, height: float) -> bool:
        return self._before(rest).resembles(look.picture.face(centre, height, None), centre, height, [1]) > UNCHANGED

    def _credible(self, rest: Track, look: Scan) -> bool:
        """A hand on a pile makes old cards look new or unreadable, so a doubtful card waits until the hand has gone."""
        thing, pile = rest.thing, self._memory.pile_at(rest.thing)
        if thing.named_firmly or (thing.read and thing.read.name and not any(card.vote for card in pile)):
            return True
        tables = [self._before(rest).colours, *(card.table for card in pile)]
        on_top = thing.firm or (thing.face is not None and thing.face.heat >= SURE_FACE)
        return on_top and self._memory.no_arm((thing.centre, thing.height), look.picture, tables)

    def _announce(self, new: list[Track], look: Scan, now: float) -> list[Draw | Ask | Present]:
        sightings: list[Draw | Ask | Present] = []
        present = [rest for rest in new if self._found_at_start(rest)]
        for rest in sorted(present, key=lambda rest: rest.thing.whole):
            self._remember(rest, look, now, dealt=False)
        if cards := look.draws([rest for rest in present if rest.thing.whole]):
            sightings.append(Present(cards))
        for rest in sorted(new, key=lambda rest: rest.thing.firm, reverse=True):
            if rest.card or not self._credible(rest, look):
                continue
            if self._was_there(rest, look):
                self._remember(rest, look, now, dealt=False)
            else:
                sightings.append(self._landed(rest, look, now))
        return sightings

    def _companions(self, rest: Track, look: Scan, now: float) -> list[Track]:
        """Other new cards in the same half."""
        return [
            other
            for other in self._rests
            if other is not rest and other.card is None and other.seen == now and other.agreed >= 1
            if look.half(other.thing) == look.half(rest.thing) and not self._recall(other, look, now)
            if other.thing.read and rest.thing.read and other.thing.read.likeness(rest.thing.read) < 0.5
            if not all(could_share_a_card(a, b, 3) for a in other.thing.poses for b in rest.thing.poses)
            if not any(self._unchanged(rest, look, pose.place, 5 * pose.size) for pose in other.thing.poses)
        ]

    def _landed(self, rest: Track, look: Scan, now: float) -> Draw | Ask | Present:
        memory, thing = self._memory, rest.thing
        again = memory.by_name(thing, now)
        if not again and thing.read and not thing.read.name:
            again = memory.by_looks(thing, look.picture, now)
        together = []
        for other in self._companions(rest, look, now):
            if abs(other.since - rest.since) <= TOGETHER and other.thing.read and other.thing.read.name:
                together.append(other)
                self._remember(other, look, now, dealt=True)
            elif not other.thing.whole and other.since < rest.since:
                self._remember(other, look, now, dealt=False)
        memory.cards = [card for card in memory.cards if card is not again]
        memory.last = self._remember(rest, look, now, dealt=True)
        half, cards = None if look.on_the_line(thing) else look.half(thing), look.draws([rest, *together])
        if not thing.read:
            return Ask("unreadable", half, cause=likely_cause(look.half_size, thing.centre, thing.height))
        if together:
            return Ask("two cards", half, cards)
        if again:
            return Ask("same card", half, cards)
        return cards[0] if half else Ask("on the line", None, cards)

    def _watch_for_removal(self, look: Scan, now: float) -> None:
        memory, still = self._memory, now - self._motion.last_moved
        if still >= STILL:
            began = self._motion.last_moved
            self._settled = [*(spell for spell in self._settled[-5:] if spell[0] != began), (began, look.picture)]
        last, arriving = memory.last, any(rest.card is None and rest.thing.firm for rest in self._rests)
        calm = still >= STILL or (last and now - last.seen > 2.5 and self._motion.quiet(*last.place, now - QUIET))
        if calm and not arriving:
            memory.watch_last(look.picture, now)
        cards = [card for card in memory.cards if card.vote or card.dealt]
        sliding = any(rest.since == now for rest in self._rests)
        if not cards or sliding or any(thing.read for thing in look.things):
            self._occupied = now
        elif now - self._occupied >= EMPTY and all(self._motion.quiet(*card.place, now - QUIET) for card in cards):
            if all(memory.bare(card, look.picture) for card in cards):
                memory.clear(surely=True)
            elif any(card.still_shows(look.picture) for card in cards):
                self._occupied = now
            elif now - self._occupied >= EMPTY_UNPROVEN:
                memory.clear(surely=False)
