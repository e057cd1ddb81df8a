"""A model of the OLED controllers: command and data bytes in, lit pixels out."""

import random
from collections.abc import Iterable

from PIL import Image

WIDTH, HEIGHT, PAGES = 128, 64, 8
# How many argument bytes follow each command that takes any. An SH1106 lacks the first four, and takes their
# arguments for commands of their own: that is why the wrong driver gives noise.
_SSD_ARGUMENTS = {0x20: 1, 0x21: 2, 0x22: 2, 0x8D: 1}
_COMMON_ARGUMENTS = dict.fromkeys((0x81, 0xA8, 0xD3, 0xD5, 0xD9, 0xDA, 0xDB), 1)


class Controller:
    """An SSD1306, SSD1309 or SH1106 just after power-on: dark, unconfigured, and with noise in its memory."""

    def __init__(self, kind: str) -> None:
        self.on = False
        self.contrast = 0x7F
        self._sh1106 = kind == "sh1106"
        self._arguments = _COMMON_ARGUMENTS | ({0xAD: 1} if self._sh1106 else _SSD_ARGUMENTS)
        self._columns = 132 if self._sh1106 else WIDTH
        self._memory = bytearray(random.Random(0).randbytes(self._columns * PAGES))
        self._powered = kind != "ssd1306"  # only the SSD1306 starts with its charge pump off
        self._mirrored = self._upside_down = True
        self._wraps_to_next_page = False
        self._column = self._page = 0
        self._window = (0, WIDTH - 1, 0, PAGES - 1)
        self._pending: list[int] = []

    @property
    def lit(self) -> bool:
        return self.on and self._powered

    def command(self, codes: Iterable[int]) -> None:
        for code in codes:
            self._pending.append(code)
            if len(self._pending) > self._arguments.get(self._pending[0], 0):
                self._execute(self._pending[0], self._pending[1:])
                self._pending = []

    def data(self, columns: bytes) -> bool:
        """Store pixel bytes, and say whether they reached the last page's end, which finishes a frame."""
        left, right, top, bottom = self._window if self._wraps_to_next_page else (0, self._columns - 1, 0, PAGES - 1)
        finished = False
        while columns:
            self._column = min(self._column, right)
            count = min(len(columns), right + 1 - self._column)
            at = self._page * self._columns + self._column
            self._memory[at : at + count] = columns[:count]
            columns, self._column = columns[count:], self._column + count
            finished = self._page == bottom and self._column >= WIDTH
            if self._column > right:
                self._column = left
                if self._wraps_to_next_page:
                    self._page = top if self._page >= bottom else self._page + 1
        return finished

    def image(self) -> Image.Image:
        """What the glass shows."""
        if not self.lit:
            return Image.new("1", (WIDTH, HEIGHT))
        # Each byte is a column of eight pixels, low bit on top. An SH1106's glass starts at its third column.
        first = 2 if self._sh1106 else 0
        columns = b"".join(self._memory[first + x :: self._columns] for x in range(WIDTH))
        image = Image.frombytes("1", (HEIGHT, WIDTH), columns, "raw", "1;R").transpose(Image.Transpose.TRANSPOSE)
        if self._mirrored:
            image = image.transpose(Image.Transpose.FLIP_LEFT_RIGHT)
        return image.transpose(Image.Transpose.FLIP_TOP_BOTTOM) if self._upside_down else image

    def _execute(self, code: int, arguments: list[int]) -> None:
        match code, arguments:
            case 0x20, [mode]:
                self._wraps_to_next_page = mode & 3 == 0
            case 0x21, [left, right]:
                self._window, self._column = (left & 127, max(left & 127, right & 127), *self._window[2:]), left & 127
            case 0x22, [top, bottom]:
                self._window, self._page = (*self._window[:2], top & 7, bottom & 7), top & 7
            case 0x81, [contrast]:
                self.contrast = contrast
            case 0x8D, [pump]:
                self._powered = self._powered or bool(pump & 4)
            case 0xAE | 0xAF, _:
                self.on = code == 0xAF
            case 0xA0 | 0xA1, _:
                self._mirrored = code == 0xA0
            case 0xC0 | 0xC8, _:
                self._upside_down = code == 0xC0
            case _ if code < 0x10:
                self._column = self._column & 0xF0 | code
            case _ if code < 0x20:
                self._column = self._column & 0x0F | (code & 0x0F) << 4
            case _ if 0xB0 <= code <= 0xB7:
                self._page = code & 7
