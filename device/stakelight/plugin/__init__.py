"""All that a game needs to import. docs/add-a-game.md shows how to write one."""

from msgspec import Struct
from msgspec.structs import replace

from stakelight.core.checks import Checker
from stakelight.core.commands import Command, NewScene
from stakelight.core.errors import Malformed, Refused
from stakelight.core.events import Event, Face, Played, told
from stakelight.core.game import Party
from stakelight.core.routes import Download, Route, Viewer
from stakelight.core.state import Character, GameState, Seat, TableState
from stakelight.panel import icons, names
from stakelight.panel.canvas import Canvas
from stakelight.panel.game import Game
from stakelight.panel.strip import AMBER, BLUE, Lights, Paint
from stakelight.panel.view import BACK, UNDO, Context, Do, Focus, Key, Notice, View, choice, pause_key
from stakelight.throws.game import ThrowGame
from stakelight.throws.pending import Counted, Plan, Rolled, Roller
from stakelight.throws.questions import waiting
from stakelight.throws.waiting import SetWaitingThrows, ThrowState, set_waiting
from stakelight.vision.cards.events import Ask, Draw, Lanes, Swept
from stakelight.vision.dice.events import Throw
from stakelight.vision.readers import Job, Sighting
from stakelight.vision.types import Tray

__all__ = [
    "AMBER",
    "BACK",
    "BLUE",
    "UNDO",
    "Ask",
    "Canvas",
    "Character",
    "Checker",
    "Command",
    "Context",
    "Counted",
    "Do",
    "Download",
    "Draw",
    "Event",
    "Face",
    "Focus",
    "Game",
    "GameState",
    "Job",
    "Key",
    "Lanes",
    "Lights",
    "Malformed",
    "NewScene",
    "Notice",
    "Paint",
    "Party",
    "Plan",
    "Played",
    "Refused",
    "Rolled",
    "Roller",
    "Route",
    "Seat",
    "SetWaitingThrows",
    "Sighting",
    "Struct",
    "Swept",
    "TableState",
    "Throw",
    "ThrowGame",
    "ThrowState",
    "Tray",
    "View",
    "Viewer",
    "choice",
    "icons",
    "names",
    "pause_key",
    "replace",
    "set_waiting",
    "told",
    "waiting",
]
