"""Parts that are missing, pulled out, hung and put back, with the whole box playing on."""

import gc
import random
import resource
import socket
import sys
import threading
from pathlib import Path

import pytest

from stakelight.games.cards.commands import MoveChips
from stakelight.hardware.part import Timing
from stakelight.storage.campaigns import read_campaign
from tests.flat import Flat
from tests.rig import Rig
from tests.waiting import wait_until
from tools.driving import SimProcess, play_one

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's /proc and prlimit")
IMPATIENT = Timing(retry=0.02, check=0.05, patience=1)


def missing(box):
    return set(box.call(box.box.drivers.problems))


def mock(box, part):
    return getattr(box.mocks, {"camera": "source", "buttons": "pins"}.get(part, part))


@pytest.mark.parametrize(
    ("part", "fault"),
    [(part, fault) for part in ("oled", "strip", "camera") for fault in ("boot", "unplug", "hang")],
)
def test_the_game_goes_on_without_a_part_and_takes_it_back(tmp_path, part, fault):
    box = Rig(tmp_path, camera=part == "camera", **({"timing": IMPATIENT} if fault == "hang" else {}))
    if fault == "boot":
        mock(box, part).unplug()
    with box:
        if fault != "boot":
            getattr(mock(box, part), fault)()
        wait_until(lambda: part in missing(box), f"the loss of the {part}")
        assert box.get("/api/state")["parts"][part] is False
        box.tap("plus", "plus")
        assert box.state.stakes == 2
        box.advance(30)
        with_sign = None if part == "oled" else box.pixels()

        mock(box, part).plug_in()
        wait_until(lambda: not missing(box), f"the return of the {part}")
        assert box.get("/api/state")["parts"][part] is True
        assert sum(any(colour) for colour in box.leds()) == 2
        assert box.pixels().getbbox()
        assert with_sign is None or with_sign.tobytes() != box.pixels().tobytes()


def test_without_buttons_the_page_still_plays(box):
    box.mocks.pins.unplug()
    wait_until(lambda: missing(box) == {"buttons"}, "the loss of the buttons")
    box.post("/api/command", {"command": {"type": "move_chips", "stakes": 1}})
    box.mocks.pins.plug_in()
    box.tap("plus")
    assert box.state.stakes == 2


def test_an_error_in_mid_frame_is_drawn_over(box):
    box.mocks.oled.fail_mid_frame()
    box.tap("plus")
    picture = box.pixels()
    box.restart()
    assert picture.tobytes() == box.pixels().tobytes()


def test_a_part_that_the_config_leaves_out_is_not_missed(make_box):
    box = make_box(config={"strip": {"port": "none"}})
    box.tap("plus")
    assert (box.status.camera, box.status.strip, box.mocks.strip.frame) == (True, True, ())
    assert box.get("/api/state")["parts"] == {"buttons": True, "oled": True, "strip": False, "camera": False}


def test_a_hung_part_does_not_keep_the_others_lit_at_the_end(box):
    box.tap("plus")
    assert any(map(any, box.leds()))
    box.mocks.oled.hang()
    box.tap("plus")
    stopping = threading.Thread(target=box.stop)
    stopping.start()
    wait_until(lambda: not any(map(any, box.mocks.strip.frame)), "a dark strip")
    box.mocks.oled.plug_in()
    stopping.join()
    assert Flat(read_campaign(box.folder)[1]).stakes == 2


def test_a_busy_port_costs_only_the_page_and_is_tried_again(make_box):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        box = make_box(simulator=False, config={"web": {"port": squatter.getsockname()[1]}})
        box.tap("plus")
        assert box.state.stakes == 1
        assert "in use" in box.box.pages.problem
    wait_until(lambda: box.box.pages.problem is None, "the port")
    assert box.get("/api/state")["stakes"] == 1


@pytest.mark.parametrize("jump", [-1.7e9, 1e9])
def test_a_jump_of_the_calendar_changes_neither_order_nor_timers(make_box, jump):
    calendar = [1.7e9]
    box = make_box(calendar=lambda: calendar[0])
    box.tap("plus")
    calendar[0] += jump
    box.advance(0)
    assert box.pixels().getbbox()
    box.hold("plus")
    box.restart()
    box.tap("undo")
    assert (box.state.stakes, box.state.dealer_stack) == (1, 0)
    assert [entry["seq"] for entry in box.get("/api/history")["entries"]] == [4, 3, 2, 1]


@linux_only
def test_on_a_full_disk_play_goes_on_and_is_saved_with_no_further_press(tmp_path, cli):
    def picture():
        return sim.get("/api/sim/parts")["oled"]

    with SimProcess(tmp_path / "data", "--camera", "none") as sim:
        sim.post("/api/sim/press", button="plus")
        limits = resource.prlimit(sim.process.pid, resource.RLIMIT_FSIZE)
        resource.prlimit(sim.process.pid, resource.RLIMIT_FSIZE, (0, limits[1]))  # no file may grow
        state = sim.post("/api/sim/press", button="plus")
        assert (state["stakes"], state["unsaved"]) == (2, True)
        with_sign = picture()

        assert cli("export", tmp_path / "rescue", "--data-dir", tmp_path / "data").code == 0
        assert cli("import", tmp_path / "rescue", "--data-dir", tmp_path / "other").code == 0
        assert Flat(read_campaign(tmp_path / "other")[1]).stakes == 2

        resource.prlimit(sim.process.pid, resource.RLIMIT_FSIZE, limits)
        wait_until(lambda: not sim.get("/api/state")["unsaved"], "the save")
        wait_until(lambda: picture() != with_sign, "the sign to go")
        sim.process.kill()
    assert Flat(read_campaign(tmp_path / "data")[1]).stakes == 2


def test_a_damaged_journal_is_restored_with_a_notice_on_the_screen(box):
    box.execute(MoveChips(stakes=3))
    box.stop()
    (journal,) = box.folder.glob("campaigns/*/journal*")
    journal.write_bytes(b"noise" * 1000)
    box.start()
    assert box.state.stakes == 3
    assert "Damaged journal set aside" in box.panel.notice
    box.tap("go")
    box.advance(1)
    assert not box.panel.notice


@linux_only
def test_ten_evenings_and_their_reconnects_leave_nothing_behind(box):
    """The short form of bench/soak.py. It counts objects, which unlike megabytes do not depend on the allocator."""

    def evening():
        for _ in range(80):
            box.call(play_one, box.box, rng)
        box.get("/api/state")
        for part in (box.mocks.oled, box.mocks.strip):
            part.unplug()
        wait_until(lambda: missing(box) == {"oled", "strip"}, "the loss of both")
        for part in (box.mocks.oled, box.mocks.strip):
            part.plug_in()
        wait_until(lambda: not missing(box), "the return of both")
        gc.collect()
        # Listed and dropped in one call: a tuple that another thread is still building must not be held meanwhile.
        objects = next(map(len, iter(gc.get_objects, None)))
        return objects, threading.active_count(), len(list(Path("/proc/self/fd").iterdir()))

    rng = random.Random(0)
    readings = [evening() for _ in range(10)]
    early, late = (map(min, *span) for span in (readings[2:5], readings[-3:]))
    objects, threads, descriptors = (after - before for before, after in zip(early, late, strict=True))
    assert objects < 5 * 80, "as much as an object kept for each event"
    assert threads <= 1 and descriptors <= 1
