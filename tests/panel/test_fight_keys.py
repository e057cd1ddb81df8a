"""A fight on the keys."""

import pytest

from stakelight.games import commands as c
from stakelight.games.dice.fighters import Who
from stakelight.games.dice.state import FOES
from tests.panel.reading import assert_shows, watching_for_clipping
from tests.panel.test_throws import EVEN
from tests.table.test_fight import tallies, to_act
from tools.gallery.desk import EIGHT, Desk
from tools.gallery.dice_scenes import desk, fight, throw


@pytest.mark.parametrize("dice", [EVEN, "d8:5 d6:1 d6:3", "d8:5 d6:6 d6:3"])
def test_a_target_takes_two_presses_whatever_is_left_to_spend(dice):
    box = fight().press("1").see(throw(dice)).press("minus 3")
    assert tallies(box.table) == {"Bandit 2": {"torso": 2}}
    assert_shows(box.screen(), "Bandit 2: Mag 2 torso")


def test_the_same_target_takes_none_and_a_miss_two():
    box = fight().press("1").see(throw(EVEN)).press("minus 3 *plus 1").see(throw(EVEN, 4))
    assert tallies(box.table) == {"Bandit 2": {"torso": 4}}
    assert tallies(box.press("minus 1").table) == {"Bandit 2": {"torso": 2}}
    assert tallies(box.press("undo plus plus").table) == {"Bandit 2": {"torso": 5}}


def test_an_ally_is_one_press_further():
    assert tallies(fight(c.Roll(0, 0, faces=(5, 3, 3))).press("minus minus 1").table) == {"Bo": {"torso": 2}}


def test_removing_a_kind_of_foe_says_what_would_go_and_asks():
    box = fight(c.AddFoe(), c.ChangeTally(Who(FOES, 2), 4)).press("*go minus 3 1 4")
    assert_shows(box.screen(), "a tally of 4")
    assert (len(box.table.playing.all_foes), len(box.press("1").table.playing.all_foes)) == (2, 1)


def test_carry_through_asks_for_the_neighbour():
    box = fight(c.PickTarget(0, Who(FOES, 2))).press("1").see(throw("d8:5 d6:1 d6:3")).press("3 2")
    assert tallies(box.table) == {"Bandit 2": {"torso": 2}, "Bandit 3": {None: 1}}


def test_the_gm_brings_foes_in_and_keeps_the_ledger_on_the_keys():
    box = desk().press("*go minus 4 1 1 1 1 *1 go")
    assert_shows(box.screen(), "To act: Ana, Bo, Cy, Zoë,")
    box.press("*go minus 4 2 plus plus minus 1 *go minus 4 4 2")
    assert (tallies(box.table), to_act(box.table)) == ({"Foes 1": {None: 1}}, ["Bo", "Cy", "Zoë", "Foes 2"])


def test_the_last_of_twenty_foes_with_a_long_name_can_be_told_apart_and_hit():
    name = "Watchman of the Harbourmaster"
    box = Desk(
        EIGHT, c.SwitchGame("dice"), c.RenameSeat(FOES, name), c.SetFoes(FOES, 20), c.Roll(0, 0, faces=(5, 3, 3))
    )
    for key in ("minus", "go", "go", "go", "3"):
        with watching_for_clipping() as cut:
            box.press(key).screen()
        assert [text for text in cut if text[-1].isdigit()] == []
    assert tallies(box.table) == {f"{name} 20": {"torso": 2}}
    assert_shows(box.screen(), "20: Mag 2")
