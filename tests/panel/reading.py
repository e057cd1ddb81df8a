"""Reads an OLED picture and an LED frame back, as someone at the table would."""

import contextlib
from unittest import mock

import numpy as np
from PIL import Image

from stakelight.panel import canvas, icons
from stakelight.panel.font import TITLE_FONTS, render


def _rows(image):
    return ["".join(row) for row in np.where(np.asarray(image.convert("1")), "#", ".")]


def _holds(rows, pattern):
    for y in range(len(rows) - len(pattern) + 1):
        x = rows[y].find(pattern[0])
        while x >= 0:
            if all(rows[y + down].startswith(line, x) for down, line in enumerate(pattern)):
                return True
            x = rows[y].find(pattern[0], x + 1)
    return False


def shows(image, text, fonts=TITLE_FONTS):
    """Whether the text is there pixel for pixel, light on dark or dark on light."""
    rows = _rows(image)
    for font in fonts:
        mask = render(font, text)
        _, top, _, bottom = mask.getbbox()
        pattern = _rows(mask.crop((0, top, mask.width, bottom)))
        if _holds(rows, pattern) or _holds(rows, [line.translate(str.maketrans("#.", ".#")) for line in pattern]):
            return True
    return False


def assert_shows(image, *texts):
    missing = [text for text in texts if not shows(image, text)]
    assert not missing, "\n".join([f"{missing} is not on the screen:", *_rows(image)])


def large_suit(image):
    rows = _rows(image)
    return next((suit for suit, sign in icons.SUITS.items() if _holds(rows, _rows(icons.large(sign, 21)))), None)


def key(image, number):
    """The label of one of keys 1 to 4."""
    return image.crop((32 * (number - 1), canvas.KEYS_TOP, 32 * number, canvas.HEIGHT))


def lit_keys(image):
    return [number for number in (1, 2, 3, 4) if key(image, number).getpixel((0, 0))]


def ends(leds):
    """How many LEDs are lit in a row from the first end, and from the last."""
    return tuple(next(n for n, led in enumerate(side) if not any(led)) for side in (leds, leds[::-1]))


def lit(leds):
    return [number for number, led in enumerate(leds) if any(led)]


def red(leds):
    return [number for number, (r, g, b) in enumerate(leds) if r and not g and not b]


@contextlib.contextmanager
def watching_for_clipping():
    """Fail if anything drawn leaves the screen or runs into something else. Gives the texts that were cut short."""
    cut = []
    real_stamp, real_fill, real_fit = canvas.Canvas.stamp, canvas.Canvas.fill, canvas.fit

    def stamp(self, x, y, mask, *, dark=False):
        if box := mask.getbbox():
            left, top, right, bottom = box
            assert x + left >= 0 and y + top >= 0 and x + right <= 128 and y + bottom <= 64, "off the screen"
            under = np.asarray(self.image.crop((x, y, x + mask.width, y + mask.height)))[np.asarray(mask)]
            assert (under == dark).all(), "\n".join([f"overlap at {x}, {y}", *_rows(self.image), "", *_rows(mask)])
        real_stamp(self, x, y, mask, dark=dark)

    def fill(self, x, y, width, height):
        assert x >= 0 and y >= 0 and x + width <= 128 and y + height <= 64, "off the screen"
        if height > 1:  # a rule may touch a tail, and a strike-through is meant to cross its text
            assert not self.image.crop((x, y, x + width, y + height)).getbbox(), f"covers something at {x}, {y}"
        real_fill(self, x, y, width, height)

    def fit(wording, *room):
        font, text = real_fit(wording, *room)
        ways = (wording,) if isinstance(wording, str) else wording
        if text not in ways:
            cut.append(ways[-1])
        return font, text

    with (
        mock.patch.multiple(canvas.Canvas, stamp=stamp, fill=fill),
        mock.patch("stakelight.panel.canvas.fit", fit),
        mock.patch("stakelight.panel.layout.fit", fit),
    ):
        yield cut


def enlarged(image, times):
    return np.asarray(image.convert("L").resize((128 * times, 64 * times), Image.Resampling.NEAREST))
