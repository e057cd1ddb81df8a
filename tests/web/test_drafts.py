"""What is typed into a form is not lost, does nothing until it is sent, and takes back nobody else's change."""

from playwright.sync_api import expect

from stakelight.core.house import HouseRules
from stakelight.games import commands as c
from stakelight.games.cards.rules import CardRules, Complication
from tests.web.browsing import group, press, tab, until


def test_an_open_rules_form_keeps_an_entry_that_was_accepted_meanwhile(box, visit):
    page = visit(box, "phone#setup")
    press(page, "Edit the house rules")
    press(page, "Add a complication")
    page.get_by_label("Entry name").fill("Fog")
    page.get_by_label("Stakes chips").fill("2")
    ambush = Complication("Ambush", dealer_stack=1)
    accepted = HouseRules("Theirs", CardRules(vital_limbs=("heart",), complications=(ambush,)))
    box.execute(c.ProposeRules(accepted), c.AcceptRules())
    expect(group(page, "Entry 2").get_by_label("Entry name")).to_have_value("Ambush")
    press(page, "Propose to the table")
    expect(page.get_by_text("changed while you were editing")).to_be_visible()
    assert box.state.proposed is None
    press(page, "Propose to the table")
    both = CardRules(vital_limbs=("heart",), complications=(Complication("Fog", stakes=2), ambush))
    assert until(page, lambda: box.state.proposed) == HouseRules("Theirs", both)


def test_everything_typed_outlasts_a_reload_and_a_rename(box, visit):
    box.execute(c.ToggleFailed(1), c.PickEntry(1, "clubs"), c.SwitchGame("dice"))
    page = visit(box, "phone#setup")
    press(page, "Edit Seat 2")
    press(page, "Add a value")
    press(page, "Edit the house rules")
    forms = {"Value name": "Faith", "Experiences": "Ran\nHid", "Name of these rules": "Ours", "New campaign": "Salt"}
    for label, text in forms.items():
        page.get_by_label(label).fill(text)
    tab(page, "Play")
    press(page, "Seat 2")
    page.get_by_label("Faces").fill("1 2")
    box.execute(c.SwitchGame("cards"))
    page.get_by_label("can't try again").fill("The lock")

    box.execute(c.RenameSeat(1, "Bo"))
    expect(group(page, "Bo's outcome")).to_be_visible()
    page.reload()
    expect(page.get_by_label("can't try again")).to_have_value("The lock")
    press(page, "Save")
    until(page, lambda: box.state.lost[0].note == "The lock")
    press(page, "Play dice")
    expect(page.get_by_label("Faces")).to_have_value("1 2")
    expect(group(page, "Who rolls").get_by_role("button", pressed=True)).to_have_text("Bo")
    tab(page, "Set-up")
    for label, text in forms.items():
        expect(page.get_by_label(label)).to_have_value(text)
    press(page, "Save")
    expect(page.get_by_text("changed while you were editing")).to_be_visible()
    press(page, "Save")
    character = until(page, lambda: box.state.seats[1].character.values and box.state.seats[1].character)
    assert (character.name, character.values[0].experiences) == ("Bo", ("Ran", "Hid"))


def test_away_waits_for_save(box, visit):
    page = visit(box, "phone#setup")
    press(page, "Edit Seat 1")
    page.get_by_label("Away").check()
    press(page, "Cancel editing Seat 1")
    press(page, "Edit Seat 2")
    page.get_by_label("Away").check()
    press(page, "Save")
    expect(page.get_by_role("button", name="Edit Seat 2")).to_be_visible()
    assert [seat.away for seat in box.state.seats] == [False, True, False, False]


def test_enter_renames_the_campaign_that_is_being_renamed(box, visit):
    page = visit(box, "phone#setup")
    press(page, "Rename Campaign 1")
    page.keyboard.type("Salt Road\n")
    expect(page.locator("h1")).to_have_text("Salt Road")
    assert box.get("/api/campaigns")["campaigns"] == ["Salt Road"]


def test_a_stray_campaign_is_removed_after_a_question(box, visit):
    box.call(box.box.new_campaign, "Salt Road")
    page = visit(box, "phone#setup")
    for answer, left in (("Keep it", ["Campaign 1", "Salt Road"]), ("Remove it", ["Salt Road"])):
        press(page, "Remove Campaign 1")
        press(page, answer)
        expect(group(page, "Remove Campaign 1?")).to_have_count(0)
        assert sorted(box.get("/api/campaigns")["campaigns"]) == left
