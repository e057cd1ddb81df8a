"""Learns which way is level, under any lens and a camera that does not point straight down."""

from collections import deque
from collections.abc import Iterable

from stakelight.vision.dice.recogniser import TILTED, DieReading, expected_lean, median

COCKED_RADIANS = 0.33
LEAST_DICE, NEIGHBOURS, MOST_DICE = 3, 5, 40
LENS_ERROR = 0.75
"""How far the lean that is expected at a place may be out, as a share, when the lens is not the usual one."""


class Level:
    def __init__(self) -> None:
        self._tips: deque[tuple[complex, complex]] = deque(maxlen=MOST_DICE)

    @property
    def tilt(self) -> complex:
        """How level faces lean all over the picture, if the camera is plainly propped at an angle."""
        usual = median([tip for _, tip in self._tips]) if len(self._tips) >= NEIGHBOURS else 0
        return usual if abs(usual) >= TILTED else 0

    def learn(self, dice: Iterable[DieReading]) -> None:
        self._tips.extend((die.spot.centre, die.tip) for die in dice)

    def cocked(self, die: DieReading, size: complex) -> bool:
        """Whether it leans otherwise than the dice that have lain nearest to it.

        Until there are enough of those, a camera that points straight down has a vote.
        """
        known = [*self._tips, *[(size / 2, 0j)] * (LEAST_DICE - len(self._tips))]
        places, tips = zip(*sorted(known, key=lambda old: abs(old[0] - die.spot.centre))[:NEIGHBOURS], strict=True)
        further = abs(expected_lean(die.spot.centre, size) - expected_lean(median(places), size))
        return abs(die.tip - median(tips)) > COCKED_RADIANS + LENS_ERROR * further
