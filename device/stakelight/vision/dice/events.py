"""What the dice reader and the throw tracker give. Importing this does not import OpenCV."""

from dataclasses import dataclass
from typing import Literal, TypeAlias

from stakelight.vision.types import Point

Doubt: TypeAlias = Literal["unsure", "cocked", "hidden"]
"""Why a face is not given. A hidden face is covered, runs off the picture, or shows a logo."""


@dataclass(frozen=True)
class Guess:
    sides: int
    face: int
    chance: float


@dataclass(frozen=True)
class SeenDie:
    """A die in the picture. `face` is None, and `doubt` says why, unless kind and face are sure enough to act on.

    `sides` is the likeliest of 4, 6, 8, 10, 12, 20, and 100 for a percentile die, whose faces are 0, 10 ... 90.
    A d10's 0 is 10. `centre` and `size` are fractions of the turned frame's width and height.
    """

    sides: int
    face: int | None
    confidence: float = 1.0
    centre: Point = (0.5, 0.5)
    size: Point = (0.05, 0.09)
    guesses: tuple[Guess, ...] = ()
    """The likeliest readings, best first. They need not all be of one kind."""
    doubt: Doubt | None = None
    number: int = 0
    """Tells apart the dice that a tracker has reported."""
    moved: bool = False
    """Whether it may be an old die that was only moved. It then has no `face`, however well `guesses[0]` was read."""
    look: str = ""
    """What a tracker needs in order to be taught this die's face. See `stakelight.vision.lessons`."""

    def __str__(self) -> str:
        if self.face is not None:
            return f"d{self.sides}: {self.face}"
        guess = next((guess.face for guess in self.guesses if guess.sides == self.sides), "")
        return f"d{self.sides}: {'' if self.doubt == 'hidden' else guess}?"


@dataclass(frozen=True)
class Throw:
    """Dice have landed and all are at rest. They are listed from left to right, without any that lay there before."""

    dice: tuple[SeenDie, ...]
    replaces: int | None = None
    """For a single die: the `number` of the die of an earlier throw that it was, before it was thrown again."""
    straggling: bool = False
    """Whether it came moments after the last throw, which still lies whole: a second handful, or a die uncovered."""
    too_many: bool = False
    """Whether there are more dice than can be read. Some are then left out, and none has a face."""
