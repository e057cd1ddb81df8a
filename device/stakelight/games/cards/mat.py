"""The printable mats: two halves on one sheet, or lanes over as many as the seats need.

The halves have no capital, digit, suit sign or outline that could be taken for a card.
"""

import io
from collections.abc import Sequence
from importlib.resources import files
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

from stakelight.panel.font import TEXT, legible
from stakelight.panel.status import Colour

Paper = Literal["a4", "letter"]

PAPERS: dict[Paper, tuple[float, float]] = {"a4": (297.0, 210.0), "letter": (279.4, 215.9)}
"""Width and height in millimetres, lying sideways."""

_DPI = 254  # ten dots a millimetre, so both papers are a whole number of dots
_MARGIN = 7.0  # home printers cannot reach the edge
_GAP = 4.0
# Dark enough for white cards to stand out, light enough that the camera does not overexpose them.
# The halves differ in lightness as well as hue, for grey printers and colour-blind players.
HALF_COLOURS: dict[str, tuple[Colour, Colour]] = {
    "safe": ((74, 122, 112), (160, 196, 186)),
    "unsafe": ((112, 66, 72), (190, 146, 146)),
}

LANE_MM = 70.0
LENGTH_MM = 230.0
"""Room for a hand of seven cards with each index showing."""
LANES_A_SHEET = 3
_LANES_DPI = 127  # five dots a millimetre, and there is nothing fine on it
_TOP_MM = 10.0
_GAP_MM = 3.0
_NAME_MM = 9.0
_NOTE_MM = 3.6
_DEALER: tuple[Colour, Colour] = (62, 72, 96), (160, 172, 200)
_SEAT: tuple[Colour, Colour] = (84, 100, 122), (186, 200, 218)
_NOTE = (90, 90, 90)


def halves_in_order(swapped: bool) -> dict[str, tuple[Colour, Colour]]:
    """From the left or from the top, as the camera counts them."""
    return dict(reversed(HALF_COLOURS.items())) if swapped else HALF_COLOURS


def draw_mat(paper: Paper = "a4", *, save_ink: bool = False, swapped: bool = False) -> Image.Image:
    """The whole sheet. With `save_ink` the halves are outlined, not filled."""
    dots = _DPI / 25.4
    width, height = PAPERS[paper]
    sheet = Image.new("RGB", (round(width * dots), round(height * dots)), "white")
    draw = ImageDraw.Draw(sheet)
    font = ImageFont.load_default(13 * dots)

    def box(left: float, right: float, inset: float) -> list[int]:
        edges = (left + inset, _MARGIN + inset, right - inset, height - _MARGIN - inset)
        return [round(edge * dots) for edge in edges]

    if not save_ink:
        draw.rounded_rectangle(box(_MARGIN, width - _MARGIN, 0), round(8 * dots), (44, 48, 54))
    spans = ((_MARGIN + _GAP / 2, width / 2), (width / 2, width - _MARGIN - _GAP / 2))
    for (name, (fill, line)), (left, right) in zip(halves_in_order(swapped).items(), spans, strict=True):
        ink = fill if save_ink else line
        half = box(left, right, _GAP / 2)
        half[1], half[3] = half[1] + round(_GAP / 2 * dots), half[3] - round(_GAP / 2 * dots)
        draw.rounded_rectangle(half, round(5 * dots), None if save_ink else fill, fill, round(1.2 * dots))
        middle, base = (left + right) / 2 * dots, (height - _MARGIN - 15) * dots
        draw.text((middle, base), name, ink, font, anchor="ms", stroke_width=2)
        reach = draw.textlength(name, font) / 2 + 6 * dots
        for side in (-1, 1):
            rule = [(middle + side * x, base - 3.4 * dots) for x in (reach, 55 * dots)]
            draw.line(rule, ink, round(0.5 * dots))
    return sheet


def mat_pdf(paper: Paper = "a4", *, save_ink: bool = False, swapped: bool = False) -> bytes:
    """One page at true size."""
    pdf = io.BytesIO()
    sheet = draw_mat(paper, save_ink=save_ink, swapped=swapped)
    sheet.save(pdf, "PDF", resolution=_DPI, quality=92, title="Stakelight tray mat")
    return pdf.getvalue()


def draw_sheets(
    names: Sequence[str], paper: Paper = "a4", *, save_ink: bool = False, swapped: bool = False
) -> list[Image.Image]:
    """Upright sheets to lay side by side: the dealer's lane, one for each name, and the column with the two halves."""
    labels = [_label(name, number) for number, name in enumerate(names, 1)]
    columns = [{"dealer": _DEALER}, *({label: _SEAT} for label in labels), halves_in_order(swapped)]
    groups = [columns[at : at + LANES_A_SHEET] for at in range(0, len(columns), LANES_A_SHEET)]
    dots = _LANES_DPI / 25.4
    height, width = PAPERS[paper]
    sheets = []
    for number, group in enumerate(groups, 1):
        sheet = Image.new("RGB", (round(width * dots), round(height * dots)), "white")
        draw = ImageDraw.Draw(sheet)
        for at, column in enumerate(group):
            for row, (name, (fill, line)) in enumerate(column.items()):
                length = LENGTH_MM / len(column)
                left, top = at * LANE_MM + _GAP_MM, _TOP_MM + row * length
                right, bottom = left + LANE_MM - 2 * _GAP_MM, top + length - _GAP_MM
                box = [edge * dots for edge in (left, top, right, bottom)]
                draw.rounded_rectangle(box, round(4 * dots), None if save_ink else fill, fill, round(dots))
                room = (right - left - 4 * _GAP_MM) * dots
                size = _NAME_MM * dots * min(1, room / max(1, _font(_NAME_MM * dots).getlength(name)))
                base = (left + right) / 2 * dots, (bottom - 2 * _GAP_MM) * dots
                draw.text(base, name, fill if save_ink else line, _font(size), anchor="ms")
        note = f"Sheet {number} of {len(groups)}. Print at 100%: lanes are {LANE_MM:.0f} mm apart."
        foot = (_TOP_MM + LENGTH_MM + 14) * dots
        if number < len(groups):
            edge = LANES_A_SHEET * LANE_MM * dots
            draw.line([(edge, foot - 8 * dots), (edge, foot + 8 * dots)], _NOTE, 2)
            note += (
                f" Lay the next sheet's left edge on {'the right edge of this' if edge >= sheet.width else 'the mark'}."
            )
        draw.text((_TOP_MM * dots, foot), note, _NOTE, _font(_NOTE_MM * dots), anchor="lm")
        sheets.append(sheet)
    return sheets


def lanes_pdf(names: Sequence[str], paper: Paper = "a4", *, save_ink: bool = False, swapped: bool = False) -> bytes:
    """The sheets at true size."""
    pdf = io.BytesIO()
    first, *rest = draw_sheets(names, paper, save_ink=save_ink, swapped=swapped)
    first.save(
        pdf, "PDF", resolution=_LANES_DPI, quality=92, title="Stakelight lanes mat", save_all=True, append_images=rest
    )
    return pdf.getvalue()


def _label(name: str, number: int) -> str:
    """The words of a name that the typeface can write, or else the seat."""
    return " ".join(word for word in name.split() if all(legible(letter) for letter in word)) or f"Seat {number}"


def _font(size: float) -> ImageFont.FreeTypeFont:
    """The OLED's, so that a name that shows there prints too."""
    package, name = TEXT.file
    return ImageFont.truetype(str(files(package) / "files" / name), size)
