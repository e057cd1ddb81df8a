"""Effort before the showdown: bets, and buying in."""

from msgspec.structs import replace

from stakelight.base.words import listed, sentences
from stakelight.core.errors import Refused
from stakelight.core.events import Deed, Event, Played
from stakelight.games.cards import commands as c
from stakelight.games.cards.play.counts import able, check_effort, game_on, with_bet, with_cards, withdrawn
from stakelight.games.cards.play.injuries import hurt, limb_named, loss_text
from stakelight.games.cards.progress import too_many
from stakelight.games.cards.rules import BUY_IN_LEVELS, FULL_EFFORT
from stakelight.games.cards.state import CardState, Hand


def play(state: CardState, command: c.BetCommand) -> Played[CardState]:
    game_on(state)
    if isinstance(command, c.PlaceBet):
        return _bet(state, command)
    if not state.cards.bets:
        raise Refused("Nobody has bet.")
    return with_cards(state, dealt=True), Event("change", "The hands are dealt.", story="")


def _bet(state: CardState, command: c.PlaceBet) -> Played[CardState]:
    number, chips = command.seat, command.chips
    seat, hand = able(state, number), state.cards.bet(number) or Hand(number)
    hand = replace(hand, bet=hand.bet + chips, rating=command.rating or hand.rating)
    if hand.bet < 0 or not (chips or (command.rating and state.cards.bet(number))):
        raise Refused("A bet is at least 1.")
    if chips > 0:
        if too_many(seat, state.rules):
            raise Refused(f"{seat.name} can't survive those vital levels. The dealer must settle that first.")
        if state.cards.downtime or not state.stakes:
            raise Refused("No stakes to bet on. Start a scene first.")
        if hand.bet > state.stakes:
            raise Refused(f"A bet is at most the stakes: {state.stakes}.")
        if not seat.effort and hand.bet == chips:
            raise Refused(f"{seat.name} has no effort. Buy in first.")
        check_effort(seat, chips)
    if chips and not hand.bet:
        return withdrawn(state, [number]), Event("change", f"{seat.name} takes the bet back.", story="")
    text = f"{seat.name} bets {hand.bet}" + (f" on {hand.rating.title()}." if hand.rating else ".")
    return with_bet(state, hand), Event("change", text, story="")


def buy_in(state: CardState, command: c.BuyIn) -> Played[CardState]:
    game_on(state)
    number, rules = command.seat, state.rules
    before = able(state, number)
    if before.effort or (state.cards.bet(number) or Hand(number)).bet:
        raise Refused(f"{before.name} still has effort. Buying in is for those with none.")
    if len(command.limbs) != BUY_IN_LEVELS:
        raise Refused(f"Buying in costs {BUY_IN_LEVELS} levels. Name a limb for each.")
    seat, limbs = replace(before, effort=FULL_EFFORT), [limb_named(name, rules) for name in command.limbs]
    for limb in limbs:
        seat = hurt(seat, limb, rules)
    title, loss = f"{seat.name} buys in", loss_text(before, seat)
    text = sentences(f"{title}: {FULL_EFFORT} effort, for levels on {listed(limbs)}", loss)
    deeds = Deed(seat.name, "buy-in", "buy-ins"), Deed(seat.name, "injury level", "injury levels", BUY_IN_LEVELS)
    event = Event("announcement", text, title, sentences(title, loss), turning=bool(loss), deeds=deeds)
    return state.with_seat(number, seat), event
