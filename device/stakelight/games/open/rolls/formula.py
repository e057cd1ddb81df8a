"""A roll's notation once it has been read: groups of dice, and the arithmetic between them."""

import operator
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

MAX_LENGTH = 200
MAX_NESTING = 8
MAX_DICE = 100
MAX_SIDES = 1000
MAX_FACES = 500
"""The most dice that one roll may come to, with every explosion and reroll."""
MAX_TOTAL = 10**12

COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
}


@dataclass(frozen=True)
class Condition:
    sign: str
    number: int

    def __call__(self, value: int) -> bool:
        return COMPARISONS[self.sign](value, self.number)

    def __str__(self) -> str:
        words = {">=": "{} or more", "<=": "{} or less", ">": "over {}", "<": "under {}", "=": "exactly {}"}
        return words[self.sign].format(self.number)


@dataclass(frozen=True)
class Keep:
    """Picks the `count` highest or lowest values, and keeps those or, if it `drops`, the others."""

    count: int
    highest: bool
    drops: bool

    def kept(self, values: Sequence[int]) -> set[int]:
        """The indexes of the values that count."""
        order = sorted(range(len(values)), key=values.__getitem__, reverse=self.highest)
        return set(order[self.count :] if self.drops else order[: self.count])


@dataclass(frozen=True)
class LikeDice:
    """Like dice that are thrown together. A Fate die has six sides, worth -1, -1, 0, 0, 1 and 1.

    Each face is first rerolled and then explodes. After that some dice are kept, and those are added or counted.
    An explosion is one more die, unless it `compounds`: then it adds to the die that set it off.
    """

    count: int
    sides: int
    fate: bool = False
    reroll: Condition | None = None
    rerolls_once: bool = False
    explode: Condition | None = None
    compounds: bool = False
    keep: Keep | None = None
    success: Condition | None = None
    failure: Condition | None = None

    def value(self, face: int) -> int:
        return (face - 1) // 2 - 1 if self.fate else face

    @property
    def values(self) -> list[int]:
        return [self.value(face) for face in range(1, self.sides + 1)]

    def score(self, value: int) -> int:
        """What a kept die adds to the total."""
        if self.success is None:
            return value
        return self.success(value) - bool(self.failure and self.failure(value))


@dataclass(frozen=True)
class Arithmetic:
    sign: str
    left: "Term"
    right: "Term"


@dataclass(frozen=True)
class Group:
    """Several rolls, of which some count: `{d8!,d6!}kh1`."""

    members: tuple["Term", ...]
    keep: Keep


Term: TypeAlias = int | LikeDice | Arithmetic | Group


def dice_in(term: Term) -> Iterator[LikeDice]:
    """In the order in which they are written."""
    match term:
        case LikeDice():
            yield term
        case Arithmetic(_, left, right):
            yield from dice_in(left)
            yield from dice_in(right)
        case Group(members):
            for member in members:
                yield from dice_in(member)


@dataclass(frozen=True)
class Formula:
    """`target` is the number to beat."""

    term: Term
    target: Condition | None = None

    @property
    def dice(self) -> list[LikeDice]:
        return list(dice_in(self.term))

    @property
    def counts(self) -> bool:
        """Whether its total is a number of successes."""
        return all(dice.success for dice in self.dice)
