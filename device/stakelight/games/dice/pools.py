"""Changing a seat's texture, its saved pools, and who rolls its dice."""

from msgspec.structs import replace

from stakelight.base.words import format_pool
from stakelight.core.checks import STRICT, item_at
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played, told
from stakelight.games.dice import commands as c
from stakelight.games.dice.checks import checked_pool
from stakelight.games.dice.state import FOES, MAX_POOLS, DiceState


def set_real_dice(state: DiceState, command: c.SetRealDice) -> Played[DiceState]:
    seat = replace(state.seat(command.seat), real_dice=command.real_dice)
    text = f"{seat.name} uses real dice" if seat.real_dice else f"The box rolls for {seat.name}"
    return state.with_seat(command.seat, seat), Event(
        "announcement", f"{text}.", story="", private=command.seat >= FOES
    )


def edit(state: DiceState, command: c.SetTexture | c.SavePool | c.DeletePool) -> Played[DiceState]:
    seat = state.seat(command.seat)
    texture, pools = seat.character.texture, list(seat.character.pools)
    match command:
        case c.SetTexture():
            texture, event = command.texture, told("change", f"{seat.name} is {command.texture}")
        case c.SavePool():
            pool = checked_pool(STRICT, "", command.pool, state.rules.sizes)
            index = len(pools) if command.index is None else command.index
            if index == len(pools) == MAX_POOLS:
                raise Refused(f"{MAX_POOLS} pools at most. Save over one, or delete one first.")
            if index != len(pools):
                item_at(pools, index, "pool")
            pools[index : index + 1] = [pool]
            event = told("announcement", f"{seat.name} saves {format_pool(pool.dice)}")
        case c.DeletePool():
            event = told("announcement", f"{seat.name} deletes the pool {item_at(pools, command.index, 'pool').name}")
            del pools[command.index]
            state = state.unready(command.seat)
    character = replace(seat.character, texture=texture, pools=tuple(pools))
    return state.with_seat(command.seat, replace(seat, character=character)), replace(
        event, private=command.seat >= FOES
    )
