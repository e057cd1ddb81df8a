"""What the core asks of a game. `panel.game.Game` adds what the box shows, and is the class that games extend."""

import inspect
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import Any, Generic, TypeAlias, TypeVar, final, get_args

import msgspec
from msgspec import Struct
from msgspec.structs import astuple, fields, replace

from stakelight.core.checks import Checker
from stakelight.core.commands import Command
from stakelight.core.events import Played
from stakelight.core.routes import Route, Viewer
from stakelight.core.state import Character, Plain, Seat, State, StoredSeat, TableState

Model = TypeVar("Model")


class Nothing(Struct, frozen=True, forbid_unknown_fields=True):
    """The part that a game has no use for."""


class Party(Generic[State]):
    """A game's part of characters and of party files. By default, a character is written as it is stored."""

    written: type[Struct] | None = None
    """Its fields of a character in a file."""
    extras: type[Struct] = Nothing
    """The fields that it adds to `set_party`."""
    written_extras: type[Struct] = Nothing
    """Those fields in a file."""

    def checked(self, state: State, checker: Checker, prefix: str, character: Any, old: Any = None) -> Any:
        """Its character, tidied, with any mistakes noted. `old` is the one that is being edited."""
        return character

    def changes(self, old: Any, new: Any) -> Iterable[str]:
        """What an edit has changed in its character, in words, for the history."""
        return list(_changed(old, new, "name"))

    def read(self, state: State, checker: Checker, prefix: str, written: Any) -> Any:
        return written

    def read_extras(self, state: State, checker: Checker, written: Any) -> Any:
        return written

    def with_extras(self, state: State, checker: Checker, extras: Any) -> State:
        return state


