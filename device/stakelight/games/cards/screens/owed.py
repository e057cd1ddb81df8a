"""What is owed or won, and the question that too many vital levels ask."""

from functools import partial

from stakelight.games.cards import commands
from stakelight.games.cards.progress import owed, owed_text
from stakelight.games.cards.screens import downtime, effort, entry, injuries, seat, words
from stakelight.games.cards.state import CardState, Owed
from stakelight.panel import names
from stakelight.panel.view import BACK, UNDO, Context, Do, Key, View, choice

_LABELS = {"card": "Card", "effort": "Effort", "healing": "Heal", "scene": "Scene"}


def listing(context: Context[CardState]) -> View | None:
    """The first of each kind, since that is the one to settle."""
    table = context.table
    first = {kind: next((own for own in owed(table) if own.kind == kind), None) for kind in _LABELS}
    keys = [
        choice(_LABELS[kind], _row(table, own), Do(open=partial(_one, own=own))) for kind, own in first.items() if own
    ]
    lost = [choice("Lost", f"Lost opportunities: {len(table.lost)}", Do(open=injuries.lost))] * bool(table.lost)
    return View(top="Owed", keys=[*keys, *lost]) if keys else None


def _row(table: CardState, own: Owed) -> str:
    """It follows its key's number, so it must not begin with another."""
    rows = {"effort": f"Effort to share: {own.count}", "healing": f"Levels to heal: {own.count}"}
    return (rows | {"scene": "A won scene's chip"}).get(own.kind) or names.shortened(owed_text(table, own), table)


def _one(context: Context[CardState], own: Owed) -> View | None:
    if own not in owed(context.table) or own.kind == "death":
        return None
    waive = commands.CloseAction() if own.kind == "card" else commands.Waive(own.kind)
    settle = {
        "card": Key("Draw", Do(close="all", open=entry.by_key)),
        "effort": Key("Share", Do(close="all", open=effort.share_owed)),
        "healing": Key(
            "Heal", Do(close="all", open=downtime.treat) if downtime.treat(context) else Do(say="Nobody is hurt")
        ),
        "scene": Key("Take", Do(commands.TakeChip(), "all")),
    }[own.kind]
    text = names.shortened(owed_text(context.table, own), context.table)
    return View(
        top="Owed",
        lines=[f"{text}.", "It stays until it is settled", "or waived."],
        keys=[settle, Key(), Key("Waive", Do(waive, "all")), Key("Back", BACK)],
    )


def fate(table: CardState) -> View | None:
    doomed = next((own for own in owed(table) if own.kind == "death"), None)
    if doomed is None:
        return None
    number = [own.id for own in table.seats].index(doomed.seat)
    dies, spare = (Key(word, Do(commands.DecideFate(number, word == "Dies"), "all")) for word in ("Dies", "Spare"))
    return View(
        top=words.chips(table),
        title=f"Does {names.of_seat(table, number)[1]} die?",
        lines=[f"No placing of {doomed.count} vital", "levels can be survived."],
        keys=[dies, Key(("Correct", "Fix"), Do(open=_whose)), Key(), spare],
        answers=[dies, spare],
        go=Key(),
        undo=UNDO,
    )


def _whose(context: Context[CardState]) -> View:
    table = context.table
    keys = [
        Key(names.on_key(table, number), Do(swap=partial(seat.screen, seat=number), page=0))
        for number in range(len(table.seats))
    ]
    return View(top="Correct", title="Whose?", lines=["Overrule a hand, spend an", "item or heal a level."], keys=keys)
