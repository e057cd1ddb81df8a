"""The card game on the strip: the stakes from one end, the dealer's stack from the other, and the seats between."""

from device.panel.status import Colour
from device.panel.strip import AMBER, BLUE, FAINT, WHITE, Lights
from device.table.state import TableState

STAKES, STACK = AMBER, BLUE
OUTCOMES: dict[str, Colour] = {"fail": (255, 0, 0), "success": (0, 80, 0), "critical": WHITE, "push": (60, 60, 0)}


def lights(state: TableState) -> Lights:
    return Lights([STAKES] * state.stakes, _seats(state), [STACK] * state.dealer_stack)


def _seats(state: TableState) -> list[Colour]:
    if not state.draft.marks:
        return []
    marks = (state.draft.mark(number) for number in range(len(state.seats)))
    return [OUTCOMES[mark.outcome] if mark else FAINT for mark in marks]
