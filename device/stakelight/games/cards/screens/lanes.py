"""The play screen while cards lie in the lanes. It starts from the usual one, whose keys mostly stay as they are."""

from dataclasses import replace
from functools import partial

from stakelight.games.cards import commands
from stakelight.games.cards.commands import DEALER
from stakelight.games.cards.draft import awaiting_card, due
from stakelight.games.cards.lanes import hands
from stakelight.games.cards.lanes.page import LanesView, LaneView, lanes_view, shown_deal
from stakelight.games.cards.progress import game_ending, scene_won
from stakelight.games.cards.rules import OUTCOMES
from stakelight.games.cards.screens import entry, lane_questions, results
from stakelight.games.cards.state import CardState, Deal
from stakelight.panel import icons, names
from stakelight.panel.canvas import BODY_TOP, KEY_WIDTH, WIDTH, Canvas, Wording
from stakelight.panel.font import BOLD, HUGE, LARGE, NARROW, SMALL_FONTS
from stakelight.panel.view import KEYS, Context, Do, Key, View

_TOTALS_TOP, _NOTES_TOP = 23, 42
_ROW_TOPS = (24, 38)
_DEALER_GAP = 4


def screen(context: Context[CardState], usual: View) -> View:
    table, lanes, deal = context.table, lanes_view(context.table), shown_deal(context.table)
    if asked := lane_questions.question(table):
        return asked
    if lanes is None or deal is None or table.cards.dealt:
        return usual
    if not hands.is_done(table, deal):
        return usual if results.pending(table) else _over(table, usual, _dealing(table, deal, lanes, usual), deal)
    showdown = table.cards.showdown
    if deal != hands.judged_deal(table) or showdown is None or table.draft.marks or table.cards.downtime:
        return usual
    if showdown.card or results.pending(table) or game_ending(table) or (showdown.taken and scene_won(table)):
        return replace(usual, keys=_keys(table, usual, deal))
    if showdown.after_win and showdown.closed and scene_won(table):
        return _over(table, usual, totals(lanes, "Scene won", usual.go), deal)
    prompt = {"yes": "Draw a card", "if unsafe": "Draw if unsafe", "no": "No card due"}[due(table)]
    go = entry.draw_key(context) if table.cards.bets else usual.go
    return _over(table, usual, totals(lanes, prompt if awaiting_card(table) else "No card due", go), deal)


def _over(table: CardState, usual: View, board: View, deal: Deal) -> View:
    keys = _keys(table, usual, deal)
    view = replace(usual, title="", sign="", subtitle="", lines=(), paint=board.paint, go=board.go, keys=keys)
    if table.cards.stack is None and len(table.seats) > KEYS:  # GO must not be spent on paging
        return replace(view, go_always=True, plus=None)
    return view


def _dealing(table: CardState, deal: Deal, lanes: LanesView, usual: View) -> View:
    go = Key("judge", Do(commands.JudgeHands()) if lanes.can_judge else Do(open=lane_questions.unfinished))
    if table.cards.downtime or deal != hands.open_deal(table):
        return totals(lanes, "Downtime" if table.cards.downtime else "", usual.go)
    if awaiting_card(table) and due(table) == "yes" and not lanes.can_judge:
        go = Key("draw", Do(open=entry.by_key))
    if scene_won(table) and not lanes.can_judge:  # the table has dealt on without ending the scene
        return totals(lanes, "Scene won", Key("take chip", Do(commands.EndScene(take_chip=True))))
    return totals(lanes, _waiting_for(table, deal), go)


def _waiting_for(table: CardState, deal: Deal) -> Wording:
    held = hands.holdings(table, deal)
    if awaiting_card(table) and due(table) == "yes":
        return "A card is owed", "Card owed"
    if deal.found:
        return "Was here already", "Not counted"
    if any(hand.owed_a_card for hand in held):
        return "Joker: deal another", "Joker: another"
    if held[DEALER].whole and not held[DEALER].face_down and (idle := hands.without_cards(table, deal)):
        return *names.people("No cards: ", [table.seats[seat].name for seat in idle], table), "A bet, no cards"
    if hands.is_finished(table, deal):
        return "Not paid"
    return ("A tap raises a bet", "Tap to raise") if hands.has_stakes(table) else "No bets"


