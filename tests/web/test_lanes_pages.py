"""The lanes on the phone, the table view and the simulator."""

import urllib.error

import pytest
from playwright.sync_api import expect

from stakelight.games import commands as c
from stakelight.sim.deck import card_named
from stakelight.vision.cards.events import Lane, Lanes
from tests.rig import _direct
from tests.web.browsing import BROKEN_WORDS, button, group, press, tab, until
from tools.gallery.lane_scenes import lane_card


def lay(box, *lanes):
    hands = [names.split() for names in (*lanes, "", "", "", "")[:5]]
    box.sight(Lanes(tuple(Lane(tuple(lane_card(n) for n in own if n != "#"), "#" in own) for own in hands)))


def test_the_mat_has_a_sheet_for_every_three_lanes(box):
    box.execute(c.AddSeat())
    with _direct.open(box.url + "api/mat?paper=Letter") as answer:
        assert answer.read().count(b"/Type /Page\n") == 3
    with pytest.raises(urllib.error.HTTPError, match="400"):
        box.get("/api/mat?paper=a3")


def test_a_phone_chooses_lanes_follows_the_hands_and_names_a_rank(box, visit):
    phone, table = visit(box, "phone", width=320), visit(box, "table", 1280, 720)
    press(phone, "Start a game")
    phone.get_by_label("Lanes: the camera reads the hands too").check()
    press(phone, "Start the game")
    until(phone, lambda: box.state.cards.stack)
    lay(box, "# 7D", "KS QD", "9C 5H")
    for page in (phone, table):
        expect(page.locator(".lane .total")).to_have_text(["7+?", "20", "14", "·", "·"])
    assert phone.evaluate(BROKEN_WORDS) == []
    assert phone.evaluate("document.documentElement.scrollWidth") <= 320
    press(group(phone, "Seat 1's bet"), "Bet 3")
    until(phone, lambda: box.state.cards.bet(0).bet == 3)

    lay(box, "7D 8S", "KS QD", "9C 5H ?H")
    expect(table.locator(".lane .total").nth(2)).to_have_text("?")
    press(phone, "9")
    expect(button(phone, "Judge now")).not_to_have_attribute("aria-disabled", "true")
    press(phone, "Judge now")
    expect(table.locator(".lane .note")).to_have_text(["", "wins 3", "bust", "", ""])
    assert [seat.effort for seat in box.state.seats] == [9, 5, 6, 6]

    tab(phone, "Camera")
    expect(phone.locator(".half span")).to_have_text(["Dealer", *(f"Seat {n}" for n in range(1, 5)), "Safe", "Unsafe"])
    expect(phone.get_by_role("link", name="Mat for A4")).to_be_visible()
    press(phone, "Lanes")
    expect(phone.locator(".half span")).to_have_text(["Safe", "Unsafe"])


def test_a_newcomer_deals_hits_stands_and_reveals(make_box, visit):
    box = make_box(camera=True)
    shuffle = box.tray.shuffle

    def stacked():
        shuffle()
        box.tray._deck = [card_named(name) for name in reversed(["KS", "9C", "6H", "QD", "4H", "7D", "8C", "4S", "2D"])]

    box.tray.shuffle = stacked
    page = visit(box, width=1280, height=900)
    box.film.hurry.set()
    press(page, "Play with lanes")
    until(page, lambda: box.state.cards.stack and box.box.drivers.watcher.tray.lanes)
    for name in ("Deal", "Stand", "Hit Seat 2", "Reveal"):  # each waits until it is offered, and 21 stands by itself
        expect(button(page, name)).to_have_class("primary", timeout=60_000)
        press(page, name)
    expect(page.locator("#caption")).to_contain_text("The dealer has 17", timeout=60_000)
    assert ([seat.effort for seat in box.state.seats], box.state.stakes, box.presses) == ([7, 7, 6, 6], 6, 0)
