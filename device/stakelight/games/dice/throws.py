"""From the real dice in the tray to the dice of a pool: percentile pairs, the pool that fits, and the base d8."""

from collections import Counter
from collections.abc import Sequence
from typing import TypeAlias

from stakelight.core.state import Character
from stakelight.games.dice.rules import SIZES, DiceRules, experience_applies
from stakelight.games.dice.state import MAX_THROWN, RollResult, Thrown

PERCENTILE = 100
MAX_GUESSES = 8
PLACES = 1000
"""The picture's width, and its height, in the units of `Thrown.place`."""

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
        and all(sides in SIZES and (face is None or face in faces_of(sides)) for sides, face in readings)
    )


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


def as_thrown(roll: RollResult) -> tuple[Thrown, ...]:
    """A roll's real dice, in such an order that `units` pairs them as they were."""
    return tuple(die for _, die in _real_dice(roll))


def owners(roll: RollResult) -> list[int]:
    """For each die of `as_thrown`, which of the roll's dice it makes."""
    return [owner for owner, _ in _real_dice(roll)]


def _real_dice(roll: RollResult) -> list[tuple[int, Thrown]]:
    real: list[tuple[int, int, int]] = []
    for owner, die in enumerate(roll.dice):
        paired = [(owner, PERCENTILE, die.face % PERCENTILE // 10 * 10), (owner, 10, die.face % 10 or 10)]
        real += paired if die.sides == PERCENTILE else [(owner, die.sides, die.face)]
    numbers = roll.seen if len(roll.seen) == len(real) else (-1,) * len(real)
    dice = [(owner, Thrown(sides, face, number=n)) for (owner, sides, face), n in zip(real, numbers, strict=True)]
    lone_last = PERCENTILE in roll.pool.dice
    return sorted(dice, key=lambda pair: lone_last and roll.dice[pair[0]].sides == 10)


def fitting_pools(character: Character, dice: Sequence[int], experience: bool = False) -> list[int]:
    """The saved pools of just these dice, by index. Of those that would play alike, only the first."""
    found: dict[object, int] = {}
    for index, pool in enumerate(character.pools):
        allowed = not experience or experience_applies(character.values, pool.polarity)
        if sorted(pool.dice) == sorted(dice) and allowed:
            found.setdefault((pool.magnitude, pool.polarity), index)
    return list(found.values())


def in_order(thrown: Sequence[Unit], pool: Sequence[int] | None = None) -> list[Unit]:
    """In the order of a pool that they fit; with none, the d8s and then the largest first. Like dice keep theirs."""
    if pool is None:
        return sorted(thrown, key=lambda unit: (unit[0].sides != 8, -unit[0].sides))
    by_size = {sides: iter([unit for unit in thrown if unit[0].sides == sides]) for sides in set(pool)}
    return [next(by_size[sides]) for sides in pool]


def rival_bases(dice: Sequence[Thrown], rules: DiceRules) -> list[int]:
    """The index of one d8 for each hit location that the d8s give, if they give more than one."""
    places: dict[str, int] = {}
    for index, die in enumerate(dice):
        if die.sides == 8 and die.face:
            places.setdefault(rules.locations[die.face - 1], index)
    return list(places.values()) if len(places) > 1 else []
