"""What the commands that set up a table do: seats, party, house rules and settings."""

import itertools
from collections.abc import Sequence
from textwrap import shorten

from msgspec import UNSET
from msgspec.structs import asdict, replace

from stakelight.base.words import counted, listed, quoted, sentences
from stakelight.core import commands as c
from stakelight.core import shapes
from stakelight.core.checks import MAX_NOTE, MAX_SEATS, SMALLEST_TRAY, STRICT, Checker, item_at, same_name
from stakelight.core.errors import Malformed, Refused
from stakelight.core.events import Event, Played, told
from stakelight.core.game import AnyGame, plain
from stakelight.core.house import checked_house_rules, rules_lines, rules_of
from stakelight.core.registry import games_at, or_else, readable
from stakelight.core.shapes import part_of
from stakelight.core.state import Character, HouseRules, Plain, Settings, StoredSeat, TableState


def play(state: TableState, command: c.SetupCommand) -> Played[TableState]:
    match command:
        case c.SwitchGame(name):
            games = {game.name: game for game in readable(state)}
            if name not in games:
                raise Malformed(f"There is no game {quoted(name)} here. Use {listed(list(games), 'or')}.")
            return replace(state, game=name), told("change", f"Switched to {games[name].called}")
        case c.AddSeat(name):
            return _add_seat(state, name)
        case c.RemoveSeat(number):
            leaving = item_at(state.seats, number, "seat")
            if len(state.seats) == 1:
                raise Refused("The table needs one seat.")
            after = replace(state, seats=tuple(seat for seat in state.seats if seat is not leaving))
            return _followed(state, after), told(
                "announcement", f"{leaving.name} leaves the table", _gone(state, number)
            )
        case c.SetAway(number, away):
            own = item_at(state.seats, number, "seat")
            after = replace(
                state, seats=tuple(replace(seat, away=away) if seat is own else seat for seat in state.seats)
            )
            return _followed(state, after), told("change", f"{own.name} is {'away' if away else 'back'}")
        case c.RenameSeat() | c.SetCharacter():
            return _edit(state, command)
        case c.SetParty():
            return _set_party(state, command)
        case c.ProposeRules(rules):
            rules = checked_house_rules(STRICT, rules)
            return replace(state, proposed=state.rules | plain(rules)), told("change", f"Proposed {_rules_name(rules)}")
        case c.AcceptRules():
            rules = rules_of(_proposed(state))
            text = sentences(f"The table accepted {_rules_name(rules)}", *rules_lines(rules))
            after = replace(state, rules=state.proposed, proposed=None)
            return _followed(state, after), Event("announcement", text, "Rules accepted")
        case c.RejectRules():
            text = f"The table rejected {_rules_name(rules_of(_proposed(state)))}."
            return replace(state, proposed=None), Event("announcement", text, "Rules rejected")
        case c.ChangeSettings():
            return _change_settings(state, command)
        case c.ForgetLooks():
            return replace(state, lessons={}), told("announcement", f"Forgot {counted(len(state.lessons), 'look')}")


def holdings(state: TableState, number: int) -> list[str]:
    """All that a player's seat has in every game, and not only in the one in play."""

    def held(game: AnyGame) -> list[str]:
        return or_else(lambda: list(game.holdings(game.load(state), number)), [f"their part in {game.called}"])

    return [own for game in games_at(state) for own in held(game)]


def _gone(state: TableState, number: int) -> str:
    lost = holdings(state, number)
    return f"Gone with {state.seats[number].name}: {listed(lost)}" if lost else ""


def _followed(before: TableState, after: TableState) -> TableState:
    """Let each game follow a change."""
    places = {seat.id: number for number, seat in enumerate(after.seats)}
    moves = {number: places[seat.id] for number, seat in enumerate(before.seats) if seat.id in places}
    for game in readable(before):
        after = game.store(after, game.follow_set_up(game.load(before), game.load(after), moves))
    return after


def check_free(state: TableState, name: str) -> None:
    if any(same_name(name, seat.name) for game in readable(state) for seat in game.load(state).everyone.values()):
        raise Refused("That name is taken. Give each seat its own.")


def _add_seat(state: TableState, name: str | None) -> Played[TableState]:
    if len(state.seats) == MAX_SEATS:
        raise Refused(f"The table seats {MAX_SEATS} at most.")
    if name is None:
        spare = (f"Seat {number}" for number in itertools.count(len(state.seats) + 1))
        name = next(own for own in spare if not any(same_name(own, seat.name) for seat in state.seats))
    name = STRICT.text("name", name)
    check_free(state, name)
    after = replace(state, seats=(*state.seats, StoredSeat(state.last_id + 1, name)), last_id=state.last_id + 1)
    return _followed(state, after), told("change", f"{name} joins the table")


def _games_with(state: TableState, number: int) -> list[AnyGame]:
    """Every game for a player's seat, and for any other the first whose own it is."""
    games = [game for game in games_at(state) if number in game.load(state).everyone]
    if not games:
        raise Refused("No such seat.")
    return games if number < MAX_SEATS else games[:1]


def _with_character(state: TableState, number: int, character: Character, name_only: bool = False) -> TableState:
    for game in _games_with(state, number):
        own = game.load(state)
        seat = own.seat(number)
        new = replace(seat.character, name=character.name) if name_only else part_of(character, game.character_type)
        state = game.store(state, own.with_seat(number, replace(seat, character=new)))
    return state


