"""The dice game as the rest of the box sees it: a `device.table.game.Game`."""

from typing import get_args

from device.games.dice.camera import camera_job, react
from device.games.dice.commands import DiceCommand
from device.games.dice.lights import lights
from device.games.dice.page import page
from device.games.dice.play import play
from device.games.dice.recap import standing
from device.games.dice.screens.foes import extra_seats, seat_keys
from device.games.dice.screens.menu import menu
from device.games.dice.screens.play import notice, screen
from device.games.dice.upkeep import discard, faults, follow_set_up, offer, undo_target
from device.table.commands import Command

__all__ = [
    "COMMANDS",
    "COUNTS",
    "TITLE",
    "camera_job",
    "discard",
    "extra_seats",
    "faults",
    "follow_set_up",
    "lights",
    "menu",
    "notice",
    "offer",
    "page",
    "play",
    "react",
    "screen",
    "seat_keys",
    "standing",
    "undo_target",
]

COUNTS: dict[str, str] = {}
TITLE = "dice game"
COMMANDS: tuple[type[Command], ...] = get_args(DiceCommand)
