"""A phone as the camera, from Chromium's fake camera device through the phone's page and HTTPS to the books."""

import time

import cv2
import numpy as np
import pytest
from playwright.sync_api import expect

from stakelight.daemon.simulator import Mocks
from stakelight.hardware.camera import Gap
from stakelight.hardware.cameras.limits import jpeg_size
from stakelight.hardware.cameras.phone import PhoneSource
from stakelight.sim.tray import DrawnTray
from stakelight.vision.dice.events import Throw
from stakelight.vision.frames import colour_thumbnail
from stakelight.vision.motion import differs
from tests.needs import need
from tests.waiting import wait_until
from tests.web.clients import Client
from tools.browser import chromium, find_chromium
from tools.fake_camera import FakeCamera, start_filming

PATIENCE = 200
LOCK = """locked => {
  Object.defineProperty(document, "hidden", {value: locked, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
# A quarter turn on the table, which turns no screen. The page's clock is the test's meanwhile.
SPIN = """rate => {
  for (let step = 0; step < 10; step++) {
    window.ahead += 100;
    dispatchEvent(new DeviceMotionEvent("devicemotion", {rotationRate: {alpha: rate, beta: 0, gamma: 0}}));
  }
}"""
CLOCK = "{ window.ahead = 0; const now = performance.now.bind(performance); performance.now = () => now() + ahead; }"


@pytest.fixture(scope="module")
def camera(tmp_path_factory):
    return FakeCamera(tmp_path_factory.mktemp("camera") / "frame.y4m", DrawnTray().frame(0), rate=10)


@pytest.fixture(scope="module")
def browser(camera):
    path = find_chromium()
    need(path, "chromium-headless-shell")
    expect.set_options(timeout=60_000)
    with chromium(path, *camera.flags) as started:
        yield started


@pytest.fixture
def phone(browser):
    faults = []
    with browser.new_context(viewport={"width": 360, "height": 740}, ignore_https_errors=True) as context:
        context.set_default_timeout(90_000)
        context.add_init_script(CLOCK)
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        yield page
    assert not faults


class Film:
    """The drawn tray in a time of its own. Each frame stays before the lens until it has come through and been read."""

    def __init__(self, camera, monkeypatch):
        self.tray, self.count, self.sizes, self.watcher = DrawnTray(3), 0, set(), None
        self._camera = camera
        self._advance()
        frames, offer = PhoneSource.frames, PhoneSource.offer

        def noting(source, jpeg, afresh):
            self.sizes.add(jpeg_size(jpeg))
            offer(source, jpeg, afresh)

        monkeypatch.setattr("stakelight.hardware.cameras.phone.SILENCE_SECONDS", PATIENCE)
        monkeypatch.setattr(PhoneSource, "frames", lambda *given: self._in_step(frames(*given)))
        monkeypatch.setattr(PhoneSource, "offer", noting)

    def _advance(self):
        self.count += 1
        image = self.tray.dice.over(self.tray.frame(self.count / 10))
        self._camera.show(image)
        self._expected = cv2.GaussianBlur(colour_thumbnail(image), (3, 3), 0)

    def _in_step(self, frames):
        for given in frames:
            if isinstance(given, Gap):
                yield given
            elif np.count_nonzero(differs(cv2.GaussianBlur(colour_thumbnail(given[1]), (3, 3), 0), self._expected)) < 4:
                yield self.count / 10, given[1]
                self._advance()
                while self.watcher and self.watcher.camera.latest not in (None, self.watcher.last_read):
                    time.sleep(0.005)

    def watch(self, frames=12):
        wait_until(lambda: self.tray.settled, "the tray to settle", PATIENCE)
        last = self.count + frames
        wait_until(lambda: self.count > last, "the camera", PATIENCE)


@pytest.fixture
def film(camera, monkeypatch, make_box):
    film = Film(camera, monkeypatch)
    yield film
    film.watcher = None


@pytest.mark.timeout(900)
def test_hands_and_throws_through_the_phones_page(film, make_box, phone):
    box = make_box(camera="phone")
    machine, tray = Client(box), film.tray
    film.watcher = box.box.drivers.watcher

    def books():
        state = machine.get("/api/state").json
        return [seat["effort"] for seat in state["seats"]], state["stakes"], state["dealer_stack"]

    def problem():
        return machine.get("/api/camera").json["problem"] or ""

    machine.command("change_settings", tray_layout="lanes")
    machine.command("start_game")
    tray.follow(lambda: 4)
    start_filming(phone, box.url, machine.post("/api/camera/invite").json["url"])
    assert phone.url.startswith("https://") and "#" not in phone.url
    for lane, card in ((1, "AS"), (1, "KD"), (0, "7D")):
        tray.deal_to_lane(lane, card)
    tray.deal_to_lane(0, "10S", face_down=True)
    film.watch()
    assert books() == ([5, 6, 6, 6], 8, 8)

    # Locked and turned in mid-hand: each is shown, and neither is a sweep.
    phone.evaluate(LOCK, True)
    wait_until(lambda: "locked" in problem(), "the lock to be shown")
    phone.evaluate(LOCK, False)
    film.watch(3)
    phone.evaluate("ahead += 11000")
    film.watch(3)
    phone.evaluate(SPIN, 90)
    wait_until(lambda: "turned" in problem(), "the turn to be shown")
    expect(phone.get_by_role("button", name="Use it this way")).to_be_visible()
    phone.evaluate(SPIN, -90)
    film.watch(20)
    assert (box.get("/api/state")["question"], books()) == (None, ([5, 6, 6, 6], 8, 8))

    tray.reveal()
    film.watch()
    assert books() == ([8, 6, 6, 6], 6, 8)

    tray.sweep()
    film.watch(1)
    machine.command("switch_game", game="dice")
    sightings, tell = [], film.watcher._on_sighting
    film.watcher._on_sighting = lambda sighting: (sightings.append(sighting), tell(sighting))
    film.watch(3)
    thrown = []
    for dice in (("d8:5", "d6:2"), ("d12:11",), ("d6:4", "d10:7", "d8:3")):
        thrown.append([(die.sides, die.face) for die in tray.dice.throw(*dice)])
        film.watch(2)
    phone.evaluate(LOCK, True)
    phone.evaluate(LOCK, False)
    film.watch(8)
    read = [[(die.sides, die.face) for die in each.dice] for each in sightings if isinstance(each, Throw)]
    assert read == thrown
    assert {(1280, 720), (896, 504)} <= film.sizes


@pytest.mark.timeout(900)
def test_a_first_run_from_choosing_the_phone_to_the_keys(film, make_box, phone, visit, monkeypatch):
    monkeypatch.setattr(Mocks, "page", "play")
    monkeypatch.setattr("stakelight.daemon.cameras.TEST_SECONDS", PATIENCE)
    box = make_box()
    laptop = visit(box, "", 1280, 720)
    laptop.get_by_role("link", name="Set up a camera").click()
    laptop.get_by_label("A network camera's address").fill("ftp://127.0.0.1/")
    laptop.get_by_role("button", name="Use it").click()
    expect(laptop.locator("#step")).to_contain_text("begins with http://")
    laptop.get_by_role("button", name="A phone").click()
    start_filming(phone, box.url, laptop.locator("#invitation a").get_attribute("href"))
    expect(laptop.get_by_role("heading", name="Aim it at the table")).to_be_visible()
    laptop.get_by_role("button", name="Next").click()
    film.tray.deal("unsafe", "7S")
    expect(laptop.locator(".findings")).to_contain_text("Read: 7 of spades.That is well read.")
    laptop.get_by_role("button", name="Next").click()
    film.tray.sweep()
    film.tray.dice.throw("d8:5")
    expect(laptop.locator(".findings")).to_contain_text("Read: d8: 5.")
    laptop.get_by_role("button", name="Start playing").click()
    expect(laptop.locator("#caption")).to_contain_text("Ready to play")
    assert not box.box.drivers.watcher.testing
    laptop.keyboard.press("+")
    expect(laptop.locator("#caption")).to_contain_text("Stakes +1")
    phone.evaluate(LOCK, True)
    expect(laptop.locator("#trouble")).to_contain_text("The phone is locked")
