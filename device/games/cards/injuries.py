"""Injury levels: taking them, placing them on limbs and healing them."""

from msgspec.structs import replace

from device.games.cards import commands as c
from device.games.cards.state import Injury
from device.table.checks import same_name, tidy
from device.table.errors import Refused
from device.table.events import Event, Played
from device.table.limits import MAX_COUNT
from device.table.seats import player, with_seat
from device.table.state import Seat, TableState
from device.words import choose


def injured(seat: Seat, vital: bool, limb: str | None, levels: int) -> Seat:
    """The seat with levels added to one limb, or taken from it."""
    counts = {(injury.vital, injury.limb): injury.levels for injury in seat.injuries}
    counts[vital, limb] = min(MAX_COUNT, counts.get((vital, limb), 0) + levels)
    return replace(seat, injuries=tuple(Injury(*place, count) for place, count in counts.items() if count > 0))


def _kind(vital: bool) -> str:
    return "vital" if vital else "nonvital"


def injure(state: TableState, command: c.AssignInjury | c.Injure) -> Played:
    seat, rules = player(state, command.seat), state.rules.cards
    limb, vital = None, isinstance(command, c.Injure) and command.vital
    if command.limb is not None:
        limb = choose(tidy(command.limb), rules.vital_limbs + rules.nonvital_limbs, "a limb")
        vital = limb in rules.vital_limbs
    text = f"{seat.name} takes 1 {_kind(vital)} level" + (f" to the {limb}." if limb else ".")
    if isinstance(command, c.AssignInjury):
        if not seat.unassigned(vital):
            raise Refused(f"No {_kind(vital)} level to assign.")
        seat, text = injured(seat, vital, None, -1), f"{seat.name}'s {_kind(vital)} level goes on the {limb}."
    return with_seat(state, command.seat, injured(seat, vital, limb, 1)), Event("change", text)


def heal(state: TableState, command: c.Heal) -> Played:
    seat = player(state, command.seat)
    # The seat's own injuries are searched, not the rules' limbs: house rules may have dropped a limb since.
    if command.limb is None:
        found = [injury for injury in seat.injuries if injury.limb is None and injury.vital == command.vital]
    else:
        found = [injury for injury in seat.injuries if injury.limb and same_name(injury.limb, command.limb)]
        found.sort(key=lambda injury: injury.vital != command.vital)  # house rules may have changed the limb's kind
    if not found:
        raise Refused("Nothing to heal there.")
    vital, limb = found[0].vital, found[0].limb
    text = f"{seat.name} heals 1 {_kind(vital)} level" + (f" on the {limb}." if limb else ".")
    return with_seat(state, command.seat, injured(seat, vital, limb, -1)), Event("change", text)
