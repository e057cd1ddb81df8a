"""What the commands that set up a table do: seats, party, house rules and settings."""

import itertools
from collections.abc import Mapping, Sequence
from typing import assert_never

from msgspec.structs import asdict, replace

from device.rules.dice import format_pool
from device.rules.house import HouseRules
from device.rules.words import listed
from device.table import commands as c
from device.table.card_play import with_draft
from device.table.checks import Checker, item_at, same_name
from device.table.describe import rules_lines, sentences
from device.table.errors import Refused
from device.table.seats import player, player_or_foes, with_seat
from device.table.state import FOES, MAX_POOLS, MAX_SEATS, Character, Draft, Seat, Settings, TableState

_SMALLEST_TRAY = 0.05


def play(state: TableState, command: c.SetupCommand) -> tuple[TableState, str]:
    match command:
        case c.SwitchGame(game):
            return replace(state, game=game), f"Switched to the {'card' if game == 'cards' else 'dice'} game."
        case c.AddSeat(name):
            return _add_seat(state, name)
        case c.RemoveSeat(seat):
            return _remove_seat(state, seat)
        case c.SetAway(seat, away):
            state = with_seat(state, seat, replace(player(state, seat), away=away))
            marks = tuple(mark for mark in state.draft.marks if not (away and mark.seat == seat))
            text = f"{state.seats[seat].name} is {'away' if away else 'back'}."
            return with_draft(state, replace(state.draft, marks=marks)), text
        case c.RenameSeat() | c.SetTexture() | c.SavePool() | c.DeletePool() | c.SetCharacter():
            return _edit(state, command)
        case c.SetParty():
            return _set_party(state, command)
        case c.ProposeRules(rules):
            checker = Checker()
            rules = checker.house_rules(rules)
            checker.refuse_mistakes()
            return replace(state, proposed=rules), f"Proposed {_rules_name(rules)}."
        case c.AcceptRules():
            return _accept_rules(state)
        case c.RejectRules():
            return replace(state, proposed=None), f"The table rejected {_rules_name(_proposed(state))}."
        case c.ChangeSettings():
            return _change_settings(state, command)
        case _:
            assert_never(command)


def _check_free(name: str, others: Sequence[Seat]) -> None:
    if any(same_name(name, seat.name) for seat in others):
        raise Refused("That name is taken. Give each seat its own.")


def _add_seat(state: TableState, name: str | None) -> tuple[TableState, str]:
    if len(state.seats) == MAX_SEATS:
        raise Refused(f"The table seats {MAX_SEATS} at most.")
    if name is None:
        spare = (f"Seat {number}" for number in itertools.count(len(state.seats) + 1))
        name = next(own for own in spare if not any(same_name(own, seat.name) for seat in state.seats))
    checker = Checker()
    name = checker.text("name", name)
    checker.refuse_mistakes()
    _check_free(name, state.seats)
    return replace(state, seats=(*state.seats, Seat(Character(name)))), f"{name} joins the table."


def _remove_seat(state: TableState, number: int) -> tuple[TableState, str]:
    leaving = player(state, number)
    if len(state.seats) == 1:
        raise Refused("The table needs one seat.")
    kept = [old for old in range(len(state.seats)) if old != number]
    seats = [state.seats[old] for old in kept]
    return _reseat(state, seats, {old: new for new, old in enumerate(kept)}), f"{leaving.name} leaves the table."


def _reseat(state: TableState, seats: Sequence[Seat], moves: Mapping[int, int]) -> TableState:
    """Marks and the roll follow their seats from old numbers to new, and leave with those who leave."""
    marks = [replace(mark, seat=moves[mark.seat]) for mark in state.draft.marks if mark.seat in moves]
    roll = state.roll
    if roll and roll.seat != FOES:
        roll = replace(roll, seat=moves[roll.seat]) if roll.seat in moves else None
    draft = replace(state.draft, marks=tuple(sorted(marks, key=lambda mark: mark.seat)))
    return with_draft(replace(state, seats=tuple(seats), roll=roll), draft)


