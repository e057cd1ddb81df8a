"""What the box shows follows the table: through renames, sleep, restarts and upgrades."""

import urllib.error

import pytest

from stakelight.core.errors import Refused
from stakelight.core.house import proposal_lines
from stakelight.games import commands as c
from stakelight.games.cards.rules import CardRules, Complication, SeatMark
from stakelight.games.cards.state import Injury
from stakelight.games.cards.wording import card_prompt
from stakelight.games.dice.rules import DiceRules
from stakelight.games.dice.state import FOES, DiceCharacter, Pool
from stakelight.vision.cards.events import Ask, Draw, Present
from tests.flat import Flat
from tests.needs import ROOT
from tests.panel.reading import assert_shows, key, shows
from tools.gallery.desk import FOUR, HOUSE, Desk
from tools.gallery.dice_scenes import throw
from tools.house import HouseRules

RELEASED = ROOT / "tests" / "table" / "format-1" / "Harbour.stakelight"


def under(*commands, **rules):
    return Desk(FOUR, c.ProposeRules(HouseRules(**rules)), c.AcceptRules(), *commands)


def test_a_stored_campaign_keeps_its_rule_for_list_2_and_shows_it_as_a_house_rule(box):
    name = box.call(box.box.campaigns.restore, RELEASED.read_bytes(), None)
    box.call(box.box.switch_campaign, name)
    assert (box.restart().state.rules.cards.list_2, box.state.proposed) == ("unsafe", None)
    assert "List 2 for an unsafe success too" in box.get("/api/state")["view"]["rules"]


def test_a_proposal_lists_what_it_removes():
    assert "Removes: A die succeeds on 5 or more" in proposal_lines(HOUSE, HouseRules())


@pytest.mark.parametrize("gone", [(c.SpendHeld(0, "narrated"),), (c.NextRound(), c.NextRound())])
def test_a_roll_stops_saying_that_a_boon_is_held(gone):
    desk = Desk(FOUR, c.SwitchGame("dice"), c.Roll(0, dice=(8,), faces=(1,)), c.FinishRoll())
    assert desk.table.playing.roll.held == 1
    for command in gone:
        desk.send(command)
    assert desk.table.playing.roll.held == 0


def test_an_old_roll_never_shows_under_a_new_round(dice):
    dice.execute(c.Roll(0, dice=(12,), faces=(6,)), c.NextRound(), c.SetInitiative("foes"), c.Undo())
    dice.advance(5)
    assert not shows(dice.pixels(), "d12")
    assert not shows(dice.restart().pixels(), "d12")


def test_a_question_about_a_card_outlasts_restarts_until_it_is_answered(keys):
    keys.sight(Ask("on the line", None, (Draw("7", "spades", "safe", track=3, look="an old look"),)))
    asked = keys.get("/api/state")["question"]
    for _ in range(2):
        again = keys.restart().get("/api/state")["question"]
        assert again | {"id": 0} == asked | {"id": 0}
    assert keys.panel.layers[-1].about.cards[0].look == ""
    keys.tap(2)
    assert (keys.restart().get("/api/state")["question"], keys.state.stakes, keys.panel.notice) == (None, 1, "")


def test_a_question_is_not_asked_again_of_a_table_that_has_moved_on(keys):
    keys.sight(Ask("unreadable", "safe"))
    noted = (keys.folder / "unfinished").read_bytes()
    keys.tap(1)
    keys.stop()
    (keys.folder / "unfinished").write_bytes(noted)  # as after a power cut between the two writes
    assert keys.start().get("/api/state")["question"] is None
    assert "restarted with a card in question" in keys.panel.notice
    assert keys.restart().panel.notice == ""


def test_the_open_game_asks_again_after_a_restart_and_counts_no_card_twice(keys):
    keys.execute(c.SwitchGame("open"))
    keys.post("/api/command", {"command": {"type": "set_tray", "reads": "cards"}})
    keys.sight(Ask("two cards", "left", (Draw("7", "spades", "left"), Draw(None, "hearts", "left"))))
    keys.restart().sight(Present((Draw("7", "spades", "left"),)))
    assert (keys.get("/api/state")["question"]["title"], len(keys.state.deck.drawn)) == ("Which rank?", 1)


def test_a_restart_says_that_half_keyed_faces_were_dropped(dice):
    dice.tap(1, "minus", 1, 1, 1)
    assert "faces half keyed in" in dice.restart().panel.notice


def test_a_phone_sees_the_cameras_question_and_answers_it_once(keys):
    keys.sight(Ask("on the line", None, (Draw("K", "spades", "safe"),)))
    asked = keys.get("/api/state")["question"]
    assert (asked["title"], asked["answers"]) == ("Safe or unsafe?", ["Safe", "Unsafe", "Ignore"])
    state = keys.post("/api/answer", {"id": asked["id"], "answer": 1})["state"]
    assert (state["stakes"], state["question"], state["result_number"]) == (1, None, 1)
    keys.sight(Ask("on the line", None, (Draw("K", "spades", "safe"),)))
    with pytest.raises(urllib.error.HTTPError, match="409"):
        keys.post("/api/answer", {"id": asked["id"], "answer": 1})


