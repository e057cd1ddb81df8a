"""What the pages tell the table: what Undo and a proposal would do, the camera's questions, and results aloud."""

from playwright.sync_api import expect

from stakelight.games import commands as c
from stakelight.games.cards.rules import CardRules, Complication
from stakelight.games.cards.state import Injury
from stakelight.games.dice.rules import DiceRules
from stakelight.games.dice.state import Pool
from stakelight.vision.cards.events import Ask, Draw
from tests.web.browsing import LISTENER, group, press, tab, until
from tools.house import HouseRules

ON_THE_LINE = Ask("on the line", None, (Draw("K", "spades", "safe"),))


def adopt(box, **rules):
    box.execute(c.ProposeRules(HouseRules(**rules)), c.AcceptRules())


def test_undo_and_a_proposal_say_what_they_would_take_away(box, visit):
    page = visit(box, "phone#setup")
    expect(page.locator(".undoes")).to_have_text("Nothing to undo here.")
    adopt(box, cards=CardRules(complications=(Complication("Fog", stakes=1),)))
    box.tap("plus")
    expect(page.locator(".undoes")).to_have_text("Undo takes back: Stakes +1, now 1.")
    press(page, "Propose the defaults")
    expect(group(page, "Proposed rules").get_by_text("Removes")).to_contain_text("Fog")


def test_the_cameras_question_is_in_sight_on_every_tab_and_can_be_answered(box, visit):
    page, table = visit(box, "phone#setup"), visit(box, "table")
    page.get_by_role("heading", name="The box").scroll_into_view_if_needed()
    box.sight(ON_THE_LINE)
    asked = box.get("/api/state")["question"]
    expect(table.locator("header")).to_contain_text(asked["title"])
    answers = group(page, asked["title"]).get_by_role("button")
    expect(answers).to_have_text(asked["answers"])
    expect(answers.last).to_be_in_viewport(ratio=1)
    tab(page, "Play")
    press(group(page, asked["title"]), "Unsafe")
    expect(page.locator(".result")).to_contain_text("Setback")
    expect(answers).to_have_count(0)


def test_results_are_spoken_once_each_and_only_when_asked_for(box, visit):
    for path in ("phone#setup", "table"):
        page = visit(box, path, script=LISTENER)
        expect(page.get_by_label("Speak results")).not_to_be_checked()
        box.execute(c.PickEntry(2, "spades"), c.NewScene())
        expect(page.locator("header")).to_contain_text(f"scene {box.state.scene}", ignore_case=True)
        page.get_by_label("Speak results").check()
        assert page.evaluate("spoken") == ["Results will be read aloud."]

        page.reload()
        expect(page.get_by_label("Speak results")).to_be_checked()
        said = []
        for _ in range(2):
            box.execute(c.PickEntry(1, "hearts"))
            said.append(box.get("/api/state")["latest"]["text"])
            until(page, lambda page=page, said=said: page.evaluate("spoken") == said)
        box.execute(c.MoveChips(stakes=1), c.Undo(), c.Undo(), c.Undo(), c.NewScene())
        expect(page.locator("header")).to_contain_text(f"scene {box.state.scene}", ignore_case=True)
        assert page.evaluate("spoken") == said and "Bad Injury" in said[0]

    box.sight(ON_THE_LINE)
    title = box.get("/api/state")["question"]["title"]
    until(page, lambda: page.evaluate("spoken")[-1].startswith(title))


def test_each_kind_of_level_on_one_limb_heals_by_itself(box, visit):
    adopt(box, cards=CardRules(vital_limbs=("head",)))
    box.execute(c.Injure(0, "head"))
    adopt(box, cards=CardRules(vital_limbs=("torso",), nonvital_limbs=("head",)))
    box.execute(c.Injure(0, "head"))
    page = visit(box, "phone")
    page.locator("summary", has_text="Seat 1").click()
    press(page, "Heal")
    press(page, "Heal a level: Seat 1's head (nonvital)")
    until(page, lambda: box.state.seats[0].injuries == (Injury(True, "head", 1),))


def test_a_dropped_die_blocks_no_form_and_a_d10_may_show_0(box, visit):
    box.execute(c.SwitchGame("dice"), c.SavePool(0, Pool("Bow", (12, 6))), c.SavePool(1, Pool("Axe", (10,))))
    adopt(box, dice=DiceRules(sizes=(6, 10)))
    page = visit(box, "phone#setup")
    press(page, "Edit Seat 1")
    page.keyboard.type("Ana\n")
    expect(page.get_by_role("button", name="Edit Ana")).to_be_visible()
    assert box.state.seats[0].character.pools == (Pool("Bow", (12, 6)),)

    tab(page, "Play")
    press(page, "Seat 2")
    page.get_by_label("Faces").fill("0")
    press(page, "Enter these faces")
    expect(page.locator(".die")).to_contain_text("d10 shows 10")
