"""The finer points of the keys, on a table in memory. Whole journeys are in tests/journeys."""

from dataclasses import replace

import pytest

from stakelight.games import commands as c
from stakelight.games.cards.rules import SeatMark
from stakelight.games.dice.rules import SIZES, Value
from stakelight.games.dice.state import FOES, DiceCharacter, Pool
from stakelight.panel import api
from stakelight.panel.status import NewCampaign
from stakelight.vision.cards.events import Ask, Draw, Present
from tests.panel.reading import assert_shows, key, shows
from tools.gallery.desk import EIGHT, FOUR, HEART, HOUSE, SPADE, Desk


def dice(*commands, names=FOUR):
    return Desk(names, c.SwitchGame("dice"), *commands)


def step(desk, button):
    return api.press(desk.panel, desk.table.state, desk.status, button, False, desk.now + 1)


@pytest.mark.parametrize("sides", SIZES)
def test_every_face_can_be_keyed_in_one_way(sides):
    desk = dice(c.SavePool(0, Pool("", (sides,)), 0)).press("1 minus 1")
    found, reached = [], [(desk.panel, 0)]
    while reached:
        desk.panel, presses = reached.pop()
        for after in (step(desk, button) for button in "1234"):
            if after.command:
                found.append((after.command.faces[0], presses + 1))
            elif after.panel.layers != desk.panel.layers:
                reached.append((after.panel, presses + 1))
    assert sorted(face for face, _ in found) == list(range(1, sides + 1))
    assert max(presses for _, presses in found) == {4: 1, 20: 3, 100: 4}.get(sides, 2)


def test_undo_steps_back_through_faces_and_built_dice():
    desk = dice().press("1 minus 1  2 4  1 undo undo  1 3  1 4  2 2")
    assert [die.face for die in desk.table.playing.roll.dice] == [3, 4, 6]
    assert dice().press("2 plus 1 4 undo 2 go").table.playing.roll.pool.dice == (4, 6)


def test_a_built_pool_takes_its_options_and_can_be_saved():
    desk = dice().press("2 plus 3 2 minus 3 3 *3 1 2 minus 4")
    assert desk.table.playing.seats[1].character.pools[3] == Pool("d8+d6", (8, 6), 2)
    assert_shows(desk.screen(), "Bo saves d8+d6", "Saved")
    roll = desk.press("go").table.playing.roll
    assert (roll.experience, roll.texture, roll.magnitude) == (True, "rampant", 2)
    assert desk.table.playing.seats[1].character.texture == "volatile"


def test_a_fifth_pool_goes_over_the_one_chosen():
    pools = dice().press("1 plus 4 plus 4 1 4 2").table.playing.seats[0].character.pools
    assert [pool.dice for pool in pools] == [(8, 6, 6), (10, 12), (12, 4), (10,)]


def test_a_texture_chosen_with_go_lasts_one_roll():
    state = dice().press("1 go go 1").table.playing
    assert (state.roll.texture, state.seats[0].character.texture) == ("tranquil", "volatile")


@pytest.mark.parametrize("keys", ["1 *1", "1 minus *1"])
def test_experience_is_checked_against_the_polarity_before_any_face_is_asked_for(keys):
    ana = DiceCharacter(
        "Ana", pools=(Pool("Lie", (8,), polarity="guile"),), values=(Value("Duty", ("force",), ("War",)),)
    )
    desk = dice(c.SetCharacter(0, ana)).press(keys)
    assert desk.table.playing.roll is None
    assert_shows(desk.screen(), "No experience fits guile.")


def test_held_boons_go_before_fresh_ones_and_after_complications():
    desk = dice(c.Roll(0, 0, faces=(1, 3, 3)), c.NextRound(), c.Roll(0, 0, faces=(1, 3, 3))).press("1 go")
    assert desk.table.playing.seats[0].held == (2,)
    desk.send(c.Roll(0, 0, faces=(8, 3, 3)))
    assert_shows(key(desk.screen(), 1), "Glance")
    assert_shows(key(desk.press("go *1").screen(), 1), "Heavy")
    state = desk.press("1").table.playing
    assert (state.seats[0].held, state.roll.hit.magnitude) == ((), 3)


def test_holding_an_option_narrates_and_minus_and_plus_set_magnitude():
    roll = dice(c.Roll(0, 0, faces=(1, 1, 3))).press("*1 plus plus minus").table.playing.roll
    assert ([spent.option for spent in roll.spent], roll.boons, roll.hit.magnitude) == (["narrated"], 1, 3)


def test_with_eight_seats_go_pages_and_the_foes_are_one_hold_away():
    desk = dice(c.SavePool(FOES, Pool("", (6,))), names=EIGHT)
    assert step(desk.press("go 4"), "1").command.seat == 7
    assert step(desk.press("undo *minus"), "1").command.seat == FOES


