"""The dice game's keys in the menu."""

from dataclasses import replace

from stakelight.core.commands import NewScene
from stakelight.games.dice import commands
from stakelight.games.dice.roller import DiceRoller
from stakelight.games.dice.screens import fight, foes, play
from stakelight.games.dice.state import DiceState
from stakelight.panel.view import Do, Key, choice, pause_key
from stakelight.throws.questions import fix_roll


def menu(state: DiceState) -> list[Key]:
    swap = commands.SetInitiative("foes" if state.initiative == "players" else "players")
    return [
        choice("Scene", "New scene", Do(NewScene(), "all")),
        choice("Boons", "Held boons; narrate a boon", Do(open=play.boons)),
        choice("Init", f"Initiative to the {swap.side}", Do(swap, "all")),
        choice("Exp", "Add experience to this roll", Do(commands.ClaimExperience(), "all")),
        pause_key(state),
        choice("Fix", "Correct the last roll", replace(fix_roll(DiceRoller(state)), close="all")),
        choice("Foes", "Foes: add, remove", Do(open=foes.kinds)),
        choice("Fight", "The fight: tallies, who is down", Do(open=fight.everyone)),
    ]
