"""What the nets take and give. Training imports this too, so that it cannot drift from the recogniser."""

from typing import Final

from stakelight.vision.cards.events import Rank, Suit

SUITS: Final[tuple[Suit, ...]] = ("clubs", "diamonds", "hearts", "spades")

SIGNS: Final[dict[str, Rank | None]] = {
    "A": "A",
    "1": "A",
    "T": "A",  # Russian tuz
    "2": "2",
    "3": "3",
    "4": "4",
    "5": "5",
    "6": "6",
    "7": "7",
    "8": "8",
    "9": "9",
    "10": "10",
    "J": "J",
    "B": "J",  # German Bube, Dutch boer, and the Russian letter for valet, which has the same shape
    "Q": "Q",
    "D": "Q",  # German and French Dame
    "Д": "Q",
    "K": "K",
    "R": "K",  # French roi
    "H": "K",  # Dutch heer
    "V": None,  # a jack in French but a queen in Dutch
    "other": None,  # a letter of some other language, or a sign seen in a mirror
    "joker": "JOKER",
}
"""What can be printed as a rank, in the reader's order, and the rank that it means."""

# The finder takes a grey picture on a log scale, so that a change of light only adds a constant. Each PATCH x PATCH
# block becomes one pixel of many channels, because OpenCV is several times slower on a layer with few.
PATCH: Final = 4
STRIDE: Final = 8
MULTIPLE: Final = 32
"""The finder's picture is padded to a multiple of this."""
LOG_FLOOR: Final = 10.0
LOG_MIDDLE: Final = 4.5

# The finder's channels. An index is placed by its rank sign, and its size is that sign's height in pixels.
INDEX_HEAT: Final = 0
INDEX_SHIFT: Final = slice(1, 3)
"""From the cell's middle, in cells."""
INDEX_UP: Final = slice(3, 5)
INDEX_LOG_SIZE: Final = 5
INDEX_TO_CENTRE: Final = slice(6, 8)
"""To the card's centre, rightwards and downwards as the index reads, in units of CENTRE_UNIT sizes."""
FACE_HEAT: Final = 8
FACE_SHIFT: Final = slice(9, 11)
FACE_LOG_SIZE: Final = 11
FINDER_CHANNELS: Final = 12
CENTRE_UNIT: Final = 4.0
INDEX_UNIT: Final = 14.0
FACE_UNIT: Final = 130.0

# The reader takes an upright square around the index. It reaches far enough to hold a suit printed beside the rank,
# the card's corner, and the nearest large pip, which is a second witness for the suit.
CROP: Final = 64
CROP_PATCH: Final = 2
CROP_SPAN: Final = 4.0
"""The square's side, in sizes."""
CROP_ANCHOR: Final = (1.6, 1.1)
"""The rank sign's middle, in sizes from the square's top left."""
CROP_FLOOR: Final = 4.0
"""Added to a crop's deviation before dividing by it, so that noise on a flat surface is not blown up."""

# The reader's outputs.
IS_INDEX: Final = 0
SUIT: Final = slice(1, 5)
SIGN: Final = slice(5, 5 + len(SIGNS))
IS_NEAR: Final = SIGN.stop
"""There is an index here or close by, whichever way up."""
FIX: Final = slice(IS_NEAR + 1, IS_NEAR + 6)
"""Where that index really is: right and down in sizes, the cosine and sine of the turn, and the log of the scale."""
READER_OUTPUTS: Final = FIX.stop
EMBEDDING: Final = slice(READER_OUTPUTS, None)
"""The layer from which all of those are worked out, passed on as it is."""

# The pip net takes a square of the same kind from a card's middle, and gives a score to each suit.
MIDDLE_SPAN: Final = 0.72
"""The square's side, as a share of the card's height."""
PIP_RANKS: Final = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10")
