"""Invents a deck's design and draws its faces."""

import cv2
import numpy as np

from stakelight.vision.types import Image
from training.ink import (
    Colour,
    Cutout,
    PrintedIndex,
    RandomSource,
    blank,
    blend,
    fit,
    rounded,
    stamp,
    stamp_twice,
    tall,
    write,
)
from training.material import Material
from training.palettes import BLUE, YELLOW, palette
from training.shapes import diamond, emboldened, engraved, star

# The signs for ace, jack, queen and king: English, German, French, Dutch, Russian, and some we do not know.
LANGUAGES = {"AJQK": 52, "ABDK": 12, "1VDR": 15, "ABVH": 7, "TBДK": 8, "1JQK": 2, "EWCF": 2, "SNPC": 2}
UNKNOWN_LETTERS = "EWCFSNP"
# Pips in the upper half as (column, row), from -1 to 1. A row of 0 is the middle; ONE_WAY pips have no opposite.
SIDES = [(-1.0, -1.0), (1.0, -1.0)]
FOURS = [*SIDES, (-1.0, -1 / 3), (1.0, -1 / 3)]
SIX = [*SIDES, (-1.0, 0.0), (1.0, 0.0)]
PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(0, -1)],
    "3": [(0, -1), (0, 0)],
    "4": SIDES,
    "5": [*SIDES, (0, 0)],
    "6": SIX,
    "7": [*SIX, (0, -0.5)],
    "8": [*SIX, (0, -0.5)],
    "9": [*FOURS, (0, 0)],
    "10": [*FOURS, (0, -2 / 3)],
}
ONE_WAY = {"7": (0, -0.5)}


