"""What the cards in the lanes amount to: who is playing, their totals, and whether there can be a verdict."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from stakelight.games.cards.commands import DEALER, DealtCard, DealtHand
from stakelight.games.cards.rules import BEST, Outcome, Rank, dealer_stands, is_bust, outcome_of, total
from stakelight.games.cards.state import CardState, Deal, LeftOut
from stakelight.vision.lessons import WORTH_TEN

Hindrance: TypeAlias = Literal["no effort", "away", "dead"]


class Holding(Struct, frozen=True):
    """One lane's hand, with the ranks that the dealer has named. A `collected` one no longer lies there."""

    cards: tuple[DealtCard, ...] = ()
    face_down: bool = False
    collected: bool = False

    @property
    def unread(self) -> DealtCard | None:
        return next((card for card in self.cards if card.rank is None and not card.court), None)

    @property
    def ranks(self) -> list[Rank]:
        """Those that count, or none at all while a card is unread."""
        return [] if self.unread else [card.rank or "10" for card in self.cards if card.rank != "JOKER"]

    @property
    def total(self) -> int | None:
        return total(self.ranks) if self.ranks else None

    @property
    def whole(self) -> bool:
        """Whether it has the two cards that make a hand, and all are known."""
        return len(self.ranks) >= 2

    @property
    def bust(self) -> bool:
        return is_bust(self.ranks)

    @property
    def owed_a_card(self) -> bool:
        """Whether its last card was a joker."""
        return bool(self.cards) and self.cards[-1].rank == "JOKER" and not self.bust


def in_use(state: CardState) -> bool:
    return state.settings.tray_layout == "lanes"


def _deals(state: CardState) -> Iterator[Deal]:
    """Those that were dealt to the seats as they are now."""
    return (deal for deal in state.deals if in_use(state) and len(deal.hands) == len(state.seats) + 1)


def is_done(state: CardState, deal: Deal) -> bool:
    return deal.number <= state.cards.last_deal


def open_deals(state: CardState) -> list[Deal]:
    """Those that are still to be settled, oldest first. There are several if the table deals on past a question."""
    return [deal for deal in _deals(state) if not is_done(state, deal) and _counts(state, deal)]


def _counts(state: CardState, deal: Deal) -> bool:
    """A deal that is swept before anyone has two cards was a misdeal."""
    sizes = [len(hand.cards) for hand in dealt_in(state, deal).values()]
    return bool(sizes) and not (deal.swept and (deal.found or max(sizes) < 2))


def open_deal(state: CardState) -> Deal | None:
    return next(iter(open_deals(state)), None)


def judged_deal(state: CardState) -> Deal | None:
    """The deal that the last settled action was judged from."""
    showdown = state.cards.showdown
    return next((deal for deal in _deals(state) if showdown and deal.number == showdown.deal), None)


def lying_deal(state: CardState) -> Deal | None:
    return next((deal for deal in _deals(state) if not deal.swept), None)


def _holding(state: CardState, deal: Deal, hand: DealtHand) -> Holding:
    named = {own.card: own.rank for own in state.cards.named if own.deal == deal.number}
    cards = []
    for card in hand.cards:
        if card.rank or card.court or card.number not in named:
            cards.append(card)
        elif rank := named[card.number]:
            cards.append(replace(card, rank=rank))
    return Holding(tuple(cards), hand.face_down)


def as_they_stand(state: CardState, deal: Deal) -> tuple[DealtHand, ...]:
    """Until its verdict or its sweep a hand is what lies in its lane, unless it was over and has been collected."""
    if deal.swept or is_done(state, deal):
        return deal.hands
    in_sight = {card.number for hand in deal.lying for card in hand.cards}
    collected = {}
    for lane, (hand, lying) in enumerate(zip(deal.hands, deal.lying, strict=True)):
        held = _holding(state, deal, hand)
        won = held.total == BEST and not any(card.number in in_sight for card in hand.cards)
        if lane != DEALER and not lying.cards and (held.bust or won):
            collected[lane] = hand
    gone = {card.number for hand in collected.values() for card in hand.cards}
    return tuple(
        collected.get(lane) or replace(lying, cards=tuple(card for card in lying.cards if card.number not in gone))
        for lane, lying in enumerate(deal.lying)
    )


def holdings(state: CardState, deal: Deal) -> list[Holding]:
    """Every lane's, the dealer's first."""
    return [
        replace(_holding(state, deal, hand), collected=bool(hand.cards) and not lying.cards)
        for hand, lying in zip(as_they_stand(state, deal), deal.lying, strict=True)
    ]


