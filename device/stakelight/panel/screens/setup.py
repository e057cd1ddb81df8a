"""Setting up a table from the menu: seats, house rules and campaigns."""

from functools import partial
from itertools import count

from stakelight.base.words import listed
from stakelight.core import commands
from stakelight.core.checks import MAX_SEATS
from stakelight.core.house import proposal_lines, rules_lines, rules_of
from stakelight.core.registry import or_else
from stakelight.core.set_up import holdings
from stakelight.panel import layout, names
from stakelight.panel.game import playing
from stakelight.panel.status import NewCampaign, SwitchCampaign
from stakelight.panel.view import BACK, AnyContext, Do, Key, View, choice, yes_or_no

_RULES_LINES = 4


def seats(context: AnyContext) -> View:
    table = context.table
    keys = [_seat_row(context, number) for number in range(len(table.seats))]
    if len(table.seats) < MAX_SEATS:
        keys.append(choice("Add", "Add a seat", Do(commands.AddSeat())))
    keys += [_seat_row(context, number) for number in table.everyone if number >= MAX_SEATS]
    return View(
        top=f"Seats: {len(table.seats)}",
        keys=keys,
        more="add" if len(table.seats) == 4 and not context.page else "more",
    )


def _seat_row(context: AnyContext, number: int) -> Key:
    who = context.table.seat(number)
    do = Do(open=partial(seat, number=number))
    text = "Away: " * who.away + names.of_seat(context.table, number)[0]
    return Key(names.on_key(context.table, number), do, text=text, struck=who.away)


def seat(context: AnyContext, number: int) -> View:
    who = context.table.seat(number)
    keys = [Key(), Key(), Key(), Key()]
    if number < len(context.table.seats):
        keys[0] = choice(
            "Away",
            "Away: bring back" if who.away else "Mark away",
            Do(commands.SetAway(number, not who.away)),
            lit=who.away,
        )
        asks = holdings(context.whole, number)
        remove = Do(open=partial(_remove, number=number)) if asks else Do(commands.RemoveSeat(number), "all")
        keys[3] = choice("Remove", "Remove the seat", remove)
    keys[1:3] = or_else(lambda: playing(context.whole)[0].seat_keys(context.table, number), (Key(), Key()))
    return View(top=names.of_seat(context.table, number), keys=keys)


def _remove(context: AnyContext, number: int) -> View:
    return View(
        top=names.of_seat(context.table, number),
        title="Remove the seat?",
        lines=[f"With it go {listed(holdings(context.whole, number))}."],
        keys=yes_or_no("Remove", Do(commands.RemoveSeat(number), "all")),
    )


def rules(context: AnyContext, start: int = 0) -> View:
    """The proposed rules, or else those in force, a screenful at a time."""
    table = context.whole
    shown = rules_of(table.proposed or table.rules)
    points = proposal_lines(rules_of(table.rules), shown) if table.proposed else rules_lines(shown)
    texts = [*[shown.name] * bool(shown.name), *(points or ["The default rules."])]
    lines = [line for text in texts for line in layout.wrap(text)]
    start = start if start < len(lines) else 0
    keys = [Key(), Key(), Key(), Key("Back", BACK)]
    if table.proposed:
        keys = [
            Key("Accept", Do(commands.AcceptRules(), "all")),
            Key(),
            Key(),
            Key("Reject", Do(commands.RejectRules(), "all")),
        ]
    screenfuls = -(-len(lines) // _RULES_LINES)
    return View(
        top=f"{'Proposed' if table.proposed else 'Rules'} {start // _RULES_LINES + 1}/{screenfuls}",
        lines=lines[start : start + _RULES_LINES],
        keys=keys,
        go=Key("more", Do(swap=partial(rules, start=(start + _RULES_LINES)))) if screenfuls > 1 else None,
    )


def campaigns(context: AnyContext) -> View:
    status = context.status
    taken = {name.casefold() for name in status.campaigns}
    free = next(name for n in count(len(taken) + 1) if (name := f"Campaign {n}").casefold() not in taken)
    keys = [choice("New", "Start a new campaign", Do(open=partial(_new_campaign, name=free)))]
    for name in status.campaigns:
        current = name == status.campaign
        do = Do(close="all", request=None if current else SwitchCampaign(name))
        keys.append(choice("In play" if current else "Resume", name, do, lit=current))
    return View(top="Campaigns", keys=keys)


def _new_campaign(context: AnyContext, name: str) -> View:
    return View(
        top="Campaigns",
        title=f"Start {name}?",
        lines=["It begins with an empty table.", "The present one is kept."],
        keys=yes_or_no("Start", Do(close="all", request=NewCampaign(name))),
    )
