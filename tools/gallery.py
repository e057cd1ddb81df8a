"""Draws every screen and the strip's forms into docs/screens/, and writes docs/screens.md.

Run it as `python -m tools.gallery`. Each picture is reached by pressing keys on a table in memory.
"""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import cast

from PIL import Image, ImageDraw

from device.games import commands as c
from device.games.cards.rules import CardRules, Complication
from device.games.cards.state import Mark
from device.games.dice.rules import DiceRules
from device.games.dice.state import Pool
from device.panel import api
from device.panel.state import Step
from device.panel.status import Button, Colour, Pairing, StartHotspot, StartPairing, Status
from device.table.errors import Refused
from device.table.house import HouseRules
from device.table.journal import MemoryJournal
from device.table.state import Character
from device.table.table import Table
from device.vision.cards.events import Ask, CardSighting, Draw, Present
from device.wifi import Credentials, WifiState

DOCS = Path(__file__).resolve().parent.parent / "docs"
POOLS = (Pool("Sword", (8, 6, 6), 2), Pool("Bow", (8, 10)), Pool("", (12, 4)))
FOUR = ("Ana", "Bo", "Cy", "Zoë")
EIGHT = ("Éloïse de Montmorency", "Жанна", "Maximilian", "Łukasz", "Þórður", "Nguyễn Văn An", "Wilhelmina", "Ørjan")
FIRE = Complication(
    "The Whole Warehouse Catches Fire", 2, "clubs", 2, 0, 1, 1, 0, 0, 1, note="Smoke hides the way out."
)
HOUSE = HouseRules(
    "Harbour nights",
    CardRules(complications=(FIRE, Complication("Alarm", stakes=2))),
    DiceRules(success_at_least=5),
)
SPADE, HEART = Draw("K", "spades", "unsafe"), Draw("7", "hearts", "safe")


class Desk:
    """A panel and a table with nothing around them: no threads, no disk, and a clock that moves when told."""

    def __init__(self, names: tuple[str, ...] = FOUR, *commands: c.Command) -> None:
        self.journal = MemoryJournal()
        self.table = Table(self.journal, rng=Random(0))
        self.table.execute(c.SetParty(tuple(Character(name, pools=POOLS) for name in names)))
        for command in commands:
            self.table.execute(command)
        self.now = 0.0
        self.panel = api.start(self.now)
        self.status = Status(campaign="Saltmarsh", campaigns=("Saltmarsh", "The Long Winter"))

    def press(self, keys: str) -> "Desk":
        """Press keys in turn. A star holds one: `1 2 *go`."""
        for key in keys.split():
            self.now += 1
            button = cast(Button, key.lstrip("*"))
            self._take(api.press(self.panel, self.table.state, self.status, button, key != button, self.now))
        return self

    def see(self, sighting: CardSighting) -> "Desk":
        self.now += 1
        return self._take(api.sight(self.panel, self.table.state, self.status, sighting, self.now))

    def send(self, command: c.Command) -> "Desk":
        self.now += 1
        return self._take(Step(api.settled(self.panel, self.table.state, self.status, self.now), command))

    def wait(self, seconds: float = api.TOAST_SECONDS) -> "Desk":
        self.now += seconds
        return self

    def screen(self) -> Image.Image:
        return api.screen(self.panel, self.table.state, self.status, self.now)

    def lights(self, count: int = 30) -> tuple[Colour, ...]:
        return api.lights(self.panel, self.table.state, self.now + api.ANIMATION_SECONDS, count)

    def _take(self, step: Step) -> "Desk":
        before, panel = self.table.state, step.panel
        try:
            if step.command:
                event = self.table.run(step.command)
                panel = api.changed(panel, before, self.table.state, step.command, self.now, event)
        except Refused as error:
            self.panel = api.notify(self.panel, str(error), self.now)
            return self
        self.panel = panel
        if isinstance(step.request, StartPairing):
            offer = Pairing(step.request.role, "480912", "HTTP://192.168.1.20:8420/P/480912", "192.168.1.20:8420")
            self.status = replace(self.status, pairing=offer)
        if isinstance(step.request, StartHotspot):
            self.status = replace(self.status, wifi=WifiState("hotspot", Credentials("Stakelight 42", "k7mw3qgxa9pd")))
        return self


Scenes = Iterator[tuple[str, Desk]]


