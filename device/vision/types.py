"""What the recogniser and the tracker take and give. Importing this does not import OpenCV."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

Image: TypeAlias = "NDArray[Any]"
"""Rows x columns x (blue, green, red), 8 bits each."""

Frame: TypeAlias = "bytes | Image"
"""A camera frame: a JPEG as it came from the camera, or decoded pixels."""

Point: TypeAlias = tuple[float, float]
Rank: TypeAlias = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "JOKER"]
Suit: TypeAlias = Literal["clubs", "diamonds", "hearts", "spades"]
Half: TypeAlias = Literal["safe", "unsafe"]
Reason: TypeAlias = Literal["unreadable", "on the line", "same card", "two cards"]
Cause: TypeAlias = Literal["too dark", "out of focus", "glare"]


@dataclass(frozen=True)
class SeenCard:
    """A card that is sure enough to act on.

    `rank` is None when only the suit is sure, and `suit` is None for a joker. Places are fractions of the
    picture's width and height: `centre` is the card's, and `indices` outlines each corner index that was read.
    """

    rank: Rank | None
    suit: Suit | None
    confidence: float
    centre: Point
    indices: tuple[tuple[Point, ...], ...] = ()


@dataclass(frozen=True)
class Tray:
    """Where the tray is. The frame is first turned clockwise by `rotation` degrees (0, 90, 180 or 270).

    `area` is left, top, right and bottom as fractions of the turned frame. Its left half is safe unless `swapped`.
    """

    area: tuple[float, float, float, float] = (0.0, 0.0, 1.0, 1.0)
    rotation: int = 0
    swapped: bool = False


@dataclass(frozen=True)
class Draw:
    """A new card has come to rest in the tray."""

    rank: Rank | None
    suit: Suit | None
    position: Half


@dataclass(frozen=True)
class Ask:
    """Something landed that the dealer must settle.

    `cards` holds what could be read: nothing when unreadable, both for two cards, otherwise one. `position` is None
    on the line, where the card's own position is only the nearer half. `cause` is the likely reason for no reading.
    """

    reason: Reason
    position: Half | None
    cards: tuple[Draw, ...] = ()
    cause: Cause | None = None


@dataclass(frozen=True)
class Present:
    """Cards that lay in the tray when the camera started. They do not count unless the dealer takes one."""

    cards: tuple[Draw, ...]


Sighting: TypeAlias = Draw | Ask | Present
