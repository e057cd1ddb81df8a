"""What a draft amounts to: whether it calls for a card, and what its card would do."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from msgspec.structs import replace

from device.games.cards.rules import (
    Action,
    ListNumber,
    Position,
    Suit,
    card_due,
    effect_of,
    group_position,
    list_for,
    suits_left,
)
from device.games.cards.state import Card, CardResult, Draft, Waiting
from device.table.state import TableState


def _actions(state: TableState, half: Position) -> list[Action]:
    """The group's actions. With no marks, someone acted in that half and simply succeeded."""
    marks = sorted(state.draft.marks, key=lambda mark: mark.seat)
    marked = [Action(state.seats[mark.seat].name, mark.position or half, mark.outcome) for mark in marks]
    return marked or [Action("", half, "success")]


def due(state: TableState) -> Literal["yes", "no", "if unsafe"]:
    """Whether the marks made so far call for a card."""
    if card_due(_actions(state, "safe")):
        return "yes"
    return "if unsafe" if card_due(_actions(state, "unsafe")) else "no"


def why_waiting(state: TableState, card: Card) -> Waiting:
    """`ready` if the marks call for this card, and otherwise why they don't."""
    if card.source == "pick" or card_due(_actions(state, card.half)):
        return "ready"
    return "no card due" if state.draft.marks else "nobody marked"


def preview(state: TableState) -> CardResult | None:
    """What the waiting card would do if it were applied now."""
    card, rules = state.draft.card, state.rules.cards
    if card is None:
        return None
    actions = _actions(state, card.half)
    number: ListNumber | None = None
    if card.suit is None:
        entry = next(entry for entry in rules.extras if entry.name == card.extra)
    else:
        if card.source == "pick":
            number = 1 if card.half == "safe" else 2
        elif card_due(actions):
            number = list_for(actions, rules.list_2)
        else:  # The dealer overrules "no card due", so criticals count as plain successes.
            number = list_for([replace(action, outcome="success") for action in actions], rules.list_2)
        entry = rules.entry(number, card.suit)
    failed = tuple(action.who for action in actions if action.outcome == "fail")
    overruled = card.source != "pick" and group_position(actions) != card.half
    effect, count = effect_of(entry, failed, state.team), state.result.number + 1 if state.result else 1
    return CardResult(
        card, number, effect, failed, overruled, state.draft.replaced, count, entry in rules.complications
    )


def without_card(draft: Draft) -> Draft:
    """The draft as a newer card finds it: the marks stay, and a waiting card is noted as replaced."""
    # A reopened card is being corrected, perhaps by laying the same one again, so it is not counted twice.
    drawn = (draft.card,) if draft.card and draft.waiting != "reopened" else ()
    return Draft(draft.marks, replaced=draft.card, passed=(*draft.passed, *drawn)[-52:])


def reopened(draft: Draft, card: Card, replacing: bool) -> Draft:
    """The draft that undoing a card gives back, from the draft as it was before the card applied."""
    return Draft(draft.marks, card, "reopened", passed=(without_card(draft) if replacing else draft).passed)


def seen_with(seen: tuple[Card, ...], cards: Iterable[Card]) -> tuple[Card, ...]:
    """Add cards to those seen since the shuffle. A fourteenth of one suit shows that there was a shuffle."""
    for card in cards:
        if card.source == "pick":
            continue
        ranks = [earlier.rank for earlier in seen if earlier.suit == card.suit]
        if len(ranks) == 13:
            seen = (card,)
        elif card.rank is None or card.rank not in ranks:
            seen = (*seen, card)
    return seen


def out_of_deck(state: TableState) -> tuple[Card, ...]:
    """Every card drawn since the shuffle, whether or not it has been applied."""
    draft = state.draft
    return seen_with(state.seen, (*draft.passed, draft.card) if draft.card else draft.passed)


def suits_remaining(state: TableState) -> dict[Suit, int]:
    """How many of each suit are still in the deck. Divided by their sum, these are the odds of the next card."""
    return suits_left(Counter(card.suit for card in out_of_deck(state) if card.suit))


def with_draft(state: TableState, draft: Draft) -> TableState:
    """Put an edited draft in place, keeping its reason for waiting true."""
    state = replace(state, draft=draft)
    if draft.card is None or draft.waiting == "reopened":
        return state
    return replace(state, draft=replace(draft, waiting=why_waiting(state, draft.card)))
