"""What the dice game keeps in a table's state. This is stored data: a new field needs a default."""

from msgspec import Struct

from device.games.dice.rules import Die, Tally, Texture
from device.games.dice.spending import Hit, Spending

MAX_POOLS = 4
MAX_MAGNITUDE = 99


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

    @property
    def successes(self) -> int | None:
        """How many dice met the table's threshold, or None without one."""
        return None if self.dice[0].success is None else sum(bool(die.success) for die in self.dice)
