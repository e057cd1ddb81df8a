"""What the commands that set up a table do: seats, party, house rules and settings."""

import itertools
from collections.abc import Mapping, Sequence
from typing import assert_never

from msgspec.structs import asdict, replace

from stakelight.base.words import listed, sentences
from stakelight.core import commands as c
from stakelight.core.checks import Checker, same_name
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played, told
from stakelight.core.house import HouseRules, checked_house_rules, rules_lines
from stakelight.core.limits import MAX_SEATS, SMALLEST_TRAY
from stakelight.core.party import checked_character, checked_party
from stakelight.core.seats import player, player_or_foes, with_seat
from stakelight.core.state import Character, Seat, Settings, TableState
from stakelight.games.dice import foes
from stakelight.games.registry import GAMES


def play(state: TableState, command: c.SetupCommand) -> Played:
    match command:
        case c.SwitchGame(game):
            return replace(state, game=game), told("change", f"Switched to the {GAMES[game].TITLE}")
        case c.AddSeat(name):
            return _add_seat(state, name)
        case c.RemoveSeat(seat):
            return _remove_seat(state, seat)
        case c.SetAway(seat, away):
            changed = with_seat(state, seat, replace(player(state, seat), away=away))
            return _followed(state, changed), told(
                "change", f"{state.seats[seat].name} is {'away' if away else 'back'}"
            )
        case c.RenameSeat() | c.SetCharacter():
            return _edit(state, command)
        case c.SetParty():
            return _set_party(state, command)
        case c.ProposeRules(rules):
            checker = Checker()
            rules = checked_house_rules(checker, rules)
            checker.refuse_mistakes()
            return replace(state, proposed=rules), told("change", f"Proposed {_rules_name(rules)}")
        case c.AcceptRules():
            rules = _proposed(state)
            text = sentences(f"The table accepted {_rules_name(rules)}", *rules_lines(rules))
            return _followed(state, replace(state, rules=rules, proposed=None)), Event(
                "announcement", text, "Rules accepted"
            )
        case c.RejectRules():
            text = f"The table rejected {_rules_name(_proposed(state))}."
            return replace(state, proposed=None), Event("announcement", text, "Rules rejected")
        case c.ChangeSettings():
            return _change_settings(state, command)
        case _:
            assert_never(command)


def _followed(before: TableState, after: TableState, moves: Mapping[int, int] | None = None) -> TableState:
    """Let each game follow a change. `moves` maps old seat numbers to new ones, if any seat has moved or left."""
    if moves is None:
        moves = {number: number for number in range(len(before.seats))}
    for game in GAMES.values():
        after = game.follow_set_up(before, after, moves)
    return after


def _check_free(name: str, others: Sequence[Seat]) -> None:
    if any(same_name(name, seat.name) for seat in others):
        raise Refused("That name is taken. Give each seat its own.")


def _add_seat(state: TableState, name: str | None) -> Played:
    if len(state.seats) == MAX_SEATS:
        raise Refused(f"The table seats {MAX_SEATS} at most.")
    if name is None:
        spare = (f"Seat {number}" for number in itertools.count(len(state.seats) + 1))
        name = next(own for own in spare if not any(same_name(own, seat.name) for seat in state.seats))
    checker = Checker()
    name = checker.text("name", name)
    checker.refuse_mistakes()
    _check_free(name, (*state.seats, *state.all_foes))
    after = replace(state, seats=(*state.seats, Seat(Character(name))))
    return _followed(state, after), told("change", f"{name} joins the table")


def _remove_seat(state: TableState, number: int) -> Played:
    leaving = player(state, number)
    if len(state.seats) == 1:
        raise Refused("The table needs one seat.")
    kept = [old for old in range(len(state.seats)) if old != number]
    after = replace(state, seats=tuple(state.seats[old] for old in kept))
    moves = {old: new for new, old in enumerate(kept)}
    return _followed(state, after, moves), told("announcement", f"{leaving.name} leaves the table")


def _edit(state: TableState, command: c.RenameSeat | c.SetCharacter) -> Played:
    seat, checker = player_or_foes(state, command.seat), Checker()
    if isinstance(command, c.RenameSeat):
        character = replace(seat.character, name=checker.text("name", command.name))
        text = f"{seat.name} is now {character.name}"
    else:
        # A pool stays editable around a die that house rules have dropped since it was saved.
        sizes = sorted({*state.rules.dice.sizes, *(sides for pool in seat.character.pools for sides in pool.dice)})
        character = checked_character(checker, "", command.character, sizes)
        text = f"Edited {character.name}"
    checker.refuse_mistakes()
    if not same_name(character.name, seat.name):
        _check_free(character.name, (*state.seats, *state.all_foes))
    return _followed(state, with_seat(state, command.seat, replace(seat, character=character))), told("change", text)


def _set_party(state: TableState, command: c.SetParty) -> Played:
    checker, sizes = Checker(), state.rules.dice.sizes
    party = checked_party(checker, command.characters, sizes)
    state = foes.from_party(state, checker, command.foes, command.more_foes)
    checker.refuse_mistakes()
    seats, moves = [Seat(character) for character in party], {}
    for (new, character), (old, seat) in itertools.product(enumerate(party), enumerate(state.seats)):
        if same_name(character.name, seat.name):
            seats[new], moves[old] = replace(seat, character=character), new
    after = replace(state, seats=tuple(seats))
    return _followed(state, after, moves), told(
        "change", f"The party is {listed([character.name for character in party])}"
    )


def _proposed(state: TableState) -> HouseRules:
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


def _change_settings(state: TableState, command: c.ChangeSettings) -> Played:
    given = {key: value for key, value in asdict(command).items() if value is not None}
    settings = replace(state.settings, **given)
    check_settings(settings)
    changed = [key.replace("_", " ") for key, value in given.items() if value != getattr(state.settings, key)]
    return replace(state, settings=settings), told("change", f"Changed the settings: {listed(changed)}")
