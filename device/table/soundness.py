"""Whether a state that came from outside is one that play could have reached."""

from device.rules.dice import MAX_DICE
from device.table.checks import ANY_SIZE, Checker
from device.table.errors import Refused
from device.table.set_up import check_settings
from device.table.state import FOES, MAX_COUNT, MAX_LOST, MAX_MAGNITUDE, RollResult, Seat, TableState


def check_state(state: TableState) -> None:
    """Raise Refused if the state breaks a limit or refers to something that is not there."""
    checker = Checker()
    checker.party([seat.character for seat in state.seats], ANY_SIZE)
    checker.character("foes.", state.foes.character, ANY_SIZE)
    for rules in filter(None, (state.rules, state.proposed)):
        checker.house_rules(rules)
    checker.refuse_mistakes()
    check_settings(state.settings)
    sound = {
        "chips": 0 <= state.stakes <= MAX_COUNT and 0 <= state.dealer_stack <= MAX_COUNT,
        "scene or round": 1 <= state.scene < 2**31 and 1 <= state.round < 2**31,
        "lists": len(state.lost) <= MAX_LOST and len(state.seen) <= 52,
        "seats": all(_seat_sound(seat) for seat in (*state.seats, state.foes)),
        "draft": _draft_sound(state),
        "roll": state.roll is None or _roll_sound(state.roll, len(state.seats)),
    }
    for part, fine in sound.items():
        if not fine:
            raise Refused(f"The table's {part} can't be right.")


def _seat_sound(seat: Seat) -> bool:
    return len(seat.held) <= MAX_COUNT and all(1 <= injury.levels <= MAX_COUNT for injury in seat.injuries)


def _draft_sound(state: TableState) -> bool:
    draft, marked = state.draft, [mark.seat for mark in state.draft.marks]
    if len(set(marked)) < len(marked) or not all(0 <= seat < len(state.seats) for seat in marked):
        return False
    if draft.card is None or draft.waiting is None:
        return draft.card is None and draft.waiting is None
    return draft.card.suit is not None or draft.card.extra in [entry.name for entry in state.rules.cards.extras]


def _roll_sound(roll: RollResult, seats: int) -> bool:
    return (
        (roll.seat == FOES or 0 <= roll.seat < seats)
        and 1 <= len(roll.dice) <= MAX_DICE
        and all(die.sides in ANY_SIZE and 1 <= die.face <= die.sides for die in roll.dice)
        and all(0 <= count <= MAX_COUNT for count in (roll.boons, roll.complications, roll.held))
        and 0 <= roll.magnitude <= MAX_MAGNITUDE
    )
