"""The picture of a roll: each face with its triggers, the cancellation, what remains, and the hit."""

from functools import lru_cache

from stakelight.base.words import counted
from stakelight.games.dice import ledger
from stakelight.games.dice.rules import RolledDie
from stakelight.games.dice.screens.choices import fighter_names
from stakelight.games.dice.spending import expiring
from stakelight.games.dice.state import DiceState, RollResult
from stakelight.panel import icons, names
from stakelight.panel.canvas import BODY_TOP, KEY_WIDTH, WIDTH, Canvas, Wording, fit
from stakelight.panel.font import BOLD, LARGE, NARROW, TEXT, Font
from stakelight.panel.icons import BOON, COMPLICATION
from stakelight.panel.view import KEYS

_FEW = 5
_ROWS = 3
_SUMS_TOP, _HIT_TOP = 32, 42


def turns(roll: RollResult) -> int:
    return max(1, -(-len(_rows(roll.dice)[1]) // _ROWS))


def paint(canvas: Canvas, turn: int, table: DiceState, roll: RollResult) -> None:
    if not roll.dice:
        canvas.text(0, BODY_TOP, _counted(roll), fonts=(LARGE, BOLD), align="centre", height=LARGE.height)
    elif len(roll.dice) <= _FEW:
        _few(canvas, roll.dice, over_keys=bool(roll.seen) and len(roll.dice) <= KEYS)
    else:
        font, rows = _rows(roll.dice)
        # Digits have no tails, so three rows can stand closer than lines of text.
        top, pitch = (BODY_TOP - 2, 8) if len(rows) >= _ROWS else (BODY_TOP + 5 * (len(rows) == 1), 10)
        for number, row in enumerate(rows[turn * _ROWS : (turn + 1) * _ROWS]):
            canvas.text(0, top + number * pitch, row, fonts=(font,), align="centre")
    _sums(canvas, table, roll, crowded=len(_rows(roll.dice)[1]) >= _ROWS)
    canvas.text(0, _HIT_TOP, _aimed(table, roll) if ledger.in_a_fight(table) or roll.target else _hit(roll))


def _counted(roll: RollResult) -> str:
    net = roll.tally.boons - roll.tally.complications - roll.experience
    return f"Counted: {abs(net)}{BOON if net > 0 else COMPLICATION}" if net else "Counted: even"


def _face(die: RolledDie, boon: str = BOON, complication: str = COMPLICATION) -> str:
    return f"{die.face}{boon * die.boons}{complication * die.complications}"


def _few(canvas: Canvas, dice: tuple[RolledDie, ...], *, over_keys: bool) -> None:
    """Dice that the camera read stand over the keys that correct them."""
    width = KEY_WIDTH if over_keys else min(36, WIDTH // len(dice))
    for number, die in enumerate(dice):
        x = (0 if over_keys else (WIDTH - width * len(dice)) // 2) + number * width
        fonts = (LARGE, BOLD, NARROW)
        canvas.text(x, BODY_TOP - 2, _face(die), width - 1, fonts, align="centre", height=LARGE.height)
        canvas.text(x, BODY_TOP + 12, f"d{die.sides}{icons.TICK * bool(die.success)}", width - 1, align="centre")


@lru_cache(maxsize=4)
def _rows(dice: tuple[RolledDie, ...]) -> tuple[Font, list[str]]:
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


def _sums(canvas: Canvas, table: DiceState, roll: RollResult, *, crowded: bool) -> None:
    """Who rolled, what cancelled and what is left. Boons and complications are spelt out wherever there is room."""
    full, word, *briefer = fighter_names(table, roll.actor)
    who = (f"{full}, {roll.texture}", f"{word}, {roll.texture}", word)
    sums = _cancellation(roll)
    y, right = _SUMS_TOP + crowded, WIDTH
    if left := _left(table, roll):
        room = WIDTH - 6 - NARROW.width(f"{word}: {sums[1]}" if sums else word)
        font, text = fit(left[-1] if crowded else left, max(room, TEXT.width(left[-1])))
        right = canvas.pill(WIDTH, y, text, font) - 2
    elif not sums:
        sums = ("nothing left" if roll.tally.boons or roll.tally.complications else "no triggers",) * 3
    last = (word, *(briefer or [NARROW.shorten(word, 28)]))
    if sums:
        whole, rolled, briefest = sums
        canvas.text(0, y, (*(f"{n}: {whole}" for n in who), *(f"{n}: {rolled}" for n in last), briefest), right)
    else:
        canvas.text(0, y, (*who, *last), right)


def _left(table: DiceState, roll: RollResult) -> tuple[str, ...]:
    held = table.seat(roll.seat).held
    kept = "held!" if expiring(held, table.round) else "held"
    if roll.complications or (roll.boons and not held):
        count = roll.complications or roll.boons
        noun, sign = ("complication", COMPLICATION) if roll.complications else ("boon", BOON)
        return counted(count, noun) + " left" * bool(roll.spent), counted(count, noun), f"{count}{sign} left"
    if not held:
        return ()
    count, rest = (roll.boons, f"+{len(held)} {kept}") if roll.boons else (len(held), kept)
    return f"{counted(count, 'boon')} {rest}", f"{count}{BOON} {rest}"


def _cancellation(roll: RollResult) -> tuple[str, str, str] | None:
    """The sum with its result, without it, and at its briefest; or None if the faces already say it all."""
    tally = roll.tally
    if not tally.cancelled and not roll.experience:
        return None
    boons, complications = tally.boons + tally.cancelled, tally.complications + tally.cancelled
    less = f"-{complications}{COMPLICATION}" * bool(complications)
    rolled = briefest = f"{boons}{BOON}{less}"
    if roll.experience:
        rolled = f"{boons - 1}{BOON}+" * (boons > 1) + f"exp{less}"
    net = f"{tally.boons or tally.complications}{BOON * bool(tally.boons)}{COMPLICATION * bool(tally.complications)}"
    return f"{rolled} = {net}", rolled, briefest


def _aimed(table: DiceState, roll: RollResult) -> Wording:
    """The target comes first, since the box has assumed it."""
    hit, key = roll.hit, f"{icons.MINUS_KEY} " * ledger.in_a_fight(table)
    if roll.missed:
        return f"{key}Nobody is hit"
    whom = fighter_names(table, roll.target) if roll.target else ("No target", "Target?")
    whom = (*whom, NARROW.shorten(whom[-1], 44))
    full, spilt = hit.location or "", hit.carried + hit.deflected
    size = f"Mag {hit.magnitude}" + f"+{spilt}" * bool(spilt)
    total = f" (now {ledger.fighter(table, roll.target).total})" if roll.target else ""
    return (
        *(f"{key}{name}: {size} {full}".strip() + total for name in whom[:2]),
        *(f"{key}{name}: {size} {place}".strip() for name in whom for place in (full, names.place_label(full))),
    )


def _hit(roll: RollResult) -> Wording:
    hit = roll.hit
    rest = [f"{count} {name}" for count, name in ((hit.carried, "carried"), (hit.deflected, "deflected")) if count]
    rest += [f"{roll.successes} passed"] * (roll.successes is not None)
    full = hit.location or ""
    short = names.place_label(full)
    keys = f"{icons.MINUS_KEY}{icons.PLUS_KEY} " * roll.open
    ways = [
        (f"{keys}Magnitude {hit.magnitude}", full, *rest),
        (f"Magnitude {hit.magnitude}", full, *rest),
        (f"Mag {hit.magnitude}", full, *rest),
        (f"Mag {hit.magnitude}", short, *rest),
        (f"Mag {hit.magnitude}", *(part[: part.index(" ") + 5] for part in rest), short),
    ]
    return tuple(", ".join(part for part in way if part) for way in ways)
