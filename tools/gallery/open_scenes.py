"""The open game's screens."""

from stakelight.core.commands import ChangeSettings, Command, SwitchGame
from stakelight.games.open import commands as c
from stakelight.games.open.state import TABLE
from stakelight.vision.cards.events import Ask, Draw, Lane, LaneCard, Lanes
from tools.gallery.desk import EIGHT, FOUR, Desk, Scenes
from tools.gallery.dice_scenes import throw

ROLLS = (
    c.SaveRoll(0, "Attack", "d20+5 vs 15"),
    c.SaveRoll(0, "Advantage", "2d20kh1+5"),
    c.SaveRoll(0, "Damage", "3d6!+2"),
    c.SaveRoll(1, "Stealth", "d20+7"),
    c.SaveRoll(1, "Sleight of hand in the dark", "d20+4"),
    c.SaveRoll(2, "Pool", "Nd10>=8"),
    c.SaveRoll(TABLE, "Fate", "4dF"),
)
DEAL = Lanes(
    (
        Lane(),
        *(Lane((LaneCard(*card),)) for card in (("9", "clubs"), ("K", "hearts"), ("2", "spades"), ("K", "spades"))),
    )
)


def desk(*commands: Command, names: tuple[str, ...] = FOUR) -> Desk:
    return Desk(names, SwitchGame("open"), *ROLLS, *commands)


def open_game() -> Scenes:
    def cards(*commands: Command) -> Desk:
        return desk(c.SetTray("cards"), *commands)

    doom = c.SetCounter("Doom", 6, 2)
    yield "Ready", desk()
    yield "Any dice", desk().see(throw("d8:5 d6:3 d4:1"))
    yield "A percentile pair", desk(doom).see(throw("d100:40 d10:7"))
    yield "A seat is up", desk().see(throw("d6:2")).press("1")
    yield "Its rolls", desk().press("1 1")
    yield "A natural 20", desk().press("1").see(throw("d20:20"))
    yield "A number to beat", desk().press("1").see(throw("d20:9"))
    yield "Keeping the highest", desk().press("1").see(throw("d20:7 d20:18"))
    yield "Which roll", desk().press("2").see(throw("d20:12"))
    yield "A die explodes", desk().press("1").see(throw("d6:6 d6:2 d6:3"))
    yield "Or else", desk().press("1").see(throw("d6:6 d6:2 d6:3")).press("go")
    yield "A roll waits", desk().press("1").see(throw("d6:6 d6:2 d6:3")).see(throw("d12:11", 9))
    yield (
        "Counted successes",
        desk().press("3").see(throw(" ".join(f"d10:{face}" for face in (8, 3, 10, 1, 7, 9, 2, 2, 5)))),
    )
    yield "Fate dice", desk().see(throw("d6:1 d6:3 d6:5 d6:6"))
    yield "Long names and many dice", desk(doom, c.MakeRoll("40d100!", 0), names=EIGHT)
    yield "A card", cards().press("2").see(Draw("4", "clubs", "left")).see(Draw("Q", "hearts", "left"))
    yield "An unread card", cards().see(Ask("unreadable", "left"))
    yield "An unread rank", cards().see(Draw(None, "spades", "left"))
    yield "A card again", cards().see(Draw("4", "clubs", "left")).see(Draw("4", "clubs", "left"))
    yield (
        "Dealing for turns",
        cards(ChangeSettings(tray_layout="lanes")).see(Lanes((*DEAL.lanes[:3], Lane((LaneCard(None, None),))))),
    )
    yield "The order of turns", cards(ChangeSettings(tray_layout="lanes")).see(DEAL)
    yield "A roll in turn", cards(doom).see(DEAL).press("go *minus 2").see(throw("d8:3"))
    yield "Its menu", desk().press("*go")
    yield "The deck", desk().press("*go 3")
    yield "The counter", desk(doom).press("*go minus 1")
    yield "Are the dice fair", desk().press("1").see(throw("d20:7 d20:18 d6:1")).press("*go minus 2 1")


def open_strips() -> Scenes:
    bright = ChangeSettings(brightness=100)
    yield "A natural 20, and a counter at 2 of 6", desk(bright, c.SetCounter("Doom", 6, 2)).see(throw("d20:20"))
    yield "A natural 1", desk(bright).see(throw("d20:1"))
    yield "The number is beaten", desk(bright).press("1").see(throw("d20:12"))
    yield "Two more dice to throw", desk(bright).press("1").see(throw("d6:6 d6:6 d6:1"))
