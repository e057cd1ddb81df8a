"""Character sheets, a dungeon's stacks, scene titles, and what a player may send."""

import pytest

from stakelight.core import shapes
from stakelight.core.engine import seat_for
from stakelight.core.errors import Refused
from stakelight.core.files import FileError, parse_party
from stakelight.core.game import typed
from stakelight.core.registry import installed
from stakelight.core.routes import GM
from stakelight.games import commands as c
from stakelight.games.cards.progress import game_ending
from stakelight.games.cards.sheet import Item, Saves, Sheet
from tests.flat import Flat
from tests.table.test_playing_again import fails
from tests.table.test_whole_game import ANA, BO, CY, DOWNTIME, books, played

RATINGS = {"fight": 3, "move": 2, "deceive": 1}
SHEET = c.SetCharacter(ANA, Sheet("Ana", RATINGS, (Item("Rope"), Item("Lamp"), Item("Flask", spent=True))))
DUNGEON = c.StartGame(1, "Encounter", 2, "Environment")


def spent(table):
    return [item.name for item in table.playing.seats[ANA].character.items if item.spent]


def experience(table):
    return [seat.character.experience for seat in table.playing.seats]


def test_a_save_counts_its_ranked_actions_whatever_was_sent():
    table = played(c.SetCharacter(ANA, Sheet("Ana", {"Fight": 3, "move": 2, "deceive": 1}, saves=Saves(3, 3, 3))))
    sheet = installed()["cards"].shown(table.playing, GM).seats[ANA].character
    assert (sheet.ratings, sheet.saves) == (RATINGS, Saves(acuity=0, grit=2, influence=1))


@pytest.mark.parametrize(
    ("rating", "save", "most"),
    [("operate", None, 2), ("command", None, 1), ("treat", None, 0), (None, "influence", 1), (None, None, 2)],
)
def test_a_save_is_held_to_the_payers_rating(rating, save, most):
    table = played(SHEET, c.PlaceBet(BO, 1, rating), c.ToggleFailed(BO), c.Settle(), *[c.Save(BO, ANA, 1, save)] * most)
    with pytest.raises(Refused, match="can't pay more"):
        table.execute(c.Save(BO, ANA, 1, save))
    assert books(table)[0] == [6 - most, 5, 6]


def test_a_seat_with_no_sheet_saves_up_to_three_and_has_any_item():
    table = played(SHEET, c.PlaceBet(ANA), c.PlaceBet(ANA, 0, "treat"), c.ToggleFailed(ANA), c.Settle())
    table.execute(c.Save(ANA, BO, 3))
    table.execute(c.TakeCard("spades", "unsafe"))
    story = table.run(c.SpendItem(CY)).story
    assert story == "Ana fails at Treat but is saved by Bo, but Cy's item prevents Setback."


def test_an_item_is_named_spent_once_and_restored_by_a_rest():
    table = played(SHEET, c.PlaceBet(ANA))
    assert table.execute(c.SpendItem(ANA, 1)) == "Ana spends Lamp to be safe."
    table.execute(c.PlaceBet(ANA, -1))
    assert spent(table) == ["Flask"], "it comes back with the bet"
    table = played(SHEET, *fails(BO), c.TakeCard("spades", "safe"), c.SpendItem(ANA, 0), *DOWNTIME)
    assert spent(table) == ["Rope", "Flask"]
    assert table.execute(c.Rest(ANA, "item", item=0)) == "Ana rests. Rope is ready again."
    assert spent(table) == ["Flask"]


@pytest.mark.parametrize(
    ("before", "command", "message"),
    [
        ((c.PlaceBet(ANA),), c.SpendItem(ANA, 2), "Flask is spent"),
        ((c.PlaceBet(ANA),), c.SpendItem(ANA, -1), "No such item"),
        ((c.PlaceBet(ANA),), c.SpendItem(ANA), "Choose Rope or Lamp"),
        (DOWNTIME, c.Rest(ANA, "item", item=0), "Rope is not spent"),
        ((c.PlaceBet(BO, 1, "fight"), c.ToggleFailed(BO), c.Settle()), c.Save(BO, save="acuity"), "with Grit"),
        ((), c.PlaceBet(ANA, 0, "fight"), "at least 1"),
        ((), c.SetCharacter(BO, Sheet("Bo", {"fly": 1})), "'fly'. Give create"),
        ((), c.SetCharacter(BO, Sheet("Bo", {"fight": 4})), "0 to 3"),
        ((), c.SetCharacter(BO, Sheet("Bo", items=(Item(" "),))), "empty"),
        ((), c.SetCharacter(BO, Sheet("Bo", items=(Item("Pin"),) * 25)), "0 to 24"),
        ((), c.SetCharacter(BO, Sheet("Bo", experience=-1)), "0 to 999"),
        ((), c.SetRating(BO, "fight", 4), "0 to 3"),
        ((), c.StartScene(title="x" * 81), "80 characters"),
    ],
)
def test_what_a_sheet_forbids(before, command, message):
    with pytest.raises(Refused, match=message):
        played(SHEET, *before).execute(command)


