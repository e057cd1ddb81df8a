"""The dice game as the rest of the box sees it: a `stakelight.core.game.Game`."""

from typing import get_args

from stakelight.core.commands import Command
from stakelight.games.dice.camera import camera_job, react
from stakelight.games.dice.commands import DiceCommand
from stakelight.games.dice.lights import lights
from stakelight.games.dice.page import page
from stakelight.games.dice.play import play
from stakelight.games.dice.recap import standing
from stakelight.games.dice.screens.foes import extra_seats, seat_keys
from stakelight.games.dice.screens.menu import menu
from stakelight.games.dice.screens.play import notice, screen
from stakelight.games.dice.upkeep import discard, faults, follow_set_up, offer, undo_target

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
