"""The dice game up to the cancellation: pools, textures, triggers, experience and their odds."""

import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import prod
from random import Random
from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from stakelight.base.words import RuleError, counted, format_pool, listed, quoted

Texture: TypeAlias = Literal["tranquil", "volatile", "rampant"]
Side: TypeAlias = Literal["players", "foes"]

TEXTURES: tuple[Texture, ...] = get_args(Texture)
SIZES = (4, 6, 8, 10, 12, 20, 100)
MAX_DICE = 100

_BAND: dict[Texture, int] = {"tranquil": 1, "volatile": 2, "rampant": 3}
_RAMPANT_D4 = {1: (2, 0), 2: (1, 0), 3: (0, 1), 4: (0, 2)}
_TERM = re.compile(r"(?:([0-9]{1,9})x?)?d([0-9]{1,9}|%)")

_SPACED_COUNT = re.compile(r"(?<![^ +,;])([0-9]{1,9}) ?x? ?d")  # `2 d6` and `2 x d6`


class DiceRules(Struct, frozen=True, forbid_unknown_fields=True):
    """What a table may change in the dice game.

    `locations` has one name for each face of the base d8. A die succeeds on a face of `success_at_least` or more, or
    of `success_at_most` or less; with neither there is no verdict.
    """

    locations: tuple[str, ...] = ("left leg", "right leg", "left arm", "right arm", "torso", "torso", "torso", "head")
    sizes: tuple[int, ...] = SIZES
    success_at_least: int | None = None
    success_at_most: int | None = None
    deflection_reduces_hit: bool = False
    first_initiative: Side = "players"

    @property
    def places(self) -> tuple[str, ...]:
        """The locations that can be picked, each once."""
        return tuple(dict.fromkeys(self.locations))


class RolledDie(Struct, frozen=True):
    """A rolled die and what it triggered. `success` is None unless the table has set a threshold."""

    sides: int
    face: int
    boons: int = 0
    complications: int = 0
    success: bool | None = None


class Tally(Struct, frozen=True):
    """What a roll leaves after `cancelled` pairs have cancelled. At most one of the two counts is above 0."""

    boons: int
    complications: int
    cancelled: int


class Value(Struct, frozen=True, forbid_unknown_fields=True):
    """One of a character's values, with its polarities and the experiences that belong to it."""

    name: str
    polarities: tuple[str, ...] = ()
    experiences: tuple[str, ...] = ()


def check_pool(pool: Sequence[int], sizes: Sequence[int] = SIZES) -> None:
    """Raise RuleError unless these dice can be rolled together."""
    if not pool:
        raise RuleError("The pool has no dice. Write it like d8+2d6.")
    _check_count(len(pool))
    for sides in pool:
        if sides not in sizes:
            raise RuleError(f"There is no d{sides} in this game. Use {listed([f'd{n}' for n in sizes], 'or')}.")


def _check_count(count: int) -> None:
    if count > MAX_DICE:
        raise RuleError(f"That is {count} dice, and a pool holds at most {MAX_DICE}. Roll fewer.")


def parse_pool(text: str, sizes: Sequence[int] = SIZES) -> tuple[int, ...]:
    """The sides of each die, in the order written: `D8 + 2d6`, `d8,d6,d6` and `1d8 2d6` all give (8, 6, 6)."""
    plain = unicodedata.normalize("NFKC", text).casefold().replace("\u00d7", "x")
    groups = []
    for term in re.findall(r"[^\s+,;]+", _SPACED_COUNT.sub(r"\1d", " ".join(plain.split()))):
        match = _TERM.fullmatch(term)
        if not match:
            hint = " Pools take no modifiers." if re.fullmatch(r"(.*-)?[0-9]+", term) else ""
            raise RuleError(f"{quoted(term)} is not a die.{hint} Write a pool like d8+2d6.")
        groups.append((int(match[1] or 1), 100 if match[2] == "%" else int(match[2])))
    _check_count(sum(count for count, _ in groups))
    pool = tuple(sides for count, sides in groups for _ in range(count))
    check_pool(pool, sizes)
    return pool


def parse_faces(text: str) -> tuple[int, ...]:
    """Faces as typed: `1,6,3` or `1 6 3`."""
    terms = re.findall(r"[^\s+,;]+", unicodedata.normalize("NFKC", text))
    for term in terms:
        if not re.fullmatch(r"-?[0-9]{1,9}", term):
            raise RuleError(f"{quoted(term)} is not a face. Give one whole number for each die, like 1,6,3.")
    return tuple(int(term) for term in terms)


def throw(pool: Sequence[int], source: Random) -> tuple[int, ...]:
    """A fair face for each die."""
    return tuple(source.randint(1, sides) for sides in pool)


def triggers(sides: int, face: int, texture: Texture) -> tuple[int, int]:
    """The boons and the complications that one face gives."""
    if texture == "rampant" and sides == 4:
        return _RAMPANT_D4[face]
    band = _BAND[texture]
    return int(face <= band), int(face > sides - band)


def succeeds(face: int, rules: DiceRules) -> bool | None:
    """A die's verdict, or None while the table has set no threshold."""
    if rules.success_at_least is not None:
        return face >= rules.success_at_least
    return None if rules.success_at_most is None else face <= rules.success_at_most


def judge(pool: Sequence[int], faces: Sequence[int], texture: Texture, rules: DiceRules) -> tuple[RolledDie, ...]:
    """Each die of a pool with its face and triggers."""
    check_pool(pool, rules.sizes)
    if len(faces) != len(pool):
        raise RuleError(
            f"{format_pool(pool)} needs {counted(len(pool), 'face')} and got {len(faces)}. "
            "Give one for each die, in the pool's order."
        )
    dice = []
    for number, (sides, face) in enumerate(zip(pool, faces, strict=True), 1):
        if face == 0 and sides in (10, 100):  # as such dice are printed
            face = sides
        if not 1 <= face <= sides:
            raise RuleError(f"Die {number} is a d{sides} and can't show {face}. Give a face from 1 to {sides}.")
        dice.append(RolledDie(sides, face, *triggers(sides, face, texture), succeeds(face, rules)))
    return tuple(dice)


def tally(dice: Sequence[RolledDie], experience: bool = False) -> Tally:
    """Add the experience boon, then cancel one for one over the whole roll."""
    return cancel(sum(die.boons for die in dice) + experience, sum(die.complications for die in dice))


def cancel(boons: int, complications: int) -> Tally:
    cancelled = min(boons, complications)
    return Tally(boons - cancelled, complications - cancelled, cancelled)


def experience_applies(values: Sequence[Value], polarity: str | None) -> bool:
    """Whether a roll using this polarity may claim the experience boon.

    Relevance to the scene is the table's to judge, and so is everything else when the data is not on file.
    """
    lived = [value for value in values if value.experiences]
    if not polarity or not lived or not all(value.polarities for value in lived):
        return True
    return any(polarity.casefold() == own.casefold() for value in lived for own in value.polarities)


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
