"""What each command of the card game does."""

from collections.abc import Sequence
from random import Random
from typing import assert_never

from msgspec.structs import replace

from device.games.cards import commands as c
from device.games.cards.draft import preview, seen_with, with_draft, without_card
from device.games.cards.injuries import heal, injure, injured
from device.games.cards.state import MAX_LOST, Card, Draft, Mark, Opportunity
from device.games.cards.wording import card_name, result_text
from device.table.checks import Checker, item_at, same_name
from device.table.commands import NewScene
from device.table.errors import Refused
from device.table.events import Event, Played
from device.table.limits import MAX_COUNT, MAX_NOTE
from device.table.seats import player
from device.table.state import TableState
from device.words import listed, sentences


def play(state: TableState, command: c.CardCommand | NewScene, source: Random) -> Played:
    draft = state.draft
    match command:
        case NewScene():
            return _new_scene(state)
        case c.ToggleFailed(seat):
            mark, others = draft.mark(seat), [mark for mark in draft.marks if mark.seat != seat]
            if mark and mark.outcome == "fail":
                return _mark(state, others)
            return _mark(state, [*others, Mark(seat, "fail", mark.position if mark else None)])
        case c.SetMarks(marks):
            return _mark(state, marks)
        case c.TakeCard():
            return _take(state, command)
        case c.PickEntry():
            return _apply(replace(state, draft=replace(without_card(draft), card=_picked(state, command))))
        case c.ChangeCard():
            return _change(state, command)
        case c.ApplyDraft():
            return _apply(state)
        case c.DiscardDraft():
            return discarded(state)
        case c.MoveChips():
            return _move_chips(state, command)
        case c.AssignInjury() | c.Injure():
            return injure(state, command)
        case c.Heal():
            return heal(state, command)
        case c.NoteOpportunity() | c.ReopenOpportunity():
            return _opportunity(state, command)
        case c.Shuffle():
            return replace(state, seen=(), draft=replace(draft, passed=())), Event(
                "announcement", "The deck was shuffled."
            )
        case _:
            assert_never(command)


def _new_scene(state: TableState) -> Played:
    drawn = seen_with(state.seen, without_card(state.draft).passed)
    fresh = replace(state, scene=state.scene + 1, stakes=0, lost=(), draft=Draft(), result=None, seen=drawn)
    return fresh, Event("moved on", f"Scene {fresh.scene} begins.")


def discarded(state: TableState) -> Played:
    card = state.draft.card
    title = "Discarded the waiting card" if card else "Cleared the marks"
    text = f"{title} ({card_name(card)})." if card else f"{title}."
    return replace(state, draft=Draft()), Event("moved on", text, title)


def _mark(state: TableState, marks: Sequence[Mark]) -> Played:
    if len({mark.seat for mark in marks}) < len(marks):
        raise Refused("A seat is marked twice. Give each seat one outcome.")
    marks = sorted(marks, key=lambda mark: mark.seat)
    told = []
    for mark in marks:
        seat = player(state, mark.seat)
        if seat.away:
            raise Refused(f"{seat.name} is away. Bring the seat back first.")
        told.append(f"{seat.name} ({mark.position + ' ' if mark.position else ''}{mark.outcome})")
    text = f"Marked {listed(told)}." if marks else "Cleared the marks."
    return with_draft(state, replace(state.draft, marks=tuple(marks))), Event("change", text)


def _take(state: TableState, command: c.TakeCard) -> Played:
    draft = without_card(state.draft)
    if command.suit is None or command.rank == "JOKER":
        if command.rank not in (None, "JOKER"):
            raise Refused("The card needs a suit.")
        return replace(state, draft=replace(draft, joker=True)), Event("pending", "A joker: draw another card.")
    card = Card(command.suit, command.half, command.rank, "keys" if command.keyed else "camera")
    state = with_draft(state, replace(draft, card=card))
    if state.draft.waiting == "ready":
        return _apply(state)
    return state, Event(
        "pending", f"A card waits ({card_name(card)}, {card.half}): {state.draft.waiting}.", "A card waits"
    )


