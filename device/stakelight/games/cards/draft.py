"""What a draft amounts to: whether it calls for a card, and what its card would do."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Literal

from msgspec.structs import replace

from stakelight.games.cards.lanes import hands as lanes
from stakelight.games.cards.rules import (
    Action,
    ListNumber,
    Position,
    Suit,
    card_due,
    effect_of,
    group_position,
    list_for,
    suits_left,
)
from stakelight.games.cards.state import Card, CardResult, CardState, Deal, Draft, Hand, Showdown, Waiting


def open_hands(state: CardState) -> tuple[Hand, ...]:
    """The action in progress: its bets with their marks. A seat that bet and has no mark succeeded."""
    hands = {hand.seat: hand for hand in state.cards.bets}
    for mark in state.draft.marks:
        hands[mark.seat] = replace(hands.get(mark.seat, Hand(mark.seat)), outcome=mark.outcome, position=mark.position)
    return tuple(hands[seat] for seat in sorted(hands))


def undrawn(state: CardState) -> list[Showdown]:
    """The settled actions that have had no card and could yet get one, in the order that they get them.

    A card that follows a failure is that failure's. Otherwise those still owed come first, from the oldest.
    """
    last, earlier = state.cards.showdown, [own.action for own in state.cards.owed]
    actions = (last, *earlier) if last and earlier and owes_card(state, last) else (*earlier, last)
    return [action for action in actions if action and not (action.card or action.closed)]


def owes_card(state: CardState, action: Showdown) -> bool:
    """Whether it calls for a card wherever that lands."""
    return calls_for(state, action.hands, "safe")


def awaiting_card(state: CardState) -> Showdown | None:
    """The settled action whose complication the next card would be. One that is owed comes before any later hand's."""
    action = next(iter(undrawn(state)), None)
    if action is None or action is not state.cards.showdown or owes_card(state, action):
        return action
    return action if not open_hands(state) or lanes.bets_are_ahead(state) else None


def overtaken(state: CardState) -> Showdown | None:
    """The settled action, if the next bets came out while it could yet have been unsafe."""
    action = None if awaiting_card(state) else next(iter(undrawn(state)), None)
    return action if action and calls_for(state, action.hands, "unsafe") else None


def last_card(state: CardState) -> CardResult | None:
    """The last complication, unless an action has been settled since."""
    showdown, result = state.cards.showdown, state.result
    return result if result and (result.late or (showdown and showdown.card)) else None


def acting(state: CardState) -> tuple[Hand, ...]:
    """The hands that the next card is for."""
    showdown = awaiting_card(state)
    if showdown:
        return showdown.hands
    deal = lanes.open_deal(state) if state.draft.card and not state.cards.dealt else None
    called = lanes.outcomes(state, deal) if deal else {}  # applying the card will judge these
    return tuple(
        hand if state.draft.mark(hand.seat) else replace(hand, outcome=called.get(hand.seat, hand.outcome))
        for hand in open_hands(state)
    )


def _actions(state: CardState, hands: Sequence[Hand], half: Position) -> list[Action]:
    """The group's actions. With no hands, someone acted in that half and simply succeeded."""
    actions = [
        Action(state.seats[hand.seat].name, "safe" if hand.made_safe else hand.position or half, hand.counts_as)
        for hand in hands
    ]
    return actions or [Action("", half, "success")]


def calls_for(state: CardState, hands: Sequence[Hand], half: Position) -> bool:
    """Whether these hands call for a card that lies in this half."""
    return card_due(_actions(state, hands, half))


def due(state: CardState) -> Literal["yes", "no", "if unsafe"]:
    """Whether the outcomes known so far call for a card."""
    hands = acting(state)
    return "yes" if calls_for(state, hands, "safe") else "if unsafe" if calls_for(state, hands, "unsafe") else "no"


def why_waiting(state: CardState, card: Card) -> Waiting:
    """`ready` if the outcomes call for this card, and otherwise why they don't."""
    hands = acting(state)
    if card.source == "pick":
        return "ready"
    if state.cards.bets and not (state.draft.marks or awaiting_card(state)):  # the dealer has not got to the verdicts
        return "nobody marked"
    if state.cards.downtime and not hands:
        return "no card due"
    return "ready" if calls_for(state, hands, card.half) else "no card due" if hands else "nobody marked"


