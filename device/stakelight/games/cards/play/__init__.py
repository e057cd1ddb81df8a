"""What each command of the card game does. Whatever the command, `play` then says if a scene or the game is over."""

from random import Random

from msgspec.structs import replace

from stakelight.base.words import sentences
from stakelight.core.events import Event, EventKind, Played
from stakelight.games.cards import commands as c
from stakelight.games.cards.draft import with_draft
from stakelight.games.cards.play import complications, effort, lanes, showdown, steps
from stakelight.games.cards.play.counts import followed_through
from stakelight.games.cards.progress import (
    at_hand,
    ending,
    game_ending,
    is_dungeon,
    owed_text,
    stack_name,
    stack_of,
    stakes_cleared,
)
from stakelight.games.cards.state import CardState


def play(state: CardState, command: c.CardCommand, source: Random) -> Played[CardState]:
    after, event = lanes.around(state, command, lambda ready: _carry_out(ready, command))
    after = followed_through(after)
    return with_draft(after, after.draft), _with_news(state, after, event)


def _carry_out(state: CardState, command: c.CardCommand) -> Played[CardState]:
    if isinstance(command, c.ComplicationCommand):
        return complications.play(state, command)
    if isinstance(command, c.BetCommand):
        return effort.play(state, command)
    if isinstance(command, c.ShowdownCommand):
        return showdown.play(state, command)
    if isinstance(command, c.LaneCommand):
        return lanes.play(state, command)
    return steps.take(state, command)


def _with_news(before: CardState, after: CardState, event: Event) -> Event:
    """The event, with any ending that it has brought about. An action that is told again keeps those that it caused."""
    was, now, replay = _endings(before), _endings(after), after.cards.replay
    earlier = _endings(replay.before) if replay and event.topic > 0 else was
    if event.story is not None and (caused := [text for text in now if text not in earlier]):
        event = replace(event, story=sentences(event.story, *caused), turning=True)
    fresh = [text for text in now if text not in was]
    doomed = [own.seat for own in at_hand(before) if own.kind == "death"]
    deaths = [owed_text(after, own) for own in at_hand(after) if own.kind == "death" and own.seat not in doomed]
    if not (fresh or deaths):
        return event
    kind = now[fresh[-1]] if fresh else event.kind
    return replace(event, kind=kind, text=sentences(event.text, *deaths, *fresh), title=event.headline)


def _endings(state: CardState) -> dict[str, EventKind]:
    """What is over, in words, with the greatest last."""
    if not (state.cards.stack or state.cards.contested):
        return {}
    over: dict[str, EventKind] = {"The scene is won": "victory"} if stakes_cleared(state) else {}
    for second in (False, True):
        stack, chips = stack_of(state, second)
        if (second or is_dungeon(state)) and (how := ending(stack, chips)):
            over[f"{stack_name(state, second)} is {how}"] = "victory" if how == "won" else "defeat"
        if stack and stack.cleared:
            over[f"The team gains 1 experience each for {stack.name}"] = "victory"
    if how := game_ending(state):
        over[f"The game is {how}"] = "victory" if how == "won" else "defeat"
    return over
