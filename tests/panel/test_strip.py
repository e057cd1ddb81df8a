"""What the players can read from the LEDs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from stakelight.core.game import plain
from stakelight.core.state import Settings, TableState
from stakelight.games import commands as c
from stakelight.games.cards.lights import STACK, STAKES
from stakelight.games.cards.rules import SeatMark
from stakelight.games.cards.state import Draft
from stakelight.panel import api, strip
from tests.panel.reading import ends, lit, red
from tools.gallery.desk import FOUR, Desk


def frame(length=30, reverse=False, **state):
    table = TableState(settings=state.pop("settings", Settings(brightness=100)), games={"cards": plain(state)})
    return api.lights(api.start(0), table, 0, length, reverse)


def luminance(colour):
    return 0.21 * colour[0] + 0.72 * colour[1] + 0.07 * colour[2]


def count(run, paint):
    """Read a run by the manual: a pale first LED means fives, and stripes mean too many."""
    if len(run) > 2 and run[0] == run[2] == paint.fifth != run[1]:
        return None
    return sum(5 if led == paint.fifth else 1 for led in run) if run and run[0] == paint.fifth else len(run)


def test_one_led_a_chip_from_each_end_with_every_fifth_paler():
    leds = frame(stakes=11, dealer_stack=6)
    assert lit(leds) == [*range(11), *range(24, 30)]
    assert [n for n in range(11) if leds[n] != leds[0]] == [4, 9]
    assert [n for n in range(24, 30) if leds[n] != leds[-1]] == [25]
    assert frame(reverse=True, stakes=11, dealer_stack=6) == leds[::-1]


def test_the_ends_differ_without_colour_vision():
    leds = frame(stakes=5, dealer_stack=5)
    assert min(map(luminance, leds[:5])) > 1.5 * max(map(luminance, leds[-5:]))


def test_brightness_scales_and_never_hides_a_chip():
    assert frame(stakes=1, settings=Settings(brightness=20))[0] == (51, 22, 0)
    assert ends(frame(stakes=5, dealer_stack=5, settings=Settings(brightness=1))) == (5, 5)


def test_chips_that_outnumber_the_leds_go_in_fives_and_then_in_stripes():
    assert frame(stakes=32)[:9] == (*[STAKES.fifth] * 6, *[STAKES.one] * 2, strip.OFF)
    leds = frame(stakes=999, dealer_stack=3)
    assert ends(leds) == (26, 3)
    assert count(leds[:26], STAKES) is None


@given(st.integers(0, 200), st.integers(0, 200), st.integers(16, 300), st.booleans())
def test_a_count_that_is_shown_is_right(stakes, stack, length, marked):
    leds = frame(length, stakes=stakes, dealer_stack=stack, draft=Draft((SeatMark(1),) * marked))
    assert len(leds) == length
    assert len(red(leds)) == marked
    if all(map(any, leds)):
        assert not (stakes and stack)
        return
    first, last = ends(leds)
    for run, paint, chips in ((leds[:first], STAKES, stakes), (leds[::-1][:last], STACK, stack)):
        read = count(run, paint)
        assert read == chips or (read is None and chips // 5 + chips % 5 > (length - 7) // 2)
    if stakes + stack + 1 + 5 * marked <= length:
        assert (first, last) == (stakes, stack)


@pytest.mark.parametrize("length", range(1, 16))
def test_a_tiny_strip_still_gets_its_frame(length):
    for stakes, stack in ((0, 0), (1, 1), (999, 0), (0, 999), (999, 999)):
        assert len(frame(length, stakes=stakes, dealer_stack=stack, draft=Draft((SeatMark(0),)))) == length
    assert len(frame(length, game="dice")) == length


def test_marked_seats_show_in_the_middle_in_seat_order():
    leds = Desk().press("1 4").lights()
    assert (lit(leds), red(leds)) == ([13, 14, 15, 16], [13, 16])


@pytest.mark.parametrize(("keys", "settled"), [("plus", 3), ("minus", 1)])
def test_a_moving_chip_is_animated_and_the_rest_hold_still(keys, settled):
    desk = Desk(FOUR, c.MoveChips(2, 1)).press(keys)
    frames, now = [], desk.now
    while now < desk.now + 1:
        frames.append(api.lights(desk.panel, desk.table.state, now, 30))
        now = api.next_change(desk.panel, desk.table.state, desk.status, now)
    assert len(set(frames)) > 10
    assert len({(leds[0], leds[-1]) for leds in frames}) == 1
    assert ends(frames[-1]) == (settled, 1)
    assert now == desk.now + desk.status.dim_after


def test_the_dice_game_shows_what_is_left_what_is_held_and_who_is_first():
    desk = Desk(FOUR, c.MoveChips(9, 9), c.SwitchGame("dice"), c.Roll(0, 0, faces=(1, 1, 1)))
    assert lit(desk.lights()) == [0, 1, 2, 12, 13, 14]
    assert lit(desk.press("4").lights()) == [0, 1, 14, 15, 16]
    fresh = desk.press("go").lights()
    assert lit(fresh) == [14, 15, 16, 28, 29]
    assert luminance(desk.press("*plus").lights()[-1]) > 2 * luminance(fresh[-1])
    assert red(desk.send(c.Roll(1, 0, faces=(8, 6, 6))).lights()) == [0, 2, 4]
