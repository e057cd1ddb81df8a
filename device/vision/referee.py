"""Decides what each thing that has come to rest is: an old card, a draw, or a question for the dealer."""

from dataclasses import dataclass

from device.vision.looks import Picture, likely_cause
from device.vision.memory import Known, Memory
from device.vision.motion import Motion
from device.vision.resting import Rest, Thing, follow
from device.vision.types import Ask, Draw, Half, Image, Present, Sighting

# Seconds. Each is a little under a whole number of frames, so that jitter does not cost a frame.
REST = 0.18
REST_WITHOUT_RANK = 0.55
REST_UNREAD = 0.95
QUIET = 0.25
TOGETHER = 0.25
WAKING = 0.25
"""What lies still this soon after the camera starts was there already."""
EMPTY = 0.45
EMPTY_UNPROVEN = 3.0
PATIENCE = 1.2
"""How long after a landing fresh looks are taken, though nothing moves."""

SURE_FACE = 0.5
LINE_WIDTH = 0.14
"""A card whose centre is within this many of its heights of the dividing line is in neither half."""
BLACK = 6


@dataclass(frozen=True)
class Look:
    """The part of a frame that holds the tray, and the things that lie in the tray."""

    image: Image
    picture: Picture
    things: list[Thing]
    line: float
    swapped: bool

    def half(self, thing: Thing) -> Half:
        return "safe" if (thing.centre.real < self.line) != self.swapped else "unsafe"

    def on_the_line(self, thing: Thing) -> bool:
        return abs(thing.centre.real - self.line) < LINE_WIDTH * thing.height

    def draws(self, rests: list[Rest]) -> tuple[Draw, ...]:
        return tuple(Draw(vote.rank, vote.suit, self.half(rest.thing)) for rest in rests if (vote := rest.thing.read))


