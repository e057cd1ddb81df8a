"""The throws that wait their turn. This is stored data: a new field needs a default."""

from typing import Any, TypeVar

from msgspec.structs import replace

from stakelight.core.commands import Command
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played
from stakelight.core.state import GameState, SeatT
from stakelight.throws.dice import MAX_THROWN, Dice, could_be_thrown

MAX_WAITING = 8


class ThrowState(GameState[SeatT], frozen=True):
    waiting_throws: tuple[Dice, ...] = ()


WithThrows = TypeVar("WithThrows", bound=ThrowState[Any])


class SetWaitingThrows(Command, frozen=True):
    """Replace the throws that wait for a roll to be settled, oldest first."""

    throws: tuple[Dice, ...]


def set_waiting(state: WithThrows, throws: tuple[Dice, ...], busy: bool) -> Played[WithThrows]:
    """What SetWaitingThrows does. `busy` is as in Roller."""
    if len(throws) > MAX_WAITING:
        raise Refused(f"{MAX_WAITING} throws are waiting already. Settle the roll and count those, then throw again.")
    if not all(map(could_be_thrown, throws)):
        raise Refused(f"A throw is 1 to {MAX_THROWN} real dice, each with a face of its own or none.")
    more = len(throws) - len(state.waiting_throws)
    text = "A throw waits its turn" if more > 0 else "Dropped a waiting throw" if more else "A waiting throw changed"
    event = Event("pending" if more > 0 and busy else "announcement", f"{text}.", story="")
    return replace(state, waiting_throws=throws), event
