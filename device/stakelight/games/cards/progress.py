"""How a game stands: its stacks, whether the scene or the whole game is over, and its phase."""

from typing import Literal, TypeAlias

from msgspec import Struct

from stakelight.games.cards.draft import awaiting_card, due, open_hands
from stakelight.games.cards.lanes.hands import bets_are_ahead, judged_deal, open_deal
from stakelight.games.cards.state import CardState, Downtime, Stack

Ending: TypeAlias = Literal["won", "lost"]


def scene_stack(state: CardState) -> tuple[Stack | None, int]:
    """The stack that the scene is played against, and its chips."""
    cards = state.cards
    return (cards.second, cards.second_chips) if cards.on_second else (cards.stack, state.dealer_stack)


def stack_name(state: CardState, second: bool) -> str:
    stack = state.cards.second if second else state.cards.stack
    return (stack.name if stack else "") or ("Second stack" if second else "Dealer's stack")


def ending(stack: Stack | None, chips: int) -> Ending | None:
    if stack is None:
        return None
    return "won" if chips == 0 else "lost" if chips >= stack.limit else None


def game_ending(state: CardState) -> Ending | None:
    """The first stack decides the game. A second is a goal of its own."""
    return ending(state.cards.stack, state.dealer_stack)


def card_expected(state: CardState) -> bool:
    """Whether the settled action may still bring a complication."""
    return awaiting_card(state) is not None and due(state) != "no"


def card_likely(state: CardState) -> bool:
    """Whether to ask for it. Sweeping the lanes after a success says that it was safe, though a late card counts."""
    deal = judged_deal(state)
    return card_expected(state) and not (deal and deal.swept and due(state) != "yes" and state.stakes)


def scene_won(state: CardState) -> bool:
    """The stakes are gone, and no complication can bring any back."""
    at_stake = state.draft.marks or any(hand.bet for hand in open_hands(state))
    return state.cards.contested and not (state.stakes or at_stake or card_expected(state))


def opening_stakes(state: CardState, second: bool) -> int:
    """The stakes that the next scene would get, once any downtime has moved the stack."""
    cards = state.cards
    chips = cards.second_chips if second else state.dealer_stack
    if cards.downtime and second == cards.on_second:
        chips = max(0, chips + cards.downtime.tally)
    return state.rules.scene_stakes or chips


class Idle(Struct, frozen=True, tag="idle"):
    """Between actions."""


class CardDue(Struct, frozen=True, tag="card"):
    """The settled action may bring a complication."""


class SceneWon(Struct, frozen=True, tag="scene won"):
    pass


class InDowntime(Struct, frozen=True, tag="downtime"):
    downtime: Downtime
    card_due: bool


class Over(Struct, frozen=True, tag="over"):
    ending: Ending


BetweenActions: TypeAlias = Idle | CardDue | SceneWon | InDowntime | Over


class Betting(Struct, frozen=True, tag="bets"):
    """An action has begun on top of the phase `beneath`. Unless chips are `staked`, its seats act with no bet.

    The bets are `early` while the last deal still lies in the lanes.
    """

    beneath: BetweenActions
    staked: bool
    early: bool


class Verdicts(Struct, frozen=True, tag="verdicts"):
    """The hands are dealt, and the dealer says how they went."""


Phase: TypeAlias = Betting | Verdicts | BetweenActions


def phase(state: CardState) -> Phase:
    """What the table is doing in a game. The screens, the keys and the pages all go by this."""
    if state.cards.dealt or (state.draft.marks and not open_deal(state)):
        return Verdicts()
    between: BetweenActions
    if over := game_ending(state):
        between = Over(over)
    elif state.cards.downtime:
        between = InDowntime(state.cards.downtime, card_likely(state))
    else:
        between = SceneWon() if scene_won(state) else CardDue() if card_likely(state) else Idle()
    if not open_hands(state) or awaiting_card(state):
        return between
    deal = judged_deal(state)
    early = bets_are_ahead(state) and deal is not None and not deal.swept
    return Betting(between, any(hand.bet for hand in state.cards.bets), early)
