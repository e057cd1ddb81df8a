"""What each step of an action does to the books, and taking them all again.

A correction goes back to before the verdict and makes the same choices.
A step that the corrected table refuses is passed over but kept, so that correcting it back restores everything.
"""

import contextlib
from typing import TypeVar

from msgspec.structs import replace

from stakelight.base.words import RuleError, listed, sentences
from stakelight.core.checks import MAX_NOTE, STRICT, item_at
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played
from stakelight.games.cards import commands as c
from stakelight.games.cards.draft import calls_for, owes_card, result_of
from stakelight.games.cards.play import characters, downtime, effort, scenes, seating, settling
from stakelight.games.cards.play.counts import (
    able,
    action_numbered,
    add_effort,
    add_to_stack,
    bets_within_limits,
    bounded,
    check_effort,
    followed_through,
    mark_item,
    staked,
    with_action,
    with_cards,
)
from stakelight.games.cards.play.injuries import injured
from stakelight.games.cards.progress import scene_won
from stakelight.games.cards.rules import Effect, payout
from stakelight.games.cards.sheet import BEST_SAVE, save_for, save_limit
from stakelight.games.cards.state import (
    MAX_LOST,
    MAX_STEPS,
    Bets,
    CardState,
    Closed,
    Drawn,
    Opportunity,
    Replay,
    Saved,
    SetUp,
    Showdown,
    Spent,
    Step,
    Verdict,
)
from stakelight.games.cards.wording import late_card, retold

Kind = TypeVar("Kind", Verdict, Drawn)

_UNTOLD = Event("change", "")

PREVENTED = "an item prevented it"


def begun(state: CardState) -> CardState:
    """From here on, the steps are kept."""
    books = _with_tray(state, CardState())
    return with_cards(state, replay=Replay(with_cards(books, replay=None), bets=state.cards.bets))


def take(state: CardState, step: Step) -> Played[CardState]:
    after, event = _applied(state, step)
    replay = after.cards.replay
    if replay is None or after == state:
        return after, event
    steps = (*_steps(state), step)
    if isinstance(step, Drawn):  # a correction had reopened the action, and a card came after all
        steps = tuple(own for own in steps if not (isinstance(own, Closed) and own.action == step.action))
    replay = replace(replay, steps=steps, bets=after.cards.bets) if len(steps) <= MAX_STEPS else None
    return with_cards(after, replay=replay), event


def last(state: CardState, kind: type[Kind]) -> tuple[Kind, CardState]:
    """The newest step of a kind, and the books from before the first step. Raises Refused."""
    replay = state.cards.replay
    found = [step for step in replay.steps if isinstance(step, kind)] if replay else []
    if not (replay and found):
        raise Refused("That action can no longer be played again. UNDO takes it back.")
    return found[-1], replay.before


def again(state: CardState, old: Kind, new: Kind) -> CardState:
    """The table as it would be if one step had been another."""
    replay, steps = state.cards.replay, tuple(new if step is old else step for step in _steps(state))
    assert replay is not None
    then = with_cards(replay.before, replay=Replay(replay.before))
    for step in steps:
        with contextlib.suppress(Refused, RuleError):
            then = _applied(then, step)[0] if _would_be_taken(then, step) else then
    if then.cards.replay is None or [seat.id for seat in then.seats] != [seat.id for seat in state.seats]:
        raise Refused("That action can't be played again. UNDO takes it back.")
    STRICT.distinct("name", [seat.name for seat in then.seats])
    then = with_cards(then, replay=replace(then.cards.replay, steps=steps, bets=then.cards.bets))
    return followed_through(_with_tray(then, state))


def _steps(state: CardState) -> tuple[Step, ...]:
    """Bets come and go with the cards in the lanes, so they are only noted when another step follows."""
    replay, bets = state.cards.replay, state.cards.bets
    assert replay is not None
    return replay.steps if bets == replay.bets else (*replay.steps, Bets(bets))


