"""The games that the box plays. Nothing else outside a game's folder asks which one is in play."""

from typing import TypeAlias

from device.games.cards import game as cards
from device.games.cards.commands import CardCommand
from device.games.dice import game as dice
from device.games.dice.commands import DiceCommand
from device.table.commands import NewScene, Redo, SetupCommand, Undo
from device.table.game import Game
from device.table.state import GameName, TableState

GAMES: dict[GameName, Game] = {"cards": cards, "dice": dice}

AnyCommand: TypeAlias = CardCommand | DiceCommand | SetupCommand | NewScene | Undo | Redo
"""What a command's JSON is decoded as."""


def in_play(state: TableState) -> Game:
    return GAMES[state.game]
