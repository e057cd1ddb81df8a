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
    expect(table.locator(".seats li")).to_have_count(5)
    box.execute(c.SetFoes(FOES + 1, 2))
    expect(table.locator(".seats li").nth(5)).to_contain_text("Rats#1#2")


def test_what_the_gm_ticks_holds_for_the_throw_and_is_then_cleared(box, visit):
    box.execute(c.SwitchGame("dice"))
    page = visit(box, "phone")
    page.get_by_label("An experience applies").check()
    press(group(page, "Texture"), "Tranquil")
    until(page, lambda: box.state.ready and box.state.ready[0].texture)
    box.sight(throw("d6:2 d6:3"))
    assert (box.state.roll.experience, box.state.roll.texture, box.state.roll.boons) == (True, "tranquil", 1)
    expect(page.get_by_label("An experience applies")).not_to_be_checked()


def test_the_page_spends_the_oldest_boon_and_says_what_a_correction_took_back(box, visit):
    box.execute(c.SwitchGame("dice"), c.Roll(0, net=1), c.NextRound(), c.Roll(0, dice=(6,), faces=(1,)))
    page = visit(box, "phone")
    page.get_by_role("button", name="Heavy Hit").click()
    until(page, lambda: box.state.roll.spent)
    assert (box.state.seats[0].held, box.state.roll.boons) == ((), 1)
    page.get_by_role("button", name="Shift Tempo").click()
    until(page, lambda: not box.state.roll.boons)
    page.get_by_text("Correct this roll").click()
    page.get_by_label("The right faces").fill("3")
    press(page, "Correct")
    expect(page.locator("#toast")).to_have_text("Taken back: Shift Tempo.")


def test_the_gm_runs_a_fight_from_the_page(box, visit):
    box.execute(c.SwitchGame("dice"), c.RenameSeat(FOES, "Bandit"))
    page = visit(box, "phone")
    for _ in range(2):
        press(page, "Bandit in the fight: one more")
    until(page, lambda: len(box.state.foes.fighters) == 2)
    box.execute(c.Roll(0, dice=(8, 6), faces=(5, 1)))
    press(group(page, "Who is hit"), "Bandit 2")
    expect(page.locator(".result")).to_contain_text("torso of Bandit 2")
    page.get_by_role("button", name="Carry Through").click()
    press(group(page, "Onto whom"), "Bandit 1")
    expect(page.get_by_role("listitem", name="Bandit 1")).to_contain_text("Took 1")
    press(page, "Edit Bandit 2's tally")
    press(page, "Bandit 2's tally: one more")
    expect(page.get_by_role("listitem", name="Bandit 2")).to_contain_text("Took 2Torso 1")
    press(page, "Bandit 2 is down")
    expect(page.get_by_text("Yet to act: Seat 2, Seat 3, Seat 4 and Bandit 1.")).to_be_visible()
    check(page, SCREENS[:1])
