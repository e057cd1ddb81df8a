"""A throw on its way to being a roll: what must still be asked about it, and the command once nothing must."""

from collections import Counter
from dataclasses import dataclass, replace
from random import Random
from typing import Literal, TypeAlias

from msgspec import structs

from stakelight.base.errors import StakelightError
from stakelight.core.state import TableState
from stakelight.games.dice import throws
from stakelight.games.dice.commands import CorrectRoll, Roll
from stakelight.games.dice.plan import Plan
from stakelight.games.dice.play import play
from stakelight.games.dice.state import RollResult, Thrown
from stakelight.games.dice.throws import PERCENTILE

Dice: TypeAlias = tuple[Thrown, ...]
Doubt: TypeAlias = Literal["whose", "belongs", "face", "dice", "pair", "pool", "base"]
"""What the box can ask about a throw, in the order in which it asks."""


@dataclass(frozen=True)
class Pending:
    """Until it is `claimed`, a throw is only offered to the seat in its `plan`, which was `tapped` or is the last.

    It may be the oldest waiting throw, which was stored as `waited`. It may be new dice for the roll that it `amends`,
    and then `extra` holds those of them that could as well be a throw of their own. The fields after those record
    answers: the dice are `accepted` although they are not the pool's, so many percentile dice are `paired`, and the
    first d8 is the base. `before` is where UNDO leads.
    """

    dice: Dice
    plan: Plan | None = None
    claimed: bool = False
    tapped: bool = False
    waited: Dice | None = None
    amends: RollResult | None = None
    extra: Dice = ()
    accepted: bool = False
    paired: int = 0
    based: bool = False
    before: "Pending | None" = None

    def answered(self, after: "Pending") -> "Pending":
        return replace(after, before=self)

    def with_die(self, index: int, *dice: Thrown) -> "Pending":
        """With `dice` in the place of one die. An index past the end adds them."""
        return replace(self, dice=(*self.dice[:index], *dice, *self.dice[index + 1 :]), before=self)

    def moved(self, index: int, to: int) -> Dice:
        rest = [*self.dice[:index], *self.dice[index + 1 :]]
        return (*rest[:to], self.dice[index], *rest[to:])

    def indexes(self, sides: int) -> list[int]:
        return [index for index, die in enumerate(self.dice) if die.sides == sides]

    @property
    def in_doubt(self) -> int | None:
        return next((index for index, die in enumerate(self.dice) if die.face is None), None)

    @property
    def chosen(self) -> tuple[int, ...]:
        """The pool that the dice are meant to be, if one was chosen."""
        return self.plan.grouped if self.plan and not self.accepted else ()

    @property
    def missing(self) -> Counter[int]:
        """The real dice that the chosen pool, or a percentile die, needs beside those that have been read."""
        read = Counter(die.sides for die in self.dice if die.face is not None)
        return (throws.real_kinds(self.chosen) | Counter({10: read[PERCENTILE]})) - read

    @property
    def partners(self) -> list[int]:
        """The index of a d10 for each face that the next percentile die could be paired with."""
        by_face = {self.dice[index].face: index for index in reversed(self.indexes(10)[self.paired :])}
        return sorted(by_face.values())

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(unit[0].sides for unit in throws.units(self.dice))


def offered(table: TableState, dice: Dice, waited: bool = False) -> Pending:
    return Pending(dice, Plan(table.roll.seat) if table.roll else None, waited=dice if waited else None)


def amending(roll: RollResult) -> Pending:
    dice = throws.as_thrown(roll)
    plan = Plan(roll.seat, experience=roll.experience)
    return Pending(dice, plan, claimed=True, amends=roll, paired=roll.pool.dice.count(PERCENTILE), based=True)


def owed(table: TableState) -> bool:
    """Whether complications must be settled before another roll."""
    return bool(table.open_roll and table.open_roll.complications)


def applies(table: TableState, pending: Pending) -> bool:
    """Whether it still makes sense, after whatever a phone has done meanwhile."""
    if pending.waited and (table.waiting_throws[:1] != (pending.waited,) or owed(table)):
        return False
    if pending.amends and not (table.roll and (table.roll.number, table.roll.dice) == _identity(pending.amends)):
        return False
    return pending.plan is None or pending.plan.seat in table.everyone


def _identity(roll: RollResult) -> object:
    return roll.number, roll.dice


def doubt(table: TableState, pending: Pending) -> Doubt | None:
    if not pending.claimed:
        return "whose"
    if pending.extra:
        return "belongs"
    if pending.in_doubt is not None:
        return "face"
    if pending.missing or (pending.chosen and sorted(pending.chosen) != sorted(pending.sizes)):
        return "dice"
    if pending.paired < len(pending.indexes(PERCENTILE)) and len(pending.partners) > 1:
        return "pair"
    if len(pools(table, pending)) > 1 and not pending.amends:
        return "pool"
    if not pending.based and throws.rival_bases(pending.dice, table.rules.dice):
        return "base"
    return "dice" if refusal(table, pending) else None


def pools(table: TableState, pending: Pending) -> list[int]:
    """The saved pools that the dice could be. A pool that was built on the spot is none of them."""
    plan = pending.plan
    if plan is None or (pending.chosen and plan.pool is None):
        return []
    character = table.seat(plan.seat).character
    for index, pool in enumerate(character.pools):
        if index == plan.pool and sorted(pool.dice) == sorted(pending.sizes):
            return [index]
    return throws.fitting_pools(character, pending.sizes, plan.experience)


def command(table: TableState, pending: Pending, plan: Plan) -> Roll | CorrectRoll:
    index = next(iter(pools(table, pending)), None)
    order = pending.chosen if sorted(pending.chosen) == sorted(pending.sizes) else None
    if index is not None:
        order = table.seat(plan.seat).character.pools[index].dice
    roll = pending.amends
    if roll and roll.seat == plan.seat and sorted(roll.pool.dice) == sorted(pending.sizes):
        order = roll.pool.dice
    units = throws.in_order(throws.units(pending.dice), order)
    dice, faces = tuple(unit[0].sides for unit in units), tuple(map(throws.face_of, units))
    seen = tuple(die.number for unit in units for die in unit)
    if roll:
        return CorrectRoll(faces, dice, seen if roll.seen else (), plan.seat)
    made = replace(plan, dice=dice, pool=index).roll(faces)
    return structs.replace(made, dice=dice if index is None else None, seen=seen, waited=bool(pending.waited))


def refusal(table: TableState, pending: Pending) -> str:
    """Why the table would refuse these dice, such as a kind that its house rules lack."""
    if pending.plan and not pending.missing:
        try:
            play(table, command(table, pending, pending.plan), Random(0))
        except StakelightError as error:
            return str(error)
    return ""
