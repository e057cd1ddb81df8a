"""From the camera's frames to the table, and the table's settings back to the tracker."""

import base64
import threading
import time

import cv2
import numpy as np
import PIL.Image

import stakelight.daemon.watcher
from stakelight.games import commands as c
from stakelight.hardware.cameras.drawn import DrawnSource
from stakelight.sim.mats import HEIGHT, WIDTH
from stakelight.sim.tray import DrawnTray
from tests.needs import need_shared
from tests.panel.reading import ends, shows
from tests.rig import Rig
from tests.waiting import wait_until
from tools.driving import SimProcess


def film(path, *cards):
    """Deal cards, each a name and a half, into a video file."""
    tray, writer = DrawnTray(seed=1), cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 10, (WIDTH, HEIGHT))
    for card, half in cards:
        tray.deal(half, card)
    number = rest = 0
    while rest < 15:
        # At half speed, so that a busy machine, which skips frames, still sees each card lie still.
        writer.write(tray.frame(number / 20))
        number, rest = number + 1, rest + tray.settled
    writer.release()
    return path


def play_hands_free(folder, clip, last_card):
    """Run `stakelight sim --camera CLIP` to its last card. Give the state, the LEDs, and the cards that the pixels
    named as Setback."""
    setbacks = {}  # by picture, so that the second spade is not credited with the first one's

    def look():
        before, parts, state = sim.get("/api/state"), sim.get("/api/sim/parts"), sim.get("/api/state")
        pixels = PIL.Image.frombytes("1", (128, 64), base64.b64decode(parts["oled"]))
        result = state["result"]
        if result and before == state and result["effect"]["name"] == "Setback" and shows(pixels, "Setback"):
            setbacks.setdefault(parts["oled"], (result["card"]["suit"], result["card"]["half"], state["stakes"]))
        time.sleep(0.1)
        return result and (result["card"]["suit"], len(state["seen"])) == last_card and state

    with SimProcess(folder, "--camera", clip) as sim:
        state = wait_until(look, "the clip's last card", timeout=90)
        leds = wait_until(lambda: ends(found := sim.get("/api/sim/parts")["leds"]) == (2, 0) and found, "two chips")
        return state, leds, set(setbacks.values())


TWO_SETBACKS = {("spades", "unsafe", 1), ("spades", "unsafe", 2)}


def test_two_unsafe_spades_on_generated_frames_are_two_chips_on_the_stakes(tmp_path):
    clip = film(tmp_path / "deal.avi", ("2S", "unsafe"), ("8S", "unsafe"), ("JD", "unsafe"))
    state, leds, setbacks = play_hands_free(tmp_path / "data", clip, last_card=("diamonds", 3))
    assert (state["stakes"], state["dealer_stack"], sum(map(any, leds)), setbacks) == (2, 0, 2, TWO_SETBACKS)


def test_two_unsafe_spades_among_real_cards_are_two_chips_on_the_stakes(tmp_path):
    clip = need_shared("clips/piles-green-felt.mp4")
    state, leds, setbacks = play_hands_free(tmp_path, clip, last_card=("diamonds", 12))
    assert (state["stakes"], state["dealer_stack"], sum(map(any, leds)), setbacks) == (2, 0, 2, TWO_SETBACKS)


def test_the_trays_settings_reach_the_tracker_now_and_after_a_restart(make_box):
    box = make_box(camera=True)
    box.execute(c.ChangeSettings(tray_swapped=True))
    box.watch()
    box.lay("7S", "safe")
    assert box.state.stakes == 1
    box.restart()
    assert box.state.stakes == 1, "the card that lay there at start-up does not count"
    box.lay("3S", "safe")
    assert box.state.stakes == 2


def test_a_card_that_left_the_tray_counts_again_only_after_a_shuffle(make_box):
    box = make_box(camera=True)
    box.lay("7S", "unsafe")
    box.lay("2H", "safe")
    box.lift("unsafe")
    box.lay("7S", "unsafe")
    assert box.state.stakes == 1
    box.lift("unsafe")
    box.execute(c.Shuffle())
    box.lay("7S", "unsafe")
    assert box.state.stakes == 2


def test_a_card_laid_while_the_camera_was_away_is_asked_about(make_box):
    box = make_box(camera=True)
    box.film.unplug()
    wait_until(lambda: not box.status.camera, "the loss of the camera")
    box.tray.deal("unsafe", "7S")
    while not box.tray.settled:
        box.film.count += 1
        box.tray.frame(box.film.count / 10)
    box.film.plug_in()
    box.watch()
    assert box.state.stakes == 0
    assert "not seen to land" in box.get("/api/state")["question"]["text"]
    box.lay("4S", "unsafe")
    assert box.state.stakes == 1


