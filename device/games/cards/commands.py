"""What can be asked of the card game. `play.py` carries it out."""

from typing import TypeAlias

from device.games.cards.rules import ListNumber, Position, Rank, Suit
from device.games.cards.state import Mark
from device.table.commands import Command


class ToggleFailed(Command, frozen=True):
    """Mark a seat as failed, or take its mark away."""

    seat: int


class SetMarks(Command, frozen=True):
    """Replace all the marks: successes, criticals and positions too. A waiting card stays waiting."""

    marks: tuple[Mark, ...]


class TakeCard(Command, frozen=True):
    """A drawn card, read by the camera or `keyed` in. It applies at once if due and waits if not. No suit: a joker."""

    suit: Suit | None
    half: Position
    rank: Rank | None = None
    keyed: bool = False


class PickEntry(Command, frozen=True):
    """The dealer's pick instead of a draw, by `list` and `suit` or by the name of an `extra`. It applies at once."""

    list: ListNumber | None = None
    suit: Suit | None = None
    extra: str | None = None


class ChangeCard(Command, frozen=True):
    """Correct the waiting card's suit or half. It goes on waiting."""

    suit: Suit | None = None
    half: Position | None = None


class ApplyDraft(Command, frozen=True):
    """Apply the waiting card, due or not."""


class DiscardDraft(Command, frozen=True):
    """Drop the marks and any waiting card."""


class MoveChips(Command, frozen=True):
    """Add chips, or with negative numbers remove them."""

    stakes: int = 0
    dealer_stack: int = 0


class AssignInjury(Command, frozen=True):
    """Put one unassigned level on a limb of its kind."""

    seat: int
    limb: str


class Injure(Command, frozen=True):
    """Add one level by hand: to a limb, or with no limb as unassigned and `vital` or not."""

    seat: int
    limb: str | None = None
    vital: bool = False


class Heal(Command, frozen=True):
    """Remove one level: from a limb, or with no limb from the unassigned ones that are `vital` or not."""

    seat: int
    limb: str | None = None
    vital: bool = False


class NoteOpportunity(Command, frozen=True):
    """Say what the attempt was. `index` counts from 0 in `TableState.lost`."""

    index: int
    note: str


class ReopenOpportunity(Command, frozen=True):
    index: int


class Shuffle(Command, frozen=True):
    """The deck was shuffled: forget the cards seen."""

    clears_tray = True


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
