"""Setting up and tidying up from the box's own keys."""

from stakelight.games import commands as c
from stakelight.games.cards.state import Injury
from stakelight.panel.icons import NO_STRIP
from tests.panel.reading import assert_shows, ends, lit_keys, shows
from tests.waiting import wait_until
from tools.gallery.desk import HOUSE


def menu(box, *buttons):
    box.hold("go")
    box.tap(*buttons)


def test_a_new_box_plays_both_games_with_no_phone(box):
    box.tap(1, "go", 1, 4)
    assert_shows(box.pixels(), "Setback", "Seat 1")
    menu(box, "go", 1, 1)
    box.tap(2, 3, 2, "plus", 4, "go")
    assert (box.state.roll.who, box.state.roll.pool.dice) == ("Seat 2", (8, 6))
    assert [pool.name for pool in box.state.seats[1].character.pools] == ["d8+d6"]
    menu(box, "go", 1, 1)
    assert ends(box.leds()) == (1, 0)
    assert_shows(box.pixels(), "Setback")


def test_seats_are_added_marked_away_and_removed(keys):
    menu(keys, "go", 2, "go", 1, 2, 3, 4)
    assert len(keys.state.seats) == 8
    keys.tap("go", 2, 1, "undo", 3, 4, 1)
    assert keys.state.team == ("Ana", "Di", "Seat 5", "Seat 6", "Seat 7", "Seat 8")
    keys.tap("go", "go", 4, 3)
    assert [seat.levels(True) for seat in keys.state.seats] == [1, 0, 1, 1, 1, 1, 1]
    assert_shows(keys.pixels(), "Disaster", "+1 vital: everyone")


def test_injuries_are_placed_now_or_later_viewed_and_healed(keys):
    keys.tap(1, "go", 2, 2)
    keys.hold(1)
    keys.tap(4)
    assert_shows(keys.pixels(), "Ana: place 2 nonvital", "legs")
    keys.tap(4, 4)
    assert keys.state.seats[0].injuries == (Injury(False, "legs", 2),)
    keys.tap(2, 1)
    assert_shows(keys.pixels(), "legs: Scuffed")
    keys.tap("go")
    menu(keys, 3)
    assert lit_keys(keys.pixels()) == [2, 3, 4]
    keys.tap(3, 1)
    assert keys.state.seats[2].injuries == (Injury(False, "arms", 1),)


def test_a_lost_opportunity_is_listed_until_reopened(keys):
    keys.tap(2, 3, "go", 1, 1)
    menu(keys, 4)
    assert_shows(keys.pixels(), "Bo, Cy", "Reopen")
    keys.tap(1)
    assert keys.state.lost == ()
    assert_shows(keys.pixels(), "None this scene")


def test_after_a_shuffle_the_very_last_card_asks_and_one_press_counts_it(cards):
    cards.lay("7S", "unsafe")
    cards.sweep()
    menu(cards, 2)
    assert cards.state.seen == ()
    cards.lay("7S", "unsafe")
    assert cards.state.stakes == 1
    cards.tap(1)
    assert cards.state.stakes == 2


def test_swapping_the_halves_changes_where_a_card_counts(cards):
    menu(cards, "go", "go", 2, 2, "go")
    cards.watch()
    cards.lay("7S", "safe")
    assert cards.state.stakes == 1


def test_house_rules_wait_for_the_tables_yes(keys):
    keys.execute(c.ProposeRules(HOUSE))
    assert_shows(keys.pixels(), "House rules are proposed.")
    menu(keys, "go", 3)
    assert_shows(keys.pixels(), "Harbour nights", "A die succeeds on 5 or more")
    assert keys.state.rules != HOUSE
    keys.tap(1)
    assert_shows(keys.pixels(), "Rules accepted")
    keys.tap(1, "go", 2, 1)
    assert keys.state.result.effect.name == "The Whole Warehouse Catches Fire"


def test_campaigns_resume_where_they_stopped(keys):
    first = keys.status.campaign
    keys.tap("plus", "plus")
    menu(keys, "go", 4, 1, 1)
    assert (keys.status.campaign, ends(keys.leds())) == ("Campaign 2", (0, 0))
    menu(keys, "go", 4, 2 + keys.status.campaigns.index(first))
    assert (keys.status.campaign, ends(keys.leds())) == (first, (2, 0))
    assert_shows(keys.pixels(), "Ana")


def test_brightness_shows_on_the_strip_as_it_is_set(keys):
    menu(keys, "go", "go", 1)
    usual = keys.leds()[0]
    keys.tap("minus")
    assert 0 < keys.leds()[0][0] < usual[0]
    assert_shows(keys.pixels(), "20%")
    keys.tap("go")
    assert (keys.state.settings.brightness, ends(keys.leds())) == (20, (0, 0))


def test_pairing_shows_a_code_that_goes_with_its_screen(keys):
    menu(keys, "go", "go", 3, 2)
    offer = wait_until(lambda: keys.status.pairing, "a code")
    assert (offer.role, keys.state.settings.network) == ("gm", True)
    assert_shows(keys.pixels(), "Pair as GM", f"{offer.code[:3]} {offer.code[3:]}")
    keys.tap("undo", 1)
    assert (keys.status.pairing, keys.state.settings.network) == (None, False)


def test_shutting_down_asks_first(keys):
    menu(keys, "go", "go", 4)
    assert_shows(keys.pixels(), "Shut down?")
    keys.tap(4, 4)
    assert keys.power_offs == 0
    keys.tap(1)
    wait_until(lambda: keys.power_offs == 1, "the power-off")
    assert_shows(keys.pixels(), "Shutting down.")


def test_a_missing_strip_has_a_sign_until_it_is_back(keys):
    keys.mocks.strip.unplug()
    keys.tap("plus")
    wait_until(lambda: shows(keys.pixels(), NO_STRIP), "the sign")
    keys.mocks.strip.plug_in()
    wait_until(lambda: not shows(keys.pixels(), NO_STRIP), "the sign to go")
    assert ends(keys.leds()) == (1, 0)
