import pytest

from stakelight.core.errors import Refused
from stakelight.core.state import TableState
from stakelight.core.table import Table
from stakelight.games import commands as c
from stakelight.games.cards.draft import due, preview, suits_remaining
from stakelight.games.cards.rules import CardRules, Complication, SeatMark
from stakelight.games.cards.state import Draft, Injury, Opportunity
from tools.house import HouseRules


def played(*commands):
    table = Table()
    for command in commands:
        table.execute(command)
    return table


def house(**cards):
    return c.ProposeRules(HouseRules(cards=CardRules(**cards))), c.AcceptRules()


def vital(table):
    return [seat.levels(vital=True) for seat in table.playing.seats]


def test_an_unsafe_card_applies_with_no_press():
    state = played(c.TakeCard("spades", "unsafe", "7")).playing
    assert (state.result.effect.name, state.stakes, state.draft) == ("Setback", 1, Draft())


def test_a_safe_card_with_failures_applies_and_clears_the_marks():
    table = played(c.ToggleFailed(2), c.ToggleFailed(0), c.TakeCard("hearts", "safe"))
    assert (vital(table), table.playing.draft) == ([1, 0, 1, 0], Draft())
    assert table.playing.result.failed == ("Seat 1", "Seat 3")


def test_a_safe_card_with_nobody_marked_waits_for_go():
    table = played(c.TakeCard("hearts", "safe"))
    assert (table.playing.draft.waiting, table.playing.result) == ("nobody marked", None)
    table.execute(c.ToggleFailed(1))
    assert (table.playing.draft.waiting, vital(table)) == ("ready", [0, 0, 0, 0])
    assert preview(table.playing).effect.name == "Bad Injury"
    table.execute(c.ApplyDraft())
    assert vital(table) == [0, 1, 0, 0]


def test_undo_discards_a_waiting_card_and_redo_brings_it_back():
    table = played(c.MoveChips(1), c.TakeCard("hearts", "safe"), c.ToggleFailed(1))
    waiting = table.state
    table.execute(c.Undo())
    assert table.state == TableState("cards", games={"cards": {"stakes": 1}})
    table.execute(c.Redo())
    assert table.state == waiting


@pytest.mark.parametrize(
    ("marks", "verdict"),
    [
        ((), "if unsafe"),
        ((SeatMark(0),), "yes"),
        ((SeatMark(0, "success"),), "if unsafe"),
        ((SeatMark(0, "critical"),), "no"),
        ((SeatMark(0, "success", "safe"), SeatMark(1, "critical", "unsafe")), "yes"),
        ((SeatMark(0, "success", "unsafe"), SeatMark(1, "critical")), "yes"),
    ],
)
def test_the_table_says_whether_a_card_is_due(marks, verdict):
    assert due(played(c.SetMarks(marks)).playing) == verdict


def test_a_card_after_no_card_due_waits_and_can_be_forced():
    table = played(c.SetMarks((SeatMark(0, "critical"),)), c.TakeCard("spades", "unsafe"))
    assert (table.playing.draft.waiting, table.playing.stakes) == ("no card due", 0)
    table.execute(c.ApplyDraft())
    assert table.playing.result.effect.name == "Setback"


def test_a_newer_card_replaces_a_waiting_one_with_a_notice():
    table = played(c.TakeCard("hearts", "safe", "2"), c.TakeCard("clubs", "safe", "3"))
    assert (table.playing.draft.card.suit, table.playing.draft.replaced.suit) == ("clubs", "hearts")
    table.execute(c.TakeCard("spades", "unsafe", "4"))
    assert (table.playing.result.effect.name, table.playing.result.replaced.suit) == ("Setback", "clubs")
    assert [card.rank for card in table.playing.seen] == ["2", "3", "4"]


def test_undo_reopens_the_draft_for_each_kind_of_correction():
    table = played(c.TakeCard("hearts", "unsafe", "9"), c.Undo())
    assert (table.playing.draft.waiting, table.playing.draft.card.rank, vital(table)) == ("reopened", "9", [0] * 4)
    for command in (c.ToggleFailed(0), c.ApplyDraft()):
        table.execute(command)
    assert vital(table) == [2, 1, 1, 1]
    for command in (c.Undo(), c.ChangeCard(half="safe"), c.ApplyDraft()):
        table.execute(command)
    assert vital(table) == [1, 0, 0, 0]
    for command in (c.Undo(), c.ChangeCard(suit="spades"), c.ApplyDraft()):
        table.execute(command)
    assert (vital(table), table.playing.stakes) == ([0] * 4, 1)
    assert [card.suit for card in table.playing.seen] == ["spades"]


def test_a_second_undo_discards_and_a_third_goes_on_to_the_step_before():
    table = played(c.ToggleFailed(0), c.MoveChips(1), c.ToggleFailed(1), c.TakeCard("hearts", "safe"))
    applied = table.state
    table.execute(c.Undo())
    assert table.playing.draft.marks == (SeatMark(0), SeatMark(1))
    table.execute(c.Undo())
    assert table.state == TableState("cards", games={"cards": {"stakes": 1}})
    table.execute(c.Undo())
    assert (table.state, table.can_undo) == (TableState("cards"), False)
    for _ in range(3):
        table.execute(c.Redo())
    assert (table.state, table.can_redo) == (applied, False)


def test_undo_takes_back_a_mark():
    assert played(c.ToggleFailed(0), c.ToggleFailed(1), c.Undo()).playing.draft.marks == (SeatMark(0),)