def dealt_in(state: CardState, deal: Deal) -> dict[int, Holding]:
    """By seat, the hands that have cards and have not been left out."""
    hands = enumerate(holdings(state, deal)[1:])
    return {seat: hand for seat, hand in hands if hand.cards and LeftOut(deal.number, seat) not in state.cards.left_out}


def playing(state: CardState, deal: Deal) -> dict[int, Holding]:
    return {seat: hand for seat, hand in dealt_in(state, deal).items() if state.seats[seat].present}


def outcomes(state: CardState, deal: Deal) -> dict[int, Outcome]:
    """By seat, those that the cards decide if the dealer draws no more."""
    dealer, rules = holdings(state, deal)[DEALER], state.rules
    return {
        seat: outcome_of(hand.ranks, dealer.ranks, rules)
        for seat, hand in playing(state, deal).items()
        if hand.whole and (dealer.whole or (hand.bust and rules.both_bust == "fail"))
    }


def can_judge(state: CardState, deal: Deal) -> bool:
    decided = outcomes(state, deal)
    return bool(decided) and len(decided) == len(playing(state, deal))


def is_finished(state: CardState, deal: Deal) -> bool:
    """Whether the dealer has finished or everyone has bust, and nothing is left to wait for."""
    if not can_judge(state, deal) or seat_in_doubt(state, deal) or without_cards(state, deal):
        return False
    dealer, hands, rules = holdings(state, deal)[DEALER], playing(state, deal).values(), state.rules
    live = [hand for hand in hands if not (hand.bust and rules.both_bust == "fail")]
    if any(hand.face_down or hand.owed_a_card for hand in live):
        return False
    return not live or (dealer_stands(dealer.ranks, rules) and not dealer.face_down)


def without_cards(state: CardState, deal: Deal) -> list[int]:
    """The seats that have a bet out and no hand."""
    hands = playing(state, deal)
    return [bet.seat for bet in state.cards.bets if bet.seat not in hands]


def has_stakes(state: CardState) -> bool:
    return state.cards.stack is not None and state.stakes > 0 and not state.cards.downtime


def seat_in_doubt(state: CardState, deal: Deal) -> tuple[int, Hindrance] | None:
    """The first seat that has been dealt in and can't simply bet."""
    for number in dealt_in(state, deal):
        seat = state.seats[number]
        if not seat.present:
            return number, "dead" if seat.dead else "away"
        if has_stakes(state) and not (seat.effort or state.cards.bet(number)):
            return number, "no effort"
    return None


def unread_card(state: CardState, deal: Deal) -> tuple[int, DealtCard] | None:
    """The first that the verdict depends on, after its lane."""
    hands = {seat + 1: hand for seat, hand in playing(state, deal).items()} | {DEALER: holdings(state, deal)[DEALER]}
    return next(((lane, hand.unread) for lane, hand in hands.items() if hand.unread), None)


def deal_in_play(state: CardState) -> Deal | None:
    """The open deal, or else the judged one for as long as one more card could change its verdict."""
    if deal := open_deal(state):
        return deal
    deal, showdown = judged_deal(state), state.cards.showdown
    return deal if deal and showdown and not (deal.swept or showdown.card or showdown.closed) else None


def bets_are_ahead(state: CardState) -> bool:
    """Whether the bets are for the next deal, so that a complication card is still the judged one's."""
    deal = judged_deal(state)
    return deal is not None and not (deal.swept or state.cards.dealt or state.draft.marks or open_deal(state))


def cards_out(state: CardState, deal: Deal) -> list[DealtCard]:
    """The face-up cards that a deal has taken from the deck."""
    return [card for hand in holdings(state, deal) for card in hand.cards if card.suit]


def taught(state: CardState) -> dict[int, str]:
    """The ranks that the dealer has named, by the camera's track."""
    named = {(own.deal, own.card): WORTH_TEN if own.rank == "10" else own.rank for own in state.cards.named}
    cards = ((deal.number, card) for deal in state.deals for hand in (*deal.hands, *deal.lying) for card in hand.cards)
    return {card.track: rank for deal, card in cards if card.track and (rank := named.get((deal, card.number)))}


def total_text(hand: Holding) -> str:
    """`17`, or `7+?` beside a face-down card. A hand with an unread card has no total."""
    if hand.total is None:
        return "?" if hand.unread or hand.face_down else "0" if hand.cards else ""
    return f"{hand.total}+?" if hand.face_down else str(hand.total)


def lane_name(state: CardState, lane: int) -> str:
    return "Dealer" if lane == DEALER else state.seats[lane - 1].name


def totals_text(state: CardState, deal: Deal) -> str:
    """`Dealer: 7+?, Ana: 14`."""
    held = enumerate(holdings(state, deal))
    return ", ".join(f"{lane_name(state, lane)}: {total_text(hand)}" for lane, hand in held if hand.cards)
