import pytest

from tests.needs import need
from tests.web.clients import Client, Trust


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
    need(path, "chromium")
    expect.set_options(timeout=30_000)
    with chromium(path) as started:
        yield started


@pytest.fixture
def visit(browser):
    """Open a page in a browser of its own. A script error, a dialog or anything the policy blocks fails the test."""
    contexts, faults = [], []

    def open_page(box, path="", width=360, height=740):
        contexts.append(browser.new_context(viewport={"width": width, "height": height}, reduced_motion="reduce"))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("dialog", lambda dialog: (faults.append("a dialog opened"), dialog.dismiss()))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(box_url) or faults.append(f"asked for {sent.url}"))
        box_url = box.url
        page.goto(box_url + path)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not faults
