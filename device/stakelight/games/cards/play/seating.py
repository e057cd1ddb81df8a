"""A change of seats, sheets or house rules as a step of play. A seat's id tells whose everything is."""

from collections.abc import Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from stakelight.games.cards.play.counts import carried, with_cards, withdrawn
from stakelight.games.cards.rules import FULL_EFFORT, SeatMark
from stakelight.games.cards.sheet import Sheet
from stakelight.games.cards.state import Activity, CardSeat, CardState, Hand, LeftOut, Seated, SetUp, Showdown

OfSeat = TypeVar("OfSeat", SeatMark, Hand, Activity, LeftOut)


def set_up_step(before: CardState, after: CardState) -> SetUp:
    sheets, seats = {seat.id: seat.character for seat in before.seats}, []
    for seat in after.seats:
        old = sheets.get(seat.id, Sheet(""))
        edited = replace(old, name=seat.name) != seat.character
        seats.append(Seated(seat.id, seat.away, old.name, seat.name, seat.character if edited else None))
    return SetUp(tuple(seats), after.rules if after.rules != before.rules else None)


def set_up(state: CardState, step: SetUp) -> CardState:
    """Marks, bets, actions and downtime follow their seats. A newcomer to a game has full effort."""
    places = {own.id: number for number, own in enumerate(step.seats)}
    moves = {number: places[seat.id] for number, seat in enumerate(state.seats) if seat.id in places}
    for number, seat in enumerate(state.seats):
        if number not in moves:
            state = withdrawn(carried(state, "effort", seat.id), [number])
    old = {seat.id: seat for seat in state.seats}
    newcomer = CardSeat(Sheet(""), effort=FULL_EFFORT if state.cards.stack else 0)
    seats = tuple(_seated(old.get(own.id, newcomer), own) for own in step.seats)
    if list(old) != list(places):
        state = _reseated(state, moves)
    state = renamed(state, {old[seat.id].name: seat.name for seat in seats if seat.id in old})
    return replace(state, seats=seats, rules=step.rules or state.rules)


def _seated(seat: CardSeat, now: Seated) -> CardSeat:
    """An edit is not for whoever a correction has brought back to that seat."""
    sheet = replace(now.sheet or seat.character, name=now.name) if seat.name == now.was else seat.character
    return replace(seat, id=now.id, away=now.away, character=sheet)


def _reseated(state: CardState, moves: Mapping[int, int]) -> CardState:
    cards = state.cards
    owed = (replace(own, action=own.action and _action(own.action, moves)) for own in cards.owed)
    return with_cards(
        replace(state, draft=replace(state.draft, marks=_moved(state.draft.marks, moves))),
        bets=_moved(cards.bets, moves),
        left_out=_moved(cards.left_out, moves),
        showdown=cards.showdown and _action(cards.showdown, moves),
        downtime=cards.downtime and replace(cards.downtime, done=_moved(cards.downtime.done, moves)),
        owed=tuple(own for own in owed if own.action is None or own.action.hands),
    )


def _action(action: Showdown, moves: Mapping[int, int]) -> Showdown:
    """Its deal no longer lies in the seats' lanes."""

    def now(seat: int | None) -> int | None:
        return None if seat is None else moves.get(seat)

    hands = tuple(replace(hand, saver=now(hand.saver)) for hand in _moved(action.hands, moves))
    closed = action.closed or bool(action.hands and not hands)
    return replace(action, hands=hands, prevented_by=now(action.prevented_by), deal=None, closed=closed)


def _moved(items: Sequence[OfSeat], moves: Mapping[int, int]) -> tuple[OfSeat, ...]:
    kept = (replace(item, seat=moves[item.seat]) for item in items if item.seat in moves)
    return tuple(sorted(kept, key=lambda item: item.seat))


def renamed(state: CardState, names: Mapping[str, str]) -> CardState:
    """The last result and the lost opportunities name people, and follow them to their new names."""

    def now(who: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(names.get(name, name) for name in who)

    result = state.result
    if result:
        harms = tuple(replace(harm, who=names.get(harm.who, harm.who)) for harm in result.effect.harms)
        result = replace(result, failed=now(result.failed), effect=replace(result.effect, harms=harms))
    return replace(state, result=result, lost=tuple(replace(lost, who=now(lost.who)) for lost in state.lost))
