"""Draws hardware.md's wiring diagrams from the config's defaults and gpiozero's map of the header: `make wiring`."""

from itertools import pairwise
from pathlib import Path

import schemdraw
from gpiozero.pins.pi import PiBoardInfo
from schemdraw import elements as elm
from schemdraw.segments import SegmentPoly, SegmentText

from stakelight.config.file import Config

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "wiring"

Point = tuple[float, float]

RED, BLACK, BLUE, AMBER, GREEN, GREY = "#c62828", "#222222", "#1565c0", "#b26a00", "#2e7d32", "#999999"
OLED_WIRES = {1: ("VCC", RED), 3: ("SDA", BLUE), 5: ("SCL", AMBER), 9: ("GND", BLACK)}
BUTTON_GROUNDS = (14, 20)
BUZZER_GROUND = 34
PURPLE = "#7b1fa2"
_PITCH = 0.9
_RAIL = 8.4
_PI_4 = 0xB03114  # a revision code; every supported board has the same 40 pins


def header_names() -> dict[int, str]:
    """What each position on the header is, such as 11: "GPIO17"."""
    return {number: pin.name for number, pin in PiBoardInfo.from_revision(_PI_4).headers["J8"].pins.items()}


def button_label(name: str) -> str:
    return f"Key {name}" if name.isdigit() else {"undo": "UNDO", "go": "GO"}.get(name, name)


class Sheet:
    """A drawing laid out by coordinates, which suits a physical header better than schemdraw's chaining."""

    def __init__(self) -> None:
        self.drawing = schemdraw.Drawing(canvas="svg", show=False, font="sans-serif", margin=0)

    def add(self, element: elm.Element) -> None:
        self.drawing.add(element)

    def wire(self, colour: str, *points: Point) -> None:
        for start, end in pairwise(points):
            self.add(elm.Line().endpoints(start, end).color(colour))

    def joint(self, colour: str, at: Point) -> None:
        self.add(elm.Dot(radius=0.1).at(at).color(colour))

    def text(self, words: str, at: Point, size: int = 12, colour: str = BLACK) -> None:
        # Placed by its baseline, the one alignment that every SVG viewer agrees on.
        self._add_at(at, SegmentText((0, -size / 100), words, ("center", "base"), fontsize=size, color=colour))

    def box(self, corner: Point, opposite: Point, fill: str = "#f3f3f3", edge: str = GREY, layer: int = -1) -> None:
        corners = [corner, (opposite[0], corner[1]), opposite, (corner[0], opposite[1])]
        self._add_at((0, 0), SegmentPoly(corners, color=edge, fill=fill, zorder=layer))

    def _add_at(self, at: Point, segment: SegmentPoly | SegmentText) -> None:
        element = elm.Element().at(at).theta(0)
        element.segments.append(segment)
        self.add(element)

    def save(self, name: str) -> None:
        # Not every viewer honours schemdraw's bgcolor, and black wires vanish on a dark page.
        left, bottom, right, top = self.drawing.get_bbox()
        self.box((left - 0.5, bottom - 0.5), (right + 0.5, top + 0.5), "white", "white", layer=-2)
        (FOLDER / name).write_bytes(self.drawing.get_imagedata("svg"))


