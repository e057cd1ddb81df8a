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

# The page's wait for a deal runs out only when the test says so.
HELD_TIMERS = """{
  const set = setTimeout;
  window.held = [];
  window.setTimeout = (due, ms) => (ms === 15000 ? held.push(due) : set(due, ms));
}"""


def lay(box, *lanes):
    hands = [names.split() for names in (*lanes, *[""] * 8)[: len(box.state.seats) + 1]]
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
    names = phone.locator("#zone-names span, .half span")
    expect(names).to_have_text(["Dealer", *(f"Seat {n}" for n in range(1, 5)), "Safe", "Unsafe"])
    expect(phone.get_by_role("link", name="Mat for A4")).to_be_visible()
    press(phone, "Lanes")
    expect(names).to_have_text(["Safe", "Unsafe"])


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


@pytest.mark.parametrize("slip", ["restart", "new campaign", "nothing seen"])
def test_deal_comes_back_when_its_cards_never_will(make_box, visit, slip):
    box = make_box(camera=True)
    box.execute(c.ChangeSettings(tray_layout="lanes", camera_paused=True))
    page = visit(box, width=1280, height=900, script=HELD_TIMERS)
    page.route("**/api/sim/{deal,shuffle}", lambda route: route.fulfill(json={}))
    press(page, "Deal")
    expect(button(page, "Deal")).to_be_disabled()
    if slip == "restart":
        box.restart()
    elif slip == "new campaign":
        box.post("/api/campaigns/new", {"name": "Salt Road"})
    else:
        page.evaluate("held.forEach((due) => due())")
    expect(button(page, "Deal")).to_be_enabled()


def test_on_the_smallest_phone_a_full_tables_complication_comes_into_sight(box, visit):
    box.execute(*[c.AddSeat()] * 4, c.ChangeSettings(tray_layout="lanes"), c.StartGame())
    phone, table = visit(box, "phone", 320, 568), visit(box, "table", 320, 568)
    lay(box, "# 7D", "KS 2D")
    for page in (phone, table):
        expect(page.locator(".lane h3").first).to_have_text("Dealer")
        assert page.locator(".lane h3").first.evaluate("(name) => name.scrollWidth <= name.clientWidth")
    lay(box, "7D KC", "KS 2D")
    expect(phone.get_by_role("heading", name="A card is due")).to_be_visible()
    box.execute(c.TakeCard("spades", "safe"))
    expect(phone.locator(".result .effects")).to_be_visible()
    headline, lines, bar = (
        phone.locator(part).bounding_box() for part in (".result h2", ".result .effects", ".next >> nth=0")
    )
    assert phone.locator("#top").bounding_box()["height"] <= headline["y"]
    assert lines["y"] + lines["height"] <= min(bar["y"], phone.locator("#tabs").bounding_box()["y"])
