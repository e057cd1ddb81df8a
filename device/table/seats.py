"""Finding and changing one seat."""

from msgspec.structs import replace

from device.table.checks import item_at
from device.table.state import FOES, Seat, TableState


def player(state: TableState, number: int) -> Seat:
    return item_at(state.seats, number, "seat")


def player_or_foes(state: TableState, number: int) -> Seat:
    return state.foes if number == FOES else player(state, number)


def with_seat(state: TableState, number: int, seat: Seat) -> TableState:
    if number == FOES:
        return replace(state, foes=seat)
    return replace(state, seats=(*state.seats[:number], seat, *state.seats[number + 1 :]))
