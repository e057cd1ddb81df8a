"""Real dice as they lie in the tray, and the dice of a pool that they make."""

from collections import Counter
from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

KINDS = (4, 6, 8, 10, 12, 20, 100)
MAX_THROWN = 40
PERCENTILE = 100
MAX_GUESSES = 8
PLACES = 1000
"""The picture's width, and its height, in the units of `Thrown.place`."""


class Thrown(Struct, frozen=True, forbid_unknown_fields=True):
    """A real die as it lies in the tray. A percentile die has 100 `sides` and a `face` of 0, 10 ... 90.

    With no face, `doubt` says why, and `guesses` holds the likeliest sides and faces, best first. One that `moved`
    may be an old die that nobody threw. `place` is in thousandths of the picture's width and height, and `number` is
    the camera's own for this die, or -1.
    """

    sides: int
    face: int | None
    doubt: Literal["unsure", "cocked", "hidden", "moved"] | None = None
    guesses: tuple[tuple[int, int], ...] = ()
    place: tuple[int, int] = (500, 500)
    number: int = 0


Dice: TypeAlias = tuple[Thrown, ...]
Unit: TypeAlias = tuple[Thrown, ...]
"""What makes one die of a pool: a real die, or for a d100 a percentile die and then its d10."""


def faces_of(sides: int) -> range:
    """What a real die can show."""
    return range(0, PERCENTILE, 10) if sides == PERCENTILE else range(1, sides + 1)


def could_be_thrown(dice: Sequence[Thrown]) -> bool:
    readings = [reading for die in dice for reading in ((die.sides, die.face), *die.guesses)]
    return (
        1 <= len(dice) <= MAX_THROWN
        and all(len(die.guesses) <= MAX_GUESSES and 0 <= min(die.place) <= max(die.place) <= PLACES for die in dice)
        and all(sides in KINDS and (face is None or face in faces_of(sides)) for sides, face in readings)
    )


def kinds(dice: Sequence[Thrown]) -> Counter[int]:
    return Counter(die.sides for die in dice)


def real_kinds(pool: Sequence[int]) -> Counter[int]:
    """The real dice that a pool is thrown with."""
    return Counter([*pool, *[10] * pool.count(PERCENTILE)])


def face_of(unit: Unit) -> int:
    if len(unit) == 1:
        return unit[0].face or 0
    tens, ones = (die.face or 0 for die in unit)
    return tens + ones % 10 or PERCENTILE


def units(dice: Sequence[Thrown]) -> list[Unit]:
    """Each percentile die takes the first d10 that is left. There must be enough of those."""
    tens = [number for number, die in enumerate(dice) if die.sides == PERCENTILE]
    partners = dict(zip(tens, (number for number, die in enumerate(dice) if die.sides == 10), strict=False))
    return [
        (die, dice[partners[number]]) if number in partners else (die,)
        for number, die in enumerate(dice)
        if number not in partners.values()
    ]


def in_order(thrown: Sequence[Unit], pool: Sequence[int] | None = None) -> list[Unit]:
    """In the order of a pool that they fit; with none, the d8s and then the largest first. Like dice keep theirs."""
    if pool is None:
        return sorted(thrown, key=lambda unit: (unit[0].sides != 8, -unit[0].sides))
    by_size = {sides: iter([unit for unit in thrown if unit[0].sides == sides]) for sides in set(pool)}
    return [next(by_size[sides]) for sides in pool]
