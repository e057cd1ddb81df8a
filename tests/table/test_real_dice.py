"""Counted rolls, corrections and waiting throws, as commands."""

from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stakelight.core.engine import normalised
from stakelight.core.entries import replay
from stakelight.core.errors import Refused
from stakelight.core.table import Table
from stakelight.games import commands as c
from stakelight.games.dice import throws
from stakelight.games.dice.rules import SIZES
from stakelight.games.dice.state import FOES, Pool
from stakelight.storage import archive
from stakelight.storage.campaigns import Campaigns
from stakelight.throws.dice import Thrown, could_be_thrown, face_of, in_order, real_kinds, units
from tests.needs import ROOT
from tests.table.test_dice_play import BOONS, COMPLICATIONS, played

pools = st.lists(st.sampled_from(SIZES), min_size=1, max_size=6).map(tuple)


def faces(pool):
    return st.tuples(*(st.integers(1, sides) for sides in pool))


@pytest.mark.parametrize("net", [-2, -1, 0, 3])
def test_a_counted_roll_takes_the_experience_boon_before_or_after(net):
    before = played(c.Roll(0, 0, net=net, experience=True)).playing
    assert before == played(c.Roll(0, 0, net=net), c.ClaimExperience()).playing
    assert (before.roll.boons - before.roll.complications, before.roll.magnitude) == (net + 1, 2)
    assert before.seats[0].real_dice


@given(pools.flatmap(lambda pool: st.tuples(st.just(pool), faces(pool), faces(pool))), st.booleans(), st.booleans())
def test_a_corrected_roll_is_the_roll_that_should_have_been_made(drawn, experience, held):
    pool, wrong, right = drawn
    table = played(c.Roll(1, dice=pool, faces=wrong, experience=experience))
    if held and right != wrong and not table.playing.roll.complications:
        table.execute(c.FinishRoll())
    table.execute(c.CorrectRoll(right))
    assert table.state == played(c.Roll(1, dice=pool, faces=right, experience=experience)).state


@given(pools.flatmap(lambda pool: st.tuples(st.just(pool), faces(pool))))
def test_a_roll_comes_back_from_its_real_dice(drawn):
    pool, shown = drawn
    real = throws.as_thrown(played(c.Roll(0, dice=pool, faces=shown)).playing.roll)
    assert could_be_thrown(real) and Counter(die.sides for die in real) == real_kinds(pool)
    assert tuple(map(face_of, in_order(units(real), pool))) == shown


@pytest.mark.parametrize(("tens", "ones", "face"), [(0, 10, 100), (0, 1, 1), (10, 10, 10), (90, 9, 99), (90, 10, 90)])
def test_a_percentile_die_and_a_d10(tens, ones, face):
    assert face_of((Thrown(100, tens), Thrown(10, ones))) == face


def test_spends_stand_while_the_new_faces_pay_for_them():
    table = played(BOONS, c.Spend("heavy_hit"), c.Spend("shift_tempo"))
    before = table.state
    assert table.execute(c.CorrectRoll((1, 3, 4))).endswith(
        "1 boon. Magnitude 3 to the left leg. Taken back: Shift Tempo."
    )
    assert (table.playing.roll.hit.magnitude, table.playing.roll.boons, table.playing.initiative) == (3, 0, "players")
    table.execute(c.CorrectRoll((8, 3, 4)))
    assert (table.playing.roll.hit.magnitude, table.playing.roll.complications) == (2, 1)
    table.execute(c.Undo())
    table.execute(c.Undo())
    assert table.state == before


def test_a_correction_finds_a_pool_whose_dice_are_in_another_order():
    maul = c.SavePool(1, Pool("Maul", (6, 6, 8), 5))
    for first in (c.Roll(1, 0, faces=(3, 3, 5)), c.Roll(1, dice=(8,), faces=(5,)), c.Roll(0, 0, faces=(5, 3, 3))):
        roll = played(maul, first, c.CorrectRoll((4, 3, 3), (8, 6, 6), seat=1)).playing.roll
        assert (roll.pool.name, roll.hit.magnitude, roll.hit.location) == ("Maul", 5, "right arm")


