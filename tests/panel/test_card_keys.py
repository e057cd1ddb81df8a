"""What is owed, bets, limbs and sheets on the keys, and in the lanes."""

import pytest

from stakelight.games import commands as c
from stakelight.games.cards.lanes.hands import totals_text
from stakelight.games.cards.progress import scene_won, total
from stakelight.games.cards.rules import CardRules
from stakelight.games.cards.sheet import Item, Sheet
from stakelight.panel import api
from stakelight.vision.cards.events import Draw
from tests.panel.reading import assert_shows
from tests.panel.test_lanes import answer, books, dealt, question
from tools.gallery.desk import FOUR, Desk
from tools.gallery.lane_scenes import DEALER, LaneDesk

HEARTS = Draw("2", "hearts", "safe")
BO_FAILS = (c.PlaceBet(1), c.ToggleFailed(1), c.Settle())


def game(*commands):
    return Desk(FOUR, c.StartGame(), *commands)


@pytest.mark.parametrize("commands", [(), (c.StartGame(),)])
@pytest.mark.parametrize("finished", [False, True])
def test_a_complication_is_still_owed_after_the_next_deal(commands, finished):
    desk = LaneDesk(*commands).deal(2, "10S").deal(DEALER, "# 8D").deal(2, "5C").reveal("10H").sweep()
    assert_shows(desk.screen(), "Draw, or hold to save" if commands else "Draw a card")
    desk.deal(1, "KS").deal(DEALER, "# 7D").deal(1, "QD")
    assert_shows(desk.screen(), "A card is owed")
    if finished:
        desk.reveal("JS")
    state = desk.see(HEARTS).table.playing
    assert ([seat.levels(vital=True) for seat in state.seats], total(state, "card")) == ([0, 1, 0, 0], 0)
    assert state.cards.actions == 1 + finished, "the card did not judge the hands that followed it"
    assert desk.panel.notice == "Bad Injury. Bo takes 1 vital level."


def test_an_owed_card_is_waived_by_minus_or_from_the_menu():
    assert total(game(*BO_FAILS).press("1 minus").table.playing, "card") == 0
    desk = game(*BO_FAILS, c.StartScene())
    assert_shows(desk.screen(), "Draw for Bo")
    assert total(desk.press("*go 4 1 3").table.playing, "card") == 0


def test_cards_dealt_on_after_the_winning_hand_risk_nothing():
    desk = LaneDesk(c.StartGame(), c.SetCount("stakes", 1)).deal(1, "KS").deal(DEALER, "# 7D").deal(1, "QD")
    desk.reveal("JS").sweep().deal(2, "10S").deal(DEALER, "# 8D").deal(2, "5C").reveal("10H")
    assert_shows(desk.screen(), "Scene won")
    state = desk.see(HEARTS).press("undo").table.playing
    assert (scene_won(state), state.seats[1].injuries) == (True, ())
    assert desk.press("go").table.playing.dealer_stack == 7


def test_what_was_left_behind_is_offered_on_go():
    won = c.SetCount("stakes", 1), c.PlaceBet(0), c.Settle(), c.CloseAction(), c.StartScene()
    assert game(*won).press("go 1 1").table.playing.dealer_stack == 7
    left = *[c.Injure(0, "guts")] * 3, c.NewCharacter(0)
    assert books(game(*left).press("go 1 1 2 2 go"))[0] == [7, 9, 7, 7]


def test_too_many_vital_levels_are_a_question_on_the_keys_and_the_phone():
    desk = game(*[c.Injure(0, vital=True)] * 10)
    assert question(desk) is None
    asked = question(desk.send(c.Injure(0, vital=True)))
    assert (asked.title, asked.answers) == ("Does Ana die?", ("Dies", "Spare"))
    assert answer(desk, "Dies").table.playing.seats[0].dead


@pytest.mark.parametrize("desk", [lambda: game().press("2 2"), lambda: dealt().press("2")])
def test_lowering_a_bet_takes_two_presses(desk):
    desk = desk().press("*2 minus")
    assert (desk.table.playing.cards.bet(1).bet, len(desk.panel.layers)) == (1, 1)


@pytest.mark.parametrize(
    ("suit", "limbs"), [("hearts", CardRules().vital_limbs), ("diamonds", CardRules().nonvital_limbs)]
)
def test_placing_a_level_on_any_limb_takes_two_presses(suit, limbs):
    for key, limb in zip(("1", "2", "3", "4", "minus", "plus"), limbs, strict=False):
        desk = game(*BO_FAILS).send(c.TakeCard(suit, "safe")).press(f"go {key}")
        assert (desk.table.playing.seats[1].on_limb(limb), len(desk.wait().press("1").panel.layers)) == (1, 1)


def test_the_keys_keep_a_sheet_name_a_rating_and_choose_an_item():
    desk = game(c.SetCharacter(0, Sheet("Ana", items=(Item("Rope"), Item("Lamp")))))
    desk.press("*1 go go 1 4 4 *undo 1").press("*1 go go 2 4").press("*1 go 1 2")
    state = desk.table.playing
    assert state.seats[0].character == Sheet("Ana", {"fight": 2}, (Item("Rope"), Item("Lamp", spent=True)))
    assert (state.cards.bet(0).rating, state.cards.bet(0).made_safe) == ("fight", True)


def test_a_dungeon_is_started_on_the_keys():
    cards = Desk().press("*go 4 3 go").table.playing.cards
    assert (cards.stack.name, cards.second.name, cards.second_chips) == ("Encounter", "Environment", 5)


def test_undo_takes_back_a_change_of_layout_and_no_other_setting():
    desk = game(c.ChangeSettings(tray_layout="lanes"), c.ChangeSettings(muted=True)).press("undo")
    state = desk.table.playing
    assert (state.settings.tray_layout, state.settings.muted, state.stakes) == ("halves", True, 8)
    assert desk.press("*undo").table.playing.settings.tray_layout == "lanes"


def test_a_total_is_not_run_into_a_name_or_the_next_sentence():
    desk = game(c.RenameSeat(0, "Seat 1"), c.SetCount("effort", 15, 0), *BO_FAILS).see(HEARTS)
    assert "Keys: 1 Seat 1: 15, 2 Bo 5" in api.words(desk.panel, desk.table.state, desk.status, desk.now)
    assert_shows(desk.screen(), "S1: 15")
    desk = dealt(c.RenameSeat(0, "Seat 1"))
    assert totals_text(desk.table.playing, desk.table.playing.deals[-1]) == "Dealer: 7+?, Seat 1: 20, Bo: 14"
    assert question(desk.sweep()).text.endswith("Bo: 14. Void gives the bets back.")


def test_a_card_can_be_given_to_the_success_that_a_quick_bet_overtook():
    desk = game(c.PlaceBet(0), c.Settle(), c.PlaceBet(1, 2)).see(Draw("2", "spades", "unsafe"))
    assert_shows(desk.screen(), "it is the last action's")
    state = desk.press("minus").table.playing
    assert (books(desk), state.cards.actions, state.cards.bet(1).bet) == (([7, 4, 6, 6], 8), 1, 2)


def test_a_new_scene_says_that_it_voids_hands_that_were_swept():
    assert dealt().sweep().table.execute(c.StartScene()).startswith("The swept hands are void.")
