"""Small changes to the card game's state, which its commands are made of."""

from msgspec.structs import replace

from stakelight.core.errors import Refused
from stakelight.core.limits import MAX_COUNT
from stakelight.games.cards.state import CardGame, CardSeat, CardState


def bounded(count: int) -> int:
    return max(0, min(MAX_COUNT, count))


def with_cards(state: CardState, **changes: object) -> CardState:
    """The state with fields of its CardGame replaced."""
    return replace(state, cards=replace(state.cards, **changes))


def add_effort(state: CardState, seat: int, chips: int) -> CardState:
    return state.with_seat(seat, replace(state.seats[seat], effort=bounded(state.seats[seat].effort + chips)))


def add_to_stack(state: CardState, chips: int) -> CardState:
    """Move the stack that the scene is played against."""
    if state.cards.on_second:
        return with_cards(state, second_chips=bounded(state.cards.second_chips + chips))
    return replace(state, dealer_stack=bounded(state.dealer_stack + chips))


def game_on(state: CardState) -> CardGame:
    if state.cards.stack is None:
        raise Refused("No game is started. Start one first.")
    return state.cards


def able(state: CardState, number: int) -> CardSeat:
    """A seat that can take part."""
    seat = state.seat(number)
    if seat.dead:
        raise Refused(f"{seat.name} is dead. Heal the Lost limb if that was a slip, or bring in a new character.")
    if seat.away:
        raise Refused(f"{seat.name} is away. Bring the seat back first.")
    return seat


def check_effort(seat: CardSeat, chips: int) -> None:
    if chips > seat.effort:
        raise Refused(f"{seat.name} has {f'only {seat.effort}' if seat.effort else 'no'} effort left.")


def without_absent(state: CardState) -> CardState:
    """A seat that has died or gone away leaves the action in progress, and gets its bet back."""
    for hand in state.cards.bets:
        if not state.seats[hand.seat].present:
            state = add_effort(state, hand.seat, hand.bet)
    bets = tuple(hand for hand in state.cards.bets if state.seats[hand.seat].present)
    marks = tuple(mark for mark in state.draft.marks if state.seats[mark.seat].present)
    state = with_cards(state, bets=bets, dealt=state.cards.dealt and bool(bets))
    return replace(state, draft=replace(state.draft, marks=marks))


def bets_returned(state: CardState) -> CardState:
    for hand in state.cards.bets:
        state = add_effort(state, hand.seat, hand.bet)
    return with_cards(state, bets=(), dealt=False)
