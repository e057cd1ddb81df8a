"""A double tap does one thing, whatever has come under the finger by its second half."""

import pytest
from playwright.sync_api import expect

from stakelight.games import commands as c
from tests.web.browsing import button, middle, press

UNDER_THE_FINGER = """([control, x, y]) => {
  const {left, top} = control.getBoundingClientRect();
  control.style.cssText = `position: relative; z-index: 9; left: ${x - left - 20}px; top: ${y - top - 20}px`;
}"""


def tap(page, place, after_ms, device="touch"):
    page.evaluate("(gap) => window.tapGap = gap", after_ms)
    page.touchscreen.tap(*place) if device == "touch" else page.mouse.click(*place)
    page.evaluate("delete window.tapGap")


@pytest.mark.parametrize("device", ["touch", "mouse"])
def test_the_second_tap_does_not_reach_what_has_moved_under_it(box, visit, device):
    box.execute(c.SwitchGame("dice"), c.Roll(0, dice=(8,), faces=(1,)))
    page = visit(box, "phone", touch=True)
    place = middle(button(page, "Hold 1 boon"))
    tap(page, place, 1000, device)
    expect(page.get_by_role("heading", name="Held boons")).to_be_visible()
    for name in ("Next round", "Shift Tempo", "Undo"):
        control = page.get_by_role("button", name=name)
        page.evaluate(UNDER_THE_FINGER, [control.element_handle(), *place])
        tap(page, place, 60, device)
        control.evaluate("(control) => control.style.cssText = ''")
    with page.expect_response("**/api/command"):
        press(page, "Players")
    assert (box.state.round, box.state.seats[0].held, box.state.initiative) == (1, (1,), "players")


def test_a_double_tap_skips_no_round_and_a_slower_pair_is_two_taps(box, visit):
    box.execute(c.SwitchGame("dice"))
    page = visit(box, "phone", touch=True)
    place = middle(button(page, "Next round"))
    tap(page, place, 1000)
    expect(page.locator("#top")).to_contain_text("round 2")
    tap(page, place, 180)
    with page.expect_response("**/api/command"):
        button(page, "Players").press("Enter")
    assert box.state.round == 2
    tap(page, place, 500)
    expect(page.locator("#top")).to_contain_text("round 3")


def test_chips_are_counted_as_fast_as_they_are_tapped(box, visit):
    page = visit(box, "phone", touch=True)
    place = middle(button(page, "Stakes: one more"))
    for _ in range(3):
        tap(page, place, 180)
    expect(page.locator(".stakes b")).to_have_text("3")


def test_a_control_that_changes_while_the_finger_is_down_is_not_pressed(box, visit):
    box.execute(c.SwitchGame("dice"), c.Roll(0, dice=(8,), faces=(1,)))
    page = visit(box, "phone")
    page.get_by_role("button", name="Heavy Hit").hover()
    page.mouse.down()
    box.execute(c.FinishRoll(), c.Roll(1, dice=(8,), faces=(8,)))
    glancing = page.get_by_role("button", name="Glancing Blow")
    glancing.hover()  # the very element that was Heavy Hit
    page.mouse.up()
    with page.expect_response("**/api/command"):
        press(page, "Players")
    assert box.state.roll.spent == ()
