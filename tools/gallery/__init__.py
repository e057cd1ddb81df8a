"""Draws every screen and the strip's forms into docs/screens/, and writes docs/screens.md.

Run it as `python -m tools.gallery`. Each picture is reached by pressing keys on a table in memory.
"""

from pathlib import Path

from PIL import Image, ImageDraw

from stakelight.panel.status import Colour
from tools.gallery.card_scenes import cards, injuries, questions
from tools.gallery.dice_scenes import dice, throws
from tools.gallery.game_scenes import game, scenes
from tools.gallery.lane_scenes import lanes
from tools.gallery.open_scenes import open_game, open_strips
from tools.gallery.shared_scenes import limits, menus, strips

DOCS = Path(__file__).resolve().parents[2] / "docs"
SECTIONS = {
    "Cards": cards,
    "A game of cards": game,
    "Lanes": lanes,
    "Scenes, downtime and endings": scenes,
    "Questions": questions,
    "Injuries and lost opportunities": injuries,
    "Dice": dice,
    "Thrown dice": throws,
    "The open game": open_game,
    "The menu": menus,
    "At the limits": limits,
}


def _framed(screen: Image.Image) -> Image.Image:
    image = Image.new("1", (screen.width + 6, screen.height + 6))
    image.paste(screen, (3, 3))
    return image.resize((image.width * 2, image.height * 2), Image.Resampling.NEAREST)


def _lit(leds: tuple[Colour, ...]) -> Image.Image:
    image = Image.new("RGB", (20 * len(leds) + 4, 24), (16, 16, 16))
    for number, led in enumerate(leds):
        # An LED's light is proportional to its value, and a picture's is not.
        seen = tuple(round(255 * (channel / 255) ** 0.45) for channel in led)
        ImageDraw.Draw(image).rounded_rectangle((20 * number + 4, 4, 20 * number + 19, 19), 3, seen, (60, 60, 60))
    return image


def build() -> tuple[str, dict[str, Image.Image]]:
    """The page, and its pictures by their paths in docs/."""
    pictures: dict[str, Image.Image] = {}

    def show(section: str, caption: str, image: Image.Image) -> str:
        words = "".join(letter for letter in caption.lower() if letter.isalnum() or letter in " -").split()
        path = f"screens/{section}-{'-'.join(words)}.png"
        pictures[path] = image
        return f"![{caption}]({path})"

    page = ["# Screens", "", "Every screen at twice its size. `make gallery` draws them with the box's own code."]
    for title, section in SECTIONS.items():
        cells = [f"{show(section.__name__, name, _framed(desk.screen()))}<br>{name}" for name, desk in section()]
        cells += [""] * (-len(cells) % 3)
        page += ["", f"## {title}", "", "| | | |", "|---|---|---|"]
        page += [f"| {' | '.join(cells[start : start + 3])} |" for start in range(0, len(cells), 3)]
    page += ["", "## The strip", "", "| 30 LEDs | Meaning |", "|---|---|"]
    page += [f"| {show('strip', name, _lit(desk.lights()))} | {name} |" for name, desk in (*strips(), *open_strips())]
    return "\n".join(page) + "\n", pictures


def main() -> None:
    page, pictures = build()
    (DOCS / "screens").mkdir(exist_ok=True)
    for old in (DOCS / "screens").glob("*.png"):
        old.unlink()
    for path, image in pictures.items():
        image.save(DOCS / path, optimize=True)
    (DOCS / "screens.md").write_text(page, encoding="utf-8")
