"""The phone page while the table changes under it: nothing typed is lost, and no tap lands on the wrong thing."""

import json

import pytest
from playwright.sync_api import expect

from stakelight.games import commands as c
from stakelight.games.cards.rules import CardRules, SeatMark
from stakelight.games.dice.rules import DiceRules, Value
from stakelight.games.dice.state import DiceCharacter
from stakelight.web import limits
from tests.needs import ROOT
from tests.web.browsing import group, press, tab, until
from tests.web.clients import Client
from tools.house import HouseRules

PLACE_ON_PAGE = "(element) => element.getBoundingClientRect().top + scrollY"
LINES_OF_TEXT = """(element) => {
  const text = new Range();
  text.selectNodeContents(element);
  return text.getClientRects().length;
}"""


def seat(page, name):
    return page.get_by_role("listitem").filter(has=page.get_by_role("heading", name=name, exact=True))


def names(box):
    return [each.name for each in box.state.seats]


def test_a_characters_form_stays_with_that_character(box, visit):
    page = visit(box, "phone#setup")
    for old, new in (("Seat 2", "Bo"), ("Seat 3", "Cy")):
        press(page, f"Edit {old}")
        page.keyboard.type(new)  # the name that a seat comes with is typed over
    box.execute(c.RemoveSeat(0))
    box.post("/api/campaigns/rename", {"name": "Salt Road"})
    expect(page.locator("h1")).to_have_text("Salt Road")
    press(seat(page, "Seat 2"), "Save")
    expect(seat(page, "Bo")).to_be_visible()

    box.execute(c.SetTexture(1, "rampant"))
    expect(seat(page, "Seat 3")).to_contain_text("Rampant ·")
    press(page, "Save")
    expect(page.get_by_text("changed while you were editing")).to_be_visible()
    press(page, "Remove this seat")
    expect(seat(page, "Seat 3")).to_have_count(0)
    assert names(box) == ["Bo", "Seat 4"]

    press(page, "Edit Seat 4")
    press(page, "Edit the house rules")
    box.call(box.box.new_campaign, "Another")
    expect(page.locator("h1")).to_have_text("Another")
    expect(page.get_by_role("button", name="Cancel")).to_have_count(0)


def test_a_save_or_a_roll_is_refused_if_the_seats_move_while_its_dice_are_read(box, visit):
    box.execute(c.SwitchGame("dice"))
    page = visit(box, "phone")

    def remove_a_seat(route):
        gone = names(box)[0]
        box.execute(c.RemoveSeat(0))
        expect(page.get_by_text(gone, exact=True)).to_have_count(0)
        route.continue_()

    page.route("**/api/pool?*", remove_a_seat)
    press(page, "Seat 3")
    press(page, "Add a d8")
    press(page, "Roll")
    expect(page.locator(".problem")).to_contain_text("moved on")
    tab(page, "Set-up")
    press(page, "Edit Seat 3")
    page.keyboard.type("Cy")
    press(page, "Add a pool")
    page.get_by_label("Dice", exact=True).first.fill("d8")
    press(page, "Save")
    expect(seat(page, "Seat 3")).to_contain_text("moved on")
    assert (box.state.roll, names(box)) == (None, ["Seat 3", "Seat 4"])


def test_the_forms_give_back_names_that_hold_commas_and_a_file_closes_the_rules_form(box, visit):
    awkward = ("arm, left", 'a "wing"; torn', '"tail"', "leg")
    character = DiceCharacter("Ana", values=(Value("Faith", awkward),))
    rules = HouseRules(cards=CardRules(nonvital_limbs=awkward), dice=DiceRules(locations=awkward * 2))
    box.execute(c.SetCharacter(0, character), c.ProposeRules(rules), c.AcceptRules())
    page = visit(box, "phone#setup")
    press(page, "Edit Ana")
    press(page, "Rampant")
    press(page, "Save")
    press(page, "Edit the house rules")
    page.get_by_label("Name of these rules").fill("Ours")
    press(page, "Propose to the table")
    expect(group(page, "Proposed rules")).to_be_visible()
    assert box.state.seats[0].character == DiceCharacter("Ana", "rampant", values=character.values)
    assert box.state.proposed == HouseRules("Ours", rules.cards, rules.dice)

    press(page, "Edit the house rules")
    page.get_by_label("Load a rules file").set_input_files(ROOT / "examples" / "house-rules.toml")
    expect(page.get_by_label("Name of these rules")).to_have_count(0)


