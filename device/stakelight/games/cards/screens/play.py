"""The play screen while no game is started: chips, marks and cards. Keys 1 to 4 are the seats throughout."""

from dataclasses import replace
from functools import partial

from stakelight.games.cards import commands
from stakelight.games.cards.draft import amendable, due
from stakelight.games.cards.lanes.hands import in_use
from stakelight.games.cards.screens import entry, in_game, lanes, owed, results, words
from stakelight.games.cards.state import CardState
from stakelight.panel import icons, names
from stakelight.panel.canvas import BODY_TOP, KEY_WIDTH, LINE, WIDTH, Canvas
from stakelight.panel.font import BOLD, HUGE
from stakelight.panel.view import KEYS, UNDO, Context, Do, Key, View


def screen(context: Context[CardState]) -> View:
    view = in_game.screen(context) if context.table.cards.stack else _no_game(context)
    return owed.fate(context.table) or lanes.screen(context, view)


def _no_game(context: Context[CardState]) -> View:
    table = context.table
    view = results.pending(table) or _between_cards(context)
    return replace(
        view,
        top=words.top(table, view.top),
        keys=[_seat_key(table, number) for number in range(len(table.seats))],
        more=words.later_seats(table),
        go=view.go or entry.draw_key(context),
        minus=entry.chip_key(-1),
        plus=entry.chip_key(1),
        undo=UNDO,
    )


def _between_cards(context: Context[CardState]) -> View:
    table = context.table
    if table.draft.marks:
        return replace(_marks(context), go=Key("done", Do(commands.DiscardDraft())) if due(table) == "no" else None)
    if due(table) == "yes":  # the lanes were swept with a card still owed
        return View(title="Draw a card", lines=[*results.failed(table), "To waive it: hold GO, Owed"])
    if table.result and not context.resting:
        return results.complication(table, table.result)
    return View(paint=partial(_paint_chips, context=context))


def _seat_key(table: CardState, number: int) -> Key:
    seat = table.seats[number]
    return Key(
        names.on_key(table, number),
        Do(commands.ToggleFailed(number)),
        hold=Do(open=partial(entry.outcome, seat=number)),
        lit=table.draft.mark(number) is not None,
        struck=not seat.present,
        blind=True,
    )


def _paint_chips(canvas: Canvas, turn: int, context: Context[CardState]) -> None:
    half = WIDTH // 2
    counts = ((context.table.stakes, f"{icons.STAKES} stakes"), (context.table.dealer_stack, f"{icons.STACK} dealer"))
    for x, (count, name) in zip((0, half), counts, strict=True):
        canvas.text(x, BODY_TOP - 1, str(count), half, (HUGE,), align="centre")
        canvas.text(x, BODY_TOP + 19, name, half, align="centre")
    hint = f"{'Deal a hand' if in_use(context.table) else 'Tap who failed'}. Hold GO: menu"
    if context.present:
        hint = f"In the tray, not counted: {words.card_name(context.present[0])}"
    canvas.text(0, BODY_TOP + 3 * LINE, hint, align="centre")


def _marks(context: Context[CardState]) -> View:
    table = context.table
    verdict = {"yes": "Draw a card", "no": "No card due", "if unsafe": "Draw if unsafe"}[due(table)]
    if all(mark.outcome == "fail" and not mark.position for mark in table.draft.marks):
        hint = "Meant for the last card? GO" if amendable(table) else "Hold a seat: success, critical"
        return View(title=verdict, lines=[*results.failed(table), hint])
    return View(paint=partial(_paint_marks, context=context, verdict=verdict))


def _paint_marks(canvas: Canvas, turn: int, context: Context[CardState], verdict: str) -> None:
    """Each seat's outcome and position stand above its key."""
    elsewhere = []
    for mark in context.table.draft.marks:
        page, column = divmod(mark.seat, KEYS)
        if page != context.page:
            elsewhere.append(context.table.seats[mark.seat].name)
            continue
        for row, text in enumerate((mark.position or "", mark.outcome)):
            canvas.text(column * KEY_WIDTH, BODY_TOP + 21 + row * LINE, text, KEY_WIDTH - 1, align="centre")
    canvas.text(0, BODY_TOP - 1, verdict, fonts=(BOLD if elsewhere else HUGE,), align="centre")
    if elsewhere:
        canvas.text(0, BODY_TOP + 11, names.people("Also marked: ", elsewhere, context.table), align="centre")
