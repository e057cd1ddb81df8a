"""Wordings that several screens share."""

from stakelight.games.cards.state import Card, CardState
from stakelight.panel import icons
from stakelight.panel.canvas import Wording
from stakelight.panel.view import KEYS
from stakelight.vision.cards.events import Draw


def sign(card: Card | Draw) -> str:
    return icons.SUITS[card.suit] if card.suit else icons.JOKER


def card_name(card: Card | Draw) -> str:
    """`K♠`, or `♠` alone when the rank is not known."""
    if card.suit:
        return f"{card.rank or ''}{sign(card)}"
    return "the pick" if isinstance(card, Card) else "Joker"


def origin(card: Card) -> str:
    """`K♠ unsafe`. A pick lies in neither half, so it has its list instead."""
    if card.source != "pick":
        return f"{card_name(card)} {card.half}"
    return f"{sign(card)} list {1 if card.half == 'safe' else 2}" if card.suit else "Picked"


def chips(table: CardState) -> str:
    second = f"+{table.cards.second_chips}" if table.cards.second else ""
    return f"{icons.STAKES}{table.stakes}  {icons.STACK}{table.dealer_stack}{second}"


def top(table: CardState, more: Wording = "") -> Wording:
    """The play screen's top line: the chips, and more if there is room."""
    return (f"{chips(table)}   {more}", chips(table)) if more else chips(table)


def later_seats(table: CardState) -> str:
    """The seats on the second page of keys."""
    return "5" if len(table.seats) == KEYS + 1 else f"5-{len(table.seats)}"
