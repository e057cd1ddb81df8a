"""The lanes in plain words, for the history and the pages."""

from stakelight.games.cards.draft import awaiting_card, due
from stakelight.games.cards.lanes import hands
from stakelight.games.cards.lanes.hands import Holding
from stakelight.games.cards.lanes.state import DEALER, Deal
from stakelight.games.cards.state import CardState
from stakelight.games.cards.wording import hand_text


def total_text(hand: Holding) -> str:
    """`17`, or `7+?` beside a face-down card. A hand with an unread card has no total."""
    if hand.total is None:
        return "?" if hand.unread or hand.face_down else "0" if hand.cards else ""
    return f"{hand.total}+?" if hand.face_down else str(hand.total)


def lane_name(state: CardState, lane: int) -> str:
    return "Dealer" if lane == DEALER else state.seats[lane - 1].name


def totals_text(state: CardState, deal: Deal) -> str:
    """`Dealer: 7+?, Ana: 14`."""
    held = enumerate(hands.holdings(state, deal))
    return ", ".join(f"{lane_name(state, lane)}: {total_text(hand)}" for lane, hand in held if hand.cards)


def verdict_text(state: CardState, deal: Deal) -> list[str]:
    """What the showdown paid and why, a sentence at a time."""
    showdown, held = state.cards.showdown, hands.holdings(state, deal)
    assert showdown is not None
    told = [f"The dealer {_has(held[DEALER])}"] * held[DEALER].whole
    for hand in showdown.hands:
        name, own = state.seats[hand.seat].name, held[hand.seat + 1]
        told.append(hand_text(hand, f"{name}, on {own.total}," if own.whole else name))
    return [*told, f"Stakes -{showdown.taken}" if showdown.taken else "", draw_text(state)]


def draw_text(state: CardState) -> str:
    if not awaiting_card(state):
        return ""
    return {"yes": "Draw a card", "if unsafe": "Draw if unsafe", "no": "No card is due"}[due(state)]


def _has(hand: Holding) -> str:
    return f"busts on {hand.total}" if hand.bust else f"has {hand.total}"
