"""What /api/state and the event stream say about the table, to each viewer."""

from functools import cache, partial
from typing import Any, get_type_hints

from msgspec import NODEFAULT, Struct
from msgspec.structs import asdict, replace

from stakelight.core import registry, shapes
from stakelight.core.checks import SMALLEST_TRAY
from stakelight.core.entries import HistoryItem
from stakelight.core.game import AnyGame
from stakelight.core.house import proposal_lines, rules_lines, rules_of
from stakelight.core.registry import installed, or_else, readable
from stakelight.core.routes import GM, Viewer
from stakelight.core.set_up import holdings
from stakelight.core.state import Settings
from stakelight.panel.game import camera_job
from stakelight.panel.question import Question
from stakelight.web.ports import BoxPort

FORMAT = 1


class GameTitle(Struct, frozen=True):
    name: str
    title: str


class Worded(Struct, frozen=True):
    """The state's `view`, to which each game adds its page."""

    rules: list[str]
    proposed: list[str] | None
    holdings: list[list[str]]
    throws: bool
    smallest_tray: float = SMALLEST_TRAY


class Snapshot(Struct, frozen=True, kw_only=True):
    """The facts about the table and the box that are no game's. `snapshot_type` adds the rest."""

    format: int = FORMAT
    role: str
    seat: int | None
    phones: list[int]
    game: str
    games: list[GameTitle]
    settings: Settings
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
    looks: int
    simulator: bool


@cache
def snapshot_type() -> type[Snapshot]:
    """A flat game's fields lie at the top, and its page's in `view`. Any other's state and page go by its name."""
    fields: list[shapes.Field] = []
    pages: list[shapes.Field] = []
    for name, game in installed().items():
        if game.flat:
            fields += shapes.widened(shapes.fields_of([game.state], ["settings", "rules"]))
            pages += shapes.fields_of([get_type_hints(game.page)["return"]])
        else:
            fields.append((name, game.state, NODEFAULT))
            pages.append((name, _page_type(game), None))
    seats: Any = tuple[shapes.seat(), ...]  # type: ignore[misc]
    rules, view = shapes.house_rules(), shapes.joined("View", Worded, pages)
    shared = {"seats": seats, "rules": rules, "proposed": rules | None, "view": view}
    fields += [(name, kind, NODEFAULT) for name, kind in shared.items()]
    return shapes.joined("Snapshot", Snapshot, (own for own in fields if own[0] not in Snapshot.__struct_fields__))


def _page_type(game: AnyGame) -> Any:
    """The struct that its `page` says that it gives, for the scripts' types. A game need not say."""
    stated = game.page.__annotations__.get("return")
    return stated if isinstance(stated, type) and issubclass(stated, Struct) else Any


def snapshot(box: BoxPort, viewer: Viewer, *, simulator: bool) -> Snapshot:
    """The one place where the state is made ready to leave the box. Each game first hides what is not for `viewer`."""
    table, state, games = box.table, box.table.state, readable(box.table.state)
    fields: dict[str, object] = {}
    view: dict[str, object] = {}
    shown = {}
    for name, game in installed().items():
        own = shown[game] = registry.shown(game, state, viewer)
        page = or_else(partial(game.page, own), None)
        fields |= asdict(own) if game.flat else {name: own}
        view |= asdict(page) if game.flat and page else {name: page}
    seats = [
        shapes.merged(
            shapes.seat(),
            (own.seats[number] for game, own in shown.items() if game.flat),
            character=shapes.merged(shapes.character(), (own.seats[number].character for own in shown.values())),
        )
        for number in range(len(state.seats))
    ]
    rules, proposed = rules_of(state.rules), rules_of(state.proposed) if state.proposed else None
    view |= {"rules": rules_lines(rules), "proposed": proposed and proposal_lines(rules, proposed)}
    view["holdings"] = [holdings(state, number) for number in range(len(seats))] if viewer == GM else []
    view["throws"] = camera_job(state).reader == "dice"
    undo, question, players = table.next_undo_for(viewer), box.question(), box.players
    if question and viewer != GM:  # its answers may name what only the GM knows
        question = replace(question, text="", answers=())
    shared = Snapshot(
        role=viewer.role,
        seat=next((number for number, seat in enumerate(state.seats) if seat.id == viewer.seat), None),
        phones=[number for number, seat in enumerate(state.seats) if seat.id in players],
        game=registry.in_play(state).name,
        games=[GameTitle(game.name, game.title) for game in games],
        settings=state.settings,
        campaign=box.campaign,
        campaigns=list(box.campaign_names),
        revision=table.revision,
        result_number=box.result_number,
        question=question,
        undo=undo,
        can_undo=undo is not None,
        can_redo=table.can_redo and viewer.role != "player",
        unsaved=table.unsaved,
        notices=table.notices,
        latest=next(iter(table.history(limit=1, viewer=viewer)), None),
        parts=dict(box.parts()),
        looks=len(state.lessons),
        simulator=simulator,
    )
    fields |= asdict(shared) | {"seats": seats, "rules": rules, "proposed": proposed, "view": view}
    return shapes.part_of(fields, snapshot_type())
