"""The play screen's body in a game: what to do next, and above each seat's key how it stands and its effort."""

from collections.abc import Mapping
from functools import partial

from stakelight.games.cards.state import CardState
from stakelight.panel.canvas import BODY_TOP, KEY_WIDTH, Canvas, Wording
from stakelight.panel.font import BOLD, LARGE, SMALL_FONTS
from stakelight.panel.view import KEYS, Context, Key, View

_NOTES_TOP, _EFFORT_TOP = 23, 34


def board(context: Context[CardState], headline: Wording, notes: Mapping[int, Wording], go: Key | None = None) -> View:
    """`notes` are by seat number."""
    return View(paint=partial(_paint, context=context, headline=headline, notes=notes), go=go)


def _paint(
    canvas: Canvas, turn: int, context: Context[CardState], headline: Wording, notes: Mapping[int, Wording]
) -> None:
    canvas.text(0, BODY_TOP - 1, headline, fonts=(BOLD, *SMALL_FONTS), align="centre", height=BOLD.height)
    shown = range(len(context.table.seats))[context.page * KEYS :][:KEYS]
    if not any(number in notes for number in shown):
        canvas.text(0, _NOTES_TOP, "effort", align="centre")
    for column, number in enumerate(shown):
        seat, x = context.table.seats[number], column * KEY_WIDTH
        canvas.text(x, _NOTES_TOP, notes.get(number, ""), KEY_WIDTH - 1, align="centre")
        effort = "dead" if seat.dead and not seat.effort else str(seat.effort)
        canvas.text(x, _EFFORT_TOP, effort, KEY_WIDTH - 1, (LARGE, BOLD), align="centre", height=LARGE.height)
