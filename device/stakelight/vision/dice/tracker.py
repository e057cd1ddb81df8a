"""Turns a camera's frames into throws. The nets run once each time that the tray has changed and come to rest."""

import itertools
import statistics
from collections import deque
from dataclasses import replace

import numpy as np

from stakelight.vision.dice import leftovers
from stakelight.vision.dice.events import SeenDie, Throw
from stakelight.vision.dice.leftovers import Lying
from stakelight.vision.dice.nets import Circle
from stakelight.vision.dice.recogniser import (
    ANY_PICTURE,
    JUST_LANDED,
    OVERLAP,
    SURE,
    DiceRecogniser,
    DieReading,
    size_of,
)
from stakelight.vision.dice.stirring import Stirring
from stakelight.vision.frames import BadFrameError, colour_thumbnail, decode, turn
from stakelight.vision.types import Frame, Image, Tray, within

REST_SECONDS, REST_FRAMES = 0.35, 3
HAND_SECONDS = 1.5
"""How long to wait for a hand to leave, since it may be hiding a die."""
STRAGGLE_SECONDS = 4.0
COCKED_RADIANS = 0.33
LEAST_LEVELS, MOST_LEVELS = 5, 40
"""How many dice it takes to learn which way is level, under a camera that does not point straight down."""
MOST_COVERED = 24
SMALLEST_THUMBNAIL = 12  # pixels
WHOLE_FRAME = Tray()


