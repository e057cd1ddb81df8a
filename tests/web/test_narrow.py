"""No ordinary word is broken across lines, on the narrowest phone or on a television."""

from itertools import pairwise

from playwright.sync_api import expect

from stakelight.games import commands as c
from stakelight.games.dice.rules import Value
from stakelight.games.dice.state import DiceCharacter, Pool
from stakelight.vision.cards.events import Ask, Draw
from tests.web.browsing import BROKEN_WORDS, press, tab

NAMES = ("Bartholomew", "Wilhelmina", "Capt. Reyes", "Mo")
PARTY = tuple(DiceCharacter(name, pools=(Pool("Crossbow", (8, 6)),), values=(Value("Freedom"),)) for name in NAMES)
SCREENS = ((320, 568), (360, 740), (568, 320), (768, 1024), (1024, 768), (1280, 720), (1920, 1080))
# A larger default size, and then text alone enlarged, as Android does it.
LARGE_TEXT = (
    "document.documentElement.style.fontSize = '150%'",
    """document.documentElement.style.fontSize = '';
    for (const text of document.querySelectorAll('#tabs a, time')) text.style.fontSize = '26px'""",
)
TEXT_EDGES = """(selector) => [...document.querySelectorAll(selector)].map((element) => {
  const range = new Range();
  range.selectNodeContents(element);
  return range.getBoundingClientRect().toJSON();
})"""


def check(page, screens):
    page.evaluate("document.querySelectorAll('details').forEach((fold) => fold.open = true)")
    for width, height in screens:
        page.set_viewport_size({"width": width, "height": height})
        assert page.evaluate(BROKEN_WORDS) == [], (page.title(), width)
        assert page.evaluate("document.documentElement.scrollWidth") <= width, page.title()


def test_words_stay_whole(box, visit):
    box.execute(c.SetParty(PARTY), c.ToggleFailed(0), c.PickEntry(1, "clubs"), c.MoveChips(12, 3))
    box.execute(c.ToggleFailed(0), c.ToggleFailed(1), c.PickEntry(2, "hearts"), c.TakeCard("diamonds", "safe"))
    box.execute(c.ToggleFailed(0), c.ToggleFailed(1))
    box.sight(Ask("on the line", None, (Draw("K", "spades", "safe"),)))
    phone, table, simulator = (visit(box, path) for path in ("phone", "table", ""))

    def check_play(shown):
        for page, screens in ((phone, SCREENS[::3]), (table, SCREENS)):
            expect(page.locator(".result")).to_contain_text(shown)
            check(page, screens)

    check_play("Disaster")
    box.execute(c.SwitchGame("dice"), c.Roll(0, 0, faces=(1, 1)), c.FinishRoll(), c.NextRound())
    box.execute(c.Roll(1, 0, faces=(8, 6)))
    check_play("complications")
    check(simulator, SCREENS[::3])
    for name, loaded in (("Set-up", "li"), ("Camera", ".area"), ("Odds", "caption"), ("History", ".timeline li")):
        tab(phone, name)
        expect(phone.locator(loaded).first).to_be_visible()
        if name == "Set-up":
            for action in ("Edit Bartholomew", "Edit the house rules", "Add a complication", "Rename Campaign 1"):
                press(phone, action)
        check(phone, SCREENS[::3])


def test_large_text_keeps_the_tabs_apart_and_the_times_off_the_timeline(box, visit):
    page = visit(box, "phone#history", width=320)
    expect(page.locator(".timeline time")).to_be_visible()
    for enlarge in LARGE_TEXT:
        page.evaluate(enlarge)
        tabs = page.evaluate(TEXT_EDGES, "#tabs a")
        assert all(before["right"] + 4 < after["left"] for before, after in pairwise(tabs))
        assert len({tab["top"] for tab in tabs}) == 1
        (time,) = page.evaluate(TEXT_EDGES, ".timeline time")
        assert time["right"] + 5 < page.locator(".timeline p").bounding_box()["x"]