def test_buttons_that_are_tapped_in_a_row_stay_where_they_are(box, visit):
    box.execute(c.RenameSeat(3, "Bartholomew-Ørn"))
    page = visit(box, "phone")
    last = group(page, "Bartholomew-Ørn's outcome")
    place = last.evaluate(PLACE_ON_PAGE)
    press(group(page, "Seat 1's outcome"), "Fail")
    press(group(page, "Seat 2's outcome"), "Success")
    press(group(page, "Position"), "Unsafe")
    press(last, "Critical")
    expect(last.get_by_role("button", pressed=True)).to_be_visible()
    assert last.evaluate(PLACE_ON_PAGE) == place
    assert box.state.draft.marks == (
        SeatMark(0, "fail", "unsafe"),
        SeatMark(1, "success", "unsafe"),
        SeatMark(3, "critical", "unsafe"),
    )
    assert page.get_by_role("heading", name="Bartholomew").evaluate(LINES_OF_TEXT) == 1

    more = page.get_by_role("button", name="Stakes: one more")
    place = more.evaluate(PLACE_ON_PAGE)
    box.execute(c.MoveChips(stakes=30))
    expect(page.locator(".stakes b")).to_have_text("30")
    assert more.evaluate(PLACE_ON_PAGE) == place


def test_what_happens_out_of_sight_is_brought_into_view_or_said(box, visit):
    page = visit(box, "phone")
    press(page, "Dealer's pick")
    page.get_by_role("button", name="Play dice").scroll_into_view_if_needed()
    box.execute(c.TakeCard("clubs", "unsafe"))
    expect(page.get_by_role("heading", name="Lost Opportunity")).to_be_in_viewport()
    press(page, "Deck shuffled")
    expect(page.locator("#toast")).to_contain_text("shuffled")
    press(page, "Undo")
    expect(page.locator("#toast")).to_contain_text("Undone")
    press(page, "Undo")
    expect(page.get_by_role("heading", name="Clubs is waiting")).to_be_in_viewport()

    box.execute(c.ToggleFailed(0), c.PickEntry(1, "clubs"))
    note = page.get_by_label("can't try again")
    note.fill("The lock")
    box.execute(c.PickEntry(2, "spades"))
    expect(page.locator(".result")).to_contain_text("Danger Close")
    expect(note).to_be_in_viewport()  # not while someone is typing
    note.press("Enter")
    until(page, lambda: box.state.lost[0].note == "The lock")
    expect(page.locator("#announce")).to_contain_text("The lock")
    box.tap("undo")
    expect(note).to_have_value("")


def test_an_answer_is_not_left_below_the_screen(box, visit):
    page = visit(box, "phone#setup", height=560)

    def shows(element):
        expect(element).to_be_in_viewport(ratio=1)
        place = element.bounding_box()
        assert place["y"] + place["height"] <= page.locator("#tabs").bounding_box()["y"]

    page.get_by_label("Load a rules file").set_input_files(ROOT / "examples" / "party.toml")
    shows(page.locator(".problem", has_text="unknown key"))
    page.get_by_label("Load a rules file").set_input_files(ROOT / "examples" / "house-rules.toml")
    shows(page.get_by_role("heading", name="Proposed"))

    press(page, "Edit Seat 1")
    press(page, "Add a pool")
    press(page, "Add a pool")
    page.get_by_label("Dice", exact=True).last.fill("d6")
    page.get_by_label("Dice", exact=True).first.fill("d7")
    page.get_by_label("Name", exact=True).press("Enter")
    shows(page.get_by_text("no d7"))

    tab(page, "Play")
    press(page, "Play dice")
    shows(page.get_by_role("heading", name="No roll yet"))
    box.execute(c.Roll(0, dice=(8,), faces=(1,)))
    page.get_by_role("button", name="Targeted Hit").click()
    shows(group(page, "Hit location"))


def test_a_party_file_is_checked_against_the_tables_own_dice(box, visit, tmp_path):
    party = tmp_path / "party.toml"
    party.write_text('[[characters]]\nname = "Ana"\npools = [{dice = "d8+d30"}]')
    page = visit(box, "phone#setup")
    page.get_by_label("Load a party file").set_input_files(party)
    expect(page.get_by_text("no d30")).to_be_visible()

    tab(page, "Play")
    box.execute(c.ProposeRules(HouseRules(dice=DiceRules(sizes=(8, 30)))))
    page.get_by_role("link", name="See them").click()
    expect(page.get_by_role("button", name="The table accepts")).to_be_in_viewport(ratio=1)
    press(page, "The table accepts")
    expect(page.get_by_text("no d30")).to_have_count(0)
    page.get_by_label("Load a party file").set_input_files(party)
    expect(seat(page, "Ana")).to_be_visible()
    assert box.state.seats[0].character.pools[0].dice == (8, 30)


