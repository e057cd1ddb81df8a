"""Taking a step, and taking them all again: a correction goes back to before the verdict and makes the same choices.

A step that the corrected table refuses is passed over but kept, so that correcting it back restores everything.
"""

import contextlib
from typing import TypeVar, assert_never

from msgspec.structs import replace

from stakelight.base.words import RuleError
from stakelight.core.checks import Checker
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played
from stakelight.games.cards import commands as c
from stakelight.games.cards.play import characters, consequences, downtime, effort, scenes, seating, settling
from stakelight.games.cards.play.counts import bets_within_limits, followed_through, with_cards
from stakelight.games.cards.progress import scene_won
from stakelight.games.cards.state import (
    MAX_STEPS,
    Bets,
    CardState,
    Closed,
    Drawn,
    Replay,
    Saved,
    SetUp,
    Spent,
    Step,
    Verdict,
)
from stakelight.games.cards.story import late_card, retold

Kind = TypeVar("Kind", Verdict, Drawn)

_UNTOLD = Event("change", "")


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
    checker = Checker()
    checker.distinct("name", [seat.name for seat in then.seats])
    checker.refuse_mistakes()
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
            return consequences.paid(state, showdown), _UNTOLD
        case Saved():
            return consequences.saved(state, step), _UNTOLD
        case Spent():
            return consequences.spent(state, step), _UNTOLD
        case Drawn():
            state = consequences.drawn(state, step)
            return state, late_card(state.result) if state.result and state.result.late else _UNTOLD
        case Closed():
            return consequences.closed(state, step), _UNTOLD
        case Bets(hands):
            return bets_within_limits(state, hands), _UNTOLD
        case SetUp():
            return seating.set_up(state, step), _UNTOLD
        case _:
            assert_never(step)


def _booked(state: CardState, command: c.BookCommand) -> Played[CardState]:
    if isinstance(command, c.OpportunityCommand):
        return consequences.opportunity(state, command)
    if isinstance(command, c.CharacterCommand):
        return characters.play(state, command)
    if isinstance(command, c.SceneCommand):
        return scenes.play(state, command)
    if isinstance(command, c.DowntimeCommand):
        return downtime.play(state, command)
    if isinstance(command, c.OwedCommand):
        return settling.play(state, command)
    return effort.buy_in(state, command)
