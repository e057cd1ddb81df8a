"""Dice thrown into the simulator's drawn tray."""

import cmath
import random
import threading
from collections import deque
from dataclasses import replace

from stakelight.base.errors import StakelightError
from stakelight.sim.dice.pieces import Die, die_named, free_place, lay_die, rolling
from stakelight.vision.types import Image

MOST_DICE = 12
MOST_WAITING_FRAMES = 300
# In frames, not seconds, so that a stalled machine cannot let a roll or a pause pass unseen.
ROLL_FRAMES = (5, 9)
REST_FRAMES = 9
COCKED_CUBE, COCKED = 0.75, 0.5
"""How far a d6 and any other die are tipped when they rest on an edge, in radians."""


class CannotThrow(StakelightError):
    """A throw that the tray has no room or no time for."""


def with_dice(frame: Image, dice: tuple[Die, ...]) -> Image:
    if not dice:
        return frame
    picture = frame.copy()
    for die in dice:
        lay_die(picture, die)
    picture.flags.writeable = False
    return picture


class DrawnDice:
    """Any thread may call any method. Throws queue up, and `over` shows the next frame of them at each call."""

    def __init__(self, size: complex, seed: int | None = None) -> None:
        self._lock, self._random, self._size = threading.RLock(), random.Random(seed), size
        self._waiting: deque[tuple[Die, ...]] = deque()
        self._drawn: tuple[Image, tuple[Die, ...], Image] | None = None
        self.lying: tuple[Die, ...] = ()
        """From left to right, once the waiting throws have been shown."""

    @property
    def settled(self) -> bool:
        return not self._waiting

    def throw(self, *names: str, keep: bool = False, cocked: bool = False) -> tuple[Die, ...]:
        """Throw dice such as `d6`, or `d8:5` for a given face. The last ones are picked up first, unless `keep`.

        With `cocked`, one comes to rest on an edge: a d6 if there is one, since that shows it best.
        """
        with self._lock:
            if not 0 < len(names) <= MOST_DICE - keep * len(self.lying):
                raise CannotThrow(f"The tray holds 1 to {MOST_DICE} dice. Throw another number of them.")
            dice = [die_named(name, self._random) for name in names]
            if cocked:
                dice.sort(key=lambda die: die.sides != 6)
                tip = COCKED_CUBE if dice[0].sides == 6 else COCKED
                dice[0] = replace(dice[0], tumble=cmath.rect(tip, dice[0].turn))
            return self._roll(dice, self.lying if keep else ())

    def throw_again(self, index: int, face: int | None = None) -> Die:
        """Pick up one die, counted from 0 at the left, and throw it among the others."""
        with self._lock:
            if not self.lying:
                raise CannotThrow("There are no dice in the tray. Throw some first.")
            if not 0 <= index < len(self.lying):
                raise CannotThrow(
                    f"There is no such die among the {len(self.lying)} in the tray. Pick one that lies there."
                )
            old = self.lying[index]
            new = die_named(f"d{old.sides}" if face is None else f"d{old.sides}:{face}", self._random)
            return self._roll([replace(new, plastic=old.plastic)], tuple(die for die in self.lying if die != old))[0]

    def clear(self) -> None:
        with self._lock:
            if self.lying:
                self._waiting.append(())
                self.lying = ()

    def advance(self) -> tuple[Die, ...]:
        """The dice of the next frame."""
        with self._lock:
            return self._waiting.popleft() if self._waiting else self.lying

    def over(self, frame: Image) -> Image:
        """The frame with the next dice on it, read-only. While nothing changes, every call returns the same array."""
        with self._lock:
            dice = self.advance()
            if self._drawn is None or self._drawn[0] is not frame or self._drawn[1] != dice:
                self._drawn = frame, dice, with_dice(frame, dice)
            return self._drawn[2]

    def _roll(self, dice: list[Die], left: tuple[Die, ...]) -> tuple[Die, ...]:
        if len(self._waiting) > MOST_WAITING_FRAMES:
            raise CannotThrow("Many throws are already waiting. Let those dice land first.")
        thrown: list[Die] = []
        for die in dice:
            thrown.append(free_place(die, [*left, *thrown], self._size, self._random))
        hand = complex(self._random.uniform(0.3, 0.7) * self._size.real, 1.1 * self._size.imag)
        lengths = [self._random.randint(*ROLL_FRAMES) for _ in thrown]
        self._waiting += [left] * REST_FRAMES
        for frame in range(1, max(lengths) + 1):
            moving = (
                rolling(die, hand, frame / length, self._size.real) for die, length in zip(thrown, lengths, strict=True)
            )
            self._waiting.append((*left, *moving))
        self.lying = tuple(sorted([*left, *thrown], key=lambda die: die.place.real))
        self._waiting += [self.lying] * REST_FRAMES
        return tuple(die for die in self.lying if die in thrown)
