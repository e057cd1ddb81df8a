"""The class that a game extends: what the core asks of it, and what it shows and sees."""

from collections.abc import Callable, Sequence
from typing import Any, cast

from stakelight.core import registry
from stakelight.core.commands import Command
from stakelight.core.game import BaseGame
from stakelight.core.state import State, TableState
from stakelight.panel.strip import Lights
from stakelight.panel.view import UNDO, Context, Do, Focus, Key, Notice, View, pause_key
from stakelight.vision.readers import Job, ReaderName, Sighting
from stakelight.vision.types import Tray


class Game(BaseGame[State]):
    sees: ReaderName | None = None
    """What the camera looks for: "cards", which land in one of two `zones`, or "dice"."""
    zones = ("left", "right")

    def camera_job(self, state: State) -> Job:
        """Which reader to run, and on which zones."""
        settings = state.settings
        return Job(self.sees, Tray(settings.tray_area, settings.tray_rotation, settings.tray_swapped, self.zones))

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


def playing(table: TableState) -> tuple[Game[Any], Any]:
    """The game in play, and the state as it sees it."""
    game = cast(Game[Any], registry.in_play(table))
    return game, game.load(table)
