"""What complications leave behind: injuries by limb, and lost opportunities."""

from functools import partial

from device.panel.screens import words
from device.panel.view import BACK, Box, Do, Key, View, choice
from device.rules.words import counted
from device.table import commands
from device.table.state import Injury, Seat, TableState

_DONE = Key("done", Do(close="all"))


def _kind(vital: bool) -> str:
    return "vital" if vital else "nonvital"


def _limbs(table: TableState, vital: bool) -> tuple[str, ...]:
    return table.rules.cards.vital_limbs if vital else table.rules.cards.nonvital_limbs


def _where(injury: Injury) -> str:
    return injury.limb or f"unplaced {_kind(injury.vital)}"


def _on(seat: Seat, limb: str) -> int:
    return sum(injury.levels for injury in seat.injuries if injury.limb == limb)


def summary(seat: Seat) -> tuple[str, ...]:
    levels = ", ".join(f"{seat.levels(vital)} {_kind(vital)}" for vital in (True, False) if seat.levels(vital))
    unplaced = seat.unassigned(True) + seat.unassigned(False)
    return (f"{levels}; {unplaced} to place", levels) if unplaced else (levels or "No injuries",)


def party(box: Box) -> View:
    keys = []
    for number, seat in enumerate(box.table.seats):
        vital, nonvital = seat.levels(True), seat.levels(False)
        levels = f"{vital} vital, {nonvital} nonvital" if seat.injuries else "unhurt"
        keys.append(
            choice(
                words.seat_label(seat.name),
                (f"{seat.name}: {levels}", levels),
                Do(open=partial(place_or_sheet, seat=number)),
                lit=any(injury.limb is None for injury in seat.injuries),
            )
        )
    return View(top="Injuries", keys=keys)


def place_or_sheet(box: Box, seat: int) -> View:
    """Levels that are not yet on a limb come first, and the sheet follows by itself when the last is placed."""
    who = box.table.seats[seat]
    kinds = [vital for vital in (True, False) if who.unassigned(vital) and _limbs(box.table, vital)]
    if not kinds:
        return sheet(box, seat)
    vital = kinds[0]
    return View(
        top=who.name,
        title="Which limb?",
        lines=[f"{counted(who.unassigned(vital), f'{_kind(vital)} level')} to place", "Heal or add: GO"],
        keys=[Key(words.place_label(limb), Do(commands.AssignInjury(seat, limb))) for limb in _limbs(box.table, vital)],
        go=Key("later", Do(swap=partial(sheet, seat=seat))),
    )


def sheet(box: Box, seat: int) -> View:
    who = box.table.seats[seat]
    rows = [f"{_where(injury)}: {injury.levels}" for injury in who.injuries]
    if len(rows) > 4:
        rows = [",  ".join(rows[start : start + 2]) for start in range(0, len(rows), 2)]
    unplaced = any(injury.limb is None for injury in who.injuries)
    return View(
        top=who.name,
        title="" if rows else "No injuries",
        lines=rows,
        keys=[
            Key("Place", Do(swap=partial(place_or_sheet, seat=seat))) if unplaced else Key(),
            Key("Heal", Do(open=partial(heal, seat=seat))) if rows else Key(),
            Key("Add", Do(open=partial(add, seat=seat))),
            Key("Back", BACK),
        ],
        go=_DONE,
    )


def heal(box: Box, seat: int) -> View | None:
    who = box.table.seats[seat]
    keys = [
        choice(
            words.place_label(injury.limb) if injury.limb else _kind(injury.vital),
            f"{_where(injury)}: {injury.levels}",
            Do(commands.Heal(seat, injury.limb, injury.vital), "this"),
        )
        for injury in who.injuries
    ]
    return View(top=(f"Heal {who.name} by 1", "Heal by 1"), keys=keys) if keys else None


def add(box: Box, seat: int) -> View:
    who = box.table.seats[seat]
    keys = [
        choice(words.place_label(limb), f"{limb}: {_on(who, limb)}", Do(commands.Injure(seat, limb), "this"))
        for vital in (False, True)
        for limb in _limbs(box.table, vital)
    ]
    return View(top=(f"Injure {who.name} by 1", "Injure by 1"), keys=keys)


def lost(box: Box) -> View:
    keys = []
    for index, attempt in enumerate(box.table.lost):
        who = words.people("", attempt.who, box.table) if attempt.who else ("The team",)
        keys.append(choice("Reopen", attempt.note or who, Do(commands.ReopenOpportunity(index))))
    return View(top=("Lost opportunities", "Lost"), title="" if keys else "None this scene", keys=keys, go=_DONE)
