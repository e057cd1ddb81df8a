"""Games of cards on the buttons, from the first stack to the last scene, and how many presses each job takes."""

import contextlib

import pytest

from stakelight.games import commands as c
from stakelight.games.cards.lights import LIMIT, NEARLY_LOST, NEARLY_WON
from stakelight.games.cards.state import Injury
from stakelight.panel import icons, strip
from stakelight.vision.cards.events import Draw, Moved
from tests.needs import ROOT
from tests.panel.reading import assert_shows, shows
from tools.gallery.desk import FOUR, Desk


@contextlib.contextmanager
def presses(box, most):
    before = box.presses
    yield
    assert box.presses - before == most


def press(box, keys):
    """`1 2 *go`: a star holds."""
    for key in keys.split():
        box.hold(key[1:]) if key.startswith("*") else box.tap(key)


def books(box):
    state = box.state
    return [seat.effort for seat in state.seats], state.stakes, state.dealer_stack


def lit(box, colour):
    return box.leds().count(strip.dimmed(colour, box.state.settings.brightness))


@pytest.fixture
def game(keys):
    keys.execute(c.StartGame())
    return keys


def test_a_game_is_won_with_the_camera_on_the_complications(cards):
    press(cards, "*go 4" + " minus" * 5 + " go")
    assert books(cards) == ([6, 6, 6, 6], 3, 3)

    with presses(cards, 3 + 1 + 2):  # one a chip, one a seat that failed, and 2 more
        press(cards, "1 1 2 go 2 go")
        cards.lay("9D", "safe")
    assert_shows(cards.pixels(), "Injury", "+1 nonvital: Bo", "Ana 8", "Bo 5")
    press(cards, "go 4")
    cards.sweep()
    press(cards, "3 go go minus")
    assert_shows(cards.pixels(), "Scene won")
    assert books(cards) == ([8, 5, 7, 6], 0, 3)

    press(cards, "go")
    assert_shows(cards.pixels(), "Downtime: tap a seat")
    with presses(cards, 4):
        press(cards, "2 1 1 1")
    assert cards.state.seats[1].injuries == ()
    press(cards, "3 3 2 go go")
    assert books(cards) == ([8, 5, 7, 6], 1, 1), "a chip for the scene, and one for the downtime"
    assert lit(cards, NEARLY_WON.one) == lit(cards, LIMIT) == 1

    press(cards, "4 go go")
    cards.lay("2H", "unsafe")
    assert_shows(cards.pixels(), "Bad Injury", "Scene won!")
    press(cards, "go")
    cards.advance(5)
    assert_shows(cards.pixels(), "Game won")
    assert_shows(cards.restart().pixels(), "Game won")


def test_a_game_is_lost_with_no_camera(keys):
    with presses(keys, 3):
        press(keys, "*go 4 go")
    assert books(keys) == ([6, 6, 6, 6], 8, 8)
    for action in range(8):
        with presses(keys, 1 + 1 + 2 + 3):
            press(keys, f"{action % 4 + 1} go {action % 4 + 1} go go 2 4")
        assert keys.state.dealer_stack == 9 + action
    assert_shows(keys.pixels(), "Game lost", "After Danger Close")
    assert (books(keys)[0], lit(keys, NEARLY_LOST.one)) == ([4, 4, 4, 4], 13)


def test_each_further_chip_is_one_press_and_one_too_many_is_refused(game):
    game.execute(c.SetCount("stakes", 2))
    press(game, "1 1 1")
    assert books(game)[0] == [4, 6, 6, 6]
    assert_shows(game.pixels(), "A bet is at most the stakes: 2.")


def test_overrule_a_verdict_and_spend_an_item(game):
    press(game, "1 2 go 2 go go 2 4")
    with presses(game, 2):
        press(game, "*1 1")
    assert books(game) == ([5, 5, 6, 6], 8, 9)
    with presses(game, 3):
        press(game, "*3 go 1")
    assert books(game) == ([5, 5, 6, 6], 8, 8)


def test_make_a_save(game):
    press(game, "2 go 2 go")
    with presses(game, 3 + 2):
        press(game, "*2 1 3 3 go")
    assert books(game) == ([6, 5, 4, 6], 6, 8)
    assert_shows(game.pixels(), "Draw if unsafe", "saved")


