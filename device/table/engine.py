"""One command applied to one state, with no memory and no I/O."""

from random import Random

from device.rules.words import RuleError
from device.table import card_play, dice_play, set_up
from device.table import commands as c
from device.table.errors import Refused
from device.table.state import TableState


def step(state: TableState, command: c.Command, source: Random) -> tuple[TableState, str]:
    """The state after a command, and what happened in words. Undo and redo need a history, so they are the Table's."""
    try:
        if isinstance(command, c.CardCommand):
            if state.game != "cards":
                raise Refused("That is for the card game. Switch game first.")
            return card_play.play(state, command)
        if isinstance(command, c.DiceCommand):
            if state.game != "dice":
                raise Refused("That is for the dice game. Switch game first.")
            return dice_play.play(state, command, source)
        if isinstance(command, c.NewScene):
            return card_play.new_scene(state) if state.game == "cards" else dice_play.new_scene(state)
        if isinstance(command, c.SetupCommand):
            return set_up.play(state, command)
    except RuleError as error:
        raise Refused(str(error)) from None
    raise TypeError(f"{command!r} is not a command that the engine can apply")


def refusal(state: TableState, command: c.Command) -> str | None:
    """Why a command would be refused, or None if it would not."""
    try:
        if not isinstance(command, c.Undo | c.Redo):
            step(state, command, Random(0))
    except Refused as error:
        return str(error)
    return None
