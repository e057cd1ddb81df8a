"""The dice game as the box sees it."""

from collections.abc import Iterator
from typing import get_args

from stakelight.games.dice import checks, ledger, lights, page, play, roles, upkeep, wording
from stakelight.games.dice.commands import DiceCommand
from stakelight.games.dice.party import DiceParty
from stakelight.games.dice.roller import DiceRoller
from stakelight.games.dice.screens import foes, menu
from stakelight.games.dice.screens.play import notice, screen
from stakelight.games.dice.state import DiceState
from stakelight.games.dice.story import taken_text
from stakelight.plugin import ThrowGame


class DicePlugin(ThrowGame[DiceState]):
    title, called = "Dice", "the dice game"
    state, commands, roller = DiceState, get_args(DiceCommand), DiceRoller
    party, flat, routes = DiceParty(), True, page.ROUTES
    minor = (*ThrowGame.minor, "ready")

    play = staticmethod(play.play)
    seat_for = staticmethod(roles.seat_for)
    shown = staticmethod(roles.shown)
    holdings = staticmethod(upkeep.holdings)
    follow_set_up = staticmethod(upkeep.follow_set_up)
    checked_rules = staticmethod(checks.checked_rules)
    rules_lines = staticmethod(wording.rules_lines)
    page = staticmethod(page.page)
    screen = staticmethod(screen)
    notice = staticmethod(notice)
    lights = staticmethod(lights.lights)
    menu = staticmethod(menu.menu)
    seat_keys = staticmethod(foes.seat_keys)

    def faults(self, state: DiceState) -> Iterator[str]:
        yield from (*upkeep.faults(state), *super().faults(state))

    def standing(self, state: DiceState, playing: bool) -> Iterator[str]:
        if playing:
            yield f"Round {state.round}. The {state.initiative} have the initiative."
        for seat in state.everyone.values():
            if seat.held:
                yield f"Boons held by {seat.name}: {len(seat.held)}"
        for who, own in ledger.fighters(state).items():
            if own.taken or own.down:
                yield f"{ledger.name_of(state, who)} has taken {taken_text(own)}{', and is down' * own.down}."
