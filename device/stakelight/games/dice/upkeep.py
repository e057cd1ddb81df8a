"""Keeping the dice game's state true through what it does not do itself: set-up and imports."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from stakelight.base.words import counted
from stakelight.core.checks import Checker
from stakelight.core.limits import MAX_COUNT
from stakelight.games.dice import ledger
from stakelight.games.dice.checks import ANY_SIZE, checked_foes
from stakelight.games.dice.fighters import MAX_TALLY, MOST_FOES
from stakelight.games.dice.rules import MAX_DICE
from stakelight.games.dice.state import FOES, MAX_MAGNITUDE, DiceState, RollResult
from stakelight.throws.dice import MAX_THROWN


def follow_set_up(before: DiceState, after: DiceState, moves: Mapping[int, int]) -> DiceState:
    """The roll and the ledger follow their seats. New rules set the initiative if play has not begun."""
    moves = {**moves, **{number: number for number in after.everyone if number >= FOES}}
    for old, new in moves.items():
        if before.seat(old).character.pools != after.seat(new).character.pools:
            after = after.unready(old)
    unplayed = before.round == 1 and before.roll is None and before.initiative == before.rules.first_initiative
    side = after.rules.first_initiative if unplayed else after.initiative
    return replace(ledger.followed(after, moves), initiative=side)


def holdings(state: DiceState, number: int) -> list[str]:
    seat, roll = state.seat(number), state.open_roll
    own = roll if roll and roll.seat == number else None
    counts = {
        "pool": len(seat.character.pools),
        "value": len(seat.character.values),
        "boon": len(seat.held) + (own.boons if own else 0),
        "unsettled complication": own.complications if own else 0,
    }
    taken = sum(fighter.total for fighter in seat.fighters)
    return [counted(count, noun) for noun, count in counts.items() if count] + [f"a tally of {taken}"] * bool(taken)


def faults(state: DiceState) -> Iterator[str]:
    checker = Checker()
    checked_foes(checker, [kind.character for kind in state.all_foes], ANY_SIZE)
    checker.refuse_mistakes()
    sound = {
        "round": 1 <= state.round < 2**31,
        "seats": all(len(seat.held) <= MAX_COUNT for seat in state.everyone.values()),
        "roll": state.roll is None or (state.roll.seat in state.everyone and _roll_sound(state.roll)),
        "ledger": _ledger_sound(state),
    }
    return (part for part, fine in sound.items() if not fine)


def _ledger_sound(state: DiceState) -> bool:
    fighters, roll = ledger.fighters(state), state.roll
    named = [own.target for own in fighters.values()] + (
        [roll.target, *(own.onto for own in roll.spent)] if roll else []
    )
    return (
        all(len(seat.fighters) <= 1 for seat in state.seats)
        and len(fighters) <= len(state.seats) + MOST_FOES
        and all(who is None or who in fighters for who in named)
        and all(0 < taken.magnitude <= MAX_TALLY for own in fighters.values() for taken in own.taken)
        and len(state.ready) <= len(state.everyone)
        and all(
            own.seat in state.everyone and own.pool in (None, *range(len(state.seat(own.seat).character.pools)))
            for own in state.ready
        )
        and 0 <= state.rolls < 2**31
    )


def _roll_sound(roll: RollResult) -> bool:
    return (
        len(roll.dice) <= MAX_DICE
        and (bool(roll.dice) or roll.keyed)
        and len(roll.seen) <= MAX_THROWN
        and all(die.sides in ANY_SIZE and 1 <= die.face <= die.sides for die in roll.dice)
        and all(0 <= count <= MAX_COUNT for count in (roll.boons, roll.complications, roll.held))
        and 0 <= roll.magnitude <= MAX_MAGNITUDE
    )
