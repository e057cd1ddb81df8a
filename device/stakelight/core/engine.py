"""One command applied to one state, with no memory and no I/O."""

from random import Random

from stakelight.base.words import RuleError
from stakelight.core import set_up
from stakelight.core.commands import Command, NewScene, SetupCommand
from stakelight.core.errors import Refused
from stakelight.core.events import Played
from stakelight.core.state import TableState
from stakelight.games.registry import GAMES, in_play


def step(state: TableState, command: Command, source: Random) -> Played:
    """The state after a command, and what happened. Undo and redo need a history, so they are the Table's."""
    try:
        if isinstance(command, SetupCommand):
            return set_up.play(state, command)
        if isinstance(command, NewScene):
            return in_play(state).play(state, command, source)
        for game in GAMES.values():
            if isinstance(command, game.COMMANDS):
                if game is not in_play(state) and not command.any_time:
                    raise Refused(f"That is for the {game.TITLE}. Switch game first.")
                return game.play(state, command, source)
    except RuleError as error:
        raise Refused(str(error)) from None
    raise TypeError(f"{command!r} is in no game's union of commands. Add it to the one in its commands.py.")


def refusal(state: TableState, command: Command) -> str | None:
    """Why a command would be refused, or None if it would not."""
    try:
        step(state, command, Random(0))
    except Refused as error:
        return str(error)
    return None
