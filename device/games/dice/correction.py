"""Putting a roll's faces right, and working out again all that followed from them."""

from msgspec.structs import replace

from device.games.dice.commands import CorrectRoll
from device.games.dice.rules import format_pool, judge, tally
from device.games.dice.spending import Spending, hit_of, initiative_after, title
from device.games.dice.state import Pool, RollResult
from device.games.dice.throws import fitting_pools
from device.games.dice.wording import tally_text
from device.table.errors import Refused
from device.table.events import Event, Played
from device.table.limits import MAX_NAME
from device.table.seats import with_seat
from device.table.state import TableState
from device.words import listed, sentences


def correctable(state: TableState) -> RollResult | None:
    """This round's last roll, if its faces came from real dice."""
    roll = state.roll
    return roll if roll and roll.keyed and roll.dice and (roll.open or roll.round == state.round) else None


def correct(state: TableState, command: CorrectRoll) -> Played:
    """The roll opens again. Its spends stand for as long as the new faces pay for them, and the rest are taken back."""
    old = correctable(state)
    if old is None:
        raise Refused("No real dice to correct. Only this round's last roll can be.")
    pool, faces = _pool_and_faces(state, old, command)
    dice = judge(pool.dice, faces, old.texture, state.rules.dice)
    seen = (old.seen if pool.dice == old.pool.dice else ()) if command.seen is None else command.seen
    if dice == old.dice:
        return replace(state, roll=replace(old, seen=seen)), Event("change", "The same faces again.", story="")
    if not old.open and old.held < old.tally.boons - sum(not spending.held for spending in old.spent):
        raise Refused("One of its held boons has been spent. Undo that first.")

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
    text = f"{old.who}'s roll is corrected to {format_pool(pool.dice)}: {', '.join(str(die.face) for die in dice)}"
    text = sentences(text, tally_text(left), f"Taken back: {listed(undone)}" if undone else "")
    return replace(state, roll=roll), Event("result", text, f"Corrected {old.who}'s roll")


def _pool_and_faces(state: TableState, old: RollResult, command: CorrectRoll) -> tuple[Pool, tuple[int, ...]]:
    """Other dice make it another pool: a saved one if they are its dice, in its order."""
    dice = command.dice
    if dice is None or dice == old.pool.dice:
        return old.pool, command.faces
    character = state.seat(old.seat).character
    for index in fitting_pools(character, dice, old.experience):
        if character.pools[index].dice == dice:
            return character.pools[index], command.faces
    name = format_pool(dice)[:MAX_NAME] if format_pool(old.pool.dice).startswith(old.pool.name) else old.pool.name
    return replace(old.pool, name=name, dice=dice), command.faces
