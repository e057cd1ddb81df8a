"""Links and codes, as a phone or a streaming program meets them."""

from playwright.sync_api import expect

from tests.web.clients import code_for

PAINTED = "getComputedStyle(document.body).backgroundColor"


def test_a_paired_phone_is_told_what_became_of_each_link(home, visit):
    page = visit(home, f"p/{code_for(home, 'viewer')}")
    page.wait_for_url("**/table")
    page.goto(f"{home.url}p/{code_for(home, 'gm')}")
    expect(page.get_by_role("link", name="Set-up")).to_be_visible()
    assert home.pairing.count == 1

    code = code_for(home, "viewer")
    for link, said in ((code, "stays the GM's"), ("1", "wrong, used or too old")):
        page.goto(f"{home.url}p/{link}")
        expect(page.get_by_text(said)).to_be_visible()
        page.get_by_role("link", name="Carry on").click()
        expect(page.get_by_role("link", name="Set-up")).to_be_visible()
    assert home.pairing.current.code == code


def test_a_forgotten_overlay_stays_see_through_and_says_why_it_is_empty(home, visit):
    link = f"p/{code_for(home, 'viewer')}?next=/table?overlay"
    page = visit(home, link, width=1280, height=720)
    expect(page.locator(".stakes b")).to_have_text("0")
    home.call(home.pairing.forget_all)
    for _ in ("as it runs", "and when the program loads its link again"):
        expect(page.locator("main")).to_have_text("Stakelight: this overlay is not paired. Give it a new viewer link.")
        assert page.evaluate(PAINTED) == "rgba(0, 0, 0, 0)"
        page.goto(home.url + link)