class BaseGame(Generic[State]):
    """Only `title`, `state`, `commands` and `play` have no default. Every method is pure."""

    title: str
    """As on a button: "Cards"."""
    state: type[State]
    commands: Sequence[type[Command]]

    def play(self, state: State, command: Any, source: Random) -> Played[State]:
        """Carry out one of its `commands`. Raises Refused."""
        raise NotImplementedError

    def seat_for(self, state: State, command: Any) -> int | None:
        """The number of the seat that a command acts for. None makes it the GM's alone."""
        return None

    def named(self, state: State) -> Mapping[int, str]:
        """What it takes some dice or cards to show, by the camera's number for each: a rank, or as in `d20:17`.

        Where a command makes that other than what was read, the camera is taught the look.
        """
        return {}

    called = ""
    """As in a sentence, if that differs: "the card game"."""

    # Set-up

    party: Party[State] = Party()

    def follow_set_up(self, before: State, after: State, moves: Mapping[int, int]) -> State:
        """Fit the state to changed seats or rules. `moves` gives each remaining seat's new number."""
        return after

    def holdings(self, state: State, number: int) -> Iterable[str]:
        """What would go if a player's seat were removed, such as "6 effort". The table is told before it is."""
        seat = state.seats[number]
        blank = self.seat_type(self.character_type(seat.name), seat.away, seat.id)
        return [] if seat == blank else [f"their part in {self.called}"]

    def checked_rules(self, checker: Checker, rules: Any) -> Any:
        """Its house rules, tidied, with any mistakes noted."""
        return rules

    def rules_lines(self, rules: Any) -> Iterable[str]:
        """How its house rules differ from the defaults, one point a line."""
        changed = _changed(self.rules_type(), rules)
        return [f"{self.title}: {name.replace('_', ' ')} is {value}" for name, value in changed.items()]

    def entry_lines(self, rules: Any) -> Iterable[str]:
        """What its house rules add to the game. These follow every game's `rules_lines`."""
        return ()

    # The journal and undo

    minor: Sequence[str] = ()
    """A step that changes only these fields is left out of the story."""
    observed: Sequence[str] = ()
    """These fields say what lies on the real table, so undo leaves them alone."""
    draft: str | None = None
    """The field that `discard` drops. Undo passes over the steps that only built up what has been dropped."""
    discarding = ("What waits.", "What was discarded waits again.")
    """What undo would take back while there is something to discard, and what redo then says."""

    def only_observes(self, changed: set[str]) -> bool:
        """Whether a change of these fields is no step to undo."""
        return bool(changed) and changed <= set(self.observed)

    def discard(self, state: State) -> Played[State] | None:
        """What UNDO drops before it takes back any step, if there is such a thing."""
        return None

    def undo_target(self, before: State, after: State, command: Command) -> State:
        """The state that undoing a step leads to."""
        return before

    def upgrade(self, stored: Plain) -> Plain:
        """Its state as any earlier release stored it, in today's shape. A new field with a default needs nothing."""
        return stored

    def faults(self, state: State) -> Iterable[str]:
        """The names of those of its parts that play could not have reached. An import with any is refused."""
        return ()

    # The API and the recap

    flat = False
    """Whether its fields lie at the top of the API's state, and not under its name."""
    routes: Sequence[Route] = ()
    counts: Mapping[str, str] = {}
    """The names of the fields that start at 0 and move a chip at a time. The recap tells a run of moves as one,
    and charts the first."""

    def shown(self, state: State, viewer: Viewer) -> State:
        """The state without what this viewer may not know. Pages and routes get nothing else."""
        return state

    def page(self, state: State) -> Struct | None:
        """What follows from the state by the rules, so that no page has its own copy of them."""
        return None

    def standing(self, state: State, playing: bool) -> Iterable[str]:
        """How things stand, a line each. While another game is played, only what waits for its return."""
        return ()

    @property
    def static(self) -> Path | None:
        """The folder of its page's scripts and styles."""
        folder = Path(inspect.getfile(type(self))).with_name("static")
        return folder if folder.is_dir() else None

    # Between the stored table and the game's view of it

    def __init__(self, name: str) -> None:
        self.name, self.called = name, self.called or self.title
        types = {field.name: field.type for field in fields(self.state)}
        self.seat_type: type[Seat] = get_args(types["seats"])[0]
        self.character_type: type[Character] = next(f.type for f in fields(self.seat_type) if f.name == "character")
        self.rules_type: type[Struct] = types.get("rules", Nothing)
        self._blank, self._blank_seat = self.state(), self.seat_type(self.character_type(""))
        self._upgrades = type(self).upgrade is not BaseGame.upgrade

    @final
    def load(self, table: TableState) -> State:
        """Raises msgspec.ValidationError if its part is not one that it could have stored."""
        if self not in table.loaded:
            seats = []
            for seat in table.seats:
                own = seat.games.get(self.name, {})
                character = {**own.get("character", {}), "name": seat.name}
                seats.append(own | {"id": seat.id, "away": seat.away, "character": character})
            shared = {"seats": seats, "settings": table.settings, "rules": table.rules.get(self.name, {})}
            stored = table.games.get(self.name, {}) | shared
            table.loaded[self] = typed(self.upgrade(plain(stored)) if self._upgrades else stored, self.state)
        state: State = table.loaded[self]
        return state

    @final
    def store(self, table: TableState, state: State, whole: bool = False) -> TableState:
        """The table with what has changed in the game's view of it written back, or with the `whole` of that."""
        old, seats = self.load(table), []
        if state is old and not whole:
            return table
        for stored, was, seat in zip(table.seats, old.seats, state.seats, strict=True):
            if whole or seat != was:
                # The name is the table's, so the game's part of a character is stored without one.
                was, now = (replace(own, character=replace(own.character, name="")) for own in (was, seat))
                games = self._stored(stored.games, None if whole else was, now, self._blank_seat, "id", "away")
                stored = StoredSeat(stored.id, seat.name, seat.away, games)
            seats.append(stored)
        games = self._stored(table.games, None if whole else old, state, self._blank, "seats", "settings", "rules")
        return replace(table, seats=tuple(seats), games=games)

    def _stored(
        self, parts: dict[str, Plain], old: Struct | None, new: Struct, blank: Struct, *shared: str
    ) -> dict[str, Plain]:
        """A field that is back at its default goes, unless `upgrade` might take its absence for an earlier shape."""
        changed = _changed(old, new, *shared)
        changed.get("character", {}).pop("name", None)
        part = (parts.get(self.name, {}) if old else {}) | changed
        for name in () if self._upgrades else changed:
            if getattr(new, name) == getattr(blank, name):
                del part[name]
        return {name: own for name, own in (parts | {self.name: part}).items() if own}


AnyGame: TypeAlias = BaseGame[Any]


def plain(value: object) -> Any:
    """A fresh copy made of the dicts and lists that JSON gives."""
    return msgspec.json.decode(msgspec.json.encode(value))


def typed(value: object, model: type[Model]) -> Model:
    return msgspec.json.decode(msgspec.json.encode(value), type=model)


def _changed(old: Struct | None, new: Struct, *others: str) -> Plain:
    values = zip(new.__struct_fields__, astuple(new), astuple(old or new), strict=True)
    changed: Plain = plain({name: now for name, now, was in values if name not in others and (not old or now != was)})
    return changed
