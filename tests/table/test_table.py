"""Setting up, refusals, and what the table offers to commands that come over a network."""

import pytest

from stakelight.core.errors import Outdated, Refused
from stakelight.core.state import TableState
from stakelight.core.table import Table
from stakelight.games import commands as c
from stakelight.games.cards.rules import CardRules, Complication, SeatMark
from stakelight.games.dice.rules import DiceRules, Value
from stakelight.games.dice.state import FOES, DiceCharacter, Pool
from tests.flat import Flat
from tools.house import HouseRules

D6 = Pool("", (6,))


def refusal(table, command):
    with pytest.raises(Refused) as caught:
        table.execute(command)
    return str(caught.value)


def test_one_to_eight_seats_with_distinct_names():
    table = Table()
    for command in (c.RemoveSeat(0), *[c.AddSeat()] * 5):
        table.execute(command)
    assert len({seat.name for seat in table.playing.seats}) == 8
    assert "8 at most" in refusal(table, c.AddSeat())
    for _ in range(7):
        table.execute(c.RemoveSeat(0))
    assert "needs one seat" in refusal(table, c.RemoveSeat(0))


def test_marks_and_the_roll_follow_their_seats():
    table = Table()
    for command in (
        c.SetMarks((SeatMark(0), SeatMark(2))),
        c.SwitchGame("dice"),
        c.Roll(3, dice=(6,)),
        c.RemoveSeat(0),
    ):
        table.execute(command)
    assert (Flat(table.state).draft.marks, table.playing.roll.seat) == ((SeatMark(1),), 2)
    table.execute(c.RemoveSeat(2))
    assert table.playing.roll is None


def test_a_new_party_keeps_the_injuries_of_those_who_stay():
    table = Table()
    for command in (c.RenameSeat(0, "  Zoe\u0308 "), c.Injure(0, "head"), c.Injure(1, "head"), c.ToggleFailed(0)):
        table.execute(command)
    assert table.playing.seats[0].name == "Zoë"
    table.execute(c.SetParty((DiceCharacter("Bo"), DiceCharacter("ZOË", "rampant"))))
    assert [seat.levels(vital=True) for seat in table.playing.seats] == [0, 1]
    assert table.playing.draft.marks == (SeatMark(1),)


def test_four_pools_each_foes_too():
    table = Table()
    for command in (*[c.SavePool(FOES, D6)] * 4, c.SavePool(FOES, Pool("", (8, 6, 6)), 1)):
        table.execute(command)
    assert "4 pools at most" in refusal(table, c.SavePool(FOES, D6))
    table.execute(c.DeletePool(FOES, 0))
    assert [pool.name for pool in Flat(table.state).foes.character.pools] == ["d8+2d6", "d6", "d6"]


def test_undo_and_redo_leave_settings_alone():
    table = Table()
    for command in (c.MoveChips(1), c.ChangeSettings(network=True), c.Undo(), c.ChangeSettings(brightness=9)):
        table.execute(command)
    assert (table.playing.stakes, table.state.settings.network) == (0, True)
    table.execute(c.Redo())
    assert (table.playing.stakes, table.state.settings.brightness) == (1, 9)


def test_a_new_step_ends_redo():
    table = Table()
    for command in (c.MoveChips(1), c.Undo(), c.MoveChips(0, 1)):
        table.execute(command)
    with pytest.raises(Refused, match="Nothing to redo"):
        table.execute(c.Redo())


def proposing(**parts):
    return c.ProposeRules(HouseRules(**parts))


