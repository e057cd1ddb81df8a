"""Other people's games, from camera frames: dice land in the drawn tray, and the real reader names them."""

import pytest

from stakelight.core.commands import ChangeSettings, SwitchGame
from stakelight.games.open.lights import NATURAL_1, NATURAL_20
from tests.needs import ROOT
from tests.panel.reading import assert_shows
from tests.web.clients import Client


@pytest.fixture
def table(make_box):
    """The party of one of the manual's recipes."""

    def seated(recipe):
        box = make_box(camera=True)
        assert Client(box).post("/api/party", (ROOT / "examples" / f"{recipe}.toml").read_bytes()).status == 200
        box.execute(SwitchGame("open"), ChangeSettings(brightness=100))
        box.watch()
        return box

    return seated


def roll(box, key, *throws):
    """A press, or none, and each throw. Gives whose roll it was, its name and its total."""
    presses, results = box.presses, box.box.result_number
    box.tap(*filter(None, [key]))
    for dice in throws:
        box.throw(*dice.split())
    state = box.state
    assert (box.presses - presses, box.box.result_number - results) == (bool(key), 1)
    assert box.get("/api/state")["question"] is None
    return state.name_of(state.roll.seat_id), state.roll.named and state.roll.named.name, state.roll.outcome.total


def middle(box):
    leds = box.leds()
    lit = [place for place, led in enumerate(leds) if any(led)]
    return list(leds[lit[0] : lit[-1] + 1])


def test_a_round_of_a_d20_game(table):
    box = table("d20")
    assert roll(box, 1, "d20:20") == ("Ana", "Attack", 25)
    assert middle(box) == NATURAL_20
    assert_shows(box.pixels(), "25", "Ana: Attack")
    assert roll(box, 1, "d8:5") == ("Ana", "Longsword", 8)
    assert roll(box, 2, "d20:7 d20:18") == ("Bo", "Advantage", 24)
    assert roll(box, None, "d20:1") == ("The table", None, 1)
    assert middle(box) == NATURAL_1
    assert roll(box, None, "d100:40 d10:7") == ("The table", None, 47)


def test_a_round_of_a_dice_pool_game(table):
    box = table("pool")
    assert roll(box, 1, "d10:8 d10:3 d10:7 d10:2") == ("Ana", "Pool", 1)
    assert roll(box, 2, "d10:10 d10:4 d10:8", "d10:8") == ("Bo", "Pool", 3)
    assert roll(box, 3, "d6:5 d6:1 d6:6 d6:2 d6:3 d6:3", "d6:5 d6:5 d6:4 d6:2 d6:1 d6:4") == ("Cy", "Volley", 4)
    assert_shows(box.pixels(), "Cy: Volley", "successes")


def test_a_round_of_fate(table):
    box = table("fate")
    assert roll(box, 1, "d6:5 d6:6 d6:3 d6:1") == ("Ana", "Fight", 4)
    assert roll(box, 2, "d6:2 d6:1 d6:4 d6:3") == ("Bo", "Fate", -2)
    assert roll(box, None, "d6:5 d6:5 d6:6 d6:4") == ("The table", "Fate", 3)


def test_cards_dealt_to_the_lanes_set_the_order_of_turns(table):
    box = table("fate")
    box.hold("minus")
    box.execute(ChangeSettings(tray_layout="lanes"))
    box.watch()
    box.deal(1, "4H")
    box.deal(2, "KS")
    assert box.get("/api/state")["latest"]["text"].endswith("Order of turns: Bo (king of spades), Ana (4 of hearts).")
    assert box.state.deck.left == 50
