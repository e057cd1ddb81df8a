"""The dice game's part of the recap."""

from collections.abc import Iterator

from stakelight.core.state import TableState


def standing(state: TableState, playing: bool) -> Iterator[str]:
    if playing:
        yield f"Round {state.round}. The {state.initiative} have the initiative."
    for seat in state.everyone.values():
        if seat.held:
            yield f"Boons held by {seat.name}: {len(seat.held)}"
