"""The ledger of a fight: who is in it, what each has taken, and who has yet to act. It gives no verdict."""

from collections import Counter
from collections.abc import Callable, Mapping

from msgspec.structs import replace

from stakelight.base.words import counted
from stakelight.core.errors import Refused
from stakelight.games.dice.fighters import Fighter, Who
from stakelight.games.dice.spending import Kind
from stakelight.games.dice.state import FOES, DiceState, RollResult


def fighters(state: DiceState) -> dict[Who, Fighter]:
    """Every player, and the foes that are in the fight."""
    return {
        Who(number, own): fighter
        for number, seat in state.everyone.items()
        for own, fighter in enumerate(seat.fighters or (Fighter(),) * (number < FOES), 1)
    }


def fighter(state: DiceState, who: Who) -> Fighter:
    if (found := fighters(state).get(who)) is None:
        raise Refused("Nobody of that seat and number is in the fight. The GM brings foes in.")
    return found


def in_a_fight(state: DiceState) -> bool:
    return any(kind.fighters for kind in state.all_foes)


def standing(state: DiceState) -> list[Who]:
    return [who for who, own in fighters(state).items() if not (own.down or state.seat(who.seat).away)]


def to_act(state: DiceState) -> list[Who]:
    everyone = fighters(state)
    return [who for who in standing(state) if not everyone[who].acted]


def name_of(state: DiceState, who: Who) -> str:
    seat = state.seat(who.seat)
    return f"{seat.name} {who.number}" if len(seat.fighters) > 1 and who.number else seat.name


def next_of(state: DiceState, seat: int) -> Who:
    """Which of a seat's fighters rolls, unless the table says. The number is 0 for a kind that has none."""
    return next((who for who in (*to_act(state), *standing(state), *fighters(state)) if who.seat == seat), Who(seat, 0))


def usual_target(state: DiceState, who: Who) -> Who | None:
    """Their last, while that one stands."""
    target = fighters(state).get(who, Fighter()).target
    return target if target in standing(state) else None


def targets(state: DiceState, who: Who, allies: bool) -> list[Who]:
    """Whom they could hit on their own side, or on the other."""
    return [other for other in standing(state) if other != who and ((other.seat < FOES) == (who.seat < FOES)) == allies]


def neighbours(state: DiceState, roll: RollResult, kind: Kind) -> list[Who]:
    """Whom a Carry Through could reach: for a boon the target's side, and for a complication the attacker's."""
    if roll.target is None:
        return []
    beside = roll.target if kind == "boon" else roll.actor
    return [who for who in targets(state, beside, allies=True) if who not in (roll.target, roll.actor)]


def carried_onto(roll: RollResult, kind: Kind) -> list[Who | None]:
    """Where each point went that a Carry Through of this kind has carried. None is nobody in the ledger."""
    points = roll.hit.deflected if kind == "complication" else 0 if roll.missed else roll.hit.carried
    onto = [spent.onto for spent in roll.spent if (spent.kind, spent.option) == (kind, "carry_through")]
    return [None if who in (roll.target, roll.actor) else who for who in onto[:points]]


def blows(roll: RollResult | None) -> Counter[tuple[Who, str | None]]:
    """The Magnitude that a roll puts on the ledger, by whom it hits and where."""
    if roll is None:
        return Counter()
    onto = (*carried_onto(roll, "boon"), *carried_onto(roll, "complication"))
    found: Counter[tuple[Who, str | None]] = Counter((who, None) for who in onto if who)
    if roll.target:
        found[roll.target, roll.hit.location] += roll.hit.magnitude
    return found


def changed(state: DiceState, who: Who, change: Callable[[Fighter], Fighter]) -> DiceState:
    """A player whom nothing has happened to is stored with no fighter."""
    everyone = fighters(state)
    own = tuple(change(one) if other == who else one for other, one in everyone.items() if other.seat == who.seat)
    blank = who.seat < FOES and own == (Fighter(),)
    return state.with_seat(who.seat, replace(state.seat(who.seat), fighters=() if blank else own))


def everyone_changed(state: DiceState, change: Callable[[Fighter], Fighter]) -> DiceState:
    for who in fighters(state):
        state = changed(state, who, change)
    return state


def entered(state: DiceState, roll: RollResult, old: RollResult | None) -> DiceState:
    """The roll as the last, and on the ledger in the place of what it was before. Every roll is stored this way."""
    difference = blows(roll)
    difference.subtract(blows(old))
    for (who, location), change in difference.items():
        state = changed(state, who, lambda own: own.taking(location, change))  # noqa: B023 - called at once
    if old is None or old.actor != roll.actor:
        state = changed(state, roll.actor, lambda own: replace(own, acted=own.acted + 1))
        state = changed(state, old.actor, lambda own: replace(own, acted=max(own.acted - 1, 0))) if old else state
    if roll.target and (old is None or old.target != roll.target):
        state = changed(state, roll.actor, lambda own: replace(own, target=roll.target))
    return replace(state.with_seat(roll.seat, replace(state.seat(roll.seat), appeared=roll.seat >= FOES)), roll=roll)


def followed(state: DiceState, moves: Mapping[int, int]) -> DiceState:
    """Once seats have moved, or foes have left. `moves` gives each remaining seat's new number, a foe's too."""
    present = fighters(state)

    def now(who: Who | None) -> Who | None:
        moved = Who(moves[who.seat], who.number) if who and who.seat in moves else None
        return moved if moved in present else None

    roll = state.roll if state.roll and state.roll.seat in moves else None
    if roll:
        actor = now(roll.actor) or Who(moves[roll.seat], 0)
        spent = tuple(replace(own, onto=now(own.onto)) for own in roll.spent)
        who = name_of(state, actor)
        roll = replace(roll, seat=actor.seat, by=actor.number, who=who, target=now(roll.target), spent=spent)
    ready = (own for own in state.ready if own.seat in moves and (own.by is None or now(Who(own.seat, own.by))))
    state = replace(state, roll=roll, ready=tuple(replace(own, seat=moves[own.seat]) for own in ready))
    return everyone_changed(state, lambda own: replace(own, target=now(own.target)))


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
