"""Keeping the card game's state true through what it does not do itself: set-up, undo and imports."""

from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from stakelight.core.commands import Command
from stakelight.core.events import Played
from stakelight.core.limits import MAX_COUNT, MAX_SEATS
from stakelight.games.cards.checks import MAX_STACK
from stakelight.games.cards.commands import ApplyDraft, PickEntry, TakeCard
from stakelight.games.cards.draft import reopened, with_draft
from stakelight.games.cards.lanes.state import MOST_DEALS, MOST_IN_A_LANE, Deal
from stakelight.games.cards.play import steps
from stakelight.games.cards.play.complications import discarded
from stakelight.games.cards.play.seating import set_up_step
from stakelight.games.cards.sheet import BEST_SAVE
from stakelight.games.cards.state import MAX_LOST, MAX_OWED, MAX_STEPS, CardState, Draft, Replay


def follow_set_up(before: CardState, after: CardState, moves: Mapping[int, int]) -> CardState:
    state = steps.take(before, set_up_step(before, after))[0]
    draft = state.draft
    if draft.card and draft.card.extra not in [None, *(entry.name for entry in state.rules.extras)]:
        draft = Draft(draft.marks, passed=draft.passed)  # a pick goes with its house entry
    return with_draft(state, draft)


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
        "last action": state.cards.replay is None or _replay_sound(state.cards.replay),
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


def _replay_sound(replay: Replay) -> bool:
    """Its steps are checked as they are played."""
    return len(replay.steps) <= MAX_STEPS + 1 and not (replay.before.cards.replay or any(faults(replay.before)))


def _game_sound(state: CardState) -> bool:
    cards, showdown, downtime = state.cards, state.cards.showdown, state.cards.downtime
    actions = list(filter(None, (showdown, *(own.action for own in cards.owed))))
    hands = [*cards.bets, *(hand for action in actions for hand in action.hands)]
    seats = [*(own for hand in hands for own in (hand.seat, hand.saver)), *(own.prevented_by for own in actions)]
    counts = [cards.second_chips, *(seat.effort for seat in state.seats), *(hand.bet for hand in hands)]
    counts += [*(action.taken for action in actions), *(own.count for own in cards.owed)]
    if downtime:
        seats += [activity.seat for activity in downtime.done]
        counts += [downtime.chips, downtime.healing]
    return (
        all(seat is None or 0 <= seat < len(state.seats) for seat in seats)
        and all(0 <= count <= MAX_COUNT for count in counts)
        and all(0 <= hand.saved <= BEST_SAVE and hand.payout >= 0 for hand in hands)
        and len(hands) <= (len(actions) + 1) * len(state.seats)
        and len(cards.owed) <= MAX_OWED
        and all((own.kind == "card") == bool(own.action) and own.kind != "death" for own in cards.owed)
        and not (showdown and showdown.card and state.result is None)
        and all(1 <= stack.start <= MAX_STACK for stack in (cards.stack, cards.second) if stack)
        and (cards.second is not None or not cards.on_second)
    )
