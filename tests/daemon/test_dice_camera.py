"""Dice in the simulator's tray, as the vision thread reads them and the routes show them."""

import json
import queue
import urllib.error

import pytest

from stakelight.daemon.watcher import Watcher
from stakelight.games import commands as c
from stakelight.hardware.camera import Camera
from stakelight.sim.tray import DrawnTray
from stakelight.vision.types import Tray
from tests.rig import PATIENCE, QUICK, Film
from tests.waiting import wait_until


class TwoSizes(Film):
    full_size = False


def test_the_dice_reader_takes_full_size_frames_and_reports_each_throw():
    tray, throws = DrawnTray(seed=1), queue.Queue()
    film = TwoSizes(tray)
    film.hurry.set()
    watcher = film.watcher = Watcher(Camera(film, timing=QUICK), Tray(), throws.put, lambda: None)
    watcher.reader = "dice"
    watcher.start()
    try:
        dice = tray.dice.throw("d8:5", "d6:1", "d12:12")
        first = throws.get(timeout=PATIENCE)
        assert [(die.sides, die.face) for die in first.dice] == [(die.sides, die.face) for die in dice]
        assert film.full_size
        tray.dice.throw_again(1, 2)
        again = throws.get(timeout=PATIENCE)
        assert (again.replaces, again.dice[0].face) == (first.dice[1].number, 2)
        watcher.reader = "cards"
        wait_until(lambda: watcher.last_read.connection == 2, "the camera to start again", PATIENCE)
        assert not film.full_size and throws.empty()
    finally:
        film.watcher = None
        watcher.close()


def test_a_die_that_lands_cocked_is_asked_about_until_it_is_thrown_again(make_box):
    box = make_box(camera=True)
    box.post("/api/command", {"command": {"type": "switch_game", "game": "dice"}})
    box.watch()
    box.throw(*["d6"] * 6)  # the tracker learns from these which way is level
    box.tap("minus", 1)
    lying = box.post("/api/sim/throw", {"dice": ["d6:3", "d8:5"], "cocked": True})["lying"]
    box.watch(0.5)
    assert (box.state.roll, box.get("/api/state")["question"]["title"]) == (None, "The d6 is cocked")
    box.throw_again(lying.index("d6:3 (cocked)"), 4)
    assert [die.face for die in box.state.roll.dice] == [5, 4]


def test_the_route_throws_and_refuses_what_is_no_throw(make_box):
    box = make_box(camera=True)
    assert sorted(box.post("/api/sim/throw", {"dice": ["d8:5", " D100:0"]})["dice"]) == ["d100:0", "d8:5"]
    again = box.post("/api/sim/throw", {"again": 1})
    assert (len(again["dice"]), len(again["lying"])) == (1, 2)
    for body, words in (
        ({"dice": ["d7"]}, "is not a die"),
        ({"dice": ["d8:9"]}, "A d8 has no 9"),
        ({"dice": ["d6"] * 11, "keep": True}, "1 to 12 dice"),
        ({}, "1 to 12 dice"),
        ({"again": 2}, "no such die"),
        ({"again": 0, "dice": ["d6"]}, "not both"),
    ):
        with pytest.raises(urllib.error.HTTPError) as refusal:
            box.post("/api/sim/throw", body)
        assert refusal.value.code == 422 and words in json.load(refusal.value)["error"]
    assert len(box.tray.dice.lying) == 2
    box.post("/api/sim/sweep", {})
    assert box.tray.dice.lying == ()


def test_cards_laid_in_the_tray_are_never_read_as_a_die(make_box):
    """The index of the 8 of clubs on a pile is much like a d8."""
    box = make_box(camera=True)
    box.execute(c.SwitchGame("dice"))
    box.watch()
    for _ in range(6):
        box.tray.deal("unsafe")
        box.watch(0.8)
    assert [die.face for throw in box.state.waiting_throws for die in throw if die.face is not None] == []
