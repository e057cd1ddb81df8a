"""A game of cards through its commands: effort, showdowns, saves, items, injuries, downtime and endings."""

import pytest

from stakelight.core.errors import Refused
from stakelight.core.state import Character
from stakelight.core.table import Table
from stakelight.games import commands as c
from stakelight.games.cards.draft import suits_remaining
from stakelight.games.cards.progress import game_ending, scene_won
from stakelight.games.cards.rules import CardRules, SeatMark
from stakelight.games.cards.state import Injury
from tools.house import HouseRules

ANA, BO, CY = range(3)
ANA_WINS_BO_FAILS = (c.PlaceBet(ANA, 2), c.PlaceBet(BO), c.ToggleFailed(BO), c.Settle())
SCENE_WON = (c.SetCount("stakes", 1), c.PlaceBet(ANA), c.Settle(), c.CloseAction())
DOWNTIME = (*SCENE_WON, c.EndScene(take_chip=True))
ANA_DIES = (c.Injure(ANA, "blood"),) * 3


def played(*commands, start=c.StartGame(), **rules):  # noqa: B008
    table = Table()
    party = c.SetParty(tuple(map(Character, ("Ana", "Bo", "Cy"))))
    for command in (party, c.ProposeRules(HouseRules(cards=CardRules(**rules))), c.AcceptRules(), start, *commands):
        table.execute(command)
    return table


def books(table):
    state = table.playing
    return [seat.effort for seat in state.seats], state.stakes, state.dealer_stack


def test_a_game_starts_with_its_stack_its_stakes_and_six_effort_each():
    assert books(played(start=c.StartGame(5))) == ([6, 6, 6], 5, 5)
    assert books(played(c.AddSeat())) == ([6, 6, 6, 6], 8, 8)


def test_a_bet_leaves_the_pile_at_once():
    assert books(played(c.PlaceBet(ANA, 3), c.PlaceBet(ANA, -1))) == ([4, 6, 6], 8, 8)


@pytest.mark.parametrize(
    ("outcome", "effort", "stakes"), [("success", 9, 5), ("critical", 11, 3), ("push", 6, 8), ("fail", 3, 8)]
)
def test_a_bet_of_three_pays_by_its_outcome(outcome, effort, stakes):
    table = played(c.PlaceBet(ANA, 3), c.SetMarks((SeatMark(ANA, outcome),)), c.Settle())
    assert books(table) == ([effort, 6, 6], stakes, 8)


@pytest.mark.parametrize(
    ("before", "command", "message"),
    [
        ((), c.PlaceBet(ANA, 0), "at least 1"),
        ((), c.PlaceBet(ANA, 7), "only 6 effort"),
        ((c.SetCount("stakes", 2),), c.PlaceBet(ANA, 3), "at most the stakes: 2"),
        ((c.SetCount("stakes", 0),), c.PlaceBet(ANA), "No stakes"),
        ((c.SetCount("effort", 0, ANA),), c.PlaceBet(ANA), "Buy in first"),
        ((c.SetAway(ANA, True),), c.PlaceBet(ANA), "away"),
        (ANA_DIES, c.PlaceBet(ANA), "dead"),
        ((c.EndGame(),), c.PlaceBet(ANA), "No game"),
        ((*ANA_WINS_BO_FAILS, c.SetCount("effort", 1, CY)), c.Save(BO, CY, 2), "only 1 effort"),
        ((*ANA_WINS_BO_FAILS, c.Save(BO, CY, 3)), c.Save(BO, CY), "1 to 3"),
        (ANA_WINS_BO_FAILS, c.Save(ANA), "no failure"),
        ((*ANA_WINS_BO_FAILS, c.TakeCard("spades", "safe")), c.Save(BO), "Too late"),
        ((), c.SpendItem(ANA), "no action"),
        ((), c.BuyIn(ANA, ("arms",) * 3), "still has effort"),
        ((c.SetCount("effort", 0, ANA),), c.BuyIn(ANA, ("arms",)), "3 levels"),
        ((c.Injure(ANA, "arms"),) * 3, c.Injure(ANA, "left arm"), "Already Lost"),
        ((), c.ShareEffort(ANA), "alive"),
        ((), c.EndScene(take_chip=True), "not won"),
        ((), c.Rest(ANA, "one"), "not downtime"),
        ((*DOWNTIME, c.Rest(ANA, "item")), c.Scrounge(ANA, "success"), "one activity each"),
        (((c.Injure(BO, "arms"),) * 3 + DOWNTIME), c.Rest(BO, "limb", "arms"), "Lost limb"),
        (DOWNTIME, c.Rest(BO, "refill"), "stops at 6"),
        ((), c.StartGame(0), "Use 1 to 99"),
    ],
)
def test_what_the_rules_forbid_gets_one_message_and_changes_nothing(before, command, message):
    table = played(*before)
    state = table.state
    with pytest.raises(Refused, match=message):
        table.execute(command)
    assert table.state == state