def _place(number: int) -> Point:
    """Seen from above with the card slot at the top: odd pins on the left, towards the middle of the board."""
    return (-0.45 if number % 2 else 0.45), -((number - 1) // 2) * _PITCH


def draw_header() -> Sheet:
    sheet, names = Sheet(), header_names()
    position = {name: number for number, name in names.items()}
    buttons = {position[f"GPIO{pin}"]: name for name, pin in Config().buttons.pins.items()}
    buzzer = position[f"GPIO{Config().buzzer.pin}"]
    bottom = _place(40)[1]
    sheet.box((-0.95, 0.55), (0.95, bottom - 0.55), "#e8f3e8")
    sheet.text("Pi header from above, card slot at the top", (0, 1.3), 15)
    sheet.text("edge of the board →", (3.2, 0), 11, GREY)

    sheet.box((-_RAIL, 0.45), (-3.9, _place(9)[1] - 0.25))
    sheet.text("OLED", (-6.9, -1.3), 15)
    sheet.text("go by the labels:", (-6.9, -2.0), 10)
    sheet.text("the order varies", (-6.9, -2.45), 10)

    for number, name in names.items():
        x, y = _place(number)
        side = -1 if number % 2 else 1
        colour = None
        if number in OLED_WIRES:
            label, colour = OLED_WIRES[number]
            sheet.wire(colour, (x - 0.33, y), (-3.9, y))
            sheet.text(label, (-4.5, y), colour=colour)
        elif number in BUTTON_GROUNDS:
            colour = BLACK
            sheet.wire(colour, (x + 0.33, y), (_RAIL, y))
        elif number == buzzer:
            colour = PURPLE
            sheet.wire(colour, (x + 0.33, y), (3.2, y))
            sheet.add(elm.Resistor().endpoints((3.2, y), (5.2, y)).color(colour).label("220 Ω", fontsize=11))
        elif number == BUZZER_GROUND:
            colour = BLACK
            sheet.wire(colour, (x + 0.33, y), (5.2, y))
            sheet.box((5.2, y - 0.3), (7.8, y + _PITCH + 0.3))
            sheet.text("Passive piezo", (6.5, y + 0.65), 12)
            sheet.text("optional", (6.5, y + 0.15), 10)
        elif number in buttons:
            colour = GREEN
            sheet.wire(colour, (x + side * 0.33, y), (side * 3.6, y))
            sheet.add(elm.Button().endpoints(*sorted([(side * 3.6, y), (side * 5.6, y)])))
            sheet.wire(BLACK, (side * 5.6, y), (side * _RAIL, y))
            sheet.text(button_label(buttons[number]), (side * 6.6, y + 0.3), 13)
        if number in buttons or number in BUTTON_GROUNDS:
            sheet.joint(BLACK, (side * _RAIL, y))
        if colour:
            sheet.text(name, (side * 2.1, y + 0.27), 11, colour)
        sheet.add(elm.Dot(radius=0.33, fill=colour or "white").at((x, y)).color(colour or GREY).linewidth(1).zorder(2))
        sheet.text(str(number), (x, y), 11, "white" if colour else GREY)

    grounded = [*buttons, *BUTTON_GROUNDS]
    left, right = (_place(min(number for number in grounded if number % 2 == odd))[1] for odd in (1, 0))
    sheet.wire(BLACK, (-_RAIL, left), (-_RAIL, bottom - 1.2), (_RAIL, bottom - 1.2), (_RAIL, right))
    sheet.text("ground rail, shared by the buttons", (4.6, bottom - 0.85), 11)
    return sheet


def draw_strip() -> Sheet:
    sheet = Sheet()
    _strip_circuit(sheet, 0, own_supply=False)
    _strip_circuit(sheet, -7.4, own_supply=True)
    return sheet


def _strip_circuit(sheet: Sheet, top: float, *, own_supply: bool) -> None:
    data, power, ground = top - 1.3, top - 2.6, top - 4.9
    title = "With its own supply: leave the Nano's 5V unconnected" if own_supply else "Powered from USB, up to 400 mA"
    sheet.text(title, (6.3, top + 0.2), 15)
    sheet.wire(GREY, (-2.6, power - 0.5), (0, power - 0.5))
    sheet.text("USB to the Pi", (-1.45, power - 0.15), 11)
    for left, right, name, labels in ((0, 3, "Nano", ("D6", "5V", "GND")), (12, 15.6, "WS2812B", ("DIN", "5V", "GND"))):
        sheet.box((left, data + 0.55), (right, ground - 0.55))
        sheet.text(name, (14.2 if left else 1.1, power - 1.1), 15)
        for label, y, colour in zip(labels, (data, power, ground), (GREEN, RED, BLACK), strict=True):
            sheet.text(label, (left + 0.6 if left else right - 0.6, y), colour=colour)
    sheet.text("arrows →", (14.2, power - 1.7), 11)

    sheet.wire(GREEN, (3, data), (9, data))
    sheet.add(elm.Resistor().endpoints((9, data), (12, data)).color(GREEN).label("470 Ω", fontsize=12))
    sheet.wire(BLACK, (3, ground), (12, ground))
    sheet.wire(RED, (6.4 if own_supply else 3, power), (12, power))
    sheet.add(elm.Capacitor2(polar=True).endpoints((10.8, power), (10.8, ground)).label("1000 µF", fontsize=12))
    sheet.joint(RED, (10.8, power))
    sheet.joint(BLACK, (10.8, ground))
    if own_supply:
        sheet.add(elm.SourceV().endpoints((6.4, ground), (6.4, power)).label("5 V supply", fontsize=12))
        sheet.joint(BLACK, (6.4, ground))


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    draw_header().save("header.svg")
    draw_strip().save("strip.svg")


if __name__ == "__main__":
    main()
