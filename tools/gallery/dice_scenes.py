"""The dice game's screens."""

from stakelight.games import commands as c
from stakelight.games.dice.fighters import Who
from stakelight.games.dice.state import FOES, Pool
from stakelight.vision.dice.events import Doubt, Guess, SeenDie, Throw
from tools.gallery.desk import FOUR, Desk, Scenes

_DOUBTS: dict[str, Doubt] = {"?": "unsure", "/": "cocked", "#": "hidden"}


def throw(text: str, first: int = 1, replaces: int | None = None, straggling: bool = False) -> Throw:
    """`d8:5 d6:3`, numbered from `first`. `d8?5,3` is unsure with two guesses, `d8/5` cocked, `d8#` hidden."""
    dice = []
    for place, term in enumerate(text.split()):
        size, mark, rest = term[1:].partition(next(letter for letter in term if letter in ":?/#"))
        faces, doubt = [int(face) for face in rest.split(",") if face], _DOUBTS.get(mark)
        guesses = tuple(Guess(int(size), face, 0.3) for face in faces if doubt)
        centre = 0.2 + place * 0.05, (0.4, 0.6, 0.45)[place % 3]
        face = None if doubt else faces[0]
        dice.append(SeenDie(int(size), face, centre=centre, guesses=guesses, doubt=doubt, number=first + place))
    return Throw(tuple(dice), replaces, straggling)


def desk(*commands: c.Command) -> Desk:
    return Desk(FOUR, c.SwitchGame("dice"), *commands)


def fight(*commands: c.Command) -> Desk:
    return desk(c.RenameSeat(FOES, "Bandit"), c.SetFoes(FOES, 3), *commands)


def dice() -> Scenes:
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
    yield "Counted by the player", desk().press("1 minus 1 plus")
    yield "A counted roll", desk().press("1 minus 1 plus 2")
    foes = c.AddFoe("Ogre"), c.AddFoe("Wolves")
    yield "Which foes roll", desk(*foes).press("*minus")
    yield "Kinds of foe", desk(*foes).press("*go minus 3")
    yield "Naming a kind", desk(*foes).press("*go minus 3 4")
    yield "One kind", desk(*foes).press("*go minus 3 2")

    hit = c.Roll(0, 0, faces=(5, 1, 3), target=Who(FOES, 2))
    yield "Bringing foes in", fight(*foes).press("*go minus 4 1")
    yield "Who has yet to act", fight(c.SetActed(Who(1)))
    yield "Who is hit", fight(c.Roll(0, 0, faces=(5, 1, 3))).press("minus")
    yield "A hit on a target", fight(hit)
    yield "The neighbour", fight(hit).press("3")
    yield "Who has acted", fight(hit).press("1").wait()
    yield "Magnitude in a fight", fight(hit).press("plus")
    yield "The ledger", fight(hit, c.SetDown(Who(FOES, 1))).press("*go minus 4")
    yield "One fighter", fight(hit).press("*go minus 4 3")


def throws() -> Scenes:
    def thrown(text: str, keys: str = "1") -> Desk:
        return desk().press(keys).see(throw(text))

    def owing() -> Desk:
        return thrown("d8:8 d6:3 d6:4").see(throw("d8:2 d10:5", 4))

    yield "A chosen pool", desk().press("1 minus 1").wait()
    yield "As it was read", thrown("d6:2 d8:5 d6:1")
    yield "A cocked die", thrown("d6:2 d12/9,4,11,7 d6:1 d8:5")
    yield "Its other faces", thrown("d20?12,17").press("minus")
    yield "Another kind", thrown("d10?6,9").press("*plus")
    yield "Not the chosen pool", thrown("d6:2 d8:5", "1 minus 1")
    yield "One short", thrown("d6:2 d8:5")
    yield "No pool fits", thrown("d6:2 d20:5")
    yield "The same roll again", thrown("d8:5 d10/3").see(throw("d8:2 d10:5", 4))
    yield "Only moved", desk().see(Throw((SeenDie(8, None, guesses=(Guess(8, 5, 0.9),), moved=True),)))
    yield "Too many dice", desk().see(Throw((SeenDie(8, None),), too_many=True))
    yield "Which pool", desk(c.SavePool(0, Pool("Dagger", (8, 6, 6)))).press("1").see(throw("d8:5 d6:3 d6:3"))
    yield "The base d8", thrown("d8:5 d8:8 d6:3", "*minus")
    yield "The d100", thrown("d100:40 d10:2 d10:7", "*minus")
    yield "No seat tapped", thrown("d8:5 d6:3 d6:3").see(throw("d8:2 d10:5", 4))
    yield "A second handful", thrown("d8:5 d6:3 d6:3").see(throw("d4:2", 4, straggling=True))
    yield "A throw waits", owing().wait()
    yield "Its turn", owing().press("go").wait()
    yield "Offered to another seat", owing().press("go 2").wait()
    yield "Correct a die", thrown("d6:2 d8:5 d6:1").press("*1")
    yield "One of many", thrown("d8:5 d20:7 d12:3 d10:4 d10:5 d6:3 d6:3 d4:3").press("1 *1")
    yield "Correct anything", thrown("d6:2 d8:5 d8:1").press("1 1 *go minus 2")
