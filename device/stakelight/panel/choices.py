"""Choosing among up to seven options with one press."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from stakelight.panel import icons
from stakelight.panel.canvas import BODY_TOP, LINE, WIDTH, Canvas
from stakelight.panel.view import KEYS, Key, View

SPARE = (icons.MINUS_KEY, icons.PLUS_KEY, "GO")
"""The buttons that stand in for keys 5 to 7."""
BUTTONS = KEYS + len(SPARE)


def span(faces: Sequence[int]) -> str:
    return f"{faces[0]}-{faces[-1]}" if len(faces) > 1 else str(faces[0])


def legend(spare: Sequence[Key]) -> str:
    return "    ".join(f"{button} {key.label}" for button, key in zip(SPARE, spare, strict=False))


def one_press_each(view: View, options: Sequence[Key], as_list: bool = False) -> View:
    """Up to seven options on keys 1 to 4, minus, plus and GO. More than that take pages."""
    view = replace(view, keys=options, answers=options, go=Key())  # a stray GO must not drop a throw
    if len(options) > BUTTONS:
        return replace(view, go=None)
    spare = options[KEYS:]
    minus, plus, go = (*spare, *[Key()] * (BUTTONS - KEYS - len(spare)))
    view = replace(view, keys=options[:KEYS], minus=minus, plus=plus, go=go)
    if as_list:
        return replace(view, paint=partial(_paint_list, options=options))
    return replace(view, lines=[*view.lines, legend(spare)]) if spare else view


def _paint_list(canvas: Canvas, turn: int, options: Sequence[Key]) -> None:
    width = WIDTH if len(options) <= KEYS else WIDTH // 2
    for index, (button, key) in enumerate(zip(("1", "2", "3", "4", *SPARE), options, strict=False)):
        column, row = divmod(index, KEYS)
        x, y, indent = column * (width - 4), BODY_TOP + row * LINE, 15 if column else 9
        canvas.text(x, y, button, indent - 1)
        canvas.text(x + indent, y, key.text, width - indent + (4 if column else -6))
