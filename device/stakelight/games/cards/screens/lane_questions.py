"""What the lanes can't settle alone. These follow from the table's state, so a restart asks them again."""

from dataclasses import replace
from functools import partial

from stakelight.base.words import sentences
from stakelight.games.cards import commands
from stakelight.games.cards.commands import DEALER, DealtCard
from stakelight.games.cards.lanes import hands
from stakelight.games.cards.lanes.hands import totals_text
from stakelight.games.cards.progress import opening_stakes, stack_in_play
from stakelight.games.cards.rules import BUY_IN_LEVELS, FULL_EFFORT, Rank
from stakelight.games.cards.screens import downtime, effort, words
from stakelight.games.cards.screens.questions import ADVICE
from stakelight.games.cards.state import CardState, Deal
from stakelight.panel import icons, names
from stakelight.panel.view import BACK, UNDO, Context, Do, Key, View

_GROUPS: dict[str, tuple[Rank, ...]] = {"A 2 3": ("A", "2", "3"), "4 5 6": ("4", "5", "6"), "7 8 9": ("7", "8", "9")}
_OTHERS: tuple[Rank | None, ...] = ("JOKER", None)


def question(table: CardState) -> View | None:
    deal = hands.deal_in_play(table)
    if deal is None or deal.found or table.cards.dealt:
        return None
    settled = hands.is_done(table, deal)
    view = None
    if unread := hands.unread_card(table, deal):
        view = _which_rank(table, deal, *unread)
    elif not settled and (doubt := hands.seat_in_doubt(table, deal)):
        view = _about_seat(table, *doubt)
    elif not settled and table.cards.downtime and hands.is_finished(table, deal):
        view = _in_downtime(table, deal)
    elif deal.swept:
        view = _unsettled(table, deal, "Swept too soon")
    if view is None:
        return None
    answers = view.answers or [key for key in view.keys if key.tap]
    return replace(view, top=words.chips(table), answers=answers, go=view.go or Key(), undo=UNDO)


def _whose(table: CardState, lane: int) -> tuple[str, ...]:
    return ("The dealer",) if lane == DEALER else names.of_seat(table, lane - 1)


def _rank_key(lane: int, rank: Rank | None) -> Key:
    return Key(rank.title() if rank else "No card", Do(commands.NameCard(lane, rank), "all"))


def _which_rank(table: CardState, deal: Deal, lane: int, card: DealtCard) -> View:
    place = hands.holdings(table, deal)[lane].cards.index(card) + 1
    groups = [Key(label, Do(open=partial(_rank, card=card, ranks=ranks))) for label, ranks in _GROUPS.items()]
    ten = replace(_rank_key(lane, "10"), label=("10 to K", "10-K"))
    each = [_rank_key(lane, rank) for ranks in _GROUPS.values() for rank in ranks]
    return View(
        title="Which rank?",
        sign=icons.SUITS[card.suit] if card.suit else "",
        lines=[
            (*(f"{name}: card {place} is unread." for name in _whose(table, lane)), f"Lane {lane}: card {place}."),
            ADVICE[deal.lying[lane].cause],
        ],
        keys=[*groups, ten],
        go=Key("other", Do(open=partial(_rank, card=card, ranks=_OTHERS))),
        answers=[*each, ten, *(_rank_key(lane, rank) for rank in _OTHERS)],
    )


def _rank(context: Context[CardState], card: DealtCard, ranks: tuple[Rank | None, ...]) -> View | None:
    table, deal = context.table, hands.deal_in_play(context.table)
    unread = hands.unread_card(table, deal) if deal else None
    if deal is None or unread is None or unread[1].number != card.number:
        return None
    keys = [*(_rank_key(unread[0], rank) for rank in ranks), *[Key()] * (3 - len(ranks)), Key("Back", BACK)]
    return replace(_which_rank(table, deal, *unread), top=words.chips(table), keys=keys, go=None, in_play=True)


