"""From a deal's cards to the books: its bets, its verdict, and that verdict changed by a late card."""

from collections.abc import Iterable

from msgspec.structs import replace

from stakelight.core.events import Played
from stakelight.games.cards.blackjack import payout
from stakelight.games.cards.draft import with_draft
from stakelight.games.cards.lanes import hands
from stakelight.games.cards.lanes.state import Deal
from stakelight.games.cards.lanes.wording import verdict_text
from stakelight.games.cards.play.consequences import reworked
from stakelight.games.cards.play.counts import add_effort, with_cards
from stakelight.games.cards.play.showdown import settle, told_again
from stakelight.games.cards.state import CardState, Hand, SeatMark


def with_bets(state: CardState, deal: Deal) -> CardState:
    """Everyone with cards is acting, with a bet of 1 if they have made none and there is anything to bet on."""
    if state.cards.downtime:
        return state
    for seat in hands.playing(state, deal):
        hand = state.cards.bet(seat) or Hand(seat)
        if not hands.has_stakes(state):
            state = with_bet(state, hand)
        elif state.seats[seat].effort and not hand.bet:
            state = with_bet(add_effort(state, seat, -1), replace(hand, bet=1))
    return with_draft(state, state.draft)


def with_bet(state: CardState, hand: Hand) -> CardState:
    bets = [*(own for own in state.cards.bets if own.seat != hand.seat), hand]
    return with_cards(state, bets=tuple(sorted(bets, key=lambda own: own.seat)))


def withdrawn(state: CardState, seats: Iterable[int]) -> CardState:
    """These seats' bets go back to them."""
    for hand in filter(None, map(state.cards.bet, seats)):
        bets = tuple(own for own in state.cards.bets if own is not hand)
        state = with_cards(add_effort(state, hand.seat, hand.bet), bets=bets)
    return state


def with_marks(state: CardState, deal: Deal) -> CardState:
    """Mark each outcome that the cards decide. The dealer's own marks stand."""
    state = with_bets(state, deal)
    marks = {seat: SeatMark(seat, outcome) for seat, outcome in hands.outcomes(state, deal).items()}
    marks |= {mark.seat: mark for mark in state.draft.marks}
    return with_draft(state, replace(state.draft, marks=tuple(marks[seat] for seat in sorted(marks))))


def judged(state: CardState, deal: Deal) -> Played[CardState]:
    """Pay out by the cards. A seat that has a bet and no cards gets it back."""
    deal = replace(deal, hands=hands.as_they_stand(state, deal), found=False)
    state = replace(state, deals=tuple(deal if own.number == deal.number else own for own in state.deals))
    called = hands.outcomes(state, deal)
    idle = [seat for seat in hands.without_cards(state, deal) if not state.draft.mark(seat)]
    state = settle(with_marks(withdrawn(state, idle), deal))
    showdown = state.cards.showdown
    assert showdown is not None
    played = tuple(replace(hand, called=called.get(hand.seat)) for hand in showdown.hands)
    state = with_cards(state, last_deal=deal.number, showdown=replace(showdown, hands=played, deal=deal.number))
    state = with_draft(state, state.draft)
    back = [f"{state.seats[seat].name} had no cards, and keeps the bet" for seat in idle]
    return state, told_again(state, "result", "Paid out", *back, *verdict_text(state, deal))


def judged_again(state: CardState, deal: Deal, hit: Iterable[int]) -> Played[CardState] | None:
    """Work the verdict out again if the cards now call it otherwise. Whatever the dealer overruled stands until then.

    A seat in `hit` was still playing, so any chips that it has put out since the verdict were a raise. Raises Refused.
    """
    showdown, called = state.cards.showdown, hands.outcomes(state, deal)
    assert showdown is not None
    most = state.stakes + showdown.taken if state.cards.stack else 0
    played = {hand.seat: hand for hand in showdown.hands}
    for seat, outcome in called.items():
        hand = played.get(seat, Hand(seat))
        more = bet.bet if (bet := state.cards.bet(seat)) and (seat in hit or seat not in played) else 0
        if more:
            state = withdrawn(state, [seat])
        more = max(0, min(more or int(seat not in played), most - hand.bet, state.seats[seat].effort))
        state, hand = add_effort(state, seat, -more), replace(hand, bet=hand.bet + more)
        if outcome != hand.called:
            hand = replace(hand, outcome=outcome, called=outcome, saver=None, saved=0)
        if hand != played.get(seat):
            played[seat] = replace(hand, payout=payout(hand.bet, hand.outcome, state.rules))
    changed = replace(showdown, hands=tuple(played[seat] for seat in sorted(played)))
    if changed == showdown:
        return None
    state = reworked(state, changed)
    state = with_draft(state, state.draft)
    return state, told_again(state, "result", "Judged again", "Judged again", *verdict_text(state, deal), corrects=True)
