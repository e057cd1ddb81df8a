"""Tells the dice that were thrown from those that lay in the tray already and were only moved."""

import itertools
import math
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import numpy as np

from stakelight.vision.dice.drift import Drift
from stakelight.vision.dice.likeness import TopFace
from stakelight.vision.dice.recogniser import SURE, DieReading
from stakelight.vision.dice.stirring import Fate, Stirring
from stakelight.vision.types import Image

# How far a die may have gone, in its radii.
NOWHERE, UNMOVED, BRUSHED, TIPPED, KNOCKED, ANYWHERE = -1.0, 0.5, 1.5, 2.8, 6.0, math.inf
SAME_FACE = 0.3
"""The least likeness of two readings of one face."""
SAME_HUE, SAME_SHADE = 0.16, 2.5
"""One die's colours may differ by this share of their sum, and its brightness by this factor."""
NEW_FACE_COST, UNLIKE_COST, RIVAL_COST = 3.0, 12.0, 1.5
"""In radii. A die that would cost only that much more than the best could as well be the old one."""


class Reach(NamedTuple):
    """How far from an old die's place another surely is that die, and how far it may be."""

    sure: float
    same_face: float
    new_face: float


# By what became of the old die.
NOTHING_THROWN = {
    Fate.UNTOUCHED: Reach(ANYWHERE, ANYWHERE, TIPPED),
    Fate.COVERED: Reach(ANYWHERE, ANYWHERE, ANYWHERE),
    Fate.HELD: Reach(ANYWHERE, ANYWHERE, ANYWHERE),
    Fate.GONE: Reach(NOWHERE, TIPPED, NOWHERE),
}
IN_A_THROW = {
    Fate.UNTOUCHED: Reach(KNOCKED, ANYWHERE, ANYWHERE),
    Fate.COVERED: Reach(UNMOVED, KNOCKED, TIPPED),
    Fate.HELD: Reach(NOWHERE, UNMOVED, NOWHERE),
    Fate.GONE: Reach(NOWHERE, NOWHERE, NOWHERE),
}
VANISHED = Reach(UNMOVED, TIPPED, NOWHERE)
"""For untouched dice, when too few have landed for any to have knocked them: they left between two frames."""
NO_NEW_FACE = Reach(BRUSHED, ANYWHERE, NOWHERE)
"""Something rolled, and yet the tray shows the same faces. That may have been a shadow."""


@dataclass(frozen=True, eq=False)
class DieTrack:
    """A die in the tray. `number` is 0 if it was never part of a throw."""

    reading: DieReading
    colour: Image
    top: TopFace | None
    """None if a hand or the picture's edge may hide part of it, for such a look says nothing of the face."""
    number: int = 0
    doubted: bool = False
    """Whether its face was asked about."""

    @property
    def unsure(self) -> bool:
        return self.reading.confidence < SURE or self.reading.doubtful

    def drifted(self, drift: Drift) -> "DieTrack":
        spot = drift.moved(self.reading.spot)
        return replace(self, reading=replace(self.reading, spot=spot, top=drift.place(self.reading.top)))

    def following(self, old: "DieTrack") -> "DieTrack":
        """Known to be that old die. A worse look at it does not overturn a sure one."""
        chances = old.reading.chances if self.unsure and not old.unsure else self.reading.chances
        return replace(self, reading=replace(self.reading, chances=chances), number=old.number, doubted=old.doubted)

    def same_kind(self, other: "DieTrack") -> bool:
        return self.reading.sides == other.reading.sides or self.unsure or other.unsure

    def akin(self, other: "DieTrack") -> bool:
        """Whether they could be one die, by kind and colour."""
        one, two = self.colour + 8, other.colour + 8
        hue, shade = np.abs(one / one.sum() - two / two.sum()).max(), one.sum() / two.sum()
        return bool(self.same_kind(other) and hue < SAME_HUE and 1 / SAME_SHADE < shade < SAME_SHADE)

    def same_face(self, other: "DieTrack") -> bool:
        return self.reading.likeness(other.reading) >= SAME_FACE and self.akin(other)


@dataclass
class Match:
    """By new die: the old one that it surely is, and the old one that it may be. All others were thrown."""

    same: dict[DieTrack, DieTrack] = field(default_factory=dict)
    maybe: dict[DieTrack, DieTrack] = field(default_factory=dict)


def match(found: list[DieTrack], missing: list[DieTrack], stirring: Stirring) -> Match:
    """Give the dice that are `missing` from their places to those `found`, the cheapest pair first."""
    fates = {old: stirring.fates[old.reading.spot] for old in missing}
    staying = [old for old in missing if fates[old] < Fate.GONE]
    thrown_at = stirring.thrown_at([new.reading.spot for new in found])
    new_faces = len(found) - len(found_again(found, staying))
    thrown = thrown_at is not None or len(found) > len(staying) or new_faces > 1
    knockable = len(found) > sum(fate == Fate.UNTOUCHED for fate in fates.values())

    def reach(new: DieTrack, fate: Fate) -> Reach:
        if not thrown or (thrown_at and fate < Fate.GONE and stirring.lay_by(new.reading.spot, thrown_at)):
            return NOTHING_THROWN[fate]
        if fate == Fate.GONE and thrown_at is None:  # pushed a little way, a die of the cloth's colour seems to go
            return NOTHING_THROWN[fate]
        if not new_faces and fate < Fate.GONE:
            return NO_NEW_FACE
        return VANISHED if fate == Fate.UNTOUCHED and not knockable else IN_A_THROW[fate]

    options = []
    for new in found:
        for old, fate in fates.items():
            gap, limits = new.reading.spot.gap(stirring.drift.moved(old.reading.spot)), reach(new, fate)
            blurred = (new.unsure or old.unsure) and new.akin(old) and gap <= (UNMOVED if thrown else TIPPED)
            if new.same_face(old) or blurred:
                options += [(gap, gap <= limits.sure, new, old)] * (gap <= limits.same_face)
            elif gap <= limits.new_face and (new.akin(old) or (fate == Fate.UNTOUCHED and gap <= TIPPED)):
                options.append((gap + (NEW_FACE_COST if new.akin(old) else UNLIKE_COST), False, new, old))
    return _assign(sorted(options, key=lambda option: option[0]))


def found_again(found: list[DieTrack], olds: list[DieTrack]) -> dict[DieTrack, DieTrack]:
    """Pair dice by their faces alone, wherever they lie. Those that are hard to read come last."""
    pairs: dict[DieTrack, DieTrack] = {}
    for blurred, new, old in itertools.product((False, True), found, olds):
        alike = new.akin(old) and (new.unsure or old.unsure) if blurred else new.same_face(old)
        if alike and new not in pairs and old not in pairs.values():
            pairs[new] = old
    return pairs


def _assign(options: list[tuple[float, bool, DieTrack, DieTrack]]) -> Match:
    pairs: dict[DieTrack, tuple[float, bool, DieTrack]] = {}
    for cost, sure, new, old in options:
        if old not in pairs and all(new is not taken for *_, taken in pairs.values()):
            pairs[old] = cost, sure, new
    result, taken = Match(), {new for *_, new in pairs.values()}
    for old, (best, sure, new) in pairs.items():
        rivals = [
            rival
            for cost, _, rival, its in options
            if its is old and rival not in taken and cost < best + RIVAL_COST and not rival.same_face(new)
        ]
        if sure and not rivals:
            result.same[new] = old
        else:
            result.maybe |= dict.fromkeys([new, *rivals], old)
    return result
