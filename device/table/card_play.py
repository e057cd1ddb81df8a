"""What each command of the card game does."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from device.rules.words import choose, listed
from device.table import commands as c
from device.table.checks import Checker, item_at, same_name, tidy
from device.table.describe import card_name, result_text, sentences
from device.table.draft import preview, seen_with, why_waiting, without_card
from device.table.errors import Refused
from device.table.seats import injured, player, with_seat
from device.table.state import MAX_COUNT, MAX_LOST, MAX_NOTE, Card, Draft, Mark, Opportunity, TableState


def play(state: TableState, command: c.CardCommand) -> tuple[TableState, str]:
    draft = state.draft
    match command:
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
            return replace(state, draft=Draft()), discard_text(draft)
        case c.MoveChips():
            return _move_chips(state, command)
        case c.AssignInjury() | c.Injure():
            return _injure(state, command)
        case c.Heal():
            return _heal(state, command)
        case c.NoteOpportunity() | c.ReopenOpportunity():
            return _opportunity(state, command)
        case c.Shuffle():
            return replace(state, seen=(), draft=replace(draft, passed=())), "The deck was shuffled."
        case _:
            assert_never(command)


def new_scene(state: TableState) -> tuple[TableState, str]:
    drawn = seen_with(state.seen, without_card(state.draft).passed)
    fresh = replace(state, scene=state.scene + 1, stakes=0, lost=(), draft=Draft(), result=None, seen=drawn)
    return fresh, f"Scene {fresh.scene} begins."


def discard_text(draft: Draft) -> str:
    return f"Discarded the waiting card ({card_name(draft.card)})." if draft.card else "Cleared the marks."


def with_draft(state: TableState, draft: Draft) -> TableState:
    """Put an edited draft in place, keeping its reason for waiting true."""
    state = replace(state, draft=draft)
    if draft.card is None or draft.waiting == "reopened":
        return state
    return replace(state, draft=replace(draft, waiting=why_waiting(state, draft.card)))


def _mark(state: TableState, marks: Sequence[Mark]) -> tuple[TableState, str]:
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
    return with_draft(state, replace(state.draft, marks=tuple(marks))), text


def _take(state: TableState, command: c.TakeCard) -> tuple[TableState, str]:
    draft = without_card(state.draft)
    if command.suit is None or command.rank == "JOKER":
        if command.rank not in (None, "JOKER"):
            raise Refused("The card needs a suit.")
        return replace(state, draft=replace(draft, joker=True)), "A joker: draw another card."
    card = Card(command.suit, command.half, command.rank, "keys" if command.keyed else "camera")
    state = with_draft(state, replace(draft, card=card))
    if state.draft.waiting == "ready":
        return _apply(state)
    return state, f"A card waits ({card_name(card)}, {card.half}): {state.draft.waiting}."


def _picked(state: TableState, command: c.PickEntry) -> Card:
    if command.extra is None and command.list and command.suit:
        return Card(command.suit, "safe" if command.list == 1 else "unsafe", source="pick")
    if command.extra is None or command.list or command.suit:
        raise Refused("Pick a list and a suit. Or name a house entry alone.")
    for entry in state.rules.cards.extras:
        if same_name(entry.name, command.extra):
            return Card(None, "safe", source="pick", extra=entry.name)
    raise Refused("No such house entry. Only accepted ones can be picked.")


def _change(state: TableState, command: c.ChangeCard) -> tuple[TableState, str]:
    card = state.draft.card
    if card is None:
        raise Refused("No card is waiting.")
    if command.suit not in (None, card.suit):  # A misread suit casts doubt on the rank too.
        card = replace(card, suit=command.suit, rank=None, extra=None)
    card = replace(card, half=command.half or card.half)
    return with_draft(state, replace(state.draft, card=card)), f"Changed the card to {card_name(card)}, {card.half}."


def _apply(state: TableState) -> tuple[TableState, str]:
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
    return applied, result_text(result)


def _move_chips(state: TableState, command: c.MoveChips) -> tuple[TableState, str]:
    told = []
    piles = (("Stakes", state.stakes, command.stakes), ("Dealer's stack", state.dealer_stack, command.dealer_stack))
    for pile, count, change in piles:
        if count + change < 0:
            raise Refused(f"{pile} can't go below 0.")
        if count + change > MAX_COUNT:
            raise Refused(f"{pile} can't go above {MAX_COUNT}.")
        if change:
            told.append(f"{pile} {change:+}, now {count + change}")
    moved = replace(state, stakes=state.stakes + command.stakes, dealer_stack=state.dealer_stack + command.dealer_stack)
    return moved, sentences(*told)


def _kind(vital: bool) -> str:
    return "vital" if vital else "nonvital"


def _injure(state: TableState, command: c.AssignInjury | c.Injure) -> tuple[TableState, str]:
    seat, rules = player(state, command.seat), state.rules.cards
    limb, vital = None, isinstance(command, c.Injure) and command.vital
    if command.limb is not None:
        limb = choose(tidy(command.limb), rules.vital_limbs + rules.nonvital_limbs, "a limb")
        vital = limb in rules.vital_limbs
    text = f"{seat.name} takes 1 {_kind(vital)} level" + (f" to the {limb}." if limb else ".")
    if isinstance(command, c.AssignInjury):
        if not seat.unassigned(vital):
            raise Refused(f"No {_kind(vital)} level to assign.")
        seat, text = injured(seat, vital, None, -1), f"{seat.name}'s {_kind(vital)} level goes on the {limb}."
    return with_seat(state, command.seat, injured(seat, vital, limb, 1)), text


def _heal(state: TableState, command: c.Heal) -> tuple[TableState, str]:
    seat = player(state, command.seat)
    # The seat's own injuries are searched, not the rules' limbs: house rules may have dropped a limb since.
    if command.limb is None:
        found = [injury for injury in seat.injuries if injury.limb is None and injury.vital == command.vital]
    else:
        found = [injury for injury in seat.injuries if injury.limb and same_name(injury.limb, command.limb)]
    if not found:
        raise Refused("Nothing to heal there.")
    vital, limb = found[0].vital, found[0].limb
    text = f"{seat.name} heals 1 {_kind(vital)} level" + (f" on the {limb}." if limb else ".")
    return with_seat(state, command.seat, injured(seat, vital, limb, -1)), text


def _opportunity(state: TableState, command: c.NoteOpportunity | c.ReopenOpportunity) -> tuple[TableState, str]:
    chance = item_at(state.lost, command.index, "lost opportunity")
    earlier, later = state.lost[: command.index], state.lost[command.index + 1 :]
    if isinstance(command, c.ReopenOpportunity):
        about = chance.note or listed(chance.who)
        return replace(state, lost=earlier + later), "Reopened an opportunity" + (f" ({about})." if about else ".")
    checker = Checker()
    note = checker.text("note", command.note, MAX_NOTE, optional=True)
    checker.refuse_mistakes()
    text = sentences(f"The lost opportunity: {note}") if note else "Cleared a lost opportunity's note."
    return replace(state, lost=(*earlier, replace(chance, note=note), *later)), text
