"""Keeping the card game's state true through what it does not do itself: set-up, undo and imports."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from device.games.cards.commands import ApplyDraft
from device.games.cards.draft import reopened, with_draft
from device.games.cards.play import discarded
from device.games.cards.state import MAX_LOST, Draft
from device.table.commands import Command
from device.table.events import Event, Played
from device.table.limits import MAX_COUNT
from device.table.state import TableState


def follow_set_up(before: TableState, after: TableState, moves: Mapping[int, int]) -> TableState:
    """Marks follow their seats, and go with those who leave or are away. A pick goes with its house entry."""
    draft = after.draft
    moved = (replace(mark, seat=moves[mark.seat]) for mark in draft.marks if mark.seat in moves)
    marks = tuple(sorted((mark for mark in moved if not after.seats[mark.seat].away), key=lambda mark: mark.seat))
    if draft.card and draft.card.extra and draft.card.extra not in [entry.name for entry in after.rules.cards.extras]:
        draft = Draft(passed=draft.passed)
    if (before.rules.cards.list_2, after.rules.cards.list_2) == ("unsafe failure", "unsafe"):
        after = replace(after, cards=replace(after.cards, list_2_chosen=True))
    names = {before.seats[old].name: after.seats[new].name for old, new in moves.items()}
    return with_draft(_renamed(after, names), replace(draft, marks=marks))


def _renamed(state: TableState, names: Mapping[str, str]) -> TableState:
    """The last result and the lost opportunities name people, and follow them to their new names."""

    def now(who: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(names.get(name, name) for name in who)

    result = state.result
    if result:
        harms = tuple(replace(harm, who=names.get(harm.who, harm.who)) for harm in result.effect.harms)
        result = replace(result, failed=now(result.failed), effect=replace(result.effect, harms=harms))
    return replace(state, result=result, lost=tuple(replace(lost, who=now(lost.who)) for lost in state.lost))


def offer(state: TableState) -> Played | None:
    """A campaign stored with format 1's default for list 2 keeps it, and is offered the book's rule once."""
    rules = state.rules
    if rules.cards.list_2 != "unsafe" or state.cards.list_2_chosen or state.proposed:
        return None
    book = replace(rules, cards=replace(rules.cards, list_2="unsafe failure"))
    text = "The book's rule is proposed: list 1 after an unsafe success."
    return replace(state, proposed=book, cards=replace(state.cards, list_2_chosen=True)), Event("change", text)


def discard(state: TableState) -> Played | None:
    return discarded(state) if state.draft.card else None


def undo_target(before: TableState, after: TableState, command: Command) -> TableState:
    """Undoing a card leads not to the moment before it landed, but to its draft, open for correction."""
    if after.result is None or (before.result and after.result.number == before.result.number):
        return before
    return replace(before, draft=reopened(before.draft, after.result.card, not isinstance(command, ApplyDraft)))


def faults(state: TableState) -> Iterator[str]:
    sound = {
        "chips": 0 <= state.stakes <= MAX_COUNT and 0 <= state.dealer_stack <= MAX_COUNT,
        "scene": 1 <= state.scene < 2**31,
        "lists": len(state.lost) <= MAX_LOST and len(state.seen) <= 52,
        "seats": all(1 <= hurt.levels <= MAX_COUNT for seat in (*state.seats, state.foes) for hurt in seat.injuries),
        "draft": _draft_sound(state),
    }
    return (part for part, fine in sound.items() if not fine)


def _draft_sound(state: TableState) -> bool:
    draft, marked = state.draft, [mark.seat for mark in state.draft.marks]
    if len(set(marked)) < len(marked) or not all(0 <= seat < len(state.seats) for seat in marked):
        return False
    if draft.card is None or draft.waiting is None:
        return draft.card is None and draft.waiting is None
    return draft.card.suit is not None or draft.card.extra in [entry.name for entry in state.rules.cards.extras]
