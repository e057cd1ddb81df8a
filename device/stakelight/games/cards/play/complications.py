"""From marks to a complication: the draft and its card."""

from collections.abc import Sequence

from msgspec.structs import replace

from stakelight.base.words import listed
from stakelight.core.checks import same_name
from stakelight.core.errors import Refused
from stakelight.core.events import Event, Played, told
from stakelight.games.cards import commands as c
from stakelight.games.cards.draft import awaiting_card, calls_for, overtaken, seen_with, with_draft, without_card
from stakelight.games.cards.play import steps
from stakelight.games.cards.play.counts import able
from stakelight.games.cards.play.showdown import account, overrule, settle, told_again
from stakelight.games.cards.rules import SeatMark
from stakelight.games.cards.state import Card, CardState, Draft, Drawn
from stakelight.games.cards.wording import card_name, result_text


def play(state: CardState, command: c.ComplicationCommand) -> Played[CardState]:
    draft = state.draft
    match command:
        case c.ToggleFailed(seat):
            return _toggle(state, seat)
        case c.SetMarks(marks):
            return _mark(state, marks)
        case c.TakeCard():
            return _take(state, command)
        case c.PickEntry():
            return _apply(replace(state, draft=replace(without_card(draft), card=_picked(state, command))))
        case c.ChangeCard():
            return _change(state, command)
        case c.ApplyDraft(earlier):
            return _apply(state, earlier)
        case c.DiscardDraft():
            return discarded(state)
        case c.Shuffle():
            state = replace(state, seen=(), draft=replace(draft, passed=(), shuffled=bool(draft.card)))
            return state, told("announcement", "The deck was shuffled")


def _toggle(state: CardState, seat: int) -> Played[CardState]:
    if state.draft.card and (showdown := awaiting_card(state)):  # the waiting card is for hands already paid
        if showdown is not state.cards.showdown:
            raise Refused("That card is for an earlier action, whose verdict stands.")
        hand = showdown.hand(seat)
        state, event = overrule(state, seat, "success" if hand and hand.outcome == "fail" else "fail")
        return state, replace(event, kind="change")
    mark, others = state.draft.mark(seat), [mark for mark in state.draft.marks if mark.seat != seat]
    if mark and mark.outcome == "fail":
        return _mark(state, others)
    return _mark(state, [*others, SeatMark(seat, "fail", mark.position if mark else None)])


def discarded(state: CardState) -> Played[CardState]:
    card = state.draft.card
    title = "Discarded the waiting card" if card else "Cleared the marks"
    text = f"{title} ({card_name(card)})." if card else f"{title}."
    return replace(state, draft=Draft()), Event("moved on", text, title)


def _mark(state: CardState, marks: Sequence[SeatMark]) -> Played[CardState]:
    if len({mark.seat for mark in marks}) < len(marks):
        raise Refused("A seat is marked twice. Give each seat one outcome.")
    marks = sorted(marks, key=lambda mark: mark.seat)
    each = [f"{able(state, m.seat).name} ({m.position + ' ' if m.position else ''}{m.outcome})" for m in marks]
    text = f"Marked {listed(each)}." if marks else "Cleared the marks."
    return with_draft(state, replace(state.draft, marks=tuple(marks))), Event("change", text, story="")


def _take(state: CardState, command: c.TakeCard) -> Played[CardState]:
    draft = without_card(state.draft)
    if command.suit is None or command.rank == "JOKER":
        if command.rank not in (None, "JOKER"):
            raise Refused("The card needs a suit.")
        return replace(state, draft=replace(draft, joker=True)), Event("pending", "A joker: draw another card.")
    card = Card(command.suit, command.half, command.rank, "keys" if command.keyed else "camera")
    state = with_draft(state, replace(draft, card=card))
    if state.draft.waiting == "ready":
        return _apply(state)
    text = f"A card waits ({card_name(card)}, {card.half}): {state.draft.waiting}."
    return state, Event("pending", text, "A card waits")


def _picked(state: CardState, command: c.PickEntry) -> Card:
    if command.extra is None and command.list and command.suit:
        return Card(command.suit, "safe" if command.list == 1 else "unsafe", source="pick")
    if command.extra is None or command.list or command.suit:
        raise Refused("Pick a list and a suit. Or name a house entry alone.")
    for entry in state.rules.extras:
        if same_name(entry.name, command.extra):
            return Card(None, "safe", source="pick", extra=entry.name)
    raise Refused("No such house entry. Only accepted ones can be picked.")


def _change(state: CardState, command: c.ChangeCard) -> Played[CardState]:
    card = state.draft.card
    if card is None:
        raise Refused("No card is waiting.")
    if command.suit not in (None, card.suit):  # A misread suit casts doubt on the rank too.
        card = replace(card, suit=command.suit, rank=None, extra=None)
    card = replace(card, half=command.half or card.half)
    event = told("change", f"Changed the card to {card_name(card)}, {card.half}")
    return with_draft(state, replace(state.draft, card=card)), event


def _apply(state: CardState, earlier: bool = False) -> Played[CardState]:
    draft, paid = state.draft, []
    if draft.card is None:
        raise Refused("No card is waiting.")
    action = awaiting_card(state) or (overtaken(state) if earlier else None)
    if action is None and earlier:
        raise Refused("No earlier action is waiting for a card.")
    if action is None:
        had_bets, state = bool(state.cards.bets), settle(state, {})
        action, paid = state.cards.showdown, account(state) if had_bets else []
    assert action is not None
    forced = draft.card.source == "pick" or not calls_for(state, action.hands, draft.card.half)
    state = replace(state, draft=Draft(state.draft.marks), seen=seen_with(state.seen, draft.drawn))
    state = state if state.cards.replay else steps.begun(state)
    state = steps.take(state, Drawn(action.number, draft.card, forced, draft.replaced))[0]
    assert state.result is not None
    return state, told_again(state, "result", state.result.effect.name, *paid, result_text(state.result))
