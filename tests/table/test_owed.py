"""Whatever is owed or won stays on one list until it is settled or waived."""

import random
from collections import Counter

import pytest

from stakelight.core.engine import check_state
from stakelight.core.errors import Refused
from stakelight.games import commands as c
from stakelight.games.cards.progress import owed, owed_text, scene_won, total
from stakelight.games.cards.rules import OUTCOMES, POSITIONS, SUITS, SeatMark
from stakelight.games.cards.state import Opportunity
from tests.table.test_playing_again import DISASTER, fails, vital
from tests.table.test_whole_game import ANA, ANA_DIES, BO, CY, DOWNTIME, SCENE_WON, books, played

BAD_INJURY = c.TakeCard("hearts", "safe")
MOVING_ON = [
    (c.PlaceBet(CY), c.Settle()),
    (c.StartScene(),),
    (c.NewScene(),),
    (c.EndScene(), c.Rest(CY, "one")),
    (c.NewEvening(),),
    (c.EndGame(),),
    (c.StartGame(),),
    (c.RemoveSeat(CY),),
    (c.SwitchGame("dice"), c.SwitchGame("cards")),
]


def listing(table):
    return [owed_text(table.playing, own) for own in owed(table.playing)]


@pytest.mark.parametrize("commands", MOVING_ON)
def test_a_card_stays_owed_until_it_is_drawn_or_waived(commands):
    table = played(*fails(BO), *commands)
    assert listing(table) == ["A card for Bo"]
    table.execute(BAD_INJURY)
    assert (listing(table), vital(table)[:2]) == ([], [0, 1])
    table.execute(c.SpendItem(ANA, use="prevent"))
    assert (listing(table), vital(table)[:2]) == ([], [0, 0])
    assert listing(played(*fails(BO), *commands, c.CloseAction())) == []


def test_a_card_is_the_newest_failures_and_the_next_one_the_earlier():
    table = played(*fails(BO), *fails(CY), BAD_INJURY)
    assert (listing(table), vital(table)) == (["A card for Bo"], [0, 0, 1])
    story = table.run(c.TakeCard("spades", "safe")).story
    assert story == "Cy fails, which brings Bad Injury. The earlier failure of Bo brings Setback."
    table.execute(c.Overrule(CY, "push"))
    assert (listing(table), vital(table), table.playing.stakes) == ([], [0, 0, 0], 9)


@pytest.mark.parametrize("change", [(*ANA_DIES, c.NewCharacter(ANA)), (c.RemoveSeat(ANA),)])
def test_a_change_of_seats_leaves_the_card_the_save_and_the_overrule(change):
    def after(command):
        table = played(*fails(BO), *change)
        bo = [seat.name for seat in table.playing.seats].index("Bo")
        table.execute(command(bo))
        return table.playing.seats[bo].effort, table.playing.seats[bo].levels(vital=True), table.playing.stakes

    assert after(lambda bo: BAD_INJURY) == (5, 1, 8)
    assert after(c.Save) == (4, 0, 7)
    assert after(lambda bo: c.Overrule(bo, "success")) == (7, 0, 7)


def test_what_a_removed_seat_won_stays_won_through_an_overrule():
    table = played(c.PlaceBet(ANA, 2), *fails(BO), c.RemoveSeat(ANA), c.Overrule(0, "success"))
    assert books(table) == ([7, 6], 5, 8)


@pytest.mark.parametrize("command", [c.NewCharacter(ANA, "Eve"), c.RemoveSeat(ANA), c.NewEvening()])
def test_the_effort_of_the_dead_waits_to_be_shared(command):
    table = played(*ANA_DIES, command)
    assert listing(table) == ["6 effort to share from Ana"]
    before = sum(books(table)[0])
    table.execute(c.ShareEffort(to=1))
    table.execute(c.ShareEffort())
    assert (listing(table), sum(books(table)[0])) == ([], before + 6)