@pytest.mark.parametrize(
    "again",
    [
        (c.PickEntry(extra="Rats"),),
        (c.TakeCard("hearts", "unsafe"),),
        (c.SwitchGame("dice"), c.Roll(0, 1, faces=(4, 4))),
    ],
)
def test_the_same_result_twice_is_in_the_history_twice(again):
    table = under(*again, again[-1], cards=CardRules(complications=(Complication("Rats", note="Eek"),))).table
    first, second = table.history(limit=2)
    assert (first.text, first.minor, second.minor) == (second.text, False, False)


@pytest.mark.parametrize("command", [c.RenameSeat(FOES, "ana"), c.RenameSeat(0, "Foes"), c.AddSeat("foes")])
def test_the_foes_and_a_player_cannot_share_a_name(command):
    with pytest.raises(Refused, match="taken"):
        Desk().table.execute(command)


def test_a_rename_reaches_lost_opportunities_and_the_result_and_is_undone_alone():
    desk = Desk(FOUR, c.ToggleFailed(0), c.TakeCard("clubs", "safe"))
    before = desk.table.state
    state = desk.send(c.RenameSeat(0, "Ann")).table.playing
    assert state.lost[0].who == state.result.failed == ("Ann",)
    assert desk.send(c.Undo()).table.state == before


def test_an_abbreviated_title_is_not_taken_for_the_name():
    desk = Desk(("Capt. Reyes", "Bo")).send(c.RemoveSeat(0))
    assert_shows(desk.screen(), "Reyes leaves the table")


def test_a_house_entry_with_a_books_name_is_narrated_as_the_houses():
    own = CardRules(complications=(Complication("Injury", 1, "diamonds", stakes=1),))
    result = under(c.PickEntry(1, "diamonds"), cards=own).table.playing.result
    assert card_prompt(result).startswith("Injury: how does it show itself")


@pytest.mark.parametrize("ending", ["go", "undo"])
def test_the_keys_return_to_the_first_seats_after_an_action(ending):
    desk = Desk((*FOUR, "Eve"), c.SetMarks((SeatMark(0, "critical"),)))
    if ending == "undo":
        desk.send(c.TakeCard("hearts", "safe"))
    assert_shows(key(desk.press(f"go {ending}").screen(), 1), "Ana")


def test_a_phones_command_does_not_bring_back_a_menu_that_sleep_closed(keys):
    keys.hold("go")
    keys.advance(keys.status.sleep_after + 1)
    keys.execute(c.MoveChips(1))
    assert len(keys.panel.layers) == 1


@pytest.mark.parametrize("vital", [True, False])
def test_healing_a_limb_with_levels_of_both_kinds_heals_the_kind_asked_for(vital):
    desk = under(c.Injure(0, "tail"), cards=CardRules(vital_limbs=("tail",)))
    for command in (c.ProposeRules(HouseRules(cards=CardRules(nonvital_limbs=("tail",)))), c.AcceptRules()):
        desk.send(command)
    desk.send(c.Injure(0, "tail")).send(c.Heal(0, "tail", vital))
    assert desk.table.playing.seats[0].injuries == (Injury(not vital, "tail", 1),)


def test_a_real_d10_showing_0_is_ten_and_percentile_dice_showing_noughts_are_a_hundred():
    roll = Desk(FOUR, c.SwitchGame("dice"), c.Roll(0, dice=(10, 100), faces=(0, 0))).table.playing.roll
    assert [die.face for die in roll.dice] == [10, 100]


def test_a_pool_with_a_dropped_die_does_not_block_its_characters_form():
    table = under(dice=DiceRules(sizes=(6, 8))).table
    table.execute(c.SetCharacter(0, DiceCharacter("Ann", pools=Flat(table.state).seats[0].character.pools)))
    assert table.playing.seats[0].name == "Ann"
    with pytest.raises(Refused, match="no d20"):
        table.execute(c.SetCharacter(0, DiceCharacter("Ann", pools=(Pool("", (20,)),))))


def test_a_waiting_throw_outlives_a_restart_and_so_does_one_in_question(dice):
    dice.execute(c.Roll(0, 0, faces=(8, 3, 3)))
    dice.sight(throw("d8:3 d6:3 d6:4"))
    dice.restart().tap("go", "go")
    assert [die.face for die in dice.state.roll.dice] == [3, 3, 4]
    dice.tap(2)
    dice.sight(throw("d8:5 d6/3 d6:4", 4))
    dice.restart().tap(1)
    assert (dice.state.roll.who, [die.face for die in dice.state.roll.dice]) == ("Bo", [5, 3, 4])


def test_opening_the_menu_over_a_question_says_that_it_was_dropped():
    assert_shows(Desk().see(Ask("unreadable", "safe")).press("*go").screen(), "Dropped a card in question")
