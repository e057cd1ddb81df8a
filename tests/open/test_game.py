"""The open game on the keys, with sightings handed to it, and by its commands."""

from random import Random

import pytest

from stakelight.core import commands as core
from stakelight.core.engine import check_state
from stakelight.core.entries import replay
from stakelight.core.errors import Refused
from stakelight.core.registry import installed
from stakelight.games.open import commands as c
from stakelight.games.open.dealing import RANKS, SUITS
from stakelight.games.open.state import TABLE, PlainCard
from stakelight.panel import api
from stakelight.plugin import Face
from stakelight.vision.cards.events import Ask, Draw, Lane, LaneCard, Lanes, Swept
from tests.panel.reading import watching_for_clipping
from tests.web.clients import Client
from tools.gallery.desk import EIGHT, FOUR
from tools.gallery.dice_scenes import throw
from tools.gallery.open_scenes import DEAL, desk


def said(table):
    return table.table.history(limit=1)[0].text


def words(table):
    return api.words(table.panel, table.table.state, table.status, table.now)


def results(table):
    return [entry.text for entry in table.journal.entries if entry.result]


@pytest.mark.parametrize(
    ("keys", "throws", "text"),
    [
        ("", ["d20:14"], "The table threw d20: 14."),
        ("", ["d6:3 d12:5 d6:1"], "The table threw d12+2d6: 5, 3, 1 = 9."),
        ("", ["d100:0 d10:10"], "The table threw d100: 100."),
        ("", ["d10:3 d100:0"], "The table threw d100: 3."),
        ("", ["d6:1 d6:4 d6:5 d6:6"], "The table rolled Fate (4dF): -, 0, +, + = 1."),
        ("4", ["d20:1"], "Zoë threw d20: 1. Natural 1."),
        ("4", ["d20:20 d20:3"], "Zoë threw 2d20: 20, 3 = 23."),
        ("1", ["d20:10"], "Ana rolled Attack (d20+5 vs 15): 10 = 15. Success, needing 15 or more."),
        ("1", ["d20:1 d20:20"], "Ana rolled Advantage (2d20kh1+5): (1), 20 = 25. Natural 20!"),
        ("1 1 2", ["d20:4", "d20:9"], "Ana rolled Advantage (2d20kh1+5): (4), 9 = 14."),
        ("1 1 2", ["d8:4"], "Ana threw d8: 4. Those dice are not Advantage."),
        ("1", ["d6:6 d6:2", "d6:6 d6:1", "d6:3"], "Ana rolled Damage (3d6!+2): 6!, 2, 6!, 1, 3 = 20."),
        ("2 3", ["d10:8 d10:7 d10:10"], "Cy rolled Pool (Nd10>=8): 8, 7, 10 = 2 successes."),
    ],
)
def test_a_throw_is_one_result(keys, throws, text):
    table = desk().press(keys)
    for number, dice in enumerate(throws):
        table.see(throw(dice, first=10 * number))
    assert results(table) == [text]


def test_when_several_rolls_fit_it_asks_and_shows_what_each_would_give():
    table = desk().press("2").see(throw("d20:12"))
    assert "Stealth: 19" in words(table) and ": 16" in words(table) and not results(table)
    assert results(table.press("1")) == ["Bo rolled Stealth (d20+7): 12 = 19."]
    assert "Stealth: 19" in words(table.press("undo"))


def test_a_roll_that_is_overtaken_waits_for_its_seat():
    table = desk().press("1").see(throw("d6:6 d6:2 d6:3")).see(throw("d20:11", 4))
    table.press("2").see(throw("d20:12", 5)).see(throw("d6:4", 6))
    assert "1 Ana?, 2 Bo?" in words(table)
    table.press("1").see(throw("d6:5", 7)).press("2 1")
    assert results(table) == [
        "The table threw d20: 11.",
        "The table threw d6: 4.",
        "Ana rolled Damage (3d6!+2): 6!, 2, 3, 5 = 18.",
        "Bo rolled Stealth (d20+7): 12 = 19.",
    ]


def test_a_tap_is_for_one_roll_and_undo_gives_it_back():
    table = desk().press("1").see(throw("d20:10")).see(throw("d20:11", 2, replaces=1))
    assert said(table) == "The table threw d20: 11."
    assert said(table.press("undo undo").see(throw("d20:12", 3))).startswith("Ana rolled Attack (d20+5 vs 15): 12")


def test_a_die_in_doubt_counts_only_once_it_is_settled():
    table = desk().see(throw("d8:5 d6/2,3"))
    assert "cocked" in words(table) and not results(table)
    assert results(table.press("2")) == ["The table threw d8+d6: 5, 3 = 8."]


