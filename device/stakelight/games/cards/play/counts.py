"""Small changes to the card game's state, which its commands are made of."""

from collections.abc import Iterable

from msgspec.structs import replace

from stakelight.core.checks import MAX_COUNT
from stakelight.core.errors import Refused
from stakelight.games.cards.draft import calls_for
from stakelight.games.cards.progress import at_hand, of_dungeon, stack_of
from stakelight.games.cards.sheet import with_item
from stakelight.games.cards.state import MAX_OWED, CardGame, CardSeat, CardState, Hand, Owed, Showdown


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
    return (
        with_sheet(state, number, items=with_item(state.seat(number).character, name, spent).items) if name else state
    )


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
    if absent := [number for number, seat in enumerate(state.seats) if not seat.present]:
        marks = tuple(mark for mark in state.draft.marks if mark.seat not in absent)
        state = replace(withdrawn(state, absent), draft=replace(state.draft, marks=marks))
    cards = state.cards
    contested = cards.contested or bool(cards.stack and state.stakes and not cards.downtime)
    state = with_cards(state, dealt=cards.dealt and bool(cards.bets), contested=contested)
    return _rewarded(_rewarded(state, False), True)


def _rewarded(state: CardState, second: bool) -> CardState:
    stack, chips = stack_of(state, second)
    if stack is None or chips or stack.cleared or not of_dungeon(stack):
        return state
    for number, seat in enumerate(state.seats):
        state = with_sheet(state, number, experience=bounded(seat.character.experience + seat.present))
    return with_cards(state, **{"second" if second else "stack": replace(stack, cleared=True)})


def with_owed(state: CardState, *more: Owed) -> CardState:
    if len(state.cards.owed) + len(more) > MAX_OWED:
        raise Refused(f"{MAX_OWED} things are owed already. Settle or waive some, then try again.")
    return with_cards(state, owed=(*state.cards.owed, *more))


def carried(state: CardState, kind: str, seat: int | None = None) -> CardState:
    """Put what is at hand of one kind on the list. `seat` is an id."""
    return with_owed(state, *(own for own in at_hand(state) if own.kind == kind and seat in (None, own.seat)))


def put_behind(state: CardState) -> CardState:
    """The last action can no longer be corrected. Any card that it owes is still owed."""
    state = with_cards(carried(state, "card"), showdown=None, replay=None)
    return replace(state, result=state.result and replace(state.result, late=False))


def action_numbered(state: CardState, number: int) -> Showdown:
    for action in (state.cards.showdown, *(own.action for own in state.cards.owed)):
        if action and action.number == number:
            return action
    raise Refused("That action is over.")


def with_action(state: CardState, action: Showdown) -> CardState:
    """Put a changed action in its place. An earlier one leaves the list once no card can come of it."""
    if state.cards.showdown and state.cards.showdown.number == action.number:
        return with_cards(state, showdown=action)
    stays = not (action.card or action.closed) and calls_for(state, action.hands, "unsafe")
    owed = []
    for own in state.cards.owed:
        if not (own.action and own.action.number == action.number):
            owed.append(own)
        elif stays:
            owed.append(replace(own, action=action))
    return with_cards(state, owed=tuple(owed))
