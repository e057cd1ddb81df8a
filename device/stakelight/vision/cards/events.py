"""What the card reader and its trackers report. Importing this does not import OpenCV.

A `zone` is one of the two names in `Tray.halves`. A `track` is a number that stays with one physical card for as long
as the tracker follows it, and is never given to another. A `look` is how its index looked, for a `Lesson`.
"""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from stakelight.vision.types import Mirrored, Point

Rank: TypeAlias = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "JOKER"]
Suit: TypeAlias = Literal["clubs", "diamonds", "hearts", "spades"]
Reason: TypeAlias = Literal["unreadable", "on the line", "same card", "two cards", "unseen"]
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
    court: bool = False
    """It is surely a jack, queen or king, even if `rank` does not say which. A V is such a card."""


@dataclass(frozen=True)
class Draw:
    """A new card has come to rest in one of the two halves."""

    rank: Rank | None
    suit: Suit | None
    zone: str
    track: int | None = field(default=None, compare=False)
    look: str = field(default="", compare=False, repr=False)


@dataclass(frozen=True)
class Ask:
    """Something landed in the halves that the dealer must settle.

    `cards` holds what could be read: nothing when unreadable, both for two cards, otherwise one. `zone` is None
    on the line, where the card's own zone is only the nearer half. `cause` is the likely reason for no reading.
    A card is "unseen" if it may have been uncovered and not dealt.
    """

    reason: Reason
    zone: str | None
    cards: tuple[Draw, ...] = ()
    cause: Cause | None = None
    look: str = field(default="", compare=False, repr=False)
    track: int | None = field(default=None, compare=False)


@dataclass(frozen=True)
class Present:
    """Cards that lay in the halves when the camera started. They do not count unless the dealer takes one."""

    cards: tuple[Draw, ...]
    after_gap: bool = False
    """They came while the camera was away in the middle of play, so the dealer should be asked about them."""


@dataclass(frozen=True)
class Moved:
    """Soon after the last draw was reported, its card came to rest in the other half. `card` has the new zone."""

    card: Draw


@dataclass(frozen=True)
class LaneCard:
    """A face-up card in a lane. What could not be read is None, and so is a joker's suit."""

    rank: Rank | None
    suit: Suit | None
    court: bool = False
    """With no `rank`: it is surely a jack, queen or king, though not which. A V is such a card."""
    track: int | None = field(default=None, compare=False)
    look: str = field(default="", compare=False, repr=False)

    @property
    def unread(self) -> bool:
        """Whether too little is known of its rank to count it."""
        return self.rank is None and not self.court


@dataclass(frozen=True)
class Lane:
    """What lies in one lane. The face-up cards are in the order in which they were first seen."""

    cards: tuple[LaneCard, ...] = ()
    face_down: bool = False
    """Whether a card lies there face down as well."""
    cause: Cause | None = None
    """The likely reason why one of the cards is unread."""


@dataclass(frozen=True)
class Lanes:
    """What lies in every lane, reported whenever that changes. The dealer's is first, and then one for each seat."""

    lanes: tuple[Lane, ...]
    afresh: bool = False
    """This is the first reading since the camera started, so none of it was seen to land. It may all be empty."""


@dataclass(frozen=True)
class Swept:
    """The lanes held cards, and now all are empty. This is reported in place of an empty `Lanes`."""


CardSighting: TypeAlias = Draw | Ask | Present | Moved | Lanes | Swept | Mirrored
