"""Moving on without dropping anything: what is owed goes from where it arose onto the table's own list."""

from msgspec.structs import replace

from stakelight.core.errors import Refused
from stakelight.games.cards.draft import calls_for
from stakelight.games.cards.owed import at_hand
from stakelight.games.cards.play.counts import with_cards
from stakelight.games.cards.state import MAX_OWED, CardState, Owed, Showdown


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
