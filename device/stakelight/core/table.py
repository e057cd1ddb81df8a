"""A table in play: commands go in, are committed to the journal, and only then show in its state."""

import itertools
import time
from collections.abc import Callable
from random import Random, SystemRandom
from typing import Literal

from msgspec.structs import replace

from stakelight.core import commands as c
from stakelight.core import engine
from stakelight.core.entries import (
    NEW_EVENING,
    SET_DATE,
    Entry,
    Head,
    HistoryItem,
    Patch,
    Stamp,
    beginning,
    difference,
    history_item,
    only_observes,
    patched,
)
from stakelight.core.errors import Outdated, Refused
from stakelight.core.events import Event
from stakelight.core.journal import Journal, MemoryJournal, backwards
from stakelight.core.soundness import check_state
from stakelight.core.state import TableState
from stakelight.games.cards.state import Draft
from stakelight.games.registry import GAMES, in_play

MAX_COMMAND_ID = 128
MAX_PAGE = 500
MOST_READINGS = 5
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
        self._passed_over: tuple[tuple[int, Draft], Entry | None] | None = None
        if not self.revision:
            self._journal.append(*beginning(state or TableState(), clock()))

    @property
    def state(self) -> TableState:
        return self._journal.head.state

    @property
    def revision(self) -> int:
        """Goes up with every change, undo included."""
        return self._journal.head.seq

    @property
    def unsaved(self) -> bool:
        """Whether play is going on from memory, because the disk is full or read-only."""
        return self._journal.unsaved

    def save(self) -> bool:
        """Try the disk again, as every command also does. True once everything is saved."""
        return self._journal.save()

    @property
    def notices(self) -> tuple[str, ...]:
        """What the table should be told about its journal."""
        return tuple(self._journal.notices)

    def dismiss_notices(self) -> None:
        self._journal.notices.clear()

    @property
    def can_undo(self) -> bool:
        return self.next_undo is not None

    @property
    def next_undo(self) -> str | None:
        """What undo would take back, in words."""
        if in_play(self.state).discard(self.state):
            return "The waiting card and its marks."
        step = self._last_step(self.state)
        return step.text if step else None

    @property
    def can_redo(self) -> bool:
        return self._linked(self._journal.head.redo) is not None

    def history(self, before: int | None = None, limit: int = 50) -> list[HistoryItem]:
        """A page of at most 500 lines, newest first. For the next page, pass the last one's `seq` as `before`."""
        edge = self.revision + 1 if before is None else max(0, min(before, self.revision + 1))
        items, limit = [], max(0, min(limit, MAX_PAGE))
        for entry in itertools.islice(backwards(self._journal, edge, limit), limit):
            verdict = self._journal.newest("target", entry.seq)
            items.append(history_item(entry, taken_back=verdict is not None and verdict.kind == "undo"))
        return items

    def execute(self, command: c.Command, *, command_id: str | None = None, revision: int | None = None) -> str:
        """As `run`, for callers that want only the sentence. It is empty if nothing changed."""
        event = self.run(command, command_id=command_id, revision=revision)
        return event.text if event else ""

    def run(self, command: c.Command, *, command_id: str | None = None, revision: int | None = None) -> Event | None:
        """Carry out a command and say what happened, or give None if it changed nothing. Raises Refused.

        A `command_id` that has been carried out before gets its first answer and does nothing. With a `revision`,
        the command is refused as Outdated unless the table is still at it.
        """
        if command_id is not None:
            if not (0 < len(command_id) <= MAX_COMMAND_ID and command_id.isprintable()):
                raise Refused(f"A command's id is 1 to {MAX_COMMAND_ID} printable characters.")
            if done := self._journal.newest("command_id", command_id):
                return Event("change", done.text)
        if revision is not None and not self._still_at(revision):
            raise Outdated("The table has moved on. Look at it again, then repeat that if it still applies.")

        blank = self._next_entry(str(command.__struct_config__.tag))
        if isinstance(command, c.Undo):
            entry, after, event = self._undo(blank)
        elif isinstance(command, c.Redo):
            entry, after, event = self._redo(blank)
        else:
            entry, after, event = self._do(blank, command)
            if not entry.changes and entry.kind != NEW_EVENING:
                return None
        entry = replace(
            entry,
            text=event.text,
            title=event.title,
            story=event.story,
            topic=event.topic,
            game=after.state.game,
            command_id=command_id,
        )
        self._journal.append(entry, after)
        return event

    def _still_at(self, revision: int) -> bool:
        """Cards that have been read since, and have changed nothing else, must not cost a phone its tap."""
        if not 0 <= self.revision - revision <= MOST_READINGS:
            return False
        since = (self._journal.newest("seq", seq) for seq in range(self.revision, revision, -1))
        return all(entry and only_observes(entry) for entry in since)

    def make_offers(self) -> Event | None:
        """Propose what a game has to offer a campaign just opened. That is no step of play, so undo passes it by."""
        for game in GAMES.values():
            if offered := game.offer(self.state):
                state, event = offered
                entry = replace(self._next_entry("propose_rules", event.text), changes=difference(self.state, state))
                self._journal.append(entry, replace(self._journal.head, seq=entry.seq, state=state))
                return event
        return None

    def note_date(self) -> None:
        """Call it once the clock has been set. If it had misdated steps since boot, an entry puts that on record."""
        entry = self._next_entry(SET_DATE, "The date is taken from a GM's phone.")
        last = self._journal.newest("seq", self.revision)
        if last and last.stamp and entry.stamp and last.stamp.boot == entry.stamp.boot and not last.stamp.confirmed:
            error = (entry.time - last.time) - (entry.stamp.uptime - last.stamp.uptime)
            if abs(error) > WRONG_DATE_SECONDS:
                self._journal.append(entry, replace(self._journal.head, seq=entry.seq))

    def _next_entry(self, kind: str, text: str = "") -> Entry:
        head = self._journal.head
        stacks = head.undo, head.redo
        return Entry(head.seq + 1, self._clock(), kind, text, head.state.game, (), (), *stacks, stamp=self._stamp())

    def _do(self, entry: Entry, command: c.Command) -> tuple[Entry, Head, Event]:
        before = self.state
        state, event = engine.step(before, command, self._rng)
        entry = replace(entry, changes=difference(before, state))
        if isinstance(command, c.ChangeSettings) or only_observes(entry):
            return entry, Head(entry.seq, state, entry.undo, entry.redo), event
        before = in_play(before).undo_target(before, state, command)
        back = difference(state, replace(before, deals=state.deals))
        return replace(entry, back=back), Head(entry.seq, state, undo=entry.seq), event

    def _undo(self, entry: Entry) -> tuple[Entry, Head, Event]:
        if discarded := in_play(self.state).discard(self.state):
            state, event = discarded
            # The draft's own steps leave the stack with it, or each discard would make the next undo slower.
            rest = beneath.seq if (beneath := self._last_step(state)) else 0
        elif step := self._last_step(self.state):
            state, rest = self._restored(step.back), step.undo
            entry, event = replace(entry, target=step.seq), _about(step, "undone")
        else:
            raise Refused("Nothing to undo.")
        entry = replace(entry, changes=difference(self.state, state), back=difference(state, self.state))
        return entry, Head(entry.seq, state, undo=rest, redo=entry.seq), event

    def _redo(self, entry: Entry) -> tuple[Entry, Head, Event]:
        undo = self._linked(entry.redo)
        if undo is None:
            raise Refused("Nothing to redo.")
        state = self._restored(undo.back)
        step = self._linked(undo.target)
        event = _about(step, "redone") if step else Event("redone", "The discarded card waits again.")
        entry = replace(entry, changes=difference(self.state, state), target=undo.target)
        return entry, Head(entry.seq, state, undo.undo, undo.redo), event

    def _linked(self, seq: int) -> Entry | None:
        """The entry that a stack points to. A gap left by damage ends the stack."""
        entry = self._journal.newest("seq", seq) if seq else None
        return entry if entry and entry.kind != "recovered" else None

    def _last_step(self, state: TableState) -> Entry | None:
        """The newest step still in force, passing over the marks of a draft that has since been discarded."""
        top = self._journal.head.undo
        if self._passed_over and self._passed_over[0] == (top, state.draft):
            return self._passed_over[1]  # format 1 left discarded drafts on the stack, by the thousand
        step = self._linked(top)
        while step and [change.path for change in (*step.changes, *step.back)] == [("draft",), ("draft",)]:
            try:
                if patched(state, [step.changes]) == state:
                    break
            except ValueError:
                self._passed_over = None
                return None
            step = self._linked(step.undo)
            self._passed_over = (top, state.draft), step
        return step

    def _restored(self, patch: Patch) -> TableState:
        # An imported campaign's entries are not to be trusted, and none of them may switch the network on.
        try:
            state = replace(patched(self.state, [patch]), settings=self.state.settings, deals=self.state.deals)
        except ValueError:
            raise Refused("That step can't be taken back. Its record does not fit the table.") from None
        check_state(state)
        return state


def _about(step: Entry, kind: Literal["undone", "redone"]) -> Event:
    """The event of taking a step back, or of putting it back."""
    headline = Event("change", step.text, step.title).headline
    return Event(kind, f"{kind.title()}: {step.text}", f"{kind.title()}: {headline}")
