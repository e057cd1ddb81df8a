"""How a game stands: its stacks, and whether the scene or the whole game is over."""

from typing import Literal, TypeAlias

from stakelight.core.state import TableState
from stakelight.games.cards.draft import awaiting_card, due, open_hands
from stakelight.games.cards.lanes.hands import judged_deal
from stakelight.games.cards.state import Stack

Ending: TypeAlias = Literal["won", "lost"]


def scene_stack(state: TableState) -> tuple[Stack | None, int]:
    """The stack that the scene is played against, and its chips."""
    cards = state.cards
    return (cards.second, cards.second_chips) if cards.on_second else (cards.stack, state.dealer_stack)


def stack_name(state: TableState, second: bool) -> str:
    stack = state.cards.second if second else state.cards.stack
    return (stack.name if stack else "") or ("Second stack" if second else "Dealer's stack")


def ending(stack: Stack | None, chips: int) -> Ending | None:
    if stack is None:
        return None
    return "won" if chips == 0 else "lost" if chips >= stack.limit else None


def game_ending(state: TableState) -> Ending | None:
    """The first stack decides the game. A second is a goal of its own."""
    return ending(state.cards.stack, state.dealer_stack)


def card_expected(state: TableState) -> bool:
    """Whether the settled action may still bring a complication."""
    return awaiting_card(state) is not None and due(state) != "no"


def card_likely(state: TableState) -> bool:
    """Whether to ask for it. Sweeping the lanes after a success says that it was safe, though a late card counts."""
    deal = judged_deal(state)
    return card_expected(state) and not (deal and deal.swept and due(state) != "yes" and state.stakes)


def scene_won(state: TableState) -> bool:
    """The stakes are gone, and no complication can bring any back."""
    at_stake = state.draft.marks or any(hand.bet for hand in open_hands(state))
    return state.cards.contested and not (state.stakes or at_stake or card_expected(state))


def opening_stakes(state: TableState, second: bool) -> int:
    """The stakes that the next scene would get, once any downtime has moved the stack."""
    cards = state.cards
    chips = cards.second_chips if second else state.dealer_stack
    if cards.downtime and second == cards.on_second:
        chips = max(0, chips + cards.downtime.tally)
    return state.rules.cards.scene_stakes or chips
