"""What each command of the dice game does."""

from collections.abc import Callable
from random import Random

from msgspec.structs import astuple, replace

from stakelight.base.words import counted, listed, sentences
from stakelight.core.checks import MAX_COUNT, STRICT, item_at
from stakelight.core.commands import NewScene
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Face, Played, told
from stakelight.games.dice import combat, correction, foes, ledger, pools
from stakelight.games.dice import commands as c
from stakelight.games.dice.checks import checked_pool
from stakelight.games.dice.rules import MAX_DICE, Side, cancel, check_pool, experience_applies, judge, tally, throw
from stakelight.games.dice.spending import (
    NEEDS_NO_ROLL,
    Kind,
    Spending,
    expiring,
    hit_of,
    initiative_after,
    spend,
    still_held,
    title,
)
from stakelight.games.dice.state import FOES, MAX_MAGNITUDE, DiceCharacter, DiceSeat, DiceState, Pool, Ready, RollResult
from stakelight.games.dice.throws import as_thrown
from stakelight.games.dice.wording import about_the_roll, outcome_text, roll_text, spending_text, tally_text
from stakelight.throws.dice import MAX_THROWN
from stakelight.throws.waiting import SetWaitingThrows, set_waiting

MAX_NET = 2 * MAX_DICE
"""What the largest pool of Rampant d4s could give."""


def play(state: DiceState, command: c.DiceCommand, source: Random) -> Played[DiceState]:
    if isinstance(command, c.CombatCommand):
        return combat.play(state, command)
    match command:
        case NewScene():
            return _new_scene(state)
        case c.SetTexture() | c.SavePool() | c.DeletePool():
            return pools.edit(state, command)
        case c.SetRealDice():
            return pools.set_real_dice(state, command)
        case c.AddFoe(name):
            return foes.add(state, name)
        case c.RemoveFoe(seat):
            return foes.remove(state, seat)
        case c.Roll(seen=seen) | c.CorrectRoll(seen=seen) if len(seen or ()) > MAX_THROWN:
            raise Refused(f"The camera reads {MAX_THROWN} dice at most.")
        case c.Roll():
            return _roll(state, command, source)
        case c.PickPool():
            return _pick_pool(state, command)
        case c.CorrectRoll():
            return correction.correct(state.counted(command.waited), command)
        case SetWaitingThrows():
            return set_waiting(state, command)
        case c.ClaimExperience():
            return _claim_experience(state)
        case c.SetMagnitude(magnitude):
            state, roll = _changed(state, replace(_open_roll(state), magnitude=_checked_magnitude(magnitude)))
            return state, about_the_roll(
                state, roll, told("change", f"Base Magnitude {magnitude}", outcome_text(state, roll))
            )
        case c.Spend():
            return _spend(state, command)
        case c.SpendHeld():
            return _spend_held(state, command)
        case c.FinishRoll():
            roll = _open_roll(state)
            state, held = _finish(state)
            event = told("change", f"{roll.who}'s roll stands: {outcome_text(state, roll)}", held)
            return state, about_the_roll(state, roll, event)
        case c.NextRound():
            return _next_round(state)
        case c.SetInitiative(side):
            return _set_initiative(state, side), Event("change", f"The {side} have initiative.")


def _new_scene(state: DiceState) -> Played[DiceState]:
    """The foes leave the fight. What the players have taken stays."""
    state, side = _finish(state)[0], state.rules.first_initiative
    holders = [seat.name for seat in state.everyone.values() if seat.held]
    dropped = f"It drops the boons held by {listed(holders)}" if holders else ""
    leaving = "The foes leave the fight" * ledger.in_a_fight(state)
    for number, kind in enumerate(state.all_foes, FOES):
        state = state.with_seat(number, replace(kind, fighters=(), appeared=False))
    state = ledger.everyone_changed(state, lambda own: replace(own, acted=0, target=None))
    fresh = replace(_each_holding(state, lambda seat: ()), roll=None, ready=(), round=1, initiative=side)
    event = told("moved on", "A new scene begins at round 1", dropped, leaving, f"The {side} have initiative")
    return fresh, replace(event, story="A new scene")


def _set_initiative(state: DiceState, side: Side) -> DiceState:
    roll = (
        state.roll if side == state.initiative else state.roll and replace(state.roll, overruled=len(state.roll.spent))
    )
    return replace(state, initiative=side, roll=roll)


def _each_holding(state: DiceState, held: Callable[[DiceSeat], tuple[int, ...]]) -> DiceState:
    for number, seat in state.everyone.items():
        state = state.with_seat(number, replace(seat, held=held(seat)))
    return state


def _open_roll(state: DiceState) -> RollResult:
    if state.open_roll is None:
        raise Refused("No roll is open.")
    return state.open_roll


