"""Injury levels: taking them, placing them on limbs, healing them, and dying of them."""

from typing import assert_never

from msgspec.structs import replace

from stakelight.base.words import choose, sentences
from stakelight.core.checks import same_name, tidy
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played
from stakelight.games.cards import commands as c
from stakelight.games.cards.play.counts import bounded, with_cards
from stakelight.games.cards.rules import CONDITIONS, FULL_EFFORT, LOST, CardRules
from stakelight.games.cards.state import CardSeat, CardState, Injury, Placed

_EARLIER_NAMES = {
    **{"head": "cranium", "torso": "guts"},
    **{f"{side} {limb}": f"{limb}s" for side in ("left", "right") for limb in ("arm", "leg")},
}


def play(state: CardState, command: c.InjuryCommand) -> Played[CardState]:
    seat = state.seat(command.seat)
    match command:
        case c.Injure(number, None, vital):
            text = f"{seat.name} takes 1 {kind(vital)} level."
            return state.with_seat(number, injured(seat, vital, None, 1)), Event("change", text)
        case c.Injure() | c.AssignInjury():
            return _onto_limb(state, command)
        case c.Heal(number, limb, vital):
            seat, text = healed(seat, limb, vital)
            return state.with_seat(number, seat), Event("change", text)
        case c.NewCharacter(number):
            seat = replace(seat, injuries=(), dead=False, effort=FULL_EFFORT if state.cards.stack else 0)
            text = f"{seat.name} starts afresh, unhurt."
            return with_cards(state.with_seat(number, seat), showdown=None), Event("announcement", text)
        case _:
            assert_never(command)


def kind(vital: bool) -> str:
    return "vital" if vital else "nonvital"


def condition(levels: int) -> str:
    """What a limb with one level or more is called. Format 1 let it go past Lost."""
    return CONDITIONS[min(levels, LOST) - 1]


def would_kill(seat: CardSeat, limb: str, rules: CardRules) -> bool:
    return not seat.dead and limb in rules.vital_limbs and seat.on_limb(limb) == LOST - 1


def injured(seat: CardSeat, vital: bool, limb: str | None, levels: int) -> CardSeat:
    """The seat with levels added to one limb, or taken from it. Losing a vital limb kills, and undoing that revives."""
    counts = {(injury.vital, injury.limb): injury.levels for injury in seat.injuries}
    counts[vital, limb] = bounded(counts.get((vital, limb), 0) + levels)
    seat = replace(seat, injuries=tuple(Injury(*place, count) for place, count in counts.items() if count))
    lost = [own.limb for own in seat.injuries if own.vital and own.limb and seat.on_limb(own.limb) >= LOST]
    return replace(seat, dead=bool(lost) if seat.dead else levels > 0 and limb in lost)


def limb_named(text: str, rules: CardRules) -> str:
    limbs, text = rules.vital_limbs + rules.nonvital_limbs, tidy(text)
    if not any(same_name(text, limb) for limb in limbs) and _EARLIER_NAMES.get(text.casefold()) in limbs:
        return _EARLIER_NAMES[text.casefold()]
    return choose(text, limbs, "a limb")


def hurt(seat: CardSeat, limb: str, rules: CardRules) -> CardSeat:
    """One more level on a limb."""
    if seat.on_limb(limb) >= LOST:
        raise Refused(f"Already Lost: {limb}. Choose another limb.")
    return injured(seat, limb in rules.vital_limbs, limb, 1)


def loss_text(before: CardSeat, after: CardSeat) -> str:
    """What new levels have cost for good, if anything."""
    limbs = [
        own.limb for own in after.injuries if own.limb and before.on_limb(own.limb) < LOST <= after.on_limb(own.limb)
    ]
    lost = f"{after.name} has Lost the {limbs[0]}" if limbs else ""
    return sentences(f"{lost} and dies" if after.dead and not before.dead else lost)


def _onto_limb(state: CardState, command: c.Injure | c.AssignInjury) -> Played[CardState]:
    before, rules = state.seats[command.seat], state.rules
    limb = limb_named(command.limb or "", rules)
    vital, seat = limb in rules.vital_limbs, hurt(before, limb, rules)
    text = f"{seat.name} takes 1 {kind(vital)} level to the {limb}."
    if isinstance(command, c.AssignInjury):
        if not seat.unassigned(vital):
            raise Refused(f"No {kind(vital)} level to assign.")
        seat, text = injured(seat, vital, None, -1), f"{seat.name}'s {kind(vital)} level goes on the {limb}."
        state = _noted(state, Placed(command.seat, vital, limb))
    loss = loss_text(before, seat)
    story = loss if state.cards.stack and (loss or isinstance(command, c.AssignInjury)) else None
    return state.with_seat(command.seat, seat), Event("change", sentences(text, loss), story=story)


def _noted(state: CardState, placed: Placed) -> CardState:
    """Remember where a level of the last complication went, in case that is overruled."""
    showdown, result = state.cards.showdown, state.result
    if not (showdown and showdown.card and result):
        return state
    harms = [harm for harm in result.effect.harms if harm.who == state.seats[placed.seat].name]
    given = sum(harm.vital if placed.vital else harm.nonvital for harm in harms)
    if sum((own.seat, own.vital) == (placed.seat, placed.vital) for own in showdown.placed) >= given:
        return state
    return with_cards(state, showdown=replace(showdown, placed=(*showdown.placed, placed)))


def injury_at(seat: CardSeat, limb: str | None, vital: bool) -> Injury:
    """The levels on a limb, or with no limb those of one kind that are not yet placed."""
    # The seat's own injuries are searched, not the rules' limbs: house rules may have dropped a limb since.
    if limb is None:
        found = [injury for injury in seat.injuries if injury.limb is None and injury.vital == vital]
    else:
        spellings = (limb, _EARLIER_NAMES.get(tidy(limb).casefold(), limb))
        found = [own for name in spellings for own in seat.injuries if own.limb and same_name(own.limb, name)]
        found.sort(key=lambda injury: injury.vital != vital)  # house rules may have changed the limb's kind
    if not found:
        raise Refused("Nothing to heal there.")
    return found[0]


def healed(seat: CardSeat, limb: str | None, vital: bool) -> tuple[CardSeat, str]:
    """The seat with one level less, and that in words."""
    injury = injury_at(seat, limb, vital)
    text = f"{seat.name} heals 1 {kind(injury.vital)} level" + (f" on the {injury.limb}." if injury.limb else ".")
    return injured(seat, injury.vital, injury.limb, -1), text
