"""What the pages are told about the card game, beside the table's own state."""

from typing import get_args

from msgspec import Struct

from device.games.cards import draft
from device.games.cards.narration import card_prompt
from device.games.cards.rules import SUITS, ListNumber, Suit
from device.games.cards.wording import card_name, effect_lines, entry_text
from device.table.state import TableState


class ResultText(Struct):
    name: str
    card: str
    lines: list[str]
    prompt: str


class EntryText(Struct):
    name: str
    list: ListNumber | None
    suit: Suit | None
    text: str


class CardPage(Struct):
    """`preview` is what the waiting card would do, and `suits` counts those left in the deck."""

    due: str
    preview: ResultText | None
    result: ResultText | None
    suits: dict[Suit, int]
    entries: list[EntryText]


def page(state: TableState) -> CardPage:
    rules = state.rules.cards
    entries = [*(rules.entry(number, suit) for number in get_args(ListNumber) for suit in SUITS), *rules.extras]
    preview, result = (
        ResultText(own.effect.name, card_name(own.card), effect_lines(own.effect), card_prompt(own)) if own else None
        for own in (draft.preview(state), state.result)
    )
    return CardPage(
        due=draft.due(state),
        preview=preview,
        result=result,
        suits=draft.suits_remaining(state),
        entries=[EntryText(entry.name, entry.list, entry.suit, entry_text(entry)) for entry in entries],
    )
