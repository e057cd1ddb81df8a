"""What can be asked of a table in any game, the same from buttons, camera and phone. Each game adds its own.

In JSON a command is an object whose `type` is its class name in snake case: `{"type": "move_chips", "stakes": 1}`.
"""

import re
from typing import ClassVar, Literal, TypeAlias

from msgspec import Struct

from stakelight.core.state import Character, HouseRules, TrayLayout


def _snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Command(Struct, frozen=True, tag=_snake_case, forbid_unknown_fields=True):
    """A game's command needs that game to be in play, unless it is for `any_time`.

    After one that `clears_tray`, the camera forgets what it has seen. One that `observes` only tells what lies on
    the table, whatever follows from that. In the `recap` it is a line, a heading, a move of the game's `counts`, or
    book-keeping that is no part of the story.
    """

    any_time: ClassVar[bool] = False
    clears_tray: ClassVar[bool] = False
    observes: ClassVar[bool] = False
    recap: ClassVar[Literal["line", "heading", "counts", "untold"]] = "line"

    @classmethod
    def kind(cls) -> str:
        return str(cls.__struct_config__.tag)


class Untold(Command, frozen=True):
    """Book-keeping, which is no part of the recap."""

    recap = "untold"


class Undo(Untold, frozen=True):
    """Take back the last step, unless the game has something to discard first."""


class Redo(Untold, frozen=True):
    """Put back exactly what the last undo took."""


class SwitchGame(Untold, frozen=True):
    """The other games' states are kept for their return."""

    game: str


class NewScene(Command, frozen=True):
    """Any game may list this among its commands, and says what it does."""

    recap = "heading"


class NewEvening(Command, frozen=True):
    """Any game may list this too. It begins an evening in the recap, so it is recorded even if it changes nothing."""


class AddSeat(Untold, frozen=True):
    """Add a seat at the end, named `Seat N` unless a name is given."""

    name: str | None = None


class RemoveSeat(Untold, frozen=True):
    """Later seats move up by one."""

    seat: int


class SetAway(Untold, frozen=True):
    seat: int
    away: bool


class RenameSeat(Untold, frozen=True):
    seat: int
    name: str


class SetCharacter(Untold, frozen=True):
    """Edit a seat's character in every game at once. Fields left out stay, and so does what play has done."""

    seat: int
    character: Character


class SetParty(Untold, frozen=True):
    """Seat a whole party, as from a party file. Whoever keeps their name keeps their seat. A game may add fields."""

    characters: tuple[Character, ...]


class ProposeRules(Untold, frozen=True):
    """Put house rules to the table. `HouseRules()` proposes going back to the defaults."""

    rules: HouseRules


class AcceptRules(Untold, frozen=True):
    pass


class RejectRules(Untold, frozen=True):
    pass


class ChangeSettings(Untold, frozen=True):
    """Change the settings that are given. Brightness is 1 to 100; rotation is 0, 90, 180 or 270."""

    tray_area: tuple[float, float, float, float] | None = None
    tray_rotation: int | None = None
    tray_swapped: bool | None = None
    brightness: int | None = None
    network: bool | None = None
    muted: bool | None = None
    camera_paused: bool | None = None
    tray_layout: TrayLayout | None = None


class ForgetLooks(Untold, frozen=True):
    """Forget every face and rank that answers have taught the camera."""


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
    | ForgetLooks
)
