"""No sequence of commands crashes the table, breaks a limit, or leaves a journal that tells another story."""

import contextlib
from random import Random
from typing import get_args

import msgspec
import pytest
from msgspec.structs import replace

from stakelight.core import shapes
from stakelight.core.engine import check_state
from stakelight.core.entries import replay
from stakelight.core.errors import Refused
from stakelight.core.journal import MemoryJournal
from stakelight.core.registry import installed
from stakelight.core.state import TableState
from stakelight.core.table import Table
from stakelight.games import commands as c
from stakelight.games.cards.commands import DealtCard, DealtHand
from stakelight.games.cards.rules import OUTCOMES, POSITIONS, SUITS, CardRules, Complication, SeatMark
from stakelight.games.dice.fighters import Who
from stakelight.games.dice.rules import SIZES, TEXTURES, DiceRules
from stakelight.games.dice.spending import Option
from stakelight.games.dice.state import FOES, Pool
from stakelight.storage import archive
from stakelight.throws.dice import Thrown
from tools.house import HouseRules

Character = shapes.character()
HOUSE = HouseRules(
    "Odd",
    CardRules("unsafe", ("head",), ("tail",), (Complication("Rats", team_vital=1),)),
    DiceRules(sizes=(4, 6, 8), success_at_least=3, deflection_reduces_hit=True, first_initiative="foes"),
)


def any_reading(rng, state):
    """The lanes as they last were, with a few cards more or fewer, or swept."""
    count = len(state.seats) + 1
    last = state.deals[-1].lying if state.deals and rng.random() < 0.9 else ()
    lanes = [list(hand.cards) for hand in last] if len(last) == count else [[] for _ in range(count)]
    for _ in range(rng.randint(1, 3)):
        cards = rng.choice(lanes[:3])
        if cards and rng.random() < 0.2:
            cards.pop()
        else:
            cards.append(DealtCard(rng.choice([None, "JOKER", "A", "7", "9", "10", "Q", "K"]), rng.choice(SUITS)))
    return c.SeeLanes(tuple(DealtHand(tuple(cards), rng.random() < 0.05) for cards in lanes), rng.random() < 0.1)