def test_the_pages_view_is_turned_and_encoded_only_when_asked_for(make_box, monkeypatch):
    encode, encoded = stakelight.daemon.watcher._encode, []
    monkeypatch.setattr(stakelight.daemon.watcher, "_encode", lambda *shot: encoded.append(1) or encode(*shot))
    box = make_box(camera=True)
    box.lay("QH", "safe")
    box.execute(c.ChangeSettings(tray_rotation=90))
    box.watch()
    assert not encoded
    view = box.call(box.box.camera_view)
    assert cv2.imdecode(np.frombuffer(view.jpeg, np.uint8), cv2.IMREAD_COLOR).shape == (WIDTH / 2, HEIGHT / 2, 3)
    assert [(card.suit, card.centre[1] < 0.5) for card in view.seen] == [("hearts", True)]
    assert cv2.getNumThreads() == 1


class SlowTracker:
    """Takes each frame only when the test lets it."""

    seen = ()

    def __init__(self):
        self.fed, self.turn, self.restarts, self.broken = [], threading.Semaphore(0), 0, False

    def feed(self, frame, now):
        self.fed.append(frame)
        self.turn.acquire(timeout=1 if self.broken else 60)
        if self.broken:
            raise ZeroDivisionError
        return []

    def restart(self):
        self.restarts += 1


def numbered_frames():
    numbers = iter(range(10**9))
    return DrawnSource(lambda _: next(numbers), rate=200)


def test_a_slow_reader_gets_the_newest_frame_and_delays_no_button(make_box, monkeypatch):
    tracker = SlowTracker()
    monkeypatch.setattr(stakelight.daemon.watcher, "_load_tracker", lambda _: tracker)
    box = make_box(source=numbered_frames())
    camera = box.box.drivers.watcher.camera
    box.tap("plus")
    assert box.state.stakes == 1
    newest = wait_until(lambda: camera.latest.frame > 20 and camera.latest.frame, "frames to pass unread")
    tracker.turn.release()
    wait_until(lambda: len(tracker.fed) == 2, "the next reading")
    assert tracker.fed[1] >= newest
    tracker.turn.release(10**6)


def test_a_failing_tracker_shows_as_a_missing_camera_and_starts_afresh(make_box, monkeypatch, caplog):
    tracker = SlowTracker()
    tracker.turn.release(10**6)
    monkeypatch.setattr(stakelight.daemon.watcher, "_load_tracker", lambda _: tracker)
    box = make_box(source=numbered_frames())
    tracker.broken, count = True, len(tracker.fed)
    wait_until(lambda: len(tracker.fed) > count + 5 and not box.status.camera, "the sign")
    tracker.broken = False
    wait_until(lambda: box.status.camera, "the sign to go")
    assert tracker.restarts
    assert len([record for record in caplog.records if record.exc_info]) == 1
    caplog.clear()


def test_only_the_reader_of_the_game_in_play_is_run(make_box, monkeypatch):
    tracker = SlowTracker()
    tracker.turn.release(10**6)
    monkeypatch.setattr(
        stakelight.daemon.watcher, "_load_tracker", lambda job: tracker if job.reader == "cards" else None
    )
    box = make_box(source=numbered_frames())
    watcher = box.box.drivers.watcher

    def frames_fed():
        first = wait_until(lambda: watcher.last_read, "a frame").frame
        wait_until(lambda: watcher.last_read.frame > first + 20, "twenty frames")
        return len([frame for frame in tracker.fed if frame > first + 10])

    box.execute(c.SwitchGame("dice"))
    frames_fed()
    assert frames_fed() == 0
    box.execute(c.SwitchGame("cards"))
    assert frames_fed() > 0


def test_a_clip_waits_for_the_recogniser_and_the_buttons_do_not(tmp_path, monkeypatch):
    tracker, loaded = SlowTracker(), threading.Event()
    tracker.turn.release(10**6)
    monkeypatch.setattr(stakelight.daemon.watcher, "_load_tracker", lambda _: loaded.wait(60) and tracker)
    monkeypatch.setattr(Rig, "_await_first_attempts", lambda _: None)
    with Rig(tmp_path / "data", camera=film(tmp_path / "empty.avi")) as box:
        box.tap("plus", "plus", "plus")
        assert (box.state.stakes, box.box.drivers.watcher.camera.latest) == (3, None)
        loaded.set()
        wait_until(lambda: tracker.fed, "the first frame")
