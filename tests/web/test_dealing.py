"""The simulator's deck and its buttons keep in step with the table."""

import pytest
from playwright.sync_api import expect

from stakelight.games import commands as c
from stakelight.sim.deck import DECK
from tests.web.browsing import button, until


def deal(box, half, card=None):
    answer = box.post("/api/sim/deal", {"half": half, "card": card})
    box.watch()
    return answer


def test_a_card_that_is_already_in_the_tray_is_dealt_again_and_not_ignored(make_box):
    box = make_box(camera=True)
    assert [deal(box, "unsafe", "7S")["cleared"] for _ in range(2)] == [False, True]
    asked = box.get("/api/state")["question"]
    assert asked["title"] == "Same card again"
    box.post("/api/answer", {"id": asked["id"], "answer": asked["answers"].index("Count")})
    assert box.state.stakes == 2


def test_the_deck_lacks_what_the_table_counts_as_drawn(make_box):
    box = make_box(camera=True)  # its deck is whole, as after a restart
    for card in DECK[:-1]:
        box.execute(c.TakeCard(card.suit, "unsafe", card.rank))
    assert box.get("/api/sim/parts")["deck"] == 1
    assert deal(box, "unsafe") == {"card": str(DECK[-1]), "deck": 0, "cleared": False}
    deal(box, "unsafe")
    assert (box.get("/api/sim/parts")["deck"], len(box.state.seen)) == (51, 1)


@pytest.mark.parametrize(("swapped", "rotation"), [(True, 0), (False, 180), (True, 180)])
def test_a_card_dealt_as_unsafe_is_read_as_unsafe(make_box, swapped, rotation):
    box = make_box(camera=True)
    box.execute(c.ChangeSettings(tray_swapped=swapped, tray_rotation=rotation))
    box.watch()
    deal(box, "unsafe", "7S")
    assert box.state.result.card.half == "unsafe"


def test_the_page_deals_where_it_says_and_its_keys_work_from_the_card_list(make_box, visit):
    box = make_box(camera=True)
    box.execute(c.ChangeSettings(tray_swapped=True))
    page = visit(box, width=1280, height=900)
    expect(page.locator("#tray-note")).to_contain_text("the left half is now unsafe")
    assert button(page, "Deal unsafe").bounding_box()["x"] < button(page, "Deal safe").bounding_box()["x"]

    which = page.get_by_label("Which card to deal")
    which.select_option(label="7 of spades")
    for key in ("2", "d"):
        which.press(key)
    expect(which).to_have_value("")
    result = until(page, lambda: box.state.result)
    assert (result.card.rank, result.card.half) == ("7", "unsafe")

    page.locator("#feed").click(position={"x": 40, "y": 40})
    until(page, lambda: len(box.tray.pile("safe")) == 2)  # the mat's own name for its left half


def test_the_page_says_that_a_scene_is_won_and_counts_the_deck_as_the_odds_do(make_box, visit):
    box = make_box(camera=True)
    page = visit(box, "", 1280, 900)
    which = page.get_by_label("Which card to deal")
    expect(which).to_contain_text("Top card of 52")
    box.lay("7S", "unsafe")
    expect(which).not_to_contain_text("Top card of")

    box.execute(c.ChangeSettings(tray_layout="lanes"), c.StartGame(), c.SetCount("stakes", 1))
    box.watch()
    box.deal(1, "KS", "QD")
    box.deal("dealer", "10H", "8D")
    expect(page.locator("#caption")).to_contain_text("press Safe, and the scene is won")
    page.locator("#game-controls").get_by_role("button", name="Safe").click()
    expect(page.locator("#caption")).to_contain_text("GO takes a chip off the stack")
    expect(page.locator("#game-controls").get_by_role("button", name="Deal")).to_be_disabled()
