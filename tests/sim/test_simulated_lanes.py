"""The simulator's lanes as a real table's: through a restart, a turned camera and a change of layout."""

import numpy as np
import pytest

from stakelight.games import commands as c
from stakelight.games.cards.mat import draw_sheets
from stakelight.games.cards.page import page
from stakelight.sim.deck import card_named

LANES = c.ChangeSettings(tray_layout="lanes")


def lanes(box):
    return page(box.table.playing).lanes


def test_the_drawn_cards_lie_there_still_when_the_simulator_starts_again(make_box):
    box = make_box(camera=True)
    box.execute(LANES, c.StartGame())
    box.watch()
    box.deal(2, "10S", "9C")
    box.deal("dealer", "10H", face_down=True)
    box.deal("dealer", "8D")
    box.close()
    box = make_box(camera=True, folder=box.folder)
    box.watch()
    assert (box.tray.hand(2), len(box.tray.hand(0))) == ((card_named("10S"), card_named("9C")), 2)
    assert (lanes(box).stage, lanes(box).prompt, lanes(box).lanes[2].total) == ("dealing", "Hit or stand", 19)
    assert [seat.effort for seat in box.state.seats] == [6, 5, 6, 6]


@pytest.mark.parametrize(("rotation", "swapped"), [(180, False), (90, True)])
def test_a_card_lands_where_it_is_dealt_however_the_picture_is_turned(make_box, rotation, swapped):
    box = make_box(camera=True)
    box.execute(LANES, c.ChangeSettings(tray_rotation=rotation, tray_swapped=swapped))
    box.watch()
    box.post("/api/sim/deal", {"half": "unsafe", "card": "KS"})
    box.post("/api/sim/deal", {"lane": 1, "card": "7H"})
    box.watch()
    assert (box.state.result.card.half, [lane.total for lane in lanes(box).lanes]) == ("unsafe", [None, 7, *[None] * 3])


@pytest.mark.parametrize("late_frames", [0, 2])
def test_going_back_to_halves_asks_nothing_about_the_old_hand(make_box, late_frames):
    """The camera may still hand over a frame or two of the old mat."""
    box = make_box(camera=True)
    box.execute(LANES)
    box.watch()
    box.deal(1, "10S", "9C")
    box.deal("dealer", "10H", "8D")
    stale = iter([4] * late_frames)
    watcher = box.box.drivers.watcher
    box.tray.follow(lambda: watcher.tray.lanes or next(stale, 0))
    box.execute(c.ChangeSettings(tray_layout="halves"))
    box.watch(3)
    assert (box.get("/api/state")["question"], box.state.draft.card, box.state.result) == (None, None, None)


def test_a_name_that_the_mat_cannot_print_is_its_seat():
    def picture(name):
        return np.asarray(draw_sheets(["Ana", name])[0])

    assert np.array_equal(picture("李小龙"), picture("Seat 2"))
    assert np.array_equal(picture("Bruce 李"), picture("Bruce"))
    assert not np.array_equal(picture("Жанна"), picture("Seat 2"))
