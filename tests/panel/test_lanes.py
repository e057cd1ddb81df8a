"""The lanes at a real table, from what the camera reports to the books and the screen."""

import pytest

from stakelight.core.errors import Outdated, Refused
from stakelight.games import commands as c
from stakelight.games.cards.commands import DealtCard, DealtHand
from stakelight.games.cards.draft import suits_remaining
from stakelight.games.cards.page import page
from stakelight.games.cards.rules import CardRules
from stakelight.panel import api
from stakelight.vision.cards.events import Ask, Draw, Lane, Lanes
from stakelight.web.recap import recap
from tests.panel.reading import assert_shows
from tools.gallery.desk import EIGHT
from tools.gallery.lane_scenes import DEALER, LaneDesk
from tools.house import HouseRules

SETBACK = Draw("2", "spades", "safe")


def dealt(*commands, game=True):
    """Ana has 20 and Bo 14, against a 7."""
    desk = LaneDesk(*[c.StartGame()] * game, *commands)
    return desk.deal(1, "KS").deal(2, "9C").deal(DEALER, "# 7D").deal(1, "QD").deal(2, "5H")


def judged(*commands):
    return dealt(*commands).reveal("JS")


def books(desk):
    state = desk.table.playing
    return [seat.effort for seat in state.seats], state.stakes


BEFORE, DEALT, PAID = ([6, 6, 6, 6], 8), ([5, 5, 6, 6], 8), ([7, 5, 6, 6], 7)


def outcomes(desk):
    showdown = desk.table.playing.cards.showdown
    return {hand.seat: hand.outcome for hand in showdown.hands} if showdown else None


def question(desk):
    return api.open_question(desk.panel, desk.table.state, desk.status, desk.now)


def answer(desk, text):
    asked = question(desk)
    return desk._take(
        api.answer(desk.panel, desk.table.state, desk.status, asked.id, asked.answers.index(text), desk.now)
    )


def house(**rules):
    return c.ProposeRules(HouseRules(cards=CardRules(**rules))), c.AcceptRules()


def test_a_card_bets_one_and_totals_grow():
    desk = LaneDesk(c.StartGame()).deal(2, "AS")
    assert books(desk) == ([6, 5, 6, 6], 8)
    assert_shows(desk.screen(), "11", "bet 1")
    assert_shows(desk.deal(2, "5D VH").screen(), "16")
    assert books(desk) == ([6, 5, 6, 6], 8)


def test_the_dealer_finishing_pays_out_and_says_whether_to_draw():
    desk = dealt().reveal("5S")
    assert (books(desk), outcomes(desk)) == (DEALT, None)
    desk.deal(DEALER, "6S")
    assert (books(desk), outcomes(desk)) == (PAID, {0: "success", 1: "fail"})
    assert_shows(desk.screen(), "Dealer 18", "Draw a card", "won 1", "fail")
    assert books(desk.see(SETBACK).sweep()) == ([7, 5, 6, 6], 8)


def test_seat_keys_raise_before_and_during_the_hand_within_the_stakes():
    desk = LaneDesk(c.StartGame(3)).press("1 1").deal(1, "KS QD").deal(2, "9C").press("2 2 2")
    assert [hand.bet for hand in desk.table.playing.cards.bets] == [2, 3]
    assert "at most the stakes" in desk.panel.notice


def test_everyone_bust_needs_no_reveal():
    assert outcomes(dealt().deal(1, "5S").deal(2, "KH")) == {0: "fail", 1: "fail"}
    waiting = dealt(*house(both_bust="push")).deal(1, "5S").deal(2, "KH")
    assert outcomes(waiting) is None
    assert outcomes(waiting.reveal("9S 8S")) == {0: "push", 1: "push"}


def test_a_face_down_card_holds_the_verdict_and_asks_nothing():
    desk = dealt().deal(DEALER, "JS")
    assert (outcomes(desk), question(desk)) == (None, None)
    assert books(desk.take(DEALER, "#")) == PAID


def test_go_judges_a_dealer_who_stands_short_and_never_a_hidden_one():
    assert books(dealt().reveal("8S").press("go")) == PAID
    desk = dealt().press("go go")
    assert (books(desk), outcomes(desk)) == (DEALT, None)
    assert books(desk.press("go 2 2 go")) == PAID  # key in: Bo failed


