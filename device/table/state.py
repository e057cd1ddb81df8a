"""Everything about a table that outlives a restart.

Seats are numbered from 0 in `TableState.seats`; the GM's foes are seat `FOES`. Results name people instead of
numbering them, so that they stay true when seats change. This is stored data: a new field needs a default.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from device.rules.cards import Effect, ListNumber, Outcome, Position, Rank, Suit
from device.rules.dice import Die, Side, Tally, Texture, Value
from device.rules.house import HouseRules
from device.rules.spending import Hit, Spending

MAX_SEATS = 8
FOES = MAX_SEATS
MAX_POOLS = 4
MAX_COUNT = 999
"""The most that chips, a limb's injury levels or held boons can come to."""
MAX_MAGNITUDE = 99
MAX_NAME = 40
MAX_NOTE = 200
MAX_LOST = 50

Game: TypeAlias = Literal["cards", "dice"]
Source: TypeAlias = Literal["camera", "keys", "pick"]
Waiting: TypeAlias = Literal["nobody marked", "no card due", "reopened", "ready"]
"""Why a card has not been applied. `ready`: it had to wait, and the marks made since then call for it."""


class Pool(Struct, frozen=True, forbid_unknown_fields=True):
    """A saved pool. `dice` holds the sides of each die; an empty name is filled in as `d8+2d6`."""

    name: str
    dice: tuple[int, ...]
    magnitude: int = 1
    polarity: str | None = None


class Character(Struct, frozen=True, forbid_unknown_fields=True):
    """What a party file says of someone."""

    name: str
    texture: Texture = "volatile"
    pools: tuple[Pool, ...] = ()
    values: tuple[Value, ...] = ()


class Injury(Struct, frozen=True):
    """The levels on one limb, or with `limb` None those of one kind that are not yet on a limb."""

    vital: bool
    limb: str | None
    levels: int


class Seat(Struct, frozen=True):
    """A character and what play has done to them. `held` gives the round each held boon was gained in, oldest first."""

    character: Character
    away: bool = False
    injuries: tuple[Injury, ...] = ()
    held: tuple[int, ...] = ()

    @property
    def name(self) -> str:
        return self.character.name

    def levels(self, vital: bool) -> int:
        """All the injury levels of one kind."""
        return sum(injury.levels for injury in self.injuries if injury.vital == vital)

    def unassigned(self, vital: bool) -> int:
        """The injury levels of one kind that are not yet on a limb."""
        return sum(injury.levels for injury in self.injuries if injury.vital == vital and injury.limb is None)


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
    """The last complication. `overruled` says that entered positions won against the half."""

    card: Card
    list: ListNumber | None
    effect: Effect
    failed: tuple[str, ...] = ()
    overruled: bool = False
    replaced: Card | None = None


class Opportunity(Struct, frozen=True):
    """An attempt that can't be repeated until the dealer reopens it. `note` says what it was, if anyone typed that."""

    who: tuple[str, ...] = ()
    note: str = ""


class RollResult(Struct, frozen=True):
    """The last roll. It is `open` to spending until it is finished, the round ends or someone else rolls.

    `tally` is what the cancellation left, `boons` and `complications` are what is still to spend of that, and
    `held` is how many boons were kept when it closed. `magnitude` is the base; `hit.magnitude` is the outcome.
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

    @property
    def successes(self) -> int | None:
        """How many dice met the table's threshold, or None without one."""
        return None if self.dice[0].success is None else sum(bool(die.success) for die in self.dice)


class Settings(Struct, frozen=True):
    """The box's own settings. They follow it from campaign to campaign, and undo leaves them alone.

    `tray_area` is left, top, right and bottom as fractions of the turned frame. `brightness` is the strip's, in
    percent.
    """

    tray_area: tuple[float, float, float, float] = (0.0, 0.0, 1.0, 1.0)
    tray_rotation: int = 0
    tray_swapped: bool = False
    brightness: int = 40
    network: bool = False


class TableState(Struct, frozen=True):
    """The default is a new table: a card game with four seats. `proposed` rules do nothing until accepted."""

    game: Game = "cards"
    seats: tuple[Seat, ...] = tuple(Seat(Character(f"Seat {number}")) for number in range(1, 5))
    foes: Seat = Seat(Character("Foes"))

    scene: int = 1
    stakes: int = 0
    dealer_stack: int = 0
    lost: tuple[Opportunity, ...] = ()
    draft: Draft = Draft()
    result: CardResult | None = None
    seen: tuple[Card, ...] = ()

    roll: RollResult | None = None
    round: int = 1
    initiative: Side = "players"

    rules: HouseRules = HouseRules()
    proposed: HouseRules | None = None
    settings: Settings = Settings()

    def seat(self, number: int) -> Seat:
        """A player's seat, or the foes'."""
        return self.foes if number == FOES else self.seats[number]

    @property
    def team(self) -> tuple[str, ...]:
        """Everyone who is seated and not away."""
        return tuple(seat.name for seat in self.seats if not seat.away)

    @property
    def open_roll(self) -> RollResult | None:
        return self.roll if self.roll and self.roll.open else None
