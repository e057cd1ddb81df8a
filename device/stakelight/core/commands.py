"""What can be asked of a table in either game, the same from buttons, camera and phone. Each game adds its own.

In JSON a command is an object whose `type` is its class name in snake case: `{"type": "move_chips", "stakes": 1}`.
"""

import re
from typing import ClassVar, TypeAlias

from msgspec import Struct

from stakelight.core.house import HouseRules
from stakelight.core.state import Character, GameName, TrayLayout


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Command(Struct, frozen=True, tag=_snake_case, forbid_unknown_fields=True):
    """A game's command needs that game to be in play, unless it is for `any_time`.

    After one that `clears_tray`, the camera forgets what it has seen. One that `observes` only tells what lies on
    the table, whatever follows from that.
    """

    any_time: ClassVar[bool] = False
    clears_tray: ClassVar[bool] = False
    observes: ClassVar[bool] = False


class Undo(Command, frozen=True):
    """Discard the draft if a card is waiting; otherwise take back the last step. A card's draft reopens."""


class Redo(Command, frozen=True):
    """Put back exactly what the last undo took."""


class SwitchGame(Command, frozen=True):
    """The other game's chips, draft and roll are kept for its return."""

    game: GameName


class NewScene(Command, frozen=True):
    """Cards: clear the stakes, lost opportunities, draft and result. Dice: back to round 1, with no boons held."""


class AddSeat(Command, frozen=True):
    """Add a seat at the end, named `Seat N` unless a name is given."""

    name: str | None = None


class RemoveSeat(Command, frozen=True):
    """Later seats move up by one."""

    seat: int


class SetAway(Command, frozen=True):
    seat: int
    away: bool


class RenameSeat(Command, frozen=True):
    seat: int
    name: str


class SetCharacter(Command, frozen=True):
    """Replace a seat's name, texture, pools, values and experiences at once. Injuries and held boons stay."""

    seat: int
    character: Character


class SetParty(Command, frozen=True):
    """Seat a whole party, as from a party file. Whoever keeps their name keeps their injuries and held boons.

    `foes` is the first kind of foe, and `more_foes` all the others. Either stays as it is unless given.
    """

    characters: tuple[Character, ...]
    foes: Character | None = None
    more_foes: tuple[Character, ...] | None = None


class ProposeRules(Command, frozen=True):
    """Put house rules to the table. `HouseRules()` proposes going back to the defaults."""

    rules: HouseRules


class AcceptRules(Command, frozen=True):
    pass


class RejectRules(Command, frozen=True):
    pass


class ChangeSettings(Command, frozen=True):
    """Change the settings that are given. Brightness is 1 to 100; rotation is 0, 90, 180 or 270."""

    tray_area: tuple[float, float, float, float] | None = None
    tray_rotation: int | None = None
    tray_swapped: bool | None = None
    brightness: int | None = None
    network: bool | None = None
    muted: bool | None = None
    camera_paused: bool | None = None
    tray_layout: TrayLayout | None = None


SetupCommand: TypeAlias = (
    SwitchGame
    | AddSeat
    | RemoveSeat
    | SetAway
    | RenameSeat
    | SetCharacter
    | SetParty
    | ProposeRules
    | AcceptRules
    | RejectRules
    | ChangeSettings
)
