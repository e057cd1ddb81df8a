"""Real dice and kinds of foe on the phone page and the table view."""

from playwright.sync_api import expect

from stakelight.games import commands as c
from stakelight.games.dice.state import FOES, Pool
from tests.web.browsing import button, group, press, tab, until
from tests.web.test_narrow import SCREENS, check
from tools.gallery.dice_scenes import throw


def test_a_throw_is_claimed_answered_and_corrected_from_the_phone(box, visit):
    box.execute(c.SwitchGame("dice"))
    page = visit(box, "phone")
    box.sight(throw("d8:8 d20/17,7"))
    press(group(page, "Whose throw?"), "Seat 2")
    expect(group(page, "The d20 is cocked")).to_contain_text("sees 8 on a d8 and an unread d20.")
    check(page, SCREENS[:1])
    press(group(page, "The d20 is cocked"), "11")
    expect(page.locator(".result")).to_contain_text("1 complication")

    box.sight(throw("d6:3", 3))
    expect(page.locator(".result")).to_contain_text("1 throw waiting")
    page.get_by_text("Correct this roll").click()
    page.get_by_label("The right faces").fill("3 11")
    check(page, SCREENS[:1])
    press(page, "Correct")
    press(group(page, "Whose throw?"), "Foes (foe)")
    until(page, lambda: box.state.roll.seat == FOES)
    assert ([die.face for die in box.state.roll.dice], box.state.waiting_throws) == ([3], ())


def test_a_seat_with_real_dice_is_not_rolled_for_and_can_give_its_count(box, visit):
    box.execute(c.SwitchGame("dice"), c.SavePool(0, Pool("Axe", (8, 6), 3)))
    page = visit(box, "phone")
    page.get_by_label("This seat uses real dice").click()
    press(page, "Enter these faces")
    expect(page.get_by_role("alert").filter(has_text="uses real dice")).to_be_visible()
    assert box.state.roll is None
    page.get_by_label("Counted already").select_option(label="2 boons")
    press(page, "Enter this count")
    expect(page.locator(".result")).to_contain_text("Counted by the player")
    assert (box.state.roll.boons, box.state.roll.magnitude) == (2, 3)


def test_a_kind_of_foe_is_added_named_and_followed_when_the_first_is_removed(box, visit):
    box.execute(c.SwitchGame("dice"))
    page, table = visit(box, "phone"), visit(box, "table")
    tab(page, "Set-up")
    press(page, "Add a foe")
    press(page, "Edit Foes 2")
    page.get_by_label("Name", exact=True).fill("Ogre")
    box.execute(c.Roll(FOES + 1, net=2), c.NextRound(), c.RemoveFoe(FOES))
    expect(button(page, "Remove this foe")).to_have_count(0)
    press(page, "Save")
    until(page, lambda: box.state.foes.name == "Ogre")
    box.execute(c.AddFoe("Rats"))
    expect(table.locator(".seats li").nth(4)).to_contain_text("Ogre2 boons held2 expiring")
    expect(table.locator(".seats li").nth(5)).to_contain_text("RatsNo boons held")
