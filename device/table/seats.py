"""Finding and changing one seat."""

from msgspec.structs import replace

from device.table.checks import item_at
from device.table.state import FOES, MAX_COUNT, Injury, Seat, TableState


def player(state: TableState, number: int) -> Seat:
    return item_at(state.seats, number, "seat")


def player_or_foes(state: TableState, number: int) -> Seat:
    return state.foes if number == FOES else player(state, number)


def with_seat(state: TableState, number: int, seat: Seat) -> TableState:
    if number == FOES:
        return replace(state, foes=seat)
    return replace(state, seats=(*state.seats[:number], seat, *state.seats[number + 1 :]))


def injured(seat: Seat, vital: bool, limb: str | None, levels: int) -> Seat:
    """The seat with levels added to one limb, or taken from it."""
    counts = {(injury.vital, injury.limb): injury.levels for injury in seat.injuries}
    counts[vital, limb] = min(MAX_COUNT, counts.get((vital, limb), 0) + levels)
    return replace(seat, injuries=tuple(Injury(*place, count) for place, count in counts.items() if count > 0))
