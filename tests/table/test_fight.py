"""The ledger of a fight, what a player may do in it, and what they are told."""

import json
from collections import Counter
from contextlib import suppress
from random import Random

import msgspec
import pytest

from stakelight.core.engine import check_state
from stakelight.core.errors import Forbidden, Refused
from stakelight.core.registry import installed
from stakelight.core.routes import PUBLIC, Viewer
from stakelight.games import commands as c
from stakelight.games.dice import ledger
from stakelight.games.dice.fighters import Who
from stakelight.games.dice.state import FOES, DiceCharacter, Pool
from tests.table.test_dice_play import BOONS, COMPLICATIONS, played

ANA, BO, FIRST, SECOND, THIRD = Who(0), Who(1), Who(FOES, 1), Who(FOES, 2), Who(FOES, 3)
PLAIN = c.Roll(0, 0, faces=(5, 3, 3))
HIT = c.Roll(0, 0, faces=(5, 3, 3), target=SECOND)


def fight(*commands):
    return played(c.RenameSeat(FOES, "Bandit"), c.SetFoes(FOES, 3), *commands)


def tallies(table):
    state = table.playing
    taken = {ledger.name_of(state, who): own.taken for who, own in ledger.fighters(state).items()}
    return {name: {own.location: own.magnitude for own in tally} for name, tally in taken.items() if tally}


def to_act(table):
    return [ledger.name_of(table.playing, who) for who in ledger.to_act(table.playing)]


def test_a_hit_with_no_boon_or_complication_is_in_the_history_and_the_story():
    event = played().run(c.Roll(FOES, dice=(8, 12), faces=(8, 1), magnitude=4, texture="tranquil"))
    assert event.text.endswith("Magnitude 4 to the head.")
    assert event.story == "Foes rolls d8+d12 (8, 1): Magnitude 4 to the head."


def test_each_step_of_a_roll_tells_the_whole_of_it_in_one_sentence():
    table = fight()
    steps = BOONS, c.SetTarget(SECOND), c.Spend("heavy_hit"), c.Spend("carry_through", onto=FIRST), c.FinishRoll()
    events = [table.run(step) for step in steps]
    assert events[-1].story == (
        "Ana rolls Blade (1, 1, 2) and gets 3 boons, bringing Heavy Hit and Carry Through: "
        "Magnitude 3 to the left leg of Bandit 2, 1 carried to Bandit 1."
    )
    assert {deed.many: deed.count for deed in events[-1].deeds} == {"rolls": 1, "boons": 3, "Magnitude dealt": 4}
    assert "drops the boons held by Ana" in table.execute(c.NewScene())
    assert len({event.topic for event in events} | {table.run(PLAIN).topic}) == 2


def test_a_carry_through_that_comes_to_nothing_says_so():
    table = played(c.Roll(1, dice=(6, 6), faces=(1, 1)), c.Spend("carry_through"))
    assert table.execute(c.Spend("carry_through")).endswith("a neighbour, and 1 Carry Through came to nothing.")


