"""What the pages are told about the lanes."""

from typing import Literal

from msgspec import Struct

from stakelight.base.words import listed
from stakelight.games.cards.commands import DEALER, DealtCard
from stakelight.games.cards.draft import draw_text
from stakelight.games.cards.lanes import hands
from stakelight.games.cards.lanes.hands import lane_name
from stakelight.games.cards.progress import owed, owed_text
from stakelight.games.cards.rules import Outcome, dealer_stands
from stakelight.games.cards.state import CardState, Deal

LanesStage = Literal["empty", "dealing", "judged", "unsettled"]


class LaneView(Struct):
    """`total` is null while a card is unread. `bet` and `outcome` are null until the seat has one."""

    name: str
    cards: tuple[DealtCard, ...] = ()
    face_down: bool = False
    collected: bool = False
    total: int | None = None
    bust: bool = False
    bet: int | None = None
    outcome: Outcome | None = None
    payout: int = 0
    saved: bool = False


class LanesView(Struct):
    """`lanes` starts with the dealer's. `prompt` says what the box is waiting for."""

    stage: LanesStage
    prompt: str
    lanes: list[LaneView]
    can_judge: bool = False
    dealer_draws: bool = False


def shown_deal(state: CardState) -> Deal | None:
    """The one to settle, or else the one that lies there."""
    return hands.open_deal(state) or hands.lying_deal(state)


def lanes_view(state: CardState) -> LanesView | None:
    if not hands.in_use(state):
        return None
    deal = shown_deal(state)
    lanes = [LaneView(lane_name(state, lane)) for lane in range(len(state.seats) + 1)]
    for bet in state.cards.bets:
        lanes[bet.seat + 1].bet = bet.bet
    if deal is None:
        return LanesView("empty", _owing(state) or "Deal into the lanes", lanes)
    for lane, hand in zip(lanes, hands.holdings(state, deal), strict=True):
        lane.cards, lane.face_down, lane.collected = hand.cards, hand.face_down, hand.collected
        lane.total, lane.bust = hand.total, hand.bust
    if hands.is_done(state, deal):
        showdown = state.cards.showdown if deal == hands.judged_deal(state) else None
        for own in showdown.hands if showdown else ():
            lane = lanes[own.seat + 1]
            lane.bet, lane.outcome, lane.payout, lane.saved = own.bet, own.outcome, own.payout, bool(own.saved)
        return LanesView("judged", (showdown and draw_text(state)) or "Sweep the lanes", lanes)
    decided = hands.outcomes(state, deal) if state.cards.downtime and hands.is_finished(state, deal) else {}
    for seat, outcome in (decided | {mark.seat: mark.outcome for mark in state.draft.marks}).items():
        lanes[seat + 1].outcome = outcome
    can_judge = hands.can_judge(state, deal) and not state.cards.downtime
    dealer = hands.holdings(state, deal)[DEALER]
    draws = dealer.whole and not (dealer.face_down or dealer_stands(dealer.ranks, state.rules))
    return LanesView("unsettled" if deal.swept else "dealing", _waiting_for(state, deal), lanes, can_judge, draws)


def _owing(state: CardState) -> str:
    own = next((own for own in owed(state) if own.kind == "card"), None)
    return f"{owed_text(state, own)} is owed" if own else ""


def _waiting_for(state: CardState, deal: Deal) -> str:
    held, playing = hands.holdings(state, deal), hands.playing(state, deal)
    jokers = [lane_name(state, lane) for lane, hand in enumerate(held) if hand.owed_a_card]
    idle = [state.seats[seat].name for seat in hands.without_cards(state, deal)]
    if deal.swept:
        return "Swept before a verdict"
    if deal.found:
        return "These cards were already there"
    if jokers:
        return f"A joker: another card for {listed(jokers)}"
    if hands.unread_card(state, deal):
        return "A card is unread"
    if not (playing and held[DEALER].cards and all(hand.whole for hand in playing.values())):
        return "Dealing"
    if not held[DEALER].whole or held[DEALER].face_down:
        return "Hit or stand"
    if idle:
        return f"No cards yet for {listed(idle)}"
    return "Waiting for the verdict" if hands.is_finished(state, deal) else "The dealer draws"
