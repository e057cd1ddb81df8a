"""The games that the box plays. Nothing else outside a game's folder asks which one is in play."""

from typing import TypeAlias

from stakelight.core.commands import NewScene, Redo, SetupCommand, Undo
from stakelight.core.game import Game
from stakelight.core.state import GameName, TableState
from stakelight.games.cards import game as cards
from stakelight.games.cards.commands import CardCommand
from stakelight.games.dice import game as dice
from stakelight.games.dice.commands import DiceCommand

GAMES: dict[GameName, Game] = {"cards": cards, "dice": dice}

AnyCommand: TypeAlias = CardCommand | DiceCommand | SetupCommand | NewScene | Undo | Redo
"""What a command's JSON is decoded as."""


def in_play(state: TableState) -> Game:
    return GAMES[state.game]
