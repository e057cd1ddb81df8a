"""A whole game of cards on the narrowest phone, with the table view beside it."""

from playwright.sync_api import expect

from stakelight.core.state import Character
from stakelight.games import commands as c
from stakelight.games.cards.rules import CardRules
from stakelight.games.cards.state import Injury, Stack
from tests.web.browsing import BROKEN_WORDS, LISTENER, UNNAMED_CONTROLS, button, group, press, tab, until
from tools.house import HouseRules

SMALL_TARGETS = """() => [...document.querySelectorAll("main button")].filter((each) => each.offsetParent)
  .filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < 40).map((each) => each.outerHTML)"""
NAMES = ("Ana", "Bo", "Wilhelmina", "Zoë", "Cy", "Capt. Reyes", "Bartholomew", "Mo")


def seat_party(box, seats):
    box.execute(c.SetParty(tuple(Character(name) for name in NAMES[:seats])))


def shows(page, text):
    """Wait for the text, and check that the page then fits its screen, a thumb and a screen reader."""
    expect(page.locator("main")).to_contain_text(text)
    width = page.viewport_size["width"]
    faults = f"[({BROKEN_WORDS})(), ({UNNAMED_CONTROLS})(), ({SMALL_TARGETS})()].flat()"
    assert page.evaluate(f"[{faults}, document.documentElement.scrollWidth]") == [[], width], text


def tap(page, *steps):
    """Each step is a button's name, or its group's name and then its own."""
    for step in steps:
        scope, name = (page, step) if isinstance(step, str) else (group(page, step[0]), step[1])
        press(scope, name)


def uncovered(control):
    """Whether a tap on its middle would reach it, with no scrolling."""
    return control.evaluate("""(control) => {
      const {x, y, width, height} = control.getBoundingClientRect();
      return control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
    }""")


def limb(scope, name):
    return scope.locator(f'[data-limb="{name}"]')


