"""The card game's rules: when a complication is due, its list and its effect, and how a hand of blackjack goes."""

import math
import re
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Literal, TypeAlias, get_args

from msgspec import Struct

from stakelight.base.words import RuleError, quoted

Suit: TypeAlias = Literal["clubs", "diamonds", "hearts", "spades"]
Rank: TypeAlias = Literal["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "JOKER"]
Position: TypeAlias = Literal["safe", "unsafe"]
Outcome: TypeAlias = Literal["fail", "success", "critical", "push"]
ListNumber: TypeAlias = Literal[1, 2]
ListRule: TypeAlias = Literal["unsafe", "unsafe failure"]
"""What calls for list 2: a failure in an unsafe action, as in the book, or by house rule an unsafe success too."""

SUITS: tuple[Suit, ...] = get_args(Suit)
POSITIONS: tuple[Position, ...] = get_args(Position)
HALVES: tuple[Position, Position] = ("safe", "unsafe")
"""What the camera calls the halves of the tray."""
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

USUAL_STACK = 8
USUAL_SECOND = 5
DUNGEON = ("Encounter", "Environment")
"""The names of a campaign's two stacks. Clearing one gives experience."""
FULL_EFFORT = 6
BUY_IN_LEVELS = 3
REST_EFFORT = 3
CONDITIONS = ("Scuffed", "Broken", "Lost")
LOST = len(CONDITIONS)
"""The injury levels at which a limb is Lost."""

BEST = 21
POINTS: dict[Rank, int] = {rank: min(place, 10) for place, rank in enumerate(get_args(Rank), 1) if rank != "JOKER"}
"""An ace may count 10 more. A joker is no part of a hand."""
_SUIT_OF = dict(zip("CDHS♣♦♥♠", SUITS * 2, strict=True))
_RANK_OF: dict[str, Rank] = {rank: rank for rank in POINTS} | {"T": "10"}


class SeatMark(Struct, frozen=True, forbid_unknown_fields=True):
    """How one seat did. With no position entered, the half that the card lands in gives it."""

    seat: int
    outcome: Outcome = "fail"
    position: Position | None = None


class Action(Struct, frozen=True):
    """One player's part in what the group attempts."""

    who: str
    position: Position
    outcome: Outcome


class Complication(Struct, frozen=True, forbid_unknown_fields=True):
    """An entry in a list. One with no `list` and `suit` is a house entry that only the dealer's pick can reach.

    `team_` levels go to everyone on the team, and `failed_` levels on top of them to each who failed.
    """

    name: str
    list: ListNumber | None = None
    suit: Suit | None = None
    stakes: int = 0
    stakes_per_failure: int = 0
    dealer_stack: int = 0
    failed_vital: int = 0
    failed_nonvital: int = 0
    team_vital: int = 0
    team_nonvital: int = 0
    lost_opportunity: bool = False
    note: str = ""


class Harm(Struct, frozen=True):
    """The injury levels that one character takes from one complication."""

    who: str
    vital: int = 0
    nonvital: int = 0


class Effect(Struct, frozen=True):
    """What a complication did. `nothing` says why, when it came to nothing."""

    name: str
    stakes: int = 0
    dealer_stack: int = 0
    harms: tuple[Harm, ...] = ()
    lost_opportunity: bool = False
    note: str = ""
    nothing: str = ""


COMPLICATIONS = (
    Complication("Lost Opportunity", 1, "clubs", lost_opportunity=True),
    Complication("Injury", 1, "diamonds", failed_nonvital=1),
    Complication("Bad Injury", 1, "hearts", failed_vital=1),
    Complication("Setback", 1, "spades", stakes=1),
    Complication("Lost Progress", 2, "clubs", stakes_per_failure=1),
    Complication("Panic Sets In", 2, "diamonds", team_nonvital=1, failed_nonvital=1),
    Complication("Disaster", 2, "hearts", team_vital=1, failed_vital=1),
    Complication("Danger Close", 2, "spades", dealer_stack=1),
)


class CardRules(Struct, frozen=True, forbid_unknown_fields=True):
    """What a table may change in the card game. docs/house-rules.md explains each."""

    list_2: ListRule = "unsafe failure"
    vital_limbs: tuple[str, ...] = ("airways", "blood", "cranium", "guts", "sanity")
    nonvital_limbs: tuple[str, ...] = ("arms", "eyes", "hands", "legs", "feet", "back")
    complications: tuple[Complication, ...] = ()
    team: Literal["seated", "acting"] = "seated"
    shuffle_every_action: bool = True

    dealer_stands_on: int = 17
    dealer_hits_soft: bool = False
    both_bust: Literal["fail", "push"] = "fail"
    two_card_21: Literal["critical", "success"] = "critical"
    two_card_21_beats_21: bool = True
    tie: Literal["push", "fail", "success"] = "push"
    success_pays: float = 1.0
    critical_pays: float = 1.5
    rounding: Literal["up", "down"] = "up"

    scene_stakes: int | None = None
    scene_chips: int = 1

    def entry(self, number: ListNumber, suit: Suit) -> Complication:
        """The entry that a suit selects in a list: the house's if it has one there, otherwise the book's."""
        return next(e for e in (*self.complications, *COMPLICATIONS) if (e.list, e.suit) == (number, suit))

    @property
    def extras(self) -> tuple[Complication, ...]:
        """The house entries that are in neither list."""
        return tuple(entry for entry in self.complications if entry.suit is None)


def complicates(position: Position, outcome: Outcome) -> bool:
    """The position and outcome table."""
    return outcome == "fail" or (position == "unsafe" and outcome == "success")


def group_position(actions: Iterable[Action]) -> Position:
    """The most dangerous action gives the position for all who act together."""
    return "unsafe" if any(action.position == "unsafe" for action in actions) else "safe"


def card_due(actions: Sequence[Action]) -> bool:
    """Whether a group acting together draws. It never draws more than one card."""
    position = group_position(actions)
    return any(complicates(position, action.outcome) for action in actions)


def list_for(actions: Sequence[Action], rule: ListRule = "unsafe failure") -> ListNumber:
    """The list that the group's card selects from."""
    outcomes = {action.outcome for action in actions}
    harsh = "fail" in outcomes or (rule == "unsafe" and "success" in outcomes)
    return 2 if harsh and group_position(actions) == "unsafe" else 1


def effect_of(entry: Complication, failed: Sequence[str], team: Sequence[str]) -> Effect:
    """What an entry does to a team. Those who failed count as part of it whether or not `team` names them."""
    harms = []
    for who in dict.fromkeys((*team, *failed)):
        vital = entry.team_vital + entry.failed_vital * (who in failed)
        nonvital = entry.team_nonvital + entry.failed_nonvital * (who in failed)
        if vital or nonvital:
            harms.append(Harm(who, vital, nonvital))
    stakes = entry.stakes + entry.stakes_per_failure * len(set(failed))
    nothing = ""
    if not (stakes or entry.dealer_stack or harms or entry.lost_opportunity or entry.note):
        nothing = "nobody on the team" if entry.team_vital or entry.team_nonvital else "nobody failed"
    return Effect(entry.name, stakes, entry.dealer_stack, tuple(harms), entry.lost_opportunity, entry.note, nothing)


def resolve(suit: Suit, actions: Sequence[Action], team: Sequence[str], rules: CardRules) -> Effect | None:
    """What a card of this suit does after a group's actions, or None when no card is due."""
    if not card_due(actions):
        return None
    entry = rules.entry(list_for(actions, rules.list_2), suit)
    failed = [action.who for action in actions if action.outcome == "fail"]
    return effect_of(entry, failed, [*team, *(action.who for action in actions)])


def suits_left(seen: Mapping[Suit, int]) -> dict[Suit, int]:
    """How many cards of each suit a 52-card deck still holds. A deck that has run out must have been shuffled."""
    left = {suit: max(0, 13 - seen.get(suit, 0)) for suit in SUITS}
    return left if any(left.values()) else dict.fromkeys(SUITS, 13)


def parse_cards(text: str) -> list[tuple[Rank, Suit]]:
    """Cards as typed, rank first: `10H,7d` or `A♠ K♦`."""
    cards = []
    for name in re.findall(r"[^\s,;]+", text.upper().replace("\ufe0f", "")):
        if name == "JOKER":
            raise RuleError("A joker is no part of a hand. Give the card that was dealt in its place.")
        if name[:-1] not in _RANK_OF or name[-1] not in _SUIT_OF:
            raise RuleError(f"{quoted(name)} is not a card. Write the rank and then C, D, H or S, like 10H or AS.")
        cards.append((_RANK_OF[name[:-1]], _SUIT_OF[name[-1]]))
    return cards


def is_soft(ranks: Sequence[Rank]) -> bool:
    """Whether an ace counts 11."""
    return "A" in ranks and sum(POINTS[rank] for rank in ranks) + 10 <= BEST


def total(ranks: Sequence[Rank]) -> int:
    return sum(POINTS[rank] for rank in ranks) + 10 * is_soft(ranks)


def is_bust(ranks: Sequence[Rank]) -> bool:
    return total(ranks) > BEST


def dealer_stands(ranks: Sequence[Rank], rules: CardRules) -> bool:
    """Whether the dealer's hand is finished."""
    hits_soft = rules.dealer_hits_soft and is_soft(ranks)
    return len(ranks) >= 2 and total(ranks) >= min(BEST, rules.dealer_stands_on + hits_soft)


def _two_card_21(ranks: Sequence[Rank]) -> bool:
    return len(ranks) == 2 and total(ranks) == BEST


def outcome_of(hand: Sequence[Rank], dealer: Sequence[Rank], rules: CardRules) -> Outcome:
    if is_bust(hand):
        return rules.both_bust if is_bust(dealer) else "fail"
    own, other = (
        (0 if is_bust(ranks) else total(ranks), rules.two_card_21_beats_21 and _two_card_21(ranks))
        for ranks in (hand, dealer)
    )
    if own == other:
        return rules.tie
    if own < other:
        return "fail"
    return rules.two_card_21 if _two_card_21(hand) else "success"


def payout(bet: int, outcome: Outcome, rules: CardRules) -> int:
    """What a hand wins, beside getting its bet back."""
    rate = {"success": rules.success_pays, "critical": rules.critical_pays}.get(outcome, 0)
    exact = bet * Fraction(str(rate))  # as it was typed: 10 times a float 1.1 would round up to 12
    return math.ceil(exact) if rules.rounding == "up" else math.floor(exact)
