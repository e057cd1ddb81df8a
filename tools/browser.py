"""Start the machine's own Chromium for Playwright, which then needs no download of its own."""

import contextlib
import shutil
from collections.abc import Iterator

from playwright.sync_api import Browser, sync_playwright

# The shell is the same engine with no window around it, and opens a page for half the work.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
# Left alone, Chromium calls home as it starts.
QUIET = (
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--no-proxy-server"),
    *("--disable-background-networking", "--disable-component-update", "--disable-sync"),
)


def find_chromium() -> str | None:
    return next(filter(None, map(shutil.which, NAMES)), None)


@contextlib.contextmanager
def chromium(path: str, *flags: str) -> Iterator[Browser]:
    with sync_playwright() as driver, driver.chromium.launch(executable_path=path, args=QUIET + flags) as browser:
        yield browser
