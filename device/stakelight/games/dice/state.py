"""What the dice game keeps in a table's state. This is stored data: a new field needs a default."""

from collections.abc import Mapping
from typing import Self

from msgspec import Struct
from msgspec.structs import replace

from stakelight.base.words import format_pool
from stakelight.core.checks import MAX_NAME, MAX_SEATS
from stakelight.core.state import Character, Seat
from stakelight.games.dice.fighters import Fighter, Who
from stakelight.games.dice.rules import DiceRules, RolledDie, Side, Tally, Texture, Value
from stakelight.games.dice.spending import Hit, Spending
from stakelight.throws.waiting import ThrowState

MAX_POOLS = 4
MAX_MAGNITUDE = 99
MAX_FOES = 4
FOES = MAX_SEATS
"""The seat of the first kind of foe."""


class Pool(Struct, frozen=True, forbid_unknown_fields=True):
    """A saved pool. `dice` holds the sides of each die; an empty name is filled in as `d8+2d6`."""

    name: str
    dice: tuple[int, ...]
    magnitude: int = 1
    polarity: str | None = None


class RollResult(Struct, frozen=True):
    """The last roll. It is `open` to spending until it is finished, the round ends or someone else rolls.

    `tally` is what the cancellation left, `boons` and `complications` are what is still to spend of that, and
    `held` is how many of its boons are still held. `magnitude` is the base; `hit.magnitude` is the outcome.
    `round` is 0 in format 1. `number` counts the scene's rolls, so that two in a row are never alike.
    A roll that its player counted has no `dice`. `seen` holds the camera's number for each real die that it read.
    It is `by` one of its seat's fighters, or with 0 by a kind of foe that has none. The table says if it `missed`.
    The initiative has been set by hand since the first `overruled` of its spends.
    """

    seat: int
    who: str
    pool: Pool
    texture: Texture
    dice: tuple[RolledDie, ...]
    tally: Tally
    boons: int
    complications: int
    magnitude: int
    hit: Hit
    experience: bool = False
    keyed: bool = False
    spent: tuple[Spending, ...] = ()
    held: int = 0
    open: bool = True
    round: int = 0
    number: int = 0
    seen: tuple[int, ...] = ()
    by: int = 1
    target: Who | None = None
    missed: bool = False
    overruled: int = 0

    @property
    def actor(self) -> Who:
        return Who(self.seat, self.by)

    @property
    def public_pool(self) -> Pool:
        """Of a foe's pool, only what was thrown."""
        return self.pool if self.seat < FOES else Pool(format_pool(self.pool.dice)[:MAX_NAME], self.pool.dice)

    @property
    def successes(self) -> int | None:
        """How many dice met the table's threshold, or None without one."""
        verdicts = [die.success for die in self.dice if die.success is not None]
        return sum(verdicts) if verdicts else None


class Ready(Struct, frozen=True):
    """What a seat has picked for its next roll."""

    seat: int
    pool: int | None = None
    experience: bool = False
    texture: Texture | None = None
    by: int | None = None


class DiceCharacter(Character, frozen=True):
    texture: Texture = "volatile"
    pools: tuple[Pool, ...] = ()
    values: tuple[Value, ...] = ()


class DiceSeat(Seat, frozen=True):
    """`held` gives the round that each held boon was gained in, oldest first.

    A kind of foe has `fighters` while it is in the fight, and has `appeared` once it fights or rolls in a scene.
    """

    character: DiceCharacter
    held: tuple[int, ...] = ()
    real_dice: bool = False
    fighters: tuple[Fighter, ...] = ()
    appeared: bool = False


class DiceState(ThrowState[DiceSeat], frozen=True):
    """The GM's kinds of foe are seats `FOES` and up. `rolls` counts those of every scene."""

    rules: DiceRules = DiceRules()
    foes: DiceSeat = DiceSeat(DiceCharacter("Foes"))
    more_foes: tuple[DiceSeat, ...] = ()
    roll: RollResult | None = None
    round: int = 1
    initiative: Side = "players"
    ready: tuple[Ready, ...] = ()
    rolls: int = 0

    @property
    def all_foes(self) -> tuple[DiceSeat, ...]:
        return self.foes, *self.more_foes

    @property
    def everyone(self) -> Mapping[int, DiceSeat]:
        return dict(enumerate(self.seats)) | dict(enumerate(self.all_foes, FOES))

    @property
    def open_roll(self) -> RollResult | None:
        return self.roll if self.roll and self.roll.open else None

    @property
    def this_rounds_roll(self) -> RollResult | None:
        return self.roll if self.roll and (self.roll.open or self.roll.round == self.round) else None

    @property
    def owed(self) -> bool:
        """Whether complications must be settled before another roll."""
        return bool(self.open_roll and self.open_roll.complications)

    def has_appeared(self, number: int) -> bool:
        """Whether the players know of a seat. Formats 1 and 2 show that only by its boons or its roll."""
        seat = self.seat(number)
        return number < FOES or seat.appeared or bool(seat.held) or (self.roll is not None and self.roll.seat == number)

    def unready(self, seat: int) -> Self:
        return replace(self, ready=tuple(own for own in self.ready if own.seat != seat))

    def with_seat(self, number: int, seat: DiceSeat) -> Self:
        if number < FOES:
            return super().with_seat(number, seat)
        first, *more = (seat if own == number else kind for own, kind in enumerate(self.all_foes, FOES))
        return replace(self, foes=first, more_foes=tuple(more))

    def plain_name(self, number: int) -> str:
        return super().plain_name(number) if number < FOES else f"Foes {number - FOES + 1}".removesuffix(" 1")
