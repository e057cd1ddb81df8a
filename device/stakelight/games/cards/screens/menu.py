"""The card game's keys in the menu."""

from functools import partial

from stakelight.core.commands import NewScene
from stakelight.games.cards import commands
from stakelight.games.cards.progress import owed as all_owed
from stakelight.games.cards.screens import counts, injuries, owed, scenes
from stakelight.games.cards.state import CardState
from stakelight.panel.view import Do, Key, choice, pause_key


def menu(state: CardState) -> list[Key]:
    """What is owed, or else lost, takes Game's place on the first page. Game is on the last page too."""
    playing = state.cards.stack is not None
    unplaced = sum(seat.unassigned(True) + seat.unassigned(False) for seat in state.seats if not seat.dead)
    game = choice("Game", "Game: new evening, end" if playing else "Start a game", Do(open=scenes.game))
    lost = choice("Lost", f"Lost opportunities: {len(state.lost)}", Do(open=injuries.lost))
    unsettled = sum(own.kind != "death" for own in all_owed(state))
    owing = choice("Owed", f"Owed: {unsettled} to settle", Do(open=owed.listing))
    shuffle = choice("Shuffle", "The deck was shuffled", Do(commands.Shuffle(), "all"))
    return [
        choice("Scene", "New scene", Do(open=scenes.next_scene) if playing else Do(NewScene(), "all")),
        choice("Effort", "Set someone's effort", Do(open=counts.whose_effort)) if playing else shuffle,
        choice("Injuries", f"Injuries: {unplaced} to place" if unplaced else "Injuries", Do(open=injuries.party)),
        owing if unsettled else lost if state.lost else game,
        pause_key(state),
        choice("Stakes", "Set the stakes", Do(open=partial(counts.screen, count="stakes"))),
        choice("Stack", "Set the dealer's stack", Do(open=partial(counts.screen, count="dealer_stack"))),
        game,
    ]
