"""The Camera tab's frame and buttons."""

import pytest
from playwright.sync_api import expect

from stakelight.games import commands as c
from stakelight.games.open.commands import CorrectCard, SetTray
from stakelight.games.open.state import PlainCard
from stakelight.vision.cards.events import Draw
from tests.web.browsing import button, drag, middle, press, until

WHOLE = (0, 0, 1, 1)


def area(box):
    return box.state.settings.tray_area


def test_undo_takes_back_the_drag_and_not_the_game(make_box, visit):
    box = make_box(camera=True)
    box.tap("plus")
    page = visit(box, "phone#camera")
    expect(button(page, "Undo")).to_be_disabled()
    drag(page, page.get_by_role("button", name="Top left corner"), page.locator("#feed"), 0.4, 0.5)
    dragged = until(page, lambda: area(box) != WHOLE and area(box))
    expect(page.locator(".undoes")).to_have_text("Undo takes back: Moved the frame.")
    press(page, "Undo")
    until(page, lambda: area(box) == WHOLE)
    press(page, "Redo")
    until(page, lambda: area(box) == dragged)
    expect(button(page, "Undo")).to_be_enabled()
    box.execute(c.ChangeSettings(tray_rotation=180))
    expect(button(page, "Undo")).to_be_disabled()
    assert box.state.stakes == 1


def test_the_frame_shrinks_to_the_smallest_that_the_box_takes_and_can_then_be_moved_and_grown(make_box, visit):
    box = make_box(camera=True)
    box.execute(c.ChangeSettings(tray_area=(0.2, 0.2, 1, 1)))
    page = visit(box, "phone#camera", width=320)
    feed = page.locator("#feed")
    drag(page, page.get_by_role("button", name="Bottom right corner"), feed, 0, 0)
    until(page, lambda: area(box) == (0.2, 0.2, 0.25, 0.25))

    drag(page, page.get_by_role("button", name="The whole frame"), feed, 0.5, 0.5)
    until(page, lambda: area(box) == pytest.approx((0.475, 0.475, 0.525, 0.525), abs=0.01))
    x, y = middle(page.get_by_role("button", name="The whole frame"))
    page.mouse.move(x + 30, y + 24)
    page.mouse.down()
    page.mouse.move(x + 300, y + 300)
    page.mouse.up()
    until(page, lambda: area(box) == pytest.approx((0.475, 0.475, 1, 1), abs=0.01))


def test_rotate_stays_under_the_finger_and_the_turned_picture_fits(make_box, visit):
    box = make_box(camera=True)
    page = visit(box, "phone#camera", width=320, height=568)
    rotate, feed = page.get_by_role("button", name="Rotate"), page.locator("#feed")
    place = middle(rotate)
    rotate.click()
    frame = until(page, lambda: (frame := feed.bounding_box())["height"] > frame["width"] and frame)
    assert rotate.bounding_box()["y"] < place[1] < frame["y"]
    assert frame["y"] + frame["height"] <= page.locator("#tabs").bounding_box()["y"]


def test_the_smallest_frame_is_enlarged_by_the_very_corner_that_shows(make_box, visit):
    box = make_box(camera=True)
    box.execute(c.ChangeSettings(tray_area=(0.5, 0.5, 0.55, 0.55)))
    page = visit(box, "phone#camera", width=320)
    expect(page.locator(".area")).to_be_visible()
    frame = page.locator(".area").bounding_box()
    page.mouse.move(frame["x"] + frame["width"] - 1, frame["y"] + frame["height"] - 1)
    page.mouse.down()
    page.mouse.move(frame["x"] + 300, frame["y"] + 300)
    page.mouse.up()
    assert until(page, lambda: area(box)[2] == 1 and area(box)) == (0.5, 0.5, 1, 1)


def test_the_lanes_names_cover_no_card_and_a_cards_tag_stays_in_its_lane(make_box, visit):
    box = make_box(camera=True)
    box.execute(c.ChangeSettings(tray_layout="lanes"))
    box.watch()
    box.deal(2, "7S")
    page = visit(box, "phone#camera")
    expect(page.locator("#feed .read")).to_contain_text("7")
    places = (page.locator(".half").nth(2), page.locator("#feed .read"), page.get_by_text("Seat 2", exact=True))
    lane, tag, name = (place.bounding_box() for place in places)
    for inside in (tag, name):
        assert lane["x"] <= inside["x"] < inside["x"] + inside["width"] <= lane["x"] + lane["width"]
    assert name["y"] + name["height"] <= lane["y"]


def test_taught_looks_can_be_forgotten_and_brought_back(make_box, visit):
    box = make_box(camera=True)
    box.execute(c.SwitchGame("open"), SetTray("cards"))
    box.sight(Draw("6", "clubs", "left", 2, "model:nine"))
    box.execute(CorrectCard(PlainCard("9", "clubs")))
    page = visit(box, "phone#camera")
    expect(button(page, "Forget looks (1)")).to_be_visible()
    press(page, "Forget looks (1)")
    until(page, lambda: not box.box.drivers.watcher.lessons)
    expect(button(page, "Forget looks (1)")).to_have_count(0)
    press(page, "Undo")
    expect(button(page, "Forget looks (1)")).to_be_visible()
