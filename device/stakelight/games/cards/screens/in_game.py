"""The play screen during a game. Keys 1 to 4 are the seats, and GO is always the next likely step."""

from dataclasses import replace
from functools import partial

from stakelight.base.words import counted
from stakelight.games.cards import commands
from stakelight.games.cards.draft import acting, amendable, awaiting_card, due, open_hands
from stakelight.games.cards.lanes.hands import in_use
from stakelight.games.cards.progress import (
    Betting,
    CardDue,
    Ending,
    InDowntime,
    Over,
    Phase,
    SceneWon,
    Verdicts,
    ending,
    phase,
    scene_chips,
    scene_stack,
    stack_name,
    stack_of,
)
from stakelight.games.cards.screens import downtime, effort, entry, injuries, owed, results, scenes, seat, words
from stakelight.games.cards.screens.words import board
from stakelight.games.cards.state import CardState, Hand
from stakelight.panel import icons, names
from stakelight.panel.view import KEYS, UNDO, Context, Do, Key, View


def screen(context: Context[CardState]) -> View:
    table, now = context.table, phase(context.table)
    view = results.pending(table) or _stage(context, now)
    # With more seats than keys, plus turns to the rest, so that GO is never spent on paging.
    crowded = len(table.seats) > KEYS
    others = f"{icons.PLUS_KEY}{'1-4' if context.page else words.later_seats(table)}" if crowded else ""
    return replace(
        view,
        top=words.top(table, others or view.top),
        keys=[_seat_key(table, now, number, badge=view.paint is None) for number in range(len(table.seats))],
        go=view.go or entry.draw_key(context),
        go_always=True,
        minus=view.minus or entry.chip_key(-1),
        plus=None if crowded else entry.chip_key(1),
        undo=UNDO,
    )


def _seat_key(table: CardState, now: Phase, number: int, badge: bool) -> Key:
    who, cards, marking = table.seats[number], table.cards, isinstance(now, Verdicts)
    tap = Do(commands.PlaceBet(number))
    if who.dead:
        tap = Do(open=partial(effort.share, seat=number))
    elif table.draft.card or marking or not (table.stakes or cards.downtime):
        tap = Do(commands.ToggleFailed(number))
    elif cards.downtime:
        tap = downtime.turn(table, number)
    elif not (who.effort or cards.bet(number) or who.away):
        tap = Do(open=partial(effort.buy_in, seat=number))
    return Key(
        names.on_key(table, number),
        tap,
        hold=Do(open=partial(injuries.sheet if who.dead else seat.screen, seat=number)),
        badge=f" {who.effort}" if badge and not who.dead else "",
        lit=any(
            hand.seat == number and hand.counts_as == "fail"
            for hand in (open_hands(table) if marking else acting(table))
        ),
        struck=not who.present,
        blind=True,
    )


def _stage(context: Context[CardState], now: Phase) -> View:
    table = context.table
    showdown = awaiting_card(table) or (None if context.resting else table.cards.showdown)
    result = results.complication(table, table.result) if showdown and showdown.card and table.result else None
    notes = {hand.seat: _paid(hand) for hand in showdown.hands} if showdown else {}
    match now.beneath if isinstance(now, Betting) and now.early else now:
        case Betting() | Verdicts():
            return _action(context, now)
        case Over(how):
            return _game_over(table, how)
        case CardDue() | InDowntime(card_due=True):
            return _card_due(context, notes)
        case InDowntime(resting):
            view = downtime.screen(context, resting)
            return replace(result, go=view.go) if result and showdown and showdown.number != resting.won_by else view
        case SceneWon():
            return _scene_won(table, result)
    go = None if table.stakes else Key("scene", Do(open=scenes.next_scene))
    if injuries.first_to_place(table) is not None:
        go = Key("place", Do(open=injuries.place_all))
    elif any(own.kind != "healing" or downtime.treat(context) for own in table.cards.owed):
        go = Key("owed", Do(open=owed.listing))
    headline = "Tap a seat to bet" if table.stakes else "No stakes in play"
    if in_use(table):
        headline, notes = "Deal, or tap to bet" if table.stakes else headline, {}
    elif showdown and awaiting_card(table):
        headline = "No card due. Next bets"
    return replace(result, go=go) if result else board(context, headline, notes, go)


def _action(context: Context[CardState], now: Phase) -> View:
    table, hands = context.table, open_hands(context.table)
    notes = {hand.seat: hand.outcome if table.draft.mark(hand.seat) else f"bet {hand.bet}" for hand in hands}
    if isinstance(now, Betting):
        if in_use(table):
            return board(context, "Deal when ready", notes, Key("key in", Do(commands.CloseBets())))
        return board(context, "Bets: a chip a tap", notes, Key("deal", Do(commands.CloseBets())))
    view = board(context, "Tap who failed", notes, Key("pay" if table.cards.bets else "done", Do(commands.Settle())))
    if amendable(table) and table.result and not (table.cards.bets and table.draft.marks):
        offer = f"Who failed? {icons.MINUS_KEY} amends {words.card_name(table.result.card)}"
        return replace(board(context, offer, notes, view.go), minus=Key(tap=Do(commands.AmendCard())))
    return view


def _paid(hand: Hand) -> str:
    return "saved" if hand.saved else f"won {hand.payout}" if hand.payout else hand.outcome


def _card_due(context: Context[CardState], notes: dict[int, str]) -> View:
    if due(context.table) == "yes":
        failed = [hand.seat for hand in acting(context.table) if hand.counts_as == "fail"]
        if bets := {hand.seat: f"bet {hand.bet}" for hand in context.table.cards.bets}:
            view = board(context, f"Card owed. {icons.MINUS_KEY} waives", notes | bets)
            return replace(view, minus=Key(tap=Do(commands.CloseAction())))
        late = awaiting_card(context.table) is not context.table.cards.showdown
        if failed and (late or any(number // KEYS != context.page for number in failed)):
            who = names.people("Draw for ", [context.table.seats[number].name for number in failed], context.table)
            return board(context, who, notes)
        return board(context, "Draw, or hold to save", notes)
    if context.table.stakes:
        return board(context, "Draw if unsafe", notes)
    # The scene is won unless a card is coming, so here the box has to be told that none is.
    view = board(context, f"Draw if unsafe. {icons.MINUS_KEY} safe", notes)
    return replace(view, minus=Key(tap=Do(commands.CloseAction())))


def _scene_won(table: CardState, result: View | None) -> View:
    chips, keep = scene_stack(table)[1], f"{icons.MINUS_KEY} leaves the stack"
    taken = scene_chips(table)
    offer = f"GO takes {counted(taken, 'chip')}: {icons.STACK}{chips} to {chips - taken}"
    view = View(title="Scene won", lines=[offer, keep])
    if result:
        view = replace(result, top="", lines=[*result.lines, f"Scene won! {keep}"])
    take = Key("take chip", Do(commands.EndScene(take_chip=True)))
    return replace(view, go=take, minus=Key(tap=Do(commands.EndScene())))


def _game_over(table: CardState, over: Ending) -> View:
    how, second = "is empty" if over == "won" else "has doubled", ending(*stack_of(table, False)) != over
    showdown, effect = table.cards.showdown, table.result.effect if table.result else None
    cause = (
        f"After {effect.name}"
        if showdown and showdown.card and effect and effect.dealer_stack
        else "Narrate how it ends"
    )
    return View(
        title=f"Game {over}",
        lines=[(f"{stack_name(table, second)} {how}", f"The stack {how}"), cause],
        go=Key("game", Do(open=scenes.game)),
    )
