"""Counting the large pips, and what the count may do to a rank."""

import cv2
import numpy as np
import pytest

from generated.deals import props
from stakelight.sim.art.faces import Style
from stakelight.sim.art.sprites import Placement, card_sprite, lay
from stakelight.sim.deck import card_named
from stakelight.vision.cards import layout
from stakelight.vision.cards.counting import count_pips
from stakelight.vision.cards.nets import Corner, Pose
from stakelight.vision.cards.voting import Vote

CENTRE, PX_PER_MM = 200 + 200j, 300 / 88.9
INDEX, RIGHT = complex(-25.75, -35.95) * PX_PER_MM, 8.6 * PX_PER_MM
OPPOSITE = Pose(CENTRE + INDEX, RIGHT, -INDEX, 1), Pose(CENTRE - INDEX, -RIGHT, INDEX, 1)
PLAIN = Style()


def upright_card(name, style=PLAIN):
    image = props.table("felt", (400, 400)).copy()
    lay(image, card_sprite(card_named(name), style, 300), Placement(200, 200, 0))
    return image


@pytest.mark.parametrize("style", [PLAIN, Style(paper=(20, 20, 20), black=(230, 230, 230))], ids=["white", "black"])
def test_every_number_is_counted(style):
    cards = [(number, "DHSC"[number % 4]) for number in range(2, 11)]
    counts = [count_pips(upright_card(f"{number}{suit}", style), *OPPOSITE) for number, suit in cards]
    assert counts == list(range(2, 11))


def test_a_court_or_a_partly_covered_card_gives_no_count():
    covered = cv2.circle(upright_card("6S"), (243, 200), 30, PLAIN.paper[::-1], -1)
    assert count_pips(covered, *OPPOSITE) is None
    assert count_pips(upright_card("KH"), *OPPOSITE) is None


@pytest.mark.parametrize(
    ("chance_of_5", "count", "rank"),
    [(0.8, None, None), (0.8, 5, "5"), (0.8, 6, None), (0.01, 5, None), (0.01, 6, "6")],
)
def test_a_count_settles_or_raises_a_doubt_but_never_overturns_the_corners(chance_of_5, count, rank):
    signs = np.array([{"5": chance_of_5, "6": 1 - chance_of_5}.get(sign, 0) for sign in layout.SIGNS])
    corner = Corner(OPPOSITE[0], 1, np.eye(4)[0], signs, 1, 0)
    assert Vote((corner,), pip_count=count).rank == rank


@pytest.mark.parametrize(("count", "sure"), [(None, False), (9, False), (10, True)])
def test_corners_that_may_be_no_index_are_a_card_if_the_pips_between_them_agree(count, sure):
    ten = np.array([sign == "10" for sign in layout.SIGNS], float)
    corners = tuple(Corner(pose, 0.8, np.eye(4)[1], ten, 1, 0) for pose in OPPOSITE)
    assert Vote(corners).needs_count
    assert Vote(corners, pip_count=count).sure == sure
