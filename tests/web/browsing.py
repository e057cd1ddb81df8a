"""What a person does on a page."""

from playwright.sync_api import expect

from tests.waiting import wait_until


def press(scope, name):
    scope.get_by_role("button", name=name, exact=True).click()


def tab(page, name):
    page.get_by_role("link", name=name, exact=True).click()
    expect(page).to_have_title(f"{name} · Stakelight")


def group(page, name):
    return page.get_by_role("group", name=name, exact=True)


def until(page, condition):
    """Playwright handles the page's events only while it is being called."""
    return wait_until(lambda: page.wait_for_timeout(10) or condition())


def drag(page, handle, target, x, y):
    handle.hover()
    page.mouse.down()
    frame = target.bounding_box()
    page.mouse.move(frame["x"] + x * frame["width"], frame["y"] + y * frame["height"], steps=3)
    page.mouse.up()
