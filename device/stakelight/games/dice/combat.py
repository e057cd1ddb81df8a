"""What the commands about a fight do."""

from msgspec.structs import replace

from stakelight.base.words import choose, sentences
from stakelight.core.checks import item_at
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played, told
from stakelight.games.dice import commands as c
from stakelight.games.dice import ledger
from stakelight.games.dice.fighters import MAX_TALLY, MOST_FOES, Fighter, Who
from stakelight.games.dice.state import FOES, DiceState
from stakelight.games.dice.wording import about_the_roll, outcome_text, taken_text


def play(state: DiceState, command: c.CombatCommand) -> Played[DiceState]:
    match command:
        case c.SetFoes(seat, count):
            return _set_foes(state, seat, count)
        case c.PickTarget():
            return _pick_target(state, command)
        case c.SetTarget(target):
            return _set_target(state, target)
        case c.SetDown(who, down):
            ledger.fighter(state, who)
            event = told("announcement", f"{ledger.name_of(state, who)} is {'down' if down else 'up again'}")
            return ledger.changed(state, who, lambda own: replace(own, down=down)), replace(event, turning=down)
        case c.SetActed(who, acted):
            count = max(ledger.fighter(state, who).acted, 1) * acted
            text = f"{ledger.name_of(state, who)} has {'acted' if acted else 'yet to act'}."
            return ledger.changed(state, who, lambda own: replace(own, acted=count)), Event("change", text, story="")
        case c.ChangeTally():
            return _change_tally(state, command)


def actor(state: DiceState, seat: int, by: int | None) -> Who:
    if by is None:
        return ledger.next_of(state, seat)
    ledger.fighter(state, Who(seat, by))
    return Who(seat, by)


def check_target(state: DiceState, who: Who, target: Who | None) -> None:
    if target:
        ledger.fighter(state, target)
    if target == who:
        raise Refused("Nobody is their own target. Pick another.")


def _set_foes(state: DiceState, seat: int, count: int) -> Played[DiceState]:
    kind = item_at(state.all_foes, seat - FOES, "foe")
    room = MOST_FOES - sum(len(other.fighters) for other in state.all_foes) + len(kind.fighters)
    if not 0 <= count <= room:
        raise Refused(f"A fight holds {MOST_FOES} foes at most. Give 0 to {room} of this kind.")
    fighters = (*kind.fighters, *[Fighter()] * count)[:count]
    state = state.with_seat(seat, replace(kind, fighters=fighters, appeared=kind.appeared or count > 0))
    lost = sum(own.total for own in kind.fighters[count:])
    event = told(
        "change", f"{kind.name}: {count or 'none'} in the fight", f"A tally of {lost} goes with that" * bool(lost)
    )
    return ledger.followed(state, {number: number for number in state.everyone}), replace(event, topic=-seat)


def _pick_target(state: DiceState, command: c.PickTarget) -> Played[DiceState]:
    who, target = actor(state, command.seat, command.by), command.target
    ledger.fighter(state, who)
    check_target(state, who, target)
    text = f"{ledger.name_of(state, who)} aims at {ledger.name_of(state, target) if target else 'nobody'}."
    event = Event("change", text, story="", private=who.seat >= FOES)
    return ledger.changed(state, who, lambda own: replace(own, target=target)), event


def _set_target(state: DiceState, target: Who | None) -> Played[DiceState]:
    if (old := state.this_rounds_roll) is None:
        raise Refused("Nothing has been rolled in this round.")
    check_target(state, old.actor, target)
    roll = replace(old, target=target, missed=target is None)
    state = ledger.entered(state, roll, old)
    return state, about_the_roll(state, roll, told("change", f"{roll.who}'s roll: {outcome_text(state, roll)}"))


def _change_tally(state: DiceState, command: c.ChangeTally) -> Played[DiceState]:
    """What is taken off with no location comes off the newest first."""
    fighter, change = ledger.fighter(state, command.who), command.change
    if abs(change) > MAX_TALLY:
        raise Refused(f"A tally changes by {MAX_TALLY} at most.")
    places = (*state.rules.places, *(own.location for own in fighter.taken if own.location))
    if command.location or change > 0:
        place = choose(command.location, list(dict.fromkeys(places)), "a hit location") if command.location else None
        fighter = fighter.taking(place, change)
    else:
        for own in reversed(fighter.taken):
            fighter, change = fighter.taking(own.location, change), min(change + own.magnitude, 0)
    text = sentences(f"{ledger.name_of(state, command.who)} has now taken {taken_text(fighter)}")
    return ledger.changed(state, command.who, lambda _: fighter), Event("change", text)