def _keys(table: CardState, usual: View, deal: Deal) -> list[Key]:
    """A seat key bets during a hand. Once that is judged, holding one overrules, even with the next bets out."""
    keys, showdown = list(usual.keys), table.cards.showdown
    for number, (key, seat) in enumerate(zip(usual.keys, table.seats, strict=True)):
        if table.cards.stack and not seat.dead:
            key = replace(key, badge=f" {seat.effort}")
        if hands.is_done(table, deal):
            if table.cards.stack is None and showdown and showdown.hand(number):
                key = replace(key, hold=Do(open=partial(overrule, seat=number)))
        elif table.cards.stack is None:
            key = replace(key, tap=Do(say="No game, so no bets"))
        elif key.tap and isinstance(key.tap.command, commands.ToggleFailed):
            key = replace(key, tap=Do(commands.PlaceBet(number)))
        keys[number] = key
    return keys


def overrule(context: Context[CardState], seat: int) -> View | None:
    """For a table that keeps its own chips. In a game the seat's own screen does this."""
    showdown = context.table.cards.showdown
    hand = showdown.hand(seat) if showdown else None
    if hand is None:
        return None
    keys = [Key(name.title(), Do(commands.Overrule(seat, name), "all"), lit=name == hand.outcome) for name in OUTCOMES]
    return View(top="Overrule", title=names.of_seat(context.table, seat)[0], lines=["How did it go?"], keys=keys)


def totals(lanes: LanesView, prompt: Wording, go: Key | None) -> View:
    return View(paint=partial(_paint, lanes=lanes.lanes, prompt=prompt), go=go)


def _total(lane: LaneView) -> str:
    if lane.total is None:
        return "?" if lane.face_down or any(card.rank != "JOKER" for card in lane.cards) else "0" * bool(lane.cards)
    return f"{lane.total}+" if lane.face_down else str(lane.total)


def _paint(canvas: Canvas, turn: int, lanes: list[LaneView], prompt: Wording) -> None:
    dealer, *seats = lanes
    heading = f"Dealer {_total(dealer)}" + "?" * bool(dealer.face_down and dealer.total)
    taken = canvas.text(0, BODY_TOP - 1, heading, fonts=(BOLD,)) + _DEALER_GAP
    canvas.text(taken, BODY_TOP + 1, prompt, WIDTH - taken, align="right")
    for number, lane in enumerate(seats):
        row, column = divmod(number, KEYS)
        if len(seats) <= KEYS:
            _column(canvas, column * KEY_WIDTH, lane)
        else:
            _cell(canvas, column * KEY_WIDTH, _ROW_TOPS[row], number, lane)


def _column(canvas: Canvas, x: int, lane: LaneView) -> None:
    width = KEY_WIDTH - 1
    canvas.text(x, _TOTALS_TOP, _total(lane), width, (HUGE, LARGE), align="centre", height=HUGE.height)
    if lane.outcome:
        note = "saved" if lane.saved else f"won {lane.payout}" if lane.payout else lane.outcome
        note = "bust" if note == "fail" and lane.bust else note
    else:
        note = "bust" if lane.bust else f"bet {lane.bet}" if lane.bet else ""
    canvas.text(x, _NOTES_TOP, (note, note.split(" ")[-1]), width, align="centre")


def _cell(canvas: Canvas, x: int, y: int, number: int, lane: LaneView) -> None:
    """With two rows there is room only for a total and a sign. A failure is dark on light."""
    failed = (lane.outcome == "fail" and not lane.saved) or (lane.bust and not lane.outcome)
    if failed:
        canvas.fill(x, y, KEY_WIDTH - 2, BOLD.height)
    if not (lane.cards or lane.bet):
        canvas.text(x, y + 2, f"({number + 1})", KEY_WIDTH - 2, (NARROW,), align="centre")
        return
    taken = canvas.text(x + 1, y, _total(lane), KEY_WIDTH // 2 + 2, (BOLD, *SMALL_FONTS), dark=failed) + 2
    if lane.outcome == "push":
        sign = "="
    elif lane.outcome:
        sign = f"+{lane.payout}" if lane.payout else "" if failed else icons.TICK
    else:
        sign = f"{icons.STAKES}{lane.bet}" if lane.bet else ""
    room = KEY_WIDTH - 3 - taken
    canvas.text(x + taken, y + 2, (sign, sign[1:]), room, (NARROW,), align="right", dark=failed)
