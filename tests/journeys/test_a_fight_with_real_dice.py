"""The dice game from camera frames: dice land in the drawn tray, and the real reader names them."""

import pytest

from stakelight.core import shapes
from stakelight.games import commands as c
from stakelight.games.dice.state import FOES, DiceCharacter, Pool
from tests.panel.reading import assert_shows, ends

PARTY = (
    DiceCharacter("Ana", pools=(Pool("Sword", (8, 6, 6), 2), Pool("Bow", (8, 12)))),
    DiceCharacter("Bo", "tranquil", (Pool("Axe", (8, 20), 3),)),
)
ANA, BO, BANDITS, OGRE = 1, 2, 3, 4


@pytest.fixture
def fight(make_box):
    box = make_box(camera=True)
    ogre = DiceCharacter("Ogre", "rampant", (Pool("Club", (8, 12), 4),))
    party = shapes.commands()["set_party"](characters=PARTY, foes=DiceCharacter("Bandits"), more_foes=(ogre,))
    box.execute(party, c.SwitchGame("dice"))
    box.watch()
    return box


def faces(box):
    return sorted(f"d{die.sides}:{die.face}" for die in box.state.roll.dice)


def roll(box, key, dice):
    """One press and a throw. Gives who rolled what, and their boons less their complications."""
    presses, results = box.presses, box.box.result_number
    box.tap(key)
    box.throw(*dice.split())
    assert (faces(box), box.get("/api/state")["question"]) == (sorted(dice.split()), None)
    assert (box.presses - presses, box.box.result_number - results) == (1, 1)
    made = box.state.roll
    return made.who, made.pool.name, made.boons - made.complications


def test_three_rounds_at_one_press_a_roll(fight):
    assert roll(fight, ANA, "d8:5 d6:1 d6:3") == ("Ana", "Sword", 1)
    fight.tap(1)
    assert_shows(fight.pixels(), "Magnitude 3, torso")
    assert roll(fight, BO, "d8:2 d20:14") == ("Bo", "Axe", 0)
    assert roll(fight, BANDITS, "d6:2 d6:4") == ("Bandits", "2d6", 1)
    fight.hold("plus")

    assert roll(fight, OGRE, "d8:3 d12:5") == ("Ogre", "Club", 1)
    fight.tap(3)
    assert (fight.state.roll.hit.carried, fight.state.seat(FOES).held) == (1, (1,))
    assert roll(fight, ANA, "d8:7 d12:4") == ("Ana", "Bow", -1)
    fight.tap(4)
    assert roll(fight, BO, "d8:4 d20:15") == ("Bo", "Axe", 0)
    fight.hold("plus")
    assert_shows(fight.pixels(), "Bandits loses 1 held boon")

    assert roll(fight, OGRE, "d8:4 d12:7") == ("Ogre", "Club", 0)
    assert roll(fight, ANA, "d8:1 d6:2 d6:4") == ("Ana", "Sword", 2)
    fight.tap("go")
    assert roll(fight, BO, "d8:3 d20:12") == ("Bo", "Axe", 0)
    assert (fight.state.round, fight.state.initiative, ends(fight.leds())) == (3, "foes", (0, 2))
    assert fight.presses == 9 + 4 + 2  # the rolls, what was done with their boons and complications, two new rounds


def test_a_rethrow_a_throw_out_of_turn_and_a_pause(fight):
    roll(fight, ANA, "d8:5 d6:3 d6:3")
    fight.throw_again([die.sides for die in fight.tray.dice.lying].index(8), 7)
    assert (faces(fight), fight.state.roll.complications, fight.presses) == (["d6:3", "d6:3", "d8:7"], 1, 1)
    fight.throw("d8:4", "d20:15")
    fight.tap("go", BO, "go")
    assert (faces(fight), fight.state.roll.who) == (["d20:15", "d8:4"], "Bo")

    fight.execute(c.ChangeSettings(camera_paused=True))
    fight.tap(ANA)
    fight.throw("d6:1", "d6:2")
    fight.execute(c.ChangeSettings(camera_paused=False))
    fight.watch()
    assert (fight.state.roll.who, fight.get("/api/state")["question"]) == ("Bo", None)
