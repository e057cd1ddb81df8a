"""Choosing a camera, pairing a phone as one, and what that phone may do."""

import datetime
import http.client
import socket
import ssl
import stat
from urllib.parse import urlsplit

import cv2
import pytest
from cryptography import x509

from stakelight.daemon.cameras import CHOICE_FILE, recalled
from stakelight.sim.tray import DrawnTray
from stakelight.web import limits
from stakelight.web.addresses import network_address
from stakelight.web.certificate import load_certificate
from tests.hardware.servers import LOGIN, MjpegCamera
from tests.waiting import wait_until
from tests.web.clients import Client

FRAME = "/api/camera/frame"


@pytest.fixture
def box(make_box):
    box = make_box(camera="phone")
    box.box.cameras.phone.silence = 60  # however busy the machine is
    return box


@pytest.fixture
def phone(box, machine):
    answer = Client(box).post("/api/pair", {"code": machine.post("/api/camera/invite").json["code"]}).json
    assert answer["role"] == "camera"
    return Client(box, answer["token"])


class Sender:
    """Posts the drawn tray a frame at a time, each once the last has been read, and moving ones at half the size."""

    def __init__(self, box, client):
        self.box, self.client, self.tray, self.count = box, client, DrawnTray(1), 0

    def send(self, image, query=""):
        watcher = self.box.box.drivers.watcher
        last = watcher.last_read
        assert self.client.post(FRAME + query, cv2.imencode(".jpg", image)[1].tobytes()).status == 200
        wait_until(lambda: watcher.last_read is not last)

    def play(self, rest=8):
        before = None
        while rest:
            self.count += 1
            image, rest = self.tray.frame(self.count / 10), rest - self.tray.settled
            self.send(image if before is None or image is before else cv2.resize(image, (640, 360)))
            before = image
        self.box.call(lambda: None)


def secure_port(machine):
    return int(urlsplit(machine.post("/api/camera/invite").json["url"]).path.split("/")[2])


def test_frames_of_changing_size_are_read_and_a_test_card_counts_for_nothing(box, phone, machine, monkeypatch):
    monkeypatch.setattr("stakelight.daemon.cameras.TEST_SECONDS", 300)
    sender = Sender(box, phone)
    assert "No phone" in machine.post("/api/camera/test", {"test": "card"}).json["advice"][0]
    sender.tray.deal("unsafe", "9S")
    sender.play()
    assert machine.post("/api/camera/test", {"test": "card"}).json["read"] == ["9 of spades"]
    assert not box.status.camera  # the screen shows that nothing counts
    sender.tray.sweep()
    sender.play(2)
    revision = machine.get("/api/state").json["revision"]
    assert (machine.post("/api/camera/test", {"test": None}).status, box.table.history()[0].kind) == (200, "start")
    sender.tray.deal("unsafe", "7S")
    sender.play()
    state = machine.get("/api/state").json
    assert (state["revision"], "7 of spades" in state["latest"]["text"]) == (revision + 1, True)


def test_a_locked_phone_is_shown_and_its_return_is_a_new_connection(box, phone, machine):
    sender, watcher = Sender(box, phone), box.box.drivers.watcher
    sender.send(picture := sender.tray.frame(0))
    before = watcher.last_read
    assert machine.get("/api/state").json["parts"]["camera"]
    phone.post(f"{FRAME}?stopped=hidden")
    wait_until(lambda: not box.status.camera)
    assert "locked" in machine.get("/api/camera").json["problem"]
    assert phone.post(f"{FRAME}?same=1").status == 410
    sender.send(picture)
    assert watcher.last_read.connection > before.connection


def test_a_cameras_token_can_only_send_frames(box, phone):
    routes = {(route.method, route.resource.canonical) for route in box.server._runner.app.router.routes()}
    others = {route for route in routes if route[1].startswith("/api/")} - {("POST", FRAME), ("POST", "/api/pair")}
    assert len(others) > 30
    assert {route: phone.ask(*route).status for route in others} == dict.fromkeys(others, 403)


def test_only_the_newest_camera_and_the_gm_may_send(make_box, trust):
    box = make_box(camera="phone", is_local=trust)
    trust.local = False
    clients = [
        Client(box, Client(box).post("/api/pair", {"code": box.call(box.pairing.offer, role).code}).json["token"])
        for role in ("camera", "camera", "gm", "viewer")
    ]
    picture = DrawnTray(1).jpeg(0)
    assert [client.post(FRAME, picture).status for client in [*clients, Client(box)]] == [401, 200, 200, 403, 401]