def cards() -> Scenes:
    yield "A new table", Desk()
    yield "Two failed", Desk().press("1 3")
    yield "Injuries", Desk().press("1 3").see(Draw("9", "hearts", "unsafe"))
    yield "A chip", Desk().see(SPADE)
    yield "A lost opportunity", Desk().press("2").see(Draw("A", "clubs", "safe"))
    yield "No effect", Desk().see(Draw("4", "hearts", "unsafe"))
    yield "A joker", Desk().press("2").see(Draw("JOKER", None, "safe"))
    yield "A card waits", Desk().see(HEART)
    yield "A newer card replaces it", Desk().see(HEART).see(Draw("10", "diamonds", "safe"))
    yield "Reopened by UNDO", Desk().see(SPADE).press("undo 4")
    yield "Discarded by a second UNDO", Desk().see(SPADE).press("undo undo")
    yield "Change suit or half", Desk().see(SPADE).press("undo *go 2")
    yield "A seat's outcome", Desk().press("*2")
    yield "With a position", Desk().press("*2 plus")
    yield "Mixed positions", Desk().press("*1 minus 1 *2 plus 2 *4 3")
    yield "No card due", Desk().press("*1 minus 2 *2 3")
    yield "A card when none is due", Desk().press("*1 minus 2").see(SPADE)
    yield "Entered positions win", Desk().press("*1 minus 1").see(SPADE)
    yield "Draw or pick", Desk().press("1 go")
    yield "A drawn suit", Desk().press("1 go 1")
    yield "The dealer's pick", Desk().press("1 go 4")


def questions() -> Scenes:
    yield "Unreadable", Desk().see(Ask("unreadable", "unsafe", cause="glare"))
    yield "On the line", Desk().see(Ask("on the line", None, (SPADE,)))
    yield "The same card", Desk().see(Ask("same card", "unsafe", (SPADE,)))
    yield "Two cards", Desk().see(Ask("two cards", "unsafe", (SPADE, Draw("10", "clubs", "unsafe"))))
    yield "With a menu open", Desk().press("*go").see(SPADE)
    yield "In the tray at start-up", Desk().see(Present((SPADE,)))
    yield "Taking it", Desk().see(Present((SPADE,))).press("go")


def injuries() -> Scenes:
    def hurt() -> Desk:
        return Desk().press("1").see(Draw("2", "diamonds", "unsafe")).press("1").see(HEART).press("*go 3")

    yield "The party", hurt()
    yield "Place a level", hurt().press("1 2")
    yield "One character", hurt().press("1 2 1 4")
    yield "Heal", hurt().press("1 2 1 4 2")
    yield "Injure by hand", hurt().press("1 2 1 4 3")
    yield "Lost opportunities", Desk().press("2 3").see(Draw("A", "clubs", "safe")).press("*go 4")


def dice() -> Scenes:
    def desk() -> Desk:
        return Desk(FOUR, c.SwitchGame("dice"))

    def rolled(*faces: int) -> Desk:
        return desk().send(c.Roll(0, 0, faces=faces))

    yield "A new round", desk()
    yield "Saved pools", desk().press("1")
    yield "Build a pool", desk().press("1 plus 3 2 2")
    yield "Its options", desk().press("1 plus 3 2 2 minus 1")
    yield "Save over a pool", desk().press("1 plus 4 plus 4 1 4")
    yield "Key in real dice", desk().press("1 minus 1 2 1")
    yield "Boons to spend", desk().send(c.Roll(0, 0, faces=(2, 1, 6), experience=True))
    yield "Complications to settle", rolled(8, 5, 3)
    yield "Pick a location", rolled(2, 1, 3).press("2")
    yield "All spent", rolled(2, 1, 1).press("1 3 4")
    yield "Boons held", rolled(2, 1, 3).press("go")
    yield "Their last round", rolled(2, 1, 3).press("go *plus").wait()
    yield "Spend a held boon", rolled(2, 1, 3).press("go *1")
    yield "Held boons on a new roll", rolled(2, 3, 3).press("go").send(c.Roll(0, 1, faces=(1, 5)))
    yield "They expire", rolled(2, 1, 3).press("go *plus *plus")


def menus() -> Scenes:
    yield "In the card game", Desk().press("*go")
    yield "In the dice game", Desk(FOUR, c.SwitchGame("dice")).press("*go")
    yield "Second page", Desk().press("*go go")
    yield "Third page", Desk().press("*go go go")
    yield "Seats", Desk(FOUR[:3], c.SetAway(1, True)).press("*go go 2")
    yield "One seat", Desk(FOUR, c.SwitchGame("dice")).press("*go go 2 1")
    yield "Delete a pool", Desk(FOUR, c.SwitchGame("dice")).press("*go go 2 1 3")
    yield "Rules are proposed", Desk().send(c.ProposeRules(HOUSE))
    yield "Accept or reject", Desk(FOUR, c.ProposeRules(HOUSE)).press("*go go 3")
    yield "Campaigns", Desk().press("*go go 4")
    yield "A new campaign", Desk().press("*go go 4 1")
    yield "Brightness", Desk().press("*go minus 1")
    yield "The tray", Desk().press("*go minus 2 1")
    yield "Phones", Desk().press("*go minus 3")
    yield "Pairing", Desk().press("*go minus 3 2")
    yield "Forget phones", Desk().press("*go minus 3 4")
    yield "The hotspot", Desk().press("*go minus 3 go 1")
    yield "While the hotspot is on", Desk().press("*go minus 3 go 1 undo")
    yield "Shut down", Desk().press("*go minus 4")
    yield "Shutting down", Desk().press("*go minus 4 1")


