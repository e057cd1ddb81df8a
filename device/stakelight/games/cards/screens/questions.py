"""What the box asks when the camera saw something that it should not settle alone. Nothing counts until answered."""

from dataclasses import replace
from functools import partial

from stakelight.core.state import TableState
from stakelight.games.cards.commands import ChangeCard, MoveCard, SeeLanes, TakeCard
from stakelight.games.cards.lanes.hands import in_use
from stakelight.games.cards.lanes.reading import follow
from stakelight.games.cards.lanes.state import MOST_IN_A_LANE, DealtCard, DealtHand
from stakelight.games.cards.rules import POSITIONS, SUITS, Position
from stakelight.games.cards.screens import words
from stakelight.panel import icons
from stakelight.panel.view import BACK, Context, Do, Key, Reaction, View, yes_or_no
from stakelight.vision.cards.events import Ask, Cause, Draw, Lanes, Moved, Present, Swept
from stakelight.vision.readers import Sighting

ADVICE: dict[Cause | None, str] = {
    "too dark": "Too dark: add some light.",
    "out of focus": "Out of focus: check the lens.",
    "glare": "Glare: move the lamp or card.",
    None: "Is a corner in full view?",
}
_POSITION_OF: dict[str, Position] = {position: position for position in POSITIONS}
"""The camera calls each half of the tray by its position."""
_IGNORE = Key("Ignore", BACK)


def take(card: Draw) -> TakeCard:
    return TakeCard(card.suit, _POSITION_OF[card.zone], card.rank)


def react(context: Context, sighting: Sighting, in_menu: bool) -> Reaction | None:
    if isinstance(sighting, Lanes | Swept):
        return _in_lanes(context.table, sighting)
    if isinstance(sighting, Present):
        return Reaction(present=sighting.cards)
    if isinstance(sighting, Moved):
        offer = partial(moved, card=sighting.card)
        return Reaction(ask=offer) if offer(context) else None
    if isinstance(sighting, Draw) and not in_menu:
        return Reaction(take(sighting))
    return Reaction(ask=partial(about, sighting=sighting)) if isinstance(sighting, Draw | Ask) else None


def _in_lanes(table: TableState, sighting: Lanes | Swept) -> Reaction | None:
    """Hands are followed whatever is open. One that was read before the seats or the layout changed is passed over."""
    count = len(table.seats) + 1
    command = SeeLanes((DealtHand(),) * count)
    if isinstance(sighting, Lanes):
        lanes = tuple(
            DealtHand(
                tuple(DealtCard(card.rank, card.suit, card.court) for card in lane.cards[:MOST_IN_A_LANE]),
                lane.face_down,
                lane.cause,
            )
            for lane in sighting.lanes
        )
        command = SeeLanes(lanes, sighting.afresh)
    if not in_use(table) or len(command.lanes) != count or follow(table, command.lanes, command.afresh)[0] == table:
        return None
    return Reaction(command, present=() if isinstance(sighting, Swept) else None)


def about(context: Context, sighting: Draw | Ask) -> View:
    if isinstance(sighting, Draw):
        view = _count(sighting, "Count this card?", "It landed with a menu open.")
    elif not sighting.cards:
        view = _unreadable(sighting)
    elif sighting.reason == "on the line":
        view = _which_half(sighting.cards[0])
    elif sighting.reason == "same card":
        view = _count(sighting.cards[0], "Same card again", "Is it a new draw?")
    else:
        view = _which_card(sighting.cards)
    go = view.go or Key()  # a stray GO must not drop the card
    return replace(view, top=words.chips(context.table), go=go, unfinished="a card in question")


def moved(context: Context, card: Draw) -> View | None:
    """The card that was just counted now lies in the other half. None if it is no longer the last card."""
    table, half = context.table, _POSITION_OF[card.zone]
    last = table.draft.card or (table.cards.showdown.card if table.cards.showdown else None)
    if last is None or last.source != "camera" or last.suit != card.suit or last.half == half:
        return None
    change = ChangeCard(half=half) if table.draft.card else MoveCard(half)
    return View(
        top=words.chips(table),
        title=f"Make it {half}?",
        sign=words.sign(card),
        lines=[f"{words.card_name(card)} was counted as {last.half},", f"and now lies in {half}."],
        keys=yes_or_no(half.title(), Do(change, "all"), "Keep"),
        go=Key(),
    )


def _count(card: Draw, title: str, why: str) -> View:
    return View(
        title=title,
        sign=words.sign(card),
        subtitle=f"{words.card_name(card)} {card.zone}",
        lines=[why, "It has not been counted."],
        keys=yes_or_no("Count", Do(take(card), "all"), "Ignore"),
    )


def _unreadable(ask: Ask) -> View:
    keys = [
        Key(
            icons.SUITS[suit],
            Do(TakeCard(suit, _POSITION_OF[ask.zone], keyed=True), "all")
            if ask.zone
            else Do(swap=partial(about, sighting=Ask("on the line", None, (Draw(None, suit, "safe"),)))),
        )
        for suit in SUITS
    ]
    return View(
        title="Can't read the card",
        subtitle=ADVICE[ask.cause],
        lines=[
            "Lay it again, or press its suit.",
            f"It landed {f'as {ask.zone}' if ask.zone else 'on the line'}.",
        ],
        keys=keys,
        go=Key("ignore", BACK),
    )


def _which_half(card: Draw) -> View:
    halves = [Key(half.title(), Do(take(replace(card, zone=half)), "all")) for half in POSITIONS]
    return View(
        title="Safe or unsafe?",
        sign=words.sign(card),
        lines=[f"{words.card_name(card)} lies on the line.", "It has not been counted."],
        keys=[*halves, Key(), _IGNORE],
    )


def _which_card(cards: tuple[Draw, ...]) -> View:
    keys = [Key(words.card_name(card), Do(take(card), "all")) for card in cards]
    return View(
        title="Which one counts?",
        lines=["They landed together:", ", ".join(f"{words.card_name(card)} {card.zone}" for card in cards)],
        keys=[*keys, *[Key()] * (3 - len(keys)), _IGNORE],
    )
