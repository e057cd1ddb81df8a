"""What can be asked of the card game. `play/` carries it out. The state stores some: a new field needs a default."""

from typing import Literal, TypeAlias

from msgspec import Struct

from stakelight.core.commands import Command, NewEvening, NewScene, Untold
from stakelight.games.cards.rules import USUAL_STACK, ListNumber, Outcome, Position, Rank, SeatMark, Suit
from stakelight.games.cards.sheet import Rating, SaveName
from stakelight.vision.cards.events import Cause

Count: TypeAlias = Literal["stakes", "dealer_stack", "second_stack", "effort", "experience"]
ItemUse: TypeAlias = Literal["safe", "prevent"]
RestGain: TypeAlias = Literal["limb", "item", "refill", "one"]

# Complications, with or without a game

DEALER = 0
"""The dealer's lane. Seat 0 has lane 1, and so on."""
MOST_IN_A_LANE = 24
MOST_DEALS = 10


class DealtCard(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """A face-up card. What could not be read is None, and a `court` card is worth 10 whatever its rank.

    Its `number` is the box's own, and stays with it through one deal however it is moved or read. Its `track` is the
    camera's number for the physical card, or 0 if whoever told of it has none.
    """

    rank: Rank | None = None
    suit: Suit | None = None
    court: bool = False
    number: int = 0
    track: int = 0


class DealtHand(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    """One lane's cards, oldest first. `cause` is the likely reason why one is unread."""

    cards: tuple[DealtCard, ...] = ()
    face_down: bool = False
    cause: Cause | None = None


class ToggleFailed(Command, frozen=True):
    """Mark a seat as failed, or take its mark away."""

    seat: int


class SetMarks(Command, frozen=True):
    """Replace all the marks: successes, criticals and positions too. A waiting card stays waiting."""

    marks: tuple[SeatMark, ...]


class TakeCard(Command, frozen=True):
    """A drawn card, read by the camera or `keyed` in. It applies at once if due and waits if not. No suit: a joker."""

    suit: Suit | None
    half: Position
    rank: Rank | None = None
    keyed: bool = False


class PickEntry(Command, frozen=True):
    """The dealer's pick instead of a draw, by `list` and `suit` or by the name of an `extra`. It applies at once."""

    list: ListNumber | None = None
    suit: Suit | None = None
    extra: str | None = None


class ChangeCard(Command, frozen=True):
    """Correct the waiting card's suit or half. It goes on waiting."""

    suit: Suit | None = None
    half: Position | None = None


class ApplyDraft(Command, frozen=True):
    """Apply the waiting card, due or not. With `earlier` it is the settled action's, and the next bets stay out."""

    earlier: bool = False


class DiscardDraft(Command, frozen=True):
    """Drop the marks and any waiting card."""


class MoveChips(Command, frozen=True):
    """Add chips, or with negative numbers remove them."""

    recap = "counts"
    stakes: int = 0
    dealer_stack: int = 0


class AssignInjury(Command, frozen=True):
    """Put one unassigned level on a limb of its kind."""

    seat: int
    limb: str


class Injure(Command, frozen=True):
    """Add one level by hand: to a limb, or with no limb as unassigned and `vital` or not."""

    seat: int
    limb: str | None = None
    vital: bool = False


class Heal(Command, frozen=True):
    """Remove one level: from a limb, or with no limb from the unassigned ones that are `vital` or not."""

    seat: int
    limb: str | None = None
    vital: bool = False


class NoteOpportunity(Untold, frozen=True):
    """Say what the attempt was. `index` counts from 0 in `CardState.lost`."""

    index: int
    note: str


class ReopenOpportunity(Command, frozen=True):
    index: int


class Shuffle(Command, frozen=True):
    """The deck was shuffled: forget the cards seen."""

    clears_tray = True


class AmendCard(Command, frozen=True):
    """The seats just marked, or just bet for, failed in the action before: work its card out again."""


class MoveCard(Command, frozen=True):
    """The last card belongs in this half: work it out again."""

    half: Position


class SetCount(Command, frozen=True):
    """Set a count directly. `effort` and `experience` need a `seat`."""

    count: Count
    value: int
    seat: int | None = None


class NewCharacter(Command, frozen=True):
    """The seat's player goes on with someone alive and unhurt, and in a game with full effort.

    Under a new `name` they have a blank sheet too.
    """

    seat: int
    name: str | None = None


class DecideFate(Command, frozen=True):
    """For a seat with more vital levels than any placing can survive: it `dies`, or is spared those too many."""

    seat: int
    dies: bool = True


class SetRating(Untold, frozen=True):
    seat: int
    rating: Rating
    ranks: int


# A game and its scenes


class StartGame(Command, frozen=True):
    """Set the stack, the first scene's stakes and everyone's effort. Injuries stay."""

    recap = "heading"
    stack: int = USUAL_STACK
    name: str = ""
    second: int | None = None
    second_name: str = ""
    title: str = ""


class EndGame(Command, frozen=True):
    """Go back to resolving only complications."""


class StartScene(Command, frozen=True):
    """End any downtime, and begin a scene with the stakes that its stack gives, unless `stakes` says otherwise."""

    recap = "heading"
    stakes: int | None = None
    second: bool = False
    title: str = ""


class EndScene(Command, frozen=True):
    """Go into downtime. `take_chip` takes the won scene's chip off the stack."""

    take_chip: bool = False


# An action


class PlaceBet(Command, frozen=True):
    """Add chips to a seat's bet, or with a negative number take some back. `rating` names the action's."""

    seat: int
    chips: int = 1
    rating: Rating | None = None


class CloseBets(Command, frozen=True):
    """The hands are being dealt, from a shuffled deck. The seat keys go from betting to marking who failed."""

    clears_tray = True


class Settle(Command, frozen=True):
    """Pay out by the marks. A seat that bet and has no mark succeeded."""


class CloseAction(Command, frozen=True):
    """No card is coming for the action that awaits one: it was safe, or the dealer waives it."""


class Overrule(Command, frozen=True):
    """Change a seat's outcome or position in the settled action, and play all that followed again."""

    seat: int
    outcome: Outcome | None = None
    position: Position | None = None


class Save(Command, frozen=True):
    """Before the card, `by` pays effort to turn a seat's failure into a success. It adds to what they have paid."""

    seat: int
    by: int | None = None
    chips: int = 1
    save: SaveName | None = None


class SpendItem(Command, frozen=True):
    """Before the card an item makes the seat's own action safe, and after it prevents the complication.

    `item` counts from 0 on the sheet. `use` chooses, where it could do either.
    """

    seat: int
    item: int | None = None
    use: ItemUse | None = None


class BuyIn(Command, frozen=True):
    """A seat with no effort gets a full pile, for a level on each of three `limbs`."""

    seat: int
    limbs: tuple[str, ...]


class ShareEffort(Command, frozen=True):
    """Give a chip of a dead character's effort `to` a seat, or with no `to` deal all of it round the team.

    With no `seat`, it is the oldest effort that is owed.
    """

    seat: int | None = None
    to: int | None = None


# What is owed


class TakeChip(Command, frozen=True):
    """Take the chip of a scene that was won and left behind."""


class Waive(Command, frozen=True):
    """Give up the oldest of one kind of what is owed. For a card, there is CloseAction."""

    what: Literal["healing", "effort", "scene"]


# The lanes


class SeeLanes(Command, frozen=True):
    """What lies in every lane, the dealer's first. `afresh` says that the camera has been away since it last told."""

    observes = True

    lanes: tuple[DealtHand, ...]
    afresh: bool = False


class JudgeHands(Command, frozen=True):
    """Pay out by the hands as they stand, whether or not the dealer has finished."""


class VoidHands(Command, frozen=True):
    """The deal does not count, and its bets go back."""


class NameCard(Command, frozen=True):
    """Give the rank of the first unread card in a lane. The dealer's is lane 0. No rank: it is no card."""

    lane: int
    rank: Rank | None


class DealIn(Command, frozen=True):
    """A seat with cards is back from being away, or acts with no bet for want of effort. Or it is not `playing`."""

    seat: int
    playing: bool = True


# Downtime


class Rest(Command, frozen=True):
    """`gain` is a level healed (named as for Heal), an `item` back, up to 3 effort to at most 6, or one effort."""

    seat: int
    gain: RestGain
    limb: str | None = None
    vital: bool = False
    item: int | None = None


class HealAction(Command, frozen=True):
    """A hand whose payout is levels to heal, which `Treat` then gives out."""

    seat: int
    bet: int
    outcome: Outcome


class Treat(Command, frozen=True):
    """As Heal, with one of the levels that a Heal action won."""

    seat: int
    limb: str | None = None
    vital: bool = False


class Scrounge(Command, frozen=True):
    seat: int
    outcome: Outcome


class EndDowntime(Command, frozen=True):
    """Move the stack by the tally."""


ComplicationCommand: TypeAlias = (
    ToggleFailed | SetMarks | TakeCard | PickEntry | ChangeCard | ApplyDraft | DiscardDraft | Shuffle
)
ShowdownCommand: TypeAlias = Settle | CloseAction | Overrule | Save | SpendItem | AmendCard | MoveCard
LaneCommand: TypeAlias = SeeLanes | JudgeHands | VoidHands | NameCard | DealIn
BetCommand: TypeAlias = PlaceBet | CloseBets

OpportunityCommand: TypeAlias = NoteOpportunity | ReopenOpportunity
CharacterCommand: TypeAlias = AssignInjury | Injure | Heal | NewCharacter | DecideFate | SetRating
SceneCommand: TypeAlias = StartGame | EndGame | StartScene | EndScene | NewEvening | NewScene | MoveChips | SetCount
DowntimeCommand: TypeAlias = Rest | HealAction | Scrounge | EndDowntime
OwedCommand: TypeAlias = ShareEffort | Treat | TakeChip | Waive
BookCommand: TypeAlias = OpportunityCommand | CharacterCommand | SceneCommand | DowntimeCommand | OwedCommand | BuyIn
"""Those that go by the books alone, and can therefore be played again after a correction."""

CardCommand: TypeAlias = ComplicationCommand | ShowdownCommand | LaneCommand | BetCommand | BookCommand
