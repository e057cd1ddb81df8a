"""Whether a die's faces look fair.

A table looks at this after every throw and for every die, and a chi-squared test would then cry foul on fair dice
sooner or later. So the evidence is a likelihood ratio: how much better some unknown bias explains the counts than a
fair die does. By Ville's inequality a fair die's ratio passes K with a chance of at most 1/K, however often it is
looked at. K grows with the number of dice that are watched.
"""

from collections.abc import Sequence
from math import exp, lgamma, log
from typing import Literal, TypeAlias

Fairness: TypeAlias = Literal["too few", "so far", "fair", "uneven"]

FALSE_ALARM = 1 / 20
"""The most chance that any of a table's fair dice is ever called uneven."""
FEW = 5
ENOUGH = 75
"""Throws for each face. After that many, a face that comes up twice too often is caught 9 times in 10."""
_BIASES = (1, 8, 64)
"""Dirichlet priors on the faces' chances, from a gross bias to a slight one."""


def verdict(counts: Sequence[int], watched: int = 1) -> Fairness:
    """`counts` has the throws of each face, and `watched` is how many dice are judged along with this one."""
    if _evidence(counts) >= log(watched / FALSE_ALARM):
        return "uneven"
    each = sum(counts) / len(counts)
    return "too few" if each < FEW else "so far" if each < ENOUGH else "fair"


def in_words(counts: Sequence[int], judged: Fairness) -> str:
    return {
        "too few": f"Too few throws to tell. It takes about {ENOUGH * len(counts)}.",
        "so far": f"Nothing odd so far, but it takes about {ENOUGH * len(counts)} throws to say more.",
        "fair": "Looks fair. A slight bias could still hide.",
        "uneven": "Too uneven for chance. Check the die, and that the camera reads it rightly.",
    }[judged]


def _evidence(counts: Sequence[int]) -> float:
    """The logarithm of the likelihood ratio."""
    faces, throws = len(counts), sum(counts)
    ratios = [
        lgamma(faces * bias)
        - lgamma(faces * bias + throws)
        + sum(lgamma(bias + count) - lgamma(bias) for count in counts)
        + throws * log(faces)
        for bias in _BIASES
    ]
    most = max(ratios)
    return most + log(sum(exp(ratio - most) for ratio in ratios) / len(ratios))
