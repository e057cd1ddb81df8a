"""A throw on its way to being a roll: what must still be asked about it, and the command once nothing must."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeAlias

from stakelight.core.commands import Command
from stakelight.panel.view import Do, Key
from stakelight.throws.dice import PERCENTILE, Dice, Thrown, face_of, in_order, kinds, real_kinds, units
from stakelight.throws.waiting import WithThrows

Unknown: TypeAlias = Literal["again", "moved", "whose", "belongs", "face", "dice", "pair", "pool", "base"]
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
    While it is `fixable` it can be corrected.
    """

    plan: Plan
    number: int
    dice: Dice
    sizes: tuple[int, ...]
    seen: bool = True
    open: bool = True
    spent: bool = False
    fixable: bool = True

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
        """The command that counts a throw. It must pass `waited` on to the state's `counted`."""
        raise NotImplementedError

    def refusal(self, counted: Counted) -> str:
        """Why the table would refuse that command, if it would."""
        return ""

    def busy(self) -> bool:
        """Whether something must be settled before another roll."""
        return False

    def taker(self, dice: Dice) -> Plan | None:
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
    """Until it is `claimed`, a throw is only offered to the seat in its `plan`, which may just have been `tapped`.

    One that is on the list was stored as `waited`. It may be new dice for the roll that it `amends`, which could as
    well stand `apart`. The throw behind it may be the same roll thrown `again`. The fields after those record answers:
    the dice are `accepted` although they are no pool's, so many percentile dice are `paired`, and the first die of the
    base's kind is the base. `before` is where UNDO leads, until the next answer is stored.
    """

    dice: Dice
    plan: Plan | None = None
    claimed: bool = False
    tapped: bool = False
    waited: Dice | None = None
    amends: Rolled | None = None
    apart: bool = False
    again: bool = False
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
    def fresh(self) -> Dice:
        """The dice that no roll has yet. A correction by hand has none."""
        old = {-1, *(die.number for die in self.amends.dice)} if self.amends else set()
        return tuple(die for die in self.dice if die.number not in old)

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


def unbidden(roller: AnyRoller, dice: Dice) -> Pending:
    taker = roller.taker(dice)
    return Pending(dice, taker, claimed=taker is not None)


def amending(roll: Rolled) -> Pending:
    paired = roll.sizes.count(PERCENTILE)
    return Pending(roll.dice, roll.plan, claimed=True, amends=roll, accepted=True, paired=paired, based=True)


def blocked(roller: AnyRoller, pending: Pending) -> bool:
    return roller.busy() and not pending.amends


def applies(roller: AnyRoller, pending: Pending) -> bool:
    """Whether it still makes sense, after whatever a phone has done meanwhile."""
    if pending.waited and (roller.table.waiting_throws[:1] != (pending.waited,) or blocked(roller, pending)):
        return False
    if pending.amends and not ((last := roller.last()) and last.identity == pending.amends.identity):
        return False
    return pending.plan is None or pending.plan.seat in roller.table.everyone


def unknown(roller: AnyRoller, pending: Pending) -> Unknown | None:
    if pending.again and len(roller.table.waiting_throws) > 1:
        return "again"
    if any(die.doubt == "moved" for die in pending.dice):
        return "moved"
    if not pending.claimed:
        return "whose"
    if pending.apart and pending.fresh:
        return "belongs"
    if pending.in_doubt is not None:
        return "face"
    if meant(roller, pending).missing or not _a_pool(roller, pending):
        return "dice"
    if pending.paired < len(pending.indexes(PERCENTILE)) and len(pending.partners) > 1:
        return "pair"
    if len(pools(roller, pending)) > 1 and not pending.amends:
        return "pool"
    if not pending.based and roller.bases(pending.dice):
        return "base"
    return "dice" if refusal(roller, pending) else None


def meant(roller: AnyRoller, pending: Pending) -> Pending:
    """With no pool chosen, dice that are one short of a saved pool are taken to be meant for it."""
    plan = pending.plan
    if plan is None or pending.chosen or pending.accepted:
        return pending
    for index, pool in enumerate(roller.saved(plan.seat)):
        if kinds(pending.dice) < real_kinds(pool) and real_kinds(pool).total() == len(pending.dice) + 1:
            return replace(pending, plan=replace(plan, dice=pool, pool=index))
    return pending


def _a_pool(roller: AnyRoller, pending: Pending) -> bool:
    """Whether the dice are the chosen pool, or else a saved one. A seat that has saved none may throw anything."""
    if pending.chosen:
        return sorted(pending.chosen) == sorted(pending.sizes)
    return pending.accepted or bool(pools(roller, pending)) or not (pending.plan and roller.saved(pending.plan.seat))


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
