import pytest

from tests.needs import need
from tests.web.clients import Client, Trust

# What iOS 15.0 lacks is taken from every page that is tested, so that no script comes to need it.
OLD_SAFARI = """
delete AbortSignal.timeout; delete AbortSignal.any; delete Object.hasOwn; delete Object.groupBy;
delete window.structuredClone; delete String.prototype.at;
for (const name of ["at", "findLast", "findLastIndex", "toSorted", "toReversed", "with"]) delete Array.prototype[name];
"""
# The test says how far apart its taps are, whatever the machine's speed: a second, unless it sets `tapGap`.
TAP_CLOCK = """{
  let now = 0;
  addEventListener("pointerdown", () => (now += window.tapGap ?? 1000), true);
  Object.defineProperty(Event.prototype, "timeStamp", {get: () => now});
}"""


@pytest.fixture
def machine(box):
    """A client on the machine itself."""
    return Client(box)


@pytest.fixture
def trust():
    return Trust()


@pytest.fixture
def home(make_box, trust):
    """A box with its network on, whose clients all count as phones. It still listens on loopback alone."""
    box = make_box(is_local=trust, config={"web": {"network": True, "hosts": ["Table.Example:8420"]}})
    trust.local = False
    return box


# Not for the session: while Playwright is up it holds this thread's event loop, and asyncio.run fails in other tests.
@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import expect

    from tools.browser import chromium, find_chromium

    path = find_chromium()
    need(path, "chromium-headless-shell")
    expect.set_options(timeout=30_000)
    with chromium(path) as started:
        yield started


@pytest.fixture
def visit(browser):
    """Open a page in a browser of its own. A script error, a dialog or anything the policy blocks fails the test.

    A test that provokes one checks it in `visit.faults`, and then clears that.
    """
    contexts, faults = [], []

    def open_page(box, path="", width=360, height=740, *, touch=False, script=""):
        size = {"width": width, "height": height}
        contexts.append(browser.new_context(viewport=size, reduced_motion="reduce", has_touch=touch))
        contexts[-1].add_init_script(OLD_SAFARI + TAP_CLOCK + script)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append("a dialog opened"), dialog.dismiss()))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(box_url) or faults.append(f"asked for {sent.url}"))
        box_url = box.url
        page.goto(box_url + path)
        return page

    open_page.faults = faults
    yield open_page
    for context in contexts:
        context.close()
    assert not faults