def test_five_scenes_from_the_first_stack_to_the_win(box, visit):
    seat_party(box, 4)
    phone, table = visit(box, "phone", 320, 568), visit(box, "table", 1280, 720, script=LISTENER)
    table.get_by_label("Speak results").check()

    def counts(stakes, *efforts):
        until(phone, lambda: (box.state.stakes, *(seat.effort for seat in box.state.seats)) == (stakes, *efforts))

    def take_the_chip():
        shows(phone, f"Scene {box.state.scene} is won")
        phone.get_by_role("button", name="Take 1 chip").click()

    tap(phone, "Start a game")
    phone.get_by_label("Name", exact=True).fill("Escape")
    phone.get_by_label("Chips", exact=True).fill("4")
    phone.get_by_label("A second stack").check()
    phone.get_by_label("Second stack's name").fill("Pursuit")
    shows(phone, "Everyone gets 6 effort")
    tap(phone, "Start the game")
    shows(table, "Place your bets")
    assert (box.state.cards.stack, box.state.cards.second) == (Stack(4, "Escape"), Stack(5, "Pursuit"))

    # Scene 1: a bet on the wrong seat, a save by a teammate, and an item against what the card brings.
    tap(phone, ("Zoë's bet", "Bet 1"), ("Zoë's bet", "Bet 1"), ("Ana's bet", "Bet 2"))
    tap(phone, ("Bo's bet", "Bet 3"), ("Bo's bet", "One more"))
    counts(4, 4, 2, 6, 6)
    expect(button(group(phone, "Bo's bet"), "One more")).to_be_disabled()  # at the stakes
    assert uncovered(button(phone, "Deal the hands"))
    shows(table, "bet 4")
    tap(phone, "Deal the hands", ("Bo's outcome", "Fail"))
    shows(phone, "How did each hand go?")
    tap(phone, "Pay out", ("Drawn, safe", "Clubs"))  # too soon: a save was coming
    shows(phone, "Lost Opportunity")
    tap(phone, "Undo", "Save Bo")
    group(phone, "Who pays").get_by_role("button", name="Zoë").click()
    tap(phone, "Grit")
    shows(phone, "up to their rating")
    tap(phone, "Pay 2")
    counts(0, 8, 2, 6, 4)
    until(table, lambda: table.evaluate("spoken")[-1] == "Zoë saves Bo for 2 with Grit.")
    tap(phone, "Discard", ("Drawn, unsafe", "Spades"))
    shows(phone, "Bo saved")
    assert uncovered(button(phone, "Item, to prevent it"))
    counts(1, 8, 2, 6, 4)
    tap(phone, "Item, to prevent it", ("Who spends an item", "Ana"))
    shows(table, "an item prevented it")
    take_the_chip()

    # Downtime: more fail than succeed, so the chip comes back.
    tap(phone, ("Bo's downtime", "Rest"), "+3 effort", ("Ana's downtime", "Scrounge"), ("Ana: Scrounge", "Fail"))
    shows(phone, "Escape gains 1 chip when downtime ends")
    shows(table, "Scrounge: fail")
    tap(phone, "Start scene 2")
    counts(4, 8, 5, 6, 4)

    # Scene 2: the card comes before the verdicts, and is then found to have been laid in the wrong half.
    tap(phone, ("Zoë's bet", "Bet 3"), ("Zoë's bet", "One more"))
    counts(4, 8, 5, 6, 0)
    box.execute(c.TakeCard("hearts", "safe", "Q"))
    shows(phone, "Queen of hearts is waiting")
    assert uncovered(button(phone, "Apply"))
    tap(phone, ("Who failed", "Zoë"), "Apply", "Overrule", ("The card's half", "Unsafe"))
    shows(phone, "Zoë takes 2 vital levels")
    shows(table, "2 vital to place")
    tap(phone, "Go on")
    placing = group(phone, "Levels to place")
    shows(phone, "Ana: 1 vital level")
    limb(placing, "sanity").click()
    tap(phone, ("Whose levels", "Zoë"), "Put here: Zoë's guts")
    shows(phone, "Zoë: 1 vital level")
    tap(phone, "Put here: Zoë's guts")
    expect(limb(table.get_by_role("img", name="Zoë's body: guts Broken"), "guts")).to_have_class("limb broken")
    tap(phone, "Later", "Zoë: buy in", "Pay with: Zoë's arms", "Pay with: Zoë's arms")
    tap(phone, "Pay with: Zoë's guts, which kills")
    shows(phone, "This kills Zoë")
    assert uncovered(button(phone, "One less"))
    tap(phone, "One less", "Pay with: Zoë's arms", "Buy in")
    counts(4, 8, 5, 6, 6)
    assert box.state.seats[3].injuries == (Injury(True, "guts", 2), Injury(False, "arms", 3))
    assert box.state.seats[0].injuries == (Injury(True, "sanity", 1),)
    tap(phone, ("Ana's bet", "Bet 3"), ("Bo's bet", "Bet 1"), "Deal the hands", ("Bo's outcome", "Push"), "Pay out")
    shows(phone, "A card, if unsafe")
    tap(phone, "Overrule", ("Overrule Ana", "Critical"))
    counts(0, 13, 5, 6, 6)
    take_the_chip()

    tap(phone, ("Zoë's downtime", "Rest"))
    expect(group(phone, "Zoë: Rest").get_by_role("button", name="Heal")).to_have_text(["Guts"])  # the arms are Lost
    tap(phone, ("Ana's downtime", "Heal"), "The bet: one more", ("Ana: Heal", "Success"))
    shows(phone, "2 levels to heal")
    tap(phone, "Heal Zoë's arms", "Heal Bo's vital level", ("Played against", "Pursuit"))
    tap(phone, "The next scene's stakes: one less", "Start scene 3")
    counts(4, 13, 5, 6, 6)
    assert (box.state.dealer_stack, box.state.cards.on_second, box.state.seats[1].injuries) == (2, True, ())

    # Scene 3: a death, which the page asks about first.
    tap(phone, ("Zoë's bet", "Bet 1"), "Deal the hands", ("Zoë's outcome", "Fail"), "Pay out")
    tap(phone, ("Drawn, safe", "Hearts"), "Go on", "Put here: Zoë's guts, which kills")
    shows(phone, "This kills Zoë")
    assert uncovered(button(phone, "Kill Zoë"))
    assert not box.state.seats[3].dead
    tap(phone, "Kill Zoë", "A chip to Bo")
    shows(phone, "4 effort to share out")
    shows(table, "Zoë (dead)")
    assert any("dies" in said for said in table.evaluate("spoken"))
    tap(phone, "Share it evenly", "A new character for Zoë")
    phone.get_by_label("Their name").fill("Cy")
    tap(phone, "Bring them in")
    counts(4, 14, 8, 7, 6)
    assert (box.state.seats[3].name, box.state.seats[3].injuries) == ("Cy", ())
    tap(phone, "Pause the camera")
    shows(table, "Camera paused")
    tap(phone, "Resume", "End the scene", ("Played against", "Escape"), "Start scene 4")

    # Scenes 4 and 5, on a new evening, with a count put right by hand.
    for fold in ("Set a count", "Evenings and games"):
        phone.get_by_text(fold).click()
    tap(phone, "New evening: 6 effort each")
    phone.get_by_label("Stakes", exact=True).fill("1")
    phone.keyboard.press("Enter")
    counts(1, 6, 6, 6, 6)
    shows(phone, "Put the game away")
    for onward in (["Start scene 5"], []):
        tap(phone, ("Cy's bet", "Bet 1"), "Deal the hands", "Pay out", "It was safe")
        take_the_chip()
        tap(phone, *onward)
    for page in (phone, table):
        shows(page, "The game is won")
    assert (box.state.scene, box.state.dealer_stack, box.state.settings.camera_paused) == (5, 0, False)
    until(table, lambda: table.evaluate("spoken")[-1].endswith("Escape minus 1, now 0. The game is won."))


