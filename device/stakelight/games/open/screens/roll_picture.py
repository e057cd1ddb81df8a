"""A roll: its total, whose and what it is, and each face."""

from stakelight.games.open.rolls.rolling import ScoredDie, face_text, kinds_text
from stakelight.games.open.state import TABLE, OpenRoll, OpenState
from stakelight.games.open.wording import roll_title
from stakelight.plugin import Canvas, Wording, font, names

_WIDTH, _TOP, _LINE = 128, 11, 10
_FACES_TOP = 32
_FEW = 6
"""So many faces have their kind written under them."""
_ROW = 8


def turns(roll: OpenRoll) -> int:
    return -(-len(roll.outcome.dice) // (2 * _ROW))


def paint(canvas: Canvas, turn: int, state: OpenState, roll: OpenRoll) -> None:
    """A face that does not count is struck out, and a success is lit."""
    large = "+" + kinds_text(roll.wanted) if roll.wanted else str(roll.outcome.total)
    x = canvas.text(0, _TOP, large, 64, font.TITLE_FONTS, height=2 * _LINE) + 6
    canvas.text(x, _TOP, _whose(state, roll), align="right")
    if roll.natural:
        canvas.pill(_WIDTH, _TOP + _LINE, f"Natural {roll.natural}" + _outcome(roll), font.NARROW)
    else:
        canvas.text(x, _TOP + _LINE, _remark(roll), align="right")

    dice = roll.outcome.dice[turn * 2 * _ROW :][: 2 * _ROW]
    few = len(roll.outcome.dice) <= _FEW
    across = len(dice) if few or len(dice) <= _ROW else -(-len(dice) // 2)
    width = min(26, _WIDTH // across)
    for index, die in enumerate(dice):
        row, column = divmod(index, across)
        x, y = (_WIDTH - width * across) // 2 + column * width, _FACES_TOP + row * _LINE
        _face(canvas, x, y, width, die)
        if few:
            canvas.text(x, y + _LINE, "dF" if die.fate else f"d{die.sides}", width - 1, (font.NARROW,), align="centre")


def _face(canvas: Canvas, x: int, y: int, width: int, die: ScoredDie) -> None:
    if die.hit > 0:
        canvas.fill(x, y, width - 1, _LINE - 1)
    text = face_text(die) + "!" * die.exploded
    taken = canvas.text(x, y, (text, face_text(die)), width - 1, align="centre", dark=die.hit > 0)
    if die.dropped:
        canvas.fill(x + max(0, (width - taken) // 2 - 2), y + 4, min(taken + 4, width - 1), 1)


def _whose(state: OpenState, roll: OpenRoll) -> Wording:
    title, number = roll_title(roll), state.number_of(roll.seat_id)
    return title if number == TABLE else tuple(f"{name}: {title}" for name in names.of_seat(state, number))


def _outcome(roll: OpenRoll) -> str:
    return {True: ", made", False: ", missed", None: ""}[roll.outcome.success]


def _remark(roll: OpenRoll) -> Wording:
    if roll.wanted:
        return "Throw them now" if len(roll.wanted) > 1 else "Throw it now", "Throw"
    if roll.outcome.success is not None:
        word = "Success" if roll.outcome.success else "Failure"
        return f"{word}, needing {roll.target}", f"{word}, vs {roll.target}", word
    if roll.counts:
        return "success" if roll.outcome.total == 1 else "successes"
    if roll.by_box:
        return "rolled by the box", "by the box"
    return roll.named.dice if roll.named and roll.named.name else ""
