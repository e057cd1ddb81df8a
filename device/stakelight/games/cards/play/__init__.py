"""What each command of the card game does. Whatever the command, `play` then says if a scene or the game is over."""

from random import Random
from typing import assert_never

from msgspec.structs import replace

from stakelight.base.words import sentences
from stakelight.core.events import Event, EventKind, Played
from stakelight.games.cards import commands as c
from stakelight.games.cards.draft import with_draft
from stakelight.games.cards.play import complications, downtime, effort, injuries, lanes, scenes, showdown
from stakelight.games.cards.play.counts import with_cards, without_absent
from stakelight.games.cards.progress import ending, game_ending, scene_won, stack_name
from stakelight.games.cards.state import CardState

_SCENE_WON = "The scene is won"


def play(state: CardState, command: c.CardCommand, source: Random) -> Played[CardState]:
    after, event = lanes.around(state, command, lambda ready: _carry_out(ready, command))
    after = without_absent(after)
    if after.cards.stack and after.stakes and not after.cards.downtime:
        after = with_cards(after, contested=True)
    return with_draft(after, after.draft), _with_news(state, after, event)


def _carry_out(state: CardState, command: c.CardCommand) -> Played[CardState]:
    if isinstance(command, c.ComplicationCommand):
        return complications.play(state, command)
    if isinstance(command, c.InjuryCommand):
        return injuries.play(state, command)
    if isinstance(command, c.SceneCommand):
        return scenes.play(state, command)
    if isinstance(command, c.EffortCommand):
        return effort.play(state, command)
    if isinstance(command, c.ShowdownCommand):
        return showdown.play(state, command)
    if isinstance(command, c.LaneCommand):
        return lanes.play(state, command)
    if isinstance(command, c.DowntimeCommand):
        return downtime.play(state, command)
    assert_never(command)


def _with_news(before: CardState, after: CardState, event: Event) -> Event:
    """The event, with any ending that it has brought about."""
    was, now = _endings(before), _endings(after)
    showdown = after.cards.showdown
    took_stakes = bool(showdown and showdown.taken)
    if not (before.stakes or took_stakes):  # a hand played on in a won scene does not win it again
        now.pop(_SCENE_WON, None)
    fresh = [text for text in now if text not in was]
    story = event.story
    if story is not None:
        # An action that is told again keeps the endings that it caused.
        added = bool(showdown and showdown.card and after.result and after.result.effect.dealer_stack)
        caused = [text for text in now if (took_stakes if text == _SCENE_WON else added and now[text] == "defeat")]
        story = sentences(story, *dict.fromkeys(caused * (event.topic > 0) + fresh))
    if not fresh:
        return replace(event, story=story)
    return replace(event, kind=now[fresh[-1]], text=sentences(event.text, *fresh), title=event.headline, story=story)


def _endings(state: CardState) -> dict[str, EventKind]:
    """What is over, in words, with the greatest last."""
    scene: dict[str, EventKind] = {_SCENE_WON: "victory"} if scene_won(state) else {}
    stacks = {
        stack_name(state, True): ending(state.cards.second, state.cards.second_chips),
        "The game": game_ending(state),
    }
    return scene | {f"{what} is {how}": "victory" if how == "won" else "defeat" for what, how in stacks.items() if how}
