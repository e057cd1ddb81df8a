"""What the panel remembers between presses. None of it outlives a restart: whatever must is in the table's state."""

from dataclasses import dataclass

from stakelight.core.commands import Command
from stakelight.core.state import TableState
from stakelight.panel.status import Request
from stakelight.panel.view import Screen
from stakelight.vision.cards.events import Draw
from stakelight.vision.readers import Sighting


@dataclass(frozen=True)
class Layer:
    """An open screen and its page of keys. A `question` was opened by the camera, at the time `opened`,
    perhaps `about` something that the table has not stored.
    """

    screen: Screen
    page: int = 0
    question: bool = False
    opened: float = 0.0
    about: Sighting | None = None


@dataclass(frozen=True)
class Panel:
    """`layers` starts with the play screen and ends with the one in view. Times are monotonic seconds.

    `notice` came with the last thing that happened, at `active`. A `brief` one shares the top line and goes by itself.
    `present` holds cards that lay in the tray when the camera started. `resting` puts the last result away once play
    has moved on. `before` is the table as it was until `moved`, when counts on the strip last changed.
    """

    layers: tuple[Layer, ...]
    active: float
    notice: str = ""
    brief: bool = False
    present: tuple[Draw, ...] = ()
    resting: bool = False
    before: TableState | None = None
    moved: float = 0.0


@dataclass(frozen=True)
class Reaction:
    """The panel after a press, and what the daemon is to do: first the command, then the request."""

    panel: Panel
    command: Command | None = None
    request: Request | None = None