def _picked(state: TableState, command: c.PickEntry) -> Card:
    if command.extra is None and command.list and command.suit:
        return Card(command.suit, "safe" if command.list == 1 else "unsafe", source="pick")
    if command.extra is None or command.list or command.suit:
        raise Refused("Pick a list and a suit. Or name a house entry alone.")
    for entry in state.rules.cards.extras:
        if same_name(entry.name, command.extra):
            return Card(None, "safe", source="pick", extra=entry.name)
    raise Refused("No such house entry. Only accepted ones can be picked.")


def _change(state: TableState, command: c.ChangeCard) -> Played:
    card = state.draft.card
    if card is None:
        raise Refused("No card is waiting.")
    if command.suit not in (None, card.suit):  # A misread suit casts doubt on the rank too.
        card = replace(card, suit=command.suit, rank=None, extra=None)
    card = replace(card, half=command.half or card.half)
    return with_draft(state, replace(state.draft, card=card)), Event(
        "change", f"Changed the card to {card_name(card)}, {card.half}."
    )


def _apply(state: TableState) -> Played:
    result = preview(state)
    if result is None:
        raise Refused("No card is waiting.")
    effect = result.effect
    harms = {harm.who: harm for harm in effect.harms}
    seats = []
    for seat in state.seats:
        if harm := harms.get(seat.name):
            seat = injured(injured(seat, True, None, harm.vital), False, None, harm.nonvital)
        seats.append(seat)
    lost = state.lost
    if effect.lost_opportunity:
        actors = tuple(state.seats[mark.seat].name for mark in state.draft.marks)
        lost = (*lost, Opportunity(result.failed or actors))[-MAX_LOST:]
    applied = replace(
        state,
        seats=tuple(seats),
        stakes=min(MAX_COUNT, state.stakes + effect.stakes),
        dealer_stack=min(MAX_COUNT, state.dealer_stack + effect.dealer_stack),
        lost=lost,
        draft=Draft(),
        result=result,
        seen=seen_with(state.seen, (*state.draft.passed, result.card)),
    )
    return applied, Event("result", result_text(result), effect.name)


def _move_chips(state: TableState, command: c.MoveChips) -> Played:
    told, moves = [], []
    piles = (("Stakes", state.stakes, command.stakes), ("Dealer's stack", state.dealer_stack, command.dealer_stack))
    for pile, count, change in piles:
        if count + change < 0:
            raise Refused(f"{pile} can't go below 0.")
        if count + change > MAX_COUNT:
            raise Refused(f"{pile} can't go above {MAX_COUNT}.")
        if change:
            moves.append(f"{pile} {change:+}")
            told.append(f"{moves[-1]}, now {count + change}")
    moved = replace(state, stakes=state.stakes + command.stakes, dealer_stack=state.dealer_stack + command.dealer_stack)
    return moved, Event("change", sentences(*told), ", ".join(moves))


def _opportunity(state: TableState, command: c.NoteOpportunity | c.ReopenOpportunity) -> Played:
    chance = item_at(state.lost, command.index, "lost opportunity")
    earlier, later = state.lost[: command.index], state.lost[command.index + 1 :]
    if isinstance(command, c.ReopenOpportunity):
        title, about = "Reopened an opportunity", chance.note or listed(chance.who)
        return replace(state, lost=earlier + later), Event(
            "announcement", title + (f" ({about})." if about else "."), title
        )
    checker = Checker()
    note = checker.text("note", command.note, MAX_NOTE, optional=True)
    checker.refuse_mistakes()
    text = sentences(f"The lost opportunity: {note}") if note else "Cleared a lost opportunity's note."
    return replace(state, lost=(*earlier, replace(chance, note=note), *later)), Event("change", text)
