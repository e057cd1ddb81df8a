"""The wordings that several screens share, and the board: what to do next, and how each seat stands."""

from collections.abc import Mapping
from functools import partial

from stakelight.games.cards.state import Card, CardState
from stakelight.panel import icons
from stakelight.panel.canvas import BODY_TOP, KEY_WIDTH, Canvas, Wording
from stakelight.panel.font import BOLD, LARGE, SMALL_FONTS
from stakelight.panel.view import KEYS, Context, Key, View
from stakelight.vision.cards.events import Draw

_NOTES_TOP, _EFFORT_TOP = 23, 34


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


def board(context: Context[CardState], headline: Wording, notes: Mapping[int, Wording], go: Key | None = None) -> View:
    """`notes` are by seat number."""
    return View(paint=partial(_paint, context=context, headline=headline, notes=notes), go=go)


def _paint(
    canvas: Canvas, turn: int, context: Context[CardState], headline: Wording, notes: Mapping[int, Wording]
) -> None:
    canvas.text(0, BODY_TOP - 1, headline, fonts=(BOLD, *SMALL_FONTS), align="centre", height=BOLD.height)
    shown = range(len(context.table.seats))[context.page * KEYS :][:KEYS]
    if not any(number in notes for number in shown):
        canvas.text(0, _NOTES_TOP, "effort", align="centre")
    for column, number in enumerate(shown):
        seat, x = context.table.seats[number], column * KEY_WIDTH
        canvas.text(x, _NOTES_TOP, notes.get(number, ""), KEY_WIDTH - 1, align="centre")
        effort = "dead" if seat.dead and not seat.effort else str(seat.effort)
        canvas.text(x, _EFFORT_TOP, effort, KEY_WIDTH - 1, (LARGE, BOLD), align="centre", height=LARGE.height)
