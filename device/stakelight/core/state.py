"""Everything about a table that outlives a restart.

Seats are numbered from 0 in `TableState.seats`; the GM's kinds of foe are seats `FOES` and up. Results name people
instead of numbering them, so that they stay true when seats change. This is stored data: a new field needs a default.
"""

from typing import Literal, TypeAlias

from msgspec import Struct

from stakelight.core.house import HouseRules
from stakelight.core.limits import MAX_SEATS
from stakelight.games.cards.lanes.state import Deal
from stakelight.games.cards.state import Card, CardGame, CardResult, Draft, Injury, Opportunity
from stakelight.games.dice.rules import Side, Texture, Value
from stakelight.games.dice.state import Pool, RollResult, Thrown

FOES = MAX_SEATS

GameName: TypeAlias = Literal["cards", "dice"]
TrayLayout: TypeAlias = Literal["halves", "lanes"]


class Character(Struct, frozen=True, forbid_unknown_fields=True):
    """What a party file says of someone."""

    name: str
    texture: Texture = "volatile"
    pools: tuple[Pool, ...] = ()
    values: tuple[Value, ...] = ()


class Seat(Struct, frozen=True):
    """A character and what play has done to them. `held` gives the round each held boon was gained in, oldest first."""

    character: Character
    away: bool = False
    injuries: tuple[Injury, ...] = ()
    held: tuple[int, ...] = ()
    real_dice: bool = False
    effort: int = 0
    dead: bool = False

    @property
    def name(self) -> str:
        return self.character.name

    @property
    def present(self) -> bool:
        return not (self.away or self.dead)

    def on_limb(self, limb: str) -> int:
        return sum(injury.levels for injury in self.injuries if injury.limb == limb)

    def levels(self, vital: bool) -> int:
        """All the injury levels of one kind."""
        return sum(injury.levels for injury in self.injuries if injury.vital == vital)

    def unassigned(self, vital: bool) -> int:
        """The injury levels of one kind that are not yet on a limb."""
        return sum(injury.levels for injury in self.injuries if injury.vital == vital and injury.limb is None)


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
    muted: bool = False
    camera_paused: bool = False
    tray_layout: TrayLayout = "halves"


class TableState(Struct, frozen=True):
    """The default is a new table: a card game with four seats. `proposed` rules do nothing until accepted."""

    game: GameName = "cards"
    seats: tuple[Seat, ...] = tuple(Seat(Character(f"Seat {number}")) for number in range(1, 5))
    foes: Seat = Seat(Character("Foes"))
    more_foes: tuple[Seat, ...] = ()

    scene: int = 1
    stakes: int = 0
    dealer_stack: int = 0
    lost: tuple[Opportunity, ...] = ()
    draft: Draft = Draft()
    result: CardResult | None = None
    seen: tuple[Card, ...] = ()
    cards: CardGame = CardGame()
    deals: tuple[Deal, ...] = ()
    """What the camera has lately seen in the lanes. Undo leaves it alone, as it leaves the cards on the table."""

    roll: RollResult | None = None
    waiting_throws: tuple[tuple[Thrown, ...], ...] = ()
    round: int = 1
    initiative: Side = "players"

    rules: HouseRules = HouseRules()
    proposed: HouseRules | None = None
    settings: Settings = Settings()

    def seat(self, number: int) -> Seat:
        """A player's seat, or a kind of foe's."""
        return self.all_foes[number - FOES] if number >= FOES else self.seats[number]

    @property
    def all_foes(self) -> tuple[Seat, ...]:
        return self.foes, *self.more_foes

    @property
    def everyone(self) -> dict[int, Seat]:
        """The players and then the foes, by seat number."""
        return dict(enumerate(self.seats)) | dict(enumerate(self.all_foes, FOES))

    @property
    def team(self) -> tuple[str, ...]:
        """Everyone who is seated, alive and not away."""
        return tuple(seat.name for seat in self.seats if seat.present)

    @property
    def open_roll(self) -> RollResult | None:
        return self.roll if self.roll and self.roll.open else None