@pytest.mark.parametrize("settler", [c.TakeCard("spades", "safe"), c.PickEntry(1, "spades")])
def test_a_complication_settles_the_open_hands_first(settler):
    desk = dealt().reveal("8S").send(settler)
    assert (books(desk), desk.table.playing.result.failed) == (([7, 5, 6, 6], 8), ("Bo",))
    assert books(desk.deal(DEALER, "KH")) == ([7, 5, 6, 6], 8)


def test_a_complication_that_comes_before_the_reveal_waits_for_it():
    desk = dealt().see(Draw("2", "clubs", "unsafe"))
    assert desk.table.playing.result is None
    assert desk.reveal("JS").table.playing.result.effect.name == "Lost Progress"


def test_a_complication_is_the_judged_hands_though_the_next_bets_are_out():
    desk = judged().press("3 3").see(Draw("2", "hearts", "safe"))
    assert (desk.table.playing.result.failed, books(desk)) == (("Bo",), ([7, 5, 4, 6], 7))
    assert_shows(desk.screen(), "Bad Injury")
    assert desk.sweep().deal(3, "2D").table.playing.cards.bet(2).bet == 2


def test_a_complication_that_rested_in_a_lane_is_no_hit():
    desk = judged().deal(1, "2S")
    assert outcomes(desk)[0] == "fail"
    assert books(desk.take(1, "2S").see(SETBACK)) == ([7, 5, 6, 6], 8)


def test_a_card_that_was_not_due_goes_with_the_next_deal():
    desk = judged().send(c.Overrule(1, "push")).see(SETBACK).sweep()
    assert desk.table.playing.draft.card
    assert desk.deal(1, "2C").table.playing.draft.card is None


@pytest.mark.parametrize("desk", [lambda: dealt(game=False), lambda: dealt(c.SetCount("stakes", 0))])
def test_hands_are_judged_with_nothing_to_bet_on(desk):
    desk = desk()
    before = books(desk)
    desk.press("1").reveal("JS")
    assert (books(desk), outcomes(desk)) == (before, {0: "success", 1: "fail"})
    assert desk.see(Draw("2", "hearts", "safe")).table.playing.result.failed == ("Bo",)
    assert desk.press("*1 1").table.playing.result.failed == ("Ana", "Bo")


def test_an_unread_rank_is_asked_and_never_totalled():
    desk = dealt().deal(2, "?H").reveal("JS")
    assert (outcomes(desk), page(desk.table.playing).lanes.lanes[2].total) == (None, None)
    assert outcomes(desk.press("go go").restart()) is None
    assert outcomes(desk.press("2 3"))[1] == "success"  # a 6
    assert outcomes(answer(desk.press("undo"), "3"))[1] == "push"


def test_a_named_rank_stays_with_its_card():
    desk = answer(dealt().deal(2, "?H"), "6").deal(1, "AC")
    assert page(desk.table.playing).lanes.lanes[2].total == 20
    assert question(desk.take(2, "?H").deal(2, "?H")).title == "Which rank?"


def test_a_card_that_is_read_at_last_answers_its_own_question():
    desk = dealt().deal(2, "?H").reveal("JS")
    desk.lying[2][-1] = "7H"
    assert outcomes(desk.look())[1] == "success"


def test_something_that_is_no_card_bets_nothing():
    assert books(dealt().deal(4, "?").reveal("JS").press("go 2")) == PAID


def test_a_joker_counts_nothing_and_asks_for_another():
    desk = dealt().deal(2, "JOKER").reveal("JS")
    assert outcomes(desk) is None
    assert outcomes(desk.deal(2, "4C"))[1] == "success"
    assert outcomes(LaneDesk().deal(1, "AS JOKER VH").deal(DEALER, "JOKER 9S 9D")) == {0: "critical"}


def test_no_effort_asks_and_buying_in_bets():
    desk = dealt(c.SetCount("effort", 0, 0)).reveal("JS")
    assert (question(desk).title, outcomes(desk)) == ("Buy in?", None)
    assert books(desk.press("1 1 2 3")) == PAID
    assert books(answer(judged(c.SetCount("effort", 0, 0)), "No bet")) == ([0, 5, 6, 6], 8)


