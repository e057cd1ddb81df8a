"""Carries out the open game's commands, and says which of them are a seat's own."""

from random import Random

from stakelight.games.open import commands as c
from stakelight.games.open import dealing, party, throwing
from stakelight.games.open.state import MAX_COUNTER, TABLE, Counter, OpenState
from stakelight.games.open.wording import counter_text
from stakelight.plugin import STRICT, Event, NewScene, Played, Refused, replace, set_waiting, told


def play(state: OpenState, command: c.OpenCommand, source: Random) -> Played[OpenState]:
    if isinstance(command, c.RollCommand):
        return throwing.play(state, command, source)
    if isinstance(command, c.DeckCommand):
        return dealing.play(state, command, source)
    match command:
        case c.SaveRoll() | c.DeleteRoll():
            return party.edit(state, command)
        case c.MoveCounter(by):
            return _move_counter(state, by)
        case c.SetCounter():
            return _set_counter(state, command)
        case c.SetTray():
            return _set_tray(state, command)
        case NewScene():
            after = replace(state, up=None, order=None, last="" if state.last == "order" else state.last)
            return replace(after, numbered=state.numbered + 1), told("moved on", "New scene")
    return set_waiting(state, command)


def seat_for(state: OpenState, command: c.OpenCommand) -> int | None:
    """A player may finish their own roll, and not change one that has had its result."""
    seat, roll, order = None, state.roll, state.order
    match command:
        case c.ReadyRoll(None):
            seat = state.number_of(state.up.seat_id) if state.up else None
        case c.ReadyRoll() | c.MakeRoll() | c.SaveRoll() | c.DeleteRoll():
            seat = command.seat
        case c.PickRoll() | c.RollRest() if roll and not roll.finished:
            seat = state.number_of(roll.seat_id)
        case c.NextTurn() if order:
            seat = state.number_of(order.turns[order.turn].seat_id)
    return None if seat == TABLE else seat


def _move_counter(state: OpenState, by: int) -> Played[OpenState]:
    old = state.counter
    counter = replace(old, value=min(max(old.value + by, 0), old.size or MAX_COUNTER))
    if by and counter == old:
        raise Refused(f"{old.name} is {'full' if by > 0 else 'at 0'}.")
    full = counter.value == counter.size > 0
    event = told("result" if full else "announcement", counter_text(counter), f"{counter.name} is full" * full)
    return replace(state, counter=counter, numbered=state.numbered + full), replace(event, topic=_counter_topic(state))


def _counter_topic(state: OpenState) -> int:
    """The recap tells a run of moves as one. Whatever is numbered ends the run: a roll, a scene or a full counter."""
    return -1 - state.numbered


def _set_counter(state: OpenState, command: c.SetCounter) -> Played[OpenState]:
    old = state.counter
    size = STRICT.number("size", old.size if command.size is None else command.size, 0, MAX_COUNTER)
    most = size or MAX_COUNTER
    value = STRICT.number("value", min(old.value, most) if command.value is None else command.value, 0, most)
    counter = Counter(STRICT.text("name", old.name if command.name is None else command.name), value, size)
    event = told("announcement", counter_text(counter))
    return replace(state, counter=counter), replace(event, topic=_counter_topic(state))


def _set_tray(state: OpenState, command: c.SetTray) -> Played[OpenState]:
    said = []
    if command.reads:
        state = replace(state, reads=command.reads, up=None)
        said.append(f"The camera reads {command.reads}")
    if command.jokers is not None:
        out = sum(not drawn.card.suit for drawn in state.deck.drawn)
        jokers = STRICT.number("jokers", command.jokers, out, dealing.MAX_JOKERS)
        state = replace(state, deck=replace(state.deck, jokers=jokers))
        said.append(f"The deck has {52 + jokers} cards")
    if command.low_first is not None:
        state = replace(state, low_first=command.low_first)
        said.append(f"{'Low' if command.low_first else 'High'} cards go first")
    return state, told("announcement", *said) if said else Event("change", "")
