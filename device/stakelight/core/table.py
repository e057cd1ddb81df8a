"""A table in play: commands go in, are committed to the journal, and only then show in its state."""

import itertools
import time
from collections.abc import Callable
from functools import cached_property
from random import Random, SystemRandom
from typing import Any, Literal

from msgspec.structs import replace

from stakelight.core import commands as c
from stakelight.core import engine
from stakelight.core.entries import (
    PRIVATE,
    SET_DATE,
    Entry,
    Head,
    HistoryItem,
    Patch,
    Stamp,
    beginning,
    both_ways,
    difference,
    history_item,
    is_draft,
    patched,
)
from stakelight.core.errors import Forbidden, Outdated, Refused
from stakelight.core.events import Event, Played
from stakelight.core.journal import Journal, MemoryJournal, backwards, forwards
from stakelight.core.registry import in_play, installed, or_else, playing, problems, readable
from stakelight.core.routes import GM, Viewer
from stakelight.core.state import TableState
from stakelight.core.teaching import Pupil

MAX_COMMAND_ID = 128
MAX_PAGE = 500
MOST_READINGS = 5
MOST_PLAYERS_STEPS = 100
WRONG_DATE_SECONDS = 120


class Table:
    """With no journal it lives in memory; `Campaigns` makes the ones that are kept. Use it from one thread.

    `state` is how a table with an empty journal starts. Without `stamp`, evenings are told apart by `clock` alone.
    """

    def __init__(
        self,
        journal: Journal | None = None,
        *,
        clock: Callable[[], float] = time.time,
        stamp: Callable[[], Stamp | None] = lambda: None,
        rng: Random | None = None,
        state: TableState | None = None,
    ) -> None:
        self._journal = journal or MemoryJournal()
        self._clock, self._stamp, self._rng = clock, stamp, rng or SystemRandom()
        self._passed_over: tuple[tuple[int, object], Entry | None] | None = None
        self.pupil = Pupil()
        if not self.revision:
            self._journal.append(*beginning(state or TableState(), clock()))

    @property
    def state(self) -> TableState:
        return self._journal.head.state

    @property
    def playing(self) -> Any:
        """The state as the game in play sees it."""
        return playing(self.state)[1]

    @property
    def revision(self) -> int:
        """Goes up with every change, undo included."""
        return self._journal.head.seq

    @cached_property
    def began(self) -> float:
        """When the campaign began. Unlike its name, that never changes, so it tells campaigns apart."""
        first = next(forwards(self._journal, 0, self.revision), None)
        return first.time if first else 0.0

    @property
    def unsaved(self) -> bool:
        """Whether play is going on from memory, because the disk is full or read-only."""
        return self._journal.unsaved

    def save(self) -> bool:
        """Try the disk again, as every command also does. True once everything is saved."""
        return self._journal.save()

    @property
    def notices(self) -> tuple[str, ...]:
        """What the table should be told about its journal and its games."""
        return *self._journal.notices, *problems(self.state)

    @property
    def can_undo(self) -> bool:
        return self.next_undo is not None

    @property
    def next_undo(self) -> str | None:
        """What undo would take back, in words."""
        return self.next_undo_for(GM)

    def next_undo_for(self, viewer: Viewer) -> str | None:
        """A player can take back only their own step, and only while nothing has followed it."""
        if self._discarded():
            return None if viewer.seat else in_play(self.state).discarding[0]
        step = self._last_step(self.state)
        if step is None or (viewer.seat and (step.by, step.seq) != (viewer.seat, self.revision)):
            return None
        return PRIVATE if step.private and viewer != GM else step.text

    @property
    def can_redo(self) -> bool:
        return self._linked(self._journal.head.redo) is not None

    def history(self, before: int | None = None, limit: int = 50, viewer: Viewer = GM) -> list[HistoryItem]:
        """A page of at most 500 lines, newest first. For the next page, pass the last one's `seq` as `before`."""
        edge = self.revision + 1 if before is None else max(0, min(before, self.revision + 1))
        items, limit = [], max(0, min(limit, MAX_PAGE))
        for entry in itertools.islice(backwards(self._journal, edge, limit), limit):
            verdict = self._journal.newest("target", entry.seq)
            items.append(history_item(entry, verdict is not None and verdict.kind == "undo", viewer == GM))
        return items

    def entry(self, seq: int) -> Entry | None:
        return self._journal.newest("seq", seq)

    def execute(self, command: c.Command, *, command_id: str | None = None, revision: int | None = None) -> str:
        """As `run`, for callers that want only the sentence. It is empty if nothing changed."""
        event = self.run(command, command_id=command_id, revision=revision)
        return event.text if event else ""

    def run(
        self, command: c.Command, *, command_id: str | None = None, revision: int | None = None, by: int = 0
    ) -> Event | None:
        """Carry out a command and say what happened, or give None if it changed nothing. Raises Refused.

        A `command_id` that has been carried out before gets its first answer and does nothing. With a `revision`,
        the command is refused as Outdated unless the table is still at it. One that is sent `by` the player with
        that seat's id is Forbidden unless it is theirs to send.
        """
        if command_id is not None:
            if not (0 < len(command_id) <= MAX_COMMAND_ID and command_id.isprintable()):
                raise Refused(f"A command's id is 1 to {MAX_COMMAND_ID} printable characters.")
            command_id = f"{by}\t{command_id}" if by else command_id  # or one phone's id could answer for another's
            if done := self._journal.newest("command_id", command_id):
                return Event("change", done.text)
        if by:
            self._check_player(command, by)
        if revision is not None and not self._still_at(revision, by):
            raise Outdated("The table has moved on. Look at it again, then repeat that if it still applies.")

        blank = self._next_entry(command.kind())
        if isinstance(command, c.Undo):
            entry, after, event = self._undo(blank)
        elif isinstance(command, c.Redo):
            entry, after, event = self._redo(blank)
        else:
            entry, after, event = self._do(blank, command)
            if not entry.changes and not isinstance(command, c.NewEvening):
                return None
        entry = replace(
            entry,
            text=event.text,
            title=event.title,
            story=event.story,
            topic=event.topic,
            deeds=event.deeds,
            turning=event.turning or event.kind in ("victory", "defeat"),
            private=event.private,
            by=by,
            result=event.is_result,
            corrects=event.corrects,
            minor=entry.observed or (bool(entry.changes) and all(_is_minor(own.path) for own in entry.changes)),
            game=in_play(after.state).name,
            command_id=command_id,
        )
        self._journal.append(entry, after)
        return event

    def _check_player(self, command: c.Command, seat: int) -> None:
        if isinstance(command, c.Undo):
            if self.next_undo_for(Viewer("player", seat)) is None:
                raise Forbidden("You can take back only your own step, while nothing has followed it. Ask the GM.")
        elif (own := engine.seat_for(self.state, command)) != seat:
            raise Forbidden("That is another seat's to do." if own else "That is the GM's to do.")

    def _still_at(self, revision: int, by: int) -> bool:
        """Cards that have only been read since must not cost a phone its tap, nor other players' steps a player."""
        if not 0 <= self.revision - revision <= (MOST_PLAYERS_STEPS if by else MOST_READINGS):
            return False
        since = (self._journal.newest("seq", seq) for seq in range(self.revision, revision, -1))
        return all(entry and (entry.observed or (by and entry.by)) for entry in since)

    def note_date(self) -> None:
        """Call it once the clock has been set. If it had misdated steps since boot, an entry puts that on record."""
        entry = self._next_entry(SET_DATE, "The date is taken from a GM's phone.")
        last = self._journal.newest("seq", self.revision)
        if last and last.stamp and entry.stamp and last.stamp.boot == entry.stamp.boot and not last.stamp.confirmed:
            error = (entry.time - last.time) - (entry.stamp.uptime - last.stamp.uptime)
            if abs(error) > WRONG_DATE_SECONDS:
                self._journal.append(replace(entry, minor=True), replace(self._journal.head, seq=entry.seq))

    def _next_entry(self, kind: str, text: str = "") -> Entry:
        head = self._journal.head
        stacks = head.undo, head.redo
        return Entry(head.seq + 1, self._clock(), kind, text, head.state.game, (), (), *stacks, stamp=self._stamp())

    def _do(self, entry: Entry, command: c.Command) -> tuple[Entry, Head, Event]:
        before = self.state
        state, event = engine.step(before, command, self._rng)
        game = in_play(before)
        if self.pupil.has_seen and not command.observes:
            names = (game.named(game.load(own)) for own in (before, state))
            if (lessons := self.pupil.learn(state.lessons, *names)) is not state.lessons:
                state = replace(state, lessons=lessons)
        changes, back = both_ways(before, state)
        fields = {str(change.path[2]) for change in changes if change.path[:2] == ("games", game.name)}
        own = all(change.path[:2] == ("games", game.name) for change in changes)
        entry = replace(entry, changes=changes, observed=own and game.only_observes(fields))
        if entry.observed or (isinstance(command, c.ChangeSettings) and not _only_lays_out(command)):
            return entry, Head(entry.seq, state, entry.undo, entry.redo), event
        target = _keeping(game.store(before, game.undo_target(game.load(before), game.load(state), command)), state)
        back = back if target == before else difference(state, target)
        return replace(entry, back=back), Head(entry.seq, state, undo=entry.seq), event

    def _undo(self, entry: Entry) -> tuple[Entry, Head, Event]:
        if discarded := self._discarded():
            state, event = in_play(self.state).store(self.state, discarded[0]), discarded[1]
            # The draft's own steps leave the stack with it, or each discard would make the next undo slower.
            rest = beneath.seq if (beneath := self._last_step(state)) else 0
        elif step := self._last_step(self.state):
            state, rest = self._restored(step.back), step.undo
            entry, event = replace(entry, target=step.seq), _about(step, "undone")
        else:
            raise Refused("Nothing to undo.")
        changes, back = both_ways(self.state, state)
        entry = replace(entry, changes=changes, back=back)
        return entry, Head(entry.seq, state, undo=rest, redo=entry.seq), event

    def _discarded(self) -> Played[Any] | None:
        return or_else(lambda: in_play(self.state).discard(self.playing), None)

    def _redo(self, entry: Entry) -> tuple[Entry, Head, Event]:
        undo = self._linked(entry.redo)
        if undo is None:
            raise Refused("Nothing to redo.")
        state = self._restored(undo.back)
        step = self._linked(undo.target)
        event = _about(step, "redone") if step else Event("redone", in_play(state).discarding[1])
        entry = replace(entry, changes=difference(self.state, state), target=undo.target)
        return entry, Head(entry.seq, state, undo.undo, undo.redo), event

    def _linked(self, seq: int) -> Entry | None:
        """The entry that a stack points to. A gap left by damage ends the stack."""
        entry = self._journal.newest("seq", seq) if seq else None
        return entry if entry and entry.kind != "recovered" else None

    def _last_step(self, state: TableState) -> Entry | None:
        """The newest step still in force, passing over those of a draft that has since been discarded."""
        top = self._journal.head.undo
        drafts = [state.games.get(name, {}).get(game.draft) for name, game in installed().items() if game.draft]
        if self._passed_over and self._passed_over[0] == (top, drafts):
            return self._passed_over[1]  # format 1 left discarded drafts on the stack, by the thousand
        step = self._linked(top)
        while step and [is_draft(change.path) for change in (*step.changes, *step.back)] == [True, True]:
            game = installed()[str(step.changes[0].path[1])]
            try:
                if game.load(patched(state, [step.changes])) == game.load(state):
                    break
            except ValueError:
                self._passed_over = None
                return None
            step = self._linked(step.undo)
            self._passed_over = (top, drafts), step
        return step

    def _restored(self, patch: Patch) -> TableState:
        # An imported campaign's entries are not to be trusted, and none of them may switch the network on.
        try:
            state = _keeping(patched(self.state, [patch]), self.state)
        except ValueError:
            raise Refused("That step can't be taken back. Its record does not fit the table.") from None
        engine.check_state(state, readable(self.state))
        return state


