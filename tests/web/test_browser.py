"""Both pages in real Chromium, against the real daemon."""

import json

import pytest
from playwright.sync_api import expect

from stakelight.games import commands as c
from stakelight.games.cards.rules import CardRules, Complication, SeatMark
from stakelight.games.dice.rules import Value
from stakelight.games.dice.state import DiceCharacter, Pool
from tests.needs import ROOT
from tests.web.browsing import UNNAMED_CONTROLS, drag, group, press, tab, until
from tests.web.clients import MARKUP, code_for
from tools.house import HouseRules

TABS = ["Play", "Set-up", "Camera", "Odds", "History"]
LIT_PIXELS = """() => {
  const {data} = document.getElementById("oled").getContext("2d").getImageData(0, 0, 128, 64);
  return Array.from({length: 128 * 64}, (_, pixel) => data[4 * pixel + 3] ? 1 : 0).join("");
}"""


# The simulator


def test_the_simulator_shows_the_real_pixels_and_takes_taps_and_holds(box, visit):
    page = visit(box, width=1280, height=900)
    expect(page.locator("#strip i")).to_have_count(box.config.strip.length)
    # The page's clock tells tap from hold. With it stopped, a busy machine can't turn one into the other.
    page.clock.install(time=0)
    page.clock.pause_at(3600)
    press(page, "Plus")
    for key in ("+", "=", "2"):
        page.keyboard.press(key)
    expect(page.locator("#caption")).to_contain_text("Seat 2")
    assert (box.state.stakes, box.state.draft.marks) == (3, (SeatMark(1),))

    page.get_by_role("button", name="Plus").hover()
    page.mouse.down()
    page.clock.run_for(400)
    page.mouse.up()
    page.keyboard.down("+")
    page.clock.run_for(400)
    page.keyboard.up("+")
    page.keyboard.press("h")
    page.get_by_role("button", name="Plus").dispatch_event("click")  # as a screen reader does
    expect(page.locator("#far-end")).to_have_text("Dealer's stack 3")
    page.get_by_role("button", name="Undo").press("Enter")
    expect(page.locator("#far-end")).to_have_text("Dealer's stack 2")
    assert box.state.stakes == 3

    expect(page.locator("#strip i.lit")).to_have_count(sum(map(any, box.leds())))
    until(page, lambda: page.evaluate(LIT_PIXELS) == "".join(f"{byte:08b}" for byte in box.pixels().tobytes()))


def test_the_guides_way_to_the_dice_game_can_be_followed_by_a_screen_reader(box, visit):
    page = visit(box, width=1280, height=900)
    expect(page.locator("#words")).to_contain_text("1 Seat 1")
    press(page, "Hold the next press")
    for said in ("Scene", "1 Games"):
        page.get_by_role("button", name="Go", exact=True).dispatch_event("click")
        expect(page.locator("#words")).to_contain_text(said)
    page.get_by_role("button", name="1", exact=True).dispatch_event("click")
    expect(page.locator("#words")).to_contain_text("1 Dice")
    page.get_by_role("button", name="1", exact=True).dispatch_event("click")
    expect(page.locator("#near-end")).to_have_text("Round 1")
    expect(page.locator("#tray-note")).to_contain_text("ignored")


def test_cards_dealt_on_the_page_are_read_from_the_picture(make_box, visit):
    box = make_box(camera=True)
    page = visit(box, width=1280, height=900)
    page.get_by_label("Which card to deal").select_option(label="7 of spades")
    press(page, "Deal unsafe")
    expect(page.locator("#caption")).to_contain_text("Setback")
    expect(page.locator("#feed .read")).to_contain_text("7♠")
    expect(page.locator("#guide .done")).to_contain_text("Take a risk")

    page.get_by_label("Which card to deal").select_option(label="Queen of hearts")
    drag(page, page.locator("#top-card"), page.locator("#feed"), 0.25, 0.5)
    expect(page.locator("#caption")).to_contain_text("The card is waiting")
    assert (box.state.draft.card.suit, box.state.draft.card.half, box.state.stakes) == ("hearts", "safe", 1)
    press(page, "Shuffle")
    expect(page.get_by_label("Which card to deal")).to_contain_text("Top card of 52")