REFUSED = {
    "cards": [
        *(
            command(seat)
            for command in (c.ToggleFailed, c.RemoveSeat, c.Heal, c.Injure)
            for seat in (-1, 4, FOES, 10**30)
        ),
        c.SetMarks((SeatMark(0), SeatMark(0))),
        c.SetMarks((SeatMark(-1),)),
        c.TakeCard(None, "safe", "7"),
        c.PickEntry(1),
        c.PickEntry(1, "clubs", "Rats"),
        c.ChangeCard("clubs"),
        c.ApplyDraft(),
        c.MoveChips(-1),
        c.MoveChips(1, -1),
        c.MoveChips(1000),
        c.Injure(0, "tail"),
        c.Heal(0, "head"),
        c.ReopenOpportunity(-1),
        c.NoteOpportunity(0, "x"),
        c.Roll(0, dice=(6,)),
        c.Undo(),
        c.AcceptRules(),
        c.RejectRules(),
        *(c.RenameSeat(0, name) for name in ("", " ", "\u200b", "x" * 41, "seat 2", "a\x1b[2J", "\ud800", "\u202ex")),
        c.AddSeat("SEAT 1"),
        c.SavePool(0, Pool("", (7,))),
        c.SavePool(0, Pool("", (6,), -1)),
        c.SavePool(0, D6, 1),
        c.SavePool(0, D6, -1),
        c.DeletePool(0, 0),
        c.SetCharacter(0, DiceCharacter("Ana", pools=(D6,) * 5)),
        c.SetCharacter(0, DiceCharacter("Ana", values=(Value("v", ("p",) * 13),))),
        c.SetParty(()),
        c.SetParty(tuple(DiceCharacter(str(n)) for n in range(9))),
        c.SetParty((DiceCharacter("Ana"), DiceCharacter("ana"))),
        proposing(cards=CardRules(vital_limbs=())),
        proposing(cards=CardRules(vital_limbs=("tail",), nonvital_limbs=("Tail",))),
        proposing(cards=CardRules(complications=(Complication("Gift", stakes=-1),))),
        proposing(cards=CardRules(complications=(Complication("Half", 1, stakes=1),))),
        proposing(dice=DiceRules(locations=("head",))),
        proposing(dice=DiceRules(sizes=(10**9,))),
        proposing(dice=DiceRules(success_at_least=2, success_at_most=3)),
        c.ChangeSettings(brightness=0),
        c.ChangeSettings(tray_rotation=45),
        c.ChangeSettings(tray_area=(0.5, 0, 0.5, 1)),
        c.ChangeSettings(tray_area=(0, 0, 1, float("nan"))),
    ],
    "dice": [
        c.Roll(-1, dice=(6,)),
        c.Roll(0),
        c.Roll(0, 0),
        c.Roll(0, 0, (6,)),
        c.Roll(0, dice=()),
        c.Roll(0, dice=(0,)),
        c.Roll(0, dice=(6,) * 101),
        c.Roll(0, dice=(6,), faces=(7,)),
        c.Roll(0, dice=(6,), faces=()),
        c.Roll(0, dice=(6,), magnitude=100),
        c.Spend("narrated"),
        c.SpendHeld(0, "narrated"),
        c.SetMagnitude(1),
        c.FinishRoll(),
    ],
}


@pytest.mark.parametrize("game", REFUSED)
def test_what_is_out_of_range_is_refused_and_changes_nothing(game):
    table = Table(state=TableState(game))
    for command in REFUSED[game]:
        with pytest.raises(Refused):
            table.execute(command)
        assert (table.state, table.revision) == (TableState(game), 1), command


def test_a_command_that_changes_nothing_is_not_recorded():
    table = Table()
    assert (table.execute(c.SwitchGame("cards")), table.revision) == ("", 1)


def test_an_outdated_command_is_refused_but_a_retry_is_answered():
    table = Table()
    first = table.execute(c.MoveChips(1), command_id="a", revision=1)
    assert table.execute(c.MoveChips(1), command_id="a", revision=1) == first == "Stakes +1, now 1."
    with pytest.raises(Outdated):
        table.execute(c.MoveChips(1), command_id="b", revision=1)
    with pytest.raises(Refused, match="id"):
        table.execute(c.MoveChips(1), command_id="b" * 200)
    assert table.playing.stakes == 1


def test_history_is_paged_newest_first():
    table = Table(clock=lambda: 5.0)
    for command in (*[c.MoveChips(1)] * 3, c.ToggleFailed(0)):
        table.execute(command)
    page = table.history(limit=3)
    assert [(item.seq, item.time, item.minor) for item in page] == [(5, 5.0, True), (4, 5.0, False), (3, 5.0, False)]
    assert [item.text for item in table.history(page[-1].seq)] == ["Stakes +1, now 1.", "The campaign begins."]
    assert table.history(-(10**30)) == table.history(limit=-1) == []
