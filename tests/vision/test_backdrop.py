"""Telling an arm from a thing that lies against the picture's edge."""

import numpy as np
import pytest

from stakelight.vision.backdrop import Backdrop
from stakelight.vision.motion import SCALE, Motion

CARD_CELLS = 36


def foreground(patch, known):
    table = np.full((90, 160, 3), (40, 110, 30), np.uint8)
    picture, mask = table.copy(), np.zeros(table.shape[:2], bool)
    picture[known], picture[patch], mask[known] = 230, (90, 120, 180), True
    motion = Motion(table, 0)
    motion.feed(picture, 0.1)
    return Backdrop(table, motion).compare(
        picture, 0.1, known=mask, awaited=np.zeros_like(mask), size=CARD_CELLS * SCALE
    )


@pytest.mark.parametrize("card_top", [8, 15, 25, 38])
def test_an_arm_on_a_known_card_is_an_arm_however_little_shows_beside_the_card(card_top):
    seen = foreground(np.s_[card_top + 5 :, 103:121], known=np.s_[card_top : card_top + CARD_CELLS, 99:125])
    assert seen.arms[-1, 110]
    assert not seen.objects.any()


@pytest.mark.parametrize("gap", [0, 10])
def test_a_card_against_the_edge_is_no_arm_even_beside_another(gap):
    seen = foreground(np.s_[54:, 99:125], known=np.s_[18 - gap : 54 - gap, 99:125])
    assert seen.objects[-1, 110]
    assert not seen.arms.any()
