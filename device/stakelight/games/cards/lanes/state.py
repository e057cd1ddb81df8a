"""The cards in the lanes, as a command tells of them. This is stored data: a new field needs a default."""

from msgspec import Struct

from stakelight.games.cards.rules import Rank, Suit
from stakelight.vision.cards.events import Cause

DEALER = 0
"""The dealer's lane. Seat 0 has lane 1, and so on."""
MOST_IN_A_LANE = 24
MOST_DEALS = 10


class DealtCard(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A face-up card. What could not be read is None, and a `court` card is worth 10 whatever its rank.

    Its `number` is the box's own, and stays with it through one deal however it is moved or read. Its `track` is the
    camera's number for the physical card, or 0 if whoever told of it has none.
    """

    rank: Rank | None = None
    suit: Suit | None = None
    court: bool = False
    number: int = 0
    track: int = 0


class DealtHand(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One lane's cards, oldest first. `cause` is the likely reason why one is unread."""

    cards: tuple[DealtCard, ...] = ()
    face_down: bool = False
    cause: Cause | None = None
