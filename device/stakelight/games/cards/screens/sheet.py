"""A character's sheet on the keys: spending and restoring items, naming a bet's rating, and setting ranks."""

from collections.abc import Callable
from functools import partial

from stakelight.games.cards import commands
from stakelight.games.cards.play.showdown import item_uses
from stakelight.games.cards.screens import counts
from stakelight.games.cards.sheet import MOST_RANKS, RATINGS, Rating
from stakelight.games.cards.state import CardState
from stakelight.panel import names
from stakelight.panel.view import Context, Do, Key, View, choice

_Using = Callable[[int | None], commands.SpendItem | commands.Rest]
_USES: dict[commands.ItemUse, str] = {"safe": "Make the action safe", "prevent": "Prevent the complication"}


def spend(table: CardState, seat: int) -> Do:
    """What the item is for, and which it is, are asked only if there is a choice."""
    return Do(open=partial(_use, seat=seat)) if len(item_uses(table, seat)) > 1 else _spend_on(table, seat, None)


def restore(table: CardState, seat: int) -> Do:
    return _with_item(table, seat, True, lambda item: commands.Rest(seat, "item", item=item))


def _spend_on(table: CardState, seat: int, use: commands.ItemUse | None) -> Do:
    return _with_item(table, seat, False, lambda item: commands.SpendItem(seat, item, use))


def _use(context: Context[CardState], seat: int) -> View:
    keys = [choice(use.title(), text, _spend_on(context.table, seat, use)) for use, text in _USES.items()]
    return View(top="An item, to", keys=keys)


def _with_item(table: CardState, seat: int, spent: bool, command: _Using) -> Do:
    if len({item.name for item in table.seats[seat].character.items if item.spent == spent}) > 1:
        return Do(open=partial(_which_item, seat=seat, spent=spent, command=command))
    return Do(command(None), "all")


def _which_item(context: Context[CardState], seat: int, spent: bool, command: _Using) -> View:
    items = context.table.seats[seat].character.items
    among = tuple(item.name for item in items)
    keys = [
        choice(names.label(item.name, among), item.name, Do(command(index), "all"))
        for index, item in enumerate(items)
        if item.spent == spent
    ]
    return View(top="Which item?", keys=keys)


def _ratings(table: CardState, seat: int, do: Callable[[Rating, int], Do]) -> list[Key]:
    ranks = {rating: table.seats[seat].character.ratings.get(rating, 0) for rating in RATINGS}
    return [
        choice((own.title(), own[:4].title()), f"{own.title()}: {ranks[own]}", do(own, ranks[own])) for own in RATINGS
    ]


def name_rating(context: Context[CardState], seat: int) -> View:
    keys = _ratings(context.table, seat, lambda rating, _: Do(commands.PlaceBet(seat, 0, rating), "all"))
    return View(top="Which rating?", keys=keys)


def screen(context: Context[CardState], seat: int) -> View:
    table = context.table
    keys = _ratings(table, seat, lambda own, ranks: Do(commands.SetRating(seat, own, (ranks + 1) % (MOST_RANKS + 1))))
    earned = Do(open=partial(counts.screen, count="experience", seat=seat))
    experience = choice(("Experience", "XP"), f"Experience: {table.seats[seat].character.experience}", earned)
    return View(top=("A tap adds a rank", "Ranks"), keys=[*keys, experience])