def test_every_page_comes_back_after_a_restart(box, visit):
    box.tap("plus")
    shown = {"": "#near-end", "phone": ".stakes b", "table": ".stakes b"}
    counts = [visit(box, path).locator(selector) for path, selector in shown.items()]
    for count in counts:
        expect(count).to_contain_text("1")
    box.stop()
    for count in counts:
        expect(count.page.locator("#offline")).to_contain_text("Lost touch")
    box.start().tap("plus")
    for count in counts:
        expect(count).to_contain_text("2")
        expect(count.page.locator("#offline")).to_be_empty()


# The phone page


def test_the_card_game_on_a_phone(box, visit):
    page = visit(box, "phone")
    press(group(page, "Seat 2's outcome"), "Critical")
    expect(page.locator(".due")).to_have_text("No card is due.")
    press(group(page, "Seat 1's outcome"), "Fail")
    page.get_by_text("Mixed positions").click()
    press(group(page, "Seat 1's position"), "Unsafe")
    until(page, lambda: SeatMark(0, "fail", "unsafe") in box.state.draft.marks)
    page.get_by_role("button", name="Bad Injury").click()  # the entered position wins
    expect(page.locator(".result")).to_contain_text("Disaster")
    expect(page.locator(".result .prompt")).to_contain_text("?")

    press(page, "Undo")
    press(group(page, "Suit"), "Diamonds")
    for pressed in ("true", "false"):
        press(group(page, "Who failed"), "Seat 3")
        expect(group(page, "Who failed").get_by_text("Seat 3")).to_have_attribute("aria-pressed", pressed)
    press(page, "Apply")
    expect(page.locator(".result")).to_contain_text("Seat 1 takes 2 nonvital levels")
    page.locator("summary", has_text="Seat 1").click()
    press(page, "Put here: Seat 1's legs")
    press(page, "Seat 1's nonvital, no limb yet: one less")
    expect(page.locator("summary", has_text="Seat 1")).to_have_text("Seat 1 legs Scuffed")

    press(page, "Dealer's pick")
    page.get_by_role("button", name="Lost Opportunity").click()
    page.get_by_label("can't try again").fill("Pick the lock")
    press(page, "Stakes: one more")  # leaving the field sends one command, and this another right behind it
    expect(page.locator(".stakes b")).to_have_text("1")
    assert (box.state.lost[0].note, box.state.result.card.source) == ("Pick the lock", "pick")
    press(page, "Reopen")
    until(page, lambda: not box.state.lost)

    tab(page, "Odds")
    expect(page.get_by_role("row", name="Diamonds")).to_contain_text("13 of 52")
    box.execute(c.ProposeRules(HouseRules(cards=CardRules(shuffle_every_action=False))), c.AcceptRules())
    expect(page.get_by_role("row", name="Diamonds")).to_contain_text("12 of 51")


def test_the_dice_game_on_a_phone(box, visit):
    box.execute(c.SwitchGame("dice"), c.SavePool(1, Pool("Bow", (8, 4))))
    page = visit(box, "phone")
    for sides in (8, 6, 6):
        press(page, f"Add a d{sides}")
    expect(page.get_by_label("Dice", exact=True)).to_have_value("d8+2d6")
    page.get_by_label("Faces").fill("1 2")
    press(page, "Enter these faces")
    expect(page.locator(".problem")).to_contain_text("needs 3 faces")
    page.get_by_label("Faces").fill("1 2 3")
    page.get_by_label("An experience applies").check()
    press(page, "Enter these faces")
    expect(page.locator(".result h2")).to_have_text("3 boons")
    page.get_by_role("button", name="Targeted Hit").click()
    press(page, "Head")
    page.get_by_role("button", name="Heavy Hit").click()
    expect(page.locator(".result")).to_contain_text("Magnitude 2 to the head")
    press(page, "Hold 1 boon")
    press(page, "Next round")
    expect(group(page, "Seat 1's held boons")).to_contain_text("1 expiring")
    page.get_by_role("button", name="Shift Tempo").click()
    expect(group(page, "Initiative").get_by_role("button", pressed=True)).to_have_text("Foes")

    press(group(page, "Who rolls"), "Seat 2")
    press(page, "Rampant")
    press(page, "Roll")
    expect(page.locator(".result")).to_contain_text("Seat 2 · Bow · rampant")
    assert not box.state.roll.keyed and not box.state.roll.experience

    tab(page, "Odds")
    expect(page.get_by_role("table", name="Volatile").get_by_role("row", name="Even")).to_contain_text("5/18")
    page.get_by_label("Dice", exact=True).fill("d7")
    expect(page.locator(".problem").first).to_contain_text("There is no d7")


