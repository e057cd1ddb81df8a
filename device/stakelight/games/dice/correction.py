"""Putting a roll's faces right, and working out again all that followed from them."""

from msgspec.structs import replace

from stakelight.base.words import format_pool, listed, sentences
from stakelight.core.checks import MAX_NAME
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played
from stakelight.games.dice import ledger
from stakelight.games.dice.commands import CorrectRoll
from stakelight.games.dice.rules import experience_applies, judge, tally
from stakelight.games.dice.spending import Spending, hit_of, initiative_after, title
from stakelight.games.dice.state import DiceCharacter, DiceState, Pool, RollResult
from stakelight.games.dice.throws import fitting_pools
from stakelight.games.dice.wording import about_the_roll, outcome_text, tally_text


def correctable(state: DiceState) -> RollResult | None:
    """This round's last roll, if its faces came from real dice."""
    roll = state.this_rounds_roll
    return roll if roll and roll.keyed and roll.dice else None


def checked(state: DiceState, command: CorrectRoll) -> tuple[RollResult, RollResult]:
    """The last roll, and the same with its new owner and dice. Raises Refused.

    An experience is its claimant's own, and must fit the pool. A new owner has their own target.
    """
    old = correctable(state)
    if old is None:
        raise Refused("No real dice to correct. Only this round's last roll can be.")
    number = old.seat if command.seat is None else command.seat
    owner, moved = state.seat(number).character, number != old.seat
    pool = _pool(owner, old, old.pool.dice if command.dice is None else command.dice, moved)
    texture = owner.texture if moved else old.texture
    dice = judge(pool.dice, command.faces, texture, state.rules)
    seen = (old.seen if pool.dice == old.pool.dice else ()) if command.seen is None else command.seen
    fresh = sum(not spending.held for spending in old.spent)
    gone = (not old.open and old.held < old.tally.boons - fresh) or (moved and fresh < len(old.spent))
    if gone and (moved or dice != old.dice):
        raise Refused("A held boon has been spent since. Undo that first.")
    experience = old.experience and not moved and experience_applies(owner.values, pool.polarity)
    new = replace(old, texture=texture, pool=pool, dice=dice, seen=seen, experience=experience)
    if moved:
        actor = ledger.next_of(state, number)
        target = None if old.missed else ledger.usual_target(state, actor)
        new = replace(new, seat=number, by=actor.number, who=ledger.name_of(state, actor), target=target)
    return old, new


def correct(state: DiceState, command: CorrectRoll) -> Played[DiceState]:
    """The roll opens again. Its spends stand for as long as the new faces pay for them, and the rest are taken back."""
    old, new = checked(state, command)
    pool, dice, moved = new.pool, new.dice, new.seat != old.seat
    if dice == old.dice and not moved:
        return replace(state, roll=replace(old, seen=new.seen)), Event("change", "The same faces again.", story="")
    left = tally(dice, new.experience)
    purse = {"boon": left.boons, "complication": left.complications}
    spent: list[Spending] = []
    undone, overruled = ["the experience boon"] * (old.experience and not new.experience), old.overruled
    for index, spending in enumerate(old.spent):
        if spending.held or purse[spending.kind]:
            purse[spending.kind] -= not spending.held
            spent.append(spending)
        else:
            undone.append(title(spending.option))
            if index < old.overruled:
                overruled -= 1
            else:
                state = replace(state, initiative=initiative_after(state.initiative, spending))
    # A base Magnitude that the table has set by hand stays.
    magnitude = pool.magnitude if old.magnitude == old.pool.magnitude else old.magnitude
    roll = replace(
        new,
        tally=left,
        boons=purse["boon"],
        complications=purse["complication"],
        spent=tuple(spent),
        magnitude=magnitude,
        hit=hit_of(dice, magnitude, spent, state.rules),
        held=0,
        open=True,
        overruled=overruled,
    )
    seat = state.seat(old.seat)
    state = state.with_seat(old.seat, replace(seat, held=seat.held[: len(seat.held) - old.held]))
    faces, whose = ", ".join(str(die.face) for die in dice), f"{new.who}'s " * moved
    text = f"{old.who}'s roll is corrected to {whose}{format_pool(pool.dice)}: {faces}"
    state = ledger.entered(state, roll, old)
    taken_back = f"Taken back: {listed(undone)}" if undone else ""
    text = sentences(text, tally_text(left), outcome_text(state, roll), taken_back)
    return state, about_the_roll(state, roll, Event("result", text, f"Corrected {old.who}'s roll", corrects=True))


def _pool(owner: DiceCharacter, old: RollResult, dice: tuple[int, ...], moved: bool) -> Pool:
    """Other dice, or another owner, make it another pool: a saved one if they are its dice, in whatever order."""
    if sorted(dice) == sorted(old.pool.dice) and not moved:
        pool = old.pool
    elif fitting := fitting_pools(owner, dice, old.experience and not moved) or fitting_pools(owner, dice):
        pool = owner.pools[fitting[0]]
    else:
        pool = Pool("", dice, 1 if moved else old.pool.magnitude)
    named = pool.name and not format_pool(pool.dice).startswith(pool.name)
    return replace(pool, name=pool.name if named else format_pool(dice)[:MAX_NAME], dice=dice)
