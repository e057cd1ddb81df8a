"""The card game's part of the recap."""

from collections.abc import Iterator

from stakelight.base.words import listed
from stakelight.games.cards.owed import owed, owed_text
from stakelight.games.cards.progress import ending, stack_name
from stakelight.games.cards.state import CardSeat, CardState, Stack


def standing(state: CardState, playing: bool) -> Iterator[str]:
    cards = state.cards
    if playing or state.stakes or state.dealer_stack:
        yield f"Stakes: {state.stakes}"
        yield _stack(stack_name(state, False), cards.stack, state.dealer_stack)
    if cards.second:
        yield _stack(stack_name(state, True), cards.second, cards.second_chips)
    if cards.stack:
        yield "Effort: " + ", ".join(f"{seat.name} has {seat.effort}" for seat in state.seats if not seat.dead)
    if earned := [f"{seat.name} has {seat.character.experience}" for seat in state.seats if seat.character.experience]:
        yield "Experience: " + ", ".join(earned)
    for seat in state.seats:
        if seat.dead:
            yield f"{seat.name} is dead"
        elif seat.injuries:
            yield f"Injuries of {seat.name}: {_injuries(seat)}"
    for lost in state.lost:
        yield f"Lost to {listed(lost.who) or 'the team'}: {lost.note or 'an opportunity'}"
    for own in owed(state):
        yield f"Still to settle: {owed_text(state, own)}"


def _stack(name: str, stack: Stack | None, chips: int) -> str:
    return f"{name}: {chips}" + (f" ({ending(stack, chips) or f'lost at {stack.limit}'})" if stack else "")


def _injuries(seat: CardSeat) -> str:
    return ", ".join(
        f"{injury.levels} " + (f"to the {injury.limb}" if injury.limb else "vital" if injury.vital else "nonvital")
        for injury in seat.injuries
    )
