"""A table in play: commands go in, are committed to the journal, and only then show in its state."""

import time
from collections.abc import Callable
from random import Random, SystemRandom

from msgspec.structs import replace

from device.table import commands as c
from device.table import engine
from device.table.card_play import discard_text
from device.table.draft import reopened
from device.table.entries import Entry, Head, HistoryItem, Patch, beginning, difference, history_item, patched
from device.table.errors import Outdated, Refused
from device.table.journal import Journal, MemoryJournal
from device.table.soundness import check_state
from device.table.state import Draft, TableState

MAX_COMMAND_ID = 128
MAX_PAGE = 500


class Table:
    """With no journal it lives in memory; `Campaigns` makes the ones that are kept. Use it from one thread.

    `state` is how a table with an empty journal starts.
    """

    def __init__(
        self,
        journal: Journal | None = None,
        *,
        clock: Callable[[], float] = time.time,
        rng: Random | None = None,
        state: TableState | None = None,
    ) -> None:
        self._journal = journal or MemoryJournal()
        self._clock, self._rng = clock, rng or SystemRandom()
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
        return self._card_waits() or self._last_step() is not None

    @property
    def can_redo(self) -> bool:
        return self._linked(self._journal.head.redo) is not None

    def history(self, before: int | None = None, limit: int = 50) -> list[HistoryItem]:
        """A page of at most 500 lines, newest first. For the next page, pass the last one's `seq` as `before`."""
        edge = self.revision + 1 if before is None else max(0, min(before, self.revision + 1))
        items = []
        for entry in self._journal.before(edge, max(0, min(limit, MAX_PAGE))):
            verdict = self._journal.newest("target", entry.seq)
            items.append(history_item(entry, taken_back=verdict is not None and verdict.kind == "undo"))
        return items

    def execute(self, command: c.Command, *, command_id: str | None = None, revision: int | None = None) -> str:
        """Carry out a command and say what happened, or give "" if it changed nothing. Raises Refused.

        A `command_id` that has been carried out before gets its first answer and does nothing. With a `revision`,
        the command is refused as Outdated unless the table is still at it.
        """
        if command_id is not None:
            if not (0 < len(command_id) <= MAX_COMMAND_ID and command_id.isprintable()):
                raise Refused(f"A command's id is 1 to {MAX_COMMAND_ID} printable characters.")
            if done := self._journal.newest("command_id", command_id):
                return done.text
        if revision is not None and revision != self.revision:
            raise Outdated("The table has moved on. Look at it again, then repeat that if it still applies.")

        head = self._journal.head
        kind = str(command.__struct_config__.tag)
        blank = Entry(head.seq + 1, self._clock(), kind, "", head.state.game, (), (), head.undo, head.redo)
        if isinstance(command, c.Undo):
            entry, after = self._undo(blank)
        elif isinstance(command, c.Redo):
            entry, after = self._redo(blank)
        else:
            entry, after = self._do(blank, command)
            if not entry.changes:
                return ""
        self._journal.append(replace(entry, game=after.state.game, command_id=command_id), after)
        return entry.text

    def _do(self, entry: Entry, command: c.Command) -> tuple[Entry, Head]:
        before = self.state
        state, text = engine.step(before, command, self._rng)
        entry = replace(entry, text=text, changes=difference(before, state))
        if isinstance(command, c.ChangeSettings):
            return entry, Head(entry.seq, state, entry.undo, entry.redo)
        if state.result is not None and state.result is not before.result:
            # Undoing a card leads not to the moment before it landed, but to its draft, open for correction.
            replacing = not isinstance(command, c.ApplyDraft)
            before = replace(before, draft=reopened(before.draft, state.result.card, replacing))
        back = difference(state, before)
        # The same pick twice may have no effect either time, but it still happened.
        changes = entry.changes or (difference(before, state) if back else ())
        return replace(entry, changes=changes, back=back), Head(entry.seq, state, undo=entry.seq)

    def _undo(self, entry: Entry) -> tuple[Entry, Head]:
        if self._card_waits():
            state, rest = replace(self.state, draft=Draft()), entry.undo
            entry = replace(entry, text=discard_text(self.state.draft))
        elif step := self._last_step():
            state, rest = self._restored(step.back), step.undo
            entry = replace(entry, text=f"Undone: {step.text}", target=step.seq)
        else:
            raise Refused("Nothing to undo.")
        entry = replace(entry, changes=difference(self.state, state), back=difference(state, self.state))
        return entry, Head(entry.seq, state, undo=rest, redo=entry.seq)

    def _redo(self, entry: Entry) -> tuple[Entry, Head]:
        undo = self._linked(entry.redo)
        if undo is None:
            raise Refused("Nothing to redo.")
        state = self._restored(undo.back)
        text = f"Redone: {undo.text.removeprefix('Undone: ')}" if undo.target else "The discarded card waits again."
        entry = replace(entry, text=text, changes=difference(self.state, state), target=undo.target)
        return entry, Head(entry.seq, state, undo.undo, undo.redo)

    def _card_waits(self) -> bool:
        return self.state.game == "cards" and self.state.draft.card is not None

    def _linked(self, seq: int) -> Entry | None:
        """The entry that a stack points to. A gap left by damage ends the stack."""
        entry = self._journal.newest("seq", seq) if seq else None
        return entry if entry and entry.kind != "recovered" else None

    def _last_step(self) -> Entry | None:
        """The newest step still in force, passing over the marks of a draft that has since been discarded."""
        step = self._linked(self._journal.head.undo)
        while step and [change.path for change in (*step.changes, *step.back)] == [("draft",), ("draft",)]:
            try:
                if patched(self.state, [step.changes]) == self.state:
                    break
            except ValueError:
                return None
            step = self._linked(step.undo)
        return step

    def _restored(self, patch: Patch) -> TableState:
        # An imported campaign's entries are not to be trusted, and none of them may switch the network on.
        try:
            state = replace(patched(self.state, [patch]), settings=self.state.settings)
        except ValueError:
            raise Refused("That step can't be taken back. Its record does not fit the table.") from None
        check_state(state)
        return state
