"""Where a throw goes when it lands: to a tapped seat, into an earlier throw or roll, into the queue, or on offer."""

from collections import Counter
from dataclasses import replace
from typing import TypeAlias

from stakelight.throws.dice import MAX_GUESSES, MAX_THROWN, PLACES, Dice, Thrown, real_kinds
from stakelight.throws.pending import AnyRoller, Pending, Plan, Rolled, amending, offered
from stakelight.throws.waiting import SetWaitingThrows
from stakelight.vision.dice.events import SeenDie, Throw

Arrival: TypeAlias = Pending | SetWaitingThrows
"""A throw to go on with, or a change to those that wait."""


def keep(roller: AnyRoller, *more: Dice) -> SetWaitingThrows:
    return SetWaitingThrows((*roller.table.waiting_throws, *more))


def thrown_for(plan: Plan, throw: Throw) -> Arrival:
    """On a seat's own screens, a throw is that seat's."""
    return Pending(_dice(throw), plan, claimed=True)


def thrown_unbidden(roller: AnyRoller, throw: Throw) -> Arrival:
    """With no seat tapped."""
    roll = roller.last()
    return (
        _into_waiting(roller, throw)
        or (_into_roll(roller, roll, throw) if roll else None)
        or (keep(roller, _dice(throw)) if roller.table.waiting_throws else offered(roller, _dice(throw)))
    )


def thrown_during(roller: AnyRoller, pending: Pending, throw: Throw) -> Arrival:
    """While another throw is on offer or in question."""
    dice = _dice(throw)
    again = _rethrown(pending.dice, throw)
    mended = again is not None and pending.dice[again].face is None
    if not pending.claimed and pending.tapped and pending.plan and not mended:
        return thrown_for(pending.plan, throw)
    if pending.extra:
        return keep(roller, pending.extra, dice) if roller.busy() else offered(roller, dice)
    if (pending.claimed or not pending.waited) and (joined := _joined(roller, pending, throw)):
        return joined
    if not pending.claimed or pending.amends:
        return thrown_unbidden(roller, throw)
    kinds = Counter(die.sides for die in dice)
    if not pending.waited and kinds in (Counter(die.sides for die in pending.dice), real_kinds(pending.chosen)):
        return Pending(dice, pending.plan)  # the whole throw again, or the next player's
    return keep(roller, dice)


def _dice(throw: Throw) -> Dice:
    return tuple(map(_thrown, throw.dice[:MAX_THROWN]))


def _thrown(die: SeenDie) -> Thrown:
    x, y = (round(min(max(part, 0), 1) * PLACES) for part in die.centre)
    guesses = tuple((guess.sides, guess.face) for guess in die.guesses[:MAX_GUESSES])
    return Thrown(die.sides, die.face, die.doubt, guesses, (x, y), die.number)


def _rethrown(dice: Dice, throw: Throw) -> int | None:
    """Which of these dice was thrown again, if any."""
    return next((index for index, die in enumerate(dice) if die.number == throw.replaces), None)


def _joined(roller: AnyRoller, pending: Pending, throw: Throw) -> Pending | None:
    """With a die thrown again, or with more dice."""
    dice, index, asked = _dice(throw), _rethrown(pending.dice, throw), pending.in_doubt
    if index is None and asked is not None and [die.sides for die in dice] == [pending.dice[asked].sides]:
        index = None if throw.straggling or not pending.claimed else asked
    if index is not None:
        return replace(pending.with_die(index, *dice), based=pending.based and dice[0].sides != roller.base)
    if throw.straggling or Counter(die.sides for die in dice) <= pending.missing:
        return pending.with_die(len(pending.dice), *dice) if len(pending.dice + dice) <= MAX_THROWN else None
    return None


def _fits_a_pool(roller: AnyRoller, dice: Dice, seat: int | None = None) -> bool:
    seats, kinds = roller.table.everyone if seat is None else [seat], Counter(die.sides for die in dice)
    return any(real_kinds(pool) == kinds for own in seats for pool in roller.saved(own))


def _into_waiting(roller: AnyRoller, throw: Throw) -> Arrival | None:
    waiting, new = list(roller.table.waiting_throws), _dice(throw)
    for turn, dice in enumerate(waiting):
        # A lone die that is thrown again may well be the next player's throw.
        if (index := _rethrown(dice, throw)) is not None and (len(dice) > 1 or dice[0].face is None):
            waiting[turn] = (*dice[:index], *new, *dice[index + 1 :])
            return SetWaitingThrows(tuple(waiting))
    if (
        waiting
        and throw.straggling
        and _fits_a_pool(roller, waiting[-1] + new)
        and not _fits_a_pool(roller, waiting[-1])
    ):
        return SetWaitingThrows((*waiting[:-1], waiting[-1] + new))
    return None


def _into_roll(roller: AnyRoller, roll: Rolled, throw: Throw) -> Arrival | None:
    """A die of the open roll thrown again, or a second handful. Where it could be the next roll, the box asks."""
    old, new = amending(roll), _dice(throw)
    index = _rethrown(old.dice, throw)
    if not (roll.open and roll.seen) or (index is None and (roller.table.waiting_throws or not throw.straggling)):
        return None
    pending = old.with_die(len(old.dice) if index is None else index, *new)
    if index is None:
        sure = _fits_a_pool(roller, pending.dice, roll.plan.seat) and not _fits_a_pool(roller, old.dice, roll.plan.seat)
    else:
        sure = len(old.dice) > 1 and old.dice[index].sides == new[0].sides
    # The base die stays the base when it, or another, is thrown again. If none was ever named, one may now have to be.
    named = index is not None and roller.bases(old.dice)
    based = bool(named) or all(die.sides != roller.base for die in new)
    return replace(pending, extra=() if sure and not roll.spent else new, based=based, before=None)
