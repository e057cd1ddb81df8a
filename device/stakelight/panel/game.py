"""The class that a game extends: what the core asks of it, and what it shows and sees."""

from collections.abc import Callable, Collection, Sequence
from typing import Any, NamedTuple, cast

from stakelight.core import registry
from stakelight.core.commands import Command
from stakelight.core.game import BaseGame
from stakelight.core.state import State, TableState
from stakelight.panel.strip import Lights
from stakelight.panel.view import UNDO, Context, Do, Focus, Key, Notice, View, pause_key
from stakelight.vision.cards.events import Lane
from stakelight.vision.readers import Job, ReaderName, Sighting
from stakelight.vision.types import Tray


class Dealt(NamedTuple):
    """The rank and suit of each card that is `drawn`, what lies in the `lanes`, and how to tell of a `shuffle`."""

    drawn: Collection[tuple[str | None, str | None]] = ()
    lanes: Sequence[Lane] = ()
    shuffle: Command | None = None


class Game(BaseGame[State]):
    sees: ReaderName | None = None
    """What the camera looks for: "cards", which land in one of two `zones`, or "dice"."""
    zones = ("left", "right")
    has_lanes = False
    """Whether the tray's layout of lanes gives its dealer and each seat one."""

    def tray(self, state: State) -> Tray:
        settings = state.settings
        lanes = len(state.seats) if self.has_lanes and settings.tray_layout == "lanes" else 0
        return Tray(settings.tray_area, settings.tray_rotation, settings.tray_swapped, self.zones, lanes)

    def camera_job(self, state: State) -> Job:
        """Which reader to run, and on which zones."""
        return Job(self.sees, self.tray(state))

    def dealt(self, state: State) -> Dealt:
        """What it knows of the deck, for the simulator's to agree with."""
        return Dealt()

    def see(self, state: State, sighting: Sighting, focus: Callable[[], Focus]) -> Do | None:
        """What to do about something that the camera saw: give a command, or `ask`. None ignores it."""
        return None

    def question(self, state: State) -> View | None:
        """A question that stands in the state, so that a phone can answer it whatever the box is showing."""
        return None

    def screen(self, context: Context[State]) -> View:
        """The screen that the box rests on."""
        return View(title=self.title, lines=["Hold GO: menu"], go=Key(), undo=UNDO)

    def lights(self, state: State) -> Lights:
        return Lights([], [], [])

    def menu(self, state: State) -> Sequence[Key]:
        """Its keys in the menu: the first page, and any more on a last page, which minus reaches in one press."""
        return [pause_key(state)] if self.sees else []

    def seat_keys(self, state: State, number: int) -> tuple[Key, Key]:
        """Its two keys on a seat's set-up screen."""
        return Key(), Key()

    def notice(self, before: State, after: State, command: Command) -> Notice | None:
        """What the screen says after a command, where the event's headline will not do."""
        return None


playing = cast(Callable[[TableState], tuple[Game[Any], Any]], registry.playing)
"""The registry gives only what the core asks of a game."""


def camera_job(table: TableState) -> Job:
    game, state = playing(table)
    return registry.or_else(lambda: game.camera_job(state), Job(None, Tray()))
