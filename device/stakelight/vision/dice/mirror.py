"""Notices a camera that gives a mirror image: numerals then read better the other way round."""

import math
from dataclasses import replace

from stakelight.vision.dice.nets import MirroredPyramid, Pyramid
from stakelight.vision.dice.recogniser import SURE, DiceRecogniser, DieReading

LEAST_VOTE, MOST_VOTE, LEAD = 1.0, 2.0, 5.0
"""A die votes by how many powers of ten its chance of error falls when it is flipped. It takes three to settle it."""
PLAIN = 0.99
"""It must be read this surely one way round. Signs that are no numerals seldom are."""
MOST_TRIED = 30
"""Pips look the same in a mirror, so dice are not read twice for ever."""


class MirrorCheck:
    def __init__(self, recogniser: DiceRecogniser) -> None:
        self._recogniser, self._lead, self._tried = recogniser, 0.0, 0

    @property
    def mirrored(self) -> bool:
        return self._lead >= LEAD

    def checked(self, pyramid: Pyramid, dice: list[DieReading]) -> list[DieReading]:
        """The dice as they read the right way round. Until that is known, one that may be mirrored is unsure."""
        if self._lead <= -LEAD or self._tried >= MOST_TRIED:
            return dice
        mirror, flipped = MirroredPyramid(pyramid), []
        for die in dice:
            flipped.append(other := self._recogniser.read_at(mirror, mirror.across(die.spot)))
            self._lead, self._tried = self._lead + _vote(die, other), self._tried + 1
            if self._lead <= -LEAD:
                return dice
        rivals = map(_rival, dice, flipped)
        shares = [1 if self.mirrored else 0.6 * (self._lead >= 0 and rival) for rival in rivals]
        return [
            replace(die, chances=share * other.chances + (1 - share) * die.chances) if share else die
            for die, other, share in zip(dice, flipped, shares, strict=True)
        ]


def _rival(die: DieReading, flipped: DieReading) -> bool:
    """Whether it reads more surely in a mirror, and as something else."""
    return bool(
        flipped.face_confidence > max(die.face_confidence, SURE) and die.chances.argmax() != flipped.chances.argmax()
    )


def _vote(die: DieReading, flipped: DieReading) -> float:
    """A d4 reads badly either way, and a d6 with the same face either way may have pips."""
    if die.doubtful or die.sides == 4 or (die.sides == 6 and die.chances.argmax() == flipped.chances.argmax()):
        return 0
    if max(die.face_confidence, flipped.face_confidence) < PLAIN:
        return 0
    gain = math.log10((1.0001 - die.face_confidence) / (1.0001 - flipped.face_confidence))
    return max(-MOST_VOTE, min(gain, MOST_VOTE)) if abs(gain) >= LEAST_VOTE else 0