@pytest.mark.parametrize(
    ("commands", "taken"),
    [
        ((HIT, PLAIN), {"Bandit 2": {"torso": 4}}),
        ((HIT, PLAIN, c.SetTarget(FIRST), PLAIN), {"Bandit 2": {"torso": 2}, "Bandit 1": {"torso": 4}}),
        ((HIT, c.SetTarget(None), PLAIN), {"Bandit 2": {"torso": 2}}),
        ((HIT, c.SetDown(SECOND), PLAIN), {"Bandit 2": {"torso": 2}}),
        ((c.PickTarget(0, THIRD), PLAIN, c.PickTarget(0, FIRST)), {"Bandit 3": {"torso": 2}}),
        ((HIT, c.CorrectRoll((4, 3, 3)), c.SetMagnitude(5)), {"Bandit 2": {"right arm": 5}}),
        ((HIT, c.CorrectRoll((5, 3, 3), seat=1)), {}),
        ((HIT, c.ChangeTally(SECOND, 3, "HEAD"), c.ChangeTally(SECOND, -4)), {"Bandit 2": {"torso": 1}}),
        ((HIT, c.ChangeTally(SECOND, -9), c.ClaimExperience(), c.Spend("narrated")), {}),
        (
            (c.PickTarget(0, FIRST), COMPLICATIONS, c.Spend("carry_through", onto=BO), c.Spend("adverse_hit", "torso")),
            {"Bandit 1": {"torso": 2}, "Bo": {None: 1}},
        ),
        ((c.Roll(FOES, dice=(6,), faces=(3,), target=BO), HIT, c.NewScene()), {"Bo": {None: 1}}),
        ((c.PickTarget(FOES, BO), c.RemoveSeat(0), c.Roll(FOES, dice=(6,), faces=(3,))), {"Bo": {None: 1}}),
        ((HIT, c.SetFoes(FOES, 1), c.SetFoes(FOES, 3), c.SetMagnitude(9), PLAIN), {}),
    ],
)
def test_what_goes_onto_the_tallies(commands, taken):
    assert tallies(fight(*commands)) == taken


def test_foes_take_their_turns_in_order_and_a_new_round_gives_everyone_another():
    foe = c.Roll(FOES, dice=(6,), faces=(3,))
    table = fight(c.SetDown(FIRST), foe, PLAIN, c.CorrectRoll((5, 3, 3), seat=1))
    assert to_act(table) == ["Ana", "Bandit 3"]
    assert table.execute(foe).startswith("Bandit 3 rolled")
    table.execute(c.SetActed(ANA))
    assert to_act(table) == []
    table.execute(c.NextRound())
    assert to_act(table) == ["Ana", "Bo", "Bandit 2", "Bandit 3"]


@pytest.mark.parametrize(
    ("commands", "why"),
    [
        ((c.AddFoe(), c.SetFoes(FOES + 1, 18)), "Give 0 to 17"),
        ((c.SetFoes(FOES, -1),), "Give 0 to 20"),
        ((c.SetFoes(0, 2),), "No such foe"),
        ((c.PickTarget(0, Who(FOES, 4)),), "in the fight"),
        ((c.PickTarget(0, ANA),), "own target"),
        ((c.Roll(FOES, dice=(6,), by=9),), "in the fight"),
        ((HIT, c.NextRound(), c.SetTarget(FIRST)), "in this round"),
        ((BOONS, c.SetTarget(FIRST), c.Spend("carry_through", onto=BO)), "no neighbour of the target"),
        ((c.ChangeTally(ANA, 1, "tail"),), "not a hit location"),
        ((c.PickPool(0, 1, experience=True),), "No experience fits"),
    ],
)
def test_refusals(commands, why):
    table = fight(*commands[:-1])
    with pytest.raises(Refused, match=why):
        table.execute(commands[-1])


@pytest.mark.parametrize("seed", range(8))
def test_the_tallies_are_always_the_sum_of_the_rolls_as_they_last_stood(seed):
    chance, table, sums = Random(seed), fight(), {0: Counter()}
    for _ in range(120):
        who, faces = chance.choice([ANA, BO, FIRST, SECOND, THIRD]), (chance.randint(1, 8), chance.randint(1, 6))
        option = chance.choice(["heavy_hit", "glancing_blow", "targeted_hit", "adverse_hit", "carry_through"])
        commands = (
            *(c.Roll(who.seat, dice=(8, 6), faces=faces), c.CorrectRoll(faces, seat=chance.choice([None, who.seat]))),
            *(c.SetTarget(who), c.SetTarget(chance.choice([None, who])), c.SetMagnitude(faces[1] - 1), c.NextRound()),
            *(c.Spend(option, "head", who), c.Spend("narrated"), c.SpendHeld(who.seat, option, "torso", who), c.Undo()),
        )
        with suppress(Refused):
            table.execute(chance.choice(commands if table.playing.rolls else commands[:1]))
        state = table.playing
        sums[state.rolls] = ledger.blows(state.roll)
        fighters = ledger.fighters(state).items()
        taken = Counter({(who, own.location): own.magnitude for who, fighter in fighters for own in fighter.taken})
        assert taken == sum((sums[number] for number in range(state.rolls + 1)), Counter())
    check_state(table.state)
    assert taken


