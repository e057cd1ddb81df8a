"""The games that are installed, found by their entry points."""

import logging
from collections.abc import Callable, Iterator
from functools import cache
from importlib import metadata
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from stakelight.base.errors import StakelightError
from stakelight.base.words import quoted
from stakelight.core.game import AnyGame, BaseGame
from stakelight.core.routes import Viewer
from stakelight.core.state import TableState

GROUP = "stakelight.games"
log = logging.getLogger(__name__)
Shown = TypeVar("Shown")


@cache
def _found() -> tuple[dict[str, AnyGame], list[str]]:
    """The games, ours first, and the names of those that failed to load."""
    games: dict[str, AnyGame] = {}
    failed = []
    points = metadata.entry_points(group=GROUP)
    for point in sorted(points, key=lambda point: (not point.module.startswith("stakelight."), point.name)):
        try:
            games[point.name] = _checked(point.load()(point.name), games)
        except (Exception, SystemExit):
            log.warning("The game %s did not load.", point.name, exc_info=True)
            failed.append(point.name)
    if not games:
        raise StakelightError("No game could be loaded. Install Stakelight again.")
    return games, failed


def _checked(game: object, others: dict[str, AnyGame]) -> AnyGame:
    """Whatever would later break every game's page or party file fails here, and costs only this game."""
    if not (isinstance(game, BaseGame) and game.title):
        raise TypeError("The entry point must name a subclass of stakelight.plugin.Game.")
    fields = (field for other in others.values() if other.flat for field in other.state.__struct_fields__)
    if game.name in (*others, *fields, "name", "format") or not game.name.isidentifier():
        raise ValueError("Its name must be a Python name that is not taken.")
    for other in others.values():
        if set(game.character_type.__struct_fields__) & set(other.character_type.__struct_fields__) != {"name"}:
            raise ValueError(f"A field of its character is also one of {other.name}'s.")
    for model in (game.state, *game.commands):
        msgspec.json.Decoder(model)
    game.page(game.load(TableState()))
    return game


def installed() -> dict[str, AnyGame]:
    return _found()[0]


def games_at(table: TableState) -> list[AnyGame]:
    """The installed games that can read their part of this table, the one in play first."""
    return sorted(readable(table), key=lambda game: game.name != table.game)


def readable(table: TableState) -> list[AnyGame]:
    return [game for game in installed().values() if _reads(game, table)]


def _reads(game: AnyGame, table: TableState) -> bool:
    try:
        game.load(table)
    except (msgspec.MsgspecError, LookupError, TypeError, ValueError):
        return False
    return True


def in_play(table: TableState) -> AnyGame:
    """The first game stands in for one that is missing."""
    game = installed().get(table.game)
    return game if game and _reads(game, table) else games_at(table)[0]


def playing(table: TableState) -> tuple[AnyGame, Any]:
    """The game in play, and the state as it sees it."""
    game = in_play(table)
    return game, game.load(table)


def shown(game: AnyGame, table: TableState, viewer: Viewer) -> Any:
    """The state as a game shows it. One that fails to hide its secrets, or to read its part, shows the seats alone."""
    if _reads(game, table) and (state := or_else(lambda: game.shown(game.load(table), viewer), None)) is not None:
        return state
    return game.load(TableState(seats=tuple(replace(seat, games={}) for seat in table.seats)))


def or_else(work: Callable[[], Shown], spare: Shown) -> Shown:
    """A game's mistake in showing a stored state would recur after every press and restart, and bar the way out."""
    try:
        return work()
    except Exception:
        log.exception("A game could not show its state.")
        return spare


def problems(table: TableState) -> Iterator[str]:
    """What the table should be told about its games."""
    games, failed = _found()
    for name in failed:
        yield f"The game {quoted(name)} did not load. The log says why."
    for name, game in games.items():
        if not _reads(game, table):
            yield f"The game {quoted(name)} can't read its part of this campaign, which is kept. Upgrade that game."
    if table.game not in ("", *games, *failed):
        yield f"The game {quoted(table.game)} is not installed. Its part of this campaign is kept."
