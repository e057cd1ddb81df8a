"""What the card game keeps in a table's state. This is stored data: a new field needs a default."""

from typing import Literal, TypeAlias

from msgspec import Struct
from msgspec.structs import replace

from stakelight.core.events import Event
from stakelight.core.state import GameState, Seat
from stakelight.games.cards.commands import BookCommand, DealtCard, DealtHand
from stakelight.games.cards.rules import CardRules, Effect, ListNumber, Outcome, Position, Rank, SeatMark, Suit
from stakelight.games.cards.sheet import Rating, SaveName, Sheet

MAX_LOST = 50
MAX_OWED = 99
MAX_STEPS = 200

Origin: TypeAlias = Literal["camera", "keys", "pick"]
Waiting: TypeAlias = Literal["nobody marked", "no card due", "reopened", "ready"]
"""Why a card has not been applied. `ready`: it had to wait, and the marks made since then call for it."""


class Deal(Struct, frozen=True):
    """The lanes from a first card to the sweep.

    `lying` is the camera's last reading. `hands` are as they stood when a card last landed, so that they outlast being
    gathered up. A deal that was `found` lying there is not played unasked. `leftovers` remain from an earlier one.
    """

    number: int
    hands: tuple[DealtHand, ...]
    lying: tuple[DealtHand, ...]
    found: bool = False
    leftovers: tuple[DealtCard, ...] = ()
    numbered: int = 0
    """How many cards have been given a number."""

    @property
    def swept(self) -> bool:
        return not any(hand.cards for hand in self.lying)


class Named(Struct, frozen=True):
    """The rank that the dealer gave to an unread card. None says that it is no card."""

    deal: int
    card: int
    rank: Rank | None


class LeftOut(Struct, frozen=True):
    """A seat whose lane does not count in one deal."""

    deal: int
    seat: int


class Injury(Struct, frozen=True):
    """The levels on one limb, or with `limb` None those of one kind that are not yet on a limb."""

    vital: bool
    limb: str | None
    levels: int


class Card(Struct, frozen=True):
    """A card in a draft or a result.

    For the dealer's pick, `half` stands for the list (safe is list 1), and `extra` names a house entry that is in
    neither list; only then is `suit` None.
    """

    suit: Suit | None
    half: Position
    rank: Rank | None = None
    source: Origin = "camera"
    extra: str | None = None


class Draft(Struct, frozen=True):
    """A complication in the making. `card` and `waiting` are set together.

    `joker` asks for another card. `replaced` is the waiting card that the newest one displaced, and `passed` holds
    every such card that left the deck. A waiting card that has been `shuffled` back is in the deck again.
    """

    marks: tuple[SeatMark, ...] = ()
    card: Card | None = None
    waiting: Waiting | None = None
    joker: bool = False
    replaced: Card | None = None
    passed: tuple[Card, ...] = ()
    shuffled: bool = False

    @property
    def drawn(self) -> tuple[Card, ...]:
        """Its cards that are out of the deck."""
        return (*self.passed, self.card) if self.card and not self.shuffled else self.passed

    def mark(self, seat: int) -> SeatMark | None:
        return next((mark for mark in self.marks if mark.seat == seat), None)


class CardResult(Struct, frozen=True):
    """The last complication. `overruled` says that entered positions won against the half.

    `number` is its action's, so that no two results are alike. `house` marks a house entry. It is `late` if the
    table had moved on from that action, and for as long as no other has been settled.
    """

    card: Card
    list: ListNumber | None
    effect: Effect
    failed: tuple[str, ...] = ()
    overruled: bool = False
    replaced: Card | None = None
    number: int = 0
    house: bool = False
    late: bool = False


class Opportunity(Struct, frozen=True):
    """An attempt that can't be repeated until the dealer reopens it. `note` says what it was, if anyone typed that."""

    who: tuple[str, ...] = ()
    note: str = ""


class Hand(Struct, frozen=True):
    """One seat's part in an action. Until the showdown only `seat`, `bet`, `rating` and the item mean anything.

    `payout` leaves out the returned bet. `saved` is the effort that the seat `saver` paid to save a failure.
    `called` is the outcome that its cards in the lanes gave, before any overruling. `item` names the one that
    made it safe, if the sheet did.
    """

    seat: int
    bet: int = 0
    outcome: Outcome = "success"
    position: Position | None = None
    made_safe: bool = False
    payout: int = 0
    saver: int | None = None
    saved: int = 0
    called: Outcome | None = None
    rating: Rating | None = None
    item: str = ""

    @property
    def counts_as(self) -> Outcome:
        return "success" if self.saved else self.outcome

    @property
    def returned(self) -> int:
        """The effort that goes back to the seat."""
        return 0 if self.outcome == "fail" else self.bet + self.payout


class Showdown(Struct, frozen=True):
    """A settled action, with all that it did.

    `taken` chips came off the stakes. `effect` is its `card`'s, and `prevented_by` is the
    seat that spent an item against it. It is `closed` once the dealer has said that no card is coming. `deal` is the
    number of the deal in the lanes that it was judged from. One played `after_win` can't put the scene's stakes back.
    """

    number: int
    hands: tuple[Hand, ...]
    taken: int = 0
    card: Card | None = None
    prevented_by: int | None = None
    closed: bool = False
    deal: int | None = None
    after_win: bool = False
    effect: Effect | None = None

    def hand(self, seat: int) -> Hand | None:
        return next((hand for hand in self.hands if hand.seat == seat), None)

    def with_hand(self, hand: Hand) -> "Showdown":
        hands = [*(own for own in self.hands if own.seat != hand.seat), hand]
        return replace(self, hands=tuple(sorted(hands, key=lambda own: own.seat)))


