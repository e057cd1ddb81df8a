"""What the box does when things happen out of order, from pins and camera frames to state, pixels and LEDs."""

import pytest

from stakelight.games import commands as c
from stakelight.games.cards.rules import SeatMark
from stakelight.games.cards.state import Draft
from stakelight.hardware.camera import FRAME_RATE
from stakelight.panel.icons import NO_CAMERA
from stakelight.sim import mats, tray
from tests.panel.reading import assert_shows, ends, large_suit, lit, lit_keys, red, shows
from tests.waiting import wait_until


def test_a_safe_card_with_a_failure_marked_applies_and_clears_the_marks(cards):
    cards.tap(2)
    cards.lay("7S", "safe")
    assert (cards.presses, cards.state.stakes, cards.state.draft) == (1, 1, Draft())
    assert_shows(cards.pixels(), "Setback", "Stakes +1")
    assert (lit_keys(cards.pixels()), lit(cards.leds())) == ([], [0])


def test_a_safe_card_with_nobody_marked_waits_for_seats_and_go(cards):
    cards.lay("7S", "safe")
    assert (cards.state.result, lit(cards.leds())) == (None, [])
    assert_shows(cards.pixels(), "Who failed?", "nobody marked", "GO apply")
    cards.tap(1, 2, 1)
    assert (cards.state.result, lit_keys(cards.pixels()), len(red(cards.leds()))) == (None, [2], 1)
    cards.tap("go")
    assert (cards.presses, cards.state.result.failed, lit(cards.leds())) == (4, ("Bo",), [0])
    assert_shows(cards.pixels(), "Setback")


def test_a_card_after_no_card_due_waits_and_undo_discards_it(cards):
    cards.hold(1)
    cards.tap("plus", 3)
    assert cards.state.draft.marks == (SeatMark(0, "critical", "unsafe"),)
    assert_shows(cards.pixels(), "No card due", "critical", "unsafe")
    cards.lay("7S", "unsafe")
    assert (cards.state.draft.waiting, large_suit(cards.pixels())) == ("no card due", "spades")
    assert_shows(cards.pixels(), "No card due")
    cards.tap("undo")
    assert (cards.presses, cards.state.draft, cards.state.result) == (4, Draft(), None)
    assert (large_suit(cards.pixels()), lit(cards.leds())) == (None, [])


def test_a_newer_card_replaces_a_waiting_one_with_a_notice(cards):
    cards.lay("7S", "safe")
    cards.lay("9H", "safe")
    assert (cards.state.draft.card.suit, large_suit(cards.pixels())) == ("hearts", "hearts")
    assert_shows(cards.pixels(), "It replaces 7♠")
    cards.lay("3S", "unsafe")
    assert (cards.presses, cards.state.stakes, ends(cards.leds())) == (0, 1, (1, 0))
    assert_shows(cards.pixels(), "Setback", "It replaced 9♥")


def test_undo_reopens_the_draft_and_marks_half_and_suit_can_all_change(cards):
    cards.tap(1)
    cards.lay("9H", "unsafe")
    cards.tap("undo")
    assert not any(seat.injuries for seat in cards.state.seats)
    assert_shows(cards.pixels(), "unsafe, reopened", "Failed: Ana")
    cards.tap(1, 4)
    cards.hold("go")
    cards.tap(4, "minus", "go")
    assert (cards.presses, cards.state.result.failed, cards.state.stakes) == (8, ("Di",), 1)
    assert_shows(cards.pixels(), "Setback")
    assert ends(cards.leds()) == (1, 0)


def test_a_second_undo_discards(cards):
    cards.lay("7S", "unsafe")
    cards.tap("undo", "undo")
    assert (cards.presses, cards.state.draft, cards.state.dealer_stack) == (2, Draft(), 0)
    assert (large_suit(cards.pixels()), lit(cards.leds())) == (None, [])


def test_entered_positions_win_against_the_half(cards):
    cards.hold(1)
    cards.tap("minus", 1)
    cards.lay("7S", "unsafe")
    assert (cards.presses, cards.state.stakes, cards.state.dealer_stack) == (3, 1, 0)
    assert_shows(cards.pixels(), "Setback", "Entered positions win")
    assert ends(cards.leds()) == (1, 0)