@pytest.mark.parametrize(
    ("before", "command"),
    [
        ((), c.Roll(0, 0, experience=True, target=FIRST)),
        ((), c.PickPool(0, 0)),
        ((), c.PickTarget(0, FIRST)),
        ((BOONS,), c.Spend("heavy_hit")),
        ((BOONS,), c.SetTarget(FIRST)),
        ((BOONS,), c.FinishRoll()),
        ((BOONS, c.FinishRoll()), c.SpendHeld(0, "shift_tempo")),
    ],
)
def test_a_player_may_do_this_for_their_own_seat_alone(before, command):
    table = fight(*before)
    ana, bo = (seat.id for seat in table.state.seats)
    with pytest.raises(Forbidden):
        table.run(command, by=bo)
    assert table.run(command, by=ana)


@pytest.mark.parametrize(
    ("before", "command"),
    [
        *(((), c.Roll(0, 0, **given)) for given in ({"faces": (1, 1, 1)}, {"net": 9}, {"magnitude": 9})),
        *(((), own) for own in (c.Roll(FOES, dice=(6,)), c.Roll(-1, 0), c.NextRound(), c.SetWaitingThrows(()))),
        *(
            ((), own)
            for own in (c.SetDown(ANA, False), c.ChangeTally(ANA, -1), c.SetFoes(FOES, 0), c.Spend("narrated"))
        ),
        *(((COMPLICATIONS,), own) for own in (c.Spend("narrated"), c.FinishRoll(), c.CorrectRoll((1, 1, 1)))),
        ((BOONS,), c.SetMagnitude(9)),
        ((BOONS, c.FinishRoll()), c.SetTarget(FIRST)),
    ],
)
def test_this_is_the_gms_alone(before, command):
    table = fight(*before)
    with pytest.raises(Forbidden):
        table.run(command, by=table.state.seats[0].id)


def test_a_roll_by_the_box_is_marked():
    event = played().run(c.Roll(0, 0))
    assert "by the box" in event.text and "by the box" in event.story


@pytest.mark.parametrize("viewer", [PUBLIC, Viewer("player", 5)])
def test_nobody_else_is_told_of_a_foes_pools_or_of_one_that_has_not_appeared(viewer):
    game, table = installed()["dice"], fight()

    def told():
        state = game.shown(table.playing, viewer)
        entries = [table.entry(seq) for seq in range(2, table.revision + 1)]
        stories = [(own.title, own.story, own.deeds) for own in entries if not own.private]
        everything = state, game.page(state), table.history(viewer=viewer), table.next_undo_for(viewer), stories
        return json.dumps(msgspec.to_builtins([*everything, list(game.standing(state, True))]))

    dragon = DiceCharacter("Dragon", pools=(Pool("Breath", (20, 20), 77),))
    for command in (
        *(c.AddFoe("Dragon"), c.Undo(), c.Redo(), c.SetCharacter(FOES + 1, dragon), c.PickPool(FOES + 1, 0)),
        *(c.SetTexture(FOES + 1, "rampant"), c.SetRealDice(FOES + 1, True), c.AddFoe("Lich"), c.RemoveFoe(FOES + 2)),
        *(c.SavePool(FOES, Pool("Venom", (4,), 1, "Spite")), c.SavePool(FOES, Pool("Trap", (12,), 88))),
        *(c.Roll(FOES, 0, faces=(2,)), c.DeletePool(FOES, 1), c.NextRound()),
    ):
        table.execute(command)
        secrets = "Dragon", "Breath", ": 77", "Lich", "Venom", "Spite", "Trap", ": 88", "rampant"
        assert [word for word in secrets if word in told()] == []
    table.execute(c.SetFoes(FOES + 1, 1))
    assert "Dragon" in told() and "Breath" not in told()
