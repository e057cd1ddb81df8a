"""What /api/state and the event stream say about the table."""

from typing import get_args

import msgspec

from device.rules.cards import SUITS, ListNumber
from device.rules.spending import NEEDS_LOCATION, NEEDS_NO_ROLL, OPTIONS, expiring
from device.table import describe, draft
from device.table.state import TableState
from device.web.narration import card_prompt, roll_prompt
from device.web.ports import Box

FORMAT = 1


def snapshot(box: Box, *, simulator: bool) -> dict[str, object]:
    """The table's own fields, and beside them the facts about the box."""
    table = box.table
    return {
        "format": FORMAT,
        "campaign": box.campaign,
        "campaigns": list(box.campaigns()),
        "revision": table.revision,
        **msgspec.structs.asdict(table.state),
        "can_undo": table.can_undo,
        "can_redo": table.can_redo,
        "unsaved": table.unsaved,
        "notices": table.notices,
        "latest": next(iter(table.history(limit=1)), None),
        "parts": dict(box.parts()),
        "simulator": simulator,
        "view": _view(table.state),
    }


def _view(state: TableState) -> dict[str, object]:
    """What follows from the state by the rules, so that no page has its own copy of them."""
    result, roll, preview = state.result, state.roll, draft.preview(state)
    cards = state.rules.cards
    entries = [*(cards.entry(number, suit) for number in get_args(ListNumber) for suit in SUITS), *cards.extras]
    return {
        "due": draft.due(state),
        "preview": preview and {"name": preview.effect.name, "lines": describe.effect_lines(preview.effect)},
        "result": result and {"lines": describe.effect_lines(result.effect), "prompt": card_prompt(result)},
        "roll": roll and {"hit": describe.hit_text(roll.hit), "prompt": roll_prompt(roll), "successes": roll.successes},
        "suits": draft.suits_remaining(state),
        "entries": [{"name": e.name, "list": e.list, "suit": e.suit, "text": describe.entry_text(e)} for e in entries],
        "options": {
            "boon": OPTIONS["boon"],
            "complication": OPTIONS["complication"],
            "no_roll": NEEDS_NO_ROLL,
            "located": NEEDS_LOCATION,
        },
        "places": state.rules.dice.places,
        "expiring": {seat.name: expiring(seat.held, state.round) for seat in (*state.seats, state.foes) if seat.held},
        "rules": describe.rules_lines(state.rules),
        "proposed": state.proposed and describe.rules_lines(state.proposed),
    }
