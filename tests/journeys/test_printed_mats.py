"""A card on a printed box counts as the print says, however the camera is turned and the halves are swapped."""

import pytest

from stakelight.daemon.box import Box
from stakelight.games import commands as c
from stakelight.vision.cards.events import Draw, Lanes
from tests.journeys.printed import PrintedTable

pytestmark = [pytest.mark.parametrize("rotation", [0, 90, 180, 270]), pytest.mark.parametrize("swapped", [False, True])]
HANDS = {"dealer": "10", "Ana": "2", "Bo": "3", "Cy": "4", "Di": "5"}


@pytest.fixture
def sightings(monkeypatch):
    seen, sight = [], Box.sight
    monkeypatch.setattr(Box, "sight", lambda box, sighting: (seen.append(sighting), sight(box, sighting)))
    return seen


def assert_each_half_counts_as_printed(sightings, box, table):
    for half, card in (("unsafe", "7S"), ("safe", "9D")):
        table.lay(half, card)
        box.watch()
    draws = [sighting for sighting in sightings if isinstance(sighting, Draw)]
    assert draws == [Draw("7", "spades", "unsafe"), Draw("9", "diamonds", "safe")]


def test_the_mat_of_two_halves(sightings, cards, rotation, swapped):
    table = PrintedTable(cards, "halves", ["safe", "unsafe"], rotation, swapped)
    assert_each_half_counts_as_printed(sightings, cards, table)
    assert cards.state.stakes == 1


def test_the_mat_of_lanes(sightings, cards, rotation, swapped):
    cards.execute(c.StartGame())
    table = PrintedTable(cards, "lanes", [*HANDS, "safe", "unsafe"], rotation, swapped)
    for label, rank in HANDS.items():
        table.lay(label, f"{rank}C")
    cards.watch(2)
    *_, last = (sighting for sighting in sightings if isinstance(sighting, Lanes))
    assert [[card.rank for card in lane.cards] for lane in last.lanes] == [[rank] for rank in HANDS.values()]
    assert_each_half_counts_as_printed(sightings, cards, table)