def preview(state: CardState) -> CardResult | None:
    """What the waiting card would do if it were applied now."""
    card = state.draft.card
    return replace(result_of(state, acting(state), card), replaced=state.draft.replaced) if card else None


def result_of(state: CardState, hands: Sequence[Hand], card: Card) -> CardResult:
    """What a card does after these hands, whether or not they call for one."""
    rules, actions = state.rules, _actions(state, hands, card.half)
    number: ListNumber | None = None
    if card.suit is None:
        entry = next(entry for entry in rules.extras if entry.name == card.extra)
    else:
        if card.source == "pick":
            number = 1 if card.half == "safe" else 2
        elif card_due(actions):
            number = list_for(actions, rules.list_2)
        else:  # The dealer overrules "no card due", so criticals count as plain successes.
            number = list_for([replace(action, outcome="success") for action in actions], rules.list_2)
        entry = rules.entry(number, card.suit)
    failed = tuple(action.who for action in actions if action.outcome == "fail")
    team = [action.who for action in actions] if hands and rules.team == "acting" else state.team
    overruled = card.source != "pick" and group_position(actions) != card.half
    return CardResult(
        card, number, effect_of(entry, failed, team), failed, overruled, house=entry in rules.complications
    )


def amendable(state: CardState) -> tuple[int, ...]:
    """The seats just tapped, if they may be failures that were forgotten before the last card."""
    showdown, hands = state.cards.showdown, open_hands(state)
    if not (showdown and showdown.card and showdown.card.source != "pick") or state.draft.card:
        return ()
    if any(hand.outcome == "fail" for hand in showdown.hands):
        return ()
    if state.cards.bets:  # a seat key bets one chip
        tapped = all(hand.bet == 1 and showdown.hand(hand.seat) for hand in hands)
    else:
        tapped = all(hand.outcome == "fail" for hand in hands)
    return tuple(hand.seat for hand in hands) if tapped else ()


def without_card(draft: Draft) -> Draft:
    """The draft as a newer card finds it: the marks stay, and a waiting card is noted as replaced."""
    # A reopened card is being corrected, perhaps by laying the same one again, so it is not counted twice.
    passed = draft.passed if draft.waiting == "reopened" else draft.drawn
    return Draft(draft.marks, replaced=draft.card, passed=passed[-52:])


def reopened(draft: Draft, card: Card, replacing: bool) -> Draft:
    """The draft that undoing a card gives back, from the draft as it was before the card applied."""
    return Draft(draft.marks, card, "reopened", passed=(without_card(draft) if replacing else draft).passed)


def seen_with(seen: tuple[Card, ...], cards: Iterable[Card]) -> tuple[Card, ...]:
    """Add cards to those seen since the shuffle. A fourteenth of one suit shows that there was a shuffle."""
    for card in cards:
        if card.source == "pick":
            continue
        ranks = [earlier.rank for earlier in seen if earlier.suit == card.suit]
        if len(ranks) == 13:
            seen = (card,)
        elif card.rank is None or card.rank not in ranks:
            seen = (*seen, card)
    return seen


def out_of_deck(state: CardState) -> tuple[Card, ...]:
    """Every card drawn since the shuffle, whether or not it has been applied, and those in the lanes."""
    deal = lanes.lying_deal(state)
    return seen_with(state.seen, (*state.draft.drawn, *(seen_in(state, deal) if deal else ())))


def seen_in(state: CardState, deal: Deal) -> list[Card]:
    return [Card(card.suit, "safe", card.rank) for card in lanes.cards_out(state, deal)]


def suits_remaining(state: CardState) -> dict[Suit, int]:
    """How many of each suit are still in the deck. Divided by their sum, these are the odds of the next card."""
    counted = replace(state, seen=()) if state.rules.shuffle_every_action else state
    return suits_left(Counter(card.suit for card in out_of_deck(counted) if card.suit))


def with_draft(state: CardState, draft: Draft) -> CardState:
    """Put an edited draft in place, keeping its reason for waiting true."""
    state = replace(state, draft=draft)
    if draft.card is None or draft.waiting == "reopened":
        return state
    return replace(state, draft=replace(draft, waiting=why_waiting(state, draft.card)))


def draw_text(state: CardState) -> str:
    if not awaiting_card(state):
        return ""
    return {"yes": "Draw a card", "if unsafe": "Draw if unsafe", "no": "No card is due"}[due(state)]
