"""A short evening on the pages in Debian's Firefox and WebKitGTK, Safari's engine. `make check-browsers` runs it."""

import base64
import os
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.webdriver.webkitgtk.service import Service

from stakelight.games import commands as c
from tests.needs import need_program
from tests.waiting import wait_until
from tests.web.browsing import BROKEN_WORDS
from tests.web.clients import code_for

ENTER = "\ue007"
WATCH_FOR_FAULTS = """document.documentElement.dataset.faults = "";
for (const type of ["error", "unhandledrejection", "securitypolicyviolation"]) {
  window.addEventListener(type, (event) => (document.documentElement.dataset.faults += `${type} ${event.message} `));
}"""


class Browser:
    """Marionette and Selenium differ only in how they open an address and take a picture."""

    def __init__(self, name, driver, navigate, screenshot):
        self.name, self.driver, self._navigate, self._screenshot = name, driver, navigate, screenshot

    def open(self, url):
        self._navigate(url)
        self.driver.execute_script(WATCH_FOR_FAULTS)

    def find(self, path):
        return wait_until(lambda: self.driver.find_elements("xpath", path), path, timeout=60)[0]

    def shows(self, text):
        self.find(f'//body[contains(., "{text}")]')

    def press(self, name):
        control = self.find(f'(//button|//a)[@aria-label="{name}" or starts-with(normalize-space(), "{name}")]')
        self.driver.execute_script("arguments[0].scrollIntoView({block: 'center'})", *self._arguments(control))
        control.click()

    def field(self, label):
        return self.find(f'//label[starts-with(normalize-space(), "{label}")]/input')

    def check(self, view):
        """PICTURES names a folder in which to keep a picture of each view."""
        if folder := os.environ.get("PICTURES"):
            (Path(folder) / f"{self.name}-{view}.png").write_bytes(base64.b64decode(self._screenshot()))
        assert not self.driver.execute_script("return document.documentElement.dataset.faults")
        assert self.driver.execute_script(f"return ({BROKEN_WORDS})()") == []
        assert self.driver.execute_script("return document.documentElement.scrollWidth <= window.innerWidth")

    def _arguments(self, element):
        return [[element]] if self.name == "firefox" else [element]


@pytest.fixture
def firefox(tmp_path):
    from marionette_driver.marionette import Marionette  # it needs telnetlib, which Python 3.13 lacks

    driver = Marionette(bin=need_program("firefox-esr"), port=0, gecko_log=str(tmp_path / "gecko.log"))
    try:
        driver.start_session()
        driver.set_window_rect(width=450, height=900)
        yield Browser("firefox", driver, driver.navigate, lambda: driver.screenshot(full=False))
    finally:
        driver.cleanup()


@pytest.fixture
def webkit():
    service = Service(need_program("WebKitWebDriver", "webkit2gtk-driver"))
    options = webdriver.WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-4.*/MiniBrowser")))
    options.add_argument("--automation")
    with webdriver.WebKitGTK(options=options, service=service) as driver:
        driver.set_window_size(450, 900)
        yield Browser("webkit", driver, driver.get, driver.get_screenshot_as_base64)


@pytest.mark.parametrize("name", ["firefox", "webkit"])
def test_an_evening(name, request, make_box, trust):
    page = request.getfixturevalue(name)
    box = make_box(camera=True, is_local=trust, config={"web": {"network": True}})

    page.open(box.url)
    page.shows("Ready to play")
    page.press("Deal unsafe")
    page.find('//*[@class="read"]')
    page.find('//*[@id="guide"]/*[@class="done"]')
    page.check("simulator")

    trust.local = False
    page.open(f"{box.url}p/{code_for(box, 'gm')}")
    page.shows("Group action")
    page.driver.execute_script(WATCH_FOR_FAULTS)
    box.execute(c.NewScene())
    page.shows("scene 2")
    page.press("Stakes: one more")
    page.shows("Stakes 1")
    page.check("cards")
    box.execute(c.StartGame(), c.Injure(0, "arms"), c.PlaceBet(0, 2))
    page.shows("Lost at 16")
    page.check("bets")
    page.press("Deal the hands")
    page.shows("How did each hand go?")

    page.press("Set-up")
    page.press("Edit Seat 1")
    page.field("Name").send_keys("Zoë")
    page.driver.refresh()
    page.driver.execute_script(WATCH_FOR_FAULTS)
    page.field("Name").send_keys(ENTER)
    wait_until(lambda: "Zoë" in box.state.seats[0].name, "the name typed before the reload")
    page.check("setup")

    for tab, ready in (("Camera", '//*[@class="read"]'), ("Odds", "//caption"), ("History", "//time")):
        page.press(tab)
        page.find(ready)
        page.check(tab.lower())

    box.execute(c.SwitchGame("dice"))
    page.press("Play")
    page.field("Dice").send_keys("d8")
    page.field("Faces").send_keys("1" + ENTER)
    page.shows("Spend 1 boon")
    page.check("dice")

    page.open(f"{box.url}table")
    page.shows("1 boon")
    page.check("table")

    page.open(f"{box.url}recap")
    page.shows("How things stand")
    page.check("recap")

    box.execute(c.SwitchGame("open"))
    trust.local = True
    code = box.post("/api/invite", {"seat": 1})["code"]
    trust.local = False
    page.driver.delete_all_cookies()
    page.open(f"{box.url}p/{code}")
    page.find('//h1[contains(., "Seat 2")]')
    page.driver.execute_script(WATCH_FOR_FAULTS)
    page.press("My seat")
    page.press("Edit Seat 2")
    page.check("player")
    page.field("Name").send_keys("Bo" + ENTER)
    wait_until(lambda: "Bo" in box.state.seats[1].name, "the name that the player typed")
