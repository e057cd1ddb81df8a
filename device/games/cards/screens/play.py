"""The card game in play: chips, marks, a waiting card and the last result. Keys 1 to 4 are the seats throughout."""

from dataclasses import replace
from functools import partial

from device.games.cards import commands
from device.games.cards.draft import due, preview
from device.games.cards.screens import entry, words
from device.games.cards.state import Card, CardResult
from device.panel import icons, names
from device.panel.canvas import BODY_TOP, KEY_WIDTH, LINE, WIDTH, Canvas, Wording
from device.panel.font import BOLD, HUGE
from device.panel.view import KEYS, UNDO, Context, Do, Key, Notice, View
from device.table.commands import Command, Redo, Undo
from device.table.state import TableState


def screen(context: Context) -> View:
    table, draft = context.table, context.table.draft
    go = Key(words.card_name(context.present[0]) if context.present else "draw", Do(open=entry.by_key))
    if draft.card:
        view = _waiting(table, draft.card)
        go = Key("apply", Do(commands.ApplyDraft()), hold=Do(open=entry.change))
    elif draft.joker:
        why = f"A joker. It replaces {words.card_name(draft.replaced)}" if draft.replaced else "A joker has no effect."
        view = View(title="Draw another", sign=icons.JOKER, lines=[why, *_failed(table)])
    elif draft.marks:
        view = _marks(context)
        if due(table) == "no":
            go = Key("done", Do(commands.DiscardDraft()))
    elif table.result and not context.resting:
        view = _result(table, table.result)
    else:
        view = View(paint=partial(_paint_chips, context=context))
    chips = words.chips(table)
    return replace(
        view,
        top=(f"{chips}   {view.top}", chips) if view.top else chips,
        keys=[_seat_key(table, number) for number in range(len(table.seats))],
        more="5" if len(table.seats) == KEYS + 1 else f"5-{len(table.seats)}",
        go=go,
        minus=_chip_key(-1),
        plus=_chip_key(1),
        undo=UNDO,
    )


def notice(before: TableState, after: TableState, command: Command) -> Notice | None:
    """An undo or a redo needs no words when the draft on the screen shows what it did."""
    draft_shows_it = after.draft.card or (after.draft.marks != before.draft.marks and not before.draft.card)
    return Notice("") if isinstance(command, Undo | Redo) and draft_shows_it else None


def _seat_key(table: TableState, number: int) -> Key:
    seat = table.seats[number]
    return Key(
        names.on_key(table, number),
        Do(commands.ToggleFailed(number)),
        hold=Do(open=partial(entry.outcome, seat=number)),
        lit=table.draft.mark(number) is not None,
        struck=seat.away,
        blind=True,
    )


def _chip_key(change: int) -> Key:
    return Key(tap=Do(commands.MoveChips(stakes=change)), hold=Do(commands.MoveChips(dealer_stack=change)), blind=True)


def _paint_chips(canvas: Canvas, turn: int, context: Context) -> None:
    half = WIDTH // 2
    counts = ((context.table.stakes, f"{icons.STAKES} stakes"), (context.table.dealer_stack, f"{icons.STACK} dealer"))
    for x, (count, name) in zip((0, half), counts, strict=True):
        canvas.text(x, BODY_TOP - 1, str(count), half, (HUGE,), align="centre")
        canvas.text(x, BODY_TOP + 19, name, half, align="centre")
    hint = "Tap who failed. Hold GO: menu"
    if context.present:
        hint = f"In the tray, not counted: {words.card_name(context.present[0])}"
    canvas.text(0, BODY_TOP + 3 * LINE, hint, align="centre")


def _failed(table: TableState) -> list[Wording]:
    failed = [table.seats[mark.seat].name for mark in table.draft.marks if mark.outcome == "fail"]
    return [names.people("Failed: ", failed, table)] if failed else []


def _marks(context: Context) -> View:
    table = context.table
    verdict = {"yes": "Draw a card", "no": "No card due", "if unsafe": "Draw if unsafe"}[due(table)]
    if all(mark.outcome == "fail" and not mark.position for mark in table.draft.marks):
        return View(title=verdict, lines=[*_failed(table), "Hold a seat: success, critical"])
    return View(paint=partial(_paint_marks, context=context, verdict=verdict))


def _paint_marks(canvas: Canvas, turn: int, context: Context, verdict: str) -> None:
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


def _waiting(table: TableState, card: Card) -> View:
    draft, result = table.draft, preview(table)
    why = draft.waiting
    title = result.effect.name if result else ""
    if why in ("nobody marked", "no card due"):
        title = "Who failed?" if why == "nobody marked" else "No card due"
    state = {"nobody marked": "nobody marked", "reopened": "reopened"}.get(why or "", "waiting")
    lines = _failed(table)
    if draft.replaced and not (lines and why == "ready"):  # whoever has marked a seat since has seen the notice
        lines = [f"It replaces {words.card_name(draft.replaced)}"]
    change = "Hold GO: change suit or " + ("list" if card.source == "pick" else "half")
    return View(
        title=title,
        sign=words.sign(card),
        subtitle=f"{words.origin(card)}, {state}",
        lines=[*(lines or ["UNDO discards it"]), change],
    )


def _result(table: TableState, result: CardResult) -> View:
    card = result.card
    top = words.origin(card)
    if card.source == "pick":
        top = "picked"
    elif result.overruled:
        top = f"list {result.list}"
    return View(top=top, title=result.effect.name, sign=words.sign(card), lines=_effects(table, result))


def _effects(table: TableState, result: CardResult) -> list[Wording]:
    effect = result.effect
    lines: list[Wording] = []
    if effect.stakes:
        lines.append(f"Stakes {effect.stakes:+}")
    if effect.dealer_stack:
        lines.append(f"Dealer's stack {effect.dealer_stack:+}")
    groups = sorted({(harm.vital, harm.nonvital) for harm in effect.harms}, reverse=True)
    all_hurt = {harm.who for harm in effect.harms} == set(table.team)
    for levels in groups:
        hurt = [harm.who for harm in effect.harms if (harm.vital, harm.nonvital) == levels]
        lead = ", ".join(f"+{count} {kind}" for count, kind in zip(levels, ("vital", "nonvital"), strict=True) if count)
        lines.append(names.people(f"{lead}: ", hurt, table, "everyone else" * (all_hurt and levels == groups[-1])))
    if effect.lost_opportunity:
        lines.append(names.people("No second try: ", result.failed, table) if result.failed else "No second try")
    if effect.nothing:
        lines.append(f"No effect: {effect.nothing}")
    if effect.note:
        lines.append(effect.note)
    if result.overruled:
        lines.append("Entered positions win")
    if result.replaced:
        lines.append(f"It replaced {words.card_name(result.replaced)}")
    return lines
