"""What each command of the dice game does."""

from random import Random
from typing import assert_never

from msgspec.structs import replace

from device.games.dice import commands as c
from device.games.dice import pools
from device.games.dice.checks import checked_pool
from device.games.dice.rules import check_pool, experience_applies, judge, tally, throw
from device.games.dice.spending import NEEDS_NO_ROLL, Spending, hit_of, initiative_after, spend, still_held, title
from device.games.dice.state import MAX_MAGNITUDE, Pool, RollResult
from device.games.dice.wording import hit_text, roll_text, spending_text, tally_text
from device.table.checks import Checker, item_at
from device.table.commands import NewScene
from device.table.errors import Refused
from device.table.events import Event, Played, told
from device.table.limits import MAX_COUNT
from device.table.seats import player_or_foes, with_seat
from device.table.state import Character, TableState
from device.words import counted, sentences


def play(state: TableState, command: c.DiceCommand | NewScene, source: Random) -> Played:
    match command:
        case NewScene():
            return _new_scene(state)
        case c.SetTexture() | c.SavePool() | c.DeletePool():
            return pools.edit(state, command)
        case c.Roll():
            return _roll(state, command, source)
        case c.ClaimExperience():
            return _claim_experience(state)
        case c.SetMagnitude(magnitude):
            roll = _with_hit(state, replace(_open_roll(state), magnitude=_checked_magnitude(magnitude)))
            return replace(state, roll=roll), told("change", f"Base Magnitude {magnitude}", hit_text(roll.hit))
        case c.Spend():
            return _spend(state, command)
        case c.SpendHeld():
            return _spend_held(state, command)
        case c.FinishRoll():
            roll = _open_roll(state)
            state, held = _finish(state)
            return state, told("change", f"{roll.who}'s roll stands: {hit_text(roll.hit)}", held)
        case c.NextRound():
            return _next_round(state)
        case c.SetInitiative(side):
            return replace(state, initiative=side), Event("change", f"The {side} have initiative.")
        case _:
            assert_never(command)


def _new_scene(state: TableState) -> Played:
    _finish(state)  # refuses while complications are unsettled
    side = state.rules.dice.first_initiative
    seats = tuple(replace(seat, held=()) for seat in state.seats)
    fresh = replace(state, seats=seats, foes=replace(state.foes, held=()), roll=None, round=1, initiative=side)
    return fresh, told("moved on", "A new scene begins at round 1", f"The {side} have initiative")


def _open_roll(state: TableState) -> RollResult:
    if state.open_roll is None:
        raise Refused("No roll is open.")
    return state.open_roll


def _checked_magnitude(magnitude: int) -> int:
    if not 0 <= magnitude <= MAX_MAGNITUDE:
        raise Refused(f"Magnitude is 0 to {MAX_MAGNITUDE}.")
    return magnitude


def _check_experience(character: Character, pool: Pool) -> None:
    if not experience_applies(character.values, pool.polarity):
        raise Refused(f"No experience fits {pool.polarity}. None of {character.name}'s belongs to a value that has it.")


def _with_hit(state: TableState, roll: RollResult) -> RollResult:
    return replace(roll, hit=hit_of(roll.dice, roll.magnitude, roll.spent, state.rules.dice))


def _finish(state: TableState) -> tuple[TableState, str]:
    """Close the open roll, if there is one, and hold its boons."""
    roll = state.open_roll
    if roll is None:
        return state, ""
    if roll.complications:
        raise Refused(f"Settle {counted(roll.complications, 'complication')} first. They can't be held.")
    seat = state.seat(roll.seat)
    state = with_seat(state, roll.seat, replace(seat, held=(seat.held + (state.round,) * roll.boons)[-MAX_COUNT:]))
    text = f"{seat.name} holds {counted(roll.boons, 'boon')}" if roll.boons else ""
    return replace(state, roll=replace(roll, boons=0, held=roll.boons, open=False)), text


def _pool_for(state: TableState, character: Character, command: c.Roll) -> Pool:
    if command.pool is not None and command.dice is None:
        pool = item_at(character.pools, command.pool, "pool")
        check_pool(pool.dice, state.rules.dice.sizes)
        return pool
    if command.dice is None or command.pool is not None:
        raise Refused("Roll a saved pool or loose dice. Give one of the two.")
    check_pool(command.dice, state.rules.dice.sizes)
    return checked_pool(Checker(), "", Pool("", command.dice), state.rules.dice.sizes)