@pytest.mark.parametrize("correction", [c.CorrectRoll((5,), (10,)), c.CorrectRoll((5, 3, 3), seat=1)])
def test_a_correction_takes_back_an_experience_boon_that_the_new_pool_or_seat_may_not_have(correction):
    table = played(c.Roll(0, 0, faces=(5, 3, 3), experience=True))
    assert table.execute(correction).endswith("Taken back: the experience boon.")
    assert (table.playing.roll.experience, table.playing.roll.boons) == (False, 0)


def test_taking_back_a_shift_tempo_leaves_an_initiative_that_was_set_by_hand_since():
    table = played(BOONS, c.Spend("shift_tempo"), c.SetInitiative("players"), c.CorrectRoll((5, 3, 3)))
    assert table.playing.initiative == "players"
    table = played(BOONS, c.SetInitiative("foes"), c.Spend("shift_tempo"), c.CorrectRoll((5, 3, 3)))
    assert table.playing.initiative == "foes"


def test_a_roll_given_to_another_seat_takes_that_seats_texture():
    assert (
        played(BOONS, c.CorrectRoll((1, 1, 2), seat=1)).state
        == played(c.Roll(1, dice=(8, 6, 6), faces=(1, 1, 2))).state
    )


@pytest.mark.parametrize(
    ("commands", "why"),
    [
        ((c.Roll(0, 0), c.CorrectRoll((1, 1, 1))), "No real dice"),
        ((c.Roll(0, net=1), c.CorrectRoll((1,))), "No real dice"),
        ((BOONS, c.NextRound(), c.CorrectRoll((1, 1, 1))), "this round's"),
        ((BOONS, c.FinishRoll(), c.SpendHeld(0, "narrated"), c.CorrectRoll((3, 3, 3))), "held boon has been spent"),
        ((BOONS, c.CorrectRoll((9, 1, 1))), "can't show 9"),
        ((BOONS, c.CorrectRoll((1,), (7,))), "no d7"),
        ((BOONS, c.CorrectRoll((), ())), "no dice"),
        ((BOONS, c.CorrectRoll((1, 1, 1), seen=(1,) * 41)), "40 dice"),
        ((c.Roll(0, 0, faces=(1, 1, 1), net=1),), "not both"),
        ((c.Roll(0, net=201),), "-200 to 200"),
        ((COMPLICATIONS, c.Roll(0, net=1)), "Settle"),
        ((c.Roll(0, 0, seen=(1, 2, 3)),), "Give the faces"),
        ((c.Roll(0, 0, faces=(1, 1, 1), waited=True),), "No throw is waiting"),
        ((c.SetWaitingThrows(((Thrown(6, 1),),) * 9),), "8 throws are waiting"),
        ((c.SetWaitingThrows(((Thrown(100, 5),),)),), "a face of its own"),
        ((c.SetWaitingThrows(((Thrown(6, None, guesses=((6, 7),)),),)),), "a face of its own"),
        ((c.SetWaitingThrows(((),)),), "1 to 40"),
    ],
)
def test_refusals(commands, why):
    table = played(*commands[:-1])
    with pytest.raises(Refused, match=why):
        table.execute(commands[-1])


def test_a_released_campaign_goes_on_with_new_foes_and_real_dice_and_undoes_to_its_start(tmp_path):
    stored = (ROOT / "tests" / "table" / "format-1" / "Harbour.stakelight").read_bytes()
    with Campaigns(tmp_path) as opened:
        opened.switch(opened.restore(stored))
        table = opened.table
        before = table.state
        assert (table.playing.more_foes, any(seat.real_dice for seat in table.playing.seats)) == ((), False)
        steps = (c.SwitchGame("dice"), c.AddFoe("Ogre"), c.Roll(FOES + 1, dice=(6,), faces=(6,), seen=(1,)))
        made = [table.execute(step) for step in (*steps, c.SetWaitingThrows(((Thrown(6, 1),),)), c.CorrectRoll((1,)))]
        assert table.playing.roll.boons == 1
        assert normalised(replay(archive.entries(opened.exporter()()))) == normalised(table.state)
        for _ in filter(None, made):
            table.execute(c.Undo())
        assert normalised(table.state) == normalised(before)
        while table.can_undo:
            table.execute(c.Undo())
        assert (normalised(table.state).games, table.playing.team) == ({}, Table().playing.team)
