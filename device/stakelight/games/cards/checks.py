"""The limits on the card game's house rules, and whether play could have reached a state."""

from collections.abc import Iterator

from msgspec.structs import replace

from stakelight.core.checks import MAX_COUNT, MAX_NOTE, MAX_SEATS, Checker, same_name
from stakelight.games.cards.commands import MOST_DEALS, MOST_IN_A_LANE
from stakelight.games.cards.rules import CardRules, Complication
from stakelight.games.cards.sheet import BEST_SAVE
from stakelight.games.cards.state import MAX_LOST, MAX_OWED, MAX_STEPS, CardState, Deal, Replay

MAX_LIMBS = 12
MAX_ENTRIES = 24
MAX_EFFECT = 9
MAX_STACK = 99
MAX_TITLE = 80

_AMOUNTS = ("stakes", "stakes_per_failure", "dealer_stack")
_LEVELS = ("failed_vital", "failed_nonvital", "team_vital", "team_nonvital")


def checked_rules(checker: Checker, rules: CardRules) -> CardRules:
    vital = checker.texts("cards.vital_limbs", rules.vital_limbs, 1, MAX_LIMBS)
    nonvital = checker.texts("cards.nonvital_limbs", rules.nonvital_limbs, 1, MAX_LIMBS)
    # A list that is left at its default gives way to one that names the same limb.
    if vital == CardRules().vital_limbs:
        vital = _without(vital, nonvital) or vital
    elif nonvital == CardRules().nonvital_limbs:
        nonvital = _without(nonvital, vital) or nonvital
    checker.distinct("cards.vital_limbs and nonvital_limbs", vital + nonvital)
    given = checker.some("cards.complications", rules.complications, 0, MAX_ENTRIES)
    entries = tuple(_entry(checker, key, entry) for key, entry in given)
    checker.distinct("cards.complications.name", [entry.name for entry in entries])
    checker.distinct("cards.complications.suit", [f"list {e.list} {e.suit}" for e in entries if e.suit and e.list])
    checker.number("cards.dealer_stands_on", rules.dealer_stands_on, 12, 21)
    checker.number("cards.scene_chips", rules.scene_chips, 0, MAX_EFFECT)
    if rules.scene_stakes is not None:
        checker.number("cards.scene_stakes", rules.scene_stakes, 1, MAX_STACK)
    for key, rate in (("success_pays", rules.success_pays), ("critical_pays", rules.critical_pays)):
        if not 0 <= rate <= MAX_EFFECT:
            checker.note(f"cards.{key}", f"out of range. Use 0 to {MAX_EFFECT} times the bet.")
    return replace(rules, vital_limbs=vital, nonvital_limbs=nonvital, complications=entries)


def _without(limbs: tuple[str, ...], taken: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(limb for limb in limbs if not any(same_name(limb, other) for other in taken))


def _entry(checker: Checker, key: str, entry: Complication) -> Complication:
    if (entry.list is None) != (entry.suit is None):
        missing = "list" if entry.list is None else "suit"
        checker.note(f"{key}.{missing}", "missing. Give both list and suit, or neither for an entry to pick by hand.")
    amounts = [checker.number(f"{key}.{own}", getattr(entry, own), 0, MAX_EFFECT) for own in _AMOUNTS + _LEVELS]
    note = checker.text(f"{key}.note", entry.note, MAX_NOTE, optional=True)
    misread = any(mistake.startswith(f"{key}.") for mistake in checker.mistakes)
    if not (any(amounts) or entry.lost_opportunity or note or misread):
        checker.note(key, "does nothing. Give it chips, injuries or a note.")
    return replace(entry, name=checker.text(f"{key}.name", entry.name), note=note)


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