def test_a_card_laid_before_the_verdicts_waits_for_the_seat_and_go(game):
    press(game, "1 2 go")
    game.sight(Draw("7", "spades", "unsafe"))
    assert_shows(game.pixels(), "Who failed?")
    with presses(game, 2):
        press(game, "2 go")
    assert (game.state.result.effect.name, books(game)) == ("Danger Close", ([7, 5, 6, 6], 7, 9))


@pytest.mark.parametrize(("start", "accept", "after"), [((), "go", (0, 1)), ((c.StartGame(),), "minus", (7, 9))])
def test_forgot_to_mark_who_failed_after_the_card(keys, start, accept, after):
    keys.execute(*start, *[c.PlaceBet(0), c.PlaceBet(1), c.Settle()] * len(start))
    keys.sight(Draw("7", "spades", "unsafe"))
    with presses(keys, 2):
        press(keys, "2 go")
    assert_shows(keys.pixels(), "amend", "7♠")
    press(keys, accept)
    assert (keys.state.result.failed, books(keys)[1:], keys.state.cards.bets) == (("Bo",), after, ())


@pytest.mark.parametrize(("answer", "name"), [("1", "Danger Close"), ("4", "Setback")])
def test_a_card_moved_across_is_asked_about(keys, answer, name):
    keys.tap(1)
    keys.sight(Draw("7", "spades", "safe"))
    keys.sight(Moved(Draw("7", "spades", "unsafe")))
    assert_shows(keys.pixels(), "Make it unsafe?")
    keys.tap(answer)
    assert keys.state.result.effect.name == name


def test_a_new_scene_with_its_stakes(game):
    game.execute(c.SetCount("stakes", 1))
    with presses(game, 3):
        press(game, "*go 1 go")
    assert (game.state.scene, game.state.stakes) == (2, 8)


@pytest.mark.parametrize(
    ("way", "count"), [("*go minus 2", "stakes"), ("*go minus 3", "dealer_stack"), ("*go 2 3", "")]
)
def test_set_any_count_up_to_30_in_five_presses(way, count):
    for value in range(31):
        keys = f"{way} {value // 8 + 1} {'*' * (value % 8 > 3)}{value % 4 + 1}"
        desk = Desk(FOUR, c.StartGame()).press(keys)
        state = desk.table.playing
        assert (getattr(state, count, state.seats[2].effort), len(keys.split()), len(desk.panel.layers)) == (
            value,
            5,
            1,
        )


def test_buy_in_with_a_warning_before_the_level_that_kills(game):
    game.execute(c.SetCount("effort", 0, 0))
    with presses(game, 2 + 3):
        press(game, "1 go 1 1 2")
    assert game.state.seats[0].injuries == (Injury(False, "arms", 2), Injury(False, "eyes", 1))
    game.execute(c.SetCount("effort", 0, 0))
    press(game, "1 go go 4 4 4")
    assert_shows(game.pixels(), "This kills Ana")
    press(game, "4 3")
    assert (game.state.seats[0].dead, game.state.seats[0].on_limb("airways"), books(game)[0][0]) == (False, 1, 6)


def test_a_paused_camera_has_its_sign_and_counts_nothing(cards):
    with presses(cards, 3):
        press(cards, "*go minus 1")
    cards.lay("7S", "unsafe")
    cards.advance(5)
    assert shows(cards.pixels(), icons.PAUSED)
    with presses(cards, 3):
        press(cards, "*go minus 1")
    cards.watch()
    assert cards.state.stakes == 0, "what was laid meanwhile does not count"
    cards.lay("2S", "unsafe")
    assert cards.state.stakes == 1


def test_a_released_campaign_keeps_its_limbs_and_can_start_a_game(box):
    stored = (ROOT / "tests" / "table" / "format-1" / "Harbour.stakelight").read_bytes()
    box.call(box.box.switch_campaign, box.call(box.box.campaigns.restore, stored, None))
    before = box.state
    box.execute(c.SwitchGame("cards"))
    state = box.post("/api/command", {"command": {"type": "start_game", "stack": 8}})["state"]
    assert ({seat["effort"] for seat in state["seats"]}, state["stakes"], state["dealer_stack"]) == ({6}, 8, 8)
    assert "head" in box.state.rules.cards.vital_limbs
    assert [seat.injuries for seat in box.state.seats] == [seat.injuries for seat in before.seats]


def test_a_failure_on_the_other_page_of_seats_is_named():
    desk = Desk((*FOUR, "Eve"), c.StartGame()).press("1 plus 1 go 1 go")
    assert_shows(desk.screen(), "Draw for Eve")
