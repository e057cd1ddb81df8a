"""Tells the dice that were thrown from those that lay in the tray already and were only moved."""

import math
from dataclasses import dataclass

from stakelight.vision.dice.recogniser import SURE, DieReading
from stakelight.vision.dice.stirring import Stirring

# How far a die may have gone, in its radii, and still be the same one.
UNMOVED = 0.5
BRUSHED = 1.5
TIPPED = 2.8
"""Rolled over on to its next face."""
KNOCKED = 6.0
SAME_FACE = 0.3
"""The least likeness of two readings of one face."""


@dataclass(frozen=True, eq=False)
class Lying:
    """A die in the tray. `number` is 0 if it was never part of a throw."""

    reading: DieReading
    number: int = 0
    doubted: bool = False


Pairs = dict[DieReading, Lying]


def _pair(now: list[DieReading], before: list[Lying], same_face: float, same_kind: float) -> Pairs:
    """Match dice within those distances: those that show the same face first, and then the nearest."""
    options = []
    for new in now:
        for old in before:
            gap, alike = new.spot.gap(old.reading.spot), new.likeness(old.reading) >= SAME_FACE
            unsure = min(new.confidence, old.reading.confidence) < SURE
            akin = new.sides == old.reading.sides or unsure
            if gap <= (same_face if alike else max(same_kind, UNMOVED if unsure else -1) if akin else -1):
                options.append((not alike, gap, new, old))
    pairs: Pairs = {}
    for *_, new, old in sorted(options, key=lambda option: option[:2]):
        if new not in pairs and old not in pairs.values():
            pairs[new] = old
    return pairs


def match(
    now: list[DieReading], before: list[Lying], lifted: list[Lying], covered: list[Lying], stirring: Stirring
) -> Pairs:
    """Which earlier die each of these is, if any.

    `before` are the dice that are not where they were, and were not seen to leave the tray. `lifted` seemed to,
    but a short push can look the same. `covered` went missing earlier, perhaps under a hand.
    """
    tumbled = stirring.tumbled([new.spot for new in now])
    unmoved = _pair(now, before + covered, UNMOVED, -1)
    now, before = [new for new in now if new not in unmoved], [old for old in before if old not in unmoved.values()]
    if not tumbled:
        pushed = _pair(now, lifted, TIPPED, TIPPED)
        # A die that was pushed a long way had a hand on it to the end.
        pushed |= {
            new: old
            for new, old in _pair([new for new in now if new not in pushed], before, math.inf, TIPPED).items()
            if not stirring.out_of_reach(new.spot) or new.spot.gap(old.reading.spot) <= TIPPED
        }
        if len(pushed) == len(now):
            return unmoved | pushed
    # If some were picked up, the rest may have been too, so only its face tells a knocked die from a thrown one.
    knocked = _pair(now, before, KNOCKED, -1 if lifted else TIPPED)
    if len(knocked) == len(before) < len(now):
        return unmoved | knocked
    return unmoved | _pair(now, before, BRUSHED, -1)
