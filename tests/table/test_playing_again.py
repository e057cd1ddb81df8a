"""A correction plays the action again from before its verdict, with the same choices."""

import contextlib
import random

import pytest
from msgspec.structs import replace

from stakelight.core.engine import check_state
from stakelight.core.errors import Refused
from stakelight.core.journal import MemoryJournal
from stakelight.core.table import Table
from stakelight.games import commands as c
from stakelight.games.cards.progress import game_ending, owed, scene_won
from stakelight.games.cards.rules import OUTCOMES, POSITIONS, SUITS, SeatMark
from stakelight.games.cards.sheet import Item, Sheet
from stakelight.games.cards.state import Injury, Opportunity
from stakelight.web.recap import recap
from tests.table.test_whole_game import ANA, BO, CY, DOWNTIME, books, played

DISASTER = c.TakeCard("hearts", "unsafe")


def fails(*seats, bet=1):
    return *(c.PlaceBet(seat, bet) for seat in seats), *map(c.ToggleFailed, seats), c.Settle()


def vital(table):
    return [seat.levels(vital=True) for seat in table.playing.seats]


ANA_DIES = (
    *(c.Injure(ANA, "guts"), c.SetCount("effort", 4, ANA), *fails(ANA), DISASTER),
    *(c.AssignInjury(ANA, "guts"), c.AssignInjury(ANA, "guts"), c.ShareEffort(ANA)),
)


@pytest.mark.parametrize(
    ("correction", "effort"), [(c.Overrule(ANA, "success"), 5), (c.SpendItem(BO), 3), (c.SpendItem(ANA), 3)]
)
def test_taking_back_a_death_takes_back_the_shared_effort(correction, effort):
    table = played(*ANA_DIES)
    assert books(table)[0] == [0, 8, 7]
    assert "Taken back: Ana has Lost the guts and dies." in table.execute(correction)
    assert (books(table)[0], table.playing.seats[ANA].dead) == ([effort, 6, 6], False)
    assert table.playing.seats[ANA].injuries == (Injury(True, "guts", 1),)


def test_the_recap_forgets_a_death_that_was_overruled():
    table = Table(journal := MemoryJournal())
    for command in (c.RenameSeat(ANA, "Ana"), c.StartGame(), *ANA_DIES):
        table.execute(command)
    assert "Ana fails, which brings Disaster. Ana has Lost the guts and dies." in "".join(
        recap("", journal.head, journal)
    )
    table.execute(c.Overrule(ANA, "success"))
    assert "dies" not in "".join(recap("", journal.head, journal))


def test_the_successor_of_someone_who_did_not_die_never_came():
    eve = c.NewCharacter(ANA, "Eve"), c.SetCharacter(ANA, Sheet("Eve", {"fight": 2}))
    assert played(*ANA_DIES, *eve, c.Overrule(ANA, "success")).playing.seats[ANA].character == Sheet("Ana")


def test_a_lost_opportunity_keeps_its_note_and_stays_reopened():
    table = played(*fails(ANA, BO), c.TakeCard("clubs", "safe"), c.NoteOpportunity(0, "The lock"))
    table.execute(c.Overrule(ANA, "success"))
    assert table.playing.lost == (Opportunity(("Bo",), "The lock"),)
    table.execute(c.ReopenOpportunity(0))
    table.execute(c.Overrule(ANA, "fail"))
    assert table.playing.lost == ()


@pytest.mark.parametrize(
    ("before", "since", "levels"),
    [
        ([c.SetAway(CY, True)], [c.SetAway(CY, False)], [1, 2, 0]),
        ([], [c.AddSeat("Di")], [1, 2, 1, 0]),
        ([], [c.SetAway(CY, True)], [1, 2, 1]),
        ([], [c.AssignInjury(CY, "guts"), c.Heal(CY, "guts")], [1, 2, 0]),
        ([], [c.SetParty((Sheet("Cy"), Sheet("Di"), Sheet("Bo"), Sheet("Ana")))], [1, 0, 2, 1]),
    ],
)
def test_a_disaster_strikes_those_who_were_there(before, since, levels):
    table = played(*before, *fails(ANA, BO), DISASTER, *since)
    table.execute(c.Overrule([seat.name for seat in table.playing.seats].index("Ana"), "success"))
    assert vital(table) == levels


def test_overruling_there_and_back_keeps_the_save_and_the_placed_levels():
    table = played(*fails(ANA, BO), c.Save(ANA), DISASTER, *[c.AssignInjury(BO, "guts")] * 2)
    before = table.playing
    for command in (
        c.Overrule(ANA, "success"),
        c.Overrule(BO, "push"),
        c.Overrule(BO, "fail"),
        c.Overrule(ANA, "fail"),
    ):
        table.execute(command)
    assert table.playing == before


