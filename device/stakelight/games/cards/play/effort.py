"""Effort before the showdown: bets, buying in, and sharing out what the dead leave."""

import itertools
from typing import assert_never

from msgspec.structs import replace

from stakelight.base.words import listed, sentences
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played
from stakelight.games.cards import commands as c
from stakelight.games.cards.draft import with_draft
from stakelight.games.cards.play.counts import able, add_effort, check_effort, game_on, with_cards
from stakelight.games.cards.play.injuries import hurt, limb_named, loss_text
from stakelight.games.cards.rules import BUY_IN_LEVELS, FULL_EFFORT
from stakelight.games.cards.state import CardState, Hand


def play(state: CardState, command: c.EffortCommand) -> Played[CardState]:
    game_on(state)
    match command:
        case c.PlaceBet(seat, chips):
            return _bet(state, seat, chips)
        case c.CloseBets():
            if not state.cards.bets:
                raise Refused("Nobody has bet.")
            return with_cards(state, dealt=True), Event("change", "The hands are dealt.", story="")
        case c.BuyIn(seat, limbs):
            return _buy_in(state, seat, limbs)
        case c.ShareEffort(seat, to):
            return _share(state, seat, to)
        case _:
            assert_never(command)


def _bet(state: CardState, number: int, chips: int) -> Played[CardState]:
    seat, hand = able(state, number), state.cards.bet(number) or Hand(number)
    bet = hand.bet + chips
    if chips == 0 or bet < 0:
        raise Refused("A bet is at least 1.")
    if chips > 0:
        if state.cards.downtime or not state.stakes:
            raise Refused("No stakes to bet on. Start a scene first.")
        if bet > state.stakes:
            raise Refused(f"A bet is at most the stakes: {state.stakes}.")
        if not (seat.effort or hand.bet):
            raise Refused(f"{seat.name} has no effort. Buy in first.")
        check_effort(seat, chips)
    bets = [own for own in state.cards.bets if own.seat != number] + [replace(hand, bet=bet)] * bool(bet)
    bets.sort(key=lambda own: own.seat)
    state = with_cards(add_effort(state, number, -chips), bets=tuple(bets), dealt=state.cards.dealt and bool(bets))
    text = f"{seat.name} bets {bet}." if bet else f"{seat.name} takes the bet back."
    return with_draft(state, state.draft), Event("change", text, story="")


def _buy_in(state: CardState, number: int, names: tuple[str, ...]) -> Played[CardState]:
    before, rules = able(state, number), state.rules
    if before.effort or (state.cards.bet(number) or Hand(number)).bet:
        raise Refused(f"{before.name} still has effort. Buying in is for those with none.")
    if len(names) != BUY_IN_LEVELS:
        raise Refused(f"Buying in costs {BUY_IN_LEVELS} levels. Name a limb for each.")
    seat, limbs = replace(before, effort=FULL_EFFORT), [limb_named(name, rules) for name in names]
    for limb in limbs:
        seat = hurt(seat, limb, rules)
    title, loss = f"{seat.name} buys in", loss_text(before, seat)
    text = sentences(f"{title}: {FULL_EFFORT} effort, for levels on {listed(limbs)}", loss)
    return state.with_seat(number, seat), Event("announcement", text, title, sentences(title, loss))


def _share(state: CardState, number: int, to: int | None) -> Played[CardState]:
    dead = state.seat(number)
    if not dead.dead:
        raise Refused(f"{dead.name} is alive. Only a dead character's effort is shared out.")
    check_effort(dead, 1)
    if to is None:  # the poorest get what does not divide evenly
        team = sorted(
            (own for own, seat in enumerate(state.seats) if seat.present), key=lambda own: state.seats[own].effort
        )
        heirs = list(itertools.islice(itertools.cycle(team), dead.effort))
    else:
        able(state, to)
        heirs = [to]
    if not heirs:
        raise Refused("Nobody is left to take it.")
    for heir in heirs:
        state = add_effort(add_effort(state, heir, 1), number, -1)
    shares = [f"{heirs.count(heir)} to {state.seats[heir].name}" for heir in sorted(set(heirs))]
    return state, Event("change", sentences(f"{dead.name}'s effort goes {listed(shares)}"), story="")
