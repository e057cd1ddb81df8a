"""Where a throw goes when it lands: to a seat, into an earlier throw or roll, or onto the list. It displaces none."""

from collections.abc import Sequence
from dataclasses import replace

from stakelight.throws.dice import MAX_GUESSES, MAX_THROWN, PLACES, Dice, Thrown, kinds, real_kinds
from stakelight.throws.kept import in_turn, keeping, kept
from stakelight.throws.pending import AnyRoller, Pending, Plan, Rolled, amending, meant, unbidden
from stakelight.throws.waiting import SetWaitingThrows
from stakelight.vision.dice.events import SeenDie, Throw


def arrival(roller: AnyRoller, throw: Throw, expects: object) -> Pending | SetWaitingThrows:
    """The throw to go on with now, or else the list with it on. `expects` is the open screen's."""
    dice, queue, roll = _dice(throw), kept(roller), roller.last()
    if isinstance(expects, Plan):
        return Pending(dice, expects, claimed=True)
    shown = expects if isinstance(expects, Pending) else None
    if shown and shown.waited:
        queue[0] = shown
    elif shown and (joined := _joined(roller, shown, throw, follows=False)):
        return joined

    last = _last_before(dice, [*(own.fresh for own in queue), roll.dice if roll else ()]) if throw.straggling else None
    for turn, pending in enumerate(queue):
        if joined := _joined(roller, pending, throw, follows=turn == last):
            return keeping(roller, turn, turn + 1, joined) if turn else joined
    if shown and shown.tapped:
        return Pending(dice, shown.plan, claimed=True)
    if roll and (joined := _into_roll(roller, roll, throw, follows=last == len(queue))):
        return joined

    new = unbidden(roller, dice)
    if not queue or (new.claimed and not queue[0].claimed):
        return new
    first = queue[0]
    if first.claimed and not first.amends and kinds(dice) in (kinds(first.dice), real_kinds(first.chosen)):
        return keeping(roller, 0, 1, replace(first, again=True), replace(new, claimed=False))
    return in_turn(roller, new)


def _dice(throw: Throw) -> Dice:
    return tuple(map(_thrown, throw.dice))


def _thrown(die: SeenDie) -> Thrown:
    x, y = (round(min(max(part, 0), 1) * PLACES) for part in die.centre)
    guesses = tuple((guess.sides, guess.face) for guess in die.guesses[:MAX_GUESSES])
    return Thrown(die.sides, die.face, "moved" if die.moved else die.doubt, guesses, (x, y), die.number)


def _last_before(dice: Dice, earlier: Sequence[Dice]) -> int | None:
    """Which of the earlier throws landed last. The camera numbers dice as they come."""
    numbers = [(die.number, turn) for turn, own in enumerate(earlier) for die in own if die.number < dice[0].number]
    return max(numbers)[1] if numbers else None


def _rethrown(dice: Dice, throw: Throw) -> int | None:
    """Which of these dice was thrown again, if any."""
    return next((index for index, die in enumerate(dice) if die.number == throw.replaces), None)


def _joined(roller: AnyRoller, pending: Pending, throw: Throw, *, follows: bool) -> Pending | None:
    """With a die thrown again, or with more dice. The throw `follows` if it is a handful just after this one."""
    dice, index, asked = _dice(throw), _rethrown(pending.dice, throw), pending.in_doubt
    if index is not None and len(pending.dice) == 1 and asked is None:
        return None  # a lone die that is thrown again may well be the next player's throw
    sure = pending.claimed and all(die.doubt != "moved" for die in dice)
    unread = kinds([die for die in pending.dice if die.face is None])
    if index is None and asked is not None and sure and not throw.straggling:
        index = asked if kinds(dice) == kinds([pending.dice[asked]]) else None
    if index is not None:
        new = _instead_of(pending.dice[index], dice[0])
        return replace(pending.with_die(index, new), based=pending.based and new.sides != roller.base)
    wanted = sure and kinds(dice) <= meant(roller, pending).missing - unread
    if (wanted or (follows and not _fits_a_pool(roller, pending.dice))) and len(pending.dice + dice) <= MAX_THROWN:
        return pending.with_die(len(pending.dice), *dice)
    return None


def _instead_of(old: Thrown, new: Thrown) -> Thrown:
    """A die that may only have been knocked is still one of its throw, so the question is which face counts."""
    if new.doubt != "moved":
        return new
    before = old.guesses if old.face is None else ((old.sides, old.face),)
    guesses = tuple(dict.fromkeys((*new.guesses[:1], *before)))[:MAX_GUESSES]
    return Thrown(new.sides, None, "unsure", guesses, new.place, new.number)


def _fits_a_pool(roller: AnyRoller, dice: Dice, seat: int | None = None) -> bool:
    seats = roller.table.everyone if seat is None else [seat]
    return any(real_kinds(pool) == kinds(dice) for own in seats for pool in roller.saved(own))


def _into_roll(roller: AnyRoller, roll: Rolled, throw: Throw, *, follows: bool) -> Pending | None:
    """A die of the open roll thrown again, or a second handful. Where it could be the next roll, the box asks."""
    old, new = amending(roll), _dice(throw)
    index = _rethrown(old.dice, throw)
    if not (roll.open and roll.seen) or (index is None and not (follows and len(old.dice + new) <= MAX_THROWN)):
        return None
    pending = old.with_die(len(old.dice) if index is None else index, *new)
    if index is None:
        sure = _fits_a_pool(roller, pending.dice, roll.plan.seat) and not _fits_a_pool(roller, old.dice, roll.plan.seat)
    else:
        sure = len(old.dice) > 1 and old.dice[index].sides == new[0].sides
    taker = roller.taker(new)
    awaited = taker is not None and real_kinds(taker.dice) == kinds(new)
    # The base die stays the base when it, or another, is thrown again. If none was ever named, one may now have to be.
    named = index is not None and roller.bases(old.dice)
    based = bool(named) or all(die.sides != roller.base for die in new)
    return replace(pending, apart=roll.spent or awaited or not sure, based=based, before=None)
