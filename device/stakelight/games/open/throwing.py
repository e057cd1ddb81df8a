"""What the commands about rolls do, and what the handling of throws is told. That settles dice in doubt."""

from collections import Counter
from collections.abc import Iterator, Sequence
from random import Random

from stakelight.base.words import quoted, sentences
from stakelight.games.open import commands as c
from stakelight.games.open.commands import AmendRoll, CountThrow
from stakelight.games.open.fitting import fitted, worked_out
from stakelight.games.open.rolls.formula import MAX_DICE
from stakelight.games.open.rolls.notation import NotationError, any_number, parse, tidied
from stakelight.games.open.rolls.rolling import Rolling, total_text, with_faces
from stakelight.games.open.state import TABLE, NamedRoll, OpenRoll, OpenState, Up
from stakelight.games.open.wording import deeds, roll_text, roll_title
from stakelight.plugin import (
    KINDS,
    Counted,
    Event,
    EventKind,
    Face,
    Plan,
    Played,
    Refused,
    Rolled,
    Roller,
    Thrown,
    replace,
    same_name,
)


def play(state: OpenState, command: c.RollCommand, source: Random) -> Played[OpenState]:
    match command:
        case c.ReadyRoll():
            return _ready(state, command)
        case c.CountThrow():
            return _count(state.counted(command.waited), command)
        case c.MakeRoll():
            return _make(state, command, source)
        case c.PickRoll(name):
            old = _last(state)
            named = _named(state, state.number_of(old.seat_id), name) if name else None
            return _stored(state, worked_out(old, named), old)
        case c.RollRest():
            return _rest(state, source)
        case c.AmendRoll():
            return _amend(state.counted(command.waited), command)


def taker(state: OpenState) -> int:
    """The seat that the next throw goes to."""
    if state.up:
        return state.number_of(state.up.seat_id)
    return state.number_of(state.roll.seat_id) if state.roll and state.roll.wanted else TABLE


