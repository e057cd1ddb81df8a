"""A mirror that the cards have shown is remembered for that camera."""

import numpy as np
import pytest

from stakelight.core.commands import ChangeSettings
from stakelight.vision.frames import mirror, turn
from stakelight.vision.types import Tray


def test_a_mirror_is_remembered_until_the_camera_is_seen_to_have_none(make_box, monkeypatch):
    def seen():
        return [(card.rank, card.centre[0] < 0.5) for card in box.call(box.box.camera_view).seen]

    box = make_box(camera=True)
    box.execute(ChangeSettings(tray_area=(0.05, 0.0, 1.0, 1.0)))
    with monkeypatch.context() as patch:
        patch.setattr(box.tray, "jpeg", lambda now: mirror(box.tray.frame(now)))
        box.lay("7C", "safe")
        box.watch()
        assert (seen(), box.state.settings.tray_area) == ([("7", True)], (0.0, 0.0, 0.95, 1.0))
        box.sweep()
        box.restart()
        box.lay("AH", "safe")  # an ace is the same in a mirror
        assert seen() == [("A", True)]
        box.sweep()
    box.lay("2D", "safe")
    box.watch()
    box.sweep()
    box.restart()
    box.lay("AS", "safe")
    assert seen() == [("A", True)]


@pytest.mark.parametrize("rotation", [0, 90, 180, 270])
def test_the_trays_area_holds_the_same_pixels_after_a_flip(rotation):
    def inside(image, area):
        left, top, right, bottom = (round(10 * edge) for edge in area)
        return set(turn(image, rotation)[top:bottom, left:right].flat)

    image, tray = np.arange(100, dtype=np.uint8).reshape(10, 10), Tray((0.1, 0.2, 0.6, 0.9), rotation)
    assert inside(mirror(image), tray.mirrored_area) == inside(image, tray.area)
