"""All that the box asks of a game. Each game's `game.py` is a module with these members."""

from collections.abc import Iterable, Mapping, Sequence
from random import Random
from typing import Any, Protocol

from msgspec import Struct

from stakelight.core.commands import Command
from stakelight.core.events import Played
from stakelight.core.state import TableState
from stakelight.panel.strip import Lights
from stakelight.panel.view import Context, Key, Notice, Reaction, View
from stakelight.vision.readers import Job, Sighting


class Game(Protocol):
    TITLE: str
    """As in "the card game"."""
    COMMANDS: tuple[type[Command], ...]
    COUNTS: dict[str, str]
    """The names of the state's fields that are moved a chip at a time. The recap tells a run of moves as one."""

    # The table

    def play(self, state: TableState, command: Any, source: Random) -> Played:
        """Carry out one of its `COMMANDS`, or `NewScene`. Raises Refused."""

    def follow_set_up(self, before: TableState, after: TableState, moves: Mapping[int, int]) -> TableState:
        """Fit its part of the state to changed seats or rules. `moves` gives each remaining seat's new number."""

    def offer(self, state: TableState) -> Played | None:
        """Rules to propose to a campaign that has just been opened, if it was stored under other defaults."""

    def discard(self, state: TableState) -> Played | None:
        """What UNDO drops before it takes back any step, if there is such a thing."""

    def undo_target(self, before: TableState, after: TableState, command: Command) -> TableState:
        """The state that undoing a step leads to: usually the one before it."""

    def faults(self, state: TableState) -> Iterable[str]:
        """The names of those of its parts that play could not have reached."""

    # The pages and the recap

    def page(self, state: TableState) -> Struct:
        """What follows from the state by the rules, so that no page has its own copy of them."""

    def standing(self, state: TableState, playing: bool) -> Iterable[str]:
        """How things stand, a line each. While the other game is played, only what waits for its return."""

    # The panel and the camera

    def screen(self, context: Context) -> View:
        """The screen that the box rests on."""

    def menu(self, state: TableState) -> Sequence[Key]:
        """Its keys in the menu: the first page, and any more on a last page, which minus reaches in one press."""

    def extra_seats(self, state: TableState) -> Sequence[int]:
        """The numbers of the seats that it has beside the players'."""

    def seat_keys(self, state: TableState, number: int) -> tuple[Key, Key]:
        """Its two keys on a seat's set-up screen."""

    def notice(self, before: TableState, after: TableState, command: Command) -> Notice | None:
        """What the screen says after a command, where the event's headline will not do."""

    def camera_job(self, state: TableState) -> Job:
        """Which reader to run, if any, and on which zones."""

    def react(self, context: Context, sighting: Sighting, in_menu: bool) -> Reaction | None:
        """What to do about something that the camera saw. None ignores it."""

    def lights(self, state: TableState) -> Lights: ...
