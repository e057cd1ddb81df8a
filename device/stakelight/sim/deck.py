"""The cards of the drawn deck, their names and where they go. Importing this does not import OpenCV."""

import re
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from stakelight.base.errors import StakelightError
from stakelight.vision.cards.events import Rank, Suit

Half: TypeAlias = Literal["safe", "unsafe"]
HALVES: tuple[Half, Half] = ("safe", "unsafe")

SUITS: tuple[Suit, ...] = get_args(Suit)
RANKS: tuple[Rank, ...] = tuple(rank for rank in get_args(Rank) if rank != "JOKER")


class UnknownCard(StakelightError):
    """A name that is no card's."""


@dataclass(frozen=True)
class DeckCard:
    """One card. Only a joker has no suit."""

    rank: Rank
    suit: Suit | None

    def __str__(self) -> str:
        return self.rank + (self.suit[0].upper() if self.suit else "")


JOKER = DeckCard("JOKER", None)
DECK = tuple(DeckCard(rank, suit) for suit in SUITS for rank in RANKS)

_NAMES = {str(face): face for face in (*DECK, JOKER)} | {f"{f.rank}{f.suit}".upper(): f for f in DECK}


def card_named(name: str) -> DeckCard:
    """The card called `QH`, `10 spades`, `a of clubs` or `joker`, in any case."""
    try:
        return _NAMES[re.sub(r"\s+OF\s+|\s+", "", name.upper())]
    except KeyError:
        raise UnknownCard(
            f"There is no card {name[:20]!r}. Give a rank and a suit, as in QH or 10S, or JOKER."
        ) from None