def test_a_house_has_its_own_limbs_and_rules_and_eight_seats_fit_every_view(box, visit):
    seat_party(box, 8)
    limbs = CardRules(vital_limbs=("head", "torso"), nonvital_limbs=("left arm", "right arm", "tail"))
    box.execute(c.ProposeRules(HouseRules(cards=limbs)), c.AcceptRules(), c.TakeCard("diamonds", "unsafe", "9"))
    page = visit(box, "phone", 390, 844)
    tap(page, ("Bo's outcome", "Fail"))
    shows(page, "Did Bo fail before the 9 of diamonds?")
    tap(page, "Amend it")
    shows(page, "Bo takes 2 nonvital levels")

    tab(page, "Set-up")
    tap(page, "Edit the house rules")
    page.locator("summary", has_text="Cards").click()
    page.get_by_label("A tie is").select_option("fail")
    page.get_by_label("A critical pays").fill("2.5")
    page.get_by_label("A scene's stakes").fill("3")
    page.get_by_label("shuffled for each action").uncheck()
    page.get_by_label("The dealer stands on").fill("30")
    tap(page, "Propose to the table")
    shows(page, "The dealer stands on: ")
    page.get_by_label("The dealer stands on").fill("16")
    tap(page, "Propose to the table", "The table accepts")
    changed = {"tie": "fail", "critical_pays": 2.5, "scene_stakes": 3, "dealer_stands_on": 16}
    rules = CardRules("unsafe failure", limbs.vital_limbs, limbs.nonvital_limbs, shuffle_every_action=False, **changed)
    until(page, lambda: box.state.rules.cards == rules)

    box.execute(c.StartGame(), *[c.Injure(0, "left arm")] * 2, *[c.Injure(0, "head")] * 2, c.Injure(0, "tail"))
    tab(page, "Play")
    sheet = page.locator("details", has=page.locator("summary", has_text="Ana"))
    sheet.locator("summary").click()
    picture = sheet.locator(".picker")
    press(sheet, "Add")
    limb(picture, "left arm").click()
    expect(limb(picture, "left arm")).to_have_class("limb lost")
    marks = [limb(picture, name).locator(".mark").get_attribute("d") for name in ("tail", "head", "left arm")]
    assert len(set(marks)) == 3
    assert limb(picture, "left arm").bounding_box()["x"] > limb(picture, "right arm").bounding_box()["x"]
    shows(page, "Kills")
    press(sheet, "Heal")
    limb(picture, "tail").click()
    until(page, lambda: not box.state.seats[0].on_limb("tail"))

    box.execute(*(c.PlaceBet(seat) for seat in range(8)), c.ToggleFailed(6), c.TakeCard("hearts", "unsafe", "K"))
    for path, width, height in (("table", 1920, 1080), ("table?overlay", 1280, 720), ("table", 320, 568)):
        page.set_viewport_size({"width": width, "height": height})
        page.goto(box.url + path)
        shows(page, "Disaster")
        expect(page.get_by_role("meter")).to_have_attribute("aria-valuetext", "8 from won, 8 from lost")
        if width > height:
            expect(page.locator(".seats > li").last).to_be_in_viewport(ratio=1)
    box.execute(c.SetCount("dealer_stack", 16))
    shows(page, "The game is lost")


def test_the_simulator_says_what_to_press_in_a_game(box, visit):
    page = visit(box, width=1280, height=900)
    box.hold("go")
    box.tap("4", "go")  # as the guide says
    expect(page.locator("#far-end")).to_have_text("Dealer's stack 8, lost at 16")
    for keys, hint in ((["1"], "press GO and play"), (["go"], "each who failed"), (["1", "go"], "Deal a card into")):
        box.tap(*keys)
        expect(page.locator("#caption")).to_contain_text(hint)
    expect(page.locator("#guide .done")).to_contain_text("Play a whole game")
    prompt = page.locator("#caption .prompt")
    box.execute(c.TakeCard("spades", "safe"))
    expect(prompt).to_be_visible()
    box.execute(c.PlaceBet(0), c.Settle())
    expect(page.locator("#caption")).to_contain_text("wins 1")
    expect(prompt).to_have_count(0)  # that was the card before's
