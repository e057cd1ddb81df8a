"""Films the simulator page in Chromium, and writes docs/images/simulator.gif for the README.

Run it as `python -m tools.animation` on a quiet machine: it records in real time, and the cards are really read.
"""

import base64
import io
import itertools
import sys
from typing import Any

from PIL import Image
from playwright.sync_api import Page, expect

from tools.browser import chromium, find_chromium
from tools.driving import ROOT, SimProcess, scratch

TARGET = ROOT / "docs" / "images" / "simulator.gif"
MOST_BYTES = 1_000_000
SCALE = 0.75  # the page gives each OLED pixel four, so here it has exactly three
MARGIN = 24
FRAME_SECONDS = 0.08
LAST_FRAME_SECONDS = 2.5
COLOURS = 255  # the last is for what has not changed

Shot = tuple[float, Image.Image]


def play(page: Page, box: SimProcess) -> None:
    def press(name: str) -> None:
        page.get_by_role("button", name=name, exact=True).click(delay=90)
        page.wait_for_timeout(550)

    def deal(card: str, lane: int | str, face_down: bool = False) -> None:
        box.post("/api/sim/deal", card=card, lane=lane, face_down=face_down)

    def until(words: str) -> None:
        expect(page.locator("#caption")).to_contain_text(words, timeout=30_000)
        page.wait_for_timeout(2200)

    page.wait_for_timeout(500)
    press("1")
    press("1")
    for card, lane in (("KS", 1), ("9C", 3), ("6H", "dealer"), ("QD", 1), ("7H", 3), ("AD", "dealer"), ("8S", 3)):
        deal(card, lane, face_down=card == "6H")
    box.post("/api/sim/reveal")
    until("The dealer has 17")
    box.post("/api/sim/deal", card="4C", half="unsafe")
    until("Lost Progress")


def film(page: Page, box: SimProcess) -> list[Shot]:
    """Each picture that the browser drew, with its time, cut down to the box and the tray."""
    page.goto(f"http://127.0.0.1:{box.port}/")
    box.box.ask("/api/party", (ROOT / "examples" / "party.toml").read_bytes())
    for command in ({"type": "change_settings", "tray_layout": "lanes"}, {"type": "start_game"}):
        box.post("/api/command", command=command)
    expect(page.locator("#feed canvas")).to_have_attribute("width", "1280", timeout=60_000)
    page.evaluate("document.body.style.backgroundImage = 'none'")  # a faint gradient turns to bands in a GIF
    stage = page.locator("#stage").bounding_box()
    if stage is None:
        raise RuntimeError("the page shows no box")
    left, top = round(stage["x"]) - MARGIN, round(stage["y"]) - MARGIN // 2
    area = (left, top, left + round(stage["width"]) + 2 * MARGIN, top + round(stage["height"]) + MARGIN + 4)

    frames: list[dict[str, Any]] = []
    browser = page.context.new_cdp_session(page)

    def keep(frame: dict[str, Any]) -> None:
        frames.append(frame)
        browser.send("Page.screencastFrameAck", {"sessionId": frame["sessionId"]})

    browser.on("Page.screencastFrame", keep)
    browser.send("Page.startScreencast", {"format": "png"})
    play(page, box)
    browser.remove_listener("Page.screencastFrame", keep)
    browser.send("Page.stopScreencast")

    shots: list[Shot] = []
    for frame in frames:
        picture = Image.open(io.BytesIO(base64.b64decode(frame["data"]))).convert("RGB").crop(area)
        picture = picture.resize((round(picture.width * SCALE), round(picture.height * SCALE)), Image.Resampling.BOX)
        when = frame["metadata"]["timestamp"]
        if shots and when - shots[-1][0] < FRAME_SECONDS:
            when = shots.pop()[0]
        shots.append((when, picture))
    return shots


def encode(shots: list[Shot]) -> bytes:
    """One palette and no dithering, so that what has not moved is not stored again."""
    samples = [picture for _, picture in shots[:: max(1, len(shots) // 8)]] + [shots[-1][1]]
    width, height = samples[0].size
    sheet = Image.new("RGB", (width, height * len(samples)))
    for number, picture in enumerate(samples):
        sheet.paste(picture, (0, number * height))
    palette = sheet.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (picture.quantize(palette=palette, dither=Image.Dither.NONE) for _, picture in shots)
    times = [when for when, _ in shots] + [shots[-1][0] + LAST_FRAME_SECONDS]
    durations = [round((after - before) * 1000) for before, after in itertools.pairwise(times)]
    file = io.BytesIO()
    first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0, optimize=True)
    return file.getvalue()


def main() -> None:
    path = find_chromium() or sys.exit("This needs Chromium on PATH: sudo apt install chromium")
    with scratch() as folder, SimProcess(folder) as box, chromium(path) as browser:
        shots = film(browser.new_page(viewport={"width": 1240, "height": 700}), box)
    data = encode(shots)
    if len(data) > MOST_BYTES:
        sys.exit(f"The animation came to {len(data):,} bytes, over {MOST_BYTES:,}. Lower COLOURS or shorten play().")
    TARGET.parent.mkdir(exist_ok=True)
    TARGET.write_bytes(data)
    print(f"{TARGET.relative_to(ROOT)}: {len(data):,} bytes, {shots[-1][0] - shots[0][0] + LAST_FRAME_SECONDS:.0f} s")


if __name__ == "__main__":
    main()
