"""The GM's kinds of foe: adding one, removing one, and seating them from a party file."""

import itertools
from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from stakelight.base.words import listed
from stakelight.core.checks import STRICT, Checker, item_at, same_name
from stakelight.core.errors import Refused
from stakelight.core.events import Played, told
from stakelight.games.dice import ledger
from stakelight.games.dice.checks import checked_foes
from stakelight.games.dice.ledger import holdings
from stakelight.games.dice.state import FOES, MAX_FOES, DiceCharacter, DiceSeat, DiceState


def is_free(state: DiceState, name: str) -> bool:
    return not any(same_name(name, seat.name) for seat in state.everyone.values())


def add(state: DiceState, name: str | None) -> Played[DiceState]:
    if len(state.all_foes) == MAX_FOES:
        raise Refused(f"{MAX_FOES} kinds of foe at most. Remove one first.")
    if name is None:
        spare = (f"Foes {number}" for number in itertools.count(len(state.all_foes) + 1))
        name = next(own for own in spare if is_free(state, own))
    name = STRICT.text("name", name)
    if not is_free(state, name):
        raise Refused("That name is taken. Give each seat its own.")
    after = replace(state, more_foes=(*state.more_foes, DiceSeat(DiceCharacter(name))))
    return after, replace(told("change", f"New foe: {name}"), private=True)


def remove(state: DiceState, seat: int) -> Played[DiceState]:
    leaving = item_at(state.all_foes, seat - FOES, "foe")
    if not state.more_foes:
        raise Refused("The table needs one kind of foe. Rename it instead.")
    kept = [old for old in range(len(state.all_foes)) if old != seat - FOES]
    after = _seated(state, [state.all_foes[old] for old in kept], {old: new for new, old in enumerate(kept)})
    gone = f"Gone with them: {listed(lost)}" if (lost := holdings(state, seat)) else ""
    return after, replace(told("announcement", f"Removed the foe {leaving.name}", gone), private=True)


def from_party(
    state: DiceState, checker: Checker, first: DiceCharacter | None, others: Sequence[DiceCharacter] | None
) -> DiceState:
    """A kind whose name stays keeps its seat, with its held boons. The first kind keeps its seat under a new name."""
    sizes, old = state.rules.sizes, state.all_foes
    if first is None:
        # What is not given is not checked again, since house rules may have dropped one of its dice.
        sizes = (*sizes, *(sides for pool in state.foes.character.pools for sides in pool.dice))
    kinds = list(checked_foes(checker, [first or state.foes.character, *(others or ())], sizes))
    if others is None:
        kinds += [kind.character for kind in state.more_foes if not same_name(kind.name, kinds[0].name)]
    pairs = itertools.product(enumerate(old), enumerate(kinds))
    moves = {before: after for (before, seat), (after, kind) in pairs if same_name(seat.name, kind.name)}
    if 0 not in moves and 0 not in moves.values():
        moves[0] = 0
    seats = [DiceSeat(kind) for kind in kinds]
    for before, after in moves.items():
        known = old[before].appeared and same_name(old[before].name, kinds[after].name)
        seats[after] = replace(old[before], character=kinds[after], appeared=known or bool(old[before].fighters))
    return _seated(state, seats, moves)


def _seated(state: DiceState, kinds: Sequence[DiceSeat], moves: Mapping[int, int]) -> DiceState:
    """`moves` gives each remaining kind's new place among the foes."""
    seats = {number: number for number in range(len(state.seats))} | {FOES + a: FOES + b for a, b in moves.items()}
    for before, after in moves.items():
        if state.all_foes[before].character.pools != kinds[after].character.pools:
            state = state.unready(FOES + before)
    return ledger.followed(replace(state, foes=kinds[0], more_foes=tuple(kinds[1:])), seats)
