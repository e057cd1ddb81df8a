"""The exact odds of a formula's totals, in whole numbers, with a bound on the work.

icepool checks them in the tests. It is not used here because it can't be stopped, and its caches only grow.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import TypeAlias, TypeVar

from stakelight.base.words import RuleError
from stakelight.games.open.rolls.formula import OPERATIONS, Arithmetic, Formula, Group, Keep, LikeDice, Term

MAX_STEPS = 1_000_000
RARE = Fraction(1, 10**9)
"""A die is followed through its explosions until one more would be rarer than this."""
_BITS_A_STEP = 1500
"""Arithmetic on numbers this long takes about as long as the rest of a step."""
_LONGEST_RUN = 100

A = TypeVar("A", bound=Hashable)
B = TypeVar("B", bound=Hashable)
C = TypeVar("C", bound=Hashable)
Ways: TypeAlias = dict[int, int]
"""How many equally likely ways lead to each value."""
Run: TypeAlias = tuple[int, ...]
"""The values of the dice that one die becomes."""


@dataclass(frozen=True)
class Odds:
    """The chance of each total, lowest first. With exploding dice the rarest runs are cut short: it is not `exact`."""

    chances: dict[int, Fraction]
    mean: Fraction
    success: Fraction | None
    exact: bool


def odds(formula: Formula) -> Odds:
    """Raises RuleError if it would take more than MAX_STEPS."""
    ways = _Counting().term(formula.term)
    every, target = sum(ways.values()), formula.target
    return Odds(
        {total: Fraction(ways[total], every) for total in sorted(ways)},
        Fraction(sum(total * count for total, count in ways.items()), every),
        Fraction(sum(count for total, count in ways.items() if target(total)), every) if target else None,
        exact=not any(dice.explode for dice in formula.dice),
    )


class _Counting:
    def __init__(self) -> None:
        self._steps = 0

    def term(self, term: Term) -> Ways:
        match term:
            case LikeDice():
                ways = self._dice(term)
            case Arithmetic(sign, left, right):
                ways = self._join(self.term(left), self.term(right), OPERATIONS[sign])
            case Group(members, keep):
                runs: list[dict[Run, int]] = [_mapped(self.term(member), lambda total: (total,)) for member in members]
                ways = self._keep_among(runs, keep, lambda total: total)
            case _:
                ways = {term: 1}
        self._spend(len(ways) * 20, ways.values())  # for making fractions of them
        return ways

    def _dice(self, dice: LikeDice) -> Ways:
        runs = self._runs(dice, apart=dice.keep is not None and not dice.compounds)
        if dice.keep and dice.explode and not dice.compounds:
            return self._keep_among([runs] * dice.count, dice.keep, dice.score)
        one = _mapped(runs, sum)
        if dice.keep:
            return self._keep_alike(one, dice.count, dice.keep, dice.score)
        if dice.compounds:
            one = _mapped(one, dice.score)
        ways = {0: 1}
        for _ in range(dice.count):
            ways = self._join(ways, one, OPERATIONS["+"])
        return ways

    def _runs(self, dice: LikeDice, apart: bool) -> dict[Run, int]:
        """What one die becomes: its values `apart`, or else the one sum of their scores, or of them if it compounds."""
        faces: Ways = Counter(dice.values)
        if reroll := dice.reroll:
            again = sum(count for value, count in faces.items() if reroll(value))
            stays = {value: 0 if reroll(value) else count for value, count in faces.items()}
            once = {value: stays[value] * dice.sides + again * count for value, count in faces.items()}
            faces = {value: count for value, count in (once if dice.rerolls_once else stays).items() if count}
        worth = (lambda value: value) if apart or dice.compounds else dice.score
        runs: dict[Run, int] = _mapped(faces, lambda value: (worth(value),))
        if not (explode := dice.explode):
            return runs

        def longer(value: int, run: Run) -> Run:
            return tuple(sorted((value, *run))) if apart else (worth(value) + run[0],)

        exploding = {value: count for value, count in faces.items() if explode(value)}
        chance = Fraction(sum(exploding.values()), sum(faces.values()))
        for length in range(1, _LONGEST_RUN):
            if chance**length < RARE:
                return runs
            every = sum(runs.values())
            runs = Counter(self._join(exploding, runs, longer))
            for value, count in faces.items():
                if value not in exploding:
                    runs[(worth(value),)] += count * every
        raise _too_much()

    def _keep_alike(self, one: Ways, count: int, keep: Keep, score: Callable[[int], int]) -> Ways:
        """Of `count` dice that are all like `one`. Takes the values best first, and decides how many dice show each."""
        kept = max(0, count - keep.count) if keep.drops else min(count, keep.count)
        values = sorted(one, reverse=keep.highest != keep.drops)
        worse = sum(one.values())
        ways: Ways = Counter()
        short: list[Ways] = [Counter() for _ in range(max(kept, 1))]  # sums, by how many dice have been placed
        short[0][0] = 1
        for value in values:
            worse -= one[value]
            for placed in reversed(range(len(short))):
                sums, left, room = short[placed], count - placed, kept - placed
                shares = [comb(left, showing) * one[value] ** showing for showing in range(left + 1)]
                enough = sum(shares[showing] * worse ** (left - showing) for showing in range(max(room, 1), left + 1))
                self._spend(4 * left + len(sums) * max(room, 1), [enough])
                for total, weight in sums.items():
                    ways[total + room * score(value)] += weight * enough
                    for showing in range(1, room):
                        short[placed + showing][total + showing * score(value)] += weight * shares[showing]
        return ways

    def _keep_among(self, members: list[dict[Run, int]], keep: Keep, score: Callable[[int], int]) -> Ways:
        """Of unlike members. Tracks the values picked so far, and the score of the others if it is those that count."""

        def picked(state: tuple[Run, int], run: Run) -> tuple[Run, int]:
            values = sorted(state[0] + run, reverse=keep.highest)
            passed = sum(map(score, values[keep.count :])) if keep.drops else 0
            return tuple(values[: keep.count]), state[1] + passed

        states: dict[tuple[Run, int], int] = {((), 0): 1}
        for member in members:
            self._spend(4 * len(states) * len(member), [0])
            states = self._join(states, member, picked)
        return _mapped(states, lambda state: state[1] if keep.drops else sum(map(score, state[0])))

    def _join(self, left: dict[A, int], right: dict[B, int], together: Callable[[A, B], C]) -> dict[C, int]:
        self._spend(len(left) * len(right), [*left.values(), *right.values()])
        ways: dict[C, int] = {}
        for first, some in left.items():
            for second, more in right.items():
                both = together(first, second)
                ways[both] = ways.get(both, 0) + some * more
        return ways

    def _spend(self, steps: int, weights: Iterable[int]) -> None:
        self._steps += steps * (1 + max(weights).bit_length() // _BITS_A_STEP)
        if self._steps > MAX_STEPS:
            raise _too_much()


def _mapped(ways: dict[A, int], change: Callable[[A], B]) -> dict[B, int]:
    changed: Counter[B] = Counter()
    for value, count in ways.items():
        changed[change(value)] += count
    return changed


def _too_much() -> RuleError:
    return RuleError("That roll has too many outcomes for its odds to be worked out. Try it with fewer dice.")
