"""PT Sans as a one-bit font: each glyph is drawn once, fitted to its line and set a pixel from the next."""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from PIL import Image, ImageDraw, ImageFont

from stakelight.panel import icons

_REGULAR = ("fontpkg_pt_sans", "PT_Sans-Web-Regular.ttf")
_NARROW = ("fontpkg_pt_sans_narrow", "PT_Sans-Narrow-Web-Regular.ttf")
_BOLD = ("fontpkg_pt_sans_narrow", "PT_Sans-Narrow-Web-Bold.ttf")


@dataclass(frozen=True)
class Font:
    """No glyph rises more than `ascent` above the baseline or leaves the line's `height`."""

    file: tuple[str, str]
    size: int
    ascent: int
    height: int
    space: int

    def width(self, text: str) -> int:
        return max(0, sum(_glyph(self, letter).width + 1 for letter in _letters(text)) - 1)

    def shorten(self, text: str, width: int) -> str:
        """The text, or as much of it as fits before an ellipsis."""
        if self.width(text) <= width:
            return text
        text = _letters(text)[: width // 2]
        while text and self.width(text.rstrip() + "…") > width:
            text = text[:-1]
        return text.rstrip() + "…" if text else ""

    def wrap(self, text: str, width: int) -> list[str]:
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
                continue
            lines.append("")
            for letter in _letters(word):
                if self.width(lines[-1] + letter) > width:
                    lines.append("")
                lines[-1] += letter
        return lines


TEXT = Font(_REGULAR, 10, ascent=8, height=10, space=1)
NARROW = Font(_NARROW, 10, ascent=8, height=10, space=1)
BOLD = Font(_BOLD, 12, ascent=10, height=13, space=2)
LARGE = Font(_BOLD, 16, ascent=13, height=17, space=2)
HUGE = Font(_BOLD, 20, ascent=16, height=20, space=3)

SMALL_FONTS = (TEXT, NARROW)
TITLE_FONTS = (HUGE, LARGE, BOLD, TEXT, NARROW)


@lru_cache(maxsize=256)
def render(font: Font, text: str) -> Image.Image:
    """One line as a mask, `font.height` tall. The image is shared: do not draw on it."""
    image = Image.new("1", (font.width(text), font.height))
    x = 0
    for letter in _letters(text):
        glyph = _glyph(font, letter)
        image.paste(glyph, (x, 0))
        x += glyph.width + 1
    return image


@lru_cache(maxsize=256)
def legible(text: str) -> bool:
    """Whether the typeface has most of a text's letters."""
    letters = [letter for letter in _letters(text) if not letter.isspace()]
    return 2 * sum(letter != "?" and _glyph(TEXT, letter) == _glyph(TEXT, "?") for letter in letters) < len(letters)


def _letters(text: str) -> str:
    return unicodedata.normalize("NFC", text)


@cache
def _face(font: Font) -> ImageFont.FreeTypeFont:
    package, name = font.file
    # By path, so that FreeType maps the file rather than keeping copies of it for each size.
    return ImageFont.truetype(str(files(package) / "files" / name), font.size, layout_engine=ImageFont.Layout.BASIC)


def _outline(font: Font, letter: str) -> Image.Image:
    """The letter on a roomy square whose baseline is two sizes from the top."""
    image = Image.new("1", (3 * font.size, 3 * font.size))
    origin = (font.size, 2 * font.size)
    if letter in icons.SMALL and (font in SMALL_FONTS or letter not in icons.TOUCHED_UP):
        sign = icons.small(letter)
        image.paste(sign, (origin[0], origin[1] - sign.height))
    else:
        ImageDraw.Draw(image).text(origin, letter, fill=255, font=_face(font), anchor="ls")
    return image


@lru_cache(maxsize=2048)
def _glyph(font: Font, letter: str) -> Image.Image:
    missing = _outline(font, "\uffff")
    # A letter that the typeface lacks loses its accents, and failing that becomes a question mark.
    plain = unicodedata.normalize("NFKD", letter)[0]
    drawn = (_outline(font, choice) for choice in (" " if letter.isspace() else letter, plain))
    image = next((image for image in drawn if image != missing), None) or _outline(font, "?")
    box = image.getbbox()
    if box is None:
        return Image.new("1", (font.space, font.height))
    left, top, right, bottom = box
    baseline = 2 * font.size

    def rows(start: int, stop: int) -> list[Image.Image]:
        return [image.crop((left, y, right, y + 1)) for y in range(start, stop)]

    descent = font.height - font.ascent
    above = _squeeze(rows(min(top, baseline - font.ascent), baseline), font.ascent)
    below = _squeeze(rows(baseline, max(bottom, baseline + descent)), descent)
    glyph = Image.new("1", (right - left, font.height))
    for y, row in enumerate(above + below):
        glyph.paste(row, (0, y))
    return glyph


def _squeeze(rows: list[Image.Image], height: int) -> list[Image.Image]:
    """Drop repeated rows, lowest first, so that an accented capital keeps its accent inside the line."""
    while len(rows) > height:
        repeats = [y for y in range(1, len(rows)) if rows[y] == rows[y - 1]]
        del rows[repeats[-1] if repeats else 0]
    return rows