def _checked_magnitude(magnitude: int) -> int:
    if not 0 <= magnitude <= MAX_MAGNITUDE:
        raise Refused(f"Magnitude is 0 to {MAX_MAGNITUDE}.")
    return magnitude


def _check_experience(character: DiceCharacter, pool: Pool) -> None:
    if not experience_applies(character.values, pool.polarity):
        raise Refused(f"No experience fits {pool.polarity}. None of {character.name}'s belongs to a value that has it.")


def _changed(state: DiceState, roll: RollResult) -> tuple[DiceState, RollResult]:
    """The open roll after a change, with its hit worked out again and on the ledger."""
    roll = replace(roll, hit=hit_of(roll.dice, roll.magnitude, roll.spent, state.rules))
    return ledger.entered(state, roll, state.roll), roll


def _check_settled(state: DiceState) -> None:
    if state.open_roll and (count := state.open_roll.complications):
        raise Refused(f"Settle {counted(count, 'complication')} first. They can't be held.")


def _finish(state: DiceState) -> tuple[DiceState, str]:
    """Close the open roll, if there is one, and hold its boons."""
    roll = state.open_roll
    if roll is None:
        return state, ""
    _check_settled(state)
    seat = state.seat(roll.seat)
    state = state.with_seat(roll.seat, replace(seat, held=(seat.held + (state.round,) * roll.boons)[-MAX_COUNT:]))
    text = f"{seat.name} holds {counted(roll.boons, 'boon')}" if roll.boons else ""
    return replace(state, roll=replace(roll, boons=0, held=roll.boons, open=False)), text


def _pool_for(state: DiceState, character: DiceCharacter, command: c.Roll) -> Pool:
    if command.pool is not None and command.dice is None:
        pool = item_at(character.pools, command.pool, "pool")
        check_pool(pool.dice, state.rules.sizes)
        return pool
    if command.net is not None and command.dice is None:
        return Pool("", ())
    if command.dice is None or command.pool is not None:
        raise Refused("Roll a saved pool or loose dice. Give one of the two.")
    check_pool(command.dice, state.rules.sizes)
    return checked_pool(STRICT, "", Pool("", command.dice), state.rules.sizes)


def checked_roll(state: DiceState, command: c.Roll) -> Pool:
    """The pool that it would roll. Raises Refused."""
    character = state.seat(command.seat).character
    _check_source(state, command)
    _check_settled(state)
    pool = _pool_for(state, character, command)
    if command.experience:
        _check_experience(character, pool)
    return pool


def _pick_pool(state: DiceState, command: c.PickPool) -> Played[DiceState]:
    seat, state = state.seat(command.seat), state.unready(command.seat)
    text = f"{seat.name} is no longer about to throw."
    if command.ready:
        pool = Pool("", ()) if command.pool is None else item_at(seat.character.pools, command.pool, "pool")
        if command.experience:
            _check_experience(seat.character, pool)
        name = ledger.name_of(state, combat.actor(state, command.seat, command.by))
        ready = Ready(command.seat, command.pool, command.experience, command.texture, command.by)
        state, text = replace(state, ready=(*state.ready, ready)), f"{name} is about to throw {pool.name}".strip() + "."
    return state, Event("announcement", text, private=command.seat >= FOES)


def _roll(state: DiceState, command: c.Roll, source: Random) -> Played[DiceState]:
    pool, character, rules = checked_roll(state, command), state.seat(command.seat).character, state.rules
    actor = combat.actor(state, command.seat, command.by)
    combat.check_target(state, actor, command.target)
    state, held = _finish(state)
    magnitude = pool.magnitude if command.magnitude is None else _checked_magnitude(command.magnitude)
    texture = command.texture or character.texture
    if command.net is None:
        dice = judge(pool.dice, throw(pool.dice, source) if command.faces is None else command.faces, texture, rules)
        left = tally(dice, command.experience)
    else:
        dice, left = (), cancel(max(command.net, 0) + command.experience, max(-command.net, 0))
    roll = RollResult(
        seat=command.seat,
        who=ledger.name_of(state, actor),
        pool=pool,
        texture=texture,
        dice=dice,
        tally=left,
        boons=left.boons,
        complications=left.complications,
        magnitude=magnitude,
        hit=hit_of(dice, magnitude, (), rules),
        experience=command.experience,
        keyed=command.faces is not None or command.net is not None,
        seen=command.seen,
        round=state.round,
        number=state.roll.number + 1 if state.roll else 1,
        by=actor.number,
        target=command.target or ledger.usual_target(state, actor),
    )
    if command.seen or command.net is not None:
        state = state.with_seat(command.seat, replace(state.seat(command.seat), real_dice=True))
    state = ledger.entered(replace(state.counted(command.waited).unready(roll.seat), rolls=state.rolls + 1), roll, None)
    text = sentences(roll_text(roll), outcome_text(state, roll), f"{held} from the last roll" if held else "")
    faces = tuple(Face(die.sides, die.face or 0) for die in as_thrown(roll)) if roll.seen else ()
    event = Event("result", text, f"{roll.who} rolled {roll.public_pool.name}".strip(), faces=faces, seen=roll.seen)
    return state, about_the_roll(state, roll, event)


