"""The card game as the rest of the box sees it: a `stakelight.core.game.Game`."""

from typing import get_args

from stakelight.core.commands import Command
from stakelight.games.cards.camera import camera_job
from stakelight.games.cards.commands import CardCommand
from stakelight.games.cards.lights import lights
from stakelight.games.cards.page import page
from stakelight.games.cards.play import play
from stakelight.games.cards.recap import standing
from stakelight.games.cards.screens.menu import extra_seats, menu, seat_keys
from stakelight.games.cards.screens.play import notice, screen
from stakelight.games.cards.screens.questions import react
from stakelight.games.cards.upkeep import discard, faults, follow_set_up, offer, undo_target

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
