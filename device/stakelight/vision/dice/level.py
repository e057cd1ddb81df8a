"""Learns which way is level, under any lens and a camera that does not point straight down.

A tipped camera sees a d20's neighbouring face more squarely than its top, and one picture can't tell which is which.
But every top leans alike, and its neighbours lean any way. So each die votes for the cameras under which the face that
was read, or the one that would be read from the other side, is level.
"""

import math
from collections import deque
from collections.abc import Callable, Iterable

import numpy as np

from stakelight.vision.dice.recogniser import TILTED, DieReading, expected_lean
from stakelight.vision.types import Image

COCKED_RADIANS = 0.33
MOST_RISK, MOST_RISK_LEANING = 0.06, 0.015
"""The chance that the face which was read is only a neighbour of the top: of any die, and of a suspect one."""
NEIGHBOURS = {20: (3, 0.73), 10: (2, 0.9), 100: (2, 0.9), 12: (5, 1.11)}
"""How many faces lie next to the top, and at what angle in radians."""
SUSPECT = 0.15
"""A round die that leans so many radians is read from the other side as well."""
OVERLOOKED = 0.15
"""The chance that this finds some other neighbour than the top."""
ERROR = 0.1
"""Of the reader's estimate of a lean, in radians each way."""
ODD = 0.01
"""The density, by the square radian, of leans that no camera explains: those of cocked and misread dice."""
MOST_TILT, UPRIGHT_SHARE = 0.6, 0.7
"""That share of cameras point about straight down. The rest lean anyhow, up to so many radians."""
LENSES = {0.2: 0.15, 0.6: 0.2, 1.0: 0.55, 1.3: 0.1}
"""How wide a lens may be, as a share of the usual one, and how likely that is."""
MOST_DICE = 16


def _bell(distance: "Image | float") -> Image:
    return np.asarray(np.exp(-0.5 * np.square(distance / ERROR)) / (math.sqrt(math.tau) * ERROR))


_STEPS = np.linspace(-MOST_TILT, MOST_TILT, 17)
_GRID = (_STEPS[:, None] + 1j * _STEPS).ravel()
_TILTS, _LENSES = (part.ravel() for part in np.meshgrid(_GRID[abs(_GRID) < 1.01 * MOST_TILT], list(LENSES)))
_TILT_ODDS = UPRIGHT_SHARE * _bell(_TILTS.real) * _bell(_TILTS.imag) + (1 - UPRIGHT_SHARE) / (math.pi * MOST_TILT**2)
_PRIOR = _TILT_ODDS * [LENSES[lens] for lens in _LENSES]


class _Vote:
    """For each camera: how far a die is from level, and its lean's density if the top was read, or a neighbour."""

    def __init__(self, die: DieReading, size: complex, other: DieReading | None = None) -> None:
        self.tip, (count, angle) = die.tip, NEIGHBOURS.get(die.sides, (0, 1))
        level = _TILTS + (_LENSES - 1) * expected_lean(die.spot.centre, size)
        self.misfit = abs(die.tip - level)
        self.neighbour = _bell(self.misfit - angle) * (count / (math.tau * angle))
        if other and abs(other.tip - die.tip) > COCKED_RADIANS:
            self.neighbour = OVERLOOKED * self.neighbour + _bell(abs(other.tip - level)) * _bell(0)
        self.odds = _bell(self.misfit) * _bell(0) + self.neighbour + ODD


class Level:
    def __init__(self) -> None:
        self._votes: deque[_Vote] = deque(maxlen=MOST_DICE)

    @property
    def tilt(self) -> complex:
        """How level faces lean all over the picture, if the camera is plainly propped at an angle."""
        usual = complex(_belief(self._votes) @ _TILTS)
        return usual if abs(usual) >= TILTED else 0

    def learn(self, die: DieReading, size: complex, read_with: Callable[[complex], DieReading]) -> None:
        """`read_with` reads the die again, as under a camera of some tilt."""
        suspect = die.sides in NEIGHBOURS and abs(die.tip) >= SUSPECT
        other = read_with(-MOST_TILT * die.tip / abs(die.tip)) if suspect else None
        self._votes.append(_Vote(die, size, other))

    def forget(self) -> None:
        self._votes.clear()

    def cocked(self, die: DieReading, size: complex) -> bool:
        """Whether it leans otherwise than the other dice lead us to expect, or may not have been read by its top."""
        own = next((vote for vote in self._votes if vote.tip == die.tip), None) or _Vote(die, size)
        belief = _belief(vote for vote in self._votes if vote is not own)
        astray = belief @ (own.misfit > COCKED_RADIANS) > 0.75
        most = MOST_RISK if abs(die.tip) < SUSPECT else MOST_RISK_LEANING
        return bool(astray or belief @ own.neighbour > most * (belief @ own.odds))


def _belief(votes: Iterable[_Vote]) -> Image:
    """The chance of each camera."""
    odds = math.prod((vote.odds for vote in votes), start=_PRIOR)
    return np.asarray(odds / odds.sum())
