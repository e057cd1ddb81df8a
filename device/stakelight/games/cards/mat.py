"""The printable mat of two halves. It has no capital, digit, suit sign or outline that could be taken for a card."""

import io
from typing import Literal

from PIL import Image, ImageDraw, ImageFont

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
