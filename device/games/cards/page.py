"""What the pages are told about the card game, beside the table's own state."""

from typing import Literal, get_args

from msgspec import Struct

from device.games.cards import draft, progress
from device.games.cards.narration import card_prompt
from device.games.cards.play.injuries import condition, would_kill
from device.games.cards.rules import SUITS, CardRules, ListNumber, Suit
from device.games.cards.wording import card_name, effect_lines, entry_text
from device.table.state import Seat, TableState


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
    """`condition` is empty for an unhurt limb. One more level on a limb that `kills` would."""

    limb: str
    vital: bool
    levels: int
    condition: str
    kills: bool


class GameView(Struct):
    """`stage` is what the table is doing, and `next_stakes` gives the next scene's for each stack."""

    stage: Literal["idle", "bets", "verdicts", "card", "scene won", "downtime", "won", "lost"]
    stack_names: list[str]
    next_stakes: list[int]
    tally: int


class CardPage(Struct):
    """`preview` is what the waiting card would do, and `suits` counts those left in the deck."""

    due: str
    preview: ResultText | None
    result: ResultText | None
    suits: dict[Suit, int]
    entries: list[EntryText]
    game: GameView | None
    amendable: tuple[int, ...]
    bodies: list[list[LimbView]]


def page(state: TableState) -> CardPage:
    rules = state.rules.cards
    entries = [*(rules.entry(number, suit) for number in get_args(ListNumber) for suit in SUITS), *rules.extras]
    preview, result = (
        ResultText(own.effect.name, card_name(own.card), effect_lines(own.effect), card_prompt(own)) if own else None
        for own in (draft.preview(state), state.result)
    )
    return CardPage(
        due=draft.due(state),
        preview=preview,
        result=result,
        suits=draft.suits_remaining(state),
        entries=[EntryText(entry.name, entry.list, entry.suit, entry_text(entry)) for entry in entries],
        game=_game(state),
        amendable=draft.amendable(state),
        bodies=[_body(seat, rules) for seat in state.seats],
    )


def _game(state: TableState) -> GameView | None:
    cards = state.cards
    if cards.stack is None:
        return None
    stacks = [False, True] if cards.second else [False]
    view = GameView(
        "idle",
        [progress.stack_name(state, second) for second in stacks],
        [progress.opening_stakes(state, second) for second in stacks],
        cards.downtime.tally if cards.downtime else 0,
    )
    if draft.open_hands(state):
        view.stage = "verdicts" if cards.dealt or state.draft.marks else "bets"
    elif ending := progress.game_ending(state):
        view.stage = ending
    elif cards.downtime:
        view.stage = "downtime"
    elif progress.scene_won(state):
        view.stage = "scene won"
    elif progress.card_expected(state):
        view.stage = "card"
    return view


def _body(seat: Seat, rules: CardRules) -> list[LimbView]:
    """The rules' limbs, and any hurt one that house rules have since dropped."""
    limbs = {injury.limb: injury.vital for injury in seat.injuries if injury.limb}
    limbs = {limb: limb in rules.vital_limbs for limb in rules.vital_limbs + rules.nonvital_limbs} | limbs
    return [
        LimbView(limb, vital, levels, condition(levels) if levels else "", would_kill(seat, limb, rules))
        for limb, vital in limbs.items()
        for levels in [seat.on_limb(limb)]
    ]
