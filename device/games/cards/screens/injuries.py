"""What complications leave behind: injuries by limb, and lost opportunities."""

from functools import partial

from device.games.cards import commands
from device.games.cards.state import Injury
from device.panel import names
from device.panel.view import BACK, DONE, Context, Do, Key, View, choice
from device.table.state import Seat, TableState


def _kind(vital: bool) -> str:
    return "vital" if vital else "nonvital"


def _limbs(table: TableState, vital: bool) -> tuple[str, ...]:
    return table.rules.cards.vital_limbs if vital else table.rules.cards.nonvital_limbs


def _where(injury: Injury) -> str:
    return injury.limb or f"unplaced {_kind(injury.vital)}"


def _limb_key(seat: Seat, limb: str, do: Do) -> Key:
    levels = sum(injury.levels for injury in seat.injuries if injury.limb == limb)
    return choice(names.place_label(limb), f"{limb}: {levels}" if levels else limb, do)


def _levels(seat: Seat) -> str:
    return ", ".join(f"{seat.levels(vital)} {_kind(vital)}" for vital in (True, False) if seat.levels(vital))


def summary(seat: Seat) -> tuple[str, ...]:
    levels = _levels(seat)
    unplaced = seat.unassigned(True) + seat.unassigned(False)
    return (f"{levels}; {unplaced} to place", levels) if unplaced else (levels or "No injuries",)


def party(context: Context) -> View:
    keys = []
    for number, seat in enumerate(context.table.seats):
        levels = _levels(seat) or "unhurt"
        keys.append(
            choice(
                names.on_key(context.table, number),
                (*(f"{name}: {levels}" for name in names.of_seat(context.table, number)), levels),
                Do(open=partial(place_or_sheet, seat=number)),
                lit=any(injury.limb is None for injury in seat.injuries),
            )
        )
    return View(top="Injuries", keys=keys)


def place_or_sheet(context: Context, seat: int) -> View:
    """Levels that are not yet on a limb come first, and the sheet follows by itself when the last is placed."""
    who = context.table.seats[seat]
    kinds = [vital for vital in (True, False) if who.unassigned(vital) and _limbs(context.table, vital)]
    if not kinds:
        return sheet(context, seat)
    vital = kinds[0]
    levels = f"{who.unassigned(vital)} {_kind(vital)}"
    return View(
        top=(*(f"{name}: place {levels}" for name in names.of_seat(context.table, seat)), f"Place {levels}"),
        keys=[_limb_key(who, limb, Do(commands.AssignInjury(seat, limb))) for limb in _limbs(context.table, vital)],
        go=Key("later", Do(swap=partial(sheet, seat=seat))),
    )


def sheet(context: Context, seat: int) -> View:
    who = context.table.seats[seat]
    rows = [f"{_where(injury)}: {injury.levels}" for injury in who.injuries]
    if len(rows) > 4:
        rows = [",  ".join(rows[start : start + 2]) for start in range(0, len(rows), 2)]
    unplaced = any(injury.limb is None for injury in who.injuries)
    return View(
        top=names.of_seat(context.table, seat),
        title="" if rows else "No injuries",
        lines=rows,
        keys=[
            Key("Place", Do(swap=partial(place_or_sheet, seat=seat))) if unplaced else Key(),
            Key("Heal", Do(open=partial(heal, seat=seat))) if rows else Key(),
            Key("Add", Do(open=partial(add, seat=seat))),
            Key("Back", BACK),
        ],
        go=DONE,
    )


def _by_one(verb: str, context: Context, seat: int) -> tuple[str, ...]:
    return *(f"{verb} {name} by 1" for name in names.of_seat(context.table, seat)), f"{verb} by 1"


def heal(context: Context, seat: int) -> View | None:
    who = context.table.seats[seat]
    keys = [
        choice(
            names.place_label(injury.limb) if injury.limb else _kind(injury.vital),
            f"{_where(injury)}: {injury.levels}",
            Do(commands.Heal(seat, injury.limb, injury.vital), "this"),
        )
        for injury in who.injuries
    ]
    return View(top=_by_one("Heal", context, seat), keys=keys) if keys else None


def add(context: Context, seat: int) -> View:
    who = context.table.seats[seat]
    keys = [
        _limb_key(who, limb, Do(commands.Injure(seat, limb), "this"))
        for vital in (False, True)
        for limb in _limbs(context.table, vital)
    ]
    return View(top=_by_one("Injure", context, seat), keys=keys)


def lost(context: Context) -> View:
    keys = []
    for index, attempt in enumerate(context.table.lost):
        who = names.people("", attempt.who, context.table) if attempt.who else ("The team",)
        keys.append(choice("Reopen", attempt.note or who, Do(commands.ReopenOpportunity(index))))
    return View(top=("Lost opportunities", "Lost"), title="" if keys else "None this scene", keys=keys, go=DONE)