def _is_minor(path: tuple[str | int, ...]) -> bool:
    game = installed().get(str(path[1])) if len(path) > 2 and path[0] == "games" else None
    return path[2] in game.minor if game else path[:1] == ("settings",)


def _only_lays_out(command: c.ChangeSettings) -> bool:
    """The tray's layout changes how the table plays, so unlike the other settings it is a step to undo."""
    return command == c.ChangeSettings(tray_layout=command.tray_layout)


def _keeping(state: TableState, now: TableState) -> TableState:
    """A state from another time, with what undo leaves alone as it is now."""
    games = dict(state.games)
    for name, game in installed().items():
        if not (game.observed and (name in games or name in now.games)):
            continue
        part = {field: value for field, value in games.pop(name, {}).items() if field not in game.observed}
        if part := part | {field: value for field, value in now.games.get(name, {}).items() if field in game.observed}:
            games[name] = part
    settings = replace(now.settings, tray_layout=state.settings.tray_layout)
    return replace(state, games=games, settings=settings, last_id=now.last_id)


def _about(step: Entry, kind: Literal["undone", "redone"]) -> Event:
    """The event of taking a step back, or of putting it back."""
    headline = Event("change", step.text, step.title).headline
    return Event(kind, f"{kind.title()}: {step.text}", f"{kind.title()}: {headline}", private=step.private)
