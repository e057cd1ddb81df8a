"""What a glimpse of one corner says about where a card is."""

import pytest

from generated.deals import props
from stakelight.sim.art.faces import Style
from stakelight.sim.art.sprites import Placement, card_sprite, lay
from stakelight.sim.deck import card_named
from stakelight.vision.cards.recogniser import Recogniser
from stakelight.vision.cards.tracking.outline import IN_PLACE, Outline
from stakelight.vision.cards.voting import Vote, diagonal


def seen_at(x):
    image = props.table("felt", (1280, 720)).copy()
    lay(image, card_sprite(card_named("AH"), Style("four-index"), 300), Placement(x, 360, 25))
    recogniser = Recogniser()
    poses, _ = recogniser.finder.find(image[::2, ::2, 1].copy(), 2, 0j)
    return [corner for pose in poses if (corner := recogniser.reader.read(image, pose)).is_index > 0.9]


@pytest.mark.parametrize(("x", "moved"), [(640, False), (690, True)])
def test_a_corner_not_read_before_is_no_sign_of_a_move(x, moved):
    first, *others = seen_at(640)
    far = next(corner for corner in others if diagonal(first.pose, corner.pose))
    outline = Outline.of(Vote((first, far)), None, 300)
    third = next(c for c in seen_at(x) if min(abs(c.pose.place - known.pose.place) for known in (first, far)) > 100)
    assert (outline.miss(third.pose) > IN_PLACE) is moved
