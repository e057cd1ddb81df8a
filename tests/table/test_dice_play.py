from random import Random

import pytest
from msgspec.structs import replace

from stakelight.core.engine import step
from stakelight.core.errors import Refused
from stakelight.core.state import TableState
from stakelight.core.table import Table
from stakelight.games import commands as c
from stakelight.games.dice.rules import DiceRules, Value
from stakelight.games.dice.spending import Hit
from stakelight.games.dice.state import FOES, DiceCharacter, Pool
from tools.house import HouseRules

ANA = DiceCharacter(
    "Ana",
    pools=(Pool("Blade", (8, 6, 6), 2, "Daring"), Pool("Sneak", (10,), 1, "Caution")),
    values=(Value("Freedom", ("Daring",), ("Blockade",)),),
)
BOONS = c.Roll(0, 0, faces=(1, 1, 2))
COMPLICATIONS = c.Roll(0, 0, faces=(8, 6, 3))


def played(*commands):
    seated, _ = step(TableState("dice"), c.SetParty((ANA, DiceCharacter("Bo", "tranquil"))), Random())
    table = Table(rng=Random(4), state=seated)
    for command in commands:
        table.execute(command)
    return table


def test_texture_is_the_characters_unless_overridden():
    assert played(c.Roll(1, dice=(6,), faces=(2,))).playing.roll.boons == 0
    table = played(c.Roll(1, dice=(4,), faces=(1,), texture="rampant"))
    assert (table.playing.roll.boons, table.playing.seats[1].character.texture) == (2, "tranquil")


def test_spending_one_by_one_and_holding_the_rest():
    table = played(BOONS, c.Spend("heavy_hit"))
    assert (table.playing.roll.boons, table.playing.roll.hit) == (2, Hit(3, "left leg", "d8"))
    assert table.execute(c.Spend("targeted_hit", "head")) == "Ana's boon: Targeted Hit (head). Magnitude 3 to the head."
    table.execute(c.FinishRoll())
    assert (table.playing.open_roll, table.playing.roll.held, table.playing.seats[0].held) == (None, 1, (1,))


@pytest.mark.parametrize("command", [c.Roll(1, dice=(6,)), c.FinishRoll(), c.NextRound(), c.NewScene()])
def test_complications_must_be_settled_first(command):
    table = played(COMPLICATIONS, c.Spend("glancing_blow"))
    with pytest.raises(Refused, match="Settle 1 complication first"):
        table.execute(command)
    table.execute(c.Spend("narrated"))
    assert table.execute(command)


def test_the_next_roll_holds_unspent_boons():
    state = played(BOONS, c.Roll(FOES, dice=(6,), faces=(3,))).playing
    assert (state.seats[0].held, state.roll.who) == ((1, 1, 1), "Foes")


def test_held_boons_are_spent_oldest_first_and_expire():
    table = played(BOONS, c.NextRound(), c.Roll(0, 1, faces=(1,)), c.FinishRoll(), c.SpendHeld(0, "shift_tempo"))
    assert (table.playing.seats[0].held, table.playing.initiative) == ((1, 1, 2), "foes")
    assert table.execute(c.NextRound()) == "Round 3. Ana loses 2 held boons."
    assert table.playing.seats[0].held == (2,)


def test_a_held_boon_needs_its_owners_open_roll_and_cancels_nothing():
    table = played(BOONS, c.Roll(1, dice=(6,), faces=(3,)))
    with pytest.raises(Refused, match="needs a roll"):
        table.execute(c.SpendHeld(0, "heavy_hit"))
    for command in (COMPLICATIONS, c.SpendHeld(0, "heavy_hit")):
        table.execute(command)
    assert (table.playing.roll.complications, table.playing.roll.hit.magnitude, table.playing.seats[0].held) == (
        2,
        3,
        (1, 1),
    )


def test_experience_is_checked_against_the_pools_polarity():
    assert played(c.Roll(0, 0, faces=(4, 3, 3), experience=True)).playing.roll.boons == 1
    assert played(c.Roll(0, dice=(10,), faces=(5,), experience=True)).playing.roll.boons == 1
    for commands in ([c.Roll(0, 1, experience=True)], [c.Roll(0, 1), c.ClaimExperience()]):
        with pytest.raises(Refused, match="No experience fits Caution"):
            played(*commands)


def test_a_late_claim_cancels_and_is_the_only_one():
    table = played(COMPLICATIONS, c.ClaimExperience())
    assert table.playing.roll.complications == 1
    with pytest.raises(Refused, match="One experience boon"):
        table.execute(c.ClaimExperience())


def test_magnitude_is_adjustable_on_the_roll():
    assert played(BOONS, c.Spend("heavy_hit"), c.SetMagnitude(5)).playing.roll.hit.magnitude == 6


def test_undoing_a_spend_keeps_the_faces():
    assert played(BOONS, c.Spend("shift_tempo"), c.Undo()).state == played(BOONS).state


def test_redo_restores_the_same_faces_and_history_shows_what_was_taken_back():
    table = played(c.Roll(0, dice=(100,) * 20))
    rolled = table.state
    table.execute(c.Undo())
    assert table.playing.roll is None
    assert [(item.kind, item.taken_back) for item in table.history(limit=2)] == [("undo", False), ("roll", True)]
    table.execute(c.Redo())
    assert table.state == rolled
    assert [(item.kind, item.taken_back) for item in table.history(limit=3)][1:] == [("undo", False), ("roll", False)]


def test_house_rules_for_dice():
    rules = DiceRules(locations=("hull",) * 8, sizes=(8, 3), success_at_most=2, first_initiative="foes")
    table = played(c.ProposeRules(HouseRules(dice=rules)), c.AcceptRules(), c.Roll(1, dice=(8, 3), faces=(5, 2)))
    assert (table.playing.roll.hit.location, table.playing.roll.successes, table.playing.initiative) == (
        "hull",
        1,
        "foes",
    )
    with pytest.raises(Refused, match="no d6"):
        table.execute(BOONS)


def test_a_new_scene_starts_at_round_one():
    state = played(BOONS, c.NextRound(), c.SetInitiative("foes"), c.NewScene()).playing
    assert replace(state, rolls=0) == played().playing
