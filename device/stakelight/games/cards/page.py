"""What the pages are told about the card game, beside the table's own state."""

from typing import Literal, TypeAlias, cast, get_args

from msgspec import Struct

from stakelight.games.cards import draft, progress
from stakelight.games.cards.checks import MAX_STACK
from stakelight.games.cards.lanes.page import LanesView, lanes_view
from stakelight.games.cards.narration import card_prompt
from stakelight.games.cards.play.downtime import refill
from stakelight.games.cards.play.injuries import condition
from stakelight.games.cards.rules import (
    BEST_SAVE,
    BUY_IN_LEVELS,
    FULL_EFFORT,
    LOST,
    POSITIONS,
    SUITS,
    USUAL_STACK,
    CardRules,
    ListNumber,
    Position,
    Suit,
)
from stakelight.games.cards.state import CardSeat, CardState, Stack
from stakelight.games.cards.wording import card_name, effect_lines, entry_text, hand_text

Stage: TypeAlias = Literal["idle", "bets", "verdicts", "card", "scene won", "downtime", "won", "lost"]


class ResultText(Struct):
    name: str
    card: str
    lines: list[str]
    prompt: str


class EntryText(Struct):
    name: str
    list: ListNumber | None
    suit: Suit | None
    text: str


class LimbView(Struct):
    """`condition` is empty for an unhurt limb. It has `room` for so many more levels, and if `fatal` the last kills."""

    limb: str
    vital: bool
    levels: int
    condition: str
    room: int
    fatal: bool


class StackView(Struct):
    """`count` is its name in `set_count`. `next_stakes` are those of a next scene that is played against it."""

    name: str
    count: Literal["dealer_stack", "second_stack"]
    chips: int
    limit: int
    ending: progress.Ending | None
    next_stakes: int


class EffortView(Struct):
    """`refill` is the effort that a seat would get by resting for up to 3."""

    most_bet: int
    must_buy_in: bool
    refill: int


class GameView(Struct):
    """`stage` is what the table is doing. `paid` tells the last showdown, a hand a line.

    A card would be due in each of `due_halves`, and winning the scene takes `scene_chips` off its stack.
    """

    stage: Stage
    stacks: list[StackView]
    efforts: list[EffortView]
    paid: list[str]
    due_halves: list[Position]
    scene_chips: int
    tally: int


class Numbers(Struct):
    usual_stack: int = USUAL_STACK
    most_stack: int = MAX_STACK
    full_effort: int = FULL_EFFORT
    buy_in_levels: int = BUY_IN_LEVELS
    best_save: int = BEST_SAVE


class CardPage(Struct):
    """`preview` is what the waiting card would do, and `suits` counts those left in the deck.

    `failing` are the seats that the next card would find failed. `paid_already` says that their hands are settled.
    """

    due: str
    failing: list[int]
    paid_already: bool
    preview: ResultText | None
    result: ResultText | None
    suits: dict[Suit, int]
    entries: list[EntryText]
    game: GameView | None
    amendable: tuple[int, ...]
    bodies: list[list[LimbView]]
    numbers: Numbers
    lanes: LanesView | None


def page(state: CardState) -> CardPage:
    rules = state.rules
    entries = [*(rules.entry(number, suit) for number in get_args(ListNumber) for suit in SUITS), *rules.extras]
    preview, result = (
        ResultText(own.effect.name, card_name(own.card), effect_lines(own.effect), card_prompt(own)) if own else None
        for own in (draft.preview(state), state.result)
    )
    return CardPage(
        due=draft.due(state),
        failing=[hand.seat for hand in draft.acting(state) if hand.counts_as == "fail"],
        paid_already=draft.awaiting_card(state) is not None,
        preview=preview,
        result=result,
        suits=draft.suits_remaining(state),
        entries=[EntryText(entry.name, entry.list, entry.suit, entry_text(entry)) for entry in entries],
        game=_game(state),
        amendable=draft.amendable(state),
        bodies=[_body(seat, rules) for seat in state.seats],
        numbers=Numbers(),
        lanes=lanes_view(state),
    )


def _game(state: CardState) -> GameView | None:
    cards = state.cards
    if cards.stack is None:
        return None
    hands = cards.showdown.hands if cards.showdown else ()
    return GameView(
        stage=_stage(progress.phase(state)),
        stacks=[_stack(state, own, second) for own, second in ((cards.stack, False), (cards.second, True)) if own],
        efforts=[_effort(state, number) for number in range(len(state.seats))],
        paid=[hand_text(hand, state.seats[hand.seat].name) for hand in hands],
        due_halves=[half for half in POSITIONS if draft.calls_for(state, draft.acting(state), half)],
        scene_chips=min(state.rules.scene_chips, progress.scene_stack(state)[1]),
        tally=cards.downtime.tally if cards.downtime else 0,
    )


def _stage(phase: progress.Phase) -> Stage:
    if isinstance(phase, progress.Betting) and not phase.staked:
        phase = phase.beneath
    return phase.ending if isinstance(phase, progress.Over) else cast(Stage, phase.__struct_config__.tag)


def _stack(state: CardState, stack: Stack, second: bool) -> StackView:
    chips = state.cards.second_chips if second else state.dealer_stack
    return StackView(
        name=progress.stack_name(state, second),
        count="second_stack" if second else "dealer_stack",
        chips=chips,
        limit=stack.limit,
        ending=progress.ending(stack, chips),
        next_stakes=progress.opening_stakes(state, second),
    )


def _effort(state: CardState, number: int) -> EffortView:
    seat, hand = state.seats[number], state.cards.bet(number)
    chips = seat.effort + (hand.bet if hand else 0)
    return EffortView(min(chips, state.stakes), not chips, refill(seat))


def _body(seat: CardSeat, rules: CardRules) -> list[LimbView]:
    """The rules' limbs, and any hurt one that house rules have since dropped or made of the other kind."""
    in_rules = [(limb, limb in rules.vital_limbs) for limb in rules.vital_limbs + rules.nonvital_limbs]
    hurt = {(injury.limb, injury.vital): injury.levels for injury in seat.injuries if injury.limb}
    body = []
    for limb, vital in dict.fromkeys([*in_rules, *hurt]):
        levels, total = hurt.get((limb, vital), 0), seat.on_limb(limb)
        room = max(0, LOST - total) if (limb, vital) in in_rules else 0
        body.append(LimbView(limb, vital, levels, condition(total) if levels else "", room, vital and not seat.dead))
    return body
