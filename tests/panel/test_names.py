"""However little room there is, the screen never leaves in doubt whom it means."""

import pytest

from stakelight.games import commands as c
from stakelight.games.dice.state import Pool
from stakelight.panel import api
from stakelight.vision.cards.events import Draw
from tests.panel.reading import assert_shows, key, shows
from tools.gallery.desk import FOUR, Desk

DISASTER = Draw("2", "hearts", "unsafe")


def said(desk):
    return api.words(desk.panel, desk.table.state, desk.status, desk.now)


@pytest.mark.parametrize(
    ("party", "labels"),
    [
        (("Captain Ana", "Captain Bo", "The Doctor", "Sir Kay of Anjou"), ("Ana", "Bo", "Doctor", "Kay")),
        (("Alexandra", "Alexander", "李小龙", "Σωκράτης"), ("Ale…dra", "Ale…der", "Seat 3", "Seat 4")),
    ],
)
@pytest.mark.parametrize("game", ["cards", "dice"])
def test_keys_tell_names_apart(party, labels, game):
    image = Desk(party, c.SwitchGame(game)).screen()
    for number, label in enumerate(labels, 1):
        assert_shows(key(image, number), label)


def test_keys_tell_pools_apart():
    pools = (c.SavePool(0, Pool(name, (8,)), index) for index, name in enumerate(("Long sword", "Long bow", "長槍")))
    image = Desk(FOUR, c.SwitchGame("dice"), *pools).press("1").screen()
    for number, label in enumerate(("sword", "bow", "d8"), 1):
        assert_shows(key(image, number), label)


@pytest.mark.parametrize(
    "keys",
    ["1", "1 go 2 3", "1 go 1 1 *go 4", "*1", "1 go 1 2 *go 3", "1 go 1 2 *go 3 1", "*1 4 3", "*go go 2", "*go go 2 1"],
)
def test_a_name_that_the_typeface_lacks_is_its_seat_in_the_card_game(keys):
    text = said(Desk(("李小龙", "Bo")).press(keys))
    assert "Seat 1" in text and "李" not in text


@pytest.mark.parametrize("keys", ["", "undo", "go 1", "go *1", "*plus", "*plus *plus"])
def test_a_name_that_the_typeface_lacks_is_its_seat_in_the_dice_game(keys):
    text = said(Desk(("李小龙", "Bo"), c.SwitchGame("dice"), c.Roll(0, 0, faces=(1, 3, 3))).press(keys))
    assert "Seat 1" in text and "李" not in text


def test_names_that_start_alike_become_seat_numbers():
    party = tuple(f"Alexandra{letter}" for letter in "abcdefgh")
    image = Desk(party).press("1 3 4").see(DISASTER).screen()
    assert_shows(image, "+2 vital: seats 1 3 4", "+1 vital: everyone else")


def test_numbered_seats_keep_their_numbers_when_one_leaves():
    desk = Desk(tuple(f"Seat {number}" for number in range(1, 9)), c.RemoveSeat(0)).press("1 2 3 4").see(DISASTER)
    assert_shows(desk.screen(), "+2 vital: seats 2 3 4 5")


def test_those_spared_are_not_among_everyone_else():
    party = tuple(f"Alexandra{letter}" for letter in "abcdefgh")
    image = Desk(party).press("1 2 3 4").see(Draw("2", "hearts", "safe")).screen()
    assert shows(image, "+1 vital: seats 1 2 3 4")


def test_a_brief_notice_is_not_cut_at_a_names_full_stop():
    desk = Desk(("Dr. Who (retired)", "Bo"), c.SwitchGame("dice"), c.Roll(0, dice=(8,))).press("undo")
    assert_shows(desk.screen(), "Undone: Who rolled d8")