def test_the_seats_of_a_waiting_card_stay_put_as_they_are_marked(box, visit):
    box.execute(c.TakeCard("clubs", "safe"))
    page = visit(box, "phone")
    seats = group(page, "Who failed")
    place = seats.evaluate(PLACE_ON_PAGE)
    press(seats, "Seat 1")
    expect(page.get_by_text("ready to apply")).to_be_visible()
    assert seats.evaluate(PLACE_ON_PAGE) == place


def test_a_thumb_that_stays_put_buys_three_heavy_hits(box, visit):
    box.execute(c.SwitchGame("dice"), c.Roll(0, dice=(8, 6, 6, 6), faces=(1, 1, 1, 1)))
    page = visit(box, "phone")
    heavy = page.get_by_role("button", name="Heavy Hit")
    place = heavy.bounding_box()
    for left in ("3 boons", "2 boons", "1 boon"):
        page.mouse.click(place["x"] + 20, place["y"] + 10)
        expect(page.get_by_role("heading", name=f"Spend {left}")).to_be_visible()
        assert heavy.bounding_box() == pytest.approx(place, abs=2)
    expect(page.locator(".result")).to_contain_text("Magnitude 4")


def test_the_roll_is_for_who_is_shown_and_waits_for_the_complications(box, visit):
    box.execute(c.SwitchGame("dice"), c.SetAway(0, True), c.Roll(1, dice=(8,), faces=(8,)))
    page = visit(box, "phone")
    chosen = group(page, "Who rolls").get_by_role("button", pressed=True)
    expect(chosen).to_have_text("Seat 2")
    expect(page.get_by_role("button", name="First spend 1 complication")).to_be_disabled()
    press(page, "Seat 3")
    box.execute(c.Spend("narrated"), c.RemoveSeat(0))
    press(page, "Add a d6")
    expect(page.locator("#announce")).to_contain_text("Seat 1")
    pools = []
    page.on("request", lambda sent: "/api/pool" in sent.url and pools.append(sent))
    page.get_by_role("button", name="Roll", exact=True).evaluate("(roll) => (roll.click(), roll.click())")
    expect(page.locator(".result")).to_contain_text("Seat 3 · d6")
    assert len(pools) == 1


def test_a_late_state_from_the_stream_does_not_take_back_an_answer(box, visit):
    states = [box.get("/api/state")]
    box.execute(c.MoveChips(stakes=1))
    states.append(box.get("/api/state"))
    page = visit(box, "phone")
    page.add_init_script(
        "window.EventSource = class extends EventTarget { constructor() { super(); window.stream = this } close() {} }"
    )
    page.reload()

    def stream(name, data):
        page.evaluate(
            "([name, data]) => stream.dispatchEvent(new MessageEvent(name, {data}))", [name, json.dumps(data)]
        )

    stream("hello", {"role": "gm"})
    stream("state", states[1])
    press(page, "Stakes: one more")
    expect(page.locator(".stakes b")).to_have_text("2")
    stream("state", states[1])
    assert page.locator(".stakes b").inner_text() == "2"
    stream("hello", {"role": "gm"})  # a box that has restarted from a backup really is behind
    stream("state", states[0])
    assert page.locator(".stakes b").inner_text() == "0"


def test_a_page_of_history_is_not_used_up_by_marks(box, visit):
    box.execute(c.MoveChips(stakes=7), *[c.ToggleFailed(0)] * 90)
    page = visit(box, "phone#history")
    expect(page.locator(".timeline p")).to_contain_text(["now 7", "The campaign begins"])
    page.get_by_label("Show every step").check()
    expect(page.locator(".timeline p")).to_have_count(40)


def test_odds_follow_the_house_rules_and_are_asked_again_after_a_lost_answer(box, visit):
    page = visit(box, "phone#odds")
    page.get_by_label("Dice", exact=True).fill("d30")
    problem = page.locator("section", has_text="A pool of dice").get_by_role("alert")
    expect(problem).to_contain_text("no d30")
    page.route("**/api/odds?*", lambda route: route.abort(), times=1)
    box.execute(c.ProposeRules(HouseRules(dice=DiceRules(sizes=(8, 30)))), c.AcceptRules())
    expect(problem).to_contain_text("did not answer")
    box.tap("plus")
    expect(page.get_by_role("table", name="Volatile, d30")).to_be_visible()


def test_a_page_that_finds_no_room_says_so_and_gets_in_later(box, visit, monkeypatch):
    monkeypatch.setattr(limits, "STREAMS", 1)
    with Client(box).follow():
        page = visit(box, "table")
        expect(page.locator("#offline")).to_contain_text("Close one and try again")
    expect(page.locator(".stakes b")).to_have_text("0")
