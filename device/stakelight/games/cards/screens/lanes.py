"""The play screen while cards lie in the lanes. It starts from the usual one, whose keys mostly stay as they are."""

from dataclasses import replace
from functools import partial

from stakelight.games.cards import commands
from stakelight.games.cards.draft import awaiting_card, due
from stakelight.games.cards.lanes import hands
from stakelight.games.cards.lanes.page import LanesView, lanes_view, shown_deal
from stakelight.games.cards.lanes.state import DEALER, Deal
from stakelight.games.cards.progress import game_ending, scene_won
from stakelight.games.cards.rules import OUTCOMES
from stakelight.games.cards.screens import entry, lane_questions, results
from stakelight.games.cards.screens.totals import totals
from stakelight.games.cards.state import CardState
from stakelight.panel import names
from stakelight.panel.canvas import Wording
from stakelight.panel.view import KEYS, Context, Do, Key, View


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
