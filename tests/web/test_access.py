"""Who gets in. Every client is on loopback; `home` only stops treating that as the machine itself."""

import contextlib
import http.client
import socket
import sys
from urllib.parse import urlsplit

import pytest

from stakelight.base import tomlfile
from stakelight.core.commands import ChangeSettings
from stakelight.storage import archive
from stakelight.web import limits, pairing
from tests.waiting import wait_until
from tests.web.clients import PATIENCE, Client, code_for, paired

READING = ["state", "events", "history", "recap", "odds?pool=d6", "pool?pool=d6", "roll-odds?roll=d6", "campaigns"]
GM_READING = ["export", "camera", "camera/choices", "camera/frame", "folder", "wifi", "mat", "posting"]
CHANGING = ["command", "party", "house-rules", "import", "campaigns/new", "campaigns/switch", "campaigns/rename"]
CHANGING += ["campaigns/remove", "date", "answer", "wifi"]
CHANGING += ["invite", "revoke", "posting", "posting/resume"]
CHANGING += ["camera", "camera/invite", "camera/test", "camera/frame"]
SIMULATOR = [("GET", "parts"), ("GET", "events"), *(("POST", name) for name in ("press", "deal", "sweep", "shuffle"))]
SIMULATOR += [("POST", "reveal"), ("POST", "throw")]
CHIP = {"command": {"type": "move_chips", "stakes": 1}}


def statuses(client, method, routes):
    return {client.ask(method, f"/api/{route}", CHIP if method == "POST" else None).status for route in routes}


def test_these_tests_know_every_route(box):
    listed = {f"/api/{route.partition('?')[0]}" for route in (*READING, *GM_READING, *CHANGING, "pair", "leave")}
    listed |= {f"/api/sim/{name}" for _, name in SIMULATOR}
    served = {resource.canonical for resource in box.server._runner.app.router.resources()}
    assert {path for path in served if path.startswith("/api")} == listed


@pytest.mark.parametrize("token", [None, "made-up"])
def test_an_unpaired_phone_gets_the_pages_and_nothing_of_the_table(home, token):
    phone = Client(home, token)
    assert statuses(phone, "GET", READING + GM_READING) == statuses(phone, "POST", CHANGING) == {401}
    assert {phone.get(page).status for page in ("/", "/pair", "/table", "/static/js/pair.js")} == {200}
    assert home.state.stakes == 0


def test_a_viewer_watches_and_can_neither_change_anything_nor_see_the_camera(home):
    viewer = paired(home, "viewer")
    assert statuses(viewer, "GET", READING) == {200}
    assert statuses(viewer, "GET", GM_READING) == statuses(viewer, "POST", CHANGING) == {403}
    assert home.table.revision == 1


def test_a_gm_plays_but_does_not_reach_the_simulator_or_the_network_switch(home):
    gm = paired(home, "gm")
    assert gm.post("/api/command", CHIP).json["state"]["stakes"] == 1
    assert {gm.ask(method, f"/api/sim/{name}").status for method, name in SIMULATOR} == {403}
    assert b"simulator" not in gm.get("/").body
    assert gm.command("change_settings", network=True).status == 403
    assert not home.state.settings.network


def test_simulator_routes_do_not_exist_under_run(make_box):
    machine = Client(make_box(simulator=False))
    assert {machine.ask(method, f"/api/sim/{name}").status for method, name in SIMULATOR} == {404}
    assert machine.get("/").body == machine.get("/phone").body
    assert machine.get("/api/state").json["simulator"] is False


def test_the_cookie_is_kept_from_scripts_and_other_sites_and_outlasts_a_restart(home):
    cookie = Client(home).post("/api/pair", {"code": code_for(home, "gm")}).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie
    home.restart()
    assert Client(home).get("/api/export", {"Cookie": cookie.partition(";")[0]}).status == 200


def test_opening_the_qr_link_does_not_spend_its_code(home):
    code = code_for(home, "gm")
    assert b"pair.js" in Client(home).get(urlsplit(home.server.pairing_url(code)).path).body
    assert home.pairing.current.code == code


def test_guesses_are_rate_limited(home):
    phone, code = Client(home), code_for(home, "gm")
    assert {phone.post("/api/pair", {"code": "x"}).status for _ in range(pairing.GUESSES_PER_PEER)} == {403}
    refused = phone.post("/api/pair", {"code": code})
    assert refused.status == 429 and 0 < int(refused.headers["Retry-After"]) <= 60


def test_forgetting_the_phones_ends_their_streams_too(home):
    viewer = paired(home, "viewer")
    with viewer.follow() as events:
        events.until("state")
        home.call(home.pairing.forget_all)
        home.tap("plus")
        assert list(events) == []
    assert viewer.get("/api/state").status == 401


@pytest.mark.parametrize("path", ["/", "/api/state", "/api/events", "/api/sim/events", "/api/camera/frame"])
def test_foreign_hosts_and_origins_are_refused(box, machine, path):
    foreign = [
        *({"Host": host} for host in ("elsewhere.example", "localhost.example", "192.0.2.1", "a@localhost", "[", "")),
        *({"Origin": origin} for origin in ("http://elsewhere.example", "null", "http://127.0.0.1:1", "")),
        {"Host": "elsewhere.example", "Origin": "http://elsewhere.example"},
        {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "image"},
    ]
    assert [headers for headers in foreign if machine.get(path, headers).status != 403] == []
    own = [{"Origin": box.url.rstrip("/")}, {"Host": "LOCALHOST:9000"}, {"Host": "[::1]:9000"}]
    assert [headers for headers in own if machine.get(path, headers).status >= 400] == []