def test_a_second_handful_is_asked_about():
    table = desk().press("3").see(throw("d10:8 d10:2")).see(throw("d10:9 d10:9", 3, straggling=True))
    assert said(table.press("1")) == "Corrected: Cy rolled Pool (Nd10>=8): 8, 2, 9, 9 = 3 successes."


def test_corrections_move_the_faces_and_work_the_roll_out_again():
    table = desk().see(throw("d20:12")).press("*1")
    assert said(table).startswith("Corrected: Ana rolled Attack") and not table.table.playing.table.faces
    table.press("1").see(throw("d6:6 d6:2 d6:3", 2)).see(throw("d6:4", 5))
    table.send(c.AmendRoll(tuple(Face(6, face) for face in (5, 2, 3, 4))))
    assert said(table) == "Corrected: Ana rolled Damage (3d6!+2): 5, 2, 3 = 12."
    assert table.table.playing.seats[0].faces["6"] == (0, 1, 1, 0, 1, 0)
    table.send(c.AmendRoll(tuple(Face(6, face) for face in (5, 6, 3)))).send(c.RollRest())
    assert "The box rolled the last" in said(table) and sum(table.table.playing.seats[0].faces["6"]) == 3
    assert [entry.corrects for entry in table.journal.entries[-3:]] == [True] * 3


def test_a_roll_says_where_its_faces_came_from():
    table = desk().send(c.MakeRoll("advantage", 0, (7, 18)))
    assert said(table) == "Ana rolled Advantage (2d20kh1+5): (7), 18 = 23. Typed in."
    assert said(table.send(c.MakeRoll("100d3", 1))).endswith("Rolled by the box.")
    assert [seat.faces.keys() for seat in table.table.playing.seats[:2]] == [{"20"}, set()]


def test_cards_are_logged_for_the_seat_that_is_up_and_the_deck_is_counted():
    table = desk().press("*minus 2").see(Draw("Q", "hearts", "left")).see(Draw(None, "clubs", "right")).press("2")
    table.press("2").see(Draw("JOKER", None, "left")).press("*1")
    table.see(Draw("Q", "hearts", "left"))
    assert "shuffled?" in words(table)
    assert results(table.press("1")) == [
        "Bo drew the queen of hearts. 51 cards left.",
        "Bo drew the 2 of clubs. 50 cards left.",
        "The table drew a joker. 51 cards left.",
        "Corrected: Ana drew a joker. 51 cards left.",
        "The table drew the queen of hearts. The queen of hearts was out, so the deck was shuffled. 53 cards left.",
    ]


def turns(table):
    state = table.table.playing
    return [state.name_of(turn.seat_id) for turn in state.order.turns]


def test_a_card_in_every_lane_sets_the_order_of_turns():
    table = desk(c.SetTray("cards")).see(Lanes(DEAL.lanes[:4]))
    assert table.table.playing.order is None and not results(table)
    assert turns(table.see(DEAL)) == ["Zoë", "Bo", "Ana", "Cy"]
    assert said(table.press("go")) == "Bo's turn."
    reread = (Lane((LaneCard("JOKER", None),)), Lane((LaneCard("A", "clubs"),)), *DEAL.lanes[2:])
    assert turns(table.see(Lanes(reread))) == ["The table", "Ana", "Zoë", "Bo", "Cy"]
    table.see(Lanes((Lane(), *reread[1:]))).see(Lanes((Lane(), *reread[1:]), afresh=True)).see(Swept())
    assert (table.table.playing.deck.left, said(table.press("go"))) == (54 - 5, "Cy's turn.")
    assert [entry.corrects for entry in table.journal.entries if entry.result] == [False, True]
    assert turns(table.send(c.SetTray(low_first=True)).see(DEAL)) == ["Cy", "Ana", "Bo", "Zoë"]


def test_an_earlier_card_has_no_say_in_the_order_and_an_earlier_roll_still_waits():
    table = desk().press("2").see(throw("d20:12")).send(c.SetTray("cards")).see(Draw("A", "spades", "left"))
    assert turns(table.see(DEAL)) == ["Zoë", "Bo", "Ana", "Cy"] and "2 Bo?" in words(table)
    assert said(table.press("2 1")) == "Bo rolled Stealth (d20+7): 12 = 19."


def test_the_counter_keeps_between_its_ends():
    table = desk(c.SetCounter("Doom", 2)).press("plus plus")
    assert results(table) == ["Doom: 2 of 2. Doom is full."]
    assert table.press("plus").table.playing.counter.value == 2
    assert table.press("minus minus minus").table.playing.counter.value == 0


