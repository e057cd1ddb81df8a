"""Actions with no presses, from camera frames to the books, and the presses that the rest takes."""

import json
import time

from stakelight.games import commands as c
from stakelight.hardware.cameras.clip import ClipSource, sample_clip
from tests.needs import need_shared
from tests.panel.reading import assert_shows
from tests.rig import Rig
from tests.waiting import wait_until

LANES = c.ChangeSettings(tray_layout="lanes")


def books(box):
    state = box.state
    return [seat.effort for seat in state.seats], state.stakes, state.dealer_stack


def test_two_actions_with_a_restart_in_mid_hand_and_another_after_the_verdict(cards):
    cards.execute(LANES, c.StartGame())
    cards.deal(1, "AS", "KD")
    cards.deal(2, "9C", "4H")
    cards.deal("dealer", "10S", face_down=True)
    cards.deal("dealer", "7D")
    assert_shows(cards.pixels(), "Dealer 7+?", "21", "13")
    assert books(cards) == ([5, 5, 6, 6], 8, 8)
    cards.restart()
    cards.deal(2, "QH")
    assert books(cards) == ([5, 5, 6, 6], 8, 8)
    cards.reveal()
    assert_shows(cards.pixels(), "Dealer 17", "won 2", "bust", "Draw a card")
    cards.restart()
    cards.lay("3S", "unsafe")
    assert_shows(cards.pixels(), "Danger Close")
    cards.sweep()
    assert (books(cards), cards.presses) == (([8, 5, 6, 6], 6, 9), 0)

    cards.tap(4, 4)
    cards.deal(4, "10C", "9H")
    cards.deal("dealer", "8C", face_down=True)
    cards.deal("dealer", "KH")
    cards.tap(4)
    cards.reveal()
    assert (books(cards), cards.presses) == (([8, 5, 6, 9], 3, 9), 3)
    cards.hold(4)
    cards.tap(4)
    assert (books(cards), cards.presses) == (([8, 5, 6, 6], 6, 9), 3 + 2)


def test_lanes_are_offered_when_a_game_starts(keys):
    keys.hold("go")
    keys.tap(4, 2, "go")
    assert (keys.state.settings.tray_layout, keys.state.stakes, keys.presses) == ("lanes", 8, 4)


def test_a_paused_camera_counts_no_hand(cards):
    cards.execute(LANES, c.StartGame(), c.ChangeSettings(camera_paused=True))
    cards.deal(1, "10C", "9H")
    cards.deal("dealer", "8C", "KH")
    cards.execute(c.ChangeSettings(camera_paused=False))
    cards.watch(3)
    assert_shows(cards.pixels(), "Dealer 18", "19", "Was here already")
    cards.sweep()
    assert (books(cards), cards.get("/api/state")["question"]) == (([6] * 4, 8, 8), None)


def added_up(actions):
    """Effort, stakes and stack from the labels alone, at bets of 1."""
    effort, stakes, stack = [6] * 4, 8, 8
    for action in actions:
        failed = list(action["outcomes"].values()).count("fail")
        for seat, outcome in action["outcomes"].items():
            won = {"fail": -1, "push": 0, "success": 1, "critical": 2}[outcome]
            effort[int(seat) - 1] += won
            stakes -= max(0, won)
        if draw := action.get("draw"):
            harsh, suit = failed and draw["position"] == "unsafe", draw["card"][-1]
            stakes += failed * (suit == "C") if harsh else suit == "S"
            stack += bool(harsh) and suit == "S"
    return effort, stakes, stack


class Unhurried(ClipSource):
    """A clip whose next frame waits until the last has been read, so that a busy machine skips none."""

    watcher = None

    def frames(self, connection):
        for _, seconds, frame in sample_clip(self._path):
            while not (self.watcher and self.watcher.camera.latest in (None, self.watcher.last_read)):
                if connection.over.is_set():
                    return
                connection.beat()
                time.sleep(0.002)
            yield seconds, frame


def test_a_filmed_evening_takes_no_press(tmp_path):
    path = need_shared("hands/lanes-green-felt.mp4")
    labels = [json.loads(line) for line in (path.parent / "labels.jsonl").read_text().splitlines()]
    clip = next(own for own in labels if own["file"] == path.name)
    box = Rig(tmp_path, camera=path)
    box.mocks.source = film = Unhurried(path)
    box._await_first_attempts = lambda: None
    with box:
        for command in ({"type": "start_game", "stack": 8}, {"type": "change_settings", "tray_layout": "lanes"}):
            box.post("/api/command", {"command": command})
        film.watcher = box.box.drivers.watcher
        wait_until(lambda: film.watcher.camera.finished, "the clip to end", 600)
        drawn = [item for item in box.call(box.table.history, None, 500) if item.kind == "take_card"]
        assert (box.state.cards.actions, len(drawn), box.presses) == (len(clip["actions"]), len(clip["draws"]), 0)
        assert books(box) == added_up(clip["actions"])
