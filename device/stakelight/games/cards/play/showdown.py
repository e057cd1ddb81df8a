"""Settling an action, and every correction to it afterwards: verdicts, saves, items and the dealer's slips."""

from typing import assert_never

from msgspec.structs import replace

from stakelight.base.words import listed, sentences
from stakelight.core.errors import Refused
from stakelight.core.events import Event, EventKind, Played
from stakelight.games.cards import commands as c
from stakelight.games.cards.blackjack import payout
from stakelight.games.cards.draft import amendable, awaiting_card, open_hands, with_draft
from stakelight.games.cards.play.consequences import reworked, settled
from stakelight.games.cards.play.counts import able, bets_returned, check_effort, game_on, with_cards
from stakelight.games.cards.rules import BEST_SAVE, Outcome, Position
from stakelight.games.cards.state import CardState, Draft, Hand, Showdown
from stakelight.games.cards.wording import action_story, hand_text, result_text


def play(state: CardState, command: c.ShowdownCommand) -> Played[CardState]:
    match command:
        case c.Settle():
            game_on(state)
            if not open_hands(state):
                raise Refused("Nobody is acting. Bet or mark a seat first.")
            state = settle(state)
            return state, told_again(state, "result", "Paid out", *account(state))
        case c.CloseAction():
            showdown = awaiting_card(state)
            if showdown is None:
                raise Refused("No action is waiting for a card.")
            state = with_cards(state, showdown=replace(showdown, closed=True))
            return state, told_again(state, "change", "No complication", "No complication")
        case c.Overrule(seat, outcome, position):
            return overrule(state, seat, outcome, position)
        case c.Save():
            return _save(state, command)
        case c.SpendItem(seat):
            return _spend_item(state, seat)
        case c.AmendCard():
            return _amend(state)
        case c.MoveCard(half):
            showdown = _last(state)
            if showdown.card is None or showdown.card.source == "pick":
                raise Refused("The last action drew no card.")
            return _corrected(state, replace(showdown, card=replace(showdown.card, half=half)), f"The card was {half}")
        case _:
            assert_never(command)


def settle(state: CardState) -> CardState:
    """Turn the action in progress into the showdown, and pay it."""
    hands = tuple(_judged(state, hand, hand.outcome) for hand in open_hands(state))
    number = state.cards.actions + 1
    state = with_cards(state, bets=(), dealt=False, actions=number)
    state = settled(replace(state, draft=replace(state.draft, marks=())), Showdown(number, hands))
    return with_draft(state, state.draft)


def account(state: CardState) -> list[str]:
    """What the showdown paid, a sentence at a time."""
    showdown = _last(state)
    stakes = f"Stakes -{showdown.taken}" if showdown.taken else ""
    return [*(hand_text(hand, state.seats[hand.seat].name) for hand in showdown.hands), stakes]


def told_again(state: CardState, kind: EventKind, title: str, *text: str, corrects: bool = False) -> Event:
    """An event about the showdown. In the recap it takes the place of what was told of that action before."""
    showdown, result = _last(state), state.result
    result = result if showdown.card else None
    story = action_story(showdown, result, [seat.name for seat in state.seats]) if state.cards.stack else None
    return Event(kind, sentences(*text), title, story, showdown.number, corrects)


def overrule(
    state: CardState, seat: int, outcome: Outcome | None, position: Position | None = None
) -> Played[CardState]:
    showdown, name = _last(state), state.seat(seat).name
    hand = showdown.hand(seat)
    if hand is None:
        able(state, seat)
    hand = hand or Hand(seat)
    hand = _judged(state, replace(hand, position=position or hand.position), outcome or hand.outcome)
    verdict = f"{position + ' ' if position else ''}{hand.outcome}"
    return _corrected(state, _with_hand(showdown, hand), f"Overruled: {name}, {verdict}")


def _last(state: CardState) -> Showdown:
    if state.cards.showdown is None:
        raise Refused("There is no settled action to change.")
    return state.cards.showdown


def _judged(state: CardState, hand: Hand, outcome: Outcome) -> Hand:
    hand = replace(hand, outcome=outcome, payout=payout(hand.bet, outcome, state.rules))
    return hand if outcome == "fail" else replace(hand, saver=None, saved=0)


def _with_hand(showdown: Showdown, hand: Hand) -> Showdown:
    hands = [*(own for own in showdown.hands if own.seat != hand.seat), hand]
    return replace(showdown, hands=tuple(sorted(hands, key=lambda own: own.seat)), closed=False)


def _corrected(state: CardState, changed: Showdown, title: str, kind: EventKind = "result") -> Played[CardState]:
    if replace(changed, closed=False) == replace(_last(state), closed=False):
        return state, Event("change", "")
    state = reworked(state, changed)
    card = result_text(state.result) if changed.card and state.result else ""
    return with_draft(state, state.draft), told_again(state, kind, title, title, card, corrects=True)


def _save(state: CardState, command: c.Save) -> Played[CardState]:
    game_on(state)
    number = command.seat if command.by is None else command.by
    saved, saver, showdown = state.seat(command.seat), able(state, number), _last(state)
    hand = showdown.hand(command.seat)
    if hand is None or hand.outcome != "fail":
        raise Refused(f"{saved.name} has no failure to save.")
    if awaiting_card(state) is None:
        raise Refused("Too late to save. A save comes before the complication.")
    if hand.saver not in (None, number):
        raise Refused(f"{state.seats[hand.saver or 0].name} is saving that. Undo it to let someone else.")
    if not (command.chips >= 1 and hand.saved + command.chips <= BEST_SAVE):
        raise Refused(f"A save takes 1 to {BEST_SAVE} effort.")
    check_effort(saver, command.chips)
    hand = replace(hand, saver=number, saved=hand.saved + command.chips)
    whom = "their own failure" if number == command.seat else saved.name
    title = f"{saver.name} saves {whom} for {hand.saved}" + (f" with {command.save.title()}" if command.save else "")
    return _corrected(state, _with_hand(showdown, hand), title, "change")


def _spend_item(state: CardState, seat: int) -> Played[CardState]:
    name, showdown = able(state, seat).name, state.cards.showdown
    title = f"{name} spends an item"
    if not open_hands(state) and showdown and showdown.card and state.result:
        if state.result.effect.nothing:
            raise Refused("Nothing to prevent. Keep the item.")
        return _corrected(state, replace(showdown, prevented_by=seat), title)
    waiting = awaiting_card(state)
    hand = waiting.hand(seat) if waiting else state.cards.bet(seat)
    if hand is None:
        raise Refused(f"{name} has no action to make safe. After a card, an item prevents its complication.")
    if hand.made_safe:
        raise Refused(f"{name}'s action is safe already.")
    hand, title = replace(hand, made_safe=True), f"{title} to be safe"
    if waiting:
        return _corrected(state, _with_hand(waiting, hand), title, "announcement")
    state = with_cards(state, bets=tuple(hand if own.seat == seat else own for own in state.cards.bets))
    return with_draft(state, state.draft), Event("announcement", sentences(title), story="")


def _amend(state: CardState) -> Played[CardState]:
    seats = amendable(state)
    if not seats:
        raise Refused("Nothing to amend. Mark who failed, straight after a card that had nobody marked.")
    state, showdown = replace(bets_returned(state), draft=Draft()), _last(state)
    for seat in seats:
        showdown = _with_hand(showdown, _judged(state, showdown.hand(seat) or Hand(seat), "fail"))
    return _corrected(state, showdown, f"Amended: {listed([state.seats[seat].name for seat in seats])} failed")
