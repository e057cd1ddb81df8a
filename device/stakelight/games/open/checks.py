"""Whether play could have reached a state. An imported campaign may hold anything."""

from collections.abc import Iterator

from stakelight.base.words import RuleError
from stakelight.games.open.dealing import MAX_AT_ONCE, MAX_JOKERS
from stakelight.games.open.fitting import worked_out
from stakelight.games.open.party import checked_rolls
from stakelight.games.open.rolls.formula import MAX_FACES
from stakelight.games.open.state import MAX_COUNTER, MAX_ROLLS, OpenRoll, OpenState
from stakelight.plugin import KINDS, MAX_SEATS, STRICT, replace


def faults(state: OpenState) -> Iterator[str]:
    deck, order, counter = state.deck, state.order, state.counter
    checked_rolls(STRICT, "rolls", state.table.character.rolls)
    if state.up and (meant := state.up.roll):
        checked_rolls(STRICT, "up", [replace(meant, name=meant.name or "typed")])
    STRICT.text("counter", counter.name)
    STRICT.text("table", state.table.name)
    sizes = {str(sides): 10 if sides == 100 else sides for sides in KINDS}
    tallies = [tally for seat in state.everyone.values() for tally in seat.faces.items()]
    sound = {
        "rolls": len(state.aside) <= MAX_SEATS + 1 and all(map(_roll_sound, filter(None, (state.roll, *state.aside)))),
        "faces": all(len(own) == sizes.get(sides) and 0 <= min(own) <= max(own) < 2**31 for sides, own in tallies),
        "deck": 0 <= deck.jokers <= MAX_JOKERS and deck.left >= 0 and 0 <= deck.dealt <= len(deck.drawn),
        "order of turns": order is None or 0 <= order.turn < len(order.turns) <= 54,
        "lanes": len(state.lanes) <= MAX_SEATS + 1 and all(len(lane) <= MAX_AT_ONCE for lane in state.lanes),
        "counter": 0 <= counter.value <= (counter.size or MAX_COUNTER) <= MAX_COUNTER,
        "count of rolls": 0 <= state.numbered < 2**31,
    }
    return (part for part, fine in sound.items() if not fine)


def _roll_sound(roll: OpenRoll) -> bool:
    if not (0 <= roll.by_box <= len(roll.thrown) <= MAX_FACES and roll.outcome.dice and len(roll.choices) <= MAX_ROLLS):
        return False
    try:
        for named in (roll.named, *roll.choices):
            worked_out(roll, named)
    except RuleError:
        return False
    return len(roll.outcome.dice) == len(roll.thrown) and len(roll.wanted) <= MAX_FACES
