"""Putting a roll's faces right, and working out again all that followed from them."""

from msgspec.structs import replace

from stakelight.base.words import format_pool, listed, sentences
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played
from stakelight.core.limits import MAX_NAME
from stakelight.games.dice.commands import CorrectRoll
from stakelight.games.dice.rules import judge, tally
from stakelight.games.dice.spending import Spending, hit_of, initiative_after, title
from stakelight.games.dice.state import DiceCharacter, DiceState, Pool, RollResult
from stakelight.games.dice.throws import fitting_pools
from stakelight.games.dice.wording import tally_text


def correctable(state: DiceState) -> RollResult | None:
    """This round's last roll, if its faces came from real dice."""
    roll = state.roll
    return roll if roll and roll.keyed and roll.dice and (roll.open or roll.round == state.round) else None


def checked(state: DiceState, command: CorrectRoll) -> tuple[RollResult, RollResult]:
    """The last roll, and the same with its new owner and dice. Raises Refused."""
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
    return old, replace(old, seat=number, who=owner.name, texture=texture, pool=pool, dice=dice, seen=seen)


def correct(state: DiceState, command: CorrectRoll) -> Played[DiceState]:
    """The roll opens again. Its spends stand for as long as the new faces pay for them, and the rest are taken back."""
    old, new = checked(state, command)
    pool, dice, moved = new.pool, new.dice, new.seat != old.seat
    if dice == old.dice and not moved:
        return replace(state, roll=replace(old, seen=new.seen)), Event("change", "The same faces again.", story="")
    left = tally(dice, old.experience)
    purse = {"boon": left.boons, "complication": left.complications}
    spent: list[Spending] = []
    undone: list[str] = []
    for spending in old.spent:
        if spending.held or purse[spending.kind]:
            purse[spending.kind] -= not spending.held
            spent.append(spending)
        else:
            undone.append(title(spending.option))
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
    )
    seat = state.seat(old.seat)
    state = state.with_seat(old.seat, replace(seat, held=seat.held[: len(seat.held) - old.held]))
    faces, whose = ", ".join(str(die.face) for die in dice), f"{new.who}'s " * moved
    text = f"{old.who}'s roll is corrected to {whose}{format_pool(pool.dice)}: {faces}"
    text = sentences(text, tally_text(left), f"Taken back: {listed(undone)}" if undone else "")
    return replace(state, roll=roll), Event("result", text, f"Corrected {old.who}'s roll", corrects=True)


def _pool(owner: DiceCharacter, old: RollResult, dice: tuple[int, ...], moved: bool) -> Pool:
    """Other dice, or another owner, make it another pool: a saved one if they are its dice, in its order."""
    if dice == old.pool.dice and not moved:
        return old.pool
    for index in fitting_pools(owner, dice, old.experience):
        if owner.pools[index].dice == dice:
            return owner.pools[index]
    return Pool(format_pool(dice)[:MAX_NAME], dice, 1 if moved else old.pool.magnitude)
