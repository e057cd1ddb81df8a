"""The strip: the counter from one end, and the last roll's fortune in the middle."""

from stakelight.games.open.state import OpenState
from stakelight.plugin import AMBER, BLUE, Lights, Paint

_GOLD, _WHITE, _RED, _GREEN, _DARK = (255, 190, 0), (255, 255, 255), (200, 0, 0), (0, 160, 30), (0, 0, 0)
_EMPTY = Paint((14, 14, 14), (14, 14, 14))
# They differ in length and pattern too, for players who can't tell red from green.
NATURAL_20 = [_GOLD, _WHITE] * 5 + [_GOLD]
NATURAL_1 = [_RED, _DARK] * 4 + [_RED]
SUCCESS = [_GREEN] * 5
FAILURE = [_RED]
_MOST_SHOWN_EMPTY = 12


def lights(state: OpenState) -> Lights:
    """Each die that is still wanted is a blue chip at the far end."""
    counter, roll = state.counter, state.roll if state.last == "roll" and not state.up else None
    empty = counter.size - counter.value if 0 < counter.size <= _MOST_SHOWN_EMPTY else 0
    chips = [AMBER] * counter.value + [_EMPTY] * empty
    if roll is None or not roll.finished:
        return Lights(chips, [], [BLUE] * len(roll.wanted if roll else ()))
    verdict = {True: SUCCESS, False: FAILURE, None: []}[roll.outcome.success]
    middle = NATURAL_20 if roll.natural == 20 else NATURAL_1 if roll.natural else verdict
    return Lights(chips, middle, [], also=middle and (roll.number, middle))