def real_dice(dice: Sequence[Face]) -> Iterator[Face]:
    """With each d100 as its percentile die and its d10."""
    for die in dice:
        yield from (Face(100, die.face % 100 // 10 * 10), Face(10, die.face % 10 or 10)) if die.sides == 100 else [die]


def _named(state: OpenState, seat: int, text: str) -> NamedRoll:
    if saved := next((roll for roll in state.rolls_for(seat) if same_name(roll.name, text)), None):
        return saved
    try:
        parse(text, 1)
    except NotationError as error:
        if error.place:
            raise
        raise Refused(f"{quoted(text)} is no roll of this seat's, nor notation. Write it like d20+5.") from None
    return NamedRoll("", tidied(text))


def _last(state: OpenState) -> OpenRoll:
    if state.roll is None:
        raise Refused("Nothing has been rolled yet.")
    return state.roll


def _ready(state: OpenState, command: c.ReadyRoll) -> Played[OpenState]:
    if command.seat is None:
        return replace(state, up=None), Event("change", "The next throw is nobody's.")
    seat_id = state.seat(command.seat).id
    named = _named(state, command.seat, command.roll) if command.roll else None
    if not named and (aside := next((roll for roll in state.aside if roll.seat_id == seat_id), None)):
        state, dropped = _making_way(replace(state, aside=tuple(own for own in state.aside if own is not aside)))
        return replace(state, roll=aside, up=None, last="roll"), Event(
            "pending", dropped + roll_text(state, aside), story=""
        )
    if not named and (roll := state.roll) and roll.seat_id == seat_id and not roll.finished and state.last != "roll":
        return replace(state, up=None, last="roll"), Event("pending", roll_text(state, roll), story="")
    text = f"{state.name_of(seat_id)} is up" + (f" for {named.called}." if named else ".")
    return replace(state, up=Up(seat_id, named)), Event("change", text)


def _count(state: OpenState, command: c.CountThrow) -> Played[OpenState]:
    dice, old, up = _checked(command.dice), state.roll, state.up
    seat_id = state.seat(command.seat).id
    up = up if up and state.number_of(up.seat_id) == command.seat else None
    if old and state.number_of(old.seat_id) == command.seat and old.wanted and not (up and up.roll):
        if Counter(die.sides for die in dice) <= Counter(old.wanted):
            roll = worked_out(replace(old, thrown=old.thrown + dice, seen=old.seen + command.seen), old.named)
            state, event = _stored(replace(state, up=None) if up else state, roll, old)
            return state, replace(event, faces=tuple(real_dice(dice)), seen=command.seen)
        if not up:  # it went to this seat only for the sake of that roll
            seat_id = state.table.id
    meant = up.roll if up else None
    roll = fitted(state, OpenRoll(state.numbered + 1, seat_id, dice, command.seen), meant)
    state, event = _begun(state, roll)
    text = sentences(event.text, f"Those dice are not {meant.called}" if meant and roll.named != meant else "")
    return state, replace(event, text=text, faces=tuple(real_dice(dice)), seen=command.seen)


def _make(state: OpenState, command: c.MakeRoll, source: Random) -> Played[OpenState]:
    named = _named(state, command.seat, command.roll)
    if any_number(named.dice):
        raise Refused(f"{named.called} takes as many dice as are thrown. Put a number in the place of N: {named.dice}.")
    formula = parse(named.dice)
    rolling = Rolling(formula) if command.faces is None else with_faces(formula, command.faces)
    rolling.finish(source)
    thrown = tuple(Face(die.sides, die.face) for die in rolling.outcome().dice)
    by_box = len(thrown) if command.faces is None else 0
    first = sum(dice.count for dice in formula.dice)
    roll = OpenRoll(state.numbered + 1, state.seat(command.seat).id, thrown, first=first, by_box=by_box)
    return _begun(state, worked_out(roll, named))


def _rest(state: OpenState, source: Random) -> Played[OpenState]:
    old = roll = _last(state)
    if not old.wanted:
        raise Refused("The last roll wants no more dice.")
    while roll.wanted:
        more = tuple(Face(sides, source.randint(1, sides)) for sides in roll.wanted)
        roll = worked_out(replace(roll, thrown=roll.thrown + more, by_box=roll.by_box + len(more)), roll.named)
    return _stored(state, roll, old)


def _amend(state: OpenState, command: c.AmendRoll) -> Played[OpenState]:
    """It stays the same named roll while its seat and its kinds of dice do."""
    old = _last(state)
    roll = replace(old, seat_id=old.seat_id if command.seat is None else state.seat(command.seat).id)
    if command.dice is not None:
        if old.by_box:
            raise Refused("The box rolled that, so it has no misread die. Undo it if it was not meant.")
        roll = replace(roll, thrown=_checked(command.dice), seen=old.seen if command.seen is None else command.seen)
    alike = [die.sides for die in roll.thrown] == [die.sides for die in old.thrown]
    kept = old.named and (not old.named.name or old.named in state.rolls_for(state.number_of(roll.seat_id)))
    if alike and kept and (old.seat_id or roll.seat_id == old.seat_id):
        return _stored(state, worked_out(roll, old.named, spare=True), old)
    if alike and roll.seat_id == old.seat_id and not (old.named or old.choices):
        return _stored(state, worked_out(roll, None), old)
    return _stored(state, fitted(state, roll, old.named if kept and roll.seat_id == old.seat_id else None), old)


def _checked(dice: tuple[Face, ...]) -> tuple[Face, ...]:
    if not (1 <= len(dice) <= MAX_DICE and all(die.sides in KINDS and 1 <= die.face <= die.sides for die in dice)):
        raise Refused(f"A throw is 1 to {MAX_DICE} real dice, each with a face from 1 to its sides.")
    return dice


def _making_way(state: OpenState) -> tuple[OpenState, str]:
    """Put the last roll aside if it is unfinished. Also gives a sentence about any that this drops."""
    roll = state.roll
    if roll is None or roll.finished:
        return state, ""
    seat = state.number_of(roll.seat_id)
    kept = tuple(own for own in state.aside if state.number_of(own.seat_id) != seat)
    dropped = "".join(f"An unfinished {roll_title(own)} is dropped. " for own in state.aside if own not in kept)
    return replace(state, aside=(*kept, roll)), dropped


def _begun(state: OpenState, roll: OpenRoll) -> Played[OpenState]:
    state, dropped = _making_way(state)
    theirs = state.up and state.number_of(state.up.seat_id) == state.number_of(roll.seat_id)
    state, event = _stored(replace(state, numbered=roll.number, up=None if theirs else state.up), roll, None)
    return state, replace(event, text=dropped + event.text)


def _stored(state: OpenState, roll: OpenRoll, old: OpenRoll | None) -> Played[OpenState]:
    """The roll in the place of what it was before."""
    if roll == old:
        return state, Event("change", "")
    state = _tallied(_tallied(state, old, -1) if old else state, roll, 1)
    naturals: dict[int | None, EventKind] = {20: "victory", 1: "defeat"}
    kind = naturals.get(roll.natural, "result") if roll.finished else "pending"
    text = roll_text(state, roll)
    title = f"{state.name_of(roll.seat_id)}: {roll_title(roll)}"
    title += f" = {total_text(roll.outcome.total, roll.counts)}" * roll.finished
    corrected = roll.told and bool(old and old.finished)
    event = Event(
        kind, "Corrected: " * corrected + text, title, topic=roll.number, corrects=roll.told, deeds=deeds(state, roll)
    )
    return replace(state, roll=replace(roll, told=roll.told or roll.finished), last="roll"), event


def _tallied(state: OpenState, roll: OpenRoll, change: int) -> OpenState:
    """With a roll's real dice added to its seat's faces, or taken from them."""
    number = state.number_of(roll.seat_id)
    seat = state.seat(number)
    if seat.id != roll.seat_id:
        return state
    faces = dict(seat.faces)
    for die in real_dice(roll.thrown[: len(roll.thrown) - roll.by_box]):
        if die.sides in KINDS:
            index, size = (die.face // 10, 10) if die.sides == 100 else (die.face - 1, die.sides)
            counts = list(faces.get(str(die.sides), [0] * size))
            counts[index] = max(0, counts[index] + change)
            faces[str(die.sides)] = tuple(counts)
    return state.with_seat(number, replace(seat, faces={sides: own for sides, own in faces.items() if any(own)}))


class OpenRoller(Roller[OpenState]):
    other = "nobody"

    def taker(self, dice: tuple[Thrown, ...]) -> Plan:
        return Plan(taker(self.table))

    def command(self, counted: Counted) -> CountThrow | AmendRoll:
        dice = tuple(map(Face, counted.plan.dice, counted.faces))
        if counted.amends:
            return AmendRoll(dice, counted.plan.seat, counted.seen if counted.amends.seen else (), counted.waited)
        return CountThrow(dice, counted.plan.seat, counted.seen, counted.waited)

    def last(self) -> Rolled | None:
        """The box asks before a die joins it. None does after a lone die, which is so often thrown again at once."""
        state, roll = self.table, self.table.roll
        if roll is None or roll.by_box:
            return None
        real = list(real_dice(roll.thrown))
        numbers = roll.seen if len(roll.seen) == len(real) else (-1,) * len(real)
        dice = tuple(Thrown(die.sides, die.face, number=number) for die, number in zip(real, numbers, strict=True))
        sizes, joinable = tuple(die.sides for die in roll.thrown), len(real) > 1 and not (roll.wanted or state.up)
        return Rolled(Plan(state.number_of(roll.seat_id)), roll.number, dice, sizes, bool(roll.seen), joinable, True)