def test_with_eight_seats_go_pages_before_it_applies_and_the_keys_return_to_the_first_seats():
    desk = Desk(EIGHT).see(HEART).press("2 go 3")
    assert desk.table.playing.result is None
    assert desk.press("go").table.playing.result.failed == ("Жанна", "Wilhelmina")
    assert desk.press("1").table.playing.draft.marks == (SeatMark(0),)


def test_chip_keys_stay_chip_keys_while_a_card_waits():
    state = Desk().see(HEART).press("plus *plus").table.playing
    assert (state.stakes, state.dealer_stack, state.draft.waiting) == (1, 1, "nobody marked")


def test_a_joker_keeps_the_marks_and_the_next_card_takes_them():
    desk = Desk().press("3").see(Draw("JOKER", None, "safe"))
    assert_shows(desk.screen(), "Draw another", "Failed: Cy")
    assert desk.see(HEART).table.playing.result.failed == ("Cy",)


def test_a_joker_says_that_it_replaces_a_waiting_card():
    assert_shows(Desk().see(HEART).see(Draw("JOKER", None, "safe")).screen(), "Draw another", "It replaces 7♥")


def test_an_unreadable_card_names_its_cause_and_takes_a_suit():
    for cause, advice in (("too dark", "Too dark"), ("out of focus", "Out of focus"), ("glare", "Glare")):
        desk = Desk().see(Ask("unreadable", "unsafe", cause=cause))
        assert_shows(desk.screen(), "Can't read the card", advice)
        assert desk.press("4").table.playing.stakes == 1


def test_an_unreadable_card_on_the_line_takes_a_suit_and_then_a_half():
    desk = Desk().press("1").see(Ask("unreadable", None)).press("4")
    assert desk.table.playing.result is None
    assert desk.press("1").table.playing.result.effect.name == "Setback"


def test_laying_the_card_again_answers_the_question():
    desk = Desk().see(Ask("on the line", None, (SPADE,))).see(SPADE)
    assert desk.press("2").table.playing.draft.marks == (SeatMark(1),)
    assert desk.table.playing.stakes == 1


def test_a_card_taken_on_a_phone_answers_the_question_too():
    desk = Desk().see(Ask("same card", "unsafe", (SPADE,))).send(c.TakeCard("spades", "unsafe")).press("1")
    assert desk.table.playing.stakes == 1


def test_a_card_at_start_up_leaves_the_seat_keys_alone_and_is_offered_only_until_the_next():
    desk = Desk().see(Present((SPADE,))).press("1")
    assert desk.table.playing.draft.marks == (SeatMark(0),)
    assert not shows(desk.see(HEART).press("go").screen(), "K♠")


@pytest.mark.parametrize("sighting", [Present((SPADE,), after_gap=True), Ask("unseen", "unsafe", (SPADE,))])
def test_a_card_that_was_not_seen_to_land_counts_only_if_the_dealer_says_so(sighting):
    desk = Desk().see(sighting)
    assert shows(desk.screen(), "Count this card?") and desk.table.playing.draft.card is None
    assert desk.press("1").table.playing == Desk().see(SPADE).table.playing


def test_a_house_entry_can_be_picked_only_once_accepted():
    desk = Desk(FOUR, c.ProposeRules(HOUSE))
    assert desk.press("go go").table.playing.stakes == 0
    assert desk.press("*go go 3 1  go go 1").table.playing.stakes == 2


def test_sleep_closes_a_forgotten_menu_so_that_a_card_counts():
    desk = Desk().press("*go").wait(600).see(SPADE)
    assert desk.table.playing.stakes == 1


def test_a_question_outlasts_sleep_and_its_keys_only_wake():
    desk = Desk().see(Ask("same card", "unsafe", (SPADE,))).wait(600).press("1")
    assert desk.table.playing.stakes == 0
    assert desk.press("1").table.playing.stakes == 1


def test_zero_seconds_means_never():
    desk = Desk()
    status = replace(desk.status, dim_after=0, sleep_after=0)
    assert api.power(desk.panel, status, 1e9) == "on"
    assert api.next_change(desk.panel, desk.table.state, status, 1) is None


def test_dismissing_a_notice_undoes_nothing():
    desk = Desk().press("plus")
    desk.panel = api.notify(desk.panel, "The journal was damaged, and the newest backup has been restored.", desk.now)
    assert_shows(desk.wait(60).screen(), "The journal was damaged")
    assert desk.press("undo").table.playing.stakes == 1
    assert_shows(desk.press("undo").screen(), "Undone: Stakes +1")
    assert not shows(desk.wait().screen(), "Undone")


def test_a_screen_about_a_seat_closes_when_a_phone_moves_the_seats():
    desk = Desk().press("*go go 2 2").send(c.RemoveSeat(0)).press("4")
    assert len(desk.table.playing.seats) == 3


