"""What the open game stores. A new field needs a default. Seats are kept by id, so nothing here follows their moves."""

from collections.abc import Mapping
from typing import Literal, Self, TypeAlias

from stakelight.games.open.rolls.rolling import Score
from stakelight.plugin import MAX_SEATS, Character, Face, Rank, Seat, Struct, Suit, ThrowState, replace

TABLE = MAX_SEATS
"""The number of the seat that stands for nobody in particular. Its named rolls are everyone's."""
MAX_ROLLS = 24
MAX_COUNTER = 999

Reads: TypeAlias = Literal["dice", "cards"]


class NamedRoll(Struct, frozen=True, forbid_unknown_fields=True):
    """One with no `name` is a roll that was typed for the moment."""

    name: str
    dice: str

    @property
    def called(self) -> str:
        return self.name or self.dice


class OpenCharacter(Character, frozen=True):
    rolls: tuple[NamedRoll, ...] = ()


class OpenSeat(Seat, frozen=True):
    """`faces` has how often each face has come up, lowest first, by the die's sides."""

    character: OpenCharacter
    faces: dict[str, tuple[int, ...]] = {}  # noqa: RUF012 - msgspec copies it


class OpenRoll(Struct, frozen=True):
    """Dice, and what they came to. A d100 is one die. The `first` so many came together, and the box rolled the
    last `by_box`.

    It is a plain total until it is `named`. It is unfinished while the table must pick among `choices`, or while more
    dice are `wanted`, and `told` once it has had a result. `seen` has the camera's number for each real die.
    """

    number: int
    seat_id: int
    thrown: tuple[Face, ...]
    seen: tuple[int, ...] = ()
    first: int = 0
    by_box: int = 0
    named: NamedRoll | None = None
    choices: tuple[NamedRoll, ...] = ()
    wanted: tuple[int, ...] = ()
    outcome: Score = Score((), 0)
    counts: bool = False
    """Whether its total is a number of successes."""
    target: str = ""
    told: bool = False

    @property
    def finished(self) -> bool:
        return not (self.choices or self.wanted)

    @property
    def natural(self) -> int | None:
        """20 or 1, if just one d20 counts and it shows that."""
        faces = [die.face for die in self.outcome.dice if die.sides == 20 and not die.dropped]
        return faces[0] if self.finished and faces in ([20], [1]) else None


class Up(Struct, frozen=True):
    """Whose the next throw or card is, and the roll that they mean to make."""

    seat_id: int
    roll: NamedRoll | None = None


class PlainCard(Struct, frozen=True, forbid_unknown_fields=True):
    """A joker has no suit."""

    rank: Rank
    suit: Suit | None = None


class HeldCard(Struct, frozen=True):
    card: PlainCard
    seat_id: int


class Deck(Struct, frozen=True):
    """What has been `drawn` since the shuffle. Those from index `dealt` on have yet to settle an order of turns."""

    drawn: tuple[HeldCard, ...] = ()
    dealt: int = 0
    jokers: int = 0

    @property
    def left(self) -> int:
        return 52 + self.jokers - len(self.drawn)


class Order(Struct, frozen=True):
    """Each seat's best card, in the order of `turns`. It stays `open` to more cards until the lanes are swept."""

    turns: tuple[HeldCard, ...]
    number: int
    turn: int = 0
    open: bool = False


class Counter(Struct, frozen=True):
    """A `size` of 0 gives it no end."""

    name: str = "Counter"
    value: int = 0
    size: int = 0


class OpenState(ThrowState[OpenSeat], frozen=True):
    """`roll` is the newest, and `aside` has the unfinished ones that others have overtaken, one a seat at most.

    `last` says what the screens show. `numbered` counts results and scenes. `lanes` is what lies in each lane,
    the dealer's first, with None for a card that can't be read. `card_seen` is the camera's number for the last card.
    """

    table: OpenSeat = OpenSeat(OpenCharacter("Table"))
    reads: Reads = "dice"
    up: Up | None = None
    roll: OpenRoll | None = None
    aside: tuple[OpenRoll, ...] = ()
    deck: Deck = Deck()
    card_seen: int | None = None
    order: Order | None = None
    low_first: bool = False
    lanes: tuple[tuple[PlainCard | None, ...], ...] = ()
    counter: Counter = Counter()
    last: Literal["", "roll", "card", "order"] = ""
    numbered: int = 0

    @property
    def everyone(self) -> Mapping[int, OpenSeat]:
        return {**dict(enumerate(self.seats)), TABLE: self.table}

    @property
    def other_reader(self) -> Reads:
        return "cards" if self.reads == "dice" else "dice"

    @property
    def out_of_sight(self) -> tuple[OpenRoll, ...]:
        """The unfinished rolls that the screens have moved on from."""
        return (*self.aside, self.roll) if self.roll and not self.roll.finished and self.last != "roll" else self.aside

    def with_seat(self, number: int, seat: OpenSeat) -> Self:
        return replace(self, table=seat) if number == TABLE else super().with_seat(number, seat)

    def plain_name(self, number: int) -> str:
        return self.table.name if number == TABLE else super().plain_name(number)

    def number_of(self, seat_id: int) -> int:
        """What a seat that has gone has left behind is the table's."""
        return next((number for number, seat in enumerate(self.seats) if seat.id == seat_id), TABLE)

    def name_of(self, seat_id: int) -> str:
        """As at the start of a sentence."""
        number = self.number_of(seat_id)
        return "The table" if number == TABLE else self.seat(number).name

    def rolls_for(self, number: int) -> tuple[NamedRoll, ...]:
        """A seat's own, and then everyone's."""
        return self.seat(number).character.rolls + (self.table.character.rolls if number != TABLE else ())
