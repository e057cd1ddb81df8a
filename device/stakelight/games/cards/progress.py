"""How a game stands: its stacks, whether the scene or the game is over, its phase, and what is owed."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from msgspec import Struct

from stakelight.base.words import counted, listed
from stakelight.games.cards.draft import awaiting_card, due, open_hands, owes_card, undrawn
from stakelight.games.cards.lanes.hands import bets_are_ahead, judged_deal, open_deal
from stakelight.games.cards.rules import DUNGEON, LOST, CardRules
from stakelight.games.cards.state import CardSeat, CardState, Downtime, Owed, Stack

Ending: TypeAlias = Literal["won", "lost"]


def stack_of(state: CardState, second: bool) -> tuple[Stack | None, int]:
    """One of the stacks, and its chips."""
    cards = state.cards
    return (cards.second, cards.second_chips) if second else (cards.stack, state.dealer_stack)


def scene_stack(state: CardState) -> tuple[Stack | None, int]:
    """The one that the scene is played against."""
    return stack_of(state, state.cards.on_second)


def scene_chips(state: CardState) -> int:
    """What winning the scene takes off its stack."""
    return min(state.rules.scene_chips, scene_stack(state)[1])


def stack_name(state: CardState, second: bool) -> str:
    stack = stack_of(state, second)[0]
    return (stack.name if stack else "") or ("Second stack" if second else "Dealer's stack")


def ending(stack: Stack | None, chips: int) -> Ending | None:
    if stack is None:
        return None
    return "won" if chips == 0 else "lost" if chips >= stack.limit else None


def of_dungeon(stack: Stack | None) -> bool:
    return stack is not None and stack.name.title() in DUNGEON


def is_dungeon(state: CardState) -> bool:
    return of_dungeon(state.cards.stack) and of_dungeon(state.cards.second)


def game_ending(state: CardState) -> Ending | None:
    """The first stack decides the game, and a second is a goal of its own. But a dungeon is both of its stacks."""
    first, second = (ending(*stack_of(state, own)) for own in (False, True))
    if is_dungeon(state) and first != second:
        return "lost" if "lost" in (first, second) else None
    return first


def stack_in_play(state: CardState, second: bool) -> bool:
    """Whether to go by the second stack: as asked, unless that stack has ended and the other has not."""
    other = stack_of(state, not second)
    return not second if ending(*stack_of(state, second)) and other[0] and not ending(*other) else second


def tally(state: CardState) -> tuple[bool, int]:
    """Whether downtime moves the second stack when it ends, and by how much. A stack that has ended stays so."""
    downtime, second = state.cards.downtime, stack_in_play(state, state.cards.on_second)
    moves = not (game_ending(state) or ending(*stack_of(state, second)))
    return second, downtime.tally if downtime and moves else 0


def card_expected(state: CardState) -> bool:
    """Whether a settled action may still bring a complication."""
    return awaiting_card(state) is not None and due(state) != "no"


def card_likely(state: CardState) -> bool:
    """Whether to ask for it. Sweeping the lanes after a success says that it was safe, though a late card counts."""
    deal = judged_deal(state) if awaiting_card(state) is state.cards.showdown else None
    return card_expected(state) and not (deal and deal.swept and due(state) != "yes" and state.stakes)


def stakes_cleared(state: CardState) -> bool:
    """The stakes are gone, and no complication can bring any back."""
    may_return = card_expected(state) and not all(action.after_win for action in undrawn(state))
    return state.cards.contested and not (state.stakes or may_return or any(hand.bet for hand in state.cards.bets))


def scene_won(state: CardState) -> bool:
    """The stakes are cleared, and no hand that has been played on since is unfinished."""
    return stakes_cleared(state) and not (state.draft.marks or card_expected(state))


def opening_stakes(state: CardState, second: bool) -> int:
    """The stakes that the next scene would get, once any downtime has moved the stack."""
    moves_second, chips = tally(state)
    return state.rules.scene_stakes or stack_of(state, second)[1] + chips * (second == moves_second)


class Idle(Struct, frozen=True, tag="idle"):
    """Between actions."""


class CardDue(Struct, frozen=True, tag="card"):
    """The settled action may bring a complication."""


class SceneWon(Struct, frozen=True, tag="scene won"):
    pass


class InDowntime(Struct, frozen=True, tag="downtime"):
    downtime: Downtime
    card_due: bool


class Over(Struct, frozen=True, tag="over"):
    ending: Ending


BetweenActions: TypeAlias = Idle | CardDue | SceneWon | InDowntime | Over


class Betting(Struct, frozen=True, tag="bets"):
    """An action has begun on top of the phase `beneath`. Unless chips are `staked`, its seats act with no bet.

    The bets are `early` while the last deal still lies in the lanes.
    """

    beneath: BetweenActions
    staked: bool
    early: bool


class Verdicts(Struct, frozen=True, tag="verdicts"):
    """The hands are dealt, and the dealer says how they went."""


Phase: TypeAlias = Betting | Verdicts | BetweenActions


def phase(state: CardState) -> Phase:
    """What the table is doing in a game. The screens, the keys and the pages all go by this."""
    if state.cards.dealt or (state.draft.marks and not open_deal(state)):
        return Verdicts()
    between: BetweenActions
    if over := game_ending(state):
        between = Over(over)
    elif state.cards.downtime:
        between = InDowntime(state.cards.downtime, card_likely(state))
    else:
        between = SceneWon() if scene_won(state) else CardDue() if card_likely(state) else Idle()
    if not open_hands(state) or awaiting_card(state):
        return between
    return Betting(between, any(hand.bet for hand in state.cards.bets), bets_are_ahead(state))


def owed(state: CardState) -> list[Owed]:
    """The one list of what is owed or won. Each stays on it until it is settled or waived.

    Cards come first, in the order that they are drawn. Of each other kind, the oldest is settled first.
    """
    here, earlier = list(at_hand(state)), state.cards.owed
    return [*(own for own in (*here, *earlier) if own.action), *(own for own in (*earlier, *here) if not own.action)]


def at_hand(state: CardState) -> Iterator[Owed]:
    """What is owed by the last action, the seats, the downtime and the scene as they stand."""
    cards, showdown = state.cards, state.cards.showdown
    if showdown and not (showdown.card or showdown.closed) and owes_card(state, showdown):
        yield Owed("card", action=showdown)
    for seat in state.seats:
        if seat.dead and seat.effort:
            yield Owed("effort", seat.effort, seat.name, seat.id)
        if too_many(seat, state.rules):
            yield Owed("death", seat.levels(vital=True), seat.name, seat.id)
    if cards.downtime and cards.downtime.healing:
        yield Owed("healing", cards.downtime.healing)
    if stakes_cleared(state) and scene_chips(state):
        yield scene_chip(state)


def scene_chip(state: CardState) -> Owed:
    second = state.cards.on_second
    return Owed("scene", scene_chips(state), stack_name(state, second), second=second)


def total(state: CardState, kind: str) -> int:
    return sum(own.count for own in owed(state) if own.kind == kind)


def too_many(seat: CardSeat, rules: CardRules) -> int:
    """How many of a living seat's unplaced vital levels have nowhere to go but a limb that they would lose."""
    if seat.dead or not (levels := seat.unassigned(vital=True)):
        return 0
    return max(0, levels - sum(max(0, LOST - 1 - seat.on_limb(limb)) for limb in rules.vital_limbs))


def owed_text(state: CardState, own: Owed) -> str:
    failed = (
        [state.seats[hand.seat].name for hand in own.action.hands if hand.counts_as == "fail"] if own.action else []
    )
    return {
        "card": f"A card for {listed(failed) or 'an earlier action'}",
        "death": f"{own.name} can't survive {counted(own.count, 'vital level')}",
        "effort": f"{own.count} effort to share from {own.name}",
        "healing": f"{counted(own.count, 'level')} to heal",
        "scene": f"{counted(own.count, 'chip')} off {own.name} for a won scene",
    }[own.kind]
