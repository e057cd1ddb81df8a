"""Photographs the phone page and the table view in Chromium, and writes docs/images/phone.png.

Run it as `python -m tools.phone_picture`.
"""

import io
import sys

from PIL import Image
from playwright.sync_api import expect

from tools.browser import chromium, find_chromium
from tools.driving import ROOT, SimProcess, scratch

TARGET = ROOT / "docs" / "images" / "phone.png"
WIDTH, HEIGHT, GAP = 360, 720, 16
# Each page, and what shows that it is ready.
PAGES = {"phone#play": ".face", "phone#odds": "caption", "phone#camera": ".read", "table": ".face"}


def main() -> None:
    path = find_chromium() or sys.exit("This needs Chromium on PATH: sudo apt install chromium")
    sheet = Image.new("RGB", (len(PAGES) * (WIDTH + GAP) + GAP, HEIGHT + 2 * GAP), (59, 53, 46))
    with scratch() as folder, SimProcess(folder) as box, chromium(path) as browser:
        box.box.ask("/api/party", (ROOT / "examples" / "party.toml").read_bytes())
        box.post("/api/campaigns/rename", name="Harbour Nights")
        box.post("/api/command", command={"type": "move_chips", "stakes": 7, "dealer_stack": 2})
        box.post("/api/command", command={"type": "set_marks", "marks": [{"seat": 0}, {"seat": 2}]})
        box.post("/api/sim/deal", card="QH", half="unsafe")
        for number, (address, ready) in enumerate(PAGES.items()):
            page = browser.new_page(viewport={"width": WIDTH, "height": HEIGHT}, reduced_motion="reduce")
            page.goto(f"http://127.0.0.1:{box.port}/{address}")
            expect(page.locator(ready).first).to_be_visible(timeout=60_000)
            sheet.paste(Image.open(io.BytesIO(page.screenshot())), (GAP + number * (WIDTH + GAP), GAP))
    TARGET.parent.mkdir(exist_ok=True)
    sheet.save(TARGET, optimize=True)
    print(f"{TARGET.relative_to(ROOT)}: {TARGET.stat().st_size:,} bytes")


if __name__ == "__main__":
    main()
