"""The card game's part of the recap."""

from collections.abc import Iterator

from device.table.state import Seat, TableState
from device.words import listed


def standing(state: TableState, playing: bool) -> Iterator[str]:
    if playing or state.stakes or state.dealer_stack:
        yield f"Stakes: {state.stakes}"
        yield f"Dealer's stack: {state.dealer_stack}"
    for seat in state.seats:
        if seat.injuries:
            yield f"Injuries of {seat.name}: {_injuries(seat)}"
    for lost in state.lost:
        yield f"Lost to {listed(lost.who) or 'the team'}: {lost.note or 'an opportunity'}"


def _injuries(seat: Seat) -> str:
    return ", ".join(
        f"{injury.levels} " + (f"to the {injury.limb}" if injury.limb else "vital" if injury.vital else "nonvital")
        for injury in seat.injuries
    )
