"""The signs that the typeface lacks: small ones that go in a line of text, and the large suits."""

from functools import cache

from PIL import Image, ImageDraw

SUITS = {"clubs": "♣", "diamonds": "♦", "hearts": "♥", "spades": "♠"}
JOKER = "★"
BOON = "▲"
COMPLICATION = "▼"
STAKES = "●"
STACK = "☰"
MINUS_KEY = "⊟"
PLUS_KEY = "⊞"
NO_CAMERA = "\ue000"
NO_STRIP = "\ue001"
PAUSED = "\ue002"
TICK = "✓"
SLIM_BOON = "▴"
SLIM_COMPLICATION = "▾"

_NAMES = {sign: suit for suit, sign in SUITS.items()} | {
    BOON: "boon",
    SLIM_BOON: "boon",
    COMPLICATION: "complication",
    SLIM_COMPLICATION: "complication",
    STAKES: "stakes",
    STACK: "dealer's stack",
    MINUS_KEY: "minus",
    PLUS_KEY: "plus",
    NO_CAMERA: "no camera",
    NO_STRIP: "no strip",
    PAUSED: "camera paused",
    TICK: "passed",
}
SPOKEN = {ord(sign): f" {name} " for sign, name in _NAMES.items()}

# Rows from the top, the last one standing on the baseline.
SMALL = {
    "♣": "...###... ..#####.. ...###... .##.#.##. ######### .##.#.##. ....#.... ...###...",
    "♦": "...#... ..###.. .#####. ####### .#####. ..###.. ...#...",
    "♥": ".##.##. ####### ####### ####### .#####. ..###.. ...#...",
    "♠": "...#... ..###.. .#####. ####### ####### ...#... ..###..",
    JOKER: "...#... ...#... ####### .#####. ..###.. .##.##. .#...#.",
    BOON: "...#... ..###.. .#####. ####### ....... .......",
    COMPLICATION: "####### .#...#. ..#.#.. ...#... .......",
    STAKES: ".####. ###### ###### ###### ###### .####.",
    STACK: "###### ...... ###### ...... ###### ...... ######",
    MINUS_KEY: ".#####. ####### ####### #.....# ####### ####### .#####.",
    PLUS_KEY: ".#####. ###.### ###.### #.....# ###.### ###.### .#####.",
    NO_CAMERA: "#####...#.# #...#.#..#. #...###.#.# #...###.... #...#.#.... #####...... ...........",
    NO_STRIP: "........#.# .........#. ##.##...#.# ##.##...... ........... ########... ...........",
    PAUSED: "#####...##.## #...#.#.##.## #...###.##.## #...###.##.## #...#.#.##.## #####...##.## .............",
    TICK: "...# ...# #.#. .#.. .... .... ....",
    SLIM_BOON: "..#.. .###. ##### ..... ..... ..... .....",
    SLIM_COMPLICATION: "##### .###. ..#..",
    "…": "#.#.#",
    "-": "### ... ...",
    "+": "..#.. ..#.. ##### ..#.. ..#.. .....",
    "=": "#### .... #### .... ....",
    "s": ".## #.. .#. ..# ##.",
    "Ø": ".###.# #...#. #..##. #.#.#. ##..#. #...#. .###..",
    "ø": ".##.# #..#. #.##. ##.#. .##..",
    "и": "#..# #..# #.## ##.# #..#",
    "й": "#..# .##. .... #..# #..# #.## ##.# #..#",
}
TOUCHED_UP = "…-+=sØøий"
"""The typeface has these, but at the smallest size they are too wide, too thin or too like another letter."""

_OVERSAMPLE = 8


@cache
def small(sign: str) -> Image.Image:
    rows = SMALL[sign].split()
    image = Image.new("1", (len(rows[0]), len(rows)))
    image.putdata([255 * (dot == "#") for row in rows for dot in row])
    return image


@cache
def large(sign: str, size: int) -> Image.Image:
    """A suit or the joker's star, `size` pixels square."""
    side = size * _OVERSAMPLE
    image = Image.new("L", (side, side))
    draw = ImageDraw.Draw(image)

    def disc(x: float, y: float, radius: float) -> None:
        draw.ellipse([side * v for v in (x - radius, y - radius, x + radius, y + radius)], fill=255)

    def shape(*points: tuple[float, float]) -> None:
        draw.polygon([(side * x, side * y) for x, y in points], fill=255)

    # Only the left half is drawn, and then mirrored, so that rounding can't make a sign lopsided.
    if sign == "♦":
        shape((0.5, -0.03), (0.07, 0.5), (0.5, 1.03))
    elif sign == "♥":
        disc(0.26, 0.28, 0.26)
        shape((0.05, 0.44), (0.5, 1.03), (0.5, 0.25))
    elif sign == "♠":
        disc(0.25, 0.6, 0.21)
        shape((0.5, -0.03), (0.09, 0.46), (0.5, 0.66))
    elif sign == "♣":
        disc(0.5, 0.21, 0.21)
        disc(0.21, 0.6, 0.21)
        shape((0.5, 0.35), (0.3, 0.6), (0.5, 0.64))
    else:
        shape((0.5, 0.0), (0.37, 0.36), (0.0, 0.38), (0.29, 0.62), (0.18, 1.0), (0.5, 0.77))
    if sign in "♠♣":
        shape((0.5, 0.5), (0.45, 0.8), (0.3, 1.0), (0.5, 1.0))
    image.paste(image.crop((0, 0, side // 2, side)).transpose(Image.Transpose.FLIP_LEFT_RIGHT), (side // 2, 0))
    return image.reduce(_OVERSAMPLE).convert("1", dither=Image.Dither.NONE)