class ThrowTracker:
    """Reports each throw once, when all of its dice are at rest. Call it from one thread."""

    def __init__(self, recogniser: DiceRecogniser | None = None, tray: Tray = WHOLE_FRAME) -> None:
        self._recogniser, self._tray = recogniser or DiceRecogniser(), tray
        self._stirring: Stirring | None = None
        self._lying: list[Lying] = []
        self._covered: list[Lying] = []
        self._taken: list[Lying] = []
        """Dice that have left the tray since the last throw."""
        self._last_throw: tuple[float, set[int]] | None = None
        self._tips: deque[complex] = deque(maxlen=MOST_LEVELS)
        self._radii: deque[float] = deque(maxlen=MOST_LEVELS)
        """Of the latest dice. Large ones can be searched for in a smaller picture."""
        self._numbers = itertools.count(1)
        self.seen: tuple[SeenDie, ...] = ()
        """The dice in the tray when it was last at rest."""

    def restart(self) -> None:
        """The camera has been away. Whatever lies in the tray now does not count."""
        self._stirring = None

    def shuffled(self) -> None:
        """Dice have no deck to shuffle."""

    def set_tray(self, tray: Tray) -> None:
        if (tray.area, tray.rotation) != (self._tray.area, self._tray.rotation):
            self._tray = tray
            self._tips.clear()
            self._radii.clear()
            self.restart()

    def feed(self, frame: Frame, now: float) -> list[Throw]:
        """`now` is in seconds, on any clock that runs forward. A damaged frame is passed over."""
        try:
            return self._feed(frame, now)
        except BadFrameError:
            return []

    def _feed(self, frame: Frame, now: float) -> list[Throw]:
        small, stirring = turn(colour_thumbnail(frame), self._tray.rotation), self._stirring
        if min(small.shape[:2]) < SMALLEST_THUMBNAIL:
            return []
        if stirring is None or stirring.shape != small.shape:
            stirring = None
        else:
            stirring.feed(small, now)
            if not _at_rest(stirring, now):
                return []
        image = turn(decode(frame), self._tray.rotation)
        if stirring:
            throws = self._judge(image, stirring, now)
        else:
            throws, self._covered, self._taken = [], [], []
            self._lying = [Lying(reading) for reading in self._look(image, None)]
        self.seen = tuple(self._seen(die.reading, image, die.number) for die in self._lying)
        self._stirring = Stirring(small, self._watched(small), [die.reading.spot for die in self._lying], now, stirring)
        return throws

    def _watched(self, small: Image) -> Image:
        (left, top, right, bottom), (rows, columns) = self._tray.area, small.shape[:2]
        watched = np.zeros((rows, columns), bool)
        watched[round(top * rows) : round(bottom * rows), round(left * columns) : round(right * columns)] = True
        return watched

    def _look(self, image: Image, stirring: Stirring | None) -> list[DieReading]:
        """Read the dice in the tray, leaving out places where nothing has changed."""
        size = size_of(image)

        def wanted(spot: Circle) -> bool:
            inside = within((spot.centre.real / size.real, spot.centre.imag / size.imag), self._tray.area)
            return inside and not (stirring and stirring.kept(spot) and not _refilled(spot, stirring))

        if not stirring or stirring.hand:
            return self._recogniser.look(image, wanted)
        # The finder can miss a die that it found before, so its place is tried anyway.
        known = [die.reading.spot for die in self._lying + self._covered if die.reading.spot not in stirring.lifted]
        found = self._recogniser.look(image, wanted, replace(JUST_LANDED, radius=min(self._radii, default=0)), known)
        spots = [reading.spot for reading in found]

        def overlooked(spot: Circle) -> bool:
            return wanted(spot) and all(spot.gap(other) > OVERLAP for other in spots)

        # On a busy cloth the quick search can miss a die, but the picture has changed there.
        if patches := stirring.patches([*spots, *stirring.lifted]):
            # On a cloth of its own colour only part of a die shows as a change, so it is given the size of the rest.
            usual = statistics.median([spot.radius for spot in spots] or [0])
            patches = [Circle(patch.centre, max(patch.radius, usual)) for patch in patches]
            more = self._recogniser.look(image, overlooked, replace(JUST_LANDED, side=ANY_PICTURE.side), patches)
            found += [reading for reading in more if overlooked(reading.spot)]
        return sorted(found, key=lambda reading: reading.spot.centre.real)

    def _judge(self, image: Image, stirring: Stirring, now: float) -> list[Throw]:
        lifted = [die for die in self._lying if die.reading.spot in stirring.lifted]
        stayed = [die for die in self._lying if die not in lifted and stirring.kept(die.reading.spot)]
        missing = [die for die in self._lying if die not in lifted + stayed]
        found = [
            reading
            for reading in self._look(image, stirring)
            if all(reading.spot.gap(die.reading.spot) > leftovers.UNMOVED for die in stayed)
        ]
        pairs = leftovers.match(found, missing, lifted, self._covered, stirring)
        missing = [die for die in missing if die not in pairs.values()]
        self._covered = [die for die in self._covered + missing if die not in pairs.values()][-MOST_COVERED:]
        self._taken = [die for die in self._taken + lifted + missing if die not in pairs.values()]
        thrown = [new for new in found if new not in pairs]
        self._tips.extend(new.tip for new in thrown if new.confidence >= SURE)
        self._radii.extend(new.spot.radius for new in thrown)
        replaces = self._rethrown(thrown[0]) if len(thrown) == 1 else None
        if not thrown and (settled := self._settled(pairs, image)):
            thrown, replaces = [settled], pairs.pop(settled).number
        self._lying = stayed + [replace(old, reading=new) for new, old in pairs.items()]
        if not thrown:
            return []
        then, numbers = self._last_throw or (now, {-1})
        straggling = now - then < STRAGGLE_SECONDS and numbers <= {die.number for die in self._lying}
        dice = tuple(self._seen(new, image, next(self._numbers)) for new in thrown)
        self._lying += [Lying(new, die.number, die.face is None) for new, die in zip(thrown, dice, strict=True)]
        self._last_throw, self._taken = (now, {die.number for die in dice}), []
        if not stirring.hand:
            self._covered = []
        return [Throw(dice, replaces, straggling and replaces is None)]

    def _rethrown(self, new: DieReading) -> int | None:
        """The number of the die that this one was, if just one has been taken up and it could be of this kind."""
        if len(self._taken) != 1:
            return None
        old = self._taken[0]
        akin = old.reading.sides == new.sides or min(old.reading.confidence, new.confidence) < SURE
        return old.number if akin and old.number else None

    def _settled(self, pairs: leftovers.Pairs, image: Image) -> DieReading | None:
        """A die that was asked about, and can be read now that it has been laid flat or uncovered."""
        settled = [new for new, old in pairs.items() if old.doubted and self._seen(new, image, 0).face is not None]
        return settled[0] if len(settled) == 1 else None

    def _seen(self, reading: DieReading, image: Image, number: int) -> SeenDie:
        cocked = False
        if len(self._tips) >= LEAST_LEVELS:
            level = complex(
                *(statistics.median(part) for part in ([t.real for t in self._tips], [t.imag for t in self._tips]))
            )
            cocked = abs(reading.tip - level) > COCKED_RADIANS
        return replace(reading.seen(size_of(image), cocked), number=number)


def _refilled(spot: Circle, stirring: Stirring) -> bool:
    return any(spot.gap(old) < 1 for old in stirring.lifted)


def _at_rest(stirring: Stirring, now: float) -> bool:
    """Whether there is something new to look at, and it has stopped. A hand that fidgets is not waited for."""
    if not (stirring.changed or stirring.lifted):
        return False
    if stirring.loose and now - stirring.rolled_at >= HAND_SECONDS and stirring.tumbled([]):
        return True
    pause = HAND_SECONDS if stirring.hand else REST_SECONDS
    return now - stirring.moved_at >= pause and stirring.still_frames >= REST_FRAMES
