"""What the memory makes of a glimpse of a card that lay there from the start."""

import pytest

from device.sim.art.faces import Style
from device.sim.art.sprites import Placement, card_sprite, lay
from device.sim.deals import props
from device.sim.deck import card_named
from device.vision.cards.piles.looks import SmallFrame
from device.vision.cards.piles.memory import Memory
from device.vision.cards.piles.resting import Detection
from device.vision.cards.recogniser import Recogniser
from device.vision.cards.voting import Vote, diagonal
from device.vision.frames import halve


def seen_at(x):
    image = props.table("felt", (1280, 720)).copy()
    lay(image, card_sprite(card_named("AH"), Style("four-index"), 300), Placement(x, 360, 25))
    [vote] = Recogniser().look(image, thorough=True).cards
    return vote, SmallFrame(halve(image))


@pytest.mark.parametrize(("x", "moved"), [(640, False), (690, True)])
def test_a_corner_not_read_before_is_no_sign_of_a_move(x, moved):
    vote, picture = seen_at(640)
    first = vote.corners[0]
    far = next(corner for corner in vote.corners if diagonal(first.pose, corner.pose))
    memory, known = Memory(), Detection(Vote((first, far)), None)
    memory.add(known, picture, picture.colours, 0, dealt=False).seen_on_top = 0
    third = next(c for c in seen_at(x)[0].corners if min(abs(c.pose.place - p.place) for p in known.poses) > 100)
    memory.glimpse(Detection(Vote((third,)), None), 0.1)
    assert memory.just_uncovered(known, 0.2) is moved
