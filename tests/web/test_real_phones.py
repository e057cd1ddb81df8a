"""What a real phone's browser would otherwise do: leak names, stay silent, block a download or fall asleep."""

from playwright.sync_api import expect

from stakelight.games import commands as c
from tests.web.browsing import LISTENER, until

ANDROID = "Object.defineProperty(navigator, 'userAgent', {value: 'Mozilla/5.0 (Linux; Android 14)'});"
SPEAKING = LISTENER + "localStorage.setItem('speak table', 'on');"
COUNT_LOCKS = "window.locks = 0; navigator.wakeLock.request = async () => locks++;"
IS_PLAYING = "(video) => !video.paused && video.videoWidth > 0 && video.srcObject.active"


def test_only_a_voice_on_the_device_is_given_the_tables_names(box, visit):
    page = visit(box, "table", script=SPEAKING)
    expect(page.get_by_label("Speak results")).to_be_checked()
    box.execute(c.PickEntry(1, "hearts"))
    until(page, lambda: page.evaluate("spoken"))
    assert page.evaluate("utterances.map((each) => each.voice?.name)") == ["Local"]

    page.evaluate("voices.pop()")
    box.execute(c.PickEntry(1, "spades"))
    expect(page.locator("#toast")).to_contain_text("no English voice that works offline")
    assert len(page.evaluate("spoken")) == 1


def test_after_a_reload_the_page_asks_for_a_tap_and_the_first_one_lets_an_iphone_speak(box, visit):
    page = visit(box, "table", script=SPEAKING)
    expect(page.get_by_label("Speak results")).to_be_checked()
    box.execute(c.PickEntry(1, "hearts"))
    expect(page.locator("#toast")).to_contain_text("Tap this page once")
    for _ in range(2):
        page.locator("h1").click()
    assert page.evaluate("utterances.slice(1).map((each) => each.text)") == [""]


def test_every_download_is_a_file_that_the_page_fetched_and_a_refusal_is_no_file(make_box, visit):
    box = make_box(camera=True)
    box.execute(c.ChangeSettings(tray_layout="lanes"))
    box.post("/api/campaigns/rename", {"name": "Névé"})
    page = visit(box, "phone")
    for tab, link, name, start in (
        ("setup", "Download Névé", "Névé.stakelight", b""),
        ("camera", "Mat for A4", "stakelight-a4.pdf", b"%PDF"),
        ("camera", "Save a frame", "stakelight-frame.jpg", b"\xff\xd8"),
        ("history", "This evening", "Névé recap.md", b"#"),
    ):
        page.goto(f"{box.url}phone#{tab}")
        with page.expect_download() as download:
            page.get_by_role("link", name=link).click()
        assert (download.value.url[:5], download.value.suggested_filename) == ("blob:", name)
        assert (saved := download.value.path().read_bytes()) and saved.startswith(start)

    page.route("**/api/recap", lambda route: route.fulfill(status=429, json={"error": "Wait a moment."}))
    page.get_by_role("link", name="This evening").click()
    expect(page.locator("#toast")).to_have_text("Wait a moment.")


def test_an_android_user_is_told_to_stay_on_the_hotspot(box, visit):
    page = visit(box, "pair", script=ANDROID)
    expect(page.locator("main")).to_contain_text("stay connected with no internet")
    page.goto(box.url + "table")
    expect(page.locator("h1")).to_be_visible()
    box.stop()
    expect(page.locator("#offline")).to_contain_text("stay connected with no internet")


def test_the_table_view_keeps_the_screen_on_with_wake_lock_or_without(box, visit):
    page = visit(box, "table", script=COUNT_LOCKS)
    until(page, lambda: page.evaluate("locks") == 1)
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    until(page, lambda: page.evaluate("locks") == 2)

    page = visit(box, "table", script="delete Navigator.prototype.wakeLock;")
    expect(page.locator("video")).to_be_in_viewport()
    until(page, lambda: page.locator("video").evaluate(IS_PLAYING))
