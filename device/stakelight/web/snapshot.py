"""What /api/state and the event stream say about the table."""

from msgspec.structs import asdict

from stakelight.core.entries import HistoryItem
from stakelight.core.house import proposal_lines, rules_lines
from stakelight.core.limits import SMALLEST_TRAY
from stakelight.core.state import TableState
from stakelight.games.registry import GAMES
from stakelight.panel.question import Question
from stakelight.web.ports import BoxPort

FORMAT = 1


class Snapshot(TableState, frozen=True, kw_only=True):
    """The table's own fields, and beside them the facts about the box. `view` holds the fields of each game's page."""

    format: int = FORMAT
    campaign: str
    campaigns: list[str]
    revision: int
    result_number: int
    question: Question | None
    undo: str | None
    can_undo: bool
    can_redo: bool
    unsaved: bool
    notices: tuple[str, ...]
    latest: HistoryItem | None
    parts: dict[str, bool]
    simulator: bool
    view: dict[str, object]


def snapshot(box: BoxPort, *, simulator: bool) -> Snapshot:
    table, state = box.table, box.table.state
    view = {name: value for game in GAMES.values() for name, value in asdict(game.page(state)).items()}
    view |= {
        "rules": rules_lines(state.rules),
        "proposed": state.proposed and proposal_lines(state.rules, state.proposed),
        "smallest_tray": SMALLEST_TRAY,
    }
    undo = table.next_undo
    return Snapshot(
        **asdict(state),
        campaign=box.campaign,
        campaigns=list(box.campaigns()),
        revision=table.revision,
        result_number=box.result_number,
        question=box.question(),
        undo=undo,
        can_undo=undo is not None,
        can_redo=table.can_redo,
        unsaved=table.unsaved,
        notices=table.notices,
        latest=next(iter(table.history(limit=1)), None),
        parts=dict(box.parts()),
        simulator=simulator,
        view=view,
    )
