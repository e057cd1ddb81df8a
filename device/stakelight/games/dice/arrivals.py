"""Where a throw goes when it lands: to a tapped seat, into an earlier throw or roll, into the queue, or on offer."""

from collections import Counter
from dataclasses import replace
from typing import TypeAlias

from stakelight.core.state import TableState
from stakelight.games.dice import throws
from stakelight.games.dice.commands import SetWaitingThrows
from stakelight.games.dice.correction import correctable
from stakelight.games.dice.pending import Dice, Pending, amending, offered, owed
from stakelight.games.dice.plan import Plan
from stakelight.games.dice.state import MAX_THROWN, RollResult, Thrown
from stakelight.vision.dice.events import SeenDie, Throw
from stakelight.vision.readers import Sighting

Arrival: TypeAlias = Pending | SetWaitingThrows | None
"""A throw to go on with, a change to those that wait, or nothing."""


def keep(table: TableState, *more: Dice) -> SetWaitingThrows:
    return SetWaitingThrows((*table.waiting_throws, *more))


def thrown_for(table: TableState, plan: Plan, sighting: Sighting) -> Arrival:
    """On a seat's own screens, a throw is that seat's."""
    throw = _counting(table, sighting)
    return Pending(_dice(throw), plan, claimed=True) if throw else None


def thrown_unbidden(table: TableState, sighting: Sighting) -> Arrival:
    """With no seat tapped."""
    throw = _counting(table, sighting)
    if throw is None:
        return None
    roll = correctable(table)
    return (
        _into_waiting(table, throw)
        or (_into_roll(table, roll, throw) if roll else None)
        or (keep(table, _dice(throw)) if table.waiting_throws else offered(table, _dice(throw)))
    )


def thrown_during(table: TableState, pending: Pending, sighting: Sighting) -> Arrival:
    """While another throw is on offer or in question."""
    throw = _counting(table, sighting)
    if throw is None:
        return None
    dice = _dice(throw)
    again = _rethrown(pending.dice, throw)
    mended = again is not None and pending.dice[again].face is None
    if not pending.claimed and pending.tapped and pending.plan and not mended:
        return thrown_for(table, pending.plan, throw)
    if pending.extra:
        return keep(table, pending.extra, dice) if owed(table) else offered(table, dice)
    if (pending.claimed or not pending.waited) and (joined := _joined(pending, throw)):
        return joined
    if not pending.claimed or pending.amends:
        return thrown_unbidden(table, throw)
    kinds = Counter(die.sides for die in dice)
    if not pending.waited and kinds in (Counter(die.sides for die in pending.dice), throws.real_kinds(pending.chosen)):
        return Pending(dice, pending.plan)  # the whole throw again, or the next player's
    return keep(table, dice)


def _counting(table: TableState, sighting: Sighting) -> Throw | None:
    paused = table.settings.camera_paused
    return sighting if isinstance(sighting, Throw) and sighting.dice and not paused else None


def _dice(throw: Throw) -> Dice:
    return tuple(map(_thrown, throw.dice[:MAX_THROWN]))


def _thrown(die: SeenDie) -> Thrown:
    x, y = (round(min(max(part, 0), 1) * throws.PLACES) for part in die.centre)
    guesses = tuple((guess.sides, guess.face) for guess in die.guesses[: throws.MAX_GUESSES])
    return Thrown(die.sides, die.face, die.doubt, guesses, (x, y), die.number)


def _rethrown(dice: Dice, throw: Throw) -> int | None:
    """Which of these dice was thrown again, if any."""
    return next((index for index, die in enumerate(dice) if die.number == throw.replaces), None)


def _joined(pending: Pending, throw: Throw) -> Pending | None:
    """With a die thrown again, or with more dice."""
    dice, index, asked = _dice(throw), _rethrown(pending.dice, throw), pending.in_doubt
    if index is None and asked is not None and [die.sides for die in dice] == [pending.dice[asked].sides]:
        index = None if throw.straggling or not pending.claimed else asked
    if index is not None:
        return replace(pending.with_die(index, *dice), based=pending.based and dice[0].sides != 8)
    if throw.straggling or Counter(die.sides for die in dice) <= pending.missing:
        return pending.with_die(len(pending.dice), *dice) if len(pending.dice + dice) <= MAX_THROWN else None
    return None


def _fits_a_pool(table: TableState, dice: Dice, seat: int | None = None) -> bool:
    seats = table.everyone.values() if seat is None else [table.seat(seat)]
    kinds = Counter(die.sides for die in dice)
    return any(throws.real_kinds(pool.dice) == kinds for own in seats for pool in own.character.pools)


def _into_waiting(table: TableState, throw: Throw) -> Arrival:
    waiting, new = list(table.waiting_throws), _dice(throw)
    for turn, dice in enumerate(waiting):
        # A lone die that is thrown again may well be the next player's throw.
        if (index := _rethrown(dice, throw)) is not None and (len(dice) > 1 or dice[0].face is None):
            waiting[turn] = (*dice[:index], *new, *dice[index + 1 :])
            return SetWaitingThrows(tuple(waiting))
    if waiting and throw.straggling and _fits_a_pool(table, waiting[-1] + new) and not _fits_a_pool(table, waiting[-1]):
        return SetWaitingThrows((*waiting[:-1], waiting[-1] + new))
    return None


def _into_roll(table: TableState, roll: RollResult, throw: Throw) -> Arrival:
    """A die of the open roll thrown again, or a second handful. Where it could be the next roll, the box asks."""
    old, new = amending(roll), _dice(throw)
    index = _rethrown(old.dice, throw)
    if not (roll.open and roll.seen) or (index is None and (table.waiting_throws or not throw.straggling)):
        return None
    pending = old.with_die(len(old.dice) if index is None else index, *new)
    if index is None:
        sure = _fits_a_pool(table, pending.dice, roll.seat) and not _fits_a_pool(table, old.dice, roll.seat)
    else:
        sure = len(old.dice) > 1 and old.dice[index].sides == new[0].sides
    # The base d8 stays the base when it, or another, is thrown again. If none was ever named, one may now have to be.
    named = index is not None and throws.rival_bases(old.dice, table.rules.dice)
    based = bool(named) or all(die.sides != 8 for die in new)
    return replace(pending, extra=() if sure and not roll.spent else new, based=based, before=None)
