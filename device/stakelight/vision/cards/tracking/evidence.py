"""A card's name, from every look at it."""

import numpy as np

from stakelight.vision.cards.events import Rank, Suit
from stakelight.vision.cards.nets import softmax
from stakelight.vision.cards.tracking.indices import Index
from stakelight.vision.cards.voting import LEAST_CHANCE, SURE_INDEX, Vote

MOST_LOOKS = 8
UNCONTESTED = 0.9


class Evidence:
    """The looks are summed, so a worse one cannot overturn a good one, and a better one can.

    Looks at one card share their mistakes. So the sum only chooses among them: many guesses never make a name.
    """

    def __init__(self) -> None:
        self._looks: dict[frozenset[Index], Vote] = {}
        self.vote: Vote | None = None
        """The look that agrees best with the sum. What follows is set only where it is sure."""
        self.rank: Rank | None = None
        self.suit: Suit | None = None
        self.sure = self.court = self.confirmed = False
        self.name: object = None

    def add(self, indices: list[Index], vote: Vote) -> None:
        """Take a look at some indices. Once the pips have been counted, what was made of them before is void."""
        key = frozenset(indices)
        kept = [(old, look) for old, look in self._looks.items() if not (vote.pip_count and old < key)]
        self._looks = dict(kept[-MOST_LOOKS:]) | {key: vote}
        looks = list(self._looks.values())
        weights = np.array([look.is_card * min(2, len(look.corners)) for look in looks])
        signs = softmax(weights @ np.log(np.array([look.signs for look in looks]) + LEAST_CHANCE))
        suits = softmax(weights @ np.log(np.array([look.suits for look in looks]) + LEAST_CHANCE))

        def standing(look: Vote) -> tuple[bool, bool, float]:
            suit, sign = 1.0 if look.joker else float(look.suits @ suits), float(look.signs @ signs)
            sure = look.sure and suit > UNCONTESTED
            return (
                sure,
                look.is_card >= SURE_INDEX and (sign > UNCONTESTED or len(looks) == 1 or bool(look.taught)),
                suit * sign,
            )

        self.vote = best = max(looks, key=standing)
        self.sure, ranked, _ = standing(best)
        ranked &= self.sure or not best.joker
        self.suit, self.rank = best.suit if self.sure else None, best.rank if ranked else None
        self.name = best.name if self.sure and ranked else None
        self.court = best.is_card >= SURE_INDEX and best.court
        self.confirmed = bool(self.name) and any(len(look.corners) > 1 and look.name == self.name for look in looks)
