"""What the card game keeps in a table's state. This is stored data: a new field needs a default."""

from typing import Literal, TypeAlias

from msgspec import Struct

from device.games.cards.rules import Effect, ListNumber, Outcome, Position, Rank, Suit

MAX_LOST = 50

Source: TypeAlias = Literal["camera", "keys", "pick"]
Waiting: TypeAlias = Literal["nobody marked", "no card due", "reopened", "ready"]
"""Why a card has not been applied. `ready`: it had to wait, and the marks made since then call for it."""


class Injury(Struct, frozen=True):
    """The levels on one limb, or with `limb` None those of one kind that are not yet on a limb."""

    vital: bool
    limb: str | None
    levels: int


class Mark(Struct, frozen=True, forbid_unknown_fields=True):
    """How one seat did. With no position entered, the half that the card lands in gives it."""

    seat: int
    outcome: Outcome = "fail"
    position: Position | None = None


class Card(Struct, frozen=True):
    """A card in a draft or a result.

    For the dealer's pick, `half` stands for the list (safe is list 1), and `extra` names a house entry that is in
    neither list; only then is `suit` None.
    """

    suit: Suit | None
    half: Position
    rank: Rank | None = None
    source: Source = "camera"
    extra: str | None = None


class Draft(Struct, frozen=True):
    """A complication in the making. `card` and `waiting` are set together.

    `joker` asks for another card. `replaced` is the waiting card that the newest one displaced, and `passed` holds
    every such card that left the deck.
    """

    marks: tuple[Mark, ...] = ()
    card: Card | None = None
    waiting: Waiting | None = None
    joker: bool = False
    replaced: Card | None = None
    passed: tuple[Card, ...] = ()

    def mark(self, seat: int) -> Mark | None:
        return next((mark for mark in self.marks if mark.seat == seat), None)


class CardResult(Struct, frozen=True):
    """The last complication. `overruled` says that entered positions won against the half.

    `number` counts the scene's results, so that no two in a row are alike. `house` marks a house entry.
    """

    card: Card
    list: ListNumber | None
    effect: Effect
    failed: tuple[str, ...] = ()
    overruled: bool = False
    replaced: Card | None = None
    number: int = 0
    house: bool = False


class Opportunity(Struct, frozen=True):
    """An attempt that can't be repeated until the dealer reopens it. `note` says what it was, if anyone typed that."""

    who: tuple[str, ...] = ()
    note: str = ""


class CardGame(Struct, frozen=True):
    """The card game's part of a table's state, beyond the fields that format 1 has at its top.

    `list_2_chosen` is set once the table has been offered the book's rule for list 2, or has left it knowingly.
    """

    list_2_chosen: bool = False