def test_the_next_bet_is_held_to_the_corrected_stakes_and_effort():
    table = played(c.SetCount("stakes", 3), *fails(ANA, bet=3), c.TakeCard("clubs", "safe"), c.PlaceBet(BO, 3))
    event = table.run(c.Overrule(ANA, "success"))
    assert event.kind == "victory" and "Bo's next bet goes back." in event.text
    assert (books(table), table.playing.cards.bets, scene_won(table.playing)) == (([9, 6, 6], 0, 8), (), True)
    table = played(c.PlaceBet(ANA, 2), c.Settle(), c.PlaceBet(ANA, 6), c.Overrule(ANA, "fail"))
    assert (books(table)[0], table.playing.cards.bet(ANA).bet) == ([0, 6, 6], 4)


def test_someone_who_did_not_fail_never_bought_in():
    table = played(*fails(ANA, bet=6), c.TakeCard("clubs", "safe"), c.BuyIn(ANA, ("arms", "legs", "eyes")))
    table.execute(c.Overrule(ANA, "success"))
    assert (books(table)[0], table.playing.seats[ANA].injuries) == ([12, 6, 6], ())


def test_a_game_whose_last_hand_is_overruled_is_not_won():
    table = played(*DOWNTIME, c.EndDowntime(), start=c.StartGame(1))
    assert game_ending(table.playing) == "won"
    table.execute(c.Overrule(ANA, "fail"))
    assert (game_ending(table.playing), books(table)) == (None, ([5, 6, 6], 1, 1))
    assert [own.kind for own in owed(table.playing)] == ["card"]


def test_an_item_that_turns_out_to_prevent_nothing_comes_back():
    rope = c.SetCharacter(BO, Sheet("Bo", items=(Item("Rope"),)))
    table = played(rope, *fails(ANA), c.TakeCard("hearts", "safe"), c.SpendItem(BO, 0))
    assert table.playing.seats[BO].character.items == (Item("Rope", spent=True),)
    table.execute(c.Overrule(ANA, "success"))
    assert table.playing.seats[BO].character.items == (Item("Rope"),)


def anything(chance):
    """One thing that a table might do after a verdict. Most are refused most of the time."""
    seat, other, limb = chance.randrange(3), chance.randrange(3), chance.choice(["guts", "guts", "arms"])
    return chance.choice(
        [
            *[c.AssignInjury(seat, limb)] * 6,
            *[c.Save(seat, other, chance.randint(1, 2))] * 2,
            *(c.Heal(seat, limb), c.Injure(seat, limb), c.BuyIn(seat, (limb, "legs", "eyes"))),
            *(c.ShareEffort(seat), c.ShareEffort(seat, other), c.DecideFate(seat), c.Waive("effort")),
            *(c.NoteOpportunity(0, "The lock"), c.ReopenOpportunity(0), c.MoveChips(stakes=chance.choice([-1, 1]))),
            *(c.SetAway(seat, chance.random() < 0.5), c.AddSeat(), c.RemoveSeat(3), c.SetCount("effort", other, seat)),
            *(c.EndScene(take_chip=True), c.EndDowntime()),
        ]
    )


def taken(table, commands):
    """Those of the commands that the table does not refuse."""
    done = []
    for command in commands:
        with contextlib.suppress(Refused):
            done += [command] if table.run(command) else []
    return done


def without_record(state):
    return replace(state, cards=replace(state.cards, replay=None), seats=[replace(own, id=0) for own in state.seats])


@pytest.mark.parametrize("seed", range(4))
def test_an_overrule_gives_the_table_that_the_right_verdict_would_have_given(seed):
    """The right verdict's table is sent the same commands, and refuses those that it has no cause for."""
    chance = random.Random(seed)
    for _ in range(25):
        stakes, wrong, right = chance.choice([2, 3, 6, 8]), *chance.sample(OUTCOMES, 2)
        bet, card = chance.choice([1, 2, min(6, stakes)]), c.TakeCard(chance.choice(SUITS), chance.choice(POSITIONS))

        def settled(outcome, stakes=stakes, bet=bet):
            hurt = c.Injure(ANA, "guts"), *[c.Injure(BO, "guts")] * 2, c.SetCount("stakes", stakes)
            marks = c.SetMarks((SeatMark(ANA, outcome), SeatMark(BO, "fail", "unsafe")))
            return played(*hurt, c.PlaceBet(ANA, bet), c.PlaceBet(BO), marks, c.Settle())

        table, other = settled(wrong), settled(right)
        since = taken(table, [anything(chance) for _ in range(2)])
        since += taken(table, [card, *(anything(chance) for _ in range(12))])
        before = table.playing
        table.execute(c.Overrule(ANA, right))
        taken(other, since)
        assert without_record(table.playing) == without_record(other.playing), (wrong, right, since)
        check_state(table.state)
        table.execute(c.Overrule(ANA, wrong))
        assert table.playing == before, (wrong, right, since)
