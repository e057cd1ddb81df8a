"""The dice game in play. Keys 1 to 4 spend the open roll while it has anything left, and are the seats otherwise."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from device.panel import icons
from device.panel.canvas import Wording
from device.panel.screens import pools, roll_picture, words
from device.panel.screens.cards import UNDO
from device.panel.view import KEYS, Box, Do, Key, View, choice
from device.rules.spending import NEEDS_LOCATION, NEEDS_NO_ROLL, OPTIONS, Kind, Option, expiring, title
from device.table import commands
from device.table.commands import Command
from device.table.state import FOES, MAX_MAGNITUDE, RollResult, TableState

_LABELS: dict[Option, str] = {
    "heavy_hit": "Heavy",
    "targeted_hit": "Target",
    "glancing_blow": "Glance",
    "adverse_hit": "Adverse",
    "carry_through": "Carry",
    "shift_tempo": "Tempo",
    "narrated": "Narrate",
}


def play(box: Box) -> View:
    table, roll = box.table, box.table.open_roll
    view = _between_rolls(table)
    if table.roll and (roll or not box.resting):
        view = View(
            paint=partial(roll_picture.paint, table=table, roll=table.roll), turns=roll_picture.turns(table.roll)
        )
    view = replace(
        view,
        top=(f"Round {table.round}: {table.initiative} first", f"R{table.round} {table.initiative} first"),
        minus=Key(tap=_magnitude(roll, -1, "Hold minus to roll for the foes"), hold=_pools(FOES)),
        plus=Key(tap=_magnitude(roll, 1, "Hold plus for the next round"), hold=Do(commands.NextRound())),
        undo=UNDO,
    )
    if not roll or not (roll.complications or roll.boons or table.seat(roll.seat).held):
        rest = _seats(table)[(box.page + 1) * KEYS :]
        more = "foes" if rest == [FOES] else "more" if rest else "seats"
        return replace(view, keys=[_seat_key(table, number) for number in _seats(table)], more=more)

    kind: Kind = "complication" if roll.complications else "boon"
    narrate = _spend(table, roll.seat, "narrated")
    keys = [Key(_LABELS[option], _spend(table, roll.seat, option), hold=narrate) for option in OPTIONS[kind][:KEYS]]
    go = Key("narrate", narrate) if roll.complications else Key("hold", Do(commands.FinishRoll()))
    return replace(view, keys=keys, go=go)


def _seats(table: TableState) -> list[int]:
    return [*range(len(table.seats)), FOES]


def _pools(seat: int) -> Do:
    return Do(open=partial(pools.saved, plan=pools.Plan(seat)))


def _magnitude(roll: RollResult | None, change: int, otherwise: str) -> Do:
    if not roll:
        return Do(say=otherwise)
    return Do(commands.SetMagnitude(min(max(roll.magnitude + change, 0), MAX_MAGNITUDE)))


def _seat_key(table: TableState, number: int) -> Key:
    seat = table.seat(number)
    last_round = expiring(seat.held, table.round) > 0
    return Key(
        words.seat_label(seat.name),
        _pools(number),
        hold=Do(open=partial(boons, seat=number)) if seat.held else None,
        badge=icons.BOON + "!" * last_round if seat.held else "",
        lit=last_round,
        struck=seat.away,
        blind=True,
    )


def _between_rolls(table: TableState) -> View:
    holders = [seat for seat in map(table.seat, _seats(table)) if seat.held]
    last = [seat.name for seat in holders if expiring(seat.held, table.round)]
    lines: list[Wording] = ["Tap a seat to roll.", f"Hold {icons.PLUS_KEY}: next round, GO: menu"]
    if holders:
        lines[0] = "Held: " + ", ".join(f"{seat.name} {len(seat.held)}" for seat in holders)
        lines[1] = words.people("Last round: ", last, table) if last else "Hold a seat to spend one."
    return View(title=f"Round {table.round}", lines=lines)


def _spend(table: TableState, seat: int, option: Option) -> Do:
    """Spend what this seat should spend next: the roll's complications, else its oldest boon, held ones first."""
    roll = table.open_roll
    owed = roll and roll.seat == seat and roll.complications
    command: Callable[[str | None], Command] = partial(commands.Spend, option)
    if table.seat(seat).held and not owed:
        command = partial(commands.SpendHeld, seat, option)
    if option in NEEDS_LOCATION:
        return Do(open=partial(_location, option=option, command=command))
    return Do(command(None), "all")


def _location(box: Box, option: Option, command: Callable[[str], Command]) -> View | None:
    if not box.table.open_roll:
        return None
    places = box.table.rules.dice.places
    return View(top=title(option), keys=[choice(words.place_label(p), p, Do(command(p), "all")) for p in places])


def boons(box: Box, seat: int | None = None) -> View:
    """Every way to spend one seat's boons, or anyone's."""
    table, roll = box.table, box.table.open_roll
    keys = []
    for number in _seats(table) if seat is None else [seat]:
        who = table.seat(number)
        own = roll if roll and roll.seat == number else None
        count = len(who.held) + (own.boons if own else 0)
        if not count or (own and own.complications):
            continue
        # The play screen's keys already offer the rest to the seat whose roll is open.
        for option in NEEDS_NO_ROLL:
            what = f"{icons.BOON}{count}: {title(option)}"
            text = (*(f"{name} {what}" for name in words.seat_label(who.name)), f"Seat {number + 1} {what}")
            keys.append(choice(_LABELS[option], text, _spend(table, number, option)))
    return View(top="Spend a boon", title="" if keys else "None to spend", keys=keys)
