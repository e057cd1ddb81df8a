"""A throw on its way to being a roll: what must still be asked about it, and the command once nothing must."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeAlias

from stakelight.core.commands import Command
from stakelight.panel.view import Do, Key
from stakelight.throws.dice import PERCENTILE, Dice, Thrown, face_of, in_order, real_kinds, units
from stakelight.throws.waiting import WithThrows

Unknown: TypeAlias = Literal["whose", "belongs", "face", "dice", "pair", "pool", "base"]
"""What the box can ask about a throw, in the order in which it asks."""


@dataclass(frozen=True)
class Plan:
    """A roll in the making. `pool` is the saved pool that the dice came from. A game may add fields."""

    seat: int
    dice: tuple[int, ...] = ()
    pool: int | None = None

    @property
    def grouped(self) -> tuple[int, ...]:
        """A built pool's dice with those of one size together, in whatever order they were added."""
        return self.dice if self.pool is not None else tuple(sorted(self.dice, key=self.dice.index))


@dataclass(frozen=True)
class Rolled:
    """A game's last roll. `dice` are its real dice, and `sizes` its pool's. `number` tells it from the next.

    If the camera read it, it is `seen`. While it is `open` it can take more dice, but not unasked once it is `spent`.
    """

    plan: Plan
    number: int
    dice: Dice
    sizes: tuple[int, ...]
    seen: bool = True
    open: bool = True
    spent: bool = False

    @property
    def identity(self) -> object:
        return self.number, [(die.sides, die.face) for die in self.dice]


@dataclass(frozen=True)
class Counted:
    """A throw with nothing left to ask. `faces` go with the `plan`'s dice, and `seen` are the camera's numbers."""

    plan: Plan
    faces: tuple[int, ...]
    seen: tuple[int, ...]
    waited: bool
    amends: Rolled | None


class Roller(Generic[WithThrows]):
    """What a game says about its rolls, at one state of its table. Only `command` has no default."""

    base = 0
    """The kind of die whose first has a meaning of its own, if any has."""
    other = "other"
    """What one of the game's own seats is called."""
    next_round: Do | None = None
    """What holding plus does while a throw is on offer."""

    def __init__(self, table: WithThrows) -> None:
        self.table = table

    def command(self, counted: Counted) -> Command:
        """The command that counts a throw. One that `waited` must take the oldest waiting throw off the list."""
        raise NotImplementedError

    def refusal(self, counted: Counted) -> str:
        """Why the table would refuse that command, if it would."""
        return ""

    def busy(self) -> bool:
        """Whether something must be settled before another roll."""
        return False

    def taker(self) -> Plan | None:
        """Who gets a throw that no screen expects. With None, the box asks whose it is."""
        return None

    def last(self) -> Rolled | None:
        return None

    def plan(self, seat: int) -> Plan:
        return Plan(seat)

    def saved(self, seat: int) -> Sequence[tuple[int, ...]]:
        """The dice of each of a seat's saved pools."""
        return ()

    def fitting(self, plan: Plan, sizes: Sequence[int]) -> list[int]:
        """The saved pools that these dice could be, by index."""
        return [index for index, dice in enumerate(self.saved(plan.seat)) if sorted(dice) == sorted(sizes)]

    def pool_key(self, seat: int, index: int) -> Key:
        """A saved pool's label and text, for choosing among several."""
        return Key(str(index + 1), text=f"Pool {index + 1}")

    def bases(self, dice: Dice) -> dict[int, str]:
        """By index, what each die that could be the base would mean, if it matters which is."""
        return {}


AnyRoller: TypeAlias = Roller[Any]


@dataclass(frozen=True)
class Pending:
    """Until it is `claimed`, a throw is only offered to the seat in its `plan`, which was `tapped` or is the last.

    It may be the oldest waiting throw, which was stored as `waited`. It may be new dice for the roll that it `amends`,
    and then `extra` holds those of them that could as well be a throw of their own. The fields after those record
    answers: the dice are `accepted` although they are not the pool's, so many percentile dice are `paired`, and the
    first die of the base's kind is the base. `before` is where UNDO leads.
    """

    dice: Dice
    plan: Plan | None = None
    claimed: bool = False
    tapped: bool = False
    waited: Dice | None = None
    amends: Rolled | None = None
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
        return (real_kinds(self.chosen) | Counter({10: read[PERCENTILE]})) - read

    @property
    def partners(self) -> list[int]:
        """The index of a d10 for each face that the next percentile die could be paired with."""
        by_face = {self.dice[index].face: index for index in reversed(self.indexes(10)[self.paired :])}
        return sorted(by_face.values())

    @property
    def sizes(self) -> tuple[int, ...]:
        return tuple(unit[0].sides for unit in units(self.dice))


def offered(roller: AnyRoller, dice: Dice, waited: bool = False) -> Pending:
    if taker := roller.taker():
        return Pending(dice, taker, claimed=not waited, waited=dice if waited else None)
    last = roller.last()
    return Pending(dice, roller.plan(last.plan.seat) if last else None, waited=dice if waited else None)


def amending(roll: Rolled) -> Pending:
    return Pending(roll.dice, roll.plan, claimed=True, amends=roll, paired=roll.sizes.count(PERCENTILE), based=True)


def applies(roller: AnyRoller, pending: Pending) -> bool:
    """Whether it still makes sense, after whatever a phone has done meanwhile."""
    if pending.waited and (roller.table.waiting_throws[:1] != (pending.waited,) or roller.busy()):
        return False
    if pending.amends and not ((last := roller.last()) and last.identity == pending.amends.identity):
        return False
    return pending.plan is None or pending.plan.seat in roller.table.everyone


def unknown(roller: AnyRoller, pending: Pending) -> Unknown | None:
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
    if len(pools(roller, pending)) > 1 and not pending.amends:
        return "pool"
    if not pending.based and roller.bases(pending.dice):
        return "base"
    return "dice" if refusal(roller, pending) else None


def pools(roller: AnyRoller, pending: Pending) -> list[int]:
    """The saved pools that the dice could be. A pool that was built on the spot is none of them."""
    plan = pending.plan
    if plan is None or (pending.chosen and plan.pool is None):
        return []
    for index, dice in enumerate(roller.saved(plan.seat)):
        if index == plan.pool and sorted(dice) == sorted(pending.sizes):
            return [index]
    return roller.fitting(plan, pending.sizes)


def counted(roller: AnyRoller, pending: Pending, plan: Plan) -> Counted:
    index = next(iter(pools(roller, pending)), None)
    order = pending.chosen if sorted(pending.chosen) == sorted(pending.sizes) else None
    if index is not None:
        order = roller.saved(plan.seat)[index]
    roll = pending.amends
    if roll and roll.plan.seat == plan.seat and sorted(roll.sizes) == sorted(pending.sizes):
        order = roll.sizes
    thrown = in_order(units(pending.dice), order)
    plan = replace(plan, dice=tuple(unit[0].sides for unit in thrown), pool=index)
    seen = tuple(die.number for unit in thrown for die in unit)
    return Counted(plan, tuple(map(face_of, thrown)), seen, bool(pending.waited), roll)


def refusal(roller: AnyRoller, pending: Pending) -> str:
    return roller.refusal(counted(roller, pending, pending.plan)) if pending.plan and not pending.missing else ""
