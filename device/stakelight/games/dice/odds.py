"""Exact odds of a dice pool."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import prod

from stakelight.games.dice.rules import Texture, triggers


def net_odds(pool: Sequence[int], texture: Texture, experience: bool = False) -> dict[int, Fraction]:
    """The chance of each possible value of boons minus complications, lowest first."""
    # Whole-number counts are convolved and divided once: fractions would take a gcd at every step.
    ways = {int(experience): 1}
    for sides in pool:
        faces = (triggers(sides, face, texture) for face in range(1, sides + 1))
        steps = Counter(boons - complications for boons, complications in faces)
        grown: Counter[int] = Counter()
        for net, count in ways.items():
            for step, weight in steps.items():
                grown[net + step] += count * weight
        ways = grown
    total = prod(pool)
    return {net: Fraction(ways[net], total) for net in sorted(ways)}
