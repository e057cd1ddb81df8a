"""What the memory makes of a glimpse of a card that lay there from the start."""

import pytest

from bench import deal_props as props
from device.hardware.mock.deck import face_named
from device.hardware.mock.faces import Style
from device.hardware.mock.sprites import Pose, card_sprite, lay
from device.vision.frames import halve
from device.vision.looks import Picture
from device.vision.memory import Memory
from device.vision.recogniser import Recogniser
from device.vision.resting import Thing
from device.vision.voting import Vote, diagonal


def seen_at(x):
    image = props.table("felt", (1280, 720)).copy()
    lay(image, card_sprite(face_named("AH"), Style("four-index"), 300), Pose(x, 360, 25))
    [vote] = Recogniser().look(image, thorough=True).cards
    return vote, Picture(halve(image))


@pytest.mark.parametrize(("x", "moved"), [(640, False), (690, True)])
def test_a_corner_not_read_before_is_no_sign_of_a_move(x, moved):
    vote, picture = seen_at(640)
    first = vote.corners[0]
    far = next(corner for corner in vote.corners if diagonal(first.pose, corner.pose))
    memory, known = Memory(), Thing(Vote((first, far)), None)
    memory.add(known, picture, picture.colours, 0, dealt=False).seen_on_top = 0
    third = next(c for c in seen_at(x)[0].corners if min(abs(c.pose.place - p.place) for p in known.poses) > 100)
    memory.glimpse(Thing(Vote((third,)), None), 0.1)
    assert memory.just_uncovered(known, 0.2) is moved
