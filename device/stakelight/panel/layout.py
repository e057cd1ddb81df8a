"""Draws a View: the top line with its signs, the body, and the labels of keys 1 to 4."""

import re
from dataclasses import replace

from stakelight.panel import icons
from stakelight.panel.canvas import BODY_TOP, HEIGHT, KEY_ROOM, KEY_WIDTH, KEYS_TOP, LINE, WIDTH, Canvas, Wording, fit
from stakelight.panel.font import BOLD, LARGE, NARROW, SMALL_FONTS, TEXT, TITLE_FONTS
from stakelight.panel.view import AnyContext, Key, View

_SIGN = 21
_SMALL_SIGN = 11
_HEADING_FONTS = (BOLD, *SMALL_FONTS)


def draw(view: View, context: AnyContext, turn: int = 0, toast: str = "") -> Canvas:
    canvas = Canvas()
    if not view.bare:
        _top(canvas, view, context, toast)
        _rule(canvas, turn, turns(view))
        _keys(canvas, view.keys_on(context.page))
    if view.paint:
        view.paint(canvas, turn % view.turns)
    elif view.title or view.lines:
        _body(canvas, view, turn)
    else:
        _list(canvas, view.keys_on(context.page))
    return canvas


def spoken(canvas: Canvas, view: View, context: AnyContext) -> str:
    """What was drawn as plain words, a line at a time, with the keys' labels uncut."""
    lines: dict[int, list[str]] = {}
    for y, _, text in sorted(canvas.written):
        if y < KEYS_TOP or view.bare:
            lines.setdefault(y, []).append(text)
    keys = [
        f"{number} {key.label if isinstance(key.label, str) else key.label[0]}{key.badge}"
        + " (lit)" * key.lit
        + " (struck out)" * key.struck
        for number, key in enumerate(map(_numbers_apart, view.keys_on(context.page)), 1)
        if key.label
    ]
    texts = [" ".join(line) for line in lines.values()] + [f"Keys: {', '.join(keys)}"] * bool(keys)
    return "\n".join(" ".join(text.translate(icons.SPOKEN).split()) for text in texts)


def turns(view: View) -> int:
    """How many screenfuls the view's body takes."""
    return view.turns if view.paint else len(_screenfuls(view))


def wrap(wording: Wording, width: int = WIDTH) -> list[str]:
    """One line if any wording fits on one; otherwise the briefest, on as many as it takes."""
    texts = (wording,) if isinstance(wording, str) else wording
    return next(([text] for text in texts if NARROW.width(text) <= width), None) or TEXT.wrap(texts[-1], width)


def fits_on_top(text: str) -> bool:
    return NARROW.width(text) <= WIDTH - 4


