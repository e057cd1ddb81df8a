"""Setting a count directly: one press for its range and one for the number."""

from functools import partial

from stakelight.games.cards.commands import Count, SetCount
from stakelight.games.cards.progress import stack_name
from stakelight.games.cards.state import CardState
from stakelight.panel import icons, names
from stakelight.panel.canvas import BODY_TOP, KEY_WIDTH, Canvas
from stakelight.panel.font import BOLD
from stakelight.panel.view import DONE, KEYS, Context, Do, Key, View, choice

_RANGE = 2 * KEYS  # a tap and a hold of each key


def _named(table: CardState, count: Count, seat: int | None) -> tuple[str, int]:
    if seat is not None and count == "experience":
        return f"XP of {names.of_seat(table, seat)[1]}", table.seats[seat].character.experience
    if seat is not None:
        return f"Effort of {names.of_seat(table, seat)[1]}", table.seats[seat].effort
    if count == "stakes":
        return "Stakes", table.stakes
    second = count == "second_stack"
    return stack_name(table, second), table.cards.second_chips if second else table.dealer_stack


def screen(context: Context[CardState], count: Count, seat: int | None = None) -> View:
    name, value = _named(context.table, count, seat)
    keys = [
        Key(f"{start}-{start + _RANGE - 1}", Do(swap=partial(within, count=count, seat=seat, start=start)))
        for start in range(0, KEYS * _RANGE, _RANGE)
    ]
    return View(
        top=name,
        title=str(value),
        lines=["Pick the new number's range,", f"or step with {icons.MINUS_KEY} and {icons.PLUS_KEY}."],
        keys=keys,
        minus=Key(tap=Do(SetCount(count, value - 1, seat))),
        plus=Key(tap=Do(SetCount(count, value + 1, seat))),
        go=DONE,
    )


def within(context: Context[CardState], count: Count, seat: int | None, start: int) -> View:
    def set_to(value: int) -> Do:
        return Do(SetCount(count, value, seat), "all")

    return View(
        top=_named(context.table, count, seat)[0],
        paint=partial(_paint_holds, start=start + KEYS),
        keys=[Key(str(value), set_to(value), hold=set_to(value + KEYS)) for value in range(start, start + KEYS)],
        undo=Key(tap=Do(swap=partial(screen, count=count, seat=seat)), hold=Do(close="all")),
    )


def _paint_holds(canvas: Canvas, turn: int, start: int) -> None:
    canvas.text(0, BODY_TOP + 2, "Hold a key for:", align="centre")
    for column in range(KEYS):
        canvas.text(column * KEY_WIDTH, BODY_TOP + 13, str(start + column), KEY_WIDTH - 1, (BOLD,), align="centre")
    canvas.text(0, BODY_TOP + 30, "or tap it for:", align="centre")


def whose_effort(context: Context[CardState]) -> View:
    table = context.table
    keys = [
        choice(
            names.on_key(table, number),
            tuple(f"{name}: {seat.effort}" for name in names.of_seat(table, number)),
            Do(swap=partial(screen, count="effort", seat=number), page=0),
        )
        for number, seat in enumerate(table.seats)
    ]
    return View(top="Whose effort?", keys=keys)
