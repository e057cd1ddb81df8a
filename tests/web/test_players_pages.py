"""Inviting a player from the GM's page, and what their own page then is."""

from playwright.sync_api import expect

from stakelight.games import commands as c
from tests.web.browsing import button, press, tab
from tests.web.clients import MARKUP

HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def test_a_player_is_in_with_one_scan_and_out_with_one_tap(box, visit):
    box.execute(c.RenameSeat(1, MARKUP))
    gm = visit(box, "phone#setup")
    press(gm, f"Invite {MARKUP}")
    press(gm, "Switch it on")
    expect(gm.locator("svg.qr")).to_be_visible()
    code = gm.locator(".invite .soft").inner_text().rpartition("/")[2]

    phone = visit(box, f"p/{code}")
    expect(phone.locator("h1")).to_have_text(MARKUP)
    expect(gm.locator("svg.qr")).to_have_count(0)
    expect(phone.locator("#tabs a")).to_have_text(["Table", "My seat", "Odds", "History"])
    press(phone, f"Edit {MARKUP}")
    expect(button(phone, "Remove this seat")).to_have_count(0)
    phone.get_by_label("Name", exact=True).fill("Bo")
    press(phone, "Save")
    expect(phone.locator("h1")).to_have_text("Bo")

    phone.evaluate(HIDE, True)
    box.execute(c.RemoveSeat(0), c.RenameSeat(0, "Bruno"))
    phone.evaluate(HIDE, False)
    expect(phone.locator("h1")).to_have_text("Bruno")
    expect(button(phone, "Undo")).to_have_attribute("aria-disabled", "true")

    tab(phone, "History")
    phone.get_by_role("link", name="Read the recap").click()
    expect(phone.get_by_role("heading", name="How things stand")).to_be_visible()

    press(gm, "Shut out Bruno's phone")
    expect(button(gm, "Shut out Bruno's phone")).to_have_count(0)
    assert box.pairing.count == 0


def test_the_page_says_what_would_go_with_a_seat_and_asks(box, visit):
    box.execute(c.Injure(0, "head"), c.SwitchGame("dice"))
    gm = visit(box, "phone#setup")
    for answer, seats in (("Keep it", 4), ("Remove it", 3)):
        if seats == 4:
            press(gm, "Edit Seat 1")
        press(gm, "Remove this seat")
        expect(gm.get_by_text("With this seat go")).to_be_visible()
        assert len(box.state.seats) == 4
        press(gm, answer)
        expect(gm.get_by_text("With this seat go")).to_have_count(0)
        assert len(box.state.seats) == seats
