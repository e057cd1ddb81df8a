"""All that a game needs to import. docs/add-a-game.md shows how to write one."""

from msgspec import Struct
from msgspec.structs import replace

from stakelight.core.checks import MAX_SEATS, STRICT, Checker, same_name
from stakelight.core.commands import Command, NewEvening, NewScene, Untold
from stakelight.core.errors import Malformed, Refused
from stakelight.core.events import Deed, Event, EventKind, Face, Played, told
from stakelight.core.game import Party
from stakelight.core.routes import Download, Route, Viewer
from stakelight.core.state import Character, GameState, Seat, TableState
from stakelight.panel import font, icons, names
from stakelight.panel.canvas import Canvas, Wording
from stakelight.panel.choices import one_press_each
from stakelight.panel.game import Dealt, Game
from stakelight.panel.strip import AMBER, BLUE, Lights, Paint
from stakelight.panel.view import BACK, UNDO, Context, Do, Focus, Key, Notice, View, choice, lanes_key, pause_key
from stakelight.throws.dice import KINDS, Thrown
from stakelight.throws.game import ThrowGame
from stakelight.throws.pending import Counted, Plan, Rolled, Roller
from stakelight.throws.questions import fix_roll, waiting
from stakelight.throws.waiting import SetWaitingThrows, ThrowState, set_waiting
from stakelight.vision.cards.events import Ask, Draw, Lanes, Present, Rank, Suit, Swept
from stakelight.vision.dice.events import Throw
from stakelight.vision.readers import Job, Sighting
from stakelight.vision.types import Tray

__all__ = [
    "AMBER",
    "BACK",
    "BLUE",
    "KINDS",
    "MAX_SEATS",
    "STRICT",
    "UNDO",
    "Ask",
    "Canvas",
    "Character",
    "Checker",
    "Command",
    "Context",
    "Counted",
    "Dealt",
    "Deed",
    "Do",
    "Download",
    "Draw",
    "Event",
    "EventKind",
    "Face",
    "Focus",
    "Game",
    "GameState",
    "Job",
    "Key",
    "Lanes",
    "Lights",
    "Malformed",
    "NewEvening",
    "NewScene",
    "Notice",
    "Paint",
    "Party",
    "Plan",
    "Played",
    "Present",
    "Rank",
    "Refused",
    "Rolled",
    "Roller",
    "Route",
    "Seat",
    "SetWaitingThrows",
    "Sighting",
    "Struct",
    "Suit",
    "Swept",
    "TableState",
    "Throw",
    "ThrowGame",
    "ThrowState",
    "Thrown",
    "Tray",
    "Untold",
    "View",
    "Viewer",
    "Wording",
    "choice",
    "fix_roll",
    "font",
    "icons",
    "lanes_key",
    "names",
    "one_press_each",
    "pause_key",
    "replace",
    "same_name",
    "set_waiting",
    "told",
    "waiting",
]
