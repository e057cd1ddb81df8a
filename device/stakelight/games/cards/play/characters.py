"""What is done to one character by hand: levels, their fate, their successor and their ratings."""

from msgspec.structs import replace

from stakelight.base.words import counted, sentences
from stakelight.core.checks import STRICT, same_name
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played, told
from stakelight.games.cards import commands as c
from stakelight.games.cards.play.counts import carried, with_cards, with_sheet, withdrawn
from stakelight.games.cards.play.injuries import healed, hurt, injured, kind, limb_named, loss_text
from stakelight.games.cards.play.seating import renamed
from stakelight.games.cards.progress import too_many
from stakelight.games.cards.rules import FULL_EFFORT, LOST
from stakelight.games.cards.sheet import MOST_RANKS, Sheet
from stakelight.games.cards.state import CardState


def play(state: CardState, command: c.CharacterCommand) -> Played[CardState]:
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
        case c.DecideFate(number, dies):
            return _fate(state, number, dies)
        case c.NewCharacter(number, name):
            return _new_character(state, number, name)
        case c.SetRating(number, rating, ranks):
            ratings = seat.character.ratings | {rating: STRICT.number("ranks", ranks, 0, MOST_RANKS)}
            text = f"{seat.name} has {counted(ranks, 'rank')} in {rating.title()}."
            return with_sheet(state, number, ratings=ratings), Event("change", text)


def _onto_limb(state: CardState, command: c.Injure | c.AssignInjury) -> Played[CardState]:
    before, rules = state.seats[command.seat], state.rules
    limb = limb_named(command.limb or "", rules)
    vital, seat = limb in rules.vital_limbs, hurt(before, limb, rules)
    text = f"{seat.name} takes 1 {kind(vital)} level to the {limb}."
    if isinstance(command, c.AssignInjury):
        if not seat.unassigned(vital):
            raise Refused(f"No {kind(vital)} level to assign.")
        seat, text = injured(seat, vital, None, -1), f"{seat.name}'s {kind(vital)} level goes on the {limb}."
    loss = loss_text(before, seat)
    story = loss if state.cards.stack and (loss or isinstance(command, c.AssignInjury)) else None
    return state.with_seat(command.seat, seat), Event("change", sentences(text, loss), story=story, turning=bool(loss))


def _fate(state: CardState, number: int, dies: bool) -> Played[CardState]:
    before = state.seats[number]
    if not (excess := too_many(before, state.rules)):
        raise Refused(f"{before.name} can survive those levels. Place them instead.")
    if dies:
        limb = max(state.rules.vital_limbs, key=before.on_limb)
        levels = max(1, LOST - before.on_limb(limb))
        seat = injured(injured(before, True, None, -levels), True, limb, levels)
        text = loss_text(before, seat) or f"{seat.name} dies."
    else:
        seat, text = injured(before, True, None, -excess), f"{before.name} is spared {counted(excess, 'vital level')}."
    return state.with_seat(number, seat), Event("announcement", text, story=text, turning=True)


def _new_character(state: CardState, number: int, name: str | None) -> Played[CardState]:
    old = state.seats[number]
    name = old.name if name is None else STRICT.text("name", name)
    if any(same_name(name, seat.name) for seat in state.seats if seat is not old):
        raise Refused("That name is taken. Give each seat its own.")
    if not old.dead:  # no correction could tell whether this would have happened all the same
        state = with_cards(state, replay=None)
    elif name == old.name:  # what the dead did must not follow the seat to its next name
        state = renamed(state, {name: f"the late {name}"})
    state = withdrawn(carried(state, "effort", old.id), [number])
    sheet = state.seats[number].character if name == old.name else Sheet(name)
    seat = replace(old, character=sheet, injuries=(), dead=False, effort=FULL_EFFORT if state.cards.stack else 0)
    event = told("announcement", f"{name} starts afresh, unhurt" if name == old.name else f"{name} replaces {old.name}")
    return state.with_seat(number, seat), replace(event, story=event.text if state.cards.stack else None)
