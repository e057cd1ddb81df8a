"""A table as it is stored, and as one game sees it. This is stored data: a new field needs a default."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any, Generic, Literal, Self, TypeAlias, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from stakelight.core.errors import Refused
from stakelight.vision.lessons import Lesson

TrayLayout: TypeAlias = Literal["halves", "lanes"]
Plain: TypeAlias = dict[str, Any]
"""An object as JSON gives it. None that is in a state is ever changed in place."""


class Settings(Struct, frozen=True):
    """The box's own settings. They follow it from campaign to campaign, and undo leaves all but the layout alone.

    `tray_area` is left, top, right and bottom as fractions of the turned frame. `brightness` is the strip's, in
    percent.
    """

    tray_area: tuple[float, float, float, float] = (0.0, 0.0, 1.0, 1.0)
    tray_rotation: int = 0
    tray_swapped: bool = False
    brightness: int = 40
    network: bool = False
    muted: bool = False
    camera_paused: bool = False
    tray_layout: TrayLayout = "halves"


class StoredSeat(Struct, frozen=True):
    """`id` stays with it through moves and new names, and is never another's. `games` has each game's part of it."""

    id: int
    name: str
    away: bool = False
    games: dict[str, Plain] = {}


class TableState(Struct, frozen=True, dict=True):
    """All that outlives a restart. The core never looks inside a game's part, so that outlasts the game's removal.

    Until a campaign begins it names no `game`, and the first that is installed is in play.
    `rules` hold a `name` and each game's part, and so do `proposed` ones, which do nothing until accepted.
    `last_id` is the newest seat's. Undo leaves it alone. `lessons` are the looks that answers have taught the camera.
    """

    game: str = ""
    seats: tuple[StoredSeat, ...] = tuple(StoredSeat(number, f"Seat {number}") for number in range(1, 5))
    last_id: int = 4
    games: dict[str, Plain] = {}
    rules: Plain = {}
    proposed: Plain | None = None
    settings: Settings = Settings()
    lessons: dict[str, Lesson] = {}

    @cached_property
    def loaded(self) -> dict[object, Any]:
        """Where each game keeps its view of this state, once it has made it."""
        return {}


class Character(Struct, frozen=True, forbid_unknown_fields=True):
    """What a party file says of someone. A game may add fields."""

    name: str


class Seat(Struct, frozen=True):
    """A character and what play has done to them. A game may add fields. The `id` of one of its own seats is 0."""

    character: Character
    away: bool = False
    id: int = 0

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def present(self) -> bool:
        return not self.away


class HouseRules(Struct, frozen=True, forbid_unknown_fields=True):
    """`shapes.house_rules` adds a field for each game that has rules."""

    name: str = ""


SeatT = TypeVar("SeatT", bound=Seat)


class GameState(Struct, Generic[SeatT], frozen=True):
    """The table as one game sees it. The game adds its own fields, of which one called `rules` is its house rules.

    Seats are numbered from 0. A game may have seats of its own, numbered from MAX_SEATS. It may change a seat, but
    not how many players there are, nor the settings or the rules.
    """

    seats: tuple[SeatT, ...] = ()
    settings: Settings = Settings()

    @property
    def everyone(self) -> Mapping[int, SeatT]:
        """The players and then the game's own seats, by number."""
        return dict(enumerate(self.seats))

    @property
    def team(self) -> tuple[str, ...]:
        return tuple(seat.name for seat in self.seats if seat.present)

    def seat(self, number: int) -> SeatT:
        if seat := self.everyone.get(number):
            return seat
        raise Refused("No such seat.")

    def with_seat(self, number: int, seat: SeatT) -> Self:
        return replace(self, seats=(*self.seats[:number], seat, *self.seats[number + 1 :]))

    def plain_name(self, number: int) -> str:
        """What a seat is called where its name can't be written."""
        return f"Seat {number + 1}"


AnyState: TypeAlias = GameState[Any]
State = TypeVar("State", bound=AnyState)
