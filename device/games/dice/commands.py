"""What can be asked of the dice game. `play.py` carries it out."""

from typing import TypeAlias

from device.games.dice.rules import Side, Texture
from device.games.dice.spending import Option
from device.games.dice.state import Pool
from device.table.commands import Command


class Roll(Command, frozen=True):
    """Roll a seat's saved `pool` (counted from 0) or loose `dice`. With `faces`, physical dice were rolled.

    `texture` and `magnitude` override the character's and the pool's for this roll. Boons left on the last roll
    are held for its owner; complications left on it refuse this one.
    """

    seat: int
    pool: int | None = None
    dice: tuple[int, ...] | None = None
    faces: tuple[int, ...] | None = None
    experience: bool = False
    texture: Texture | None = None
    magnitude: int | None = None


class ClaimExperience(Command, frozen=True):
    """Add a forgotten experience boon to the open roll, before anything is spent."""


class SetMagnitude(Command, frozen=True):
    """Change the open roll's base Magnitude."""

    magnitude: int


class Spend(Command, frozen=True):
    """Spend one of the open roll's boons or complications, whichever it has left."""

    option: Option
    location: str | None = None


class SpendHeld(Command, frozen=True):
    """Spend a seat's oldest held boon: on its own open roll, or without one on Shift Tempo or narration."""

    seat: int
    option: Option
    location: str | None = None


class FinishRoll(Command, frozen=True):
    """Close the open roll and hold its remaining boons. Complications must be settled first."""


class NextRound(Command, frozen=True):
    """Finish the open roll, advance the round and let old boons expire."""


class SetInitiative(Command, frozen=True):
    side: Side


class SetTexture(Command, frozen=True):
    any_time = True
    seat: int
    texture: Texture


class SavePool(Command, frozen=True):
    """Save a pool over the one at `index`, or with no index after the others."""

    any_time = True
    seat: int
    pool: Pool
    index: int | None = None


class DeletePool(Command, frozen=True):
    any_time = True
    seat: int
    index: int


DiceCommand: TypeAlias = (
    Roll
    | ClaimExperience
    | SetMagnitude
    | Spend
    | SpendHeld
    | FinishRoll
    | NextRound
    | SetInitiative
    | SetTexture
    | SavePool
    | DeletePool
)
