"""Buying in, and sharing out a dead character's effort."""

from functools import partial

from stakelight.games.cards import commands
from stakelight.games.cards.play.injuries import injured
from stakelight.games.cards.progress import owed
from stakelight.games.cards.rules import BUY_IN_LEVELS, FULL_EFFORT
from stakelight.games.cards.screens import injuries
from stakelight.games.cards.state import CardState
from stakelight.panel import names
from stakelight.panel.canvas import Wording
from stakelight.panel.view import Context, Do, Key, View, yes_or_no


def buy_in(context: Context[CardState], seat: int) -> View:
    pay = Do(swap=partial(buy_in_limbs, seat=seat, chosen=()))
    keys = yes_or_no("Buy in", pay)
    keys[1] = Key("Failed", Do(commands.ToggleFailed(seat), "all"))
    return View(
        top=tuple(f"{name}: no effort" for name in names.of_seat(context.table, seat)),
        title="Buy in?",
        lines=[f"{FULL_EFFORT} effort for {BUY_IN_LEVELS} injury levels.", "Or act with no bet."],
        keys=keys,
        go=Key("buy in", pay),
    )


def buy_in_limbs(context: Context[CardState], seat: int, chosen: tuple[str, ...]) -> View:
    """Nothing is bought until the last limb is chosen."""
    table, who = context.table, context.table.seats[seat]
    for limb in chosen:
        who = injured(who, limb in table.rules.vital_limbs, limb, 1)

    def choose(limb: str) -> Do:
        if len(chosen) + 1 == BUY_IN_LEVELS:
            return Do(commands.BuyIn(seat, (*chosen, limb)), "all")
        return Do(swap=partial(buy_in_limbs, seat=seat, chosen=(*chosen, limb)))

    back = partial(buy_in_limbs, seat=seat, chosen=chosen[:-1]) if chosen else partial(buy_in, seat=seat)
    return View(
        top=f"Level {len(chosen) + 1} of {BUY_IN_LEVELS}",
        keys=injuries.limb_keys(table, who, (False, True), choose, partial(buy_in_limbs, seat=seat, chosen=chosen)),
        undo=Key(tap=Do(swap=back, page=0), hold=Do(close="all")),
        unfinished="a buy-in half entered" if chosen else "",
    )


def share(context: Context[CardState], seat: int) -> View | None:
    table, dead = context.table, context.table.seats[seat]
    if not dead.dead:
        return None
    top = tuple(f"{name} is dead" for name in names.of_seat(table, seat))
    if not dead.effort:
        lines = [f"Unhurt, with {FULL_EFFORT} effort.", "A phone can rename them."]
        keys = yes_or_no("New", Do(commands.NewCharacter(seat), "all"), "Later")
        return View(top=top, title="New character?", lines=lines, keys=keys)
    return _sharing(table, top, seat, dead.effort)


def share_owed(context: Context[CardState]) -> View | None:
    left = next((own for own in owed(context.table) if own.kind == "effort"), None)
    return _sharing(context.table, "Left by the dead", None, left.count) if left else None


def _sharing(table: CardState, top: Wording, seat: int | None, chips: int) -> View:
    keys = [
        Key(names.on_key(table, number), Do(commands.ShareEffort(seat, number)), badge=f" {who.effort}")
        if who.present
        else Key()
        for number, who in enumerate(table.seats)
    ]
    return View(
        top=top,
        title=f"Share {chips} effort",
        lines=["Tap who gets a chip.", "GO shares the rest evenly."],
        keys=keys,
        go=Key("evenly", Do(commands.ShareEffort(seat), "all")),
    )
