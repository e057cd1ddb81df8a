"""The GM's kinds of foe in the menu."""

from dataclasses import replace
from functools import partial

from stakelight.base.words import listed
from stakelight.games.dice import commands, foes
from stakelight.games.dice.ledger import holdings
from stakelight.games.dice.screens import pools
from stakelight.games.dice.screens.choices import pool_text
from stakelight.games.dice.state import FOES, MAX_FOES, DiceState
from stakelight.panel import names
from stakelight.panel.view import Context, Do, Key, View, choice, yes_or_no

NAMES = ("Boss", "Minions", "Brutes", "Beasts", "Guards", "Archers", "Mages", "Undead")
"""The box has no letter keys. A phone or a party file can give any other name."""


def kinds(context: Context[DiceState]) -> View:
    table = context.table
    keys = [
        choice(names.on_key(table, number), _summary(table, number), Do(open=partial(_kind, number=number)))
        for number in table.everyone
        if number >= FOES
    ]
    if len(keys) < MAX_FOES:
        keys.append(choice("Add", "Add a kind of foe", Do(open=_name)))
    return View(top="Foes", keys=keys)


def _summary(table: DiceState, number: int) -> tuple[str, ...]:
    return tuple(f"{name}, {table.seat(number).character.texture}" for name in names.of_seat(table, number))


def _name(context: Context[DiceState]) -> View:
    free = [name for name in NAMES if foes.is_free(context.table, name)]
    return View(top="Call them…", keys=[choice(name, name, Do(commands.AddFoe(name), "this")) for name in free])


def _kind(context: Context[DiceState], number: int) -> View:
    table = context.table
    do = Do(commands.RemoveFoe(number), "all")
    sure = View(top="Remove this kind?", lines=[f"Gone with them: {listed(holdings(table, number))}."])
    asked = Do(open=lambda _: replace(sure, keys=yes_or_no("Remove", do))) if holdings(table, number) else do
    remove = choice("Remove", "Remove this kind", asked) if table.more_foes else Key()
    return View(top=names.of_seat(table, number), keys=[Key(), *seat_keys(table, number), remove])


def seat_keys(state: DiceState, number: int) -> tuple[Key, Key]:
    character = state.seat(number).character
    texture = commands.SetTexture(number, pools.next_texture(character.texture))
    delete = choice("Pools", "Delete a saved pool", Do(open=partial(_delete_pool, number=number)))
    return choice("Texture", f"Texture: {character.texture}", Do(texture)), delete if character.pools else Key()


def _delete_pool(context: Context[DiceState], number: int) -> View | None:
    keys = [
        choice("Delete", pool_text(pool), Do(commands.DeletePool(number, index), "this"))
        for index, pool in enumerate(context.table.seat(number).character.pools)
    ]
    return View(top="Delete which?", keys=keys) if keys else None
