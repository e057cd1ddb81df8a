"""Everything that can be asked of a table, the same from buttons, camera and phone.

In JSON a command is an object whose `type` is its class name in snake case: `{"type": "move_chips", "stakes": 1}`.
"""

import re
from typing import TypeAlias

from msgspec import Struct

from device.rules.cards import ListNumber, Position, Rank, Suit
from device.rules.dice import Side, Texture
from device.rules.house import HouseRules
from device.rules.spending import Option
from device.table.state import Character, Game, Mark, Pool


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class _Command(Struct, frozen=True, tag=_snake_case, forbid_unknown_fields=True):
    pass


class Undo(_Command, frozen=True):
    """Discard the draft if a card is waiting; otherwise take back the last step. A card's draft reopens."""


class Redo(_Command, frozen=True):
    """Put back exactly what the last undo took."""


class SwitchGame(_Command, frozen=True):
    """The other game's chips, draft and roll are kept for its return."""

    game: Game


class NewScene(_Command, frozen=True):
    """Cards: clear the stakes, lost opportunities, draft and result. Dice: back to round 1, with no boons held."""


# The card game


class ToggleFailed(_Command, frozen=True):
    """Mark a seat as failed, or take its mark away."""

    seat: int


class SetMarks(_Command, frozen=True):
    """Replace all the marks: successes, criticals and positions too. A waiting card stays waiting."""

    marks: tuple[Mark, ...]


class TakeCard(_Command, frozen=True):
    """A drawn card, read by the camera or `keyed` in. It applies at once if due and waits if not. No suit: a joker."""

    suit: Suit | None
    half: Position
    rank: Rank | None = None
    keyed: bool = False


class PickEntry(_Command, frozen=True):
    """The dealer's pick instead of a draw, by `list` and `suit` or by the name of an `extra`. It applies at once."""

    list: ListNumber | None = None
    suit: Suit | None = None
    extra: str | None = None


class ChangeCard(_Command, frozen=True):
    """Correct the waiting card's suit or half. It goes on waiting."""

    suit: Suit | None = None
    half: Position | None = None


class ApplyDraft(_Command, frozen=True):
    """Apply the waiting card, due or not."""


class DiscardDraft(_Command, frozen=True):
    """Drop the marks and any waiting card."""


class MoveChips(_Command, frozen=True):
    """Add chips, or with negative numbers remove them."""

    stakes: int = 0
    dealer_stack: int = 0


class AssignInjury(_Command, frozen=True):
    """Put one unassigned level on a limb of its kind."""

    seat: int
    limb: str


class Injure(_Command, frozen=True):
    """Add one level by hand: to a limb, or with no limb as unassigned and `vital` or not."""

    seat: int
    limb: str | None = None
    vital: bool = False


class Heal(_Command, frozen=True):
    """Remove one level: from a limb, or with no limb from the unassigned ones that are `vital` or not."""

    seat: int
    limb: str | None = None
    vital: bool = False


class NoteOpportunity(_Command, frozen=True):
    """Say what the attempt was. `index` counts from 0 in `TableState.lost`."""

    index: int
    note: str


class ReopenOpportunity(_Command, frozen=True):
    index: int


class Shuffle(_Command, frozen=True):
    """The deck was shuffled: forget the cards seen."""


# The dice game


class Roll(_Command, frozen=True):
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


class ClaimExperience(_Command, frozen=True):
    """Add a forgotten experience boon to the open roll, before anything is spent."""


class SetMagnitude(_Command, frozen=True):
    """Change the open roll's base Magnitude."""

    magnitude: int


class Spend(_Command, frozen=True):
    """Spend one of the open roll's boons or complications, whichever it has left."""

    option: Option
    location: str | None = None


class SpendHeld(_Command, frozen=True):
    """Spend a seat's oldest held boon: on its own open roll, or without one on Shift Tempo or narration."""

    seat: int
    option: Option
    location: str | None = None


class FinishRoll(_Command, frozen=True):
    """Close the open roll and hold its remaining boons. Complications must be settled first."""


class NextRound(_Command, frozen=True):
    """Finish the open roll, advance the round and let old boons expire."""


class SetInitiative(_Command, frozen=True):
    side: Side


# Setting up, in either game


class AddSeat(_Command, frozen=True):
    """Add a seat at the end, named `Seat N` unless a name is given."""

    name: str | None = None


class RemoveSeat(_Command, frozen=True):
    """Later seats move up by one."""

    seat: int


class SetAway(_Command, frozen=True):
    seat: int
    away: bool


class RenameSeat(_Command, frozen=True):
    seat: int
    name: str


class SetTexture(_Command, frozen=True):
    seat: int
    texture: Texture


class SavePool(_Command, frozen=True):
    """Save a pool over the one at `index`, or with no index after the others."""

    seat: int
    pool: Pool
    index: int | None = None


class DeletePool(_Command, frozen=True):
    seat: int
    index: int


class SetCharacter(_Command, frozen=True):
    """Replace a seat's name, texture, pools, values and experiences at once. Injuries and held boons stay."""

    seat: int
    character: Character


class SetParty(_Command, frozen=True):
    """Seat a whole party, as from a party file. Whoever keeps their name keeps their injuries and held boons."""

    characters: tuple[Character, ...]
    foes: Character | None = None


class ProposeRules(_Command, frozen=True):
    """Put house rules to the table. `HouseRules()` proposes going back to the defaults."""

    rules: HouseRules


class AcceptRules(_Command, frozen=True):
    pass


class RejectRules(_Command, frozen=True):
    pass


class ChangeSettings(_Command, frozen=True):
    """Change the settings that are given. Brightness is 1 to 100; rotation is 0, 90, 180 or 270."""

    tray_area: tuple[float, float, float, float] | None = None
    tray_rotation: int | None = None
    tray_swapped: bool | None = None
    brightness: int | None = None
    network: bool | None = None


CardCommand: TypeAlias = (
    ToggleFailed
    | SetMarks
    | TakeCard
    | PickEntry
    | ChangeCard
    | ApplyDraft
    | DiscardDraft
    | MoveChips
    | AssignInjury
    | Injure
    | Heal
    | NoteOpportunity
    | ReopenOpportunity
    | Shuffle
)
DiceCommand: TypeAlias = (
    Roll | ClaimExperience | SetMagnitude | Spend | SpendHeld | FinishRoll | NextRound | SetInitiative
)
SetupCommand: TypeAlias = (
    SwitchGame
    | AddSeat
    | RemoveSeat
    | SetAway
    | RenameSeat
    | SetTexture
    | SavePool
    | DeletePool
    | SetCharacter
    | SetParty
    | ProposeRules
    | AcceptRules
    | RejectRules
    | ChangeSettings
)
Command: TypeAlias = CardCommand | DiceCommand | SetupCommand | NewScene | Undo | Redo
