"""Where the keyboard lands when its control goes, and how a form's mistakes are worded."""

from playwright.sync_api import expect

from stakelight.games import commands as c
from tests.web.browsing import group, press


def test_one_enter_too_many_changes_nothing(box, visit):
    box.execute(c.SwitchGame("dice"), c.Roll(0, dice=(8,), faces=(8,)))
    page = visit(box, "phone")
    page.get_by_role("button", name="Narrated").press("Enter")
    expect(page.get_by_role("heading", name="Nothing left to spend")).to_be_focused()
    page.keyboard.press("Enter")
    box.execute(c.SetInitiative("foes"))
    expect(page.get_by_role("button", name="Foes", pressed=True)).to_be_visible()
    page.keyboard.press("Tab")
    expect(page.get_by_role("button", name="Base Magnitude: one less")).to_be_focused()
    assert box.state.roll.magnitude == 1

    box.execute(c.SwitchGame("cards"), c.MoveChips(stakes=2), c.TakeCard("spades", "safe"))
    page.get_by_role("button", name="Apply").press("Enter")
    expect(page.get_by_role("heading", name="Setback")).to_be_focused()


def test_a_characters_mistakes_are_named_as_the_form_names_them(box, visit):
    page = visit(box, "phone#setup")
    said = page.locator(".problem:not(:empty)")
    press(page, "Edit Seat 1")
    for number, dice in enumerate(("d8", "d7"), 1):
        press(page, "Add a pool")
        group(page, f"Pool {number}").get_by_label("Dice").fill(dice)
    press(page, "Save")
    expect(said).to_contain_text("Pool 2: There is no d7")

    press(page, "Remove pool 2")
    press(page, "Add a value")
    page.get_by_label("Value name").fill("Honour")
    page.get_by_label("Experiences").fill("Kept an oath\n" + "x" * 201)
    press(page, "Save")
    expect(said).to_contain_text("Value 1, experience 2: too long")


def test_mistakes_in_house_rules_are_named_as_the_form_names_them(box, visit):
    page = visit(box, "phone#setup")
    said = page.locator(".problem:not(:empty)")
    press(page, "Edit the house rules")
    press(page, "Add a complication")
    page.get_by_label("Entry name").fill("Flood")
    press(page, "Propose to the table")
    expect(said).to_contain_text("Entry 1: does nothing")

    page.get_by_label("Dealer's chips").fill("5000")
    press(page, "Propose to the table")
    expect(said).to_contain_text("Entry 1, dealer's chips: out of range")

    press(page, "Remove entry 1")
    page.locator("summary", has_text="Dice").click()
    page.get_by_label("Hit locations").fill("head, torso")
    press(page, "Propose to the table")
    expect(said).to_have_text("Hit locations: has 2. Give 8.")


def test_every_corner_of_the_tray_is_in_reach_on_a_phone_held_sideways(box, visit):
    page = visit(box, "phone#camera", width=740, height=360)
    corner = page.get_by_role("button", name="Bottom right corner")
    expect(corner).to_be_visible()
    place = corner.bounding_box()
    assert place["y"] + place["height"] <= page.locator("#tabs").bounding_box()["y"]
