"""What complications leave behind: injuries by limb, and lost opportunities."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from stakelight.games.cards import commands
from stakelight.games.cards.play.injuries import condition, kind, would_kill
from stakelight.games.cards.rules import LOST
from stakelight.games.cards.state import CardSeat, CardState, Injury
from stakelight.panel import names
from stakelight.panel.choices import BUTTONS, one_press_each
from stakelight.panel.view import BACK, DONE, Context, Do, Key, Screen, View, choice


def _limbs(table: CardState, vital: bool) -> tuple[str, ...]:
    return table.rules.vital_limbs if vital else table.rules.nonvital_limbs


def _where(injury: Injury) -> str:
    return injury.limb or f"unplaced {kind(injury.vital)}"


def state_of(seat: CardSeat, injury: Injury) -> str:
    """`arms: Broken`, or `unplaced vital: 2`."""
    return f"{_where(injury)}: {condition(seat.on_limb(injury.limb)) if injury.limb else injury.levels}"


def injury_key(seat: CardSeat, injury: Injury, do: Do, lead: str = "") -> Key:
    label = names.place_label(injury.limb) if injury.limb else kind(injury.vital)
    return choice(label, lead + state_of(seat, injury), do)


def limb_keys(
    table: CardState, seat: CardSeat, kinds: Sequence[bool], do: Callable[[str], Do], here: Screen
) -> list[Key]:
    """A key for each limb that is vital or not as in `kinds`. A level that would kill is asked about first."""
    keys = []
    for limb in (limb for vital in kinds for limb in _limbs(table, vital)):
        levels, press = seat.on_limb(limb), do(limb)
        text: tuple[str, ...] = (f"{limb}: {condition(levels)}", f"{limb} {levels}") if levels else (limb,)
        if would_kill(seat, limb, table.rules):
            text = (f"{text[0]}, next kills", f"{limb} kills", f"{limb}!")
            sure = press if press.close or press.swap else replace(press, swap=here)
            press = Do(swap=partial(kills, name=seat.name, limb=limb, sure=sure, back=here))
        if levels >= LOST:
            press = Do(say="That limb is Lost already")
        keys.append(Key(names.place_label(limb), press, text=text, struck=levels >= LOST))
    return keys


def kills(context: Context[CardState], name: str, limb: str, sure: Do, back: Screen) -> View:
    leave = Do(swap=back)
    return View(
        top="A vital limb",
        title=f"This kills {names.ways(name, context.table)[1]}",
        lines=[f"Broken already: {limb}.", "One more level loses it."],
        keys=[Key("Kill", sure), Key(), Key(), Key("Back", leave)],
        go=Key(),
        undo=Key(tap=leave),
    )


def _levels(seat: CardSeat) -> str:
    return ", ".join(f"{seat.levels(vital)} {kind(vital)}" for vital in (True, False) if seat.levels(vital))


def summary(seat: CardSeat) -> tuple[str, ...]:
    levels = _levels(seat)
    unplaced = seat.unassigned(True) + seat.unassigned(False)
    return (f"{levels}; {unplaced} to place", levels) if unplaced else (levels or "No injuries",)


def party(context: Context[CardState]) -> View:
    keys = []
    for number, seat in enumerate(context.table.seats):
        levels = "dead" if seat.dead else _levels(seat) or "unhurt"
        keys.append(
            choice(
                names.on_key(context.table, number),
                (*(f"{name}: {levels}" for name in names.of_seat(context.table, number)), levels),
                Do(open=partial(place_or_sheet, seat=number)),
                lit=any(injury.limb is None for injury in seat.injuries),
            )
        )
    return View(top="Injuries", keys=keys)


def _to_place(table: CardState, seat: int) -> list[bool]:
    """The kinds of level, vital or not, that a seat has waiting and has a limb for."""
    who = table.seats[seat]
    kinds = [vital for vital in (True, False) if who.unassigned(vital) and not who.dead]
    return [vital for vital in kinds if any(who.on_limb(limb) < LOST for limb in _limbs(table, vital))]


def first_to_place(table: CardState) -> int | None:
    return next((seat for seat in range(len(table.seats)) if _to_place(table, seat)), None)


def _place(context: Context[CardState], seat: int, here: Screen, later: Do) -> View:
    table = context.table
    who, vital = table.seats[seat], _to_place(table, seat)[0]
    levels = f"{who.unassigned(vital)} {kind(vital)}"
    keys = limb_keys(table, who, [vital], lambda limb: Do(commands.AssignInjury(seat, limb), swap=here, page=0), here)
    view = View(top=(*(f"{name}: place {levels}" for name in names.of_seat(table, seat)), f"Place {levels}"), keys=keys)
    if len(keys) < BUTTONS:  # minus and plus are the fifth limb and the sixth
        view = replace(one_press_each(view, keys, as_list=True), answers=())
    return replace(view, go=Key("later", later))


def place_all(context: Context[CardState]) -> View | None:
    """Everyone's waiting levels, one after another."""
    seat = first_to_place(context.table)
    return None if seat is None else _place(context, seat, place_all, Do(close="all"))


def place_or_sheet(context: Context[CardState], seat: int) -> View:
    """Levels that are not yet on a limb come first, and the sheet follows by itself when the last is placed."""
    if not _to_place(context.table, seat):
        return sheet(context, seat)
    return _place(context, seat, partial(place_or_sheet, seat=seat), Do(swap=partial(sheet, seat=seat)))


def sheet(context: Context[CardState], seat: int) -> View:
    who = context.table.seats[seat]
    rows = [state_of(who, injury) for injury in who.injuries]
    if len(rows) > 4:
        rows = [",  ".join(rows[start : start + 2]) for start in range(0, len(rows), 2)]
    unplaced = _to_place(context.table, seat)
    return View(
        top=tuple(name + ", dead" * who.dead for name in names.of_seat(context.table, seat)),
        title="" if rows else "No injuries",
        lines=rows,
        keys=[
            Key("Place", Do(swap=partial(place_or_sheet, seat=seat))) if unplaced else Key(),
            Key("Heal", Do(open=partial(heal, seat=seat))) if rows else Key(),
            Key("New", Do(commands.NewCharacter(seat), "all"))
            if who.dead
            else Key("Add", Do(open=partial(add, seat=seat))),
            Key("Back", BACK),
        ],
        go=DONE,
    )


def _by_one(verb: str, context: Context[CardState], seat: int) -> tuple[str, ...]:
    return *(f"{verb} {name} by 1" for name in names.of_seat(context.table, seat)), f"{verb} by 1"


def heal(context: Context[CardState], seat: int) -> View | None:
    who = context.table.seats[seat]
    keys = [injury_key(who, own, Do(commands.Heal(seat, own.limb, own.vital), "this")) for own in who.injuries]
    return View(top=_by_one("Heal", context, seat), keys=keys) if keys else None


def add(context: Context[CardState], seat: int) -> View:
    who = context.table.seats[seat]
    here = partial(add, seat=seat)
    keys = limb_keys(context.table, who, (False, True), lambda limb: Do(commands.Injure(seat, limb), "this"), here)
    return View(top=_by_one("Injure", context, seat), keys=keys)


def lost(context: Context[CardState]) -> View:
    keys = []
    for index, attempt in enumerate(context.table.lost):
        who = names.people("", attempt.who, context.table) if attempt.who else ("The team",)
        keys.append(choice("Reopen", attempt.note or who, Do(commands.ReopenOpportunity(index))))
    return View(top=("Lost opportunities", "Lost"), title="" if keys else "None this scene", keys=keys, go=DONE)