def test_an_absent_seat_is_asked_about():
    assert books(answer(judged(c.SetAway(0, True)), "Deal in")) == PAID
    assert outcomes(answer(judged(c.SetAway(0, True)), "Leave out")) == {1: "fail"}
    dead = [c.Injure(0, "blood")] * 3
    assert outcomes(answer(judged(*dead), "Leave out")) == {1: "fail"}
    assert books(answer(judged(*dead), "New character")) == PAID


def test_a_dealer_who_finishes_first_is_judged_again_at_each_hit():
    desk = LaneDesk(c.StartGame()).deal(DEALER, "7D JS").deal(1, "KS QD").press("2 2").deal(2, "9C 5H")
    assert books(desk) == ([7, 4, 6, 6], 7)
    desk.press("2").deal(2, "6H")  # doubled, and now 20
    assert (books(desk), desk.table.playing.cards.actions) == (([7, 9, 6, 6], 4), 1)
    assert books(desk.deal(2, "KH")) == ([7, 3, 6, 6], 7)
    assert books(desk.deal(3, "AH VC")) == ([7, 3, 8, 6], 5)


def test_a_late_hit_leaves_other_seats_overruled():
    desk = judged().press("*1 4").deal(2, "7H")
    assert outcomes(desk) == {0: "push", 1: "success"}


def test_a_misdeal_is_taken_back():
    desk = dealt().deal(3, "2C").take(3, "2C")
    assert books(desk) == DEALT
    assert books(desk.deal(2, "KH").take(2, "KH").reveal("JS")) == PAID
    assert books(dealt().deal(3, "2C 3C").take(3, "2C 3C").reveal("JS")) == PAID
    lone = LaneDesk(c.StartGame()).deal(1, "2C").sweep()
    assert (books(lone), question(lone)) == (BEFORE, None)


def test_a_hand_moved_to_the_next_lane_takes_its_bet_along():
    desk = dealt()
    desk.lying[2:4] = [[], desk.lying[2]]
    assert books(desk.look().reveal("JS")) == ([7, 6, 5, 6], 7)


def test_a_bet_with_no_cards_waits_for_go_and_comes_back():
    desk = judged(c.PlaceBet(3, 2))
    assert outcomes(desk) is None
    assert books(desk.press("go")) == PAID


@pytest.mark.parametrize("steps", [["9C 5H KH"], ["KH", "5H", "9C"]])
def test_a_bust_hand_that_is_collected_early_still_fails(steps):
    desk = dealt().deal(2, "KH")
    for cards in steps:
        desk.take(2, cards)
    assert (books(desk.reveal("6S 9S")), outcomes(desk)) == (PAID, {0: "success", 1: "fail"})


def test_a_slow_sweep_neither_unjudges_nor_pays_twice():
    desk = judged()
    desk.take(1, "QD").take(DEALER, "JS")
    desk.lying[1:4] = [[], [], ["KS", "9C", "5H"]]
    assert books(desk.look()) == books(desk.take(3, "KS").sweep()) == PAID
    assert (question(desk), desk.table.playing.cards.actions) == (None, 1)


def test_a_card_left_behind_by_the_sweep_is_not_in_the_next_hand():
    desk = judged().see(SETBACK)
    desk.lying = [[], [], ["5H"], [], []]
    desk.look().deal(1, "2C").deal(DEALER, "# 8D").deal(1, "3C").reveal("9D")
    assert outcomes(desk) == {0: "fail"}


def test_a_sweep_before_the_verdict_asks_and_keeps_the_whole_hands():
    def swept():
        return dealt().reveal("8S").take(1, "QD").take(DEALER, "7D 8S").sweep().restart()

    assert (books(swept()), question(swept()).answers) == (DEALT, ("Judge", "Key in", "Void"))
    assert books(answer(swept(), "Judge")) == PAID
    assert books(answer(swept(), "Void")) == BEFORE
    assert books(swept().press("2 go")) == PAID  # key in, starting from what the cards said
    assert "Judge" not in question(dealt().sweep()).answers


