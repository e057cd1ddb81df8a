"""What the menu asks of the daemon: campaigns, the network, pairing and power."""

import re
import socket
import urllib.error

import cv2
import numpy as np
import pytest

from stakelight.base.errors import StakelightError
from stakelight.daemon.environment import Environment
from stakelight.hardware.part import PartError
from stakelight.panel import api
from stakelight.storage import archive
from stakelight.storage.campaigns import read_campaign
from stakelight.storage.folder import Folder
from stakelight.web.pairing import CODE_SECONDS
from tests.flat import Flat
from tests.waiting import wait_until
from tests.web.clients import Client


def choose(box, *labels):
    """Open the menu, and tap the keys that bear these labels, paging with GO as a person would."""

    def keys():
        view, where = api._shown(box.box.panel, box.table.state, box.box.status, box.now())
        return [key.label if key else None for key in view.keys_on(where.page)]

    box.hold("go")
    for label in labels:
        for _ in range(4):
            if label in (shown := box.call(keys)):
                break
            box.tap("go")
        box.tap(shown.index(label) + 1)


def listening(box):
    return box.box.pages.on_network


def test_shutting_down_from_the_menu(box):
    box.tap("plus")
    choose(box, "Off", "Yes")
    wait_until(lambda: box.power_offs == 1, "the request to power off")
    assert Flat(read_campaign(box.folder)[1]).stakes == 1


def test_under_unsaved_a_restart_loses_nothing_and_shutting_down_leads_to_the_download_first(box, monkeypatch):
    def refuse(*_):
        raise OSError("Read-only file system")

    box.tap("plus")
    monkeypatch.setattr(Folder, "prepare", refuse)
    box.restart()
    box.tap("plus", "plus")
    box.restart()
    assert (box.state.stakes, box.status.unsaved) == (3, True)

    box.tap("go")
    choose(box, "Off")
    assert "loses the latest play. Download it first" in " ".join(box.call(box.box.screen_words).split())
    box.tap(1)
    assert box.status.pairing.role == "gm" and box.power_offs == 0
    assert Flat(archive.unpack(Client(box).get("/api/export").body).head.state).stakes == 3
    box.tap("go", 3)
    wait_until(lambda: box.power_offs == 1, "the request to power off")


def test_a_refused_shutdown_says_so_and_play_goes_on(make_box):
    def refuse():
        raise PartError("The system refused to power off.")

    box = make_box(power_off=refuse)
    choose(box, "Off", "Yes")
    wait_until(lambda: "refused" in box.panel.notice, "the notice")
    box.tap("plus")
    assert box.state.stakes == 1


def test_the_simulator_never_powers_the_machine_off(box):
    _, around = box.mocks.wire(box.config, Environment(power_off=lambda: pytest.fail("the machine's own power")))
    with pytest.raises(StakelightError, match="A real box would power off"):
        around.power_off()


def test_a_campaign_is_started_from_the_menu(box):
    box.tap("plus")
    choose(box, "Camp.", "New", "Start")
    assert (box.status.campaign, box.state.stakes) == ("Campaign 2", 0)


def test_the_network_is_off_until_the_menu_switches_it_on_and_that_outlasts_a_restart(box):
    assert listening(box) is False
    choose(box, "Phones", "On")
    wait_until(lambda: listening(box) is True, "the network")
    box.restart()
    assert listening(box) is True
    choose(box, "Phones", "Off")
    wait_until(lambda: listening(box) is False, "loopback alone")
    assert box.get("/api/state")["settings"]["network"] is False


def test_the_config_holds_the_network_on_without_touching_the_campaign(make_box):
    box = make_box(config={"web": {"network": True}})
    choose(box, "Phones", "Off")
    assert (listening(box), box.status.network_forced, box.state.settings.network) == (True, True, False)


def test_a_phone_pairs_by_the_code_on_the_oled_and_can_be_forgotten(box):
    choose(box, "Phones", "Viewer")
    square = np.asarray(box.pixels().crop((0, 0, 64, 64)).convert("L").resize((512, 512), 0))
    link = cv2.QRCodeDetector().detectAndDecode(np.pad(square, 40, constant_values=255))[0]
    found = re.fullmatch(rf"HTTP://.+:{box.server.port}/P/(\d+)", link)
    wait_until(lambda: listening(box), "the network")
    with_code = box.pixels()

    paired = box.post("/api/pair", {"code": found[1]})
    assert (paired["role"], box.status.phones, box.status.pairing) == ("viewer", 1, None)
    assert box.pixels().tobytes() != with_code.tobytes()

    box.restart()
    assert box.pairing.role_of(paired["token"]) == "viewer"
    choose(box, "Phones", "Forget", "Forget")
    assert box.pairing.role_of(paired["token"]) is None


@pytest.mark.parametrize("end", ["a key", "time", "a phone's command"])
def test_a_code_works_only_while_the_oled_shows_it(box, end):
    choose(box, "Phones", "GM")
    code = box.status.pairing.code
    wait_until(lambda: listening(box), "the network")
    if end == "a key":
        box.tap("undo")
    elif end == "time":
        box.advance(CODE_SECONDS)
    else:
        box.post("/api/command", {"command": {"type": "switch_game", "game": "dice"}})
    assert box.status.pairing is None
    with pytest.raises(urllib.error.HTTPError, match="403"):
        box.post("/api/pair", {"code": code})


def test_pairing_without_a_page_says_why(make_box):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        box = make_box(simulator=False, config={"web": {"port": squatter.getsockname()[1]}})
        choose(box, "Phones", "GM")
        assert box.status.pairing is None
        assert "No page to pair with" in box.panel.notice