def test_setting_up_a_character_survives_play_going_on_meanwhile(box, visit):
    page = visit(box, "phone#setup")
    press(page, "Edit Seat 1")
    page.get_by_label("Name", exact=True).fill("Zo")
    box.execute(c.NewScene(), c.AddSeat())
    expect(page.locator("#top")).to_contain_text("scene 2")
    page.keyboard.type("ë")
    press(group(page, "Texture"), "Tranquil")
    press(page, "Add a value")
    press(page, "Add a pool")
    typed = {"Dice": "D8 + 2d6", "Magnitude": "2", "Polarity": "Bold", "Value name": "Freedom"}
    typed |= {"Polarities, with commas between": "Bold, Wild", "Experiences, one a line": "Ran, once\nHid\n"}
    for label, text in typed.items():
        page.get_by_label(label, exact=True).fill(text)
    press(page, "Save")
    expect(page.get_by_role("button", name="Edit Zoë")).to_be_focused()
    value = Value("Freedom", ("Bold", "Wild"), ("Ran, once", "Hid"))
    assert box.state.seats[0].character == DiceCharacter(
        "Zoë", "tranquil", (Pool("d8+2d6", (8, 6, 6), 2, "Bold"),), (value,)
    )


def test_house_rules_and_campaigns_on_a_phone(box, visit):
    page = visit(box, "phone#setup")
    page.get_by_label("Load a rules file").set_input_files(ROOT / "examples" / "house-rules.toml")
    expect(group(page, "Proposed rules")).to_contain_text("Ambush")
    from_file = box.state.proposed
    assert box.state.rules == HouseRules()
    press(page, "Edit the house rules")
    press(page, "Add a complication")
    for label, text in {"Entry name": "Fog", "Stakes chips": "2"}.items():
        group(page, "Entry 3").get_by_label(label).fill(text)
    group(page, "Entry 3").get_by_label("Replaces").select_option("List 2, clubs")
    press(page, "Propose to the table")
    expect(group(page, "Proposed rules")).to_contain_text("Fog")
    press(page, "The table accepts")
    rules = until(page, lambda: box.state.proposed is None and box.state.rules)
    assert rules.cards.complications == (*from_file.cards.complications, Complication("Fog", 2, "clubs", stakes=2))
    assert rules.dice == from_file.dice

    with page.expect_download() as download:
        page.get_by_role("link", name="Download Campaign 1").click()
    page.get_by_label("Campaign name").fill("Salt Road")
    press(page, "Start new")
    expect(page.locator("h1")).to_have_text("Salt Road")
    page.get_by_label("Restore a download").set_input_files(download.value.path())
    press(page, "Open Campaign 1 (2)")
    expect(page.locator("h1")).to_have_text("Campaign 1 (2)")
    assert box.state.rules == rules


def test_history_is_live_and_paged(box, visit):
    box.execute(*[c.MoveChips(stakes=1)] * 45)
    page = visit(box, "phone#history")
    newest = page.locator(".timeline li").first
    expect(newest).to_contain_text("now 45")
    box.tap("undo")
    expect(page.locator(".timeline s")).to_contain_text("now 45")
    press(page, "Older")
    expect(page.locator(".timeline li").last).to_contain_text("The campaign begins")
    press(page, "Newer")
    expect(newest).to_contain_text("Undone")
    with page.expect_download() as download:
        page.get_by_role("link", name="This evening").click()
    assert "- Stakes: 44" in download.value.path().read_text()