def test_dealing_on_past_that_question_loses_neither_hand():
    desk = dealt().reveal("8S").sweep().deal(3, "2C 3C").deal(DEALER, "# 9D").reveal("9H")
    desk.see(Draw("2", "hearts", "safe")).sweep()
    assert books(desk) == DEALT
    assert (books(answer(desk, "Judge")), desk.table.playing.result.failed) == (([7, 5, 5, 6], 7), ("Cy",))


def test_a_restart_keeps_the_bets_and_pays_once():
    desk = dealt().press("1").restart()
    desk.lying[DEALER] = ["JS", "7D"]
    desk.lying[1] = ["?S", "QD"]  # half covered by now
    assert books(desk.restart()) == books(desk.restart().restart()) == ([8, 5, 6, 6], 6)
    assert desk.see(SETBACK).table.playing.result.failed == ("Bo",)


def test_cards_that_were_already_there_wait_for_go():
    desk = judged().see(SETBACK)
    desk.lying = [["10D", "9D"], ["KS", "QS"], [], [], []]
    assert books(desk.restart()) == ([7, 5, 6, 6], 8)
    assert books(desk.press("go")) == ([8, 5, 6, 6], 7)
    desk.lying = [["2D", "3D"], ["4S", "5S"], [], [], []]
    assert question(desk.restart().sweep()) is None


def test_cards_that_come_back_after_a_false_sweep_are_the_same_deal():
    desk = judged()
    lying = desk.lying
    desk.sweep().lying = lying
    assert books(desk.look(afresh=True).see(SETBACK)) == ([7, 5, 6, 6], 8)


def test_undo_takes_back_the_verdict_and_not_the_cards():
    desk = judged().press("undo")
    assert books(desk) == books(desk.look().restart()) == DEALT
    assert books(desk.press("1 go")) == ([8, 5, 6, 6], 6)
    desk.see(SETBACK).sweep().press("undo")
    assert desk.table.playing.draft.waiting == "reopened"


def test_undo_in_mid_hand_takes_back_the_last_chip():
    desk = dealt().press("1").deal(2, "2C").press("undo")
    assert (books(desk), page(desk.table.playing).lanes.lanes[2].total) == (DEALT, 16)
    assert books(desk.deal(2, "AC").press("*undo")) == ([4, 5, 6, 6], 8)


def test_a_card_that_lands_does_not_cost_a_phone_its_tap():
    desk = dealt()
    seen = desk.table.revision
    assert desk.deal(2, "2C").table.execute(c.PlaceBet(0), revision=seen) == "Ana bets 2."
    seen = desk.table.revision
    with pytest.raises(Outdated):
        desk.reveal("JS").table.execute(c.PlaceBet(0), revision=seen)


def test_hands_are_followed_under_a_menu_or_a_question():
    desk = dealt().press("*go").reveal("JS")
    assert (books(desk), len(desk.panel.layers)) == (PAID, 2)
    desk = dealt().see(Ask("unreadable", "safe")).reveal("JS")
    assert (books(desk), question(desk).title) == (PAID, "Can't read the card")


def test_a_sweep_says_that_the_last_chips_were_won_safely():
    desk = LaneDesk(c.StartGame(1)).deal(1, "KS QD").deal(DEALER, "# 7D").reveal("JS")
    assert page(desk.table.playing).game.stage == "card"
    assert page(desk.sweep().table.playing).game.stage == "scene won"


def test_the_next_scene_can_start_in_mid_hand():
    desk = dealt(c.SetCount("stakes", 0)).press("go go go")  # take the chip, a new scene, start it
    assert (books(desk), desk.table.playing.dealer_stack) == (([5, 5, 6, 6], 7), 7)
    assert books(desk.reveal("JS")) == ([7, 5, 6, 6], 6)


def test_a_game_can_start_in_mid_hand_but_not_on_a_judged_one():
    assert books(dealt(game=False).send(c.StartGame()).reveal("JS")) == PAID
    assert books(dealt(game=False).reveal("JS").send(c.StartGame()).restart()) == BEFORE
    assert books(dealt(game=False).reveal("8S").sweep().send(c.StartGame())) == BEFORE


