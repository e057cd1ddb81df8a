"""A roll's real dice, and the saved pools that dice could be."""

from collections.abc import Sequence

from stakelight.games.dice.rules import experience_applies
from stakelight.games.dice.state import DiceCharacter, RollResult
from stakelight.throws.dice import PERCENTILE, Thrown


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


def fitting_pools(character: DiceCharacter, dice: Sequence[int], experience: bool = False) -> list[int]:
    """The saved pools of just these dice, by index. Of those that would play alike, only the first."""
    found: dict[object, int] = {}
    for index, pool in enumerate(character.pools):
        allowed = not experience or experience_applies(character.values, pool.polarity)
        if sorted(pool.dice) == sorted(dice) and allowed:
            found.setdefault((pool.magnitude, pool.polarity), index)
    return list(found.values())
