"""What each command of the card game does. Whatever the command, `play` then says if a scene or the game is over."""

from random import Random
from typing import assert_never

from msgspec.structs import replace

from device.games.cards import commands as c
from device.games.cards.draft import with_draft
from device.games.cards.play import complications, downtime, effort, injuries, scenes, showdown
from device.games.cards.play.counts import with_cards, without_absent
from device.games.cards.progress import ending, game_ending, scene_won, stack_name
from device.table.commands import NewScene
from device.table.events import Event, EventKind, Played
from device.table.state import TableState
from device.words import sentences


def play(state: TableState, command: c.CardCommand | NewScene, source: Random) -> Played:
    after, event = _carry_out(state, command)
    after = without_absent(after)
    if after.cards.stack and after.stakes and not after.cards.downtime:
        after = with_cards(after, contested=True)
    return with_draft(after, after.draft), _with_news(state, after, event)


def _carry_out(state: TableState, command: c.CardCommand | NewScene) -> Played:
    if isinstance(command, c.ComplicationCommand):
        return complications.play(state, command)
    if isinstance(command, c.InjuryCommand):
        return injuries.play(state, command)
    if isinstance(command, c.SceneCommand | NewScene):
        return scenes.play(state, command)
    if isinstance(command, c.EffortCommand):
        return effort.play(state, command)
    if isinstance(command, c.ShowdownCommand):
        return showdown.play(state, command)
    if isinstance(command, c.DowntimeCommand):
        return downtime.play(state, command)
    assert_never(command)


def _with_news(before: TableState, after: TableState, event: Event) -> Event:
    """The event, with any ending that it has brought about. The recap keeps an ending when an action is retold."""
    was, now = _endings(before), _endings(after)
    fresh = [text for text in now if text not in was]
    story = event.story
    if story is not None:
        story = sentences(story, *(now if event.topic > 0 else fresh))
    if not fresh:
        return replace(event, story=story)
    text = sentences(event.text, *fresh)
    return replace(event, kind=now[fresh[-1]], text=text, title=event.headline, story=story)


def _endings(state: TableState) -> dict[str, EventKind]:
    """What is over, in words, with the greatest last."""
    endings = {
        "The scene": "won" if scene_won(state) else None,
        stack_name(state, True): ending(state.cards.second, state.cards.second_chips),
        "The game": game_ending(state),
    }
    return {f"{what} is {how}": "victory" if how == "won" else "defeat" for what, how in endings.items() if how}