class DeckDesign:
    """One design, drawn `height` pixels tall. Lengths are in pixels."""

    def __init__(self, material: Material, rng: RandomSource, height: int) -> None:
        self.material, self.rng, self.height = material, rng, height
        self.width = round(height * rng.uniform(0.61, 0.74))
        self.alpha = rounded(self.width, height, height * rng.uniform(0.02, 0.065))
        self.letters = rng.choices(list(LANGUAGES), list(LANGUAGES.values()))[0]
        self.palette = palette(rng)
        self.stock, self.inks = self.palette.stock, self.palette.inks
        self._choose_letters()
        self._choose_suits()
        self._choose_layout()

    def _choose_letters(self) -> None:
        rng, material = self.rng, self.material
        self.font = rng.choice([font for font in rng.sample(material.fonts, 40) if "Д" in font])
        if self.letters != "TBДK":
            self.font = self.font | rng.choice(material.fonts)
            if rng.chance(0.45):
                self.font = self.font | rng.choice(rng.choice([material.deck_fonts, material.pen_fonts]))
        self.weight = rng.choice([0, 0, 0, 2, 3, 4])
        self.hairlines = rng.choice([0, 0, 0, 0, 0, 3, 5])
        self.boldness = rng.uniform(0.55, 0.75) if rng.chance(0.12) and not self.hairlines else 0
        self.wide_ten = rng.chance(0.3)
        self.bar_in_ten = rng.chance(0.5) and not self.wide_ten

    def _choose_suits(self) -> None:
        rng, material = self.rng, self.material
        self.shapes = rng.choice(material.deck_suits if rng.chance(0.55) else material.suits)
        if rng.chance(0.3):
            self.shapes = [self.shapes[0], diamond(rng), *self.shapes[2:]]
        self.large_shapes = self.shapes if rng.chance(0.8) else rng.choice(material.deck_suits)
        if rng.chance(0.35 if self.palette.dark else 0.03):
            style = rng.choice(["foil", "foil", "bevelled", "bevelled", "outline", "inline"])
            self.large_shapes = [engraved(shape, style, rng) for shape in self.large_shapes]
            if rng.chance(0.75):
                self.shapes = [engraved(shape, style, rng) for shape in self.shapes]

    def _choose_layout(self) -> None:
        rng, height = self.rng, self.height
        self.layout = rng.choices(["standard", "jumbo", "beside", "giant"], [60, 19, 15, 6])[0]
        sizes = {"standard": (0.06, 0.135), "jumbo": (0.135, 0.21), "beside": (0.1, 0.35), "giant": (0.2, 0.3)}
        self.size = height * rng.uniform(*sizes[self.layout])
        self.rank_width = self.size * rng.uniform(0.4, 1.05 if rng.chance(0.45) else 0.8)
        self.suit_size = self.size * (rng.uniform(0.7, 1.25) if self.layout == "beside" else rng.uniform(0.48, 1.02))
        if self.layout == "standard" and rng.chance(0.1):
            self.suit_size = self.size * rng.uniform(1, 1.5)
        self.suit_squeeze = rng.uniform(0.75, 1.15)
        self.gap = self.size * rng.uniform(0.04, 0.6 if rng.chance(0.25) else 0.3)
        column = max(self.rank_width, self.suit_size * 0.85 * (self.layout != "beside"))
        margin = rng.choices([1, 0.4, 1.6], [76, 12, 12])[0]
        self.x = height * rng.uniform(0.014, 0.05) * margin + column / 2
        self.y = height * rng.uniform(0.025, 0.065) * min(margin, 1.2) + self.size / 2
        if self.wide_ten and self.layout == "standard":
            self.x = max(self.x, self.size * rng.uniform(0.7, 1.1))
        self.inner = self.x + column / 2
        self.suit_at = self.x, self.y + self.size / 2 + self.gap + self.suit_size / 2
        self.four = self.layout in ("standard", "jumbo") and rng.chance(0.36 if self.layout == "standard" else 0.2)
        if self.layout == "beside":
            nearest = self.inner + self.size * 0.12 + self.suit_size / 2
            farthest = min(self.width - self.x - self.suit_size * 0.1, self.x + self.size * 1.9)
            far = rng.chance(0.6) and farthest > nearest
            self.suit_at = farthest if far else nearest, self.y + self.size * rng.uniform(-0.08, 0.1)
        self.second_suit = self.layout == "beside" and rng.chance(0.3)
        self.lettered = self.layout == "standard" and rng.chance(0.3 if self.letters == "1VDR" else 0.04)
        self.framed = rng.chance(0.15 if self.layout == "standard" else 0.6)
        self.pip_size = height * rng.uniform(0.125, 0.23)
        self.pip_top = height * rng.uniform(0.145, 0.25)
        self.pip_in = rng.uniform(0.15, 0.6)
        self.souvenir = rng.chance(0.05)
        self.tinted = rng.chance(0.05)
        self.slant = rng.gauss(0, 0.1) * rng.chance(0.15)

    def sign_mask(self, sign: str) -> Image:
        rng = self.rng
        if sign == "10" and (self.wide_ten or sign not in self.font):
            one = np.full((64, rng.randint(8, 14)), 255, np.uint8) if self.bar_in_ten else self.font["1"]
            mask = np.hstack([one, np.zeros((64, rng.randint(3, 12)), np.uint8), self.font["0"]])
        else:
            mask = self.font[sign]
        aspect = mask.shape[1] / 64
        if self.boldness:
            mask = emboldened(mask, self.boldness)
        elif self.weight and mask.mean() < 115:
            mask = cv2.dilate(np.pad(mask, 2), np.ones((self.weight, self.weight + 1), np.uint8))
        if self.hairlines:  # old packs have thick stems and level strokes so thin that a camera all but loses them
            stems = cv2.morphologyEx(mask, cv2.MORPH_OPEN, np.ones((self.hairlines * 3, 2), np.uint8))
            mask = cv2.max(
                stems, cv2.addWeighted(mask, 0.4, cv2.erode(mask, np.ones((self.hairlines, 1), np.uint8)), 0.6, 0)
            )
        width = self.rank_width * rng.uniform(0.9, 1.12) * (rng.uniform(1.0, 1.45) if sign == "10" else 1)
        if sign == "10" and self.wide_ten and self.layout == "standard":
            width = self.size * rng.uniform(1.1, 1.8)
        width = min(width, self.size * aspect * 1.2, 2 * self.x - 2)
        if self.slant or rng.chance(0.3):
            mask = self._bent(mask)
        return fit(mask, width, self.size * (rng.uniform(1, 1.28) if sign == "Q" else 1))

    def _bent(self, mask: Image) -> Image:
        """The same sign from another punch-cutter: its parts in slightly other proportions."""
        height, width = mask.shape
        rows, columns = np.indices(mask.shape, np.float32)
        across, down = (self.rng.clouds((3, 3), (width, height)) for _ in range(2))
        columns += across * np.sin(columns * (np.pi / width)) * (width * 0.05) + (rows - height / 2) * self.slant
        rows += down * np.sin(rows * (np.pi / height)) * (height * 0.04)
        return cv2.remap(mask, columns, rows, cv2.INTER_LINEAR)

    def face(self) -> Cutout:
        """A card picked at random."""
        rng = self.rng
        if rng.chance(0.05):
            return self._joker()
        return self.card(rng.choice([*PIPS, *self.letters, *self.letters, "5", "6"]), rng.randrange(4))

    def card(self, sign: str, suit: int) -> Cutout:
        rng, canvas = self.rng, blank(self.width, self.height, self.stock)
        if self.tinted and not self.palette.dark:
            self.art(canvas, 255 - rng.choice(self.material.pictures + self.material.backs) // rng.randint(4, 9), 0, 0)
        if self.souvenir:
            self.art(canvas, rng.choice(self.material.pictures + self.material.jokers), *self._field())
        elif sign in PIPS:
            self._pips(canvas, sign, suit)
        elif sign == self.letters[0]:
            self._ace(canvas, suit)
        else:
            self._court(canvas, suit)
        small = tall(self.shapes[suit], self.suit_size, self.suit_squeeze)
        indices = self.index(canvas, self.sign_mask(sign), small, self.inks[suit])
        self._wear(canvas)
        return Cutout(canvas, self.alpha, "other" if sign in UNKNOWN_LETTERS else sign, suit, indices)

    def index(self, canvas: Image, rank: Image, suit: Image, ink: Colour) -> list[PrintedIndex]:
        """Print the corners, clearing whatever lies beneath them."""
        marks = [(rank, self.x, self.y), (suit, *self.suit_at)]
        if self.second_suit:
            marks.append((suit, self.x, self.y + self.size / 2 + self.gap + self.suit_size / 2))
        indices, margin = [], round(self.size * 0.16)
        for mirrored in (False, True)[: 1 + self.four]:
            placed = [(mask, self.width - x if mirrored else x, y) for mask, x, y in marks]
            for mask, x, y in placed:
                stamp_twice(canvas, np.full(np.add(mask.shape, margin), 255, np.uint8), self.stock, x, y)
            ranks = stamp_twice(canvas, rank, self.palette.rank_ink or ink, *placed[0][1:])
            suits, *_ = (stamp_twice(canvas, mask, ink, x, y) for mask, x, y in placed[1:])
            if self.lettered:  # French courts have their names beside the index, and others their makers'
                word = np.rot90(fit(self.rng.choice(self.material.words), self.size * 1.3, self.size * 0.35), -1)
                _, x, y = placed[1]
                stamp_twice(canvas, word, self.inks[0], x, y + self.suit_size / 2 + self.size * 0.8)
            indices += [PrintedIndex(ranks[0], suits[0], False), PrintedIndex(ranks[1], suits[1], True)]
        return indices

    def _field(self) -> tuple[float, float]:
        """The margins, across and down, of the part that the indices leave free."""
        if self.layout == "beside":
            return self.width * 0.18, min(self.y + self.size * 0.65, self.height * 0.4)
        across = min(self.inner + self.height * 0.012, self.width * 0.36)
        return across, self.height * (0.07 if self.layout == "standard" else self.rng.uniform(0.08, 0.24))

    def _frame(self, canvas: Image, across: float, down: float, filled: bool) -> None:
        rng = self.rng
        corners = (round(across), round(down)), (round(self.width - across), round(self.height - down))
        if filled and not self.palette.dark:
            cv2.rectangle(canvas, *corners, rng.near((170, 225, 238), 16), -1)
        colour = rng.choice([BLUE, self.inks[0], self.inks[1], YELLOW])
        cv2.rectangle(canvas, *corners, colour, 1 + (self.height > 260 and rng.chance(0.5)))

    def _pips(self, canvas: Image, sign: str, suit: int) -> None:
        rng, (across, down) = self.rng, self._field()
        if self.layout in ("beside", "giant") and rng.chance(0.6):
            self._ace(canvas, suit)
            return
        if self.framed:
            self._frame(canvas, across, down, rng.chance(0.3))
        if self.layout == "standard":
            size, top = self.pip_size, self.pip_top
            left = min(max(across + size * self.pip_in, self.width * 0.24), self.width * 0.35)
        else:
            size = min((self.width - 2 * across) * 0.36, (self.height - 2 * down) * 0.22)
            left, top = across + size * 0.62, down + size * 0.75
        pip = tall(self.large_shapes[suit], size, rng.uniform(0.85, 1.05))
        for column, row in PIPS[sign]:
            x, y = self.width / 2 + column * (self.width / 2 - left), self.height / 2 + row * (self.height / 2 - top)
            (stamp if row == 0 or ONE_WAY.get(sign) == (column, row) else stamp_twice)(
                canvas, pip, self.inks[suit], x, y
            )

    def _ace(self, canvas: Image, suit: int) -> None:
        rng, middle = self.rng, (self.width / 2, self.height / 2)
        if self.framed:
            self._frame(canvas, *self._field(), rng.chance(0.3))
        if self.layout in ("beside", "giant") and rng.chance(0.4):  # a maker's mark or a bar code
            mark = rng.choice([rng.choice(self.material.icons), (rng.noise(6, 14) > 0).astype(np.uint8) * 255])
            stamp(canvas, fit(mark, self.width * 0.3, self.width * 0.3), rng.colour(0, 120), *middle)
            return
        size = self.height * (rng.uniform(0.25, 0.45) if rng.chance(0.6 if suit == 3 else 0.2) else 0.17)
        pip = tall(self.large_shapes[suit], size)
        stamp(canvas, pip, self.inks[suit], *middle)
        if size > self.height * 0.25 and rng.chance(0.65):
            ornament = tall(rng.choice(self.material.icons), size * 0.55)
            stamp(canvas, ornament, self.stock, *middle)
            if rng.chance(0.5):
                lace = (rng.clouds((16, 16), pip.shape[::-1]) > 0.4).astype(np.uint8) * pip
                stamp(canvas, lace, self.stock, *middle)
            box = self.width * 0.28, middle[1] + size * 0.56, self.width * 0.72, self.height * 0.88
            write(canvas, rng, self.material.words, box, self.height * 0.026, self.inks[suit])

    def art(self, canvas: Image, picture: Image, across: float, down: float) -> None:
        x, y = round(across), round(down)
        area = canvas[y : self.height - y, x : self.width - x]
        picture = fit(picture, area.shape[1], area.shape[0])
        if not self.palette.dark:
            area[:] = cv2.multiply(area, picture, scale=1 / 255)
            return
        # On dark stock the art is either line work in one ink, or in full colour with the paper left out.
        inked = 255 - cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY)
        if self.rng.chance(0.65):
            blend(
                area,
                blank(inked.shape[1], len(inked), self.rng.choice(self.inks)),
                cv2.convertScaleAbs(inked, alpha=1.4),
            )
        else:
            blend(area, picture, cv2.convertScaleAbs(inked, alpha=8))

    def _court(self, canvas: Image, suit: int) -> None:
        rng, (across, down) = self.rng, self._field()
        picture = rng.choice(self.material.courts[suit])
        if rng.chance(0.12):  # a themed deck, whose art says nothing of the suit
            self.art(canvas, rng.choice(self.material.jokers + self.material.pictures), across, down)
        elif rng.chance(0.6 if self.layout == "standard" else 0.35):
            inset = rng.uniform(0, 0.04) if self.layout == "standard" else rng.uniform(0.02, 0.1)
            self.art(canvas, picture, self.width * inset, self.height * inset)
            if (self.four and rng.chance(0.4)) or rng.chance(0.3):
                pip = tall(self.large_shapes[suit], self.pip_size * rng.uniform(0.7, 1.15))
                x, y = across + pip.shape[1] * 0.5, self.pip_top * rng.uniform(0.7, 1.1)
                x = self.width - x if rng.chance(0.45) else x
                stamp_twice(canvas, fit(pip, pip.shape[1] * 1.3, pip.shape[0] * 1.3), self.stock, x, y)
                stamp_twice(canvas, pip, self.inks[suit], x, y)
            return
        else:
            self.art(canvas, picture[18:-18, 30:-30], across, down)
        if rng.chance(0.75):
            self._frame(canvas, across, down, False)

    def _joker(self) -> Cutout:
        rng, canvas = self.rng, blank(self.width, self.height, self.stock)
        self.art(canvas, rng.choice(self.material.jokers), self.width * 0.19, self.height * 0.17)
        ink, size = rng.choice(self.inks), self.height * rng.uniform(0.042, 0.1)
        letters = [self.font[letter] for letter in "JOKER"]
        x, y = self.height * rng.uniform(0.055, 0.11), self.height * rng.uniform(0.07, 0.12)
        form = rng.choices(["down", "star", "star and word", "across"], [45, 30, 17, 8])[0]
        marks = []
        if "star" in form:
            size = self.height * rng.uniform(0.06, 0.15)
            marks.append((tall(star(rng), size), x, y))
        if form in ("down", "star and word"):
            small, top = (size * 0.55, y + size) if marks else (size, y)
            step, squeeze = small * rng.uniform(1.08, 1.3), rng.uniform(0.65, 1.1)
            marks += [(tall(mask, small, squeeze), x, top + step * row) for row, mask in enumerate(letters)]
        if form == "across":
            marks += [(fit(mask, size * 0.6, size), x + size * 0.7 * at, y) for at, mask in enumerate(letters)]
        first, second = [stamp_twice(canvas, mask, ink, *place) for mask, *place in marks][0]  # noqa: RUF015
        indices = [PrintedIndex(first, first, False), PrintedIndex(second, second, True)]
        if form == "star" and self.four:
            first, second = stamp_twice(canvas, marks[0][0], ink, self.width - x, y)
            indices += [PrintedIndex(first, first, False), PrintedIndex(second, second, True)]
        if rng.chance(0.4):
            word = np.hstack([np.pad(mask, ((0, 0), (4, 4))) for mask in letters])
            stamp(canvas, fit(word, self.width * 0.5, self.height * 0.07), ink, self.width / 2, self.height * 0.14)
        self._wear(canvas)
        return Cutout(canvas, self.alpha, "joker", None, indices)

    def _wear(self, canvas: Image) -> None:
        rng, size = self.rng, (self.width, self.height)
        if self.palette.dark and rng.chance(0.35):  # marbled or slate-like stock
            marbling = rng.clouds((rng.randint(3, 40),) * 2, size) * rng.uniform(4, 16) + 14
            blend(canvas, blank(*size, rng.near((200, 190, 180), 55)), marbling.clip(0, 60))
        if rng.chance(0.15):  # ink rubbed off
            rubbed = np.clip((rng.clouds((rng.randint(20, 60), 70), size) - 0.5) * rng.uniform(50, 170), 0, 220)
            blend(canvas, blank(*size, self.stock), rubbed)
        if rng.chance(0.1):  # stains
            blend(canvas, blank(*size, (70, 120, 160)), np.clip(rng.clouds((6, 8), size) * 45, 0, 120))
        if rng.chance(0.1):  # a crease or a pen mark
            ends = [(rng.randrange(self.width), rng.randrange(self.height)) for _ in range(2)]
            cv2.line(canvas, ends[0], ends[1], rng.near([rng.uniform(110, 250)] * 3, 15), 1, cv2.LINE_AA)
        if rng.chance(0.3 if self.palette.dark else 0.15):  # a dirty or printed edge
            edge = rng.near([rng.uniform(20, 190) + 60 * self.palette.dark] * 3, 15)
            cv2.rectangle(canvas, (0, 0), (self.width - 1, self.height - 1), edge, 1 + self.height // 200)
