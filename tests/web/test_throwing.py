"""Dice thrown on the simulator's page, in real Chromium."""

from playwright.sync_api import expect

from stakelight.games import commands as c
from tests.web.browsing import press


def test_dice_thrown_on_the_page_are_ringed_with_what_was_read(make_box, visit):
    box = make_box(camera=True)
    page = visit(box, width=1280, height=900)
    expect(page.locator("#throwing")).to_be_hidden()
    box.execute(c.SwitchGame("dice"))
    expect(page.locator("#dealing")).to_be_hidden()
    page.get_by_label("Which dice to throw").select_option(label="d12 + d8")
    press(page, "Throw")
    expect(page.locator("#feed .ring")).to_have_count(2)
    read = sorted(page.locator("#feed .ring").all_text_contents())
    assert read == sorted(f"d{die.sides} {die.face}" for die in box.tray.dice.lying)
    press(page, "Pick them up")
    expect(page.locator("#feed .ring")).to_have_count(0)