@pytest.mark.parametrize("command", [c.StartScene(), c.EndDowntime(), c.NewScene(), c.EndGame(), c.StartGame()])
def test_a_won_heal_outlasts_its_downtime(command):
    table = played(c.Injure(CY, "legs"), *DOWNTIME, c.HealAction(BO, 2, "success"), command, c.Treat(CY, "legs"))
    assert (listing(table), table.playing.seats[CY].injuries) == (["1 level to heal"], ())
    assert table.execute(c.Waive("healing")) == "Waived: 1 level to heal."
    assert listing(table) == []


@pytest.mark.parametrize("won", [SCENE_WON, SCENE_WON[:-1]])
@pytest.mark.parametrize("command", [c.StartScene(), c.NewScene()])
def test_a_won_scenes_chip_outlasts_the_scene(won, command):
    table = played(*won, command)
    assert listing(table) == ["1 chip off Dealer's stack for a won scene"]
    table.execute(c.TakeChip())
    assert (listing(table), table.playing.dealer_stack) == ([], 7)
    assert listing(played(*SCENE_WON, c.EndScene(), c.StartScene())) == [], "the dealer chose to leave it"


def test_putting_a_game_away_says_what_that_waives():
    text = played(*SCENE_WON, *ANA_DIES).execute(c.EndGame())
    assert "Waived: 1 chip off" in text and "Waived: 7 effort to share from Ana." in text


def test_a_hand_played_on_in_a_won_scene_puts_no_stakes_back():
    table = played(*SCENE_WON, c.ToggleFailed(BO), c.TakeCard("spades", "safe"))
    assert (scene_won(table.playing), table.playing.result.effect.nothing) == (True, "the scene is won")


def test_a_won_stack_stays_won_and_the_tally_moves_the_other():
    won = c.StartScene(second=True), *DOWNTIME, c.Scrounge(BO, "fail"), c.StartScene()
    state = played(*won, start=c.StartGame(8, second=1)).playing
    assert (state.cards.second_chips, state.dealer_stack, state.stakes) == (0, 9, 9)


def test_a_new_character_is_one_step_and_inherits_nothing():
    dead = *fails(ANA), c.TakeCard("clubs", "safe"), *ANA_DIES
    table = played(*dead, c.NewCharacter(ANA, "Eve"))
    assert table.playing.lost == (Opportunity(("Ana",)),)
    table.execute(c.Undo())
    assert (table.playing.seats[ANA].name, table.playing.seats[ANA].dead) == ("Ana", True)
    renamed = played(*dead, c.NewCharacter(ANA), c.RenameSeat(ANA, "Eve"))
    assert renamed.playing.lost == (Opportunity(("the late Ana",)),)
    for taken in ("bo", "Foes"):
        with pytest.raises(Refused, match="taken"):
            table.execute(c.NewCharacter(ANA, taken))


@pytest.mark.parametrize(("dies", "levels"), [(True, 12), (False, 10)])
def test_more_vital_levels_than_any_placing_survives_are_asked_about(dies, levels):
    table = played(c.Injure(ANA, "guts"), *[c.Injure(ANA, vital=True)] * 9, *fails(ANA))
    assert listing(table) == ["A card for Ana"], "ten can be survived"
    assert table.execute(DISASTER).endswith("Ana can't survive 12 vital levels.")
    with pytest.raises(Refused, match="can't survive"):
        table.execute(c.PlaceBet(ANA))
    table.execute(c.DecideFate(ANA, dies))
    assert (table.playing.seats[ANA].dead, vital(table)[ANA], total(table.playing, "death")) == (dies, levels, 0)


