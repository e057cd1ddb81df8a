"""The picture of a roll: each face with its triggers, the cancellation, what remains, and the hit."""

from functools import lru_cache

from device.panel import icons
from device.panel.canvas import BODY_TOP, WIDTH, Canvas, Wording
from device.panel.font import BOLD, LARGE, NARROW, TEXT, Font
from device.panel.icons import BOON, COMPLICATION
from device.panel.screens import words
from device.rules.dice import Die
from device.rules.spending import expiring
from device.table.state import RollResult, TableState

_FEW = 5
_ROWS = 3
_SUMS_TOP, _HIT_TOP = 33, 42


def turns(roll: RollResult) -> int:
    return -(-len(_rows(roll.dice)[1]) // _ROWS)


def paint(canvas: Canvas, turn: int, table: TableState, roll: RollResult) -> None:
    if len(roll.dice) <= _FEW:
        _few(canvas, roll.dice)
    else:
        font, rows = _rows(roll.dice)
        # Digits have no tails, so three rows can stand closer than lines of text.
        top, pitch = (BODY_TOP - 2, 8) if len(rows) >= _ROWS else (BODY_TOP + 5 * (len(rows) == 1), 10)
        for number, row in enumerate(rows[turn * _ROWS : (turn + 1) * _ROWS]):
            canvas.text(0, top + number * pitch, row, fonts=(font,), align="centre")
    right = canvas.pill(WIDTH, _SUMS_TOP, left, TEXT) - 2 if (left := _left(table, roll)) else WIDTH
    canvas.text(0, _SUMS_TOP, _cancellation(roll), right)
    canvas.text(0, _HIT_TOP, _hit(roll))


def _face(die: Die, boon: str = BOON, complication: str = COMPLICATION) -> str:
    return f"{die.face}{boon * die.boons}{complication * die.complications}"


def _few(canvas: Canvas, dice: tuple[Die, ...]) -> None:
    width = min(36, WIDTH // len(dice))
    for number, die in enumerate(dice):
        x = (WIDTH - width * len(dice)) // 2 + number * width
        fonts = (LARGE, BOLD, NARROW)
        canvas.text(x, BODY_TOP - 2, _face(die), width - 1, fonts, align="centre", height=LARGE.height)
        canvas.text(x, BODY_TOP + 12, f"d{die.sides}{icons.TICK * bool(die.success)}", width - 1, align="centre")


@lru_cache(maxsize=4)
def _rows(dice: tuple[Die, ...]) -> tuple[Font, list[str]]:
    """The faces in the roomiest setting that fits, or else in the tightest."""
    settings = (
        (TEXT, "   ", BOON, COMPLICATION),
        (NARROW, "  ", BOON, COMPLICATION),
        (NARROW, " ", icons.SLIM_BOON, icons.SLIM_COMPLICATION),
    )
    for font, gap, boon, complication in settings:
        rows: list[str] = []
        for die in dice:
            face = _face(die, boon, complication) + icons.TICK * bool(die.success)
            if rows and font.width(rows[-1] + gap + face) <= WIDTH:
                rows[-1] += gap + face
            else:
                rows.append(face)
        if len(rows) <= (2 if font is TEXT else _ROWS):
            break
    return font, rows


def _left(table: TableState, roll: RollResult) -> str:
    if roll.complications:
        return f"{roll.complications}{COMPLICATION} left"
    held = table.seat(roll.seat).held
    warning = "!" if expiring(held, table.round) else ""
    if held:
        return f"{roll.boons}{BOON} +{len(held)} held{warning}" if roll.boons else f"{len(held)}{BOON} held{warning}"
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
    full = hit.location or ""
    short = words.place_label(full)
    keys = f"{icons.MINUS_KEY}{icons.PLUS_KEY} " * roll.open
    ways = [
        (f"{keys}Magnitude {hit.magnitude}", full, *rest),
        (f"Magnitude {hit.magnitude}", full, *rest),
        (f"Mag {hit.magnitude}", full, *rest),
        (f"Mag {hit.magnitude}", short, *rest),
        (f"Mag {hit.magnitude}", *(part[: part.index(" ") + 5] for part in rest), short),
    ]
    return tuple(", ".join(part for part in way if part) for way in ways)