@pytest.mark.parametrize("suit", ["clubs", "diamonds", "hearts", "spades"])
@pytest.mark.parametrize("half", ["safe", "unsafe"])
@pytest.mark.parametrize(("first", "then"), [("fail", "success"), ("success", "fail"), ("fail", "critical")])
def test_overruling_gives_the_table_that_the_right_verdict_would_have(suit, half, first, then):
    def action(outcome):
        marks = c.SetMarks((SeatMark(ANA, outcome), SeatMark(BO, "fail")))
        return c.PlaceBet(ANA, 2), c.PlaceBet(BO), marks, c.Settle(), c.TakeCard(suit, half)

    assert played(*action(first), c.Overrule(ANA, then)).state == played(*action(then)).state


def test_an_overruled_failure_takes_back_its_card_the_placed_level_and_the_death():
    broken = (c.Injure(BO, "guts"),) * 2
    table = played(*broken, *ANA_WINS_BO_FAILS, c.TakeCard("hearts", "safe"), c.AssignInjury(BO, "guts"))
    assert table.playing.seats[BO].dead
    table.execute(c.Overrule(ANA, "push"))
    assert table.playing.seats[BO].dead, "the level goes back where the dealer put it"
    table.execute(c.Overrule(BO, "success"))
    assert (table.playing.seats[BO].dead, table.playing.seats[BO].injuries) == (False, (Injury(True, "guts", 2),))
    assert (books(table), table.playing.result.effect.nothing) == (([6, 7, 6], 7, 8), "no card was due")


def test_overruling_the_hand_that_won_a_scene_puts_its_chip_back():
    table = played(*DOWNTIME, c.Overrule(ANA, "fail"))
    assert (books(table), table.playing.cards.downtime) == (([5, 6, 6], 1, 8), None)
    assert books(played(*DOWNTIME, c.Overrule(ANA, "critical"))) == ([8, 6, 6], 0, 7)


def test_a_save_loses_the_bet_lowers_the_stakes_and_draws_as_a_success():
    table = played(*ANA_WINS_BO_FAILS, c.Save(BO, CY, 2, "grit"))
    assert books(table) == ([8, 5, 4], 4, 8)
    table.execute(c.TakeCard("spades", "unsafe"))
    assert (table.playing.result.effect.name, table.playing.result.failed) == ("Setback", ())
    table.execute(c.Overrule(BO, "success"))
    assert books(table) == ([8, 7, 6], 6, 8), "a hand that did not fail needed no save"


def test_an_item_makes_its_own_action_safe_or_prevents_the_complication():
    alone = played(c.PlaceBet(BO), c.SpendItem(BO), c.ToggleFailed(BO), c.TakeCard("spades", "unsafe"))
    assert alone.playing.result.effect.name == "Setback"
    together = played(*ANA_WINS_BO_FAILS, c.SpendItem(BO), c.TakeCard("spades", "unsafe"))
    assert books(together) == ([8, 5, 6], 6, 9), "Ana's action is still unsafe"
    assert "an item prevented it" in together.execute(c.SpendItem(CY))
    assert books(together) == ([8, 5, 6], 6, 8)


def test_a_card_that_was_moved_across_is_worked_out_again():
    table = played(*ANA_WINS_BO_FAILS, c.TakeCard("spades", "unsafe"), c.MoveCard("safe"))
    assert (table.playing.result.effect.name, books(table)) == ("Setback", ([8, 5, 6], 7, 8))


def test_a_scene_is_won_only_after_its_complication_and_the_chip_is_only_offered():
    table = played(c.SetCount("stakes", 1), c.PlaceBet(ANA), c.Settle())
    assert not scene_won(table.playing)
    assert table.run(c.TakeCard("spades", "unsafe")).kind == "result" and table.playing.stakes == 1
    for command in (c.PlaceBet(ANA), c.Settle()):
        table.execute(command)
    event = table.run(c.TakeCard("hearts", "unsafe"))
    assert (event.kind, scene_won(table.playing), table.playing.dealer_stack) == ("victory", True, 8)


def test_a_scene_takes_its_stakes_from_its_stack_and_new_scene_still_clears_them():
    assert books(played(*DOWNTIME, c.StartScene())) == ([7, 6, 6], 7, 7)
    assert books(played(c.PlaceBet(ANA), c.NewScene())) == ([6, 6, 6], 0, 8)
    assert books(played(*DOWNTIME, c.StartScene(), scene_stakes=3, scene_chips=2)) == ([7, 6, 6], 3, 6)


def test_a_second_stack_has_its_own_scenes_and_does_not_end_the_game():
    start = c.StartGame(8, "Escape", 1, "Pursuit")
    table = played(c.StartScene(second=True), c.PlaceBet(ANA), c.Settle(), c.CloseAction(), start=start)
    assert table.execute(c.EndScene(take_chip=True)).endswith("Pursuit is won.")
    assert (table.playing.cards.second_chips, table.playing.dealer_stack, game_ending(table.playing)) == (0, 8, None)
    table = played(c.StartScene(second=True), c.PickEntry(2, "spades"), start=start)
    assert (table.playing.cards.second_chips, table.playing.dealer_stack) == (2, 8)


