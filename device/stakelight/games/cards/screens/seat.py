"""A seat held down during a game: its verdict, a save, an item, and its counts."""

from functools import partial

from stakelight.games.cards import commands
from stakelight.games.cards.draft import awaiting_card, open_hands
from stakelight.games.cards.lanes.hands import bets_are_ahead, open_deal
from stakelight.games.cards.play.showdown import failure_to_save
from stakelight.games.cards.progress import Verdicts, phase
from stakelight.games.cards.rules import OUTCOMES, POSITIONS, Outcome, Position, SeatMark
from stakelight.games.cards.screens import counts, entry, injuries, sheet
from stakelight.games.cards.sheet import BEST_SAVE, save_for
from stakelight.games.cards.state import CardState, Hand
from stakelight.panel import icons, names
from stakelight.panel.view import BACK, DONE, Context, Do, Key, View


def screen(context: Context[CardState], seat: int) -> View:
    """Before the showdown the verdict keys mark the seat. After it they overrule, and all is played again."""
    table, showdown = context.table, context.table.cards.showdown
    card_first = awaiting_card(table) and not (isinstance(phase(table), Verdicts) or open_deal(table))
    hand = showdown.hand(seat) if showdown and (card_first or bets_are_ahead(table) or not open_hands(table)) else None
    if hand is None:
        mark = table.draft.mark(seat)
        return _unsettled(context, seat, mark.position if mark else None)
    keys = [Key(name.title(), Do(commands.Overrule(seat, name), "all"), lit=name == hand.outcome) for name in OUTCOMES]
    if hand.outcome == "fail" and failure_to_save(table, seat):
        keys[0] = Key("Save", Do(swap=partial(save, seat=seat)))
    sides = [Do(commands.Overrule(seat, position=half), "all") for half in POSITIONS]
    return _view(table, seat, "Overrule", keys, sides, hand.position, _standing(hand))


def _unsettled(context: Context[CardState], seat: int, position: Position | None) -> View:
    table, own, bet = context.table, context.table.draft.mark(seat), context.table.cards.bet(seat)

    def key(outcome: Outcome) -> Key:
        marks = (*(mark for mark in table.draft.marks if mark.seat != seat), SeatMark(seat, outcome, position))
        return Key(outcome.title(), Do(commands.SetMarks(marks), "all"), lit=own is not None and own.outcome == outcome)

    sides = [Do(swap=partial(_unsettled, seat=seat, position=None if half == position else half)) for half in POSITIONS]
    standing = f"bet {bet.bet}" if bet else "no bet"
    if bet and bet.rating:
        standing += f", {bet.rating.title()} {table.seats[seat].character.ratings.get(bet.rating, 0)}"
    return _view(table, seat, "How did it go?", [key(outcome) for outcome in OUTCOMES], sides, position, standing)


def _standing(hand: Hand) -> str:
    return f"bet {hand.bet}, {'saved' if hand.saved else hand.outcome}"


def _view(
    table: CardState,
    seat: int,
    top: str,
    verdicts: list[Key],
    sides: list[Do],
    position: Position | None,
    standing: str,
) -> View:
    """Until the dealer has got to the verdicts, minus and plus change the seat's bet. From then on, its position."""
    bet, line = table.cards.bet(seat), entry.halves_line(position)
    lower, higher = (Do(commands.PlaceBet(seat, chips), "all") for chips in (-1, 1))
    if bet and bet.bet and not isinstance(phase(table), Verdicts):
        sides, line = [lower, higher], f"{icons.MINUS_KEY} lower the bet    {icons.PLUS_KEY} raise"
    more = [
        Key("Item", sheet.spend(table, seat)),
        Key("Injuries", Do(swap=partial(injuries.place_or_sheet, seat=seat), page=0)),
        Key("Effort", Do(swap=partial(counts.screen, count="effort", seat=seat), page=0)),
        Key("Raise", higher) if bet else Key(),
        Key("Sheet", Do(swap=partial(sheet.screen, seat=seat), page=0)),
        Key("Rating", Do(swap=partial(sheet.name_rating, seat=seat), page=0)) if bet else Key(),
        Key("Save", Do(swap=partial(save, seat=seat), page=0)) if failure_to_save(table, seat) else Key(),
        Key("Lower", lower) if bet else Key(),
    ]
    return View(
        top=top,
        title=names.of_seat(table, seat)[0],
        subtitle=(f"Effort {table.seats[seat].effort}, {standing}", standing),
        lines=[line, "GO: item, injuries, sheet"],
        keys=[*verdicts, *more],
        minus=Key(tap=sides[0]),
        plus=Key(tap=sides[1]),
        go=Key("back", BACK),
    )


def save(context: Context[CardState], seat: int) -> View | None:
    """Each tap pays a chip at once, so the card can be laid with this screen still open."""
    table, showdown = context.table, failure_to_save(context.table, seat)
    hand = showdown.hand(seat) if showdown else None
    if hand is None:
        return None
    limit = f"their {save_for(hand.rating).title()}." if hand.rating else f"their rating ({BEST_SAVE} at most)."
    keys = [
        Key(
            names.on_key(table, number),
            Do(commands.Save(seat, number)),
            badge=f" {who.effort}",
            lit=number == hand.saver,
            struck=not who.present,
        )
        for number, who in enumerate(table.seats)
    ]
    return View(
        top=tuple(f"Save {name}" for name in names.of_seat(table, seat)),
        title=f"Saved for {hand.saved}" if hand.saved else "Who pays?",
        lines=["Tap them once a chip, up to", limit],
        keys=keys,
        go=DONE,
        in_play=True,
    )
