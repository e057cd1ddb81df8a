"""The one list of what is owed or won. Each stays on it until it is settled or waived."""

from collections.abc import Iterator

from stakelight.base.words import counted, listed
from stakelight.games.cards.draft import owes_card
from stakelight.games.cards.progress import scene_chips, stack_name, stakes_cleared
from stakelight.games.cards.rules import LOST, CardRules
from stakelight.games.cards.state import CardSeat, CardState, Owed


def owed(state: CardState) -> list[Owed]:
    """Cards first, in the order that they are drawn. Of each other kind, the oldest is settled first."""
    here, earlier = list(at_hand(state)), state.cards.owed
    return [*(own for own in (*here, *earlier) if own.action), *(own for own in (*earlier, *here) if not own.action)]


def at_hand(state: CardState) -> Iterator[Owed]:
    """What is owed by the last action, the seats, the downtime and the scene as they stand."""
    cards, showdown = state.cards, state.cards.showdown
    if showdown and not (showdown.card or showdown.closed) and owes_card(state, showdown):
        yield Owed("card", action=showdown)
    for seat in state.seats:
        if seat.dead and seat.effort:
            yield Owed("effort", seat.effort, seat.name, seat.id)
        if too_many(seat, state.rules):
            yield Owed("death", seat.levels(vital=True), seat.name, seat.id)
    if cards.downtime and cards.downtime.healing:
        yield Owed("healing", cards.downtime.healing)
    if stakes_cleared(state) and scene_chips(state):
        yield scene_chip(state)


def scene_chip(state: CardState) -> Owed:
    second = state.cards.on_second
    return Owed("scene", scene_chips(state), stack_name(state, second), second=second)


def total(state: CardState, kind: str) -> int:
    return sum(own.count for own in owed(state) if own.kind == kind)


def too_many(seat: CardSeat, rules: CardRules) -> int:
    """How many of a living seat's unplaced vital levels have nowhere to go but a limb that they would lose."""
    room = sum(max(0, LOST - 1 - seat.on_limb(limb)) for limb in rules.vital_limbs)
    return 0 if seat.dead else max(0, seat.unassigned(vital=True) - room)


def owed_text(state: CardState, own: Owed) -> str:
    failed = (
        [state.seats[hand.seat].name for hand in own.action.hands if hand.counts_as == "fail"] if own.action else []
    )
    return {
        "card": f"A card for {listed(failed) or 'an earlier action'}",
        "death": f"{own.name} can't survive {counted(own.count, 'vital level')}",
        "effort": f"{own.count} effort to share from {own.name}",
        "healing": f"{counted(own.count, 'level')} to heal",
        "scene": f"{counted(own.count, 'chip')} off {own.name} for a won scene",
    }[own.kind]
