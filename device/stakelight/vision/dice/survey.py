"""One look at the tray by the nets. Each new thing in it ends as a die, as no die, or as a die to ask about."""

import statistics
from collections import deque
from dataclasses import dataclass, replace

import numpy as np

from stakelight.vision.dice.leftovers import DieTrack
from stakelight.vision.dice.level import Level
from stakelight.vision.dice.likeness import TopFace
from stakelight.vision.dice.nets import Circle, Pyramid
from stakelight.vision.dice.recogniser import (
    ANY_PICTURE,
    JUST_LANDED,
    LEAST_IN_VIEW,
    OVERLAP,
    SURE,
    DiceRecogniser,
    DieReading,
)
from stakelight.vision.dice.stirring import Fate, Stirring
from stakelight.vision.types import Area, Image, within

FINE = replace(JUST_LANDED, side=ANY_PICTURE.side, thorough=True)
LEAST_CHANGE = 0.08
"""A place is read only if this share of it has changed, so a pattern in the cloth is never taken for a new die."""
NO_DIE, NO_LONE_DIE = -1.0, 2.5
"""The reader's evidence at which a new thing of a die's size is shown to be none: among dice, and with no die."""
MOST_RADII = 40


@dataclass(frozen=True)
class DiceSurvey:
    """`dice` are from left to right, and leave out the old ones that have `kept` their places."""

    dice: list[DieTrack]
    kept: frozenset[Circle]
    pyramid: Pyramid
    time: float

    @property
    def size(self) -> complex:
        return self.pyramid.size

    def agrees_with(self, earlier: list[DieTrack]) -> bool:
        """Whether each die that either could read is in both, but for a tremor of the camera."""
        return all(
            any(die.same_face(twin) and die.reading.spot.gap(twin.reading.spot) <= 1 for twin in other)
            for one, other in ((self.dice, earlier), (earlier, self.dice))
            for die in one
            if not die.unsure
        )


class Surveyor:
    def __init__(self, recogniser: DiceRecogniser, area: Area, level: Level) -> None:
        self._recogniser, self._area, self._level = recogniser, area, level
        self._radii: deque[float] = deque(maxlen=MOST_RADII)
        """Of the latest dice. Large ones can be searched for in a smaller picture."""

    def survey(self, pyramid: Pyramid, now: float, stirring: Stirring | None = None) -> DiceSurvey:
        """Of the places that have changed in a `stirring`, or with none, of the whole tray."""
        if stirring:
            found = sorted(self._changes(pyramid, stirring), key=lambda reading: reading.spot.centre.real)
        else:
            found = self._recogniser.look(pyramid, lambda spot: self._inside(spot, pyramid), FINE)
        if stirring:
            stirring.explain([new.spot for new in found])
        image, size, dice = pyramid.levels[0], pyramid.size, list[DieTrack]()
        for new in found:
            room = min(new.top.real, new.top.imag, (size - new.top).real, (size - new.top).imag) / new.spot.radius
            whole = room >= LEAST_IN_VIEW and not (stirring and stirring.touches_hand(new.spot))
            dice.append(DieTrack(new, _colour(image, new.spot), TopFace(image, new) if whole else None))
        kept = frozenset(filter(stirring.kept, stirring.fates) if stirring else ())
        return DiceSurvey(dice, kept, pyramid, now)

    def _inside(self, spot: Circle, pyramid: Pyramid) -> bool:
        return within((spot.centre.real / pyramid.size.real, spot.centre.imag / pyramid.size.imag), self._area)

    def _changes(self, pyramid: Pyramid, stirring: Stirring) -> list[DieReading]:
        kept = [stirring.drift.moved(old) for old in stirring.fates if stirring.kept(old)]
        stirred = {stirring.drift.moved(old): fate for old, fate in stirring.fates.items() if not stirring.kept(old)}
        found, tilt = list[DieReading](), self._level.tilt

        def free(spot: Circle) -> bool:
            taken = [*kept, *(die.spot for die in found)]
            return self._inside(spot, pyramid) and all(spot.gap(other) > OVERLAP for other in taken)

        def wanted(spot: Circle) -> bool:
            new = stirring.changed_share(spot) >= LEAST_CHANGE or stirring.uncharted(spot)
            return free(spot) and (new or any(spot.gap(old) < 1 for old in stirred))

        def add(readings: list[DieReading]) -> None:
            for new in readings:
                if free(new.spot) and (not new.doubtful or stirring.has_come(new.spot)):
                    found.append(new)

        def patches() -> list[Circle]:
            usual = statistics.median([die.spot.radius for die in found] or self._radii or [0])
            return list(filter(free, stirring.patches([die.spot for die in found], usual)))

        # The finder can miss a die that it found before, so its place is tried anyway.
        hints = [spot for spot, fate in stirred.items() if fate < Fate.HELD]
        search = replace(JUST_LANDED, radius=min(self._radii, default=0), tilt=tilt)
        quick = self._recogniser.look(pyramid, wanted, search, hints)
        add([new for new in quick if not new.doubtful])
        # On a busy cloth the quick search can miss a die, but the picture has changed there.
        if (left := patches()) or stirring.hand:
            add(self._recogniser.look(pyramid, wanted, replace(FINE, tilt=tilt), left))
        add(quick)
        if left and (found or stirring.thrown_at([]) is not None):
            last = [self._recogniser.read_at(pyramid, spot, tilt) for spot in patches()]
            last.sort(key=lambda new: -new.is_die)
            add([replace(new, doubtful=True) for new in last if new.is_die > (NO_DIE if found else NO_LONE_DIE)])
        self._radii.extend(die.spot.radius for die in found if die.confidence >= SURE and not die.doubtful)
        return found


def _colour(image: Image, spot: Circle) -> Image:
    """Of a die's body, which is most of it."""
    x, y, half = round(spot.centre.real), round(spot.centre.imag), round(0.6 * spot.radius)
    step = max(1, half // 8)
    pixels = image[max(0, y - half) : max(0, y + half) : step, max(0, x - half) : max(0, x + half) : step].reshape(
        -1, 3
    )
    return np.sort(pixels.T, kind="stable")[:, len(pixels) // 2].astype(float) if len(pixels) else np.zeros(3)
