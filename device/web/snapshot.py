"""What /api/state and the event stream say about the table."""

from msgspec.structs import asdict

from device.games.registry import GAMES
from device.table.entries import HistoryItem
from device.table.house import rules_lines
from device.table.state import TableState
from device.web.ports import Box

FORMAT = 1


class Snapshot(TableState, frozen=True, kw_only=True):
    """The table's own fields, and beside them the facts about the box. `view` holds the fields of each game's page."""

    format: int = FORMAT
    campaign: str
    campaigns: list[str]
    revision: int
    can_undo: bool
    can_redo: bool
    unsaved: bool
    notices: tuple[str, ...]
    latest: HistoryItem | None
    parts: dict[str, bool]
    simulator: bool
    view: dict[str, object]


def snapshot(box: Box, *, simulator: bool) -> Snapshot:
    table, state = box.table, box.table.state
    view = {name: value for game in GAMES.values() for name, value in asdict(game.page(state)).items()}
    return Snapshot(
        **asdict(state),
        campaign=box.campaign,
        campaigns=list(box.campaigns()),
        revision=table.revision,
        can_undo=table.can_undo,
        can_redo=table.can_redo,
        unsaved=table.unsaved,
        notices=table.notices,
        latest=next(iter(table.history(limit=1)), None),
        parts=dict(box.parts()),
        simulator=simulator,
        view=view | {"rules": rules_lines(state.rules), "proposed": state.proposed and rules_lines(state.proposed)},
    )
