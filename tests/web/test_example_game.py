"""The example game's page, in a browser."""

from playwright.sync_api import expect

from tests.table.test_plugins import POINTS, installed  # noqa: F401
from tests.web.browsing import press


def test_an_added_game_is_chosen_and_played_on_the_phone(installed, make_box, visit):  # noqa: F811
    with installed(**POINTS):
        box = make_box()
        page = visit(box, "phone")
        press(page, "Play high card")
        press(page, "Draw")
        expect(page.get_by_text("no card, 0 won")).to_have_count(3)
        assert (box.state.game, box.state.turn) == ("highcard", 1)
        page.close()
        box.stop()