def _with_tray(books: CardState, now: CardState) -> CardState:
    """One state's books, with what has been seen and entered as in another."""
    cards = now.cards
    books = with_cards(books, dealt=cards.dealt, last_deal=cards.last_deal, named=cards.named, left_out=cards.left_out)
    return replace(books, settings=now.settings, draft=now.draft, seen=now.seen, deals=now.deals)


def _would_be_taken(state: CardState, step: Step) -> bool:
    """Two commands are allowed at any time, but were only kept as the answer to a win or a death."""
    if isinstance(step, c.EndScene):
        return scene_won(state)
    return not isinstance(step, c.NewCharacter) or state.seat(step.seat).dead


def _applied(state: CardState, step: Step) -> Played[CardState]:
    """What a step adds to the story is told with the action, so that a correction takes it out of the recap too."""
    state, event = _booked(state, step) if isinstance(step, c.BookCommand) else _of_action(state, step)
    state = followed_through(state)
    if not (event.story and state.cards.stack and (replay := state.cards.replay)):
        return state, event
    state = with_cards(state, replay=replace(replay, sequel=(*replay.sequel, replace(event, text="", title=""))))
    return state, retold(state, event)


def _of_action(state: CardState, step: Verdict | Saved | Spent | Drawn | Closed | Bets | SetUp) -> Played[CardState]:
    match step:
        case Verdict(showdown):
            return _paid(state, showdown), _UNTOLD
        case Saved():
            return _saved(state, step), _UNTOLD
        case Spent():
            return _spent(state, step), _UNTOLD
        case Drawn():
            state = _drawn(state, step)
            return state, late_card(state.result) if state.result and state.result.late else _UNTOLD
        case Closed():
            return _closed(state, step), _UNTOLD
        case Bets(hands):
            return bets_within_limits(state, hands), _UNTOLD
        case SetUp():
            return seating.set_up(state, step), _UNTOLD


def _booked(state: CardState, command: c.BookCommand) -> Played[CardState]:
    if isinstance(command, c.OpportunityCommand):
        return _opportunity(state, command)
    if isinstance(command, c.CharacterCommand):
        return characters.play(state, command)
    if isinstance(command, c.SceneCommand):
        return scenes.play(state, command)
    if isinstance(command, c.DowntimeCommand):
        return downtime.play(state, command)
    if isinstance(command, c.OwedCommand):
        return settling.play(state, command)
    return effort.buy_in(state, command)


def _paid(state: CardState, showdown: Showdown) -> CardState:
    hands = tuple(replace(hand, payout=payout(hand.bet, hand.outcome, state.rules)) for hand in showdown.hands)
    for hand in hands:
        state = add_effort(staked(state, hand), hand.seat, hand.returned)
    taken = min(state.stakes, sum(hand.payout for hand in hands))
    state = replace(state, stakes=state.stakes - taken)
    return with_cards(state, showdown=replace(showdown, hands=hands, taken=taken), actions=showdown.number)


def _saved(state: CardState, step: Saved) -> CardState:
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


def _spent(state: CardState, step: Spent) -> CardState:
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


def _closed(state: CardState, step: Closed) -> CardState:
    action = action_numbered(state, step.action)
    if owes_card(state, action) and not step.waived:
        raise Refused("That action owes a card.")
    return with_action(state, replace(action, closed=True))


def _drawn(state: CardState, step: Drawn) -> CardState:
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


def _opportunity(state: CardState, command: c.OpportunityCommand) -> Played[CardState]:
    chance = item_at(state.lost, command.index, "lost opportunity")
    earlier, later = state.lost[: command.index], state.lost[command.index + 1 :]
    if isinstance(command, c.ReopenOpportunity):
        title, about = "Reopened an opportunity", chance.note or listed(chance.who)
        event = Event("announcement", title + (f" ({about})." if about else "."), title)
        return replace(state, lost=earlier + later), event
    note = STRICT.text("note", command.note, MAX_NOTE, optional=True)
    text = sentences(f"The lost opportunity: {note}") if note else "Cleared a lost opportunity's note."
    return replace(state, lost=(*earlier, replace(chance, note=note), *later)), Event("change", text)
