"""What each step of an action does to the books: its verdict, saves, items and card, and the opportunities lost."""

from msgspec.structs import replace

from stakelight.base.words import listed, sentences
from stakelight.core.checks import Checker, item_at
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played
from stakelight.core.limits import MAX_NOTE
from stakelight.games.cards import commands as c
from stakelight.games.cards.blackjack import payout
from stakelight.games.cards.draft import calls_for, owes_card, result_of
from stakelight.games.cards.play.carrying import action_numbered, with_action
from stakelight.games.cards.play.counts import (
    able,
    add_effort,
    add_to_stack,
    bets_within_limits,
    bounded,
    check_effort,
    mark_item,
    staked,
    with_cards,
)
from stakelight.games.cards.play.injuries import injured
from stakelight.games.cards.rules import Effect
from stakelight.games.cards.sheet import BEST_SAVE, save_for, save_limit
from stakelight.games.cards.state import MAX_LOST, CardState, Closed, Drawn, Opportunity, Saved, Showdown, Spent

PREVENTED = "an item prevented it"


def paid(state: CardState, showdown: Showdown) -> CardState:
    hands = tuple(replace(hand, payout=payout(hand.bet, hand.outcome, state.rules)) for hand in showdown.hands)
    for hand in hands:
        state = add_effort(staked(state, hand), hand.seat, hand.returned)
    taken = min(state.stakes, sum(hand.payout for hand in hands))
    state = replace(state, stakes=state.stakes - taken)
    return with_cards(state, showdown=replace(showdown, hands=hands, taken=taken), actions=showdown.number)


def saved(state: CardState, step: Saved) -> CardState:
    action, name, saver = action_numbered(state, step.action), state.seat(step.seat).name, able(state, step.by)
    hand = action.hand(step.seat)
    if hand is None or hand.outcome != "fail":
        raise Refused(f"{name} has no failure to save.")
    if action.card or action.closed:
        raise Refused("Too late to save. A save comes before the complication.")
    if hand.saver not in (None, step.by):
        raise Refused(f"{state.seats[hand.saver or 0].name} is saving that. Undo it to let someone else.")
    if not (step.chips >= 1 and hand.saved + step.chips <= BEST_SAVE):
        raise Refused(f"A save takes 1 to {BEST_SAVE} effort.")
    save = save_for(hand.rating) if hand.rating else step.save
    if save and step.save not in (None, save):
        raise Refused(f"That action is saved with {save.title()}.")
    if hand.saved + step.chips > (limit := save_limit(saver.character, save)):
        rating = f"{limit} in {save.title()}" if save else f"no save above {limit}"
        raise Refused(f"{saver.name} has {rating}, and can't pay more.")
    check_effort(saver, step.chips)
    taken = min(state.stakes, step.chips)
    action = action.with_hand(replace(hand, saver=step.by, saved=hand.saved + step.chips))
    state = replace(add_effort(state, step.by, -step.chips), stakes=state.stakes - taken)
    return bets_within_limits(with_action(state, replace(action, taken=action.taken + taken)), state.cards.bets)


def spent(state: CardState, step: Spent) -> CardState:
    name, showdown = able(state, step.seat).name, state.cards.showdown
    if step.prevents:
        if not (state.result and state.result.effect.nothing == PREVENTED):
            raise Refused("Nothing to prevent. Keep the item.")
        if showdown and showdown.number == step.action:
            state = with_cards(state, showdown=replace(showdown, prevented_by=step.seat))
    else:
        action = action_numbered(state, step.action)
        if (hand := action.hand(step.seat)) is None:
            raise Refused(f"{name} has no action to make safe.")
        state = with_action(state, action.with_hand(replace(hand, made_safe=True, item=step.item)))
    return mark_item(state, step.seat, step.item, True)


def closed(state: CardState, step: Closed) -> CardState:
    action = action_numbered(state, step.action)
    if owes_card(state, action) and not step.waived:
        raise Refused("That action owes a card.")
    return with_action(state, replace(action, closed=True))


def drawn(state: CardState, step: Drawn) -> CardState:
    action, card = action_numbered(state, step.action), step.card
    if card.suit is None and card.extra not in [entry.name for entry in state.rules.extras]:
        raise Refused("No such house entry.")
    result = result_of(state, action.hands, card)
    effect = result.effect
    if not (step.forced or calls_for(state, action.hands, card.half)):
        effect = Effect("No complication", nothing="no card was due")
    elif action.after_win and effect.stakes:
        rest = replace(effect, stakes=0)
        effect = replace(rest, nothing="the scene is won") if rest == Effect(effect.name) else rest
    if step.prevented and not effect.nothing:
        effect = Effect(effect.name, nothing=PREVENTED)
    late = action is not state.cards.showdown
    result = replace(result, effect=effect, number=action.number, replaced=step.replaced, late=late)
    state = replace(_suffered(with_action(state, replace(action, card=card, effect=effect)), effect), result=result)
    if effect.lost_opportunity:
        who = result.failed or tuple(state.seats[hand.seat].name for hand in action.hands)
        state = replace(state, lost=(*state.lost, Opportunity(who))[-MAX_LOST:])
    return state


def _suffered(state: CardState, effect: Effect) -> CardState:
    harms, seats = {harm.who: harm for harm in effect.harms}, []
    for seat in state.seats:
        if harm := harms.get(seat.name):
            seat = injured(injured(seat, True, None, harm.vital), False, None, harm.nonvital)
        seats.append(seat)
    state = replace(state, seats=tuple(seats), stakes=bounded(state.stakes + effect.stakes))
    return add_to_stack(state, effect.dealer_stack, state.cards.on_second)


def opportunity(state: CardState, command: c.OpportunityCommand) -> Played[CardState]:
    chance = item_at(state.lost, command.index, "lost opportunity")
    earlier, later = state.lost[: command.index], state.lost[command.index + 1 :]
    if isinstance(command, c.ReopenOpportunity):
        title, about = "Reopened an opportunity", chance.note or listed(chance.who)
        event = Event("announcement", title + (f" ({about})." if about else "."), title)
        return replace(state, lost=earlier + later), event
    checker = Checker()
    note = checker.text("note", command.note, MAX_NOTE, optional=True)
    checker.refuse_mistakes()
    text = sentences(f"The lost opportunity: {note}") if note else "Cleared a lost opportunity's note."
    return replace(state, lost=(*earlier, replace(chance, note=note), *later)), Event("change", text)
