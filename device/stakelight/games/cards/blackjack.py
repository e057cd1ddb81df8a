"""A hand of blackjack: its total, its outcome against the dealer's, and its payout."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from typing import get_args

from stakelight.base.words import RuleError, quoted
from stakelight.games.cards.rules import SUITS, CardRules, Outcome, Rank, Suit

BEST = 21
POINTS: dict[Rank, int] = {rank: min(place, 10) for place, rank in enumerate(get_args(Rank), 1) if rank != "JOKER"}
"""An ace may count 10 more. A joker is no part of a hand."""

_SUIT_OF = dict(zip("CDHS♣♦♥♠", SUITS * 2, strict=True))
_RANK_OF: dict[str, Rank] = {rank: rank for rank in POINTS} | {"T": "10"}


def parse_cards(text: str) -> list[tuple[Rank, Suit]]:
    """Cards as typed, rank first: `10H,7d` or `A♠ K♦`."""
    cards = []
    for name in re.findall(r"[^\s,;]+", text.upper().replace("\ufe0f", "")):
        if name == "JOKER":
            raise RuleError("A joker is no part of a hand. Give the card that was dealt in its place.")
        if name[:-1] not in _RANK_OF or name[-1] not in _SUIT_OF:
            raise RuleError(f"{quoted(name)} is not a card. Write the rank and then C, D, H or S, like 10H or AS.")
        cards.append((_RANK_OF[name[:-1]], _SUIT_OF[name[-1]]))
    return cards


def is_soft(ranks: Sequence[Rank]) -> bool:
    """Whether an ace counts 11."""
    return "A" in ranks and sum(POINTS[rank] for rank in ranks) + 10 <= BEST


def total(ranks: Sequence[Rank]) -> int:
    return sum(POINTS[rank] for rank in ranks) + 10 * is_soft(ranks)


def is_bust(ranks: Sequence[Rank]) -> bool:
    return total(ranks) > BEST


def dealer_stands(ranks: Sequence[Rank], rules: CardRules) -> bool:
    """Whether the dealer's hand is finished."""
    hits_soft = rules.dealer_hits_soft and is_soft(ranks)
    return len(ranks) >= 2 and total(ranks) >= min(BEST, rules.dealer_stands_on + hits_soft)


def _two_card_21(ranks: Sequence[Rank]) -> bool:
    return len(ranks) == 2 and total(ranks) == BEST


def outcome_of(hand: Sequence[Rank], dealer: Sequence[Rank], rules: CardRules) -> Outcome:
    if is_bust(hand):
        return rules.both_bust if is_bust(dealer) else "fail"
    own, other = (
        (0 if is_bust(ranks) else total(ranks), rules.two_card_21_beats_21 and _two_card_21(ranks))
        for ranks in (hand, dealer)
    )
    if own == other:
        return rules.tie
    if own < other:
        return "fail"
    return rules.two_card_21 if _two_card_21(hand) else "success"


def payout(bet: int, outcome: Outcome, rules: CardRules) -> int:
    """What a hand wins, beside getting its bet back."""
    rate = {"success": rules.success_pays, "critical": rules.critical_pays}.get(outcome, 0)
    exact = bet * Fraction(str(rate))  # as it was typed: 10 times a float 1.1 would round up to 12
    return math.ceil(exact) if rules.rounding == "up" else math.floor(exact)