def _check_source(state: DiceState, command: c.Roll) -> None:
    if command.net is not None and command.faces is not None:
        raise Refused("Give the faces or the net count, not both.")
    if command.net is not None and abs(command.net) > MAX_NET:
        raise Refused(f"The net count is -{MAX_NET} to {MAX_NET}.")
    if (command.seen or command.waited) and command.faces is None:
        raise Refused("Give the faces that were thrown.")


def _claim_experience(state: DiceState) -> Played[DiceState]:
    roll = _open_roll(state)
    if roll.experience:
        raise Refused("One experience boon a roll.")
    if roll.spent:
        raise Refused("Undo the spending first. The experience boon cancels like the others.")
    _check_experience(state.seat(roll.seat).character, roll.pool)
    boons, complications, pairs = astuple(roll.tally)
    left = cancel(boons + pairs + 1, complications + pairs)
    roll = replace(roll, experience=True, tally=left, boons=left.boons, complications=left.complications)
    event = told("change", f"{roll.who} draws on experience", tally_text(left))
    return replace(state, roll=roll), about_the_roll(state, roll, event)


def _spending(state: DiceState, kind: Kind, command: c.Spend | c.SpendHeld) -> Spending:
    spending = spend(kind, command.option, command.location, state.rules, isinstance(command, c.SpendHeld))
    if command.option != "carry_through" or command.onto is None:
        return spending
    if command.onto not in ledger.neighbours(state, _open_roll(state), kind):
        side = "target" if kind == "boon" else "attacker"
        raise Refused(f"That is no neighbour of the {side}. Give the roll a target, and pick one who stands beside.")
    return replace(spending, onto=command.onto)


def _spend(state: DiceState, command: c.Spend) -> Played[DiceState]:
    roll = _open_roll(state)
    if roll.complications:
        spending = _spending(state, "complication", command)
        return _settle(state, roll.who, spending, replace(roll, complications=roll.complications - 1))
    if roll.boons:
        spending = _spending(state, "boon", command)
        return _settle(state, roll.who, spending, replace(roll, boons=roll.boons - 1))
    raise Refused("Nothing left to spend.")


def _spend_held(state: DiceState, command: c.SpendHeld) -> Played[DiceState]:
    seat = state.seat(command.seat)
    if not seat.held:
        raise Refused(f"{seat.name} holds no boon.")
    spending = _spending(state, "boon", command)
    roll = state.open_roll if state.open_roll and state.open_roll.seat == command.seat else None
    if roll is None and command.option not in NEEDS_NO_ROLL:
        raise Refused(f"{title(command.option)} needs a roll. Roll for {seat.name} first.")
    state = _still_holding(state.with_seat(command.seat, replace(seat, held=seat.held[1:])))
    return _settle(state, seat.name, spending, roll)


def _still_holding(state: DiceState) -> DiceState:
    """The last roll's boons are its owner's newest, so they are the last to be spent or to expire."""
    roll = state.roll
    return replace(state, roll=replace(roll, held=min(roll.held, len(state.seat(roll.seat).held)))) if roll else state


def _settle(state: DiceState, who: str, spending: Spending, roll: RollResult | None) -> Played[DiceState]:
    state = replace(state, initiative=initiative_after(state.initiative, spending))
    outcome = f"The {state.initiative} have initiative" if spending.option == "shift_tempo" else ""
    if roll is not None:
        state, roll = _changed(state, replace(roll, spent=(*roll.spent, spending)))
        outcome = outcome if spending.option in NEEDS_NO_ROLL else outcome_text(state, roll)
    event = Event("change", sentences(spending_text(who, spending), outcome), title(spending.option))
    return state, about_the_roll(state, roll, event) if roll else event


def _next_round(state: DiceState) -> Played[DiceState]:
    state, held = _finish(state)
    now = state.round + 1
    expired = [
        f"{seat.name} loses {counted(count, 'held boon')}"
        for seat in state.everyone.values()
        if (count := expiring(seat.held, state.round))
    ]
    state = ledger.everyone_changed(state, lambda own: replace(own, acted=0))
    state = _still_holding(replace(_each_holding(state, lambda seat: still_held(seat.held, now)), round=now, ready=()))
    return state, told("moved on", f"Round {now}", held, *expired)
