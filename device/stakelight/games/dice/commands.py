"""What can be asked of the dice game. `play.py` carries it out."""

from typing import TypeAlias

from stakelight.core.commands import Command, NewScene, Untold
from stakelight.games.dice.fighters import Who
from stakelight.games.dice.rules import Side, Texture
from stakelight.games.dice.spending import Option
from stakelight.games.dice.state import Pool
from stakelight.throws.waiting import SetWaitingThrows


class Roll(Command, frozen=True):
    """Roll a seat's saved `pool` (counted from 0) or loose `dice`. With `faces`, physical dice were rolled.

    `texture` and `magnitude` override the character's and the pool's for this roll. Boons left on the last roll
    are held for its owner; complications left on it refuse this one.

    A player who has counted their own dice gives only `net`: boons less complications. `seen` is for faces that the
    camera read, as in RollResult. With either, the seat remembers that it uses real dice. A roll that `waited` takes
    the place of the first waiting throw.

    Unless they are given, it is `by` the seat's first fighter that has yet to act, and its `target` is their last.
    """

    seat: int
    pool: int | None = None
    dice: tuple[int, ...] | None = None
    faces: tuple[int, ...] | None = None
    experience: bool = False
    texture: Texture | None = None
    magnitude: int | None = None
    net: int | None = None
    seen: tuple[int, ...] = ()
    waited: bool = False
    by: int | None = None
    target: Who | None = None


class PickPool(Untold, frozen=True):
    """The next throw of the seat's dice is its roll, with these choices. With `ready` false it no longer is."""

    seat: int
    pool: int | None = None
    experience: bool = False
    texture: Texture | None = None
    by: int | None = None
    ready: bool = True


class CorrectRoll(Command, frozen=True):
    """Give this round's last roll of real dice other `faces`, and other `dice` or another `seat` if need be."""

    faces: tuple[int, ...]
    dice: tuple[int, ...] | None = None
    seen: tuple[int, ...] | None = None
    seat: int | None = None
    waited: bool = False


class ClaimExperience(Command, frozen=True):
    """Add a forgotten experience boon to the open roll, before anything is spent."""


class SetMagnitude(Command, frozen=True):
    """Change the open roll's base Magnitude."""

    magnitude: int


class Spend(Command, frozen=True):
    """Spend one of the open roll's boons or complications, whichever it has left."""

    option: Option
    location: str | None = None
    onto: Who | None = None


class SpendHeld(Command, frozen=True):
    """Spend a seat's oldest held boon: on its own open roll, or without one on Shift Tempo or narration."""

    seat: int
    option: Option
    location: str | None = None
    onto: Who | None = None


class FinishRoll(Command, frozen=True):
    """Close the open roll and hold its remaining boons. Complications must be settled first."""


class NextRound(Command, frozen=True):
    """Finish the open roll, advance the round and let old boons expire."""


class SetInitiative(Command, frozen=True):
    side: Side


class SetTexture(Untold, frozen=True):
    any_time = True
    seat: int
    texture: Texture


class SetRealDice(Command, frozen=True):
    """Whether the box asks for this seat's dice, or rolls for it."""

    any_time = True
    seat: int
    real_dice: bool


class AddFoe(Command, frozen=True):
    """Add a kind of foe, named `Foes N` unless a name is given."""

    any_time = True
    name: str | None = None


class RemoveFoe(Command, frozen=True):
    """Later kinds move up by one."""

    any_time = True
    seat: int


class SavePool(Untold, frozen=True):
    """Save a pool over the one at `index`, or with no index after the others."""

    any_time = True
    seat: int
    pool: Pool
    index: int | None = None


class DeletePool(Untold, frozen=True):
    any_time = True
    seat: int
    index: int


class SetFoes(Command, frozen=True):
    """How many foes of a kind are in the fight. Those with the highest numbers leave first."""

    seat: int
    count: int


class PickTarget(Untold, frozen=True):
    """Whom a seat's next rolls go to."""

    seat: int
    target: Who | None
    by: int | None = None


class SetTarget(Command, frozen=True):
    """Whom this round's last roll hit, and so whom the next goes to. With None it missed."""

    target: Who | None


class SetDown(Command, frozen=True):
    who: Who
    down: bool = True


class SetActed(Untold, frozen=True):
    """For whoever takes their turn with no roll."""

    who: Who
    acted: bool = True


class ChangeTally(Command, frozen=True):
    """Put Magnitude onto a tally by hand, or take some off."""

    who: Who
    change: int
    location: str | None = None


CombatCommand: TypeAlias = SetFoes | PickTarget | SetTarget | SetDown | SetActed | ChangeTally

DiceCommand: TypeAlias = (
    CombatCommand
    | Roll
    | PickPool
    | CorrectRoll
    | SetWaitingThrows
    | ClaimExperience
    | SetMagnitude
    | Spend
    | SpendHeld
    | FinishRoll
    | NextRound
    | SetInitiative
    | SetTexture
    | SetRealDice
    | AddFoe
    | RemoveFoe
    | SavePool
    | DeletePool
    | NewScene
)