def test_a_joker_asks_for_another_card_and_keeps_the_marks(cards):
    cards.tap(3)
    cards.lay("JOKER", "unsafe")
    assert (cards.state.result, lit_keys(cards.pixels()), len(red(cards.leds()))) == (None, [3], 1)
    assert_shows(cards.pixels(), "Draw another", "Failed: Cy")
    cards.lay("4C", "unsafe")
    assert (cards.presses, cards.state.result.failed, lit(cards.leds())) == (1, ("Cy",), [0])


@pytest.mark.parametrize(("answer", "chips"), [(1, 2), (4, 1)])
def test_the_last_card_lifted_and_laid_again_asks(cards, answer, chips):
    cards.lay("7S", "unsafe")
    cards.lift("unsafe")
    cards.lay("7S", "unsafe")
    assert (cards.state.stakes, ends(cards.leds())) == (1, (1, 0))
    assert_shows(cards.pixels(), "Same card again", "Count", "Ignore")
    cards.tap(answer)
    assert (cards.presses, cards.state.stakes, ends(cards.leds())) == (1, chips, (chips, 0))
    assert_shows(cards.pixels(), "Setback")


@pytest.mark.parametrize(("answer", "chips", "then"), [(1, (1, 0), "Setback"), (2, (0, 1), "Danger Close")])
def test_a_card_on_the_dividing_line_asks(cards, monkeypatch, answer, chips, then):
    monkeypatch.setattr(cards.tray, "_spot", lambda half: tray.Placement(mats.WIDTH / 2, mats.HEIGHT / 2, 5))
    cards.tap(1)
    cards.lay("7S", "unsafe")
    assert (cards.state.result, ends(cards.leds()), large_suit(cards.pixels())) == (None, (0, 0), "spades")
    assert_shows(cards.pixels(), "Safe or unsafe?", "7♠ lies on the line.")
    cards.tap(answer)
    assert (cards.presses, (cards.state.stakes, cards.state.dealer_stack), ends(cards.leds())) == (2, chips, chips)
    assert_shows(cards.pixels(), then)


def test_two_cards_landing_together_ask(cards):
    cards.tray.deal_together("unsafe", "7S", "9H")
    cards.watch()
    assert (cards.state.result, lit(cards.leds())) == (None, [])
    assert_shows(cards.pixels(), "Which one counts?", "7♠", "9♥")
    cards.tap(1 if shows(cards.pixels(), "7♠ unsafe,") else 2)
    assert (cards.presses, cards.state.stakes, ends(cards.leds())) == (1, 1, (1, 0))


@pytest.mark.parametrize(("answer", "chips", "then"), [(1, 1, "Setback"), (4, 0, "New scene")])
def test_a_card_landing_with_a_menu_open_asks(cards, answer, chips, then):
    cards.hold("go")
    cards.lay("7S", "unsafe")
    assert (cards.state.result, lit(cards.leds())) == (None, [])
    assert_shows(cards.pixels(), "Count this card?")
    cards.tap(answer)
    assert (cards.presses, cards.state.stakes, ends(cards.leds())) == (2, chips, (chips, 0))
    assert_shows(cards.pixels(), then)


def lay_unseen(box):
    box.tray.deal("unsafe", "7S")
    while not box.tray.settled:
        box.film.count += 1
        box.tray.frame(box.film.count / FRAME_RATE)


def restart_around_a_card(box):
    box.stop()
    lay_unseen(box)
    box.start()


def reconnect_around_a_card(box):
    box.film.unplug()
    wait_until(lambda: shows(box.pixels(), NO_CAMERA), "the camera's sign")
    lay_unseen(box)
    box.film.plug_in()
    wait_until(lambda: not shows(box.pixels(), NO_CAMERA), "the camera's sign to go")
    box.watch()


@pytest.mark.parametrize(
    ("blink", "words", "keys"),
    [
        (restart_around_a_card, "In the tray, not counted: 7♠", ("go", 3)),
        (reconnect_around_a_card, "It was not seen to land", (1,)),
    ],
)
def test_a_card_that_was_already_there_counts_only_by_key(cards, blink, words, keys):
    blink(cards)
    assert (cards.state.result, lit(cards.leds())) == (None, [])
    assert_shows(cards.pixels(), words)
    cards.tap(*keys)
    assert (cards.presses, cards.state.stakes, ends(cards.leds())) == (len(keys), 1, (1, 0))
    assert_shows(cards.pixels(), "Setback")


