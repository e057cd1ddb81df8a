"""Photographs the phone page and the table view in Chromium, and writes docs/images/phone.png.

Run it as `python -m tools.phone_picture`.
"""

import io
import sys
from collections.abc import Iterator

from PIL import Image
from playwright.sync_api import Browser, expect

from tools.browser import chromium, find_chromium
from tools.driving import ROOT, SimProcess, scratch

TARGET = ROOT / "docs" / "images" / "phone.png"
WIDTH, HEIGHT, GAP = 360, 720, 16


def main() -> None:
    path = find_chromium() or sys.exit("This needs Chromium on PATH: sudo apt install chromium")
    with scratch() as folder, SimProcess(folder) as box, chromium(path) as browser:
        pictures = list(_evening(box, browser))
    sheet = Image.new("RGB", (len(pictures) * (WIDTH + GAP) + GAP, HEIGHT + 2 * GAP), (59, 53, 46))
    for number, picture in enumerate(pictures):
        sheet.paste(Image.open(io.BytesIO(picture)), (GAP + number * (WIDTH + GAP), GAP))
    TARGET.parent.mkdir(exist_ok=True)
    sheet.save(TARGET, optimize=True)
    print(f"{TARGET.relative_to(ROOT)}: {TARGET.stat().st_size:,} bytes")


def _evening(box: SimProcess, browser: Browser) -> Iterator[bytes]:
    """Play one action of a game that is under way, with a picture of each step."""
    page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, reduced_motion="reduce")

    def order(kind: str, **fields: object) -> None:
        box.post("/api/command", command={"type": kind, **fields})

    def picture(address: str, ready: str) -> bytes:
        page.goto(f"http://127.0.0.1:{box.port}/{address}")
        expect(page.locator(ready).first).to_be_visible(timeout=60_000)
        return page.screenshot()

    box.box.ask("/api/party", (ROOT / "examples" / "party.toml").read_bytes())
    box.post("/api/campaigns/rename", name="Harbour Nights")
    order("start_game", name="The blockade")
    order("set_count", count="dealer_stack", value=6)
    order("start_scene")
    for seat, limb in ((0, "arms"), (0, "guts"), (0, "guts"), (0, "cranium"), (1, "legs"), *[(1, "hands")] * 3):
        order("injure", seat=seat, limb=limb)
    for seat, chips in ((0, 2), (1, 3), (3, 1)):
        order("place_bet", seat=seat, chips=chips)
    yield picture("phone#play", ".bets")
    order("toggle_failed", seat=0)
    box.post("/api/sim/deal", card="QH", half="safe")
    yield picture("phone#play", ".face")
    page.get_by_role("button", name="Go on").dispatch_event("click")
    yield picture("phone#play", ".brief")
    yield picture("phone#camera", ".read")
    yield picture("table", ".face")


if __name__ == "__main__":
    main()
