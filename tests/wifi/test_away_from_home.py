"""From the buttons and a phone, over a private D-Bus, to python-dbusmock's NetworkManager."""

import asyncio
import itertools
import json
import logging
import time
import urllib.error
from pathlib import Path

import cv2
import numpy as np
import pytest

from stakelight.base.wifi import Credentials, WifiError
from stakelight.hardware.network_manager import JOINED_ID, WIRELESS, NetworkManager, hotspot_profile
from tests.needs import need
from tests.waiting import wait_until

PYTHON = "/usr/bin/python3"
need(Path("/usr/lib/python3/dist-packages/dbusmock").exists(), "python3-dbusmock")

FRIENDS = {"name": 'Zoë\'s $(reboot); "5G"', "password": "`correct` horse"}
DISCONNECTED, UNAVAILABLE, NO_RADIO = 30, 20, 0


def answers(radio):
    try:
        asyncio.run(radio.running_hotspot())
    except WifiError:
        return False
    return True


@pytest.fixture
def make_radio(bus, spawn):
    def make(state=DISCONNECTED):
        template, parameters = Path(__file__).with_name("radio_template.py"), json.dumps(FRIENDS | {"state": state})
        command = [PYTHON, "-I", "-B", "-m", "dbusmock", "--template", template, "--parameters", parameters]
        spawn(command, DBUS_SYSTEM_BUS_ADDRESS=bus, DBUS_SESSION_BUS_ADDRESS=bus)
        radio = NetworkManager(bus)
        wait_until(lambda: answers(radio), "the mock NetworkManager")
        return radio

    return make


def open_wifi_page(box):
    box.hold("go")
    box.tap("go", "go", 3, "go")


def wait_for(box, mode):
    wait_until(lambda: box.status.wifi.mode == mode, mode)
    box.call(lambda: None)
    return box.status.wifi


def joined_networks(radio):
    async def names():
        async with radio._session() as session:
            return list((await session.profiles(JOINED_ID)).values())

    return asyncio.run(names())


def words(box):
    return " ".join(box.call(box.box.screen_words).split())


def test_the_menu_starts_a_hotspot_whose_code_scans_and_leads_to_pairing(make_radio, make_box):
    box = make_box(radio=make_radio())
    open_wifi_page(box)
    box.tap(1)
    hotspot = wait_for(box, "hotspot").hotspot
    screen = np.array(box.pixels().convert("L").crop((0, 0, 64, 64)).resize((512, 512), 0))
    scanned = cv2.QRCodeDetectorAruco().detectAndDecode(np.pad(screen, 40, constant_values=255))[0]
    assert scanned == f"WIFI:T:WPA;S:{hotspot.name};P:{hotspot.password};;"
    assert hotspot.name in words(box) and hotspot.password in words(box).replace(" ", "")
    box.tap("go", 2)
    assert box.state.settings.network and box.status.pairing.role == "gm"


def test_the_password_lasts_over_a_restart_and_a_stop_until_it_is_renewed(make_radio, make_box):
    radio = make_radio()
    box = make_box(radio=radio)
    open_wifi_page(box)
    box.tap(1)
    first = wait_for(box, "hotspot").hotspot
    box.restart()
    assert wait_for(box, "hotspot").hotspot == first

    open_wifi_page(box)
    box.tap(3)
    wait_until(lambda: asyncio.run(radio.running_hotspot()) is None)
    box.tap(1)
    assert wait_for(box, "hotspot").hotspot == first
    box.tap("undo", 2)
    assert wait_for(box, "hotspot").hotspot.password != first.password


def test_a_phone_joins_a_network_or_falls_back_and_nothing_of_it_is_logged_or_stored(make_radio, make_box, caplog):
    caplog.set_level(logging.DEBUG)
    radio = make_radio()
    box = make_box(radio=radio)
    for _ in range(2):
        assert box.post("/api/wifi", FRIENDS) == {"mode": "joining", "problem": ""}
        assert wait_for(box, "client").problem == ""
    assert "Joined" in words(box)
    assert joined_networks(radio) == [FRIENDS["name"]]

    box.post("/api/wifi", FRIENDS | {"password": "wrong horse"})
    hotspot = wait_for(box, "hotspot").hotspot
    assert "Check the name and password" in words(box) and "Check the name" in box.get("/api/wifi")["problem"]
    assert joined_networks(radio) == [FRIENDS["name"]]

    told = (
        caplog.text + repr(box.status) + json.dumps([box.get(f"/api/{path}") for path in ("state", "wifi", "history")])
    )
    stored = b"".join(path.read_bytes() for path in box.folder.rglob("*") if path.is_file())
    for secret in ("reboot", "horse", hotspot.password, hotspot.name):
        assert secret not in told and secret.encode() not in stored


