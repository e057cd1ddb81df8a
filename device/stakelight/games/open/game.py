"""The open game as the box sees it."""

from collections.abc import Callable, Iterator, Mapping
from typing import get_args

from stakelight.games.open import checks, lights, page, play, wording
from stakelight.games.open.commands import OpenCommand
from stakelight.games.open.party import OpenParty
from stakelight.games.open.screens import cards, menu
from stakelight.games.open.screens.play import notice, screen
from stakelight.games.open.state import OpenState
from stakelight.games.open.throwing import OpenRoller
from stakelight.plugin import Do, Focus, Job, Sighting, ThrowGame


class OpenGame(ThrowGame[OpenState]):
    title, called = "Open", "the open game"
    state, commands, roller = OpenState, get_args(OpenCommand), OpenRoller
    party, routes, has_lanes = OpenParty(), page.ROUTES, True
    minor, observed = (*ThrowGame.minor, "up"), ("lanes",)

    seat_for = staticmethod(play.seat_for)
    play = staticmethod(play.play)
    page = staticmethod(page.page)
    standing = staticmethod(wording.standing)
    holdings = staticmethod(wording.holdings)
    screen = staticmethod(screen)
    notice = staticmethod(notice)
    lights = staticmethod(lights.lights)
    menu = staticmethod(menu.menu)

    def camera_job(self, state: OpenState) -> Job:
        return super().camera_job(state) if state.reads == "dice" else Job("cards", self.tray(state))

    def see(self, state: OpenState, sighting: Sighting, focus: Callable[[], Focus]) -> Do | None:
        if state.reads == "dice":
            return super().see(state, sighting, focus)
        return None if state.settings.camera_paused else cards.see(state, sighting)

    def named(self, state: OpenState) -> Mapping[int, str]:
        if state.last == "card" and state.card_seen is not None and state.deck.drawn:
            return {**super().named(state), state.card_seen: state.deck.drawn[-1].card.rank}
        return super().named(state)

    def faults(self, state: OpenState) -> Iterator[str]:
        yield from (*checks.faults(state), *super().faults(state))
