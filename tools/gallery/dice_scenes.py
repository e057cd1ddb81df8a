"""The dice game's screens."""

from device.games import commands as c
from tools.gallery.desk import FOUR, Desk, Scenes


def dice() -> Scenes:
    def desk() -> Desk:
        return Desk(FOUR, c.SwitchGame("dice"))

    def rolled(*faces: int) -> Desk:
        return desk().send(c.Roll(0, 0, faces=faces))

    yield "A new round", desk()
    yield "Saved pools", desk().press("1")
    yield "Build a pool", desk().press("1 plus 3 2 2")
    yield "Its options", desk().press("1 plus 3 2 2 minus 1")
    yield "Save over a pool", desk().press("1 plus 4 plus 4 1 4")
    yield "Key in real dice", desk().press("1 minus 1 2 1")
    yield "Boons to spend", desk().send(c.Roll(0, 0, faces=(2, 1, 6), experience=True))
    yield "Complications to settle", rolled(8, 5, 3)
    yield "Pick a location", rolled(2, 1, 3).press("2")
    yield "All spent", rolled(2, 1, 1).press("1 3 4")
    yield "Boons held", rolled(2, 1, 3).press("go")
    yield "Their last round", rolled(2, 1, 3).press("go *plus").wait()
    yield "Spend a held boon", rolled(2, 1, 3).press("go *1")
    yield "Held boons on a new roll", rolled(2, 3, 3).press("go").send(c.Roll(0, 1, faces=(1, 5)))
    yield "They expire", rolled(2, 1, 3).press("go *plus *plus")