def any_command(rng, state):
    """Every kind of command with its weight, often with an argument that is just out of range."""
    pick, set_party = rng.choice, shapes.commands()["set_party"]
    seat, index, name = (
        pick([-1, 0, 0, 0, 1, 1, 2, 3, 7, FOES, FOES + 1]),
        pick([-1, 0, 0, 1]),
        pick(["Ana", "Bo", "Seat 2"]),
    )
    suit, half, limb = pick(SUITS), pick(POSITIONS), pick([None, "head", "tail", "left arm"])
    dice, option = tuple(rng.choices(SIZES[:4], k=rng.randint(1, 4))), pick(get_args(Option))
    marks = tuple(SeatMark(own, pick(OUTCOMES), pick([None, *POSITIONS])) for own in rng.sample(range(4), 2))
    faces = rng.randint(1, 8), rng.randint(1, 6)
    weights = {
        c.Undo(): 14,
        c.Redo(): 6,
        c.ToggleFailed(seat): 6,
        c.TakeCard(pick([*SUITS, None]), half, pick([None, "A"])): 8,
        c.Roll(seat, dice=dice, experience=rng.random() < 0.3): 5,
        c.Spend(option, "head"): 8,
        c.SwitchGame(pick(["cards", "dice"])): 3,
        c.ApplyDraft(): 3,
        c.AddSeat(): 2,
        any_reading(rng, state): 20,
    }
    rare = [
        *(c.SetMarks(marks), c.PickEntry(pick([1, 2]), suit), c.PickEntry(extra="Rats"), c.ChangeCard(suit, half)),
        *(c.DiscardDraft(), c.MoveChips(index, pick([-1, 1])), c.AssignInjury(seat, limb or "torso"), c.Shuffle()),
        *(c.Injure(seat, limb), c.Heal(seat, limb), c.NoteOpportunity(index, name), c.ReopenOpportunity(index)),
        *(c.Roll(seat, index), c.ClaimExperience(), c.SetMagnitude(index), c.SpendHeld(seat, option, "head")),
        *(c.FinishRoll(), c.NextRound(), c.SetInitiative("foes"), c.NewScene(), c.RemoveSeat(seat)),
        *(c.SetAway(seat, rng.random() < 0.5), c.RenameSeat(seat, name), c.SetTexture(seat, pick(TEXTURES))),
        *(c.SavePool(seat, Pool("", dice)), c.DeletePool(seat, index), c.SetCharacter(seat, Character(name))),
        *(set_party(characters=(Character("Seat 3"), Character(name))), c.ProposeRules(pick([HOUSE, HouseRules()]))),
        *(c.AddFoe(pick([None, name])), c.RemoveFoe(pick([0, FOES, FOES + 1])), c.SetRealDice(seat, index == 0)),
        *(c.Roll(seat, net=rng.randint(-3, 3)), c.Roll(seat, dice=(8, 6), faces=faces, seen=(1, 2), waited=index > 0)),
        *(c.CorrectRoll(faces, pick([None, (6, 8)])), c.SetWaitingThrows(((Thrown(6, faces[0]),),) * (index + 1))),
        *(
            set_party(
                characters=(Character(name),),
                foes=Character("Foes 2"),
                more_foes=pick([None, (), (Character("Foes"),)]),
            ),
        ),
        *(c.AcceptRules(), c.RejectRules(), c.ChangeSettings(brightness=rng.randint(0, 3))),
    ]
    outcome = pick(OUTCOMES)
    rare += [
        *(
            c.StartGame(pick([1, 8]), second=pick([None, 4])),
            c.EndGame(),
            c.StartScene(second=index > 0),
            c.NewEvening(),
        ),
        *(
            c.EndScene(index > 0),
            c.PlaceBet(seat),
            c.CloseBets(),
            c.Settle(),
            c.CloseAction(),
            c.Overrule(seat, outcome),
        ),
        *(c.Save(seat), c.SpendItem(seat), c.AmendCard(), c.MoveCard(half), c.SetCount("effort", index, seat)),
        *(
            c.BuyIn(seat, ("head",) * 3),
            c.ShareEffort(seat),
            c.NewCharacter(seat, pick([None, name])),
            c.Rest(seat, "limb", limb),
        ),
        *(c.HealAction(seat, 1, outcome), c.Treat(seat, limb), c.Scrounge(seat, outcome), c.EndDowntime()),
    ]
    rare += [c.JudgeHands(), c.VoidHands(), c.NameCard(seat, pick([None, "9"])), c.DealIn(seat, index == 0)]
    rare.append(c.ChangeSettings(tray_layout=pick(["halves", "lanes", "lanes"])))
    who = Who(pick([0, 1, FOES, FOES, FOES + 1]), pick([1, 1, 2]))
    rare += [c.SetFoes(who.seat, index + 1), c.PickTarget(seat, who), c.SetTarget(pick([who, None])), c.SetDown(who)]
    rare += [c.SetActed(who), c.ChangeTally(who, pick([-1, 2])), c.PickPool(seat, pick([None, index])), c.ForgetLooks()]
    rare += [c.Roll(seat, dice=(8, 6), faces=faces, target=who), c.Spend("carry_through", onto=who)]
    rare += [c.DecideFate(seat, index == 0), c.SetRating(seat, "fight", index + 1), c.TakeChip()]
    rare.append(c.Waive(pick(["healing", "effort", "scene"])))
    elsewhere = {kind.kind() for kind in installed()["open"].commands}  # tests/open plays those
    assert {command.kind() for command in (*weights, *rare)} | elsewhere == set(shapes.commands())
    return rng.choices([*weights, *rare], [*weights.values(), *[1] * len(rare)])[0]


@pytest.mark.parametrize("seed", range(25))
def test_random_play(seed):
    rng, journal = Random(seed), MemoryJournal()
    table = Table(journal, rng=rng)
    table.execute(c.ChangeSettings(tray_layout=["halves", "lanes"][seed % 2]))
    for _ in range(300):
        command = any_command(rng, installed()["cards"].load(table.state))
        sent = msgspec.json.encode(command)
        assert msgspec.json.encode(msgspec.json.decode(sent, type=shapes.union(shapes.commands().values()))) == sent
        before, possible = table.state, {c.Undo: table.can_undo, c.Redo: table.can_redo}.get(type(command))
        try:
            table.execute(command)
        except Refused:
            assert table.state == before and not possible
            continue
        check_state(table.state)
        if command == c.Undo() and rng.random() < 0.5:
            table.execute(c.Redo())
            assert table.state == before
            table.execute(c.Undo())

    assert replay(journal.entries) == table.state
    assert archive.unpack(archive.pack("Any", journal.head, journal.entries)).head == journal.head

    end, steps = table.state, 0
    with contextlib.suppress(Refused):
        while table.execute(c.Undo()):
            steps += 1
    seen = {"cards": {"deals": end.games["cards"]["deals"]}} if "deals" in end.games.get("cards", ()) else {}
    assert table.state == TableState(
        "cards", settings=replace(end.settings, tray_layout="halves"), last_id=end.last_id, games=seen
    )
    for _ in range(steps):
        table.execute(c.Redo())
    assert table.state == end