def _changes(before: TableState, was: int, after: TableState, now: int) -> list[str]:
    """What differs in a character who had one seat's number and has another, in every game's words."""
    return [
        change
        for game in _games_with(before, was)
        for change in game.party.changes(game.load(before).seat(was).character, game.load(after).seat(now).character)
    ]


def _replaced(before: TableState, number: int, after: TableState) -> str:
    """What a new party has done to a seat, if that had anything to lose."""
    seat = before.seats[number]
    now = next((now for now, own in enumerate(after.seats) if own.id == seat.id), None)
    if now is None:
        return _gone(before, number)
    changes = _changes(before, number, after, now) if holdings(before, number) else []
    return shorten(f"Changed for {seat.name}: {listed(changes)}", MAX_NOTE, placeholder=" and more") if changes else ""


def _edit(state: TableState, command: c.RenameSeat | c.SetCharacter) -> Played[TableState]:
    was = _games_with(state, command.seat)[0].load(state).seat(command.seat).name
    if isinstance(command, c.RenameSeat):
        character = Character(STRICT.text("name", command.name))
        text = f"{was} is now {character.name}"
    else:
        character = checked_character(state, STRICT, "", command.character, command.seat)
        text = f"Edited {character.name}"
    if not same_name(character.name, was):
        check_free(state, character.name)
    after = _with_character(state, command.seat, character, name_only=isinstance(command, c.RenameSeat))
    changes = _changes(state, command.seat, after, command.seat)
    event = told("change", text, f"Changed {listed(changes)}" if changes else "")
    return _followed(state, after), replace(event, private=command.seat >= MAX_SEATS)


def _set_party(state: TableState, command: c.SetParty) -> Played[TableState]:
    party = checked_party(state, STRICT, command.characters)
    own = {
        game: game.party.with_extras(game.load(state), STRICT, part_of(command, game.party.extras))
        for game in readable(state)
    }
    for game, changed in own.items():
        state = game.store(state, changed)
    seats, last_id = [], state.last_id
    for character in party:
        kept = next((seat for seat in state.seats if same_name(character.name, seat.name)), None)
        last_id += kept is None
        seats.append(kept or StoredSeat(last_id, character.name))
    after = replace(state, seats=tuple(seats), last_id=last_id)
    for number, character in enumerate(party):
        after = _with_character(after, number, character)
    for game in own:
        for taken in (seat.name for number, seat in game.load(after).everyone.items() if number >= MAX_SEATS):
            if any(same_name(taken, character.name) for character in party):
                raise Refused(
                    f"{quoted(taken)} is also one of the GM's seats in {game.called}. Give each its own name."
                )
    gone = (_replaced(state, number, after) for number in range(len(state.seats)))
    return _followed(state, after), told("change", f"The party is {listed([own.name for own in party])}", *gone)


def _proposed(state: TableState) -> Plain:
    if state.proposed is None:
        raise Refused("No house rules are proposed.")
    return state.proposed


def _rules_name(rules: HouseRules) -> str:
    if not rules_lines(rules):
        return "the default rules"
    return f"the house rules \u201c{rules.name}\u201d" if rules.name else "house rules"


def check_settings(settings: Settings) -> None:
    left, top, right, bottom = settings.tray_area
    narrowest = round(min(right - left, bottom - top), 6)  # in floating point, 0.25 - 0.2 is under 0.05
    if not all(0 <= edge <= 1 for edge in settings.tray_area) or narrowest < SMALLEST_TRAY:
        raise Refused(
            f"That tray area won't do. Give left, top, right and bottom from 0 to 1, {SMALLEST_TRAY} or more apart."
        )
    if settings.tray_rotation not in (0, 90, 180, 270):
        raise Refused("Rotation is 0, 90, 180 or 270.")
    if not 1 <= settings.brightness <= 100:
        raise Refused("Brightness is 1 to 100.")


def _change_settings(state: TableState, command: c.ChangeSettings) -> Played[TableState]:
    given = {key: value for key, value in asdict(command).items() if value is not None}
    settings = replace(state.settings, **given)
    check_settings(settings)
    changed = [key.replace("_", " ") for key, value in given.items() if value != getattr(state.settings, key)]
    return replace(state, settings=settings), told("change", f"Changed the settings: {listed(changed)}")


def _filled(table: TableState, sent: Character, seat: int | None) -> Character:
    """What was left out stays as the seat has it. With no `seat`, that is the player of the same name, if any."""
    if seat is None:
        seat = next((number for number, own in enumerate(table.seats) if same_name(own.name, sent.name)), -1)
    old = (own.character for game in readable(table) if (own := game.load(table).everyone.get(seat)))
    given = {name: value for name, value in asdict(sent).items() if value is not UNSET}
    return shapes.merged(shapes.character(), old, **given)


def checked_character(
    table: TableState, checker: Checker, prefix: str, character: Character, seat: int | None = None
) -> Character:
    """`seat` is the number of the one that it is an edit of."""
    character = _filled(table, character, seat)
    name, parts = checker.text(f"{prefix}name", character.name), []
    for game in readable(table):
        state, own = game.load(table), replace(shapes.part_of(character, game.character_type), name=name)
        old = state.everyone.get(seat)
        parts.append(game.party.checked(state, checker, prefix, own, old and old.character))
    return shapes.merged(shapes.character(), parts)


def checked_party(table: TableState, checker: Checker, characters: Sequence[Character]) -> tuple[Character, ...]:
    seated = checker.some("characters", characters, 1, MAX_SEATS)
    party = tuple(checked_character(table, checker, f"{key}.", character) for key, character in seated)
    checker.distinct("characters.name", [character.name for character in party])
    return party
