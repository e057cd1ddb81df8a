"""The loop's promises: commit before showing, one path for every source, and going on after its own mistakes."""

import threading
import urllib.error

import pytest

from stakelight.daemon.box import SLIPPED
from stakelight.games import commands as c
from stakelight.panel import api
from stakelight.storage.campaigns import read_campaign
from stakelight.vision.cards.events import Draw
from tests.flat import Flat
from tests.waiting import wait_until


def lit(leds):
    return [number for number, colour in enumerate(leds) if any(colour)]


def test_a_new_folder_is_a_card_game_with_four_seats(box):
    state = box.get("/api/state")
    assert (state["game"], len(state["seats"]), state["stakes"], state["dealer_stack"]) == ("cards", 4, 0, 0)
    assert box.pixels().getbbox()


def test_a_press_reaches_the_state_the_pixels_and_the_leds(box):
    before = box.pixels()
    box.tap("plus", "plus")
    box.hold("plus")
    assert (box.state.stakes, box.state.dealer_stack) == (2, 1)
    assert box.pixels().tobytes() != before.tobytes()
    assert lit(box.leds()) == [0, 1, 29]


@pytest.mark.parametrize("source", ["button", "camera", "phone"])
def test_nothing_is_shown_before_it_is_on_the_disk(box, monkeypatch, source):
    seen = []

    def spy(target, name):
        show = getattr(target, name)

        def compare_and_show(*arguments):
            seen.append((name, box.table.state, read_campaign(box.folder)[1]))
            show(*arguments)

        monkeypatch.setattr(target, name, compare_and_show)

    for target, name in ((box.box.drivers.oled, "show"), (box.box.drivers.strip, "show"), (box.server, "publish")):
        spy(target, name)
    if source == "button":
        box.tap("plus")
    elif source == "camera":
        box.sight(Draw("7", "spades", "unsafe"))
    else:
        box.post("/api/command", {"command": {"type": "move_chips", "stakes": 1}})
    with_chip = [name for name, state, _ in seen if Flat(state).stakes == 1]
    assert with_chip[:3] == ["show", "show", "publish"]
    assert all(live == stored for _, live, stored in seen)


def test_a_simulated_press_answers_only_once_it_is_stored(box):
    for count in range(1, 6):
        assert box.post("/api/sim/press", {"button": "plus"})["stakes"] == count
        assert Flat(read_campaign(box.folder)[1]).stakes == count
    box.post("/api/sim/press", {"button": "plus", "hold": True})
    assert Flat(read_campaign(box.folder)[1]).dealer_stack == 1


def test_presses_sent_together_all_count(box):
    senders = [threading.Thread(target=box.post, args=("/api/sim/press", {"button": "plus"})) for _ in range(12)]
    for sender in senders:
        sender.start()
    for sender in senders:
        sender.join()
    assert box.state.stakes == 12


def test_a_restart_resumes_state_picture_and_undo(box):
    box.tap("plus", 2)
    box.advance(30)
    state, leds = box.state, box.leds()
    box.restart()
    assert (box.state, box.leds()) == (state, leds)
    box.tap("undo", "undo")
    assert (box.state.draft.marks, box.state.stakes) == ((), 0)


def test_a_refusal_is_shown_and_changes_nothing(box):
    box.tap("undo")
    assert box.panel.notice == "Nothing to undo."
    assert box.table.revision == 1


def test_the_screen_dims_and_sleeps_with_nothing_to_prompt_it(make_box):
    box = make_box(config={"oled": {"dim_after_s": 1, "sleep_after_s": 600, "contrast": 160}})
    wait_until(lambda: box.mocks.oled.contrast < 160, "dimming")
    box.advance(598)
    wait_until(lambda: not box.mocks.oled.lit, "sleep")
    box.tap("plus")
    assert box.pixels().getbbox() and box.state.stakes == 1


def test_an_animation_runs_to_its_end_by_itself(box):
    box.tap("plus")
    final = box.call(lambda: api.lights(box.box.panel, box.table.state, box.now() + 60, 30))
    wait_until(lambda: box.mocks.strip.frame == final, "the last frame")
    assert lit(final) == [0]


def test_the_wiring_reaches_the_drivers(make_box):
    box = make_box(
        config={
            "buttons": {"plus": 16},
            "oled": {"driver": "sh1106", "address": 0x3D},
            "strip": {"length": 12, "reverse": True, "protocol": "adalight"},
        }
    )
    box.mocks.pins.set(16, True)
    wait_until(lambda: box.state.dealer_stack == 1, "a hold on pin 16")
    leds = box.leds()
    assert (len(leds), lit(leds)) == (12, [0])
    assert box.pixels().getbbox()


@pytest.mark.parametrize("broken", ["press", "screen"])
def test_a_mistake_in_the_panel_costs_one_event_and_not_the_evening(box, monkeypatch, caplog, broken):
    working = getattr(api, broken)

    def fail_once(*_):
        monkeypatch.setattr(api, broken, working)
        raise ZeroDivisionError

    box.call(monkeypatch.setattr, api, broken, fail_once)
    box.hold("go")
    assert box.panel.notice == SLIPPED
    assert [record.exc_info[0] for record in caplog.records if record.exc_info] == [ZeroDivisionError]
    caplog.clear()
    box.tap("plus")
    assert box.state.stakes == 1


def test_campaigns_are_each_resumed_where_they_stopped(box):
    box.tap("plus")
    box.post("/api/campaigns/new", {"name": "Névé"})
    assert (box.state.stakes, lit(box.leds())) == (0, [])
    assert (box.status.campaign, box.status.campaigns) == ("Névé", ("Campaign 1", "Névé"))
    box.hold("plus")
    box.restart()
    assert (box.status.campaign, box.state.dealer_stack) == ("Névé", 1)
    box.post("/api/campaigns/switch", {"name": "campaign 1"})
    assert (box.state.stakes, box.state.dealer_stack, lit(box.leds())) == (1, 0, [0])


def test_a_retried_command_is_not_shown_as_news(box):
    order = {"command": {"type": "take_card", "suit": "spades", "half": "unsafe"}, "id": "once"}
    box.post("/api/command", order)
    box.hold("go")
    menu = box.panel
    box.post("/api/command", order)
    assert (box.state.stakes, box.panel) == (1, menu)


def test_the_simulator_routes_do_not_exist_under_run(make_box):
    box = make_box(simulator=False)
    with pytest.raises(urllib.error.HTTPError) as refusal:
        box.post("/api/sim/press", {"button": "plus"})
    assert refusal.value.code in (404, 405)
    box.execute(c.MoveChips(stakes=1))
    assert box.get("/api/state")["stakes"] == 1