def test_a_downtime_hand_moves_no_stakes_and_draws_nothing():
    desk = judged(c.EndScene())
    assert books(desk) == ([6, 6, 6, 6], 0)
    answer(answer(desk, "Heal, bet 2"), "Scrounge").see(SETBACK)
    state = desk.table.playing
    assert [(own.kind, own.outcome) for own in state.cards.downtime.done] == [("heal", "success"), ("scrounge", "fail")]
    assert (state.cards.downtime.healing, state.stakes, state.result) == (2, 0, None)
    assert books(desk.send(c.StartScene())) == BEFORE


def test_a_hand_in_downtime_may_be_the_next_scenes_first():
    assert books(answer(judged(c.EndScene()).sweep(), "New scene")) == PAID


def test_suit_odds_leave_out_the_lanes_until_the_sweep():
    desk = dealt()
    assert list(suits_remaining(desk.table.playing).values()) == [12, 11, 12, 12]
    assert desk.reveal("JS").see(SETBACK).sweep().table.playing.seen == ()
    kept = judged(*house(shuffle_every_action=False)).see(SETBACK).sweep()
    assert list(suits_remaining(kept.table.playing).values()) == [12, 11, 12, 10]


def test_an_action_is_one_line_of_the_recap_and_few_of_the_history():
    desk = judged().deal(2, "2C").see(SETBACK).sweep()
    text = "".join(recap("Test", desk.journal.head, desk.journal))
    assert (
        text.partition("### ")[2].partition("\n\n#")[0].split("\n\n")[1]
        == "- Ana wins 1 and Bo fails, which brings Setback."
    )
    told = [item.text for item in desk.table.history() if not item.minor][3::-1]
    assert told == [
        "Ana bets 1. Ana: 10.",
        "Bo bets 1. Ana: 10, Bo: 9.",
        "The dealer has 17. Ana, on 20, succeeds and wins 1. Bo, on 14, fails and loses 1. Stakes -1. Draw a card.",
        "Setback (2 of spades, list 1). Bo failed. 1 chip onto the stakes.",
    ]


@pytest.mark.parametrize("seats", [1, 8])
def test_the_last_of_one_to_eight_seats(seats):
    desk = LaneDesk(c.StartGame(), names=EIGHT[:seats]).deal(seats, "KS 9D").deal(DEALER, "# 7D")
    assert_shows(desk.screen(), "19", "Dealer 7+?")
    assert books(desk.reveal("JS"))[0][-1] == 7


def test_a_new_seat_does_not_pay_the_lying_hands_again():
    desk = judged().send(c.AddSeat())
    desk.see(Lanes((Lane(),) * 5))  # still on its way from the camera
    desk.lying = [[], *desk.lying]
    assert books(desk.restart().see(SETBACK)) == ([7, 5, 6, 6, 6], 8)


@pytest.mark.parametrize(
    ("command", "why"),
    [
        (c.SeeLanes((DealtHand(),)), "Give 5 lanes"),
        (c.SeeLanes((DealtHand((DealtCard(),) * 25),) * 5), "24 cards at most"),
        (c.JudgeHands(), "Not every hand is known"),
        (c.NameCard(1, "5"), "No card in that lane is unread"),
        (c.NameCard(9, "5"), "lane"),
        (c.DealIn(3), "has no hand"),
    ],
)
def test_refusals(command, why):
    with pytest.raises(Refused, match=why):
        dealt().table.execute(command)


def test_the_cameras_tracks_say_which_unread_card_was_taken_back_until_a_restart_changes_them():
    def numbers(*tracks, afresh=False):
        hand = DealtHand((DealtCard("K", "spades", track=tracks[0]), *(DealtCard(track=own) for own in tracks[1:])))
        desk.send(c.SeeLanes((DealtHand(), hand, *[DealtHand()] * 3), afresh))
        return [card.number for card in desk.table.playing.deals[-1].lying[1].cards]

    desk = LaneDesk(c.StartGame())
    assert numbers(10, 11, 12) == [1, 2, 3]
    assert numbers(10, 12) == [1, 3]
    assert numbers(50, 51, afresh=True) == [1, 3]
    assert numbers(50, 52) == [1, 4]
