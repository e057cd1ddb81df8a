"""The menu, the strip, and screens at their fullest."""

from dataclasses import replace

from msgspec import structs

from stakelight.core.table import Table
from stakelight.games import commands as c
from stakelight.games.cards.rules import SeatMark
from stakelight.panel import api
from stakelight.panel.api import Layer, Panel
from stakelight.panel.screens import menu
from stakelight.vision.cards.events import Draw
from stakelight.vision.lessons import Lesson
from tools.gallery.desk import EIGHT, FOUR, HOUSE, Desk, Scenes


def menus() -> Scenes:
    yield "In the card game", Desk().press("*go")
    yield "In the dice game", Desk(FOUR, c.SwitchGame("dice")).press("*go")
    yield "Second page", Desk().press("*go go")
    listing = Desk()
    listing.panel = Panel((*listing.panel.layers, Layer(menu.games)), listing.now)
    yield "The other games", listing
    yield "Third page", Desk().press("*go go go")
    yield "Seats", Desk(FOUR[:3], c.SetAway(1, True)).press("*go go 2")
    yield "One seat", Desk(FOUR, c.SwitchGame("dice")).press("*go go 2 1")
    yield "Remove a seat", Desk(FOUR, c.StartGame(), c.Injure(0), c.SwitchGame("dice")).press("*go go 2 1 4")
    yield "Delete a pool", Desk(FOUR, c.SwitchGame("dice")).press("*go go 2 1 3")
    yield "Rules are proposed", Desk().send(c.ProposeRules(HOUSE))
    yield "Accept or reject", Desk(FOUR, c.ProposeRules(HOUSE)).press("*go go 3")
    yield "Campaigns", Desk().press("*go go 4")
    yield "A new campaign", Desk().press("*go go 4 1")
    yield "Brightness", Desk().press("*go go go 1")
    yield "The tray", Desk().press("*go go go 2 1")
    taught = Desk()
    taught.table = Table(state=structs.replace(taught.table.state, lessons={"1": Lesson("logo", "d6:6")}))
    yield "Forget looks", taught.press("*go go go 2 go 1")
    yield "Phones", Desk().press("*go go go 3")
    yield "Pairing", Desk().press("*go go go 3 2")
    players = [Desk(EIGHT[2:6]) for _ in range(3)]
    for desk in players:
        desk.status = replace(desk.status, players=frozenset([desk.table.state.seats[1].id]))
        desk.press("*go go go 3 go 2")
    yield "Players' phones", players[0]
    yield "A seat's invitation", players[1].press("4")
    yield "A seat with a phone", players[2].press("2")
    yield "Forget phones", Desk().press("*go go go 3 4")
    yield "The hotspot", Desk().press("*go go go 3 go 1")
    yield "While the hotspot is on", Desk().press("*go go go 3 go 1 undo")
    yield "Shut down", Desk().press("*go go go 4")
    yield "Shutting down", Desk().press("*go go go 4 1")


def limits() -> Scenes:
    def crowd(*commands: c.Command) -> Desk:
        return Desk(EIGHT, c.ProposeRules(HOUSE), c.AcceptRules(), c.MoveChips(128, 999), *commands)

    def troubled(desk: Desk) -> Desk:
        desk.status = replace(desk.status, camera=False, strip=False, unsaved=True)
        return desk

    def pool(sides: tuple[int, ...]) -> Desk:
        return crowd(c.SwitchGame("dice")).send(c.Roll(0, dice=sides, texture="rampant"))

    yield "No camera, no strip, unsaved", troubled(crowd())
    yield "Eight players", crowd().press("1 2 go 1 4").see(Draw("10", "diamonds", "unsafe"))
    yield (
        "Their second page",
        crowd(c.SetAway(6, True), c.SetMarks((SeatMark(0), SeatMark(5, "critical", "unsafe")))).press("go"),
    )
    yield "A long house entry", crowd().press("2").see(Draw("Q", "clubs", "unsafe"))
    yield "Four seconds later", crowd().press("2").see(Draw("Q", "clubs", "unsafe")).wait(api.TURN_SECONDS)
    yield (
        "Five dice with a threshold",
        crowd(c.SwitchGame("dice")).send(
            c.Roll(1, dice=(4, 4, 100, 20, 8), faces=(1, 4, 100, 11, 5), texture="rampant")
        ),
    )
    yield "Ten dice", pool((4, 4, 6, 6, 8, 8, 10, 12, 20, 100))
    yield "Twenty dice", Desk(FOUR, c.SwitchGame("dice")).send(c.Roll(0, dice=(8, 6, 6, 10) * 5))
    yield "Twenty dice with a threshold", pool((4, 4, 6, 12, 100) * 4)


def strips() -> Scenes:
    def desk(*commands: c.Command) -> Desk:
        return Desk(FOUR, c.ChangeSettings(brightness=100), *commands)

    def rolled(*faces: int) -> Desk:
        return desk(c.SwitchGame("dice"), c.Roll(0, 0, faces=faces))

    yield "7 stakes and 6 on the dealer's stack", desk(c.MoveChips(7, 6))
    yield "Seats 1 and 3 marked as failed", desk(c.MoveChips(3, 2)).press("1 3")
    yield "A game: the stack is lost at the red LED", desk(c.StartGame(), c.PlaceBet(1))
    yield "Nearly lost", desk(c.StartGame(), c.MoveChips(-3, 6))
    yield "Nearly won", desk(c.StartGame(), c.MoveChips(-6, -6))
    yield "32 stakes, in fives", desk(c.MoveChips(32, 4))
    yield "Too many stakes to count", desk(c.MoveChips(400, 4))
    yield "3 boons to spend, players first", rolled(1, 1, 1)
    yield "2 complications to settle, foes first", rolled(8, 6, 6).press("4")
    yield (
        "2 held boons in their last round, and 1 fresh",
        rolled(1, 1, 3).press("*plus").send(c.Roll(1, 1, faces=(1, 5))).press("go"),
    )
