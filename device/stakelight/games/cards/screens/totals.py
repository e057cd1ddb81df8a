"""The lanes on the screen: the dealer's total on top, and each seat's above its key."""

from functools import partial

from stakelight.games.cards.lanes.page import LanesView, LaneView
from stakelight.panel import icons
from stakelight.panel.canvas import BODY_TOP, KEY_WIDTH, WIDTH, Canvas, Wording
from stakelight.panel.font import BOLD, HUGE, LARGE, NARROW, SMALL_FONTS
from stakelight.panel.view import KEYS, Key, View

_TOTALS_TOP, _NOTES_TOP = 23, 42
_ROW_TOPS = (24, 38)
_DEALER_GAP = 4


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