def test_bad_frames_are_refused(box, phone, monkeypatch):
    good = DrawnTray(1).jpeg(0)
    huge = good.replace(b"\x02\xd0\x05\x00", b"\xff\x00\xff\x00", 1)
    assert [phone.post(FRAME, body).status for body in (b"", b"text", good[:-999], huge)] == [422, 422, 422, 413]
    assert phone.post(FRAME, b"", {"Content-Length": str(limits.FRAME_BYTES + 1)}).status == 413
    assert phone.post(f"{FRAME}?stopped=bored").status == 400
    monkeypatch.setattr(limits, "FRAMES_PER_SECOND", 1.5)
    assert 429 in [phone.post(FRAME, good).status for _ in range(10)]


def test_the_network_and_https_are_on_only_while_the_camera_is_a_phone(make_box):
    box = make_box()
    machine = Client(box)
    assert box.box.pages.on_network is False
    assert [machine.post(path).status for path in (FRAME, "/api/camera/invite")] == [409, 409]
    assert not (box.folder / "certificate.pem").exists()
    assert machine.post("/api/camera", {"source": "Phone"}).json["source"] == "phone"
    wait_until(lambda: box.box.pages.on_network)
    port = secure_port(machine)
    trusting = ssl.create_default_context(cafile=box.folder / "certificate.pem")
    secure = http.client.HTTPConnection("127.0.0.1", port)
    with trusting.wrap_socket(socket.create_connection(("127.0.0.1", port)), server_hostname=network_address()) as line:
        secure.sock = line
        secure.request("POST", FRAME, DrawnTray(1).jpeg(0))
        assert secure.getresponse().status == 200
    machine.post("/api/camera", {"source": "none"})
    wait_until(lambda: box.box.pages.on_network is False)
    assert box.call(lambda: box.server.camera._secure._listener) is None


def test_an_address_is_used_at_once_and_remembered_and_never_shown(make_box):
    box = make_box()
    machine = Client(box)
    with MjpegCamera(DrawnTray(1).jpeg(0)) as server:
        address = f"http://{LOGIN}@{server.host}/video"
        assert machine.post("/api/camera", {"source": address}).json["source"] == f"http://{server.host}/video"
        wait_until(lambda: machine.get(FRAME).status == 200)
        for bad in ("/etc/passwd", "ftp://ana:hunter@127.0.0.1/", "clip.mp4"):
            refused = machine.post("/api/camera", {"source": bad})
            assert (refused.status, "hunter" in refused.error) == (422, False)
        box.stop()
    assert recalled(box.config.overridden(camera="auto")).camera.source == address
    assert recalled(box.config.overridden(camera="1")).camera.source == "1"
    assert stat.S_IMODE((box.folder / CHOICE_FILE).stat().st_mode) == 0o600


def test_the_phone_is_told_where_the_tray_is_in_its_own_picture(box, phone, machine):
    machine.command("change_settings", tray_rotation=90, tray_area=[0, 0, 0.5, 0.25])
    assert phone.post(f"{FRAME}?stopped=moved").json["area"] == [0, 0.5, 0.25, 1]


def test_the_certificate_suits_ios_and_is_kept_until_it_no_longer_fits(tmp_path):
    path, now = tmp_path / "certificate.pem", 1_790_000_000

    def certificate(name, when):
        load_certificate(ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER), path, [name], when)
        return x509.load_pem_x509_certificate(path.read_bytes())

    first = certificate("192.168.1.20", now)
    names, usage = (extension.value for extension in first.extensions[:2])
    assert [str(name.value) for name in names] == ["192.168.1.20"]
    assert (list(usage), first.signature_hash_algorithm.name) == ([x509.oid.ExtendedKeyUsageOID.SERVER_AUTH], "sha256")
    assert first.not_valid_after_utc - first.not_valid_before_utc <= datetime.timedelta(days=825)
    assert first.not_valid_before_utc.timestamp() < now < first.not_valid_after_utc.timestamp() - 450 * 86400
    assert stat.S_IMODE(path.stat().st_mode) == 0o600
    assert certificate("192.168.1.20", now + 86400) == first
    path.write_bytes(path.read_bytes()[:300])  # a power cut
    assert certificate("192.168.1.20", now) != first
    assert certificate("table.local", now).extensions[0].value[0].value == "table.local"
    assert certificate("table.local", 2 * now).not_valid_after_utc.timestamp() > 2 * now