def any_play(chance):
    seat, other, outcome = chance.randrange(3), chance.randrange(3), chance.choice(OUTCOMES)
    action = c.PlaceBet(seat, chance.randint(1, 3)), c.SetMarks((SeatMark(seat, outcome),)), c.Settle()
    return chance.choice(
        [
            *[action] * 6,
            *[(c.TakeCard(chance.choice(SUITS), chance.choice(POSITIONS)), c.DiscardDraft())] * 2,
            (c.Injure(seat, "guts"),) * 2,
            (c.SetCount("stakes", 1), c.PlaceBet(seat), c.Settle(), c.CloseAction()),
            (c.EndScene(chance.random() < 0.5), c.HealAction(seat, 1, outcome), c.Rest(other, "one")),
            *((own,) for own in (c.PlaceBet(seat), c.PlaceBet(seat, -1), c.Save(seat, other), c.SpendItem(seat))),
            *((own,) for own in (c.ShareEffort(), c.ShareEffort(seat, other), c.Treat(seat, "guts"), c.TakeChip())),
            *((own,) for own in (c.NewCharacter(seat), c.BuyIn(seat, ("arms", "legs", "eyes")), c.NewEvening())),
            *((own,) for own in (c.StartScene(), c.NewScene(), c.EndDowntime(), c.SetAway(seat, seat == other))),
            (c.Waive(chance.choice(["healing", "effort", "scene"])),),
            (c.AddSeat(), c.RemoveSeat(3)),
        ]
    )


SETTLED_BY = {
    "card": (c.TakeCard, c.CloseAction, c.Save),
    "effort": (c.ShareEffort, c.Waive),
    "healing": (c.Treat, c.Waive),
    "scene": (c.TakeChip, c.EndScene, c.Waive, c.SetCount, c.TakeCard),  # the last two can show that it was not won
}


def all_effort(state):
    """In piles, on bets, and left by the dead."""
    left = sum(own.count for own in state.cards.owed if own.kind == "effort")
    return sum(seat.effort for seat in state.seats) + sum(hand.bet for hand in state.cards.bets) + left


def by_the_rules(command, before, after):
    """The effort that the rules give or take for a command."""
    if after.cards.actions > before.cards.actions:
        rate = {"fail": -1, "push": 0, "success": 1, "critical": 1.5}
        return sum(-int(-hand.bet * rate[hand.outcome] // 1) for hand in after.cards.showdown.hands)
    held = Counter({number: seat.effort for number, seat in enumerate(before.seats) if not seat.dead})
    held.update({hand.seat: hand.bet for hand in before.cards.bets})
    match command:
        case c.Save() | c.HealAction(outcome="fail"):
            return -1
        case c.Rest():
            return 1
        case c.BuyIn() | c.AddSeat():
            return 6
        case c.RemoveSeat(seat):
            return -held[seat]
        case c.NewCharacter(seat):
            return 6 - held[seat]
        case c.NewEvening():
            return sum(6 - chips for chips in held.values())
        case c.Waive("effort"):
            return -next(own.count for own in owed(before) if own.kind == "effort")
    return 0


@pytest.mark.parametrize("seed", range(4))
def test_in_any_play_nothing_owed_is_dropped_and_effort_moves_only_by_a_rule(seed):
    chance, table, met = random.Random(seed), played(start=c.StartGame(30)), set()
    for command in (command for _ in range(250) for command in any_play(chance)):
        before = table.playing
        try:
            table.execute(command)
        except Refused:
            continue
        after = table.playing
        assert all_effort(after) - all_effort(before) == by_the_rules(command, before, after), command
        for kind, commands in SETTLED_BY.items():
            assert total(after, kind) >= total(before, kind) or isinstance(command, commands), (kind, command)
        met |= {own.kind for own in after.cards.owed}
    check_state(table.state)
    assert len(met) >= 2


def test_a_full_list_refuses_more_and_drops_nothing(monkeypatch):
    monkeypatch.setattr("stakelight.games.cards.play.counts.MAX_OWED", 2)
    table = played(*fails(ANA), *fails(BO), *fails(CY), c.ToggleFailed(BO))
    with pytest.raises(Refused, match="Settle or waive some"):
        table.execute(c.Settle())
    assert listing(table) == ["A card for Cy", "A card for Ana", "A card for Bo"]
    table.execute(c.CloseAction())
    table.execute(c.Settle())
    assert listing(table) == ["A card for Bo", "A card for Ana", "A card for Bo"]
