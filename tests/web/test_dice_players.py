"""A player's own tab in the dice game."""

from playwright.sync_api import expect

from stakelight.games import commands as c
from stakelight.games.dice.state import FOES, DiceCharacter, Pool
from tests.web.browsing import button, group, press, until
from tests.web.test_narrow import SCREENS, check
from tools.gallery.dice_scenes import throw

PARTY = tuple(DiceCharacter(name, pools=(Pool("Sword", (8, 6), 2),)) for name in ("Ana", "Bo"))


def test_a_player_aims_throws_spends_and_rolls_with_no_press_of_the_gms(box, visit):
    box.execute(c.SetParty(PARTY), c.SwitchGame("dice"), c.ChangeSettings(network=True))
    box.execute(c.RenameSeat(FOES, "Bandit"), c.SetFoes(FOES, 2), c.AddFoe("Dragon"))
    page = visit(box, f"p/{box.post('/api/invite', {'seat': 1})['code']}")
    press(group(page, "Target"), "Bandit 2")
    press(page, "Sword (d8+d6)")
    expect(page.get_by_text("The next throw is yours.")).to_be_visible()
    box.sight(throw("d8:2 d6:1"))
    expect(page.get_by_text("You have 2 boons to spend or hold.")).to_be_visible()
    page.get_by_role("button", name="Carry Through").click()
    press(group(page, "Onto whom"), "Bandit 1")
    press(page, "Hold 1 boon")
    expect(page.get_by_role("listitem", name="Bandit 2")).to_contain_text("Took 2Right leg 2")
    until(page, lambda: box.state.seats[1].held)

    box.execute(c.Roll(0, 0, faces=(8, 3)))
    expect(button(page, "The GM settles complications first")).to_be_visible()
    expect(page.get_by_role("button", name="Glancing Blow")).to_have_count(0)
    box.execute(c.Spend("narrated"))
    press(page, "Have the box roll")
    expect(page.locator(".result")).to_contain_text("Rolled by the box")
    assert (box.state.roll.who, box.state.roll.target.number, box.presses) == ("Bo", 2, 0)
    assert "Dragon" not in page.content()
    check(page, SCREENS[:1])