def test_another_site_can_link_to_the_box_but_not_post_to_it(box, machine):
    navigation = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
    assert machine.get("/", navigation).status == 200
    for headers in (navigation, {"Origin": "http://elsewhere.example"}):
        assert machine.post("/api/sim/press", {"button": "plus"}, headers).status == 403
    assert box.state.stakes == 0


def test_the_box_answers_to_its_own_name_and_those_in_the_config(home):
    viewer = paired(home, "viewer")
    for host in (socket.gethostname().partition(".")[0] + ".local:8420", "table.example"):
        assert viewer.get("/api/state", {"Host": host, "Origin": f"http://{host}"}).status == 200


@pytest.mark.parametrize("headers", [{"X-Forwarded-For": "192.0.2.1"}, {"Host": "table.example"}])
def test_a_proxy_on_the_machine_does_not_lend_its_trust(home, trust, headers):
    trust.local = True
    assert Client(home).get("/api/state").status == 200
    assert Client(home).get("/api/state", headers).status == 401


def test_every_answer_carries_the_strict_policy(machine):
    for path in ("/", "/api/state", "/api/events", "/nowhere"):
        policy = machine.get(path).headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "unsafe" not in policy


@pytest.mark.skipif(sys.platform != "linux", reason="needs a second loopback address")
def test_it_listens_elsewhere_only_while_the_network_is_on(make_box):
    box = make_box(network_host="127.0.0.2")

    def answers(host):
        with contextlib.suppress(ConnectionError):
            return Client(box, host=host).get("/api/state").status == 200

    assert answers("127.0.0.1") and not answers("127.0.0.2")
    box.execute(ChangeSettings(network=True))
    wait_until(lambda: answers("127.0.0.2"))
    box.execute(ChangeSettings(network=False))
    wait_until(lambda: answers("127.0.0.1"))
    assert not answers("127.0.0.2")


def test_switching_the_network_off_hangs_up_on_phones(make_box, trust):
    box = make_box(is_local=trust)
    box.execute(ChangeSettings(network=True))
    wait_until(lambda: box.box.pages.on_network)
    trust.local = False
    with paired(box, "viewer").follow() as events:
        events.until("state")
        box.execute(ChangeSettings(network=False))
        assert "ping" not in [name for name, _ in events]


@pytest.mark.parametrize(
    ("route", "limit"), [("command", limits.JSON_BYTES), ("party", tomlfile.MAX_BYTES), ("import", archive.MAX_BYTES)]
)
def test_a_long_body_is_refused_from_its_header(machine, route, limit):
    answer = machine.post(f"/api/{route}", None, {"Content-Length": str(limit + 1)})
    assert answer.status == 413 and "allowed here" in answer.error


def test_a_long_body_of_unstated_length_is_refused(machine):
    assert machine.post("/api/command", iter([b" " * limits.JSON_BYTES, b"{}"])).status == 413


def test_a_flood_of_requests_is_slowed(home, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_PER_SECOND", 0.001)
    monkeypatch.setattr(limits, "REQUEST_BURST", 3.5)
    assert [Client(home).get("/pair").status for _ in range(5)] == [200, 200, 200, 429, 429]


def test_a_pages_many_files_count_for_less_than_as_many_requests(home, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS_PER_SECOND", 0.001)
    monkeypatch.setattr(limits, "REQUEST_BURST", 2.05)
    assert [Client(home).get("/static/js/dom.js").status for _ in range(21)] == [200] * 20 + [429]


def test_streams_are_limited_and_viewers_cannot_crowd_out_the_gm(home, monkeypatch):
    monkeypatch.setattr(limits, "STREAMS", 1)
    viewer = paired(home, "viewer")
    with viewer.follow():
        assert viewer.get("/api/events").status == 503
        assert paired(home, "gm").get("/api/events").status == 200
    wait_until(lambda: viewer.get("/api/events").status == 200, "the closed stream's place")


def test_connections_are_limited_for_each_address(home, monkeypatch):
    viewer = paired(home, "viewer")
    monkeypatch.setattr(limits, "CONNECTIONS_PER_PEER", 3)

    def let_in():
        with contextlib.suppress(ConnectionError):
            return viewer.follow()

    with contextlib.ExitStack() as held:
        for _ in range(3):
            held.enter_context(wait_until(let_in))
        assert let_in() is None
    with wait_until(let_in, "room again") as events:
        assert events.until("hello")["role"] == "viewer"


def test_a_client_that_goes_quiet_is_hung_up_on(box, machine, monkeypatch):
    monkeypatch.setattr(limits, "IDLE_SECONDS", 0.05)
    with (
        socket.create_connection(("127.0.0.1", box.server.port), PATIENCE) as line,
        contextlib.suppress(ConnectionError),
    ):
        assert line.recv(1) == b""

    def stalled_body():
        with contextlib.suppress(ConnectionError, http.client.HTTPException):  # too slow even with its headers
            return machine.post("/api/command", b"{", {"Content-Length": "10"})

    assert wait_until(stalled_body).status == 408


def test_a_phone_that_tries_https_first_leaves_no_traceback_in_the_log(box, caplog):
    with socket.create_connection(("127.0.0.1", box.server.port), PATIENCE) as line:
        line.sendall(b"\x16\x03\x01\x00\x05hello\r\n\r\n")
        assert b" 400 " in line.recv(100)
    assert not [record for record in caplog.records if record.exc_info]
