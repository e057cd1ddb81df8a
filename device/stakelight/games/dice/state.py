"""What the dice game keeps in a table's state. This is stored data: a new field needs a default."""

from typing import Literal

from msgspec import Struct

from stakelight.games.dice.rules import Die, Tally, Texture
from stakelight.games.dice.spending import Hit, Spending

MAX_POOLS = 4
MAX_MAGNITUDE = 99
MAX_WAITING = 8
"""The most throws that can wait for a roll to be settled."""
MAX_THROWN = 40


class Pool(Struct, frozen=True, forbid_unknown_fields=True):
    """A saved pool. `dice` holds the sides of each die; an empty name is filled in as `d8+2d6`."""

    name: str
    dice: tuple[int, ...]
    magnitude: int = 1
    polarity: str | None = None


class Thrown(Struct, frozen=True, forbid_unknown_fields=True):
    """A real die as it lies in the tray. A percentile die has 100 `sides` and a `face` of 0, 10 ... 90.

    With no face, `doubt` says why, and `guesses` holds the likeliest sides and faces, best first. `place` is in
    thousandths of the picture's width and height, and `number` is the camera's own for this die.
    """

    sides: int
    face: int | None
    doubt: Literal["unsure", "cocked", "hidden"] | None = None
    guesses: tuple[tuple[int, int], ...] = ()
    place: tuple[int, int] = (500, 500)
    number: int = 0


class RollResult(Struct, frozen=True):
    """The last roll. It is `open` to spending until it is finished, the round ends or someone else rolls.

    `tally` is what the cancellation left, `boons` and `complications` are what is still to spend of that, and
    `held` is how many of its boons are still held. `magnitude` is the base; `hit.magnitude` is the outcome.
    `round` is 0 in format 1. `number` counts the scene's rolls, so that two in a row are never alike.
    A roll that its player counted has no `dice`. `seen` holds the camera's number for each real die that it read.
    """

    seat: int
    who: str
    pool: Pool
    texture: Texture
    dice: tuple[Die, ...]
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

    @property
    def successes(self) -> int | None:
        """How many dice met the table's threshold, or None without one."""
        verdicts = [die.success for die in self.dice if die.success is not None]
        return sum(verdicts) if verdicts else None
