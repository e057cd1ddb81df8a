"""What the box asks when the camera saw something that it should not settle alone. Nothing counts until answered."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from stakelight.games.cards.commands import ChangeCard, MoveCard, TakeCard
from stakelight.games.cards.rules import POSITIONS, SUITS, Position
from stakelight.games.cards.screens import words
from stakelight.games.cards.state import CardState
from stakelight.panel import icons
from stakelight.panel.view import BACK, Context, Do, Focus, Key, View, yes_or_no
from stakelight.vision.cards.events import Ask, Cause, Draw, Moved, Present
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


def see(state: CardState, sighting: Sighting, focus: Callable[[], Focus]) -> Do | None:
    if isinstance(sighting, Present):
        ask = partial(about, sighting=Ask("unseen", None, sighting.cards[-3:])) if sighting.after_gap else None
        return Do(ask=ask, present=sighting.cards)
    if isinstance(sighting, Moved):
        card = sighting.card
        return Do(ask=lambda context: _moved(context.table, card)) if _moved(state, card) else None
    if isinstance(sighting, Draw) and not focus().in_menu:
        return Do(take(sighting))
    return Do(ask=partial(about, sighting=sighting)) if isinstance(sighting, Draw | Ask) else None


def about(context: Context[CardState], sighting: Draw | Ask) -> View:
    if isinstance(sighting, Draw):
        view = _count(sighting, "Count this card?", "It landed with a menu open.")
    elif not sighting.cards:
        view = _unreadable(sighting)
    elif sighting.reason == "on the line":
        view = _which_half(sighting.cards[0])
    elif sighting.reason == "same card":
        view = _count(sighting.cards[0], "Same card again", "Is it a new draw?")
    elif sighting.reason == "unseen" and len(sighting.cards) == 1:
        view = _count(sighting.cards[0], "Count this card?", "It was not seen to land.")
    else:
        view = _which_card(
            sighting.cards, "Not seen to land:" if sighting.reason == "unseen" else "They landed together:"
        )
    go = view.go or Key()  # a stray GO must not drop the card
    return replace(view, top=words.chips(context.table), go=go, unfinished="a card in question")


def _moved(table: CardState, card: Draw) -> View | None:
    """The card that was just counted now lies in the other half. None if it is no longer the last card."""
    half = _POSITION_OF[card.zone]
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


def _which_card(cards: tuple[Draw, ...], why: str) -> View:
    keys = [Key(words.card_name(card), Do(take(card), "all")) for card in cards]
    return View(
        title="Which one counts?",
        lines=[why, ", ".join(f"{words.card_name(card)} {card.zone}" for card in cards)],
        keys=[*keys, *[Key()] * (3 - len(keys)), _IGNORE],
    )