def _about_seat(table: CardState, seat: int, doubt: hands.Hindrance) -> View:
    deal_in = Do(commands.DealIn(seat), "all")
    leave = Key(("Leave out", "Out"), Do(commands.DealIn(seat, playing=False), "all"))
    if doubt != "no effort":
        new = Key(("New character", "New"), Do(commands.NewCharacter(seat), "all"))
        return View(
            title="Deal them in?",
            lines=[tuple(f"{name} is {doubt}," for name in names.of_seat(table, seat)), "and has been dealt a hand."],
            keys=[Key(("Deal in", "In"), deal_in) if doubt == "away" else new, Key(), Key(), leave],
        )
    no_bet = Key("No bet", deal_in)
    return View(
        title="Buy in?",
        lines=[
            tuple(f"{name} has no effort." for name in names.of_seat(table, seat)),
            f"{FULL_EFFORT} effort for {BUY_IN_LEVELS} injury levels.",
        ],
        keys=[Key("Buy in", Do(open=partial(effort.buy_in_limbs, seat=seat, chosen=()))), no_bet, Key(), leave],
        answers=[no_bet, leave],  # a phone has its own way to choose the limbs
    )


def _in_downtime(table: CardState, deal: Deal) -> View:
    """Only the table knows whether it was a Heal, a Scrounge or the next scene's first action."""
    scene = Key(("New scene", "Scene"), Do(commands.StartScene(second=table.cards.on_second), "all"))
    neither = Key(("Neither", "None"), Do(commands.VoidHands(), "all"))
    free = [(seat, own) for seat, own in hands.outcomes(table, deal).items() if downtime.has_turn(table, seat)]
    if not free:
        stakes = opening_stakes(table, stack_in_play(table, table.cards.on_second))
        lines = ["Downtime has not ended.", f"Play these hands for {stakes} stakes?"]
        return View(title="A new scene?", lines=lines, keys=[Key(), Key(), scene, replace(neither, label="No")])
    seat, outcome = free[0]
    scrounge = Key(("Scrounge", "Search"), Do(commands.Scrounge(seat, outcome), "all"))
    bets = range(1, min(table.seats[seat].effort, FULL_EFFORT) + 1)
    heals = [Key(f"Heal, bet {bet}", Do(commands.HealAction(seat, bet, outcome), "all")) for bet in bets]
    return View(
        title="What was it for?",
        lines=[tuple(f"{name}: {outcome}." for name in names.of_seat(table, seat)), _totals(table, deal)],
        keys=[Key("Heal", Do(open=partial(downtime.heal, seat=seat))) if heals else Key(), scrounge, scene, neither],
        answers=[*heals, scrounge, scene, neither],
    )


def _totals(table: CardState, deal: Deal) -> str:
    return names.shortened(sentences(totals_text(table, deal)), table)


def _unsettled(table: CardState, deal: Deal, title: str) -> View:
    in_scene = not table.cards.downtime
    judge = Key("Judge", Do(commands.JudgeHands(), "all")) if in_scene and hands.can_judge(table, deal) else Key()
    by_hand = Key("Key in", Do(commands.CloseBets(), "all"))
    if table.cards.stack is None:
        by_hand = Key("Key in", Do(commands.VoidHands(), "all", say="Tap who failed"))
    void = Key("Void", Do(commands.VoidHands(), "all"))
    return View(
        title=title,
        lines=[_totals(table, deal), "Void gives the bets back." if table.cards.bets else "Nothing has been counted."],
        keys=[judge, by_hand if in_scene else Key(), Key(), void],
    )


def unfinished(context: Context[CardState]) -> View | None:
    """After GO, when the cards don't decide every hand."""
    table, deal = context.table, hands.open_deal(context.table)
    if deal is None or hands.can_judge(table, deal):
        return None
    return replace(_unsettled(table, deal, "Not finished"), top=words.chips(table), in_play=True)