def test_a_party_file_gives_sheets_and_leaves_what_play_has_earned():
    table = played(SHEET, c.SetCount("experience", 2, ANA))
    text = b"""[[characters]]\nname = "ana"\nitems = ["Flask", "Map"]
        [[characters]]\nname = "Di"\nexperience = 4\nratings = {Treat = 2}\nitems = [{name = "Saw", spent = true}]"""
    table.execute(parse_party(text, table=table.state))
    assert [seat.character for seat in table.playing.seats] == [
        Sheet("ana", RATINGS, (Item("Flask", spent=True), Item("Map")), 2),
        Sheet("Di", {"treat": 2}, (Item("Saw", spent=True),), 4),
    ]
    with pytest.raises(FileError, match=r"characters\[2\].ratings.treat: out of range"):
        parse_party(text.replace(b"Treat = 2", b"treat = 7"))


def test_a_dungeons_stacks_carry_over_and_each_gives_experience_once():
    table = played(c.SetAway(CY, True), *DOWNTIME[:-1], start=DUNGEON)
    assert table.execute(DOWNTIME[-1]).endswith("Encounter is won. The team gains 1 experience each for Encounter.")
    assert (experience(table), game_ending(table.playing)) == ([1, 1, 0], None)
    for command in (c.SetCount("dealer_stack", 1), c.SetCount("dealer_stack", 0), c.NewEvening(), c.StartScene()):
        table.execute(command)
    assert (experience(table), table.playing.cards.on_second, table.playing.stakes) == ([1, 1, 0], True, 2)
    table.execute(c.SetCount("second_stack", 0))
    assert (experience(table), game_ending(table.playing)) == ([2, 2, 0], "won")
    assert experience(played(*DOWNTIME, c.Overrule(ANA, "fail"), start=DUNGEON)) == [0, 0, 0]
    assert experience(played(*DOWNTIME, start=c.StartGame(1, "Escape"))) == [0, 0, 0]


def test_a_scene_has_its_title_until_the_next():
    table = played()
    assert table.run(c.StartScene(title=" The  vault ")).story == "Scene 2: The vault, stakes 8"
    assert table.playing.cards.title == "The vault"
    table.execute(c.StartScene())
    assert table.playing.cards.title == ""


def test_a_player_makes_only_their_own_choices():
    table = played(c.PlaceBet(BO, 1, "fight"))
    own = [
        *(c.PlaceBet(BO), c.PlaceBet(BO, -1), c.PlaceBet(BO, 1, "fight"), c.BuyIn(BO, ()), c.SpendItem(BO)),
        *(c.Save(BO), c.Save(ANA, by=BO), c.Rest(BO, "one"), c.SetRating(BO, "move", 1)),
    ]
    assert {seat_for(table.state, command) for command in own} == {table.playing.seats[BO].id}
    game = installed()["cards"]
    assert game.seat_for(table.playing, c.PlaceBet(BO, 0, "treat")) is None, "the dealer has named another rating"
    others = [kind for kind in game.commands if kind not in map(type, own)]
    for kind in others:
        assert game.seat_for(table.playing, kind(*[BO] * len(kind.__struct_fields__))) is None, kind


def sent(table, kind, **fields):
    return table.execute(typed({"type": kind, **fields}, shapes.commands()[kind]))


@pytest.mark.parametrize("kind", ["set_character", "set_party"])
def test_the_fields_that_a_request_leaves_out_stay(kind):
    table = played(SHEET)
    sent(table, "set_character", seat=ANA, character={"name": "Ana", "rolls": [{"name": "Hit", "dice": "d20"}]})
    ana = {"name": "Ana", "texture": "rampant", "pools": [], "values": []}
    fields = {"characters": [{"name": "Eve"}, ana]} if kind == "set_party" else {"seat": ANA, "character": ana}
    sent(table, kind, **fields)
    seats = {seat.name: seat.character for seat in Flat(table.state).seats}
    assert seats["Ana"] == SHEET.character
    assert (seats["Ana"].texture, [roll.name for roll in seats["Ana"].rolls]) == ("rampant", ["Hit"])
    assert not any(own.ratings or own.rolls for name, own in seats.items() if name != "Ana")


def test_an_edit_says_what_it_changed_and_an_empty_field_clears():
    items = [{"name": "Rope", "spent": True}, {"name": "Flask"}, {"name": "Map"}]
    ana = {"name": "Ana", "ratings": {}, "items": items, "experience": 4, "texture": "rampant"}
    assert sent(played(SHEET), "set_character", seat=ANA, character=ana) == (
        "Edited Ana. Changed Fight from 3 to 0, Move from 2 to 0, Deceive from 1 to 0, experience from 0 to 4, "
        "Rope (now spent), Flask (no longer spent), Map (added), Lamp (removed) and texture."
    )