def test_aiming_the_camera_and_frames_only_while_watched(make_box, visit, monkeypatch):
    box = make_box(camera=True)
    asked, view = [], box.box.camera_view
    monkeypatch.setattr(box.box, "camera_view", lambda: asked.append(1) or view())
    page = visit(box, "phone")
    expect(page.locator(".result")).to_be_visible()
    box.lay("9D", "unsafe")
    assert not asked

    tab(page, "Camera")
    expect(page.get_by_role("img", name="Read: 9 of diamonds")).to_be_visible()
    corner = page.get_by_role("button", name="Top left corner")
    drag(page, corner, page.locator("#feed"), 0.4, 0.5)
    left, top, *rest = until(page, lambda: box.state.settings.tray_area[0] and box.state.settings.tray_area)
    assert 0.25 < left < 0.4 and 0.25 < top < 0.5 and rest == [1, 1]
    corner.press("ArrowRight")
    until(page, lambda: box.state.settings.tray_area[0] == pytest.approx(left + 0.02, abs=0.002))
    press(page, "Swap halves")
    page.get_by_role("button", name="Rotate").click()
    expect(page.locator(".half")).to_have_text(["Unsafe", "Safe"])
    until(page, lambda: (frame := page.locator("#feed").bounding_box())["height"] > frame["width"])
    assert box.state.settings.tray_area == pytest.approx((0, left + 0.02, 1 - top, 1), abs=0.002)

    tab(page, "Odds")
    page.wait_for_timeout(300)  # a frame may be on its way
    count = len(asked)
    page.wait_for_timeout(400)
    assert len(asked) <= count + 1


def test_a_lost_answer_is_retried_and_applies_once(box, visit):
    page, ids = visit(box, "phone"), []

    def lose_the_first_answer(route):
        ids.append(json.loads(route.request.post_data)["id"])
        answer = route.fetch()
        route.abort() if len(ids) == 1 else route.fulfill(response=answer)

    page.route("**/api/command", lose_the_first_answer)
    with page.expect_response("**/api/command"):
        press(page, "Stakes: one more")
    assert (len(ids), len(set(ids)), box.state.stakes) == (2, 1, 1)


def test_a_tap_that_crosses_with_a_button_is_refused(box, visit):
    page = visit(box, "phone")
    page.route("**/api/command", lambda route: (box.tap("plus"), route.continue_()))
    press(page, "New scene")
    expect(page.locator("#toast")).to_contain_text("The table has moved on")
    assert (box.state.scene, box.state.stakes) == (1, 1)


def test_pairing_by_code_and_by_link_and_being_forgotten(home, visit):
    gm = visit(home, "")
    gm.get_by_label("Six-digit code").fill("1")
    press(gm, "Pair")
    expect(gm.locator("#problem")).to_contain_text("wrong")
    gm.get_by_label("Six-digit code").fill(code := code_for(home, "gm"))
    press(gm, "Pair")
    expect(gm.locator("#tabs a")).to_have_text(TABS)
    gm.goto(f"{home.url}p/{code}")  # the spent link, from the scanner's history
    expect(gm.locator("#tabs a")).to_have_text(TABS)

    viewer = visit(home, f"P/{code_for(home, 'viewer')}")
    press(gm, "Stakes: one more")
    expect(viewer.locator(".stakes b")).to_have_text("1")
    expect(viewer.get_by_role("button")).to_have_count(0)
    viewer.goto(home.url)  # the bare address, as on the next evening
    viewer.wait_for_url("**/table")
    viewer.get_by_role("link", name="History").click()
    expect(viewer.locator("#tabs a")).to_have_text(["Table", "Odds", "History"])

    home.call(home.pairing.forget_all)
    for page in (gm, viewer):
        expect(page.get_by_role("heading", name="Join the table")).to_be_visible()


