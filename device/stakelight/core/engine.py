"""One command applied to one state, with no memory and no I/O; and whether play could have reached a state."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from stakelight.base.words import RuleError
from stakelight.core import set_up
from stakelight.core.checks import MAX_SEATS, STRICT, same_name
from stakelight.core.commands import Command, RenameSeat, SetCharacter, SetupCommand
from stakelight.core.errors import Refused
from stakelight.core.events import Played
from stakelight.core.game import AnyGame, plain
from stakelight.core.house import checked_house_rules, rules_of
from stakelight.core.registry import games_at, in_play, installed, readable
from stakelight.core.state import TableState
from stakelight.core.teaching import check_lessons


def game_for(table: TableState, command: Command) -> AnyGame:
    """The game that carries out a command that is not the core's own. Raises Refused."""
    if type(command) in (playing := in_play(table)).commands:
        return playing
    for game in games_at(table):
        if type(command) in game.commands:
            if not command.any_time:
                raise Refused(f"That is for {game.called}. Switch game first.")
            return game
    raise Refused("That is for a game that can't be played here.")


def seat_for(table: TableState, command: Command) -> int | None:
    """The id of the seat whose player may send a command. None makes it the GM's alone."""
    if isinstance(command, RenameSeat | SetCharacter):
        number: int | None = command.seat
    else:
        game = next((game for game in games_at(table) if type(command) in game.commands), None)
        number = game.seat_for(game.load(table), command) if game else None
    return table.seats[number].id if number is not None and 0 <= number < len(table.seats) else None


def step(table: TableState, command: Command, source: Random) -> Played[TableState]:
    """The state after a command, and what happened. Undo and redo need a history, so they are the Table's."""
    try:
        if isinstance(command, SetupCommand):
            return set_up.play(table, command)
        game = game_for(table, command)
        state, event = game.play(game.load(table), command, source)
    except RuleError as error:
        raise Refused(str(error)) from None
    after = game.store(table, state)
    for old, new in zip(table.seats, after.seats, strict=True):
        if old.name != new.name and not same_name(old.name, new.name):
            set_up.check_free(table, new.name)
    if after == table:
        return table, event
    return after if after.game == (name := in_play(table).name) else replace(after, game=name), event


def check_state(table: TableState, games: Sequence[AnyGame] = ()) -> None:
    """Raise Refused if the state breaks a limit or refers to something that is not there, in these games or in any."""
    STRICT.text("game", table.game, optional=True)
    STRICT.number("last_id", table.last_id, 0, 2**31)
    STRICT.distinct("seats.id", [str(seat.id) for seat in table.seats[:MAX_SEATS]])
    STRICT.distinct("seats.name", STRICT.texts("seats", [seat.name for seat in table.seats], 1, MAX_SEATS))
    for rules in filter(None, (table.rules, table.proposed)):
        checked_house_rules(STRICT, rules_of(rules))
    check_lessons(STRICT, table.lessons)
    set_up.check_settings(table.settings)
    for game in games or installed().values():
        if game not in readable(table):
            raise Refused(f"The part of {game.called} can't be read.")
        state = game.load(table)
        for number, seat in enumerate(state.seats, 1):
            game.party.checked(state, STRICT, f"characters[{number}].", seat.character, seat.character)
        for part in game.faults(state):
            raise Refused(f"The table's {part} can't be right.")


def normalised(table: TableState) -> TableState:
    """Written as today's games would write it, so that two states that mean the same are equal."""
    for game in readable(table):
        table = game.store(table, game.load(table), whole=True)
    rules, proposed = (own if own is None else own | plain(rules_of(own)) for own in (table.rules, table.proposed))
    return replace(table, rules=rules, proposed=proposed)