def test_a_player_acts_only_for_their_own_seat_and_changes_no_result():
    game, table = installed()["open"], desk().press("2").see(throw("d20:12"))
    commands = [c.PickRoll("Stealth"), c.MakeRoll("d6", 2), c.MakeRoll("d6"), c.AmendRoll(seat=1), c.MoveCounter(1)]
    assert [game.seat_for(table.table.playing, command) for command in commands] == [1, 2, None, None, None]
    assert game.seat_for(table.press("1").table.playing, commands[0]) is None


def test_party_files_the_odds_and_the_recap(box):
    client = Client(box)
    party = (
        '[[rolls]]\nname = "Fate"\ndice = "4dF"\n[[characters]]\nname = "Ana"\nrolls = [{name = "Hit", dice = "%s"}]'
    )
    refused = client.post("/api/party", (party % "d20+x").encode())
    assert "characters[1].rolls[1].dice: d20+»x at character 5" in refused.error
    assert client.post("/api/party", (party % " D20 − 1").encode()).status == 200
    client.command("switch_game", game="open")
    assert (
        "Ana rolled Hit (D20 - 1): 20 = 19." in client.command("make_roll", seat=0, roll="hit", faces=[20]).json["text"]
    )
    state = client.command("make_roll", roll="Fate", faces=[1, 1, 1, 1]).json["state"]
    assert [(own["seat"], own["verdict"]) for own in state["view"]["open"]["fairness"]] == [
        (0, "too few"),
        (8, "too few"),
    ]
    recap = client.get("/api/recap").body.decode()
    assert "Ana rolled Hit" in recap and "1 roll" in recap and "1 natural 20" in recap
    assert client.get("/api/roll-odds?roll=d20+vs+16").json["success"] == 0.25
    assert [client.get(f"/api/roll-odds?roll={roll}").status for roll in ("", "Nd6", "100d1000")] == [422] * 3
    assert box.restart().get("/api/state")["open"] == state["open"]


def anything(table, source):
    pick, seat = source.choice, source.choice([0, 1, 2, 5, TABLE])
    dice = [(sides, source.randint(1, sides)) for sides in pick([[20], [20, 20], [6] * 3, [6], [10] * 4, [6] * 4])]
    card = pick([PlainCard("JOKER"), PlainCard(pick(RANKS[:3]), pick(SUITS))])
    lane = [Lane(), Lane((LaneCard(card.rank, card.suit),)), Lane((LaneCard(None, None),)), *DEAL.lanes]
    kind = source.random()
    if kind < 0.4:
        return table.press(pick(["", "", "", "*"]) + pick(["1", "2", "3", "4", "go", "undo", "minus", "plus"]))
    if kind < 0.7 and table.table.playing.reads == "dice":
        text = " ".join(f"d{sides}{pick(':::::::/')}{face}" for sides, face in dice)
        return table.see(throw(text + pick(["", "", " d100:90 d10:10"]), int(table.now) * 10, straggling=kind < 0.45))
    if kind < 0.7:
        lanes = Lanes(tuple(pick(lane) for _ in range(5)), afresh=kind < 0.42)
        return table.see(pick([Draw(card.rank, card.suit, "left"), Ask("unreadable", None), lanes, lanes, Swept()]))
    faces = tuple(Face(*die) for die in dice)
    commands = [
        *(c.MakeRoll(pick(["Damage", "Pool", "{d8!,d6!}kh1", "d3"]), seat), c.ReadyRoll(seat, pick(["", "6d6r1"]))),
        *(c.AmendRoll(faces), c.AmendRoll(seat=seat), c.PickRoll(pick(["", "Attack", "Nd6kh2"])), c.RollRest()),
        *(c.CountThrow(faces, seat), c.LogCards(), c.LogCards((card, card)), c.CorrectCard(card), c.OrderTurns()),
        *(c.SetTray(pick(["dice", "cards"]), pick([None, 0, 1])), c.ShuffleDeck(), c.DeleteRoll(seat, "Damage")),
        *(core.RemoveSeat(seat), core.AddSeat(), core.NewScene(), core.SwitchGame("open"), c.NextTurn()),
    ]
    return table.send(pick(commands))


@pytest.mark.parametrize("seed", range(6))
def test_any_play_leaves_a_sound_table_that_can_be_shown_and_undone(seed):
    source, table, game = Random(seed), desk(names=[FOUR, EIGHT][seed % 2]), installed()["open"]
    start = table.table.playing
    for _ in range(200):
        if game.name != table.table.state.game:
            table.send(core.SwitchGame("open"))
        anything(table, source)
        check_state(table.table.state)
        game.page(game.load(table.table.state))
        table.lights()
        with watching_for_clipping():
            table.screen()
    assert replay(table.journal.entries) == table.table.state
    with pytest.raises(Refused, match="Nothing to undo"):
        while True:
            table.table.execute(core.Undo())
            check_state(table.table.state)
    assert start.roll is game.load(table.table.state).roll is None