def test_a_full_table_fits_a_television(box, visit):
    box.execute(*[c.AddSeat()] * 4, c.MoveChips(30, 30), c.PickEntry(2, "hearts"), c.PickEntry(2, "diamonds"))
    page = visit(box, "table", width=1280, height=720)
    expect(page.locator(".seats > li")).to_have_count(8)
    expect(page.locator(".seats > li").last).to_be_in_viewport(ratio=1)


def test_an_overlay_pairs_by_its_link_and_the_link_goes_on_working(home, visit):
    link = f"p/{code_for(home, 'viewer')}?next=/table?overlay"
    page = visit(home, link, width=1280, height=720)
    expect(page.locator(".overlay .stakes b")).to_have_text("0")
    page.goto(home.url + link)
    expect(page.locator(".overlay .stakes b")).to_have_text("0")
    assert home.pairing.count == 1


def test_awkward_names_stay_text_fit_360_pixels_and_every_control_is_named(box, visit):
    wide = "W" * 39
    values = (Value(MARKUP, (MARKUP,), (MARKUP, wide * 5)),)
    names = [MARKUP, *(f"{wide}{number}" for number in range(7))]
    rules = HouseRules(
        MARKUP, CardRules(vital_limbs=(MARKUP, wide), complications=(Complication(MARKUP, note=MARKUP),))
    )
    box.post("/api/campaigns/rename", {"name": MARKUP + "W" * 12})
    box.execute(
        c.SetParty(tuple(DiceCharacter(name, pools=(Pool(name, (100,) * 20),), values=values) for name in names)),
        *(c.ProposeRules(rules), c.AcceptRules(), c.MoveChips(999, 999), c.Injure(1, wide), c.Injure(0, MARKUP)),
        *(c.ToggleFailed(0), c.PickEntry(1, "clubs"), c.NoteOpportunity(0, MARKUP)),
        *(
            c.ToggleFailed(0),
            c.ToggleFailed(1),
            c.PickEntry(extra=MARKUP),
            c.ToggleFailed(1),
            c.ProposeRules(HouseRules()),
        ),
    )
    phone, table, simulator = (visit(box, path) for path in ("phone", "table", ""))

    def check(page):
        page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
        assert page.locator("img[src=x]").count() == 0
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, page.title()
        assert page.evaluate(UNNAMED_CONTROLS) == []

    expect(table.locator(".result h2")).to_have_text(MARKUP)
    check(table)
    for name in TABS:
        tab(phone, name)
        if name == "Set-up":
            press(phone, f"Edit {MARKUP}")
            press(phone, "Edit the house rules")
        if loaded := {"Odds": "caption", "History": ".timeline li"}.get(name):
            expect(phone.locator(loaded).first).to_be_visible()
        check(phone)
    expect(phone.locator(".timeline")).to_contain_text(MARKUP)

    tab(phone, "Play")
    box.execute(c.SwitchGame("dice"), c.Roll(1, pool=0, faces=(1,) * 20), c.Roll(0, pool=0, faces=(100,) * 20))
    for page, part in ((phone, ".result"), (table, ".result"), (simulator, "#caption")):
        expect(page.locator(part)).to_contain_text(f"{MARKUP} {'rolled' if page is simulator else '·'}")
        check(page)


def test_a_gms_page_gives_the_date_and_shows_how_a_file_was_read(make_box, visit, tmp_path):
    box = make_box(calendar=lambda: 1e9, synchronised=lambda: False)
    page = visit(box, "phone#setup")
    for label, text in (("Load a party file", '[[characters]]\nname = "Zoë"'), ("Load a rules file", 'name = "Névé"')):
        (tmp_path / "file.toml").write_text(text, "cp1252")
        page.get_by_label(label).set_input_files(tmp_path / "file.toml")
        expect(page.locator(".problem", has_text=f"line {len(text.splitlines())} is not UTF-8")).to_be_visible()
    box.tap("plus")
    assert box.get("/api/state")["latest"]["time"] > 1.7e9
