"""The menu. Its first page belongs to the game in play; the other two are the same in both."""

from device.panel.screens import dice, injuries, settings, setup
from device.panel.view import Box, Do, Key, View, choice
from device.table import commands
from device.table.state import Game, TableState


def main(box: Box) -> View:
    table = box.table
    other: Game = "dice" if table.game == "cards" else "cards"
    keys = [
        choice("Scene", "New scene", Do(commands.NewScene(), "all")),
        *(_cards(table) if table.game == "cards" else _dice(table)),
        choice(other.title(), f"Switch to {other}", Do(commands.SwitchGame(other), "all")),
        choice("Seats", "Seats: add, remove, away", Do(open=setup.seats)),
        choice(
            "Rules", "House rules" + ": proposed" * bool(table.proposed), Do(open=setup.rules), lit=bool(table.proposed)
        ),
        choice("Camp.", "Campaigns: new, switch", Do(open=setup.campaigns)),
        choice("Lights", "Brightness of the strip", Do(open=settings.brightness)),
        choice("Tray", "Tray: turn, swap halves", Do(open=settings.tray)),
        choice("Phones", "Network and phones", Do(open=settings.phones)),
        choice("Off", "Shut down", Do(open=settings.shut_down)),
    ]
    return View(top=(f"Menu {box.page + 1}/3   UNDO: back", f"Menu {box.page + 1}/3"), keys=keys)


def _cards(table: TableState) -> list[Key]:
    unplaced = sum(seat.unassigned(True) + seat.unassigned(False) for seat in table.seats)
    return [
        choice("Shuffle", "The deck was shuffled", Do(commands.Shuffle(), "all")),
        choice("Injuries", f"Injuries: {unplaced} to place" if unplaced else "Injuries", Do(open=injuries.party)),
        choice("Lost", f"Lost opportunities: {len(table.lost)}", Do(open=injuries.lost)),
    ]


def _dice(table: TableState) -> list[Key]:
    swap = commands.SetInitiative("foes" if table.initiative == "players" else "players")
    return [
        choice("Boons", "Held boons; narrate a boon", Do(open=dice.boons)),
        choice("Init", f"Initiative to the {swap.side}", Do(swap, "all")),
        choice("Exp", "Add experience to this roll", Do(commands.ClaimExperience(), "all")),
    ]
