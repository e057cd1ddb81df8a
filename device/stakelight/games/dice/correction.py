"""Putting a roll's faces right, and working out again all that followed from them."""

from msgspec.structs import replace

from stakelight.base.words import listed, sentences
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played
from stakelight.core.limits import MAX_NAME
from stakelight.core.seats import player_or_foes, with_seat
from stakelight.core.state import Character, TableState
from stakelight.games.dice.commands import CorrectRoll
from stakelight.games.dice.rules import format_pool, judge, tally
from stakelight.games.dice.spending import Spending, hit_of, initiative_after, title
from stakelight.games.dice.state import Pool, RollResult
from stakelight.games.dice.throws import fitting_pools
from stakelight.games.dice.wording import tally_text


def correctable(state: TableState) -> RollResult | None:
    """This round's last roll, if its faces came from real dice."""
    roll = state.roll
    return roll if roll and roll.keyed and roll.dice and (roll.open or roll.round == state.round) else None


def correct(state: TableState, command: CorrectRoll) -> Played:
    """The roll opens again. Its spends stand for as long as the new faces pay for them, and the rest are taken back."""
    old = correctable(state)
    if old is None:
        raise Refused("No real dice to correct. Only this round's last roll can be.")
    number = old.seat if command.seat is None else command.seat
    owner, moved = player_or_foes(state, number).character, number != old.seat
    pool = _pool(owner, old, old.pool.dice if command.dice is None else command.dice, moved)
    texture = owner.texture if moved else old.texture
    dice = judge(pool.dice, command.faces, texture, state.rules.dice)
    seen = (old.seen if pool.dice == old.pool.dice else ()) if command.seen is None else command.seen
    if dice == old.dice and not moved:
        return replace(state, roll=replace(old, seen=seen)), Event("change", "The same faces again.", story="")
    fresh = sum(not spending.held for spending in old.spent)
    if (not old.open and old.held < old.tally.boons - fresh) or (moved and fresh < len(old.spent)):
        raise Refused("A held boon has been spent since. Undo that first.")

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
        old,
        seat=number,
        who=owner.name,
        texture=texture,
        pool=pool,
        dice=dice,
        seen=seen,
        tally=left,
        boons=purse["boon"],
        complications=purse["complication"],
        spent=tuple(spent),
        magnitude=magnitude,
        hit=hit_of(dice, magnitude, spent, state.rules.dice),
        held=0,
        open=True,
    )
    seat = state.seat(old.seat)
    state = with_seat(state, old.seat, replace(seat, held=seat.held[: len(seat.held) - old.held]))
    faces, whose = ", ".join(str(die.face) for die in dice), f"{owner.name}'s " * moved
    text = f"{old.who}'s roll is corrected to {whose}{format_pool(pool.dice)}: {faces}"
    text = sentences(text, tally_text(left), f"Taken back: {listed(undone)}" if undone else "")
    return replace(state, roll=roll), Event("result", text, f"Corrected {old.who}'s roll")


def _pool(owner: Character, old: RollResult, dice: tuple[int, ...], moved: bool) -> Pool:
    """Other dice, or another owner, make it another pool: a saved one if they are its dice, in its order."""
    if dice == old.pool.dice and not moved:
        return old.pool
    for index in fitting_pools(owner, dice, old.experience):
        if owner.pools[index].dice == dice:
            return owner.pools[index]
    return Pool(format_pool(dice)[:MAX_NAME], dice, 1 if moved else old.pool.magnitude)
