"""The dice game's keys in the menu."""

from functools import partial

from device.games.dice import commands
from device.games.dice.screens import play, pools
from device.panel.view import Context, Do, Key, View, choice
from device.table.commands import NewScene
from device.table.state import FOES, TableState


def menu(state: TableState) -> list[Key]:
    swap = commands.SetInitiative("foes" if state.initiative == "players" else "players")
    return [
        choice("Scene", "New scene", Do(NewScene(), "all")),
        choice("Boons", "Held boons; narrate a boon", Do(open=play.boons)),
        choice("Init", f"Initiative to the {swap.side}", Do(swap, "all")),
        choice("Exp", "Add experience to this roll", Do(commands.ClaimExperience(), "all")),
    ]


def extra_seats(state: TableState) -> tuple[int, ...]:
    return tuple(number for number in state.everyone if number >= FOES)


def seat_keys(state: TableState, number: int) -> tuple[Key, Key]:
    character = state.seat(number).character
    texture = commands.SetTexture(number, pools.next_texture(character.texture))
    delete = choice("Pools", "Delete a saved pool", Do(open=partial(_delete_pool, number=number)))
    return choice("Texture", f"Texture: {character.texture}", Do(texture)), delete if character.pools else Key()


def _delete_pool(context: Context, number: int) -> View | None:
    keys = [
        choice("Delete", pools.pool_text(pool), Do(commands.DeletePool(number, index), "this"))
        for index, pool in enumerate(context.table.seat(number).character.pools)
    ]
    return View(top="Delete which?", keys=keys) if keys else None