def _top(canvas: Canvas, view: View, context: AnyContext, toast: str) -> None:
    status = context.status
    signs = [icons.NO_CAMERA] * (not status.camera) + [icons.NO_STRIP] * (not status.strip)
    signs += [icons.PAUSED] * (status.camera and context.table.settings.camera_paused)
    right = WIDTH
    if status.unsaved:
        right = canvas.pill(right, 0, "UNSAVED", NARROW) - 2
    if toast:
        canvas.fill(0, 0, right, LINE)
        canvas.text(2, 0, toast, right - 4, align="centre", dark=True)
        return
    for sign in signs + ["§?"] * (context.whole.proposed is not None):
        right -= canvas.text(0, 0, sign, right, align="right") + 3

    # GO's label gives way to the top line's briefest wording, which holds the counts.
    go = view.go_on(context.page)
    label = fit(go.label, WIDTH)[1] if go else view.more if view.pages > 1 else ""
    needed = NARROW.width(view.top if isinstance(view.top, str) else view.top[-1])
    hint = f"GO {label}"
    if label and NARROW.width(hint) + 7 + min(needed, WIDTH // 2) <= right:
        right = canvas.pill(right, 0, hint, NARROW) - 3
    canvas.text(0, 0, view.top, right)


def _rule(canvas: Canvas, turn: int, count: int) -> None:
    """The line above the keys. When the body takes turns, its solid part shows which one this is."""
    if count > 1:
        for x in range(0, WIDTH, 4):
            canvas.fill(x, KEYS_TOP - 1, 1, 1)
    canvas.fill(turn % count * WIDTH // count, KEYS_TOP - 1, WIDTH // count, 1)


def _numbers_apart(key: Key) -> Key:
    """`Seat 1` with a badge of 15 would read as one number. It is `Seat 1: 15`, or where that won't fit `S1: 15`."""
    name = key.label if isinstance(key.label, str) else key.label[0]
    numbered = re.fullmatch(r"(\D?).*?(\d+)", name)
    if not (numbered and re.match(r" \d", key.badge)):
        return key
    return replace(key, label=(name, "".join(numbered.groups())), badge=f":{key.badge}")


def _keys(canvas: Canvas, keys: list[Key]) -> None:
    for number, key in enumerate(map(_numbers_apart, keys)):
        x, width = number * KEY_WIDTH, KEY_WIDTH - 1
        if key.lit:
            canvas.fill(x, KEYS_TOP, width, HEIGHT - KEYS_TOP)
        elif number < len(keys) - 1 and not keys[number + 1].lit:
            canvas.fill(x + width, KEYS_TOP, 1, HEIGHT - KEYS_TOP)
        room = KEY_ROOM - (NARROW.width(key.badge) + 1 if key.badge else 0)
        font, label = fit(key.label, room, (NARROW,) if key.badge else SMALL_FONTS)
        canvas.text(x + 1, KEYS_TOP + 1, label + key.badge, KEY_ROOM, (font,), align="centre", dark=key.lit)
        if key.struck:
            canvas.fill(x + 1, KEYS_TOP + 6, width - 2, 1)


def _list(canvas: Canvas, keys: list[Key]) -> None:
    for number, key in enumerate(keys):
        if key.text:
            y = BODY_TOP + number * LINE
            canvas.text(0, y, str(number + 1), 6, align="centre")
            canvas.text(10, y, key.text)


def _long(title: str) -> bool:
    """Whether a title needs two lines."""
    return NARROW.width(title) > WIDTH - _SIGN - 4


def _screenfuls(view: View) -> list[list[str]]:
    lines = [line for wording in view.lines for line in wrap(wording)]
    room = 4 if not view.title else 2 if view.subtitle or _long(view.title) else 3
    return [lines[start : start + room] for start in range(0, len(lines), room)] or [[]]


def _body(canvas: Canvas, view: View, turn: int) -> None:
    screenfuls = _screenfuls(view)
    y = BODY_TOP
    if view.title:
        y = _heading(canvas, view, tall=len(screenfuls[0]) <= 2)
    lines = screenfuls[turn % len(screenfuls)]
    if view.title and len(screenfuls[0]) == 1:
        canvas.text(0, y, lines[0], fonts=(LARGE, *_HEADING_FONTS), align="centre", height=2 * LINE - 1)
        return
    for number, line in enumerate(lines):
        canvas.text(0, y + number * LINE, line)


def _heading(canvas: Canvas, view: View, *, tall: bool) -> int:
    """Draw the sign, title and subtitle, and return where the lines start."""
    size = _SIGN if tall else _SMALL_SIGN
    x = 0
    if view.sign:
        canvas.stamp(0, BODY_TOP, icons.large(view.sign, size))
        x = size + 4
    if view.subtitle or not tall:
        canvas.text(x, BODY_TOP - 1, view.title, fonts=_HEADING_FONTS, height=BOLD.height)
        canvas.text(x, BODY_TOP + _SMALL_SIGN, view.subtitle)
    elif _long(view.title):
        first, *rest = TEXT.wrap(view.title, WIDTH - x)
        canvas.text(x, BODY_TOP, first)
        canvas.text(x, BODY_TOP + LINE, " ".join(rest))
    else:
        canvas.text(x, BODY_TOP, view.title, fonts=TITLE_FONTS, align="left" if view.sign else "centre", height=_SIGN)
    return BODY_TOP + size
