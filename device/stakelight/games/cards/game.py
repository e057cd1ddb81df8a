"""The card game as the box sees it."""

from collections.abc import Callable, Mapping
from typing import get_args

from stakelight.core.errors import Malformed
from stakelight.games.cards import checks, lights, page, play, players, recap, upkeep, wording
from stakelight.games.cards.commands import CardCommand
from stakelight.games.cards.lanes.hands import in_use, taught
from stakelight.games.cards.lanes.reading import as_command
from stakelight.games.cards.lanes_mat import lanes_pdf
from stakelight.games.cards.mat import PAPERS, mat_pdf
from stakelight.games.cards.party import CardParty
from stakelight.games.cards.rules import HALVES
from stakelight.games.cards.screens import menu, questions
from stakelight.games.cards.screens.play import notice, screen
from stakelight.games.cards.state import CardState
from stakelight.plugin import Do, Download, Focus, Game, Job, Lanes, Route, Sighting, Swept, Tray


def _mat(state: CardState, query: Mapping[str, str]) -> Download:
    paper = next((own for own in PAPERS if own == query.get("paper", "a4").lower()), None)
    if paper is None:
        raise Malformed(f"`paper` is {' or '.join(PAPERS)}.")
    layout, swapped = query.get("layout", "lanes").lower(), state.settings.tray_swapped
    if layout not in ("lanes", "halves"):
        raise Malformed("`layout` is lanes or halves.")
    names = [seat.name for seat in state.seats]
    pdf = lanes_pdf(names, paper, swapped=swapped) if layout == "lanes" else mat_pdf(paper, swapped=swapped)
    return Download(f"stakelight-{paper}.pdf", "application/pdf", pdf)


class CardPlugin(Game[CardState]):
    title, called = "Cards", "the card game"
    state, commands = CardState, get_args(CardCommand)
    flat, routes = True, (Route("mat", _mat),)
    draft, minor, observed = "draft", ("draft",), ("deals",)
    discarding = "The waiting card and its marks.", "The discarded card waits again."
    counts = {"stakes": "Stakes", "dealer_stack": "Dealer's stack"}  # noqa: RUF012

    party = CardParty()

    play = staticmethod(play.play)
    seat_for = staticmethod(players.seat_for)
    shown = staticmethod(players.shown)
    holdings = staticmethod(players.holdings)
    named = staticmethod(taught)
    follow_set_up = staticmethod(upkeep.follow_set_up)
    discard = staticmethod(upkeep.discard)
    undo_target = staticmethod(upkeep.undo_target)
    faults = staticmethod(upkeep.faults)
    checked_rules = staticmethod(checks.checked_rules)
    rules_lines = staticmethod(wording.rules_lines)
    entry_lines = staticmethod(wording.entry_lines)
    page = staticmethod(page.page)
    standing = staticmethod(recap.standing)
    screen = staticmethod(screen)
    notice = staticmethod(notice)
    lights = staticmethod(lights.lights)
    menu = staticmethod(menu.menu)

    def only_observes(self, changed: set[str]) -> bool:
        return changed - {"seen"} == {"deals"}

    def camera_job(self, state: CardState) -> Job:
        settings, lanes = state.settings, len(state.seats) if in_use(state) else 0
        return Job("cards", Tray(settings.tray_area, settings.tray_rotation, settings.tray_swapped, HALVES, lanes))

    def see(self, state: CardState, sighting: Sighting, focus: Callable[[], Focus]) -> Do | None:
        """Hands are followed whatever is open on the panel."""
        if not isinstance(sighting, Lanes | Swept):
            return questions.see(state, sighting, focus)
        command = as_command(state, sighting)
        return Do(command, present=() if isinstance(sighting, Swept) else None) if command else None
