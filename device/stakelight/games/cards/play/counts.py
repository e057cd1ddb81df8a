"""Small changes to the card game's state, which its commands are made of."""

from collections.abc import Iterable

from msgspec.structs import replace

from stakelight.core.errors import Refused
from stakelight.core.limits import MAX_COUNT
from stakelight.games.cards.progress import of_dungeon, stack_of
from stakelight.games.cards.sheet import with_item
from stakelight.games.cards.state import CardGame, CardSeat, CardState, Hand


def bounded(count: int) -> int:
    return max(0, min(MAX_COUNT, count))


def with_cards(state: CardState, **changes: object) -> CardState:
    """The state with fields of its CardGame replaced."""
    return replace(state, cards=replace(state.cards, **changes))


def add_effort(state: CardState, seat: int, chips: int) -> CardState:
    return state.with_seat(seat, replace(state.seats[seat], effort=bounded(state.seats[seat].effort + chips)))


def with_sheet(state: CardState, number: int, **changes: object) -> CardState:
    seat = state.seat(number)
    return state.with_seat(number, replace(seat, character=replace(seat.character, **changes)))


def mark_item(state: CardState, number: int, name: str, spent: bool) -> CardState:
    return with_sheet(state, number, items=with_item(state.seat(number).character, name, spent).items)


def add_to_stack(state: CardState, chips: int, second: bool) -> CardState:
    """A stack that has been won stays won."""
    stack, held = stack_of(state, second)
    held = 0 if stack and not held else bounded(held + chips)
    return with_cards(state, second_chips=held) if second else replace(state, dealer_stack=held)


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


def staked(state: CardState, hand: Hand) -> CardState:
    """A hand's bet, and any item that makes it safe, leave its seat."""
    return add_effort(mark_item(state, hand.seat, hand.item, True), hand.seat, -hand.bet)


def withdrawn(state: CardState, seats: Iterable[int]) -> CardState:
    """These seats leave the action in progress, and get back what they staked."""
    for hand in filter(None, map(state.cards.bet, seats)):
        bets = tuple(own for own in state.cards.bets if own.seat != hand.seat)
        state = add_effort(mark_item(state, hand.seat, hand.item, False), hand.seat, hand.bet)
        state = with_cards(state, bets=bets)
    return state


def with_bet(state: CardState, hand: Hand) -> CardState:
    """Stake a hand in the action in progress, in the place of any that its seat had."""
    state = staked(withdrawn(state, [hand.seat]), hand)
    return with_cards(state, bets=tuple(sorted((*state.cards.bets, hand), key=lambda own: own.seat)))


def bets_returned(state: CardState) -> CardState:
    return with_cards(withdrawn(state, range(len(state.seats))), dealt=False)


def bets_within_limits(state: CardState, hands: Iterable[Hand]) -> CardState:
    """These are the bets, as far as the stakes and each seat's effort allow."""
    state = withdrawn(state, range(len(state.seats)))
    for hand in hands:
        bet = min(hand.bet, state.seat(hand.seat).effort, 0 if state.cards.downtime else state.stakes)
        if bet or not hand.bet:
            state = with_bet(state, replace(hand, bet=bet))
    return state


def followed_through(state: CardState) -> CardState:
    """What follows from any step: the absent leave the action, stakes make a contest, and clearing gives experience."""
    state = withdrawn(state, [number for number, seat in enumerate(state.seats) if not seat.present])
    marks = tuple(mark for mark in state.draft.marks if state.seats[mark.seat].present)
    cards = state.cards
    contested = cards.contested or bool(cards.stack and state.stakes and not cards.downtime)
    state = with_cards(state, dealt=cards.dealt and bool(cards.bets), contested=contested)
    return _rewarded(_rewarded(replace(state, draft=replace(state.draft, marks=marks)), False), True)


def _rewarded(state: CardState, second: bool) -> CardState:
    stack, chips = stack_of(state, second)
    if stack is None or chips or stack.cleared or not of_dungeon(stack):
        return state
    for number, seat in enumerate(state.seats):
        state = with_sheet(state, number, experience=bounded(seat.character.experience + seat.present))
    return with_cards(state, **{"second" if second else "stack": replace(stack, cleared=True)})
