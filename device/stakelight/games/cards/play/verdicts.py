"""From a deal's cards to the books: its bets, its verdict, and that verdict changed by a late card."""

from collections.abc import Iterable

from msgspec.structs import replace

from stakelight.core.events import Played
from stakelight.games.cards.draft import with_draft
from stakelight.games.cards.lanes import hands
from stakelight.games.cards.lanes.state import Deal
from stakelight.games.cards.lanes.wording import verdict_text
from stakelight.games.cards.play import steps
from stakelight.games.cards.play.counts import with_bet, with_cards, withdrawn
from stakelight.games.cards.play.showdown import settle, taken_back, told_again
from stakelight.games.cards.rules import SeatMark
from stakelight.games.cards.state import CardState, Hand, Verdict


def with_bets(state: CardState, deal: Deal) -> CardState:
    """Everyone with cards is acting, with a bet of 1 if they have made none and there is anything to bet on."""
    if state.cards.downtime:
        return state
    for seat in hands.playing(state, deal):
        hand = state.cards.bet(seat) or Hand(seat)
        if not hands.has_stakes(state):
            state = with_bet(state, hand)
        elif state.seats[seat].effort and not hand.bet:
            state = with_bet(state, replace(hand, bet=1))
    return with_draft(state, state.draft)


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
    state = settle(with_marks(withdrawn(state, idle), deal), called, deal.number)
    state = with_cards(state, last_deal=deal.number)
    state = with_draft(state, state.draft)
    back = [f"{state.seats[seat].name} had no cards, and keeps the bet" for seat in idle]
    return state, told_again(state, "result", "Paid out", *back, *verdict_text(state, deal))


def judged_again(state: CardState, deal: Deal, hit: Iterable[int]) -> Played[CardState] | None:
    """Work the verdict out again if the cards now call it otherwise. Whatever the dealer overruled stands until then.

    A seat in `hit` was still playing, so any chips that it has put out since the verdict were a raise. Raises Refused.
    """
    verdict, before = steps.last(state, Verdict)
    showdown, most = verdict.showdown, before.stakes if state.cards.stack else 0
    for seat, outcome in hands.outcomes(state, deal).items():
        played = showdown.hand(seat)
        hand, more = played or Hand(seat), 0 if played else 1
        if (bet := state.cards.bet(seat)) and bet.bet and (seat in hit or not played):
            state, more = withdrawn(state, [seat]), bet.bet
        hand = replace(hand, bet=max(hand.bet, min(hand.bet + more, most, before.seats[seat].effort)))
        showdown = showdown.with_hand(
            hand if outcome == hand.called else replace(hand, outcome=outcome, called=outcome)
        )
    if showdown == verdict.showdown:
        return None
    after = steps.again(state, verdict, Verdict(showdown))
    told = *verdict_text(after, deal), *taken_back(state, after)
    return with_draft(after, after.draft), told_again(
        after, "result", "Judged again", "Judged again", *told, corrects=True
    )
