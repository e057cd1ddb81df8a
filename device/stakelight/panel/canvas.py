"""A 128x64 one-bit picture on which text always fits the room it is given."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from PIL import Image, ImageDraw

from stakelight.panel.font import SMALL_FONTS, Font, render

WIDTH, HEIGHT = 128, 64
LINE = 10
BODY_TOP = 11
KEYS_TOP = 53
KEY_WIDTH = 32
KEY_ROOM = KEY_WIDTH - 3

Align: TypeAlias = Literal["left", "centre", "right"]
Wording: TypeAlias = str | tuple[str, ...]
"""A text, or several ways to say it from the fullest to the briefest."""


def fit(wording: Wording, width: int, fonts: Sequence[Font] = SMALL_FONTS) -> tuple[Font, str]:
    """The fullest wording that fits, in the first font that it fits in. The briefest is cut short if it must be."""
    texts = (wording,) if isinstance(wording, str) else wording
    for text in texts:
        for font in fonts:
            if font.width(text) <= width:
                return font, text
    return fonts[-1], fonts[-1].shorten(texts[-1], width)


class Canvas:
    def __init__(self) -> None:
        self.image = Image.new("1", (WIDTH, HEIGHT))
        self.written: list[tuple[int, int, str]] = []
        """Each text after its y and x."""
        self._draw = ImageDraw.Draw(self.image)

    def text(
        self,
        x: int,
        y: int,
        wording: Wording,
        width: int | None = None,
        fonts: Sequence[Font] = SMALL_FONTS,
        *,
        align: Align = "left",
        height: int | None = None,
        dark: bool = False,
    ) -> int:
        """Write one line in a box, by default up to the right edge, and return the width it took."""
        width = WIDTH - x if width is None else width
        font, text = fit(wording, width, fonts)
        mask = render(font, text)
        spare = width - mask.width
        x += {"left": 0, "centre": (spare + 1) // 2, "right": spare}[align]
        self.stamp(x, y + ((height or font.height) - font.height) // 2, mask, dark=dark)
        if text:
            self.written.append((y, x, text))
        return mask.width

    def pill(self, right: int, y: int, text: str, font: Font) -> int:
        """Write dark on light, ending at `right`, and return where it starts."""
        left = right - font.width(text) - 4
        _, _, _, bottom = render(font, text).getbbox() or (0, 0, 0, 0)
        self.fill(left, y, right - left, min(LINE, bottom + 1))
        self.text(left + 2, y, text, fonts=(font,), dark=True)
        return left

    def stamp(self, x: int, y: int, mask: Image.Image, *, dark: bool = False) -> None:
        if mask.width:
            self.image.paste(0 if dark else 255, (x, y), mask)

    def fill(self, x: int, y: int, width: int, height: int) -> None:
        self._draw.rectangle((x, y, x + width - 1, y + height - 1), fill=255)

    def outline(self, x: int, y: int, width: int, height: int) -> None:
        self._draw.rectangle((x, y, x + width - 1, y + height - 1), outline=255)
