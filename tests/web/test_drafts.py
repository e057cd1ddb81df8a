"""What is typed into a form is not lost, does nothing until it is sent, and takes back nobody else's change."""

from playwright.sync_api import expect

from stakelight.games import commands as c
from stakelight.games.cards.rules import CardRules, Complication
from stakelight.games.dice.rules import Value
from stakelight.games.dice.state import DiceCharacter, Pool
from tests.web.browsing import button, group, press, tab, until
from tools.house import HouseRules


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


def test_two_pages_edit_different_fields_of_one_pool_and_one_value(box, visit):
    pools = (Pool("Bow", (8, 6)), Pool("Axe", (8, 4)), Pool("Net", (8,)))
    box.execute(c.SetCharacter(0, DiceCharacter("Ana", pools=pools, values=(Value("Faith"),))))
    page = visit(box, "phone#setup")
    press(page, "Edit Ana")
    group(page, "Pool 2").get_by_label("Pool name").fill("Maul")
    press(page, "Remove pool 3")
    page.get_by_label("Experiences").fill("Ran")
    theirs = (Pool("Axe", (8, 4), 3), pools[2], Pool("Dart", (4,)))
    box.execute(c.SetCharacter(0, DiceCharacter("Ana", pools=theirs, values=(Value("Hope", ("Bold",)),))))
    expect(page.get_by_label("Value name")).to_have_value("Hope")
    press(page, "Save")
    expect(page.get_by_text("changed while you were editing")).to_be_visible()
    press(page, "Save")
    expect(button(page, "Edit Ana")).to_be_visible()
    saved = box.get("/api/state")["seats"][0]["character"]
    assert [(pool["name"], pool["magnitude"]) for pool in saved["pools"]] == [("Maul", 3), ("Dart", 1)]
    assert saved["values"] == [{"name": "Hope", "polarities": ["Bold"], "experiences": ["Ran"]}]


def test_two_pages_edit_different_fields_of_one_house_entry(box, visit):
    def propose(**fields):
        box.execute(c.ProposeRules(HouseRules(cards=CardRules(complications=(Complication("Fog", **fields),)))))

    propose(stakes=1)
    page = visit(box, "phone#setup")
    press(page, "Edit the house rules")
    page.get_by_label("Note").fill("Thick")
    propose(stakes=2)
    expect(group(page, "Entry 1").get_by_label("Stakes chips")).to_have_value("2")
    expect(page.get_by_label("Note")).to_have_value("Thick")


def test_a_form_does_not_follow_a_sleeping_page_into_another_campaign_but_outlasts_a_rename(box, visit):
    page = visit(box, "phone#setup")
    press(page, "Edit Seat 1")
    page.get_by_label("Name", exact=True).fill("Ana")
    box.post("/api/campaigns/rename", {"name": "Harbour"})
    expect(page.locator("h1")).to_have_text("Harbour")
    expect(page.get_by_label("Name", exact=True)).to_have_value("Ana")

    page.goto(box.url + "pair")
    box.post("/api/campaigns/new", {"name": "Salt Road"})
    box.post("/api/campaigns/remove", {"name": "Harbour"})
    page.goto(box.url + "phone#setup")
    expect(page.locator("h1")).to_have_text("Salt Road")
    assert page.get_by_label("Name", exact=True).count() == 0
