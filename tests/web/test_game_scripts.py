"""A game brings its own page, may leave out any of it, and can't break the rest."""

import pytest
from playwright.sync_api import expect

from stakelight.games import commands as c
from stakelight.web import pages
from tests.web.browsing import button, press, tab

SMALL = """
import { button, h, panel } from "/static/js/kit.js";
export default { play: (state) => panel("A", h("p", `Round ${state.round}`), button("On", { type: "next_round" })) };
"""
THROWING = """
const fail = () => { throw new Error("a slip"); };
export default { play: fail, table: fail, moment: fail, zones: fail, simulator: { ends: fail, hint: fail } };
"""


def with_script(monkeypatch, tmp_path, script):
    """Give the dice game this index.js, or no folder at all."""
    folder, files = tmp_path / "static", pages._files
    if script:
        folder.mkdir()
        (folder / "index.js").write_text(script)
    monkeypatch.setattr(pages, "_files", lambda at, own: files(at, folder if at == "/games/dice" else own))


def test_a_script_of_two_lines_is_a_page(make_box, visit, monkeypatch, tmp_path):
    with_script(monkeypatch, tmp_path, SMALL)
    box = make_box()
    box.execute(c.SwitchGame("dice"))
    page = visit(box, "phone")
    press(page, "On")
    expect(page.get_by_text("Round 2", exact=True)).to_be_visible()
    for name in ("Set-up", "Camera", "Odds", "History"):
        tab(page, name)
    page.goto(box.url + "table")
    expect(page.locator(".seats li")).to_have_count(4)
    page.goto(box.url)
    expect(page.locator("#caption")).to_contain_text("Round 2")


@pytest.mark.parametrize("script", [None, "export default {", THROWING], ids=["missing", "unreadable", "throwing"])
def test_the_pages_carry_on_without_a_games_script(make_box, visit, monkeypatch, tmp_path, script):
    with_script(monkeypatch, tmp_path, script)
    box = make_box()
    box.execute(c.SwitchGame("dice"))
    page = visit(box, "table")
    for path in ("table", "phone"):
        page.goto(box.url + path)
        expect(page.locator("#view")).to_contain_text("did not work" if script else "played on the box's keys")
    press(page, "Play cards")
    expect(button(page, "Start a game")).to_be_visible()
    page.close()
    assert bool(visit.faults) == bool(script)
    visit.faults.clear()


def test_the_simulator_speaks_of_the_game_in_play(make_box, visit):
    box = make_box(camera=True)
    page = visit(box, width=1280, height=900)
    expect(page.locator("header")).to_contain_text("Lay a card in the tray")
    box.execute(c.SwitchGame("dice"))
    expect(page.locator("header")).to_contain_text("Throw dice into the tray")
    press(page, "Throw one again")
    expect(page.locator("#toast")).to_have_text("There are no dice in the tray. Throw some first.")
