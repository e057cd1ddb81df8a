"""The open game's pages, posting's panel, the overlay, and a virtual tabletop's page, in a browser."""

import io
import re
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from PIL import Image
from playwright.sync_api import expect

from stakelight.core.commands import RemoveSeat, RenameSeat, SwitchGame
from stakelight.games.open import commands as c
from tests.needs import ROOT
from tests.posting.channel import SECRET, Channel
from tests.waiting import wait_until
from tests.web.browsing import UNNAMED_CONTROLS, button, group, press, tab
from tests.web.clients import MARKUP, Client, code_for
from tools.gallery.dice_scenes import throw

FITS = "document.documentElement.scrollWidth <= innerWidth"


def test_the_gm_names_a_roll_throws_it_corrects_it_and_sees_its_odds(box, visit):
    box.execute(SwitchGame("open"), RenameSeat(0, MARKUP))
    page = visit(box, "phone")
    press(group(page, "Who throws next"), MARKUP)
    wait_until(lambda: box.state.up, "the seat to be up")
    page.get_by_label("A roll", exact=True).fill("2d20kh3")
    press(page, "Throw it")
    expect(page.get_by_text("2d20»kh3 at character 5")).to_be_visible()
    page.get_by_label("A roll", exact=True).fill("2d20kh1+5")
    page.get_by_text("Name this roll", exact=True).click()
    page.get_by_label("Its name", exact=True).fill("Advantage")
    page.get_by_label("Its name", exact=True).press("Enter")
    expect(page.get_by_role("button", name="Throw Advantage")).to_be_visible()
    box.sight(throw("d20:7 d20:18"))
    expect(page.locator(".open-total")).to_have_text("23")
    page.get_by_text("Correct this roll").click()
    page.get_by_label("The right faces").fill("20 18")
    press(page, "Correct")
    expect(page.get_by_text("Natural 20", exact=True)).to_be_visible()
    assert page.evaluate(FITS) and not page.evaluate(UNNAMED_CONTROLS)
    tab(page, "Odds")
    expect(page.get_by_text("79.8% to get 15 or more")).to_be_visible()
    expect(page.get_by_text("2 throws, too few to tell")).to_be_visible()


def test_a_player_says_which_roll_they_throw_or_has_the_box_roll(box, visit):
    box.execute(SwitchGame("open"), c.SaveRoll(1, "Stealth", "d20+7"), c.SaveRoll(1, "Attack", "d20+2"))
    page = visit(box, f"p/{box.post('/api/invite', {'seat': 1})['code']}")
    press(page, "Throw Stealth, d20+7")
    wait_until(lambda: box.state.up, "the seat to be up")
    box.sight(throw("d20:4"))
    expect(page.locator(".open-total")).to_have_text("11")
    box.tap(2)
    box.sight(throw("d20:6", 2))
    press(page, "Attack: 8")
    expect(page.locator(".open-total")).to_have_text("8")
    press(page, "The box rolls Attack")
    expect(page.get_by_text("Rolled by the box", exact=True)).to_be_visible()
    assert page.evaluate(FITS) and not page.evaluate(UNNAMED_CONTROLS)


def test_the_simulator_deals_for_turns(make_box, visit):
    box = make_box(camera=True)
    box.execute(SwitchGame("open"), RemoveSeat(3), RemoveSeat(2), c.SetTray("cards"))
    page = visit(box, width=1280, height=900)
    press(page, "Lanes")
    expect(button(page, "Deal for turns")).to_be_visible()
    box.watch()
    press(page, "Deal for turns")
    expect(page.locator("#caption")).to_contain_text("Order of turns")


def test_the_gm_sets_a_webhook_and_is_told_when_it_has_gone(box, visit):
    channel = Channel()
    try:
        box.execute(SwitchGame("open"))
        page = visit(box, "phone#setup")
        page.get_by_label("Webhook URL").fill(channel.url)
        press(page, "Post there")
        expect(page.get_by_text("Each result is posted.")).to_be_visible()
        assert SECRET not in page.content() + page.evaluate("JSON.stringify([sessionStorage, localStorage])")
        channel.mishaps = [404]
        box.sight(throw("d6:4"))
        expect(page.locator("#warnings")).to_contain_text("posting has stopped")
        press(page, "Try again")
        wait_until(lambda: channel.shown == ["The table threw d6: 4."], "the post")
    finally:
        channel.down()


def test_the_overlay_is_transparent_but_for_the_last_roll(box, visit):
    def opaque():
        return Image.open(io.BytesIO(page.screenshot(omit_background=True))).convert("RGBA").getchannel("A").getbbox()

    box.execute(SwitchGame("open"), c.SetCounter("Doom", 6))
    page = visit(box, "overlay", 800, 450)
    expect(page.locator(".result.empty")).to_be_attached()
    assert opaque() is None
    box.sight(throw("d20:17"))
    expect(page.locator(".open-total")).to_have_text("17")
    _, top, right, _ = opaque()
    assert top > 100 and right < 400


def test_the_manuals_script_hears_throws_from_another_origin(make_box, browser, tmp_path):
    (tmp_path / "site").mkdir()
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path / "site")) as site:
        threading.Thread(target=site.serve_forever, args=(0.01,), daemon=True).start()
        origin, context = f"http://127.0.0.1:{site.server_port}", browser.new_context()
        try:
            box, page = make_box(config={"web": {"origins": [origin]}}), context.new_page()
            box.execute(SwitchGame("open"))
            page.goto(origin)
            assert page.evaluate("(url) => fetch(url).then((answer) => answer.status)", f"{box.url}api/state") == 401
            token = Client(box).post("/api/pair", {"code": code_for(box, "viewer")}).json["token"]
            script = re.search(r"```js\n(.*?)```", (ROOT / "docs" / "posting.md").read_text("utf-8"), re.DOTALL)[1]
            listen = f"([box, token]) => {{ window.heard = new Promise(async (thrown) => {{ {script} }}); }}"
            page.evaluate(listen, [box.url.rstrip("/"), token])
            wait_until(lambda: box.server._stream._subscribers, "the page to listen")
            box.sight(throw("d20:17"))
            assert page.evaluate("heard") == [{"sides": 20, "face": 17}]
        finally:
            context.close()
            site.shutdown()
