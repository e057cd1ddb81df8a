"""The throws that have been read and not yet counted. This is stored data: a new field needs a default."""

from typing import Any, Self, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from stakelight.base.words import counted
from stakelight.core.commands import Command
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played
from stakelight.core.state import GameState, SeatT
from stakelight.throws.dice import MAX_THROWN, Dice, could_be_thrown

MAX_WAITING = 8
_LONGEST_NOTE = 1000


class Notes(Struct, frozen=True, forbid_unknown_fields=True):
    """What is known of a waiting throw beside its dice. `pending.Pending` has the meaning of the answers.

    `plan` is the game's Plan as JSON, for the seat called `who`. While the last roll's dice are still `amends`, the
    throw would make them `joined`.
    """

    who: str = ""
    plan: str = ""
    amends: Dice = ()
    joined: Dice = ()
    claimed: bool = False
    apart: bool = False
    again: bool = False
    accepted: bool = False
    paired: int = 0
    based: bool = False


class ThrowState(GameState[SeatT], frozen=True):
    """A throw stays on the list until it is counted or ignored. The box asks about the first.

    `throw_notes` go with the throws in order, and may be fewer.
    """

    waiting_throws: tuple[Dice, ...] = ()
    throw_notes: tuple[Notes, ...] = ()

    def counted(self, waited: bool) -> Self:
        """Once a command has counted a throw. One that `waited` leaves the list."""
        if waited and not self.waiting_throws:
            raise Refused("No throw is waiting.")
        return replace(self, waiting_throws=self.waiting_throws[waited:], throw_notes=self.throw_notes[waited:])


WithThrows = TypeVar("WithThrows", bound=ThrowState[Any])


class SetWaitingThrows(Command, frozen=True):
    """Replace the throws that wait to be counted, the next one first."""

    throws: tuple[Dice, ...]
    notes: tuple[Notes, ...] = ()


def could_wait(throws: tuple[Dice, ...], notes: tuple[Notes, ...]) -> bool:
    return (
        len(notes) <= len(throws) <= MAX_WAITING
        and all(map(could_be_thrown, throws))
        and all(could_be_thrown(own.amends) and could_be_thrown(own.joined) for own in notes if own.amends + own.joined)
        and all(0 <= own.paired <= MAX_THROWN and len(own.who + own.plan) <= _LONGEST_NOTE for own in notes)
    )


def set_waiting(state: WithThrows, command: SetWaitingThrows) -> Played[WithThrows]:
    """What SetWaitingThrows does."""
    if len(command.throws) > MAX_WAITING:
        raise Refused(f"{MAX_WAITING} throws are waiting already. Count or ignore those, then throw again.")
    if not could_wait(command.throws, command.notes):
        raise Refused(f"A throw is 1 to {MAX_THROWN} real dice, each with a face of its own or none.")
    more = len(command.throws) - len(state.waiting_throws)
    if more > 0:
        event = Event("question", "A throw waits to be counted.", "A throw waits", story="")
    elif more:
        event = Event("announcement", f"Ignored {counted(-more, 'throw')}.", story="")
    else:
        event = Event("change", "An answer about a throw.", story="")
    return replace(state, waiting_throws=command.throws, throw_notes=command.notes), event
