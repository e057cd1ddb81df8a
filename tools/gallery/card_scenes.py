"""The card game's screens when it only resolves complications."""

from stakelight.vision.cards.events import Ask, Draw, Present
from tools.gallery.desk import HEART, SPADE, Desk, Scenes


def cards() -> Scenes:
    yield "A new table", Desk()
    yield "Two failed", Desk().press("1 3")
    yield "Injuries", Desk().press("1 3").see(Draw("9", "hearts", "unsafe"))
    yield "A chip", Desk().see(SPADE)
    yield "A lost opportunity", Desk().press("2").see(Draw("A", "clubs", "safe"))
    yield "No effect", Desk().see(Draw("4", "hearts", "unsafe"))
    yield "A joker", Desk().press("2").see(Draw("JOKER", None, "safe"))
    yield "A card waits", Desk().see(HEART)
    yield "A newer card replaces it", Desk().see(HEART).see(Draw("10", "diamonds", "safe"))
    yield "Reopened by UNDO", Desk().see(SPADE).press("undo 4")
    yield "Discarded by a second UNDO", Desk().see(SPADE).press("undo undo")
    yield "Change suit or half", Desk().see(SPADE).press("undo *go 2")
    yield "A seat's outcome", Desk().press("*2")
    yield "With a position", Desk().press("*2 plus")
    yield "Mixed positions", Desk().press("*1 minus 1 *2 plus 2 *4 3")
    yield "No card due", Desk().press("*1 minus 2 *2 3")
    yield "A card when none is due", Desk().press("*1 minus 2").see(SPADE)
    yield "Entered positions win", Desk().press("*1 minus 1").see(SPADE)
    yield "Amend the last card", Desk().see(SPADE).press("2 go")
    yield "Draw or pick", Desk().press("1 go")
    yield "A drawn suit", Desk().press("1 go 1")
    yield "The dealer's pick", Desk().press("1 go 4")


def questions() -> Scenes:
    yield "Unreadable", Desk().see(Ask("unreadable", "unsafe", cause="glare"))
    yield "On the line", Desk().see(Ask("on the line", None, (SPADE,)))
    yield "The same card", Desk().see(Ask("same card", "unsafe", (SPADE,)))
    yield "Two cards", Desk().see(Ask("two cards", "unsafe", (SPADE, Draw("10", "clubs", "unsafe"))))
    yield "With a menu open", Desk().press("*go").see(SPADE)
    yield "In the tray at start-up", Desk().see(Present((SPADE,)))
    yield "Taking it", Desk().see(Present((SPADE,))).press("go")


def injuries() -> Scenes:
    def hurt() -> Desk:
        return Desk().press("1").see(Draw("2", "diamonds", "unsafe")).press("1").see(HEART).press("*go 3")

    yield "The party", hurt()
    yield "Place a level", hurt().press("1 2")
    yield "One character", hurt().press("1 2 1 4")
    yield "Heal", hurt().press("1 2 1 4 2")
    yield "Injure by hand", hurt().press("1 2 1 4 3")
    yield "Lost opportunities", Desk().press("2 3").see(Draw("A", "clubs", "safe")).press("*go 4")
