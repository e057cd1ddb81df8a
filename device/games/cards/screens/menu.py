"""The card game's keys in the menu."""

from device.games.cards import commands
from device.games.cards.screens import injuries
from device.panel.view import Do, Key, choice, pause_key
from device.table.commands import NewScene
from device.table.state import TableState


def menu(state: TableState) -> list[Key]:
    unplaced = sum(seat.unassigned(True) + seat.unassigned(False) for seat in state.seats)
    return [
        choice("Scene", "New scene", Do(NewScene(), "all")),
        choice("Shuffle", "The deck was shuffled", Do(commands.Shuffle(), "all")),
        choice("Injuries", f"Injuries: {unplaced} to place" if unplaced else "Injuries", Do(open=injuries.party)),
        choice("Lost", f"Lost opportunities: {len(state.lost)}", Do(open=injuries.lost)),
        pause_key(state),
    ]


def extra_seats(state: TableState) -> tuple[int, ...]:
    return ()


def seat_keys(state: TableState, number: int) -> tuple[Key, Key]:
    return Key(), Key()