class Stack(Struct, frozen=True):
    """A stack is won at 0 chips, and lost at twice its `start`. One that is `cleared` has given its experience."""

    start: int
    name: str = ""
    cleared: bool = False

    @property
    def limit(self) -> int:
        return 2 * self.start


class Activity(Struct, frozen=True):
    """What one seat did in downtime. A rest has no `outcome`."""

    seat: int
    kind: Literal["rest", "heal", "scrounge"]
    outcome: Outcome | None = None


class Downtime(Struct, frozen=True):
    """`chips` came off the stack for the scene before it, which the action numbered `won_by` won, if any did.

    `healing` levels are won and not yet given out.
    """

    chips: int = 0
    won_by: int | None = None
    done: tuple[Activity, ...] = ()
    healing: int = 0

    @property
    def tally(self) -> int:
        """What it does to the stack when it ends."""
        outcomes = [activity.outcome for activity in self.done]
        lead = outcomes.count("fail") - outcomes.count("success") - outcomes.count("critical")
        return max(-1, min(1, lead))


class Owed(Struct, frozen=True):
    """Something owed or won: an `action`'s card, or a `count` of levels to heal, of effort or of a won scene's chips.

    `seat` is the id of whoever left the effort or faces the death, and `name` is theirs or the stack's.
    """

    kind: Literal["card", "death", "effort", "healing", "scene"]
    count: int = 1
    name: str = ""
    seat: int = 0
    second: bool = False
    action: Showdown | None = None


# The steps that can be played again. Each numbers the seats as they were then, and names an `action` by its number.


class Verdict(Struct, frozen=True, tag="verdict"):
    showdown: Showdown


class Saved(Struct, frozen=True, tag="saved"):
    action: int
    seat: int
    by: int
    chips: int
    save: SaveName | None


class Spent(Struct, frozen=True, tag="spent"):
    """An item made the seat's action safe, or it `prevents` the last card's complication."""

    action: int
    seat: int
    item: str
    prevents: bool = False


class Drawn(Struct, frozen=True, tag="drawn", omit_defaults=True):
    """A `forced` card was applied although none was due."""

    action: int
    card: Card
    forced: bool = False
    replaced: Card | None = None
    prevented: bool = False


class Closed(Struct, frozen=True, tag="closed"):
    """No card is coming. Unless one was `waived`, that only says that the action was safe."""

    action: int
    waived: bool = False


class Bets(Struct, frozen=True, tag="bets"):
    """The next action's bets are now these."""

    hands: tuple[Hand, ...]


class Seated(Struct, frozen=True, omit_defaults=True):
    """A seat after a change of set-up. `was` is its name before, and it has a `sheet` if that changed."""

    id: int
    away: bool
    was: str
    name: str
    sheet: Sheet | None = None


class SetUp(Struct, frozen=True, tag="set up"):
    seats: tuple[Seated, ...]
    rules: CardRules | None = None


Step: TypeAlias = Verdict | Saved | Spent | Drawn | Closed | Bets | SetUp | BookCommand


class Replay(Struct, frozen=True):
    """The books from `before` the last verdict, and every step since. A correction changes one and plays them again.

    `bets` were out after the last step, and `sequel` is what the steps add to the action's story.
    """

    before: "CardState"
    steps: tuple[Step, ...] = ()
    bets: tuple[Hand, ...] = ()
    sequel: tuple[Event, ...] = ()


class CardGame(Struct, frozen=True):
    """A game of cards, and the actions that are played with or without one.

    A game is on while there is a `stack`, whose chips are the table's `dealer_stack`. The scene is played against the
    `second` one if `on_second`, and is `contested` from when it has stakes until it is ended. `bets` are those of the
    action in progress, which are `dealt` once the dealer has gone on to its verdicts. `actions` counts showdowns.

    The deals in the lanes are settled up to the one numbered `last_deal`. `title` is the scene's. `owed` holds what
    play has moved on from unsettled, oldest first.
    """

    stack: Stack | None = None
    second: Stack | None = None
    second_chips: int = 0
    on_second: bool = False
    contested: bool = False
    bets: tuple[Hand, ...] = ()
    dealt: bool = False
    actions: int = 0
    showdown: Showdown | None = None
    downtime: Downtime | None = None
    last_deal: int = 0
    named: tuple[Named, ...] = ()
    left_out: tuple[LeftOut, ...] = ()
    title: str = ""
    owed: tuple[Owed, ...] = ()
    replay: Replay | None = None

    def bet(self, seat: int) -> Hand | None:
        return next((hand for hand in self.bets if hand.seat == seat), None)


class CardSeat(Seat, frozen=True):
    character: Sheet
    injuries: tuple[Injury, ...] = ()
    effort: int = 0
    dead: bool = False

    @property
    def present(self) -> bool:
        return not (self.away or self.dead)

    def on_limb(self, limb: str) -> int:
        return sum(injury.levels for injury in self.injuries if injury.limb == limb)

    def levels(self, vital: bool) -> int:
        """All the injury levels of one kind."""
        return sum(injury.levels for injury in self.injuries if injury.vital == vital)

    def unassigned(self, vital: bool) -> int:
        """The injury levels of one kind that are not yet on a limb."""
        return sum(injury.levels for injury in self.injuries if injury.vital == vital and injury.limb is None)


class CardState(GameState[CardSeat], frozen=True):
    """Results name people instead of numbering them, so that they stay true when seats change."""

    rules: CardRules = CardRules()
    scene: int = 1
    stakes: int = 0
    dealer_stack: int = 0
    lost: tuple[Opportunity, ...] = ()
    draft: Draft = Draft()
    result: CardResult | None = None
    seen: tuple[Card, ...] = ()
    cards: CardGame = CardGame()
    deals: tuple[Deal, ...] = ()
    """What the camera has lately seen in the lanes."""