def _roll(state: TableState, command: c.Roll, source: Random) -> Played:
    character, rules = player_or_foes(state, command.seat).character, state.rules.dice
    state, held = _finish(state)
    pool = _pool_for(state, character, command)
    if command.experience:
        _check_experience(character, pool)
    magnitude = pool.magnitude if command.magnitude is None else _checked_magnitude(command.magnitude)
    texture = command.texture or character.texture
    dice = judge(pool.dice, throw(pool.dice, source) if command.faces is None else command.faces, texture, rules)
    left = tally(dice, command.experience)
    roll = RollResult(
        seat=command.seat,
        who=character.name,
        pool=pool,
        texture=texture,
        dice=dice,
        tally=left,
        boons=left.boons,
        complications=left.complications,
        magnitude=magnitude,
        hit=hit_of(dice, magnitude, (), rules),
        experience=command.experience,
        keyed=command.faces is not None,
        round=state.round,
        number=state.roll.number + 1 if state.roll else 1,
    )
    text = sentences(roll_text(roll), f"{held} from the last roll" if held else "")
    return replace(state, roll=roll), Event("result", text, f"{roll.who} rolled {pool.name}")


def _claim_experience(state: TableState) -> Played:
    roll = _open_roll(state)
    if roll.experience:
        raise Refused("One experience boon a roll.")
    if roll.spent:
        raise Refused("Undo the spending first. The experience boon cancels like the others.")
    _check_experience(state.seat(roll.seat).character, roll.pool)
    left = tally(roll.dice, experience=True)
    roll = replace(roll, experience=True, tally=left, boons=left.boons, complications=left.complications)
    return replace(state, roll=roll), told("change", f"{roll.who} draws on experience", tally_text(left))


def _spend(state: TableState, command: c.Spend) -> Played:
    roll = _open_roll(state)
    if roll.complications:
        spending = spend("complication", command.option, command.location, state.rules.dice)
        return _settle(state, roll.who, spending, replace(roll, complications=roll.complications - 1))
    if roll.boons:
        spending = spend("boon", command.option, command.location, state.rules.dice)
        return _settle(state, roll.who, spending, replace(roll, boons=roll.boons - 1))
    raise Refused("Nothing left to spend.")


def _spend_held(state: TableState, command: c.SpendHeld) -> Played:
    seat = player_or_foes(state, command.seat)
    if not seat.held:
        raise Refused(f"{seat.name} holds no boon.")
    spending = spend("boon", command.option, command.location, state.rules.dice, held=True)
    roll = state.open_roll if state.open_roll and state.open_roll.seat == command.seat else None
    if roll is None and command.option not in NEEDS_NO_ROLL:
        raise Refused(f"{title(command.option)} needs a roll. Roll for {seat.name} first.")
    state = _still_holding(with_seat(state, command.seat, replace(seat, held=seat.held[1:])))
    return _settle(state, seat.name, spending, roll)


def _still_holding(state: TableState) -> TableState:
    """The last roll's boons are its owner's newest, so they are the last to be spent or to expire."""
    roll = state.roll
    return replace(state, roll=replace(roll, held=min(roll.held, len(state.seat(roll.seat).held)))) if roll else state


def _settle(state: TableState, who: str, spending: Spending, roll: RollResult | None) -> Played:
    state = replace(state, initiative=initiative_after(state.initiative, spending))
    outcome = f"The {state.initiative} have initiative" if spending.option == "shift_tempo" else ""
    if roll is not None:
        roll = _with_hit(state, replace(roll, spent=(*roll.spent, spending)))
        state = replace(state, roll=roll)
        outcome = outcome if spending.option in NEEDS_NO_ROLL else hit_text(roll.hit)
    return state, Event("change", sentences(spending_text(who, spending), outcome), title(spending.option))


def _next_round(state: TableState) -> Played:
    state, held = _finish(state)
    now = state.round + 1
    before = (*state.seats, state.foes)
    after = [replace(seat, held=still_held(seat.held, now)) for seat in before]
    expired = [
        f"{old.name} loses {counted(len(old.held) - len(new.held), 'held boon')}"
        for old, new in zip(before, after, strict=True)
        if old.held != new.held
    ]
    state = _still_holding(replace(state, seats=tuple(after[:-1]), foes=after[-1], round=now))
    return state, told("moved on", f"Round {now}", held, *expired)