def limits() -> Scenes:
    def crowd(*commands: c.Command) -> Desk:
        return Desk(EIGHT, c.ProposeRules(HOUSE), c.AcceptRules(), c.MoveChips(128, 999), *commands)

    def troubled(desk: Desk) -> Desk:
        desk.status = replace(desk.status, camera=False, strip=False, unsaved=True)
        return desk

    def pool(sides: tuple[int, ...]) -> Desk:
        return crowd(c.SwitchGame("dice")).send(c.Roll(0, dice=sides, texture="rampant"))

    yield "No camera, no strip, unsaved", troubled(crowd())
    yield "Eight players", crowd().press("1 2 go 1 4").see(Draw("10", "diamonds", "unsafe"))
    yield (
        "Their second page",
        crowd(c.SetAway(6, True), c.SetMarks((Mark(0), Mark(5, "critical", "unsafe")))).press("go"),
    )
    yield "A long house entry", crowd().press("2").see(Draw("Q", "clubs", "unsafe"))
    yield "Four seconds later", crowd().press("2").see(Draw("Q", "clubs", "unsafe")).wait(api.TURN_SECONDS)
    yield (
        "Five dice with a threshold",
        crowd(c.SwitchGame("dice")).send(
            c.Roll(1, dice=(4, 4, 100, 20, 8), faces=(1, 4, 100, 11, 5), texture="rampant")
        ),
    )
    yield "Ten dice", pool((4, 4, 6, 6, 8, 8, 10, 12, 20, 100))
    yield "Twenty dice", Desk(FOUR, c.SwitchGame("dice")).send(c.Roll(0, dice=(8, 6, 6, 10) * 5))
    yield "Twenty dice with a threshold", pool((4, 4, 6, 12, 100) * 4)


def strips() -> Scenes:
    def desk(*commands: c.Command) -> Desk:
        return Desk(FOUR, c.ChangeSettings(brightness=100), *commands)

    def rolled(*faces: int) -> Desk:
        return desk(c.SwitchGame("dice"), c.Roll(0, 0, faces=faces))

    yield "7 stakes and 6 on the dealer's stack", desk(c.MoveChips(7, 6))
    yield "Seats 1 and 3 marked as failed", desk(c.MoveChips(3, 2)).press("1 3")
    yield "32 stakes, in fives", desk(c.MoveChips(32, 4))
    yield "Too many stakes to count", desk(c.MoveChips(400, 4))
    yield "3 boons to spend, players first", rolled(1, 1, 1)
    yield "2 complications to settle, foes first", rolled(8, 6, 6).press("4")
    yield (
        "2 held boons in their last round, and 1 fresh",
        rolled(1, 1, 3).press("*plus").send(c.Roll(1, 1, faces=(1, 5))).press("go"),
    )


SECTIONS = {
    "Cards": cards,
    "Questions": questions,
    "Injuries and lost opportunities": injuries,
    "Dice": dice,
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
    for title, scenes in SECTIONS.items():
        cells = [f"{show(scenes.__name__, name, _framed(desk.screen()))}<br>{name}" for name, desk in scenes()]
        cells += [""] * (-len(cells) % 3)
        page += ["", f"## {title}", "", "| | | |", "|---|---|---|"]
        page += [f"| {' | '.join(cells[start : start + 3])} |" for start in range(0, len(cells), 3)]
    page += ["", "## The strip", "", "| 30 LEDs | Meaning |", "|---|---|"]
    page += [f"| {show('strip', name, _lit(desk.lights()))} | {name} |" for name, desk in strips()]
    return "\n".join(page) + "\n", pictures


def main() -> None:
    page, pictures = build()
    (DOCS / "screens").mkdir(exist_ok=True)
    for old in (DOCS / "screens").glob("*.png"):
        old.unlink()
    for path, image in pictures.items():
        image.save(DOCS / path, optimize=True)
    (DOCS / "screens.md").write_text(page, encoding="utf-8")


if __name__ == "__main__":
    main()
