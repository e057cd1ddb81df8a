"""What the pages are told about the card game, beside the table's own state."""

from typing import Literal, TypeAlias, cast, get_args

from msgspec import Struct

from stakelight.games.cards import draft, progress
from stakelight.games.cards.checks import MAX_STACK, MAX_TITLE
from stakelight.games.cards.commands import ItemUse
from stakelight.games.cards.lanes.page import LanesView, lanes_view
from stakelight.games.cards.play.downtime import refill
from stakelight.games.cards.play.injuries import condition
from stakelight.games.cards.play.showdown import failure_to_save, item_uses
from stakelight.games.cards.progress import owed, owed_text
from stakelight.games.cards.rules import (
    BUY_IN_LEVELS,
    DUNGEON,
    FULL_EFFORT,
    LOST,
    POSITIONS,
    SUITS,
    USUAL_SECOND,
    USUAL_STACK,
    CardRules,
    ListNumber,
    Position,
    Suit,
)
from stakelight.games.cards.sheet import BEST_SAVE, SaveName, save_for, save_limit
from stakelight.games.cards.state import CardSeat, CardState, Hand, Stack
from stakelight.games.cards.wording import card_name, card_prompt, effect_lines, entry_text, hand_text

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
    item_uses: list[ItemUse]


class SaveView(Struct):
    """A failure that can be saved, by the `save` that its rating calls for, if one was named.

    `most` is what each seat could yet pay, by the name of the save, and under "" while none is chosen.
    """

    hand: Hand
    save: SaveName | None
    most: list[dict[str, int]]


class OwedView(Struct):
    kind: str
    count: int
    seat: int
    text: str
    at_hand: bool


class GameView(Struct):
    """`stage` is what the table is doing. `paid` tells the last showdown, a hand a line.

    A card would be due in each of `due_halves`, and winning the scene takes `scene_chips` off its stack. Downtime's
    `tally` and the next scene go by the first stack or the second.
    """

    stage: Stage
    stacks: list[StackView]
    efforts: list[EffortView]
    paid: list[str]
    due_halves: list[Position]
    scene_chips: int
    tally: int
    tally_second: bool
    next_second: bool
    saves: list[SaveView]


class Numbers(Struct):
    usual_stack: int = USUAL_STACK
    most_stack: int = MAX_STACK
    full_effort: int = FULL_EFFORT
    buy_in_levels: int = BUY_IN_LEVELS
    best_save: int = BEST_SAVE
    usual_second: int = USUAL_SECOND
    dungeon: tuple[str, str] = DUNGEON
    longest_title: int = MAX_TITLE


class CardPage(Struct):
    """`preview` is what the waiting card would do, and `suits` counts those left in the deck.

    `failing` are the seats that the next card would find failed. `paid_already` says that their hands are settled.
    If bets have `overtaken` the last action, a waiting card may yet be its own.
    `owed` is all that is owed or won, in order. Play has moved on from whatever is not `at_hand`.
    """

    due: str
    failing: list[int]
    paid_already: bool
    overtaken: bool
    preview: ResultText | None
    result: ResultText | None
    suits: dict[Suit, int]
    entries: list[EntryText]
    game: GameView | None
    amendable: tuple[int, ...]
    bodies: list[list[LimbView]]
    numbers: Numbers
    lanes: LanesView | None
    owed: list[OwedView]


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
        overtaken=draft.overtaken(state) is not None,
        preview=preview,
        result=result,
        suits=draft.suits_remaining(state),
        entries=[EntryText(entry.name, entry.list, entry.suit, entry_text(entry)) for entry in entries],
        game=_game(state),
        amendable=draft.amendable(state),
        bodies=[_body(seat, rules) for seat in state.seats],
        numbers=Numbers(),
        lanes=lanes_view(state),
        owed=[
            OwedView(own.kind, own.count, own.seat, owed_text(state, own), own not in state.cards.owed)
            for own in owed(state)
        ],
    )


def _game(state: CardState) -> GameView | None:
    cards = state.cards
    if cards.stack is None:
        return None
    hands, (tally_second, tally) = cards.showdown.hands if cards.showdown else (), progress.tally(state)
    return GameView(
        stage=_stage(progress.phase(state)),
        stacks=[_stack(state, own, second) for own, second in ((cards.stack, False), (cards.second, True)) if own],
        efforts=[_effort(state, number) for number in range(len(state.seats))],
        paid=[hand_text(hand, state.seats[hand.seat].name) for hand in hands],
        due_halves=[half for half in POSITIONS if draft.calls_for(state, draft.acting(state), half)],
        scene_chips=progress.scene_chips(state),
        tally=tally,
        tally_second=tally_second,
        next_second=progress.stack_in_play(state, cards.on_second),
        saves=[_save(state, hand) for hand in _failures(state)],
    )


def _failures(state: CardState) -> list[Hand]:
    actions = ((seat, failure_to_save(state, seat)) for seat in range(len(state.seats)))
    return [hand for seat, action in actions if action and (hand := action.hand(seat))]


def _save(state: CardState, hand: Hand) -> SaveView:
    named = save_for(hand.rating) if hand.rating else None

    def most(number: int, save: SaveName | None) -> int:
        seat = state.seats[number]
        able = seat.present and hand.saver in (None, number)
        return max(0, min(seat.effort, save_limit(seat.character, named or save) - hand.saved)) if able else 0

    saves = (None, *get_args(SaveName))
    return SaveView(hand, named, [{own or "": most(seat, own) for own in saves} for seat in range(len(state.seats))])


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
    return EffortView(min(chips, state.stakes), not chips, refill(seat), item_uses(state, number))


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
