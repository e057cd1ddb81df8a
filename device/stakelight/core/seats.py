"""Finding and changing one seat."""

from msgspec.structs import replace

from stakelight.core.checks import item_at
from stakelight.core.state import FOES, Seat, TableState


def player(state: TableState, number: int) -> Seat:
    return item_at(state.seats, number, "seat")


def player_or_foes(state: TableState, number: int) -> Seat:
    return item_at(state.all_foes, number - FOES, "seat") if number >= FOES else player(state, number)


def with_seat(state: TableState, number: int, seat: Seat) -> TableState:
    if number == FOES:
        return replace(state, foes=seat)
    if number > FOES:
        foes = state.all_foes
        return replace(state, more_foes=(*foes[1 : number - FOES], seat, *foes[number - FOES + 1 :]))
    return replace(state, seats=(*state.seats[:number], seat, *state.seats[number + 1 :]))
