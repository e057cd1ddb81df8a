"""Settling what is owed, or waiving it: effort that the dead leave, levels to heal, and a won scene's chip."""

import itertools

from msgspec.structs import replace

from stakelight.base.words import listed, sentences
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played, told
from stakelight.games.cards import commands as c
from stakelight.games.cards.play.counts import able, add_effort, add_to_stack, game_on, with_cards
from stakelight.games.cards.play.injuries import healed
from stakelight.games.cards.progress import owed, owed_text, stack_of
from stakelight.games.cards.state import CardState, Owed

_NONE_OWED = {
    "effort": "No effort is left to share out.",
    "healing": "No healing is left. It comes from a successful Heal.",
    "scene": "No won scene has a chip to take.",
}


def play(state: CardState, command: c.OwedCommand) -> Played[CardState]:
    match command:
        case c.ShareEffort(seat, to):
            return _share(state, seat, to)
        case c.Treat(number, limb, vital):
            state = _less(state, _oldest(state, "healing"), 1)
            if state.seat(number).dead:
                raise Refused(f"{state.seats[number].name} is past healing.")
            patient, text = healed(state.seats[number], limb, vital)
            return state.with_seat(number, patient), Event("change", text, story="")
        case c.TakeChip():
            won = _oldest(state, "scene")
            state = add_to_stack(_less(state, won, won.count), -won.count, won.second)
            title = f"{won.name} -{won.count}, now {stack_of(state, won.second)[1]}"
            return state, Event("announcement", sentences(title), title, sentences(title))
        case c.Waive(what):
            own = _oldest(state, what)
            return _less(state, own, own.count), told("announcement", f"Waived: {owed_text(state, own)}")


def _oldest(state: CardState, kind: str, seat: int | None = None) -> Owed:
    for own in owed(state):
        if own.kind == kind and seat in (None, own.seat):
            return own
    raise Refused(_NONE_OWED[kind])


def _less(state: CardState, own: Owed, count: int) -> CardState:
    """The state with so much of it settled, wherever it is kept."""
    cards, left = state.cards, own.count - count
    if own in cards.owed:
        index = cards.owed.index(own)
        rest = (replace(own, count=left),) if left else ()
        return with_cards(state, owed=(*cards.owed[:index], *rest, *cards.owed[index + 1 :]))
    if own.kind == "effort":
        return add_effort(state, [seat.id for seat in state.seats].index(own.seat), -count)
    if own.kind == "healing":
        return with_cards(state, downtime=cards.downtime and replace(cards.downtime, healing=left))
    return with_cards(state, contested=False)


def _share(state: CardState, number: int | None, to: int | None) -> Played[CardState]:
    game_on(state)
    whose = None if number is None else state.seat(number)
    if whose and not (whose.dead or any(own.seat == whose.id for own in state.cards.owed)):
        raise Refused(f"{whose.name} is alive. Only a dead character's effort is shared out.")
    left = _oldest(state, "effort", whose.id if whose else None)
    if to is None:  # the poorest get what does not divide evenly
        team = sorted(
            (own for own, seat in enumerate(state.seats) if seat.present), key=lambda own: state.seats[own].effort
        )
        heirs = list(itertools.islice(itertools.cycle(team), left.count))
    else:
        able(state, to)
        heirs = [to]
    if not heirs:
        raise Refused("Nobody is left to take it.")
    state = _less(state, left, len(heirs))
    for heir in heirs:
        state = add_effort(state, heir, 1)
    shares = [f"{heirs.count(heir)} to {state.seats[heir].name}" for heir in sorted(set(heirs))]
    return state, Event("change", sentences(f"{left.name}'s effort goes {listed(shares)}"), story="")