def test_turning_the_picture_keeps_the_tray_where_it_lies():
    desk = Desk(FOUR, c.ChangeSettings(tray_area=(0, 0, 0.5, 0.25))).press("*go go go 2 1")
    assert desk.table.state.settings.tray_area == (0.75, 0, 1, 0.5)
    settings = desk.press("1 1 1").table.state.settings
    assert (settings.tray_area, settings.tray_rotation) == ((0, 0, 0.5, 0.25), 0)


def test_a_new_campaign_gets_a_free_name():
    desk = Desk()
    desk.status = replace(desk.status, campaigns=("CAMPAIGN 3", "Campaign 4"))
    assert step(desk.press("*go go 4 1"), "1").request == NewCampaign("Campaign 5")


def test_the_pairing_code_shows_until_a_key_or_sleep():
    desk = Desk().press("*go go go 3 2")

    def showing(panel, later=1):
        return api.shows_code(panel, desk.table.state, desk.status, desk.now + later)

    assert showing(desk.panel)
    assert not showing(desk.panel, desk.status.sleep_after)
    assert not any(showing(step(desk, button).panel) for button in ("1", "undo", "minus", "go"))


@pytest.mark.parametrize("keys", ["*go go go 4", "*go go go 3 4"])
def test_a_double_press_neither_shuts_down_nor_forgets_phones(keys):
    assert step(Desk().press(keys), "4").request is None


@pytest.mark.parametrize("keys", ["*go 3", "*go go 4", "*go go 3", "*go go go 4", "*1"])
def test_go_goes_back_where_it_has_nothing_else_to_do(keys):
    desk = Desk().press(keys)
    depth = len(desk.panel.layers)
    assert_shows(desk.screen(), "GO back")
    assert len(desk.press("go").panel.layers) == depth - 1


def test_a_stray_go_drops_neither_a_question_nor_keyed_faces():
    asked = Desk().see(Ask("same card", "unsafe", (SPADE,)))
    for desk in (asked, dice().press("1 minus 1 2 1"), dice(names=("Ana",))):
        before = desk.screen()
        assert not shows(before, "GO back")
        assert desk.press("go").screen() == before


def test_a_reopened_pick_has_a_list_and_no_half():
    desk = Desk().press("go 4 4 undo")
    assert_shows(desk.screen(), "♠ list 2, reopened")
    assert_shows(desk.press("*go minus").screen(), "Setback", "[LIST 1]")


def test_a_reopened_house_entry_is_no_joker():
    desk = Desk(FOUR, c.ProposeRules(HOUSE), c.AcceptRules()).press("go go 1 undo")
    assert_shows(desk.screen(), "Alarm", "Picked, reopened")
    assert_shows(desk.see(SPADE).screen(), "It replaced the pick")


def test_changing_the_half_says_when_entered_positions_win():
    assert_shows(Desk().press("*1 minus 1").see(HEART).press("undo *go plus").screen(), "Entered positions win")


def test_who_failed_shows_once_marked_on_a_card_that_replaced_another():
    desk = Desk().see(HEART).see(Draw("2", "clubs", "safe"))
    assert_shows(desk.screen(), "It replaces 7♥")
    assert_shows(desk.press("2").screen(), "Failed: Bo")


def test_dice_added_in_any_order_are_grouped_and_keyed_in_as_shown():
    desk = dice().press("1 plus 2 3 2 1 3 undo")
    assert_shows(desk.screen(), "2d6+d8+d4")
    roll = desk.press("minus 4 go  1 1  1 2  2 4  3").table.playing.roll
    assert [(die.sides, die.face) for die in roll.dice] == [(6, 1), (6, 2), (8, 8), (4, 3)]


@pytest.mark.parametrize(
    ("faces", "keys", "notice"),
    [
        ((1, 1, 1), "1", "Heavy Hit: Magnitude 3"),
        ((1, 1, 1), "*1", "Narrated"),
        ((1, 1, 1), "2 3", "Targeted Hit: left arm"),
        ((1, 1, 1), "3 3 3", "Carry Through: hit too small"),
        ((1, 1, 1), "4 undo", "Undone: Shift Tempo"),
        ((8, 6, 6), "1 1 1", "Glancing Blow: still 0"),
        ((8, 3, 3), "2 1 *1 2 3", "The GM's location stands"),
    ],
)
def test_a_spend_says_what_it_bought(faces, keys, notice):
    earlier = [c.Roll(0, 0, faces=(1, 3, 3))] * (faces[0] == 8)
    assert_shows(dice(*earlier, c.Roll(0, 0, faces=faces)).press(keys).screen(), notice)


def test_a_location_is_not_asked_for_once_a_phone_has_rolled_again():
    desk = dice(c.Roll(0, 0, faces=(1, 3, 3))).press("2").send(c.Roll(1, 0, faces=(1, 3, 3)))
    assert_shows(desk.screen(), "Bo", "Heavy")


def test_holding_the_rest_turns_the_keys_back_to_the_first_seats():
    desk = dice(c.Roll(0, 0, faces=(1, 3, 3))).press("1 go undo go")
    assert_shows(key(desk.screen(), 2), "Bo")
