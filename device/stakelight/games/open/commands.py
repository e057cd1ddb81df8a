"""What can be asked in the open game. A `roll` is the name of one of the seat's rolls, or else notation."""

from typing import TypeAlias

from stakelight.games.open.state import TABLE, PlainCard, Reads
from stakelight.plugin import Command, Face, NewScene, SetWaitingThrows, Untold


class ReadyRoll(Untold, frozen=True):
    """The next throw or card is this seat's, or with None nobody's. A roll of theirs that was put aside goes on."""

    seat: int | None
    roll: str = ""


class CountThrow(Command, frozen=True):
    """Dice that the camera has read. They go to the roll that wants them, or start one. A d100 is one die."""

    dice: tuple[Face, ...]
    seat: int = TABLE
    seen: tuple[int, ...] = ()
    waited: bool = False


class MakeRoll(Command, frozen=True):
    """A whole roll, from `faces` in the order that `stakelight total` takes them, or with none rolled by the box."""

    roll: str
    seat: int = TABLE
    faces: tuple[int, ...] | None = None


class PickRoll(Command, frozen=True):
    """Say which roll the last dice were. An empty `roll` makes them a plain total."""

    roll: str


class RollRest(Command, frozen=True):
    """The box rolls the dice that the last roll still wants."""


class AmendRoll(Command, frozen=True):
    """Give the last roll other dice, or another seat."""

    dice: tuple[Face, ...] | None = None
    seat: int | None = None
    seen: tuple[int, ...] | None = None
    waited: bool = False


class SaveRoll(Untold, frozen=True):
    """Add a named roll, or change the one with this name."""

    any_time = True
    seat: int
    name: str
    dice: str


class DeleteRoll(Untold, frozen=True):
    any_time = True
    seat: int
    name: str


class MoveCounter(Command, frozen=True):
    by: int


class SetCounter(Command, frozen=True):
    """Change what is given."""

    name: str | None = None
    size: int | None = None
    value: int | None = None


class SetTray(Untold, frozen=True):
    """Change what is given: what the camera `reads`, the deck's jokers, and whether low cards go first."""

    reads: Reads | None = None
    jokers: int | None = None
    low_first: bool | None = None


class LogCards(Command, frozen=True):
    """Cards that were drawn, by default for the seat that is up. With no `cards`, the box draws one.

    `seen` is the camera's number for the last of them.
    """

    cards: tuple[PlainCard, ...] | None = None
    seat: int | None = None
    seen: int | None = None


class CorrectCard(Command, frozen=True):
    """The last card was another, or another seat's."""

    card: PlainCard | None = None
    seat: int | None = None


class ShuffleDeck(Command, frozen=True):
    clears_tray = True


class SeeDeal(Command, frozen=True):
    """What lies in each lane, the dealer's first. With no `lanes` they have been swept."""

    observes = True
    lanes: tuple[tuple[PlainCard | None, ...], ...] = ()
    afresh: bool = False


class OrderTurns(Command, frozen=True):
    """Order the seats that have had a card since the last order, by their best."""


class NextTurn(Untold, frozen=True):
    pass


RollCommand: TypeAlias = ReadyRoll | CountThrow | MakeRoll | PickRoll | RollRest | AmendRoll
DeckCommand: TypeAlias = LogCards | CorrectCard | ShuffleDeck | SeeDeal | OrderTurns | NextTurn
OpenCommand: TypeAlias = (
    RollCommand | DeckCommand | SaveRoll | DeleteRoll | MoveCounter | SetCounter | SetTray | NewScene | SetWaitingThrows
)