def test_a_card_during_the_dice_game_is_ignored(cards):
    cards.execute(c.SwitchGame("dice"))
    before = cards.leds(), cards.pixels(), cards.state
    cards.lay("7S", "unsafe")
    assert (cards.leds(), cards.pixels(), cards.state) == before
    cards.execute(c.SwitchGame("cards"))
    cards.watch()
    assert (cards.presses, cards.state.dealer_stack) == (0, 0)


def fall_asleep(box):
    box.advance(box.status.sleep_after)
    assert box.pixels().getbbox() is None


def test_the_screen_dims_then_sleeps_and_a_card_wakes_it_and_counts(cards):
    cards.tap("plus")
    cards.pixels()
    bright = cards.mocks.oled.contrast
    cards.advance(cards.status.dim_after)
    assert shows(cards.pixels(), "stakes")
    assert cards.mocks.oled.contrast < bright
    fall_asleep(cards)
    assert lit(cards.leds()) == [0]
    cards.lay("7S", "unsafe")
    assert_shows(cards.pixels(), "Setback")
    assert (cards.mocks.oled.contrast, cards.state.stakes, ends(cards.leds())) == (bright, 2, (2, 0))


@pytest.mark.parametrize(
    ("how", "button", "chips", "marked"),
    [
        ("tap", 2, (1, 1), [2]),
        ("tap", "plus", (2, 1), []),
        ("hold", "minus", (1, 0), []),
        ("tap", "undo", (1, 1), []),
        ("tap", "go", (1, 1), []),
        ("hold", "go", (1, 1), []),
    ],
)
def test_asleep_seat_and_chip_keys_act_and_the_others_only_wake(keys, how, button, chips, marked):
    keys.execute(c.MoveChips(1, 1))
    fall_asleep(keys)
    getattr(keys, how)(button)
    assert (keys.presses, keys.state.stakes, keys.state.dealer_stack) == (1, *chips)
    assert_shows(keys.pixels(), "GO draw", "Ana")
    assert (lit_keys(keys.pixels()), ends(keys.leds())) == (marked, chips)


def test_asleep_a_spending_key_only_wakes(dice):
    dice.execute(c.Roll(0, 0, faces=(1, 3, 3)))
    fall_asleep(dice)
    dice.tap(1)
    assert (dice.state.roll.boons, ends(dice.leds())) == (1, (1, 0))
    assert_shows(dice.pixels(), "1 boon")


def test_marks_and_a_waiting_card_outlast_a_restart(cards):
    cards.lay("7S", "safe")
    cards.tap(2)
    before = cards.leds(), cards.pixels(), cards.state
    cards.restart()
    assert (cards.leds(), cards.pixels(), cards.state) == before
    cards.tap("go")
    assert (cards.presses, cards.state.stakes, cards.state.result.failed) == (2, 1, ("Bo",))


def test_a_half_spent_roll_outlasts_a_restart(dice):
    dice.execute(c.Roll(0, 0, faces=(1, 1, 3)))
    dice.tap(1)
    before = dice.leds(), dice.pixels(), dice.state
    dice.restart()
    assert (dice.leds(), dice.pixels(), dice.state) == before
    dice.tap(1)
    assert (dice.presses, ends(dice.leds())) == (2, (0, 0))
    assert_shows(dice.pixels(), "Magnitude 4")


def test_undo_takes_a_roll_back_and_redo_restores_the_same_faces(dice):
    empty = dice.leds(), dice.pixels()
    dice.tap(1, 2)
    rolled = dice.leds(), dice.pixels(), dice.state
    dice.tap("undo")
    assert (dice.leds(), dice.pixels(), dice.state.roll) == (*empty, None)
    assert [item.taken_back for item in dice.call(dice.table.history) if item.kind == "roll"] == [True]
    dice.hold("undo")
    assert (dice.leds(), dice.pixels(), dice.state, dice.presses) == (*rolled, 4)
    assert [item.kind for item in dice.call(dice.table.history)][:3] == ["redo", "undo", "roll"]


def test_undoing_a_spend_keeps_the_faces(dice):
    dice.execute(c.Roll(0, 0, faces=(1, 1, 3)))
    rolled = dice.leds(), dice.pixels(), dice.state
    dice.tap(1, "undo")
    assert (dice.leds(), dice.pixels(), dice.state) == rolled
