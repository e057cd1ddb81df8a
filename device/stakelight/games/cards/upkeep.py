"""Keeping the card game's state true through what it does not do itself: set-up, undo and imports."""

from collections.abc import Iterator, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from stakelight.core.commands import Command
from stakelight.core.events import Played
from stakelight.core.limits import MAX_COUNT, MAX_SEATS
from stakelight.games.cards.checks import MAX_STACK
from stakelight.games.cards.commands import ApplyDraft, PickEntry, TakeCard
from stakelight.games.cards.draft import reopened, with_draft
from stakelight.games.cards.lanes.state import MOST_DEALS, MOST_IN_A_LANE, Deal
from stakelight.games.cards.play.complications import discarded
from stakelight.games.cards.play.counts import add_effort, with_cards, without_absent
from stakelight.games.cards.rules import BEST_SAVE, FULL_EFFORT
from stakelight.games.cards.state import MAX_LOST, Activity, CardState, Draft, Hand, SeatMark

OfSeat = TypeVar("OfSeat", SeatMark, Hand, Activity)


def follow_set_up(before: CardState, after: CardState, moves: Mapping[int, int]) -> CardState:
    """Marks, bets and downtime follow their seats. A newcomer to a game has full effort."""
    cards, draft, extras = after.cards, after.draft, [None, *(entry.name for entry in after.rules.extras)]
    if draft.card and draft.card.extra not in extras:  # a pick goes with its house entry
        draft = Draft(draft.marks, passed=draft.passed)
    showdown = cards.showdown
    reseated = any(moves.get(number) != number for number in range(len(before.seats)))
    if showdown and (reseated or (showdown.card and showdown.card.extra not in extras)):
        showdown = None
    after = with_cards(
        replace(after, draft=replace(draft, marks=_moved(draft.marks, moves))),
        bets=_moved(cards.bets, moves),
        showdown=showdown,
        downtime=cards.downtime and replace(cards.downtime, done=_moved(cards.downtime.done, moves)),
    )
    for number in range(len(after.seats)):
        if cards.stack and number not in moves.values():
            after = add_effort(after, number, FULL_EFFORT)
    names = {before.seats[old].name: after.seats[new].name for old, new in moves.items()}
    after = without_absent(_renamed(after, names))
    return with_draft(after, after.draft)


def _moved(items: Sequence[OfSeat], moves: Mapping[int, int]) -> tuple[OfSeat, ...]:
    if all(moves.get(item.seat) == item.seat for item in items):
        return tuple(items)
    kept = (replace(item, seat=moves[item.seat]) for item in items if item.seat in moves)
    return tuple(sorted(kept, key=lambda item: item.seat))


def _renamed(state: CardState, names: Mapping[str, str]) -> CardState:
    """The last result and the lost opportunities name people, and follow them to their new names."""

    def now(who: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(names.get(name, name) for name in who)

    result = state.result
    if result:
        harms = tuple(replace(harm, who=names.get(harm.who, harm.who)) for harm in result.effect.harms)
        result = replace(result, failed=now(result.failed), effect=replace(result.effect, harms=harms))
    return replace(state, result=result, lost=tuple(replace(lost, who=now(lost.who)) for lost in state.lost))


def discard(state: CardState) -> Played[CardState] | None:
    return discarded(state) if state.draft.card else None


def undo_target(before: CardState, after: CardState, command: Command) -> CardState:
    """Undoing a card leads not to the moment before it landed, but to its draft, open for correction."""
    if not isinstance(command, TakeCard | PickEntry | ApplyDraft) or after.result in (None, before.result):
        return before
    assert after.result is not None
    return replace(before, draft=reopened(before.draft, after.result.card, not isinstance(command, ApplyDraft)))


def faults(state: CardState) -> Iterator[str]:
    sound = {
        "chips": 0 <= state.stakes <= MAX_COUNT and 0 <= state.dealer_stack <= MAX_COUNT,
        "scene": 1 <= state.scene < 2**31,
        "lists": len(state.lost) <= MAX_LOST and len(state.seen) <= 52,
        "seats": all(1 <= hurt.levels <= MAX_COUNT for seat in state.seats for hurt in seat.injuries),
        "draft": _draft_sound(state),
        "game": _game_sound(state),
        "deals": len(state.deals) <= MOST_DEALS and all(map(_deal_sound, state.deals)),
    }
    return (part for part, fine in sound.items() if not fine)


def _draft_sound(state: CardState) -> bool:
    draft, marked = state.draft, [mark.seat for mark in state.draft.marks]
    if len(set(marked)) < len(marked) or not all(0 <= seat < len(state.seats) for seat in marked):
        return False
    if draft.card is None or draft.waiting is None:
        return draft.card is None and draft.waiting is None
    return draft.card.suit is not None or draft.card.extra in [entry.name for entry in state.rules.extras]


def _deal_sound(deal: Deal) -> bool:
    sizes = [len(hand.cards) for hand in (*deal.hands, *deal.lying)]
    return 2 <= len(deal.hands) == len(deal.lying) <= MAX_SEATS + 1 and max(sizes) <= MOST_IN_A_LANE


def _game_sound(state: CardState) -> bool:
    cards, showdown, downtime = state.cards, state.cards.showdown, state.cards.downtime
    hands = [*cards.bets, *(showdown.hands if showdown else ())]
    seats = [own for hand in hands for own in (hand.seat, hand.saver)]
    counts = [cards.second_chips, *(seat.effort for seat in state.seats), *(hand.bet for hand in hands)]
    if showdown:
        seats += [showdown.prevented_by, *(placed.seat for placed in showdown.placed)]
        counts.append(showdown.taken)
        extras = [entry.name for entry in state.rules.extras]
        if showdown.card and not (state.result and (showdown.card.suit or showdown.card.extra in extras)):
            return False
    if downtime:
        seats += [activity.seat for activity in downtime.done]
        counts += [downtime.chips, downtime.healing]
    return (
        all(seat is None or 0 <= seat < len(state.seats) for seat in seats)
        and all(0 <= count <= MAX_COUNT for count in counts)
        and all(0 <= hand.saved <= BEST_SAVE and hand.payout >= 0 for hand in hands)
        and len(hands) <= 2 * len(state.seats)
        and all(1 <= stack.start <= MAX_STACK for stack in (cards.stack, cards.second) if stack)
        and (cards.second is not None or not cards.on_second)
    )
