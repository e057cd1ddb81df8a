"""The picture of a roll: each face with its triggers, the cancellation, what remains, and the hit."""

from PIL import Image

from device.panel import icons
from device.panel.canvas import BODY_TOP, LINE, WIDTH, Canvas, Wording
from device.panel.font import BOLD, NARROW, TEXT
from device.panel.icons import BOON, COMPLICATION
from device.panel.screens import words
from device.rules.dice import Die
from device.table.state import RollResult, TableState

_ROOMY, _ROW, _SCREENFUL = 5, 10, 20
_SUMS_TOP = BODY_TOP + 21


def turns(roll: RollResult) -> int:
    return -(-len(roll.dice) // _SCREENFUL)


def paint(canvas: Canvas, turn: int, table: TableState, roll: RollResult) -> None:
    dice = roll.dice[turn * _SCREENFUL : (turn + 1) * _SCREENFUL]
    if len(roll.dice) <= _ROOMY:
        _few(canvas, dice)
    else:
        _many(canvas, dice, len(roll.dice) <= _ROW)
    right = canvas.pill(WIDTH, _SUMS_TOP, left, TEXT) - 2 if (left := _left(table, roll)) else WIDTH
    canvas.text(0, _SUMS_TOP, _cancellation(roll), right)
    canvas.text(0, _SUMS_TOP + LINE, _hit(roll))


def _few(canvas: Canvas, dice: tuple[Die, ...]) -> None:
    width = min(32, WIDTH // len(dice))
    for number, die in enumerate(dice):
        x = (WIDTH - width * len(dice)) // 2 + number * width
        if die.success:
            canvas.fill(x + 1, BODY_TOP, width - 2, 11)
        signs = BOON * die.boons + COMPLICATION * die.complications
        canvas.text(
            x, BODY_TOP - 1, f"{die.face}{signs}", width, (BOLD, NARROW), align="centre", dark=bool(die.success)
        )
        canvas.text(x, BODY_TOP + 11, f"d{die.sides}", width, (NARROW,), align="centre")


def _many(canvas: Canvas, dice: tuple[Die, ...], one_row: bool) -> None:
    width = WIDTH // min(len(dice), _ROW) if one_row else WIDTH // _ROW
    margin = (WIDTH - width * (len(dice) if one_row else _ROW)) // 2
    for number, die in enumerate(dice):
        row, column = divmod(number, _ROW)
        x, y = margin + column * width, BODY_TOP + (1 if one_row else row * 11 - 2)
        if die.success:
            canvas.fill(x, y + 1, width - 1, 7)
        canvas.text(x, y, str(die.face), width, align="centre", dark=bool(die.success))
        count = die.boons + die.complications
        if one_row:
            sign = icons.small(BOON if die.boons else COMPLICATION)
        else:
            sign = icons.small(icons.LOW_BOON)
            sign = sign if die.boons else sign.transpose(Image.Transpose.FLIP_TOP_BOTTOM)
        for place in range(count):
            left = x + (width - count * (sign.width + 1) + 2) // 2 + place * (sign.width + 1)
            canvas.stamp(left, y + (10 if one_row else 8), sign)


def _left(table: TableState, roll: RollResult) -> str:
    if not roll.open:
        return f"{roll.held}{BOON} held" if roll.held else ""
    if roll.complications:
        return f"{roll.complications}{COMPLICATION} left"
    held = len(table.seat(roll.seat).held)
    if held:
        return f"{roll.boons}{BOON} +{held} held" if roll.boons else f"{held}{BOON} held"
    return f"{roll.boons}{BOON} left" if roll.boons else ""


def _cancellation(roll: RollResult) -> Wording:
    tally = roll.tally
    net = (
        f"{tally.boons}{BOON}"
        if tally.boons
        else f"{tally.complications}{COMPLICATION}"
        if tally.complications
        else "0"
    )
    boons, complications = tally.boons + tally.cancelled, tally.complications + tally.cancelled
    brief = f"{boons}{BOON}-{complications}{COMPLICATION}"
    rolled = f"{boons - 1}{BOON}+exp-{complications}{COMPLICATION}" if roll.experience else brief
    name = words.seat_label(roll.who)[-1]
    return (
        f"{roll.who}, {roll.texture}: {rolled} = {net}",
        f"{name}: {rolled} = {net}",
        f"{NARROW.shorten(name, 20)}: {rolled}={net}",
        f"{rolled}={net}",
        brief,
    )


def _hit(roll: RollResult) -> Wording:
    hit = roll.hit
    rest = [f"{count} {name}" for count, name in ((hit.carried, "carried"), (hit.deflected, "deflected")) if count]
    rest += [f"{roll.successes} passed"] * (roll.successes is not None)
    places = words.place_label(hit.location) if hit.location else ""
    full, short = (places, places) if isinstance(places, str) else places
    ways = [
        (f"Magnitude {hit.magnitude}", full, *rest),
        (f"Mag {hit.magnitude}", full, *rest),
        (f"Mag {hit.magnitude}", short, *rest),
        (f"Mag {hit.magnitude}", *(part[: part.index(" ") + 5] for part in rest), short),
    ]
    return tuple(", ".join(part for part in way if part) for way in ways)