def test_entered_positions_win_against_the_half():
    result = played(c.SetMarks((SeatMark(0, "fail", "safe"),)), c.TakeCard("spades", "unsafe")).playing.result
    assert (result.effect.name, result.overruled) == ("Setback", True)
    result = played(c.SetMarks((SeatMark(0, "success", "unsafe"),)), c.TakeCard("spades", "safe")).playing.result
    assert (result.effect.name, result.overruled) == ("Setback", True)
    assert not played(c.SetMarks((SeatMark(0, "fail", "safe"),)), c.TakeCard("spades", "safe")).playing.result.overruled


def test_a_joker_asks_again_and_keeps_the_marks():
    table = played(c.ToggleFailed(3), c.TakeCard(None, "unsafe", "JOKER"))
    assert table.playing.draft == Draft((SeatMark(3),), joker=True)
    table.execute(c.TakeCard("clubs", "unsafe"))
    assert (table.playing.stakes, table.playing.draft) == (1, Draft())


def test_the_dealers_pick_needs_no_card_due_and_leaves_the_deck_alone():
    state = played(c.PickEntry(1, "spades")).playing
    assert (state.stakes, state.seen) == (1, ())


def test_a_pick_that_does_nothing_twice_is_still_two_steps():
    table = played(c.PickEntry(2, "clubs"))
    assert "nobody failed" in table.execute(c.PickEntry(2, "clubs"))
    table.execute(c.Undo())
    assert table.playing.draft.waiting == "reopened" and table.playing.result is not None


def test_an_away_seat_is_off_the_team():
    table = played(c.ToggleFailed(1), c.SetAway(1, True), c.PickEntry(2, "hearts"))
    assert vital(table) == [1, 0, 1, 1]
    with pytest.raises(Refused, match="away"):
        table.execute(c.ToggleFailed(1))


def test_injuries_are_assigned_later_and_healed():
    table = played(c.ToggleFailed(0), c.TakeCard("hearts", "unsafe"), c.MoveChips(1), c.AssignInjury(0, "Head"))
    assert table.playing.seats[0].injuries == (Injury(True, None, 1), Injury(True, "cranium", 1))
    with pytest.raises(Refused, match="No nonvital level"):
        table.execute(c.AssignInjury(0, "left arm"))
    for command in (c.Injure(0, "left arm"), c.Heal(0, "head"), c.Heal(0, vital=True)):
        table.execute(command)
    assert table.playing.seats[0].injuries == (Injury(False, "arms", 1),)


def test_a_limb_that_house_rules_dropped_can_still_heal():
    assert played(c.Injure(0, "head"), *house(vital_limbs=("core",)), c.Heal(0, "head")).playing.seats[0].injuries == ()


def test_lost_opportunities_stay_until_reopened():
    table = played(
        c.ToggleFailed(1), c.TakeCard("clubs", "safe"), c.PickEntry(1, "clubs"), c.NoteOpportunity(0, "Lock")
    )
    assert table.playing.lost == (Opportunity(("Seat 2",), "Lock"), Opportunity())
    table.execute(c.ReopenOpportunity(0))
    assert table.playing.lost == (Opportunity(),)


def test_a_new_scene_keeps_the_dealers_stack_and_injuries():
    table = played(c.MoveChips(2, 3), c.Injure(0, "head"), c.PickEntry(1, "clubs"), c.ToggleFailed(0), c.NewScene())
    state = table.playing
    assert (state.scene, state.stakes, state.lost, state.draft, state.result) == (2, 0, (), Draft(), None)
    assert (state.dealer_stack, vital(table)) == (3, [1, 0, 0, 0])


def test_suit_odds_follow_the_deck_and_its_shuffles():
    kept = house(shuffle_every_action=False)
    table = played(
        *kept, *[c.TakeCard("spades", "unsafe", "A")] * 2, c.TakeCard("spades", "unsafe"), c.TakeCard("clubs", "safe")
    )
    assert suits_remaining(table.playing) == {"clubs": 12, "diamonds": 13, "hearts": 13, "spades": 11}
    for command in (c.DiscardDraft(), c.Shuffle()):
        table.execute(command)
    assert set(suits_remaining(table.playing).values()) == {13}
    assert suits_remaining(played(*kept, *[c.TakeCard("spades", "unsafe")] * 14).playing)["spades"] == 12


def test_house_entries_wait_for_acceptance():
    propose, accept = house(
        complications=(Complication("Flood", 1, "spades", stakes=3), Complication("Rats", note="Eek"))
    )
    table = played(propose, c.TakeCard("spades", "unsafe"))
    assert table.playing.result.effect.name == "Setback"
    with pytest.raises(Refused, match="No such house entry"):
        table.execute(c.PickEntry(extra="Rats"))
    for command in (accept, c.TakeCard("spades", "unsafe")):
        table.execute(command)
    assert table.playing.stakes == 1 + 3
    assert table.execute(c.PickEntry(extra="rats")) == "Rats (the dealer's pick). Eek."


def test_the_house_rule_for_list_2():
    table = played(*house(list_2="unsafe"), c.TakeCard("spades", "unsafe"))
    assert table.playing.result.effect.name == "Danger Close"


def test_the_games_keep_their_own_things():
    table = played(c.MoveChips(1), c.TakeCard("hearts", "safe"))
    cards = table.state
    table.execute(c.SwitchGame("dice"))
    for command in (c.TakeCard("spades", "unsafe"), c.MoveChips(1)):
        with pytest.raises(Refused, match="card game"):
            table.execute(command)
    table.execute(c.Undo())
    assert table.state == cards
