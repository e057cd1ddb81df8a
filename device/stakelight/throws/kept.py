"""Putting a throw in question on the stored list, and taking it up again from there."""

from contextlib import suppress
from dataclasses import replace
from itertools import chain, repeat
from typing import Any, TypeAlias

import msgspec

from stakelight.throws.dice import Dice
from stakelight.throws.pending import AnyRoller, Pending, Plan, amending
from stakelight.throws.waiting import Notes, SetWaitingThrows

Stored: TypeAlias = tuple[Dice, Notes]

_ANSWERS = ("claimed", "apart", "again", "accepted", "paired", "based")


def kept(roller: AnyRoller) -> list[Pending]:
    """The waiting throws, as they now stand."""
    return [_taken_up(roller, *entry) for entry in _entries(roller)]


def keeping(roller: AnyRoller, start: int, stop: int, *throws: Pending) -> SetWaitingThrows:
    """With these in the place of the waiting throws from `start` up to `stop`."""
    entries = _entries(roller)
    entries[start:stop] = [(throw.fresh, _notes(roller, throw)) for throw in throws]
    return SetWaitingThrows(tuple(dice for dice, _ in entries), tuple(notes for _, notes in entries))


def in_turn(roller: AnyRoller, pending: Pending) -> SetWaitingThrows:
    """Behind the others, if it is new. Whose it is will be asked when its turn comes, with its seat lit."""
    turn = 0 if pending.waited else len(roller.table.waiting_throws)
    return keeping(roller, turn, turn + 1, replace(pending, claimed=False))


def _entries(roller: AnyRoller) -> list[Stored]:
    return list(zip(roller.table.waiting_throws, chain(roller.table.throw_notes, repeat(Notes())), strict=False))


def _answers(source: Pending | Notes) -> dict[str, Any]:
    return {name: getattr(source, name) for name in _ANSWERS}


def _notes(roller: AnyRoller, pending: Pending) -> Notes:
    plan, roll = pending.plan, pending.amends
    notes = Notes(amends=roll.dice if roll else (), joined=pending.dice if roll else (), **_answers(pending))
    if plan is None:
        return notes
    return msgspec.structs.replace(
        notes, who=roller.table.seat(plan.seat).name, plan=msgspec.json.encode(plan).decode()
    )


def _taken_up(roller: AnyRoller, dice: Dice, notes: Notes) -> Pending:
    """If its seat has gone, or the roll that it belonged to, it is a throw like any other."""
    plan, roll = _plan(roller, notes), roller.last()
    if plan and not notes.amends:
        return Pending(dice, plan, waited=dice, **_answers(notes))
    if plan and roll and roll.fixable and roll.dice == notes.amends:
        return replace(amending(roll), dice=notes.joined, waited=dice, **_answers(notes))
    return Pending(dice, waited=dice)


def _plan(roller: AnyRoller, notes: Notes) -> Plan | None:
    for number, seat in roller.table.everyone.items():
        if seat.name == notes.who:
            with suppress(msgspec.MsgspecError):
                return replace(msgspec.json.decode(notes.plan, type=type(roller.plan(number))), seat=number)
    return None
