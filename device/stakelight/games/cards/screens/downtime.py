"""Downtime on the keys: tap a seat, and pick its one activity."""

from functools import partial

from stakelight.games.cards import commands
from stakelight.games.cards.lanes import hands
from stakelight.games.cards.play.downtime import refill
from stakelight.games.cards.progress import total
from stakelight.games.cards.rules import FULL_EFFORT, LOST, OUTCOMES, Outcome
from stakelight.games.cards.screens import injuries, scenes, sheet
from stakelight.games.cards.screens.words import board
from stakelight.games.cards.state import CardState, Downtime
from stakelight.panel import icons, names
from stakelight.panel.view import Context, Do, Key, View, choice


def screen(context: Context[CardState], downtime: Downtime) -> View:
    notes = {activity.seat: activity.outcome or "rested" for activity in downtime.done}
    waiting = any(seat.present and number not in notes for number, seat in enumerate(context.table.seats))
    go = Key("heal", Do(open=treat)) if treat(context) else Key("scene", Do(open=scenes.next_scene))
    return board(context, "Downtime: tap a seat" if waiting else "Downtime is done", notes, go)


def turn(table: CardState, seat: int) -> Do:
    """What tapping a seat does."""
    if has_turn(table, seat):
        return Do(open=partial(activity, seat=seat))
    return Do(say="That seat is away" if table.seats[seat].away else "One activity each")


def has_turn(table: CardState, seat: int) -> bool:
    downtime = table.cards.downtime
    return downtime is not None and table.seats[seat].present and all(own.seat != seat for own in downtime.done)


def activity(context: Context[CardState], seat: int) -> View | None:
    keys = [
        choice("Rest", "Rest: limb, item or effort", Do(open=partial(rest, seat=seat))),
        choice("Heal", "Heal: bet to mend the team", Do(open=partial(heal, seat=seat))),
        choice(("Scrounge", "Search"), "Scrounge for equipment", Do(open=partial(scrounge, seat=seat))),
        choice("Injuries", "See or place injuries", Do(open=partial(injuries.place_or_sheet, seat=seat))),
    ]
    return View(top=names.of_seat(context.table, seat), keys=keys) if has_turn(context.table, seat) else None


def rest(context: Context[CardState], seat: int) -> View:
    who = context.table.seats[seat]
    mend = choice("Limb", "Heal a level, not on a Lost limb", Do(open=partial(rest_limb, seat=seat)))
    more = choice(
        f"+{refill(who)}",
        f"Effort {who.effort} to {who.effort + refill(who)}",
        Do(commands.Rest(seat, "refill"), "all"),
    )
    keys = [
        mend if rest_limb(context, seat) else Key(),
        choice("Item", "Get a spent item back", sheet.restore(context.table, seat)),
        more if refill(who) else Key(),
        choice("+1", f"1 effort, even past {FULL_EFFORT}", Do(commands.Rest(seat, "one"), "all")),
    ]
    return View(top=tuple(f"{name} rests" for name in names.of_seat(context.table, seat)), keys=keys)


def rest_limb(context: Context[CardState], seat: int) -> View | None:
    who = context.table.seats[seat]
    keys = [
        injuries.injury_key(who, own, Do(commands.Rest(seat, "limb", own.limb, own.vital), "all"))
        for own in who.injuries
        if own.limb is None or who.on_limb(own.limb) < LOST
    ]
    return View(top="Heal which?", keys=keys) if keys else None


def heal(context: Context[CardState], seat: int, bet: int = 1) -> View:
    effort = context.table.seats[seat].effort
    minus, plus = (Key(tap=Do(swap=partial(heal, seat=seat, bet=max(1, min(effort, bet + step))))) for step in (-1, 1))
    dealt = _dealt(context.table, seat)
    dos = {own: Do(commands.HealAction(seat, bet, own), "all", open=treat) for own in OUTCOMES}
    return View(
        top=tuple(f"{name} heals" for name in names.of_seat(context.table, seat)),
        title=f"Bet {bet} of {effort}",
        lines=[f"{icons.MINUS_KEY}{icons.PLUS_KEY} change the bet.", "Deal. How did it go?"],
        keys=[Key(own.title(), do, lit=own == dealt) for own, do in dos.items()],
        go=Key(dealt, dos[dealt]) if dealt else None,
        minus=minus,
        plus=plus,
    )


def _dealt(table: CardState, seat: int) -> Outcome | None:
    """How the seat's hand went, if the camera saw it."""
    deal = hands.open_deal(table)
    return hands.outcomes(table, deal).get(seat) if deal and hands.is_finished(table, deal) else None


def scrounge(context: Context[CardState], seat: int) -> View:
    dealt = _dealt(context.table, seat)
    return View(
        top=names.of_seat(context.table, seat),
        title="Scrounge",
        lines=["A hand with no bet.", "Deal. How did it go?"],
        keys=[Key(own.title(), Do(commands.Scrounge(seat, own), "all"), lit=own == dealt) for own in OUTCOMES],
        go=Key(dealt, Do(commands.Scrounge(seat, dealt), "all")) if dealt else None,
    )


def treat(context: Context[CardState]) -> View | None:
    """The team's injuries, while there is healing to give out."""
    table, levels = context.table, total(context.table, "healing")
    keys = [
        injuries.injury_key(
            who, own, Do(commands.Treat(seat, own.limb, own.vital)), f"{names.of_seat(table, seat)[1]}, "
        )
        for seat, who in enumerate(table.seats)
        for own in who.injuries
        if not who.dead
    ]
    if not (levels and keys):
        return None
    return View(top=f"Heal {levels} more", keys=keys, go=Key("later", Do(close="all")))