def test_a_mixed_network_that_fails_is_not_blamed_on_the_password(make_radio, make_box):
    box = make_box(radio=make_radio())
    box.post("/api/wifi", FRIENDS | {"name": "Mixed"})
    problem = wait_for(box, "hotspot").problem
    assert "WPA3" in problem and "password" not in problem
    assert f"{problem} The hotspot is on." in words(box)


@pytest.mark.parametrize(("stored", "channel"), [(None, 6), ({}, 6), ({"channel": ("u", 11)}, 11)])
def test_the_hotspot_is_on_a_channel_that_every_phone_scans_unless_its_owner_chose_one(make_radio, stored, channel):
    radio, profile = make_radio(), hotspot_profile(Credentials.invented())
    profile[WIRELESS].pop("channel", None)

    async def start():
        async with radio._session() as session:
            if stored is not None:
                await session.add(profile | {WIRELESS: profile[WIRELESS] | stored})
            await radio.start_hotspot()
            [path] = await session.profiles(profile["connection"]["id"][1])
            return await session.call(path, ".Settings.Connection", "GetSettings")

    assert asyncio.run(start())[WIRELESS]["channel"][1] == channel


@pytest.mark.parametrize(
    ("state", "says"), [(UNAVAILABLE, "Set its country"), (NO_RADIO, "no Wi-Fi"), (None, "does not answer")]
)
def test_with_no_working_radio_the_screen_says_why_and_play_goes_on(make_radio, make_box, bus, state, says):
    box = make_box(radio=NetworkManager(bus) if state is None else make_radio(state))
    open_wifi_page(box)
    box.tap(1)
    wait_until(lambda: says in words(box))
    box.hold("undo")
    box.tap("plus")
    assert box.state.stakes == 1


def test_a_join_that_takes_its_time_holds_up_no_press_and_admits_no_second_one(box, monkeypatch):
    monkeypatch.setattr(box.mocks.radio, "join", lambda network: asyncio.sleep(3600))
    box.post("/api/wifi", FRIENDS)
    box.tap("plus")
    assert box.state.stakes == 1
    with pytest.raises(urllib.error.HTTPError) as refusal:
        box.post("/api/wifi", FRIENDS)
    assert "still changing" in refusal.value.read().decode()


@pytest.mark.parametrize(
    ("name", "password", "says"),
    [
        ("", "", "1 to 32"),
        ("é" * 17, "", "1 to 32"),
        ("a", "seven77", "8 to 63"),
        ("a", "z" * 64, "8 to 63"),
        ("a\n", "", "control"),
    ],
)
def test_what_no_network_can_have_is_refused_before_the_box_leaves_its_own(box, name, password, says):
    with pytest.raises(urllib.error.HTTPError) as refusal:
        box.post("/api/wifi", {"name": name, "password": password})
    assert refusal.value.code == 422 and says in refusal.value.read().decode()
    assert box.status.wifi.mode == "client"


def test_a_codes_own_punctuation_is_escaped():
    assert Credentials('a;b:"c', "d,e\\fghij").qr_text == r"WIFI:T:WPA;S:a\;b\:\"c;P:d\,e\\fghij;;"


def test_a_question_to_the_radio_can_be_cancelled_at_any_moment(make_radio):
    radio = make_radio()

    async def outcomes():
        # Each run is cancelled one turn of the loop later, until one ends first.
        for turns in itertools.count():
            task = asyncio.create_task(radio.running_hotspot())
            for _ in range(turns):
                time.sleep(0.003)
                await asyncio.sleep(0)
            if not task.cancel():
                return
            await asyncio.wait([task])
            yield task.cancelled()

    async def collect():
        return [outcome async for outcome in outcomes()]

    assert set(asyncio.run(collect())) == {True}
