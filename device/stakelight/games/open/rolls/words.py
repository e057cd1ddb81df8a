"""Dice and totals as text."""

from collections import Counter
from collections.abc import Iterable, Sequence

from stakelight.games.open.rolls.rolling import Die


def face_text(die: Die) -> str:
    return "-0+"[(die.face - 1) // 2] if die.fate else str(die.face)


def faces_text(dice: Sequence[Die]) -> str:
    """`(7), 18` or `6!, 2`: a face that does not count is in brackets, and one that exploded has a mark."""
    faces = (face_text(die) + "!" * die.exploded for die in dice)
    return ", ".join(f"({face})" if die.dropped else face for die, face in zip(dice, faces, strict=True))


def total_text(total: int, counts: bool) -> str:
    return f"{total} success{'es' * (total != 1)}" if counts else str(total)


def kinds_text(sides: Iterable[int]) -> str:
    """`d8+2d6`."""
    return "+".join(f"{count if count > 1 else ''}d{kind}" for kind, count in Counter(sides).items())