def test_buying_in_and_a_new_evening():
    table = played(c.SetCount("effort", 0, ANA), c.BuyIn(ANA, ("Arms", "right arm", "head")), c.PlaceBet(BO, 4))
    assert table.playing.seats[ANA].injuries == (Injury(False, "arms", 2), Injury(True, "cranium", 1))
    assert books(table)[0] == [6, 2, 6]
    table.execute(c.NewEvening())
    assert books(table)[0] == [6, 6, 6]


def test_the_dead_leave_the_team_and_their_effort_is_shared_out():
    table = played(c.PlaceBet(ANA), c.SetCount("effort", 2, CY), *ANA_DIES, c.ShareEffort(ANA, BO), c.ShareEffort(ANA))
    assert (table.playing.team, books(table)[0]) == (("Bo", "Cy"), [0, 9, 5])
    table.execute(c.NewCharacter(ANA))
    assert (table.playing.seats[ANA].injuries, table.playing.seats[ANA].effort, len(table.playing.team)) == ((), 6, 3)


def test_each_kind_of_rest():
    tired = (c.SetCount("effort", 4, BO), c.Injure(CY, "eyes"), *DOWNTIME)
    table = played(*tired, c.Rest(ANA, "one"), c.Rest(BO, "refill"), c.Rest(CY, "limb", "eyes"), c.StartScene())
    assert (books(table), table.playing.seats[CY].injuries) == (([8, 6, 6], 7, 7), ())


def test_heal_pays_in_levels_and_can_mend_a_lost_limb():
    table = played(*(c.Injure(CY, "legs"),) * 3, *DOWNTIME, c.HealAction(BO, 2, "success"), *(c.Treat(CY, "legs"),) * 2)
    assert (books(table)[0], table.playing.seats[CY].on_limb("legs")) == ([7, 6, 6], 1)
    with pytest.raises(Refused, match="No healing"):
        table.execute(c.Treat(CY, "legs"))


@pytest.mark.parametrize(
    ("heal", "scrounge", "stack"),
    [("success", "critical", 6), ("fail", "success", 7), ("fail", "push", 8), ("fail", "fail", 8)],
)
def test_the_tally_moves_the_stack_by_one_before_the_next_scene_takes_its_stakes(heal, scrounge, stack):
    table = played(*DOWNTIME, c.HealAction(ANA, 1, heal), c.Scrounge(BO, scrounge), c.Rest(CY, "item"), c.StartScene())
    assert books(table) == ([6 if heal == "fail" else 7, 6, 6], stack, stack)


def test_a_tally_can_win_the_game_and_a_card_in_downtime_waits():
    table = played(c.SetCount("dealer_stack", 2), *DOWNTIME, c.Scrounge(BO, "success"), c.TakeCard("spades", "unsafe"))
    assert table.playing.draft.waiting == "no card due"
    assert (table.run(c.StartScene()).kind, game_ending(table.playing), table.playing.scene) == ("victory", "won", 1)


def test_every_action_is_dealt_from_a_shuffled_deck():
    table = played(*ANA_WINS_BO_FAILS, c.TakeCard("spades", "safe", "A"))
    assert set(suits_remaining(table.playing).values()) == {13}


def test_a_house_can_keep_those_who_did_not_act_off_the_team():
    table = played(*ANA_WINS_BO_FAILS, c.TakeCard("hearts", "unsafe"), team="acting")
    assert [seat.levels(vital=True) for seat in table.playing.seats] == [1, 2, 0]


def test_a_house_rule_file_may_claim_one_of_the_default_limbs_for_the_other_list():
    assert "eyes" not in played(vital_limbs=("head", "eyes")).playing.rules.nonvital_limbs


def test_a_hand_in_downtime_or_in_a_won_scene_leaves_the_scene_won_once():
    table = played(*DOWNTIME, c.ToggleFailed(BO), c.Settle(), c.Overrule(BO, "fail", "safe"))
    assert (table.playing.dealer_stack, table.playing.cards.downtime.chips) == (7, 1)
    event = played(*SCENE_WON, c.ToggleFailed(BO)).run(c.TakeCard("clubs", "safe"))
    assert (event.kind, event.story) == ("result", "Bo fails, which brings Lost Opportunity.")


def test_overruling_reopens_a_scene_whose_chip_was_left_but_not_one_ended_by_hand():
    assert played(*SCENE_WON, c.EndScene(), c.Overrule(ANA, "fail")).playing.cards.downtime is None
    with pytest.raises(Refused, match="no settled action"):
        played(*ANA_WINS_BO_FAILS, c.EndScene(), c.Overrule(ANA, "fail"))


def test_a_shuffle_puts_a_waiting_card_back_in_the_odds():
    table = played(c.TakeCard("hearts", "safe", "Q"))
    assert suits_remaining(table.playing)["hearts"] == 12
    table.execute(c.Shuffle())
    assert (table.playing.draft.card.rank, suits_remaining(table.playing)["hearts"]) == ("Q", 13)
