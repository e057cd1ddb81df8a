"""The card game's screens from the first stack to the last scene."""

from stakelight.games import commands as c
from stakelight.games.cards.sheet import Item, Sheet
from stakelight.vision.cards.events import Draw, Moved
from tools.gallery.desk import EIGHT, FOUR, HEART, SPADE, Desk, Scenes


def _started(*commands: c.Command, names: tuple[str, ...] = FOUR) -> Desk:
    return Desk(names, c.StartGame(), *commands)


def game() -> Scenes:
    def failed() -> Desk:
        return _started().press("1 1 2 go 2 go")

    yield "Start a game", Desk().press("*go 4")
    yield "With two stacks", Desk().press("*go 4 1 1")
    yield "Everyone's effort", _started()
    yield "Bets", _started().press("1 1 2")
    yield "Who failed", _started().press("1 1 2 go 2")
    yield "A critical or a push", _started().press("1 1 2 go *1")
    yield "Paid out", failed()
    yield "Its complication", failed().see(HEART)
    yield "Place the levels", failed().see(HEART).press("go")
    yield "Overrule or save", failed().press("*2")
    yield "A save", failed().press("*2 1 3 3")
    yield "An item and more", failed().see(HEART).press("*2 go")
    yield "Prevented", failed().see(HEART).press("*2 go 1")
    yield "A card before the verdicts", _started().press("1 2").see(SPADE)
    yield "Forgot who failed", _started().press("1 2 go go").see(SPADE).press("2 go")
    yield "The card was moved", failed().see(HEART).see(Moved(Draw("7", "hearts", "unsafe")))
    yield "Six seats", _started(names=EIGHT[:6]).press("1 plus 2 2")
    yield "No effort", _started(c.SetCount("effort", 0, 1)).press("2")
    yield "Buying in", _started(c.SetCount("effort", 0, 1)).press("2 1 1")
    broken = (c.Injure(0, "blood"), c.Injure(0, "blood"), c.Injure(0, vital=True))
    yield "A level that kills", _started(*broken).press("go 2")
    yield "Death", _started(*broken).press("go 2 1")
    yield "Sharing out", _started(*broken).press("go 2 1 go 1 2")
    yield "A new character", _started(*broken).press("go 2 1 go 1 go 1")


def scenes() -> Scenes:
    def cleared(*commands: c.Command) -> Desk:
        return _started(c.SetCount("stakes", 2), c.Injure(1, "arms"), c.SetCount("effort", 2, 1), *commands).press(
            "1 1 go go"
        )

    def resting() -> Desk:
        return cleared().press("minus go").wait()

    def left_behind() -> Desk:
        return cleared(*[c.Injure(3, "guts")] * 3, c.NewCharacter(3)).send(c.StartScene()).wait()

    sheet = c.SetCharacter(
        0, Sheet("Ana", {"fight": 3, "move": 2, "deceive": 1}, (Item("Rope"), Item("Storm lantern")))
    )
    yield "The last chips", cleared()
    yield "Scene won", cleared().press("minus")
    yield "Won with a complication", cleared().see(Draw("2", "clubs", "unsafe"))
    yield "Downtime", resting()
    yield "One activity", resting().press("2")
    yield "Rest", resting().press("2 1")
    yield "Resting a limb", resting().press("2 1 1")
    yield "Heal", resting().press("1 2 plus")
    yield "Giving out the healing", resting().press("1 2 plus 2")
    yield "Scrounge", resting().press("3 3")
    yield "Halfway through", resting().press("3 3 1 2 1 3")
    yield "The next scene", resting().press("3 3 1 go")
    yield "Choosing its stack", Desk(FOUR, c.StartGame(8, "Escape", 5, "Pursuit")).press("*go 1 2")
    yield "A dungeon", Desk(FOUR).press("*go 4 3")
    yield "Game won", cleared(c.SetCount("dealer_stack", 1)).press("minus go")
    yield "Game lost", _started(c.SetCount("dealer_stack", 15)).press("1 go 1 go").see(SPADE)
    yield "Lowering a bet", _started().press("2 2 *2")
    yield "A card still owed", _started().press("2 go 2 go 1")
    yield "A card after the next bet", _started().press("1 go go 2").see(SPADE)
    yield "What is owed", left_behind().press("go")
    yield "Settle or waive", left_behind().press("go 1")
    yield "Sharing what was left", left_behind().press("go 1 1")
    yield "Too many levels", _started(*[c.Injure(0, vital=True)] * 12)
    yield "Correcting them", _started(*[c.Injure(0, vital=True)] * 12).press("2")
    yield "What the item is for", _started().press("2 go 2 go").see(SPADE).press("1 *1 go 1")
    yield "Naming a rating", _started(sheet).press("1 *1 go go 2 go")
    yield "Which item", _started(sheet).press("1 *1 go 1")
    yield "Ranks", _started(sheet).press("*1 go go 1 go")
    yield "The menu in a game", _started().press("*go")
    yield "Its last page", _started().press("*go minus")
    yield "The game's own menu", _started().press("*go 4")
    yield "Whose effort", _started().press("*go 2")
    yield "Set a count", _started().press("*go minus 2")
    yield "Its number", _started().press("*go minus 2 2")
    yield "Camera paused", _started().press("*go minus 1").wait()