class Referee:
    """Lives from one start of the camera to the next. The memory outlives it."""

    def __init__(self, memory: Memory, motion: Motion, first: Picture, now: float) -> None:
        self._memory, self._motion = memory, motion
        self._rests: list[Rest] = []
        self._started = self._occupied = now
        self._settled = [(now, first)]
        """The latest pictures in which nothing moved."""

    def undecided(self, now: float) -> bool:
        return any(rest.card is None and now - rest.since < PATIENCE for rest in self._rests)

    def judge(self, look: Look, now: float) -> list[Sighting]:
        memory = self._memory
        if self._motion.brightness < BLACK:  # the lights are out, so whatever shows next was there already
            self._started = self._occupied = now
            self._rests = []
            return []
        self._rests = follow(self._rests, look.things, now)
        in_view = [rest for rest in self._rests if rest.seen == now]
        for rest in in_view:
            if card := rest.card or memory.by_name(rest.thing, now):
                card.seen = now
        new = [
            rest for rest in in_view if not rest.card and self._ripe(rest, now) and not self._recall(rest, look, now)
        ]
        sightings = self._announce(new, look, now) if new else []
        self._watch_for_removal(look, now)
        return sightings

    def _ripe(self, rest: Rest, now: float) -> bool:
        """Whether it has lain still for long enough. The less is known of it, the longer that is."""
        thing, still = rest.thing, now - rest.since
        if thing.read and thing.read.name:
            return still >= REST and rest.agreed >= 2
        if rest.since - self._started < WAKING:
            return still >= REST
        if not self._motion.quiet(thing.centre, 0.6 * thing.height, now - QUIET):
            return False
        if thing.read:
            return still >= REST_WITHOUT_RANK and rest.agreed >= 2
        return still >= REST_UNREAD and thing.face is not None and thing.face.heat >= SURE_FACE

    def _recall(self, rest: Rest, look: Look, now: float) -> bool:
        """Settle a rest as a card from before, if it is one."""
        memory, thing = self._memory, rest.thing
        card = memory.by_name(thing, now)
        if card and card is memory.last and card.lifted and thing.whole:
            return False
        if card is None and not thing.whole:
            rest.card = memory.by_corner(thing)
            return rest.card is not None
        if card := card or memory.by_looks(thing, look.picture):
            card.update(thing, look.picture)
            card.seen, rest.card = now, card
        return card is not None

    def _before(self, rest: Rest) -> Picture:
        return next(
            (picture for time, picture in reversed(self._settled) if time < rest.since - 0.15), self._settled[0][1]
        )

    def _remember(self, rest: Rest, look: Look, now: float) -> Known:
        rest.card = self._memory.add(rest.thing, look.picture, self._before(rest).colours, now)
        return rest.card

    def _was_there(self, rest: Rest, look: Look) -> bool:
        """Whether an unknown card has only come into view: by better light or focus, or from under the first pile."""
        thing, top = rest.thing, self._memory.top_at(rest.thing)
        if top is None:
            face = look.picture.face(thing.centre, thing.height * 1.6, None)
            return self._before(rest).resembles(face, thing.centre, thing.height * 1.6, [1]) > 0.8
        return False

    def _announce(self, new: list[Rest], look: Look, now: float) -> list[Sighting]:
        sightings: list[Sighting] = []
        present = [rest for rest in new if rest.since - self._started < WAKING]
        for rest in sorted(present, key=lambda rest: rest.thing.whole):
            self._remember(rest, look, now)
        if cards := look.draws([rest for rest in present if rest.thing.whole]):
            sightings.append(Present(cards))
        for rest in new:
            if rest.card or not rest.thing.whole:
                continue
            if self._was_there(rest, look):
                self._remember(rest, look, now)
            else:
                sightings.append(self._landed(rest, look, now))
        return sightings

    def _companions(self, rest: Rest, look: Look, now: float) -> list[Rest]:
        """Other new cards in the same half."""
        return [
            other
            for other in self._rests
            if other is not rest and other.card is None and other.seen == now and other.agreed >= 1
            if look.half(other.thing) == look.half(rest.thing) and not self._recall(other, look, now)
            if other.thing.read and rest.thing.read and other.thing.read.likeness(rest.thing.read) < 0.5
        ]

    def _landed(self, rest: Rest, look: Look, now: float) -> Sighting:
        memory, thing = self._memory, rest.thing
        again = memory.by_name(thing, now)
        together = []
        for other in self._companions(rest, look, now):
            if abs(other.since - rest.since) <= TOGETHER and other.thing.read and other.thing.read.name:
                together.append(other)
                self._remember(other, look, now)
            elif not other.thing.whole and other.since < rest.since:
                self._remember(other, look, now)
        memory.cards = [card for card in memory.cards if card is not again]
        memory.last = self._remember(rest, look, now)
        half, cards = None if look.on_the_line(thing) else look.half(thing), look.draws([rest, *together])
        if not thing.read:
            return Ask("unreadable", half, cause=likely_cause(look.image, thing.centre, thing.height))
        if together:
            return Ask("two cards", half, cards)
        if again:
            return Ask("same card", half, cards)
        return cards[0] if half else Ask("on the line", None, cards)

    def _watch_for_removal(self, look: Look, now: float) -> None:
        memory, still = self._memory, now - self._motion.last_moved
        if still >= 0.15 and look.picture is not self._settled[-1][1]:
            self._settled = [*self._settled[-3:], (now, look.picture)]
        if last := memory.last:
            in_doubt = any(rest.card is None and rest.thing.whole for rest in self._rests)
            quiet = still >= 0.15 or (now - last.seen > 2.5 and self._motion.quiet(*last.place, now - QUIET))
            memory.watch_last(look.picture, now, quiet and not in_doubt)
        if look.things:
            self._occupied = now
        elif memory.cards and now - self._occupied >= EMPTY:
            quiet = all(self._motion.quiet(*card.place, now - QUIET) for card in memory.cards)
            if quiet and all(memory.bare(card, look.picture) for card in memory.cards):
                memory.clear(surely=True)
            elif now - self._occupied >= EMPTY_UNPROVEN:
                memory.clear(surely=False)