def _edit(
    state: TableState, command: c.RenameSeat | c.SetTexture | c.SavePool | c.DeletePool | c.SetCharacter
) -> tuple[TableState, str]:
    seat, checker, sizes = player_or_foes(state, command.seat), Checker(), state.rules.dice.sizes
    character, pools = seat.character, list(seat.character.pools)
    match command:
        case c.RenameSeat():
            character = replace(character, name=checker.text("name", command.name))
            text = f"{seat.name} is now {character.name}"
        case c.SetTexture():
            character, text = replace(character, texture=command.texture), f"{seat.name} is {command.texture}"
        case c.SavePool():
            pool = checker.pool("", command.pool, sizes)
            checker.refuse_mistakes()
            index = len(pools) if command.index is None else command.index
            if index == len(pools) == MAX_POOLS:
                raise Refused(f"{MAX_POOLS} pools at most. Save over one, or delete one first.")
            if index != len(pools):
                item_at(pools, index, "pool")
            pools[index : index + 1] = [pool]
            character, text = replace(character, pools=tuple(pools)), f"{seat.name} saves {format_pool(pool.dice)}"
        case c.DeletePool():
            text = f"{seat.name} deletes the pool {item_at(pools, command.index, 'pool').name}"
            del pools[command.index]
            character = replace(character, pools=tuple(pools))
        case c.SetCharacter():
            character = checker.character("", command.character, sizes)
            text = f"Edited {character.name}"
    checker.refuse_mistakes()
    if command.seat != FOES:
        _check_free(character.name, [other for number, other in enumerate(state.seats) if number != command.seat])
    if state.open_roll and state.open_roll.seat == command.seat:
        state = replace(state, roll=replace(state.open_roll, who=character.name))
    return with_seat(state, command.seat, replace(seat, character=character)), sentences(text)


def _set_party(state: TableState, command: c.SetParty) -> tuple[TableState, str]:
    checker, sizes = Checker(), state.rules.dice.sizes
    party = checker.party(command.characters, sizes)
    foes = checker.character("foes.", command.foes, sizes) if command.foes else state.foes.character
    checker.refuse_mistakes()
    seats, moves = [Seat(character) for character in party], {}
    for (new, character), (old, seat) in itertools.product(enumerate(party), enumerate(state.seats)):
        if same_name(character.name, seat.name):
            seats[new], moves[old] = replace(seat, character=character), new
    state = replace(_reseat(state, seats, moves), foes=replace(state.foes, character=foes))
    return state, sentences(f"The party is {listed([character.name for character in party])}")


def _proposed(state: TableState) -> HouseRules:
    if state.proposed is None:
        raise Refused("No house rules are proposed.")
    return state.proposed


def _rules_name(rules: HouseRules) -> str:
    if not rules_lines(rules):
        return "the default rules"
    return f"the house rules \u201c{rules.name}\u201d" if rules.name else "house rules"


def _accept_rules(state: TableState) -> tuple[TableState, str]:
    rules, draft = _proposed(state), state.draft
    if draft.card and draft.card.extra and draft.card.extra not in [entry.name for entry in rules.cards.extras]:
        draft = Draft(draft.marks, passed=draft.passed)
    unplayed = state.round == 1 and state.roll is None and state.initiative == state.rules.dice.first_initiative
    initiative = rules.dice.first_initiative if unplayed else state.initiative
    accepted = replace(state, rules=rules, proposed=None, draft=draft, initiative=initiative)
    return accepted, sentences(f"The table accepted {_rules_name(rules)}", *rules_lines(rules))


def check_settings(settings: Settings) -> None:
    left, top, right, bottom = settings.tray_area
    if not all(0 <= edge <= 1 for edge in settings.tray_area) or min(right - left, bottom - top) < _SMALLEST_TRAY:
        raise Refused("That tray area won't do. Give left, top, right and bottom from 0 to 1, at least 0.05 apart.")
    if settings.tray_rotation not in (0, 90, 180, 270):
        raise Refused("Rotation is 0, 90, 180 or 270.")
    if not 1 <= settings.brightness <= 100:
        raise Refused("Brightness is 1 to 100.")


def _change_settings(state: TableState, command: c.ChangeSettings) -> tuple[TableState, str]:
    given = {key: value for key, value in asdict(command).items() if value is not None}
    settings = replace(state.settings, **given)
    check_settings(settings)
    changed = [key.replace("_", " ") for key, value in given.items() if value != getattr(state.settings, key)]
    return replace(state, settings=settings), f"Changed the settings: {listed(changed)}."
