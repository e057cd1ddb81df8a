"""What a showdown does to the table, and the exact reverse, so that any correction is one undoing and one redoing."""

from collections import Counter

from msgspec.structs import replace

from stakelight.core.errors import Refused
from stakelight.games.cards.draft import calls_for, result_of
from stakelight.games.cards.play.counts import add_effort, add_to_stack, bounded, with_cards
from stakelight.games.cards.play.injuries import injured
from stakelight.games.cards.progress import scene_won
from stakelight.games.cards.rules import LOST, Effect
from stakelight.games.cards.state import MAX_LOST, CardResult, CardState, Opportunity, Placed, Showdown


def settled(state: CardState, showdown: Showdown) -> CardState:
    """Pay a new showdown's hands, whose bets have left their seats already, and apply its card if it has one."""
    return _applied(_paid(state, _effort(showdown)), showdown)


def reworked(state: CardState, changed: Showdown) -> CardState:
    """The table as if its showdown had been this one all along. Whatever else has happened since stays."""
    old, downtime, lost = state.cards.showdown, state.cards.downtime, state.lost
    assert old is not None
    downtime = downtime if downtime and downtime.won_by == old.number else None
    if downtime:  # the scene may turn out not to have been won
        state = with_cards(add_to_stack(state, downtime.chips), downtime=None, contested=True)
    effort = _effort(changed)
    effort.subtract(_effort(old))
    state = _applied(_paid(_reverted(state, old), effort), changed)
    if [chance.who for chance in state.lost] == [chance.who for chance in lost]:
        state = replace(state, lost=lost)  # with any note that was typed
    if downtime and scene_won(state):
        state = with_cards(add_to_stack(state, -downtime.chips), downtime=downtime, contested=False)
    return state


def _effort(showdown: Showdown) -> Counter[int]:
    """What each seat gains by it."""
    gains = Counter({hand.seat: hand.returned for hand in showdown.hands})
    for hand in showdown.hands:
        if hand.saver is not None:
            gains[hand.saver] -= hand.saved
    return gains


def _paid(state: CardState, gains: Counter[int]) -> CardState:
    for seat, chips in gains.items():
        if state.seats[seat].effort + chips < 0:
            raise Refused(f"{state.seats[seat].name} has spent that effort. Undo that first, or set their effort.")
        state = add_effort(state, seat, chips)
    return state


def _applied(state: CardState, showdown: Showdown) -> CardState:
    taken = min(state.stakes, sum(hand.payout + hand.saved for hand in showdown.hands))
    state = replace(state, stakes=state.stakes - taken)
    if result := _result(state, showdown):
        state = replace(_shifted(state, result.effect, 1), result=result)
        if result.effect.lost_opportunity:
            state = replace(state, lost=(*state.lost, Opportunity(_loser(state, showdown, result)))[-MAX_LOST:])
        return _placed_again(state, replace(showdown, taken=taken), result.effect)
    return with_cards(state, showdown=replace(showdown, taken=taken))


def _result(state: CardState, showdown: Showdown) -> CardResult | None:
    card = showdown.card
    if card is None:
        return None
    result = replace(result_of(state, showdown.hands, card), number=showdown.number)
    if not (showdown.forced or calls_for(state, showdown.hands, card.half)):
        return replace(result, effect=Effect("No complication", nothing="no card was due"))
    if showdown.prevented_by is not None:
        return replace(result, effect=Effect(result.effect.name, nothing="an item prevented it"))
    return result


def _loser(state: CardState, showdown: Showdown, result: CardResult) -> tuple[str, ...]:
    return result.failed or tuple(state.seats[hand.seat].name for hand in showdown.hands)


def _shifted(state: CardState, effect: Effect, sign: int) -> CardState:
    """Add an effect's chips and unplaced levels, or with a sign of -1 take them away."""
    harms = {harm.who: harm for harm in effect.harms}
    seats = []
    for seat in state.seats:
        if harm := harms.get(seat.name):
            seat = injured(injured(seat, True, None, sign * harm.vital), False, None, sign * harm.nonvital)
        seats.append(seat)
    state = replace(state, seats=tuple(seats), stakes=bounded(state.stakes + sign * effect.stakes))
    return add_to_stack(state, sign * effect.dealer_stack)


def _placed_again(state: CardState, showdown: Showdown, effect: Effect) -> CardState:
    """Put levels back on the limbs that the dealer chose, as far as the complication still gives them."""
    given = Counter({(harm.who, True): harm.vital for harm in effect.harms})
    given.update({(harm.who, False): harm.nonvital for harm in effect.harms})
    kept = []
    for placed in showdown.placed:
        seat = state.seats[placed.seat]
        if given[seat.name, placed.vital] and seat.on_limb(placed.limb) < LOST:
            given[seat.name, placed.vital] -= 1
            state = _moved(state, placed, 1)
            kept.append(placed)
    return with_cards(state, showdown=replace(showdown, placed=tuple(kept)))


def _moved(state: CardState, placed: Placed, levels: int) -> CardState:
    """Move a level from the unplaced ones to its limb, or with -1 back."""
    seat = injured(state.seats[placed.seat], placed.vital, placed.limb, levels)
    return state.with_seat(placed.seat, injured(seat, placed.vital, None, -levels))


def _reverted(state: CardState, showdown: Showdown) -> CardState:
    state, result = replace(state, stakes=bounded(state.stakes + showdown.taken)), state.result
    if not (showdown.card and result):
        return state
    for placed in showdown.placed:
        if state.seats[placed.seat].on_limb(placed.limb):
            state = _moved(state, placed, -1)
    if result.effect.lost_opportunity and state.lost and state.lost[-1].who == _loser(state, showdown, result):
        state = replace(state, lost=state.lost[:-1])
    return _shifted(state, result.effect, -1)
