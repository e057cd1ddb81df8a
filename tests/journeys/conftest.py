"""Whole boxes with Ana, Bo, Cy and Di at the table."""

import pytest

from stakelight.games import commands as c
from stakelight.games.dice.state import FOES, DiceCharacter, Pool

POOLS = (Pool("Sword", (8, 6, 6), 2), Pool("Axe", (12, 12, 10, 4)))


def _seated(box):
    box.execute(c.SetParty(tuple(DiceCharacter(name, pools=POOLS) for name in ("Ana", "Bo", "Cy", "Di"))))
    return box


@pytest.fixture
def cards(make_box):
    """The card game, with a camera over the drawn tray."""
    return _seated(make_box(camera=True))


@pytest.fixture
def keys(make_box):
    """The card game with no camera."""
    return _seated(make_box())


@pytest.fixture
def dice(keys):
    keys.execute(c.SwitchGame("dice"), c.SavePool(FOES, Pool("Claws", (6, 6))))
    return keys
