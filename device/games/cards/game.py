"""The card game as the rest of the box sees it: a `device.table.game.Game`."""

from typing import get_args

from device.games.cards.camera import camera_job
from device.games.cards.commands import CardCommand
from device.games.cards.lights import lights
from device.games.cards.page import page
from device.games.cards.play import play
from device.games.cards.recap import standing
from device.games.cards.screens.menu import extra_seats, menu, seat_keys
from device.games.cards.screens.play import notice, screen
from device.games.cards.screens.questions import react
from device.games.cards.upkeep import discard, faults, follow_set_up, offer, undo_target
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

COUNTS = {"stakes": "Stakes", "dealer_stack": "Dealer's stack"}
TITLE = "card game"
COMMANDS: tuple[type[Command], ...] = get_args(CardCommand)
