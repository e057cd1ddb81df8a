"""The open game's sentences."""

from collections.abc import Iterator

from stakelight.base.words import counted, listed, sentences
from stakelight.games.open.rolls.rolling import faces_text, kinds_text, total_text
from stakelight.games.open.state import TABLE, Counter, OpenRoll, OpenState, Order, PlainCard
from stakelight.plugin import Deed


def roll_title(roll: OpenRoll) -> str:
    return roll.named.called if roll.named else kinds_text(die.sides for die in roll.thrown)


def verdict_text(roll: OpenRoll) -> str:
    if not roll.finished or roll.outcome.success is None:
        return ""
    return f"{'Success' if roll.outcome.success else 'Failure'}, needing {roll.target}"


def roll_text(state: OpenState, roll: OpenRoll) -> str:
    named, faces = roll.named, faces_text(roll.outcome.dice)
    what = f"rolled {roll_title(roll)}" if named else f"threw {roll_title(roll)}"
    told = f"{state.name_of(roll.seat_id)} {what}{f' ({named.dice})' if named and named.name else ''}: {faces}"
    if roll.choices:
        return sentences(told, f"Is that {listed([choice.called for choice in roll.choices], 'or')}?")
    if roll.wanted:
        return sentences(f"{told} so far", f"Throw {kinds_text(roll.wanted)}")
    total = total_text(roll.outcome.total, roll.counts)
    natural = f"Natural {roll.natural}{'!' * (roll.natural == 20)}" if roll.natural else ""
    return sentences(told + f" = {total}" * (total != faces), verdict_text(roll), natural, source_text(roll))


def source_text(roll: OpenRoll) -> str:
    """Where the faces came from, unless the camera saw them."""
    if roll.by_box:
        return "Rolled by the box" if roll.by_box == len(roll.thrown) else f"The box rolled the last {roll.by_box}"
    return "" if roll.seen else "Typed in"


def deeds(state: OpenState, roll: OpenRoll) -> tuple[Deed, ...]:
    """What the recap adds up for the player."""
    if not roll.finished or state.number_of(roll.seat_id) == TABLE:
        return ()
    who, natural = state.name_of(roll.seat_id), f"natural {roll.natural}"
    return Deed(who, "roll", "rolls"), *[Deed(who, natural, f"{natural}s")] * bool(roll.natural)


def holdings(state: OpenState, number: int) -> list[str]:
    seat = state.seat(number)
    counts = {"named roll": len(seat.character.rolls), "counted face": sum(map(sum, seat.faces.values()))}
    return [counted(count, noun) for noun, count in counts.items() if count]


def card_text(card: PlainCard) -> str:
    ranks = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}
    return f"the {ranks.get(card.rank, card.rank)} of {card.suit}" if card.suit else "a joker"


def order_text(state: OpenState, order: Order) -> str:
    turns = (f"{state.name_of(turn.seat_id)} ({card_text(turn.card).removeprefix('the ')})" for turn in order.turns)
    return f"Order of turns: {', '.join(turns)}"


def counter_text(counter: Counter) -> str:
    return f"{counter.name}: {counter.value}" + f" of {counter.size}" * bool(counter.size)


def standing(state: OpenState, playing: bool) -> Iterator[str]:
    if state.counter != Counter():
        yield f"{counter_text(state.counter)}."
    if playing and state.deck.drawn:
        yield f"{counted(state.deck.left, 'card')} left in the deck."
    if playing and state.order:
        yield f"{order_text(state, state.order)}."
    for roll in filter(None, (*state.aside, state.roll)):
        if not roll.finished:
            yield f"Unfinished: {roll_text(state, roll)}"
