"""Plain cards: the last one drawn, the order of turns, and what the box asks about one that it is unsure of."""

from dataclasses import replace
from functools import partial

from stakelight.base.words import counted, listed
from stakelight.games.open import commands as c
from stakelight.games.open.dealing import RANKS, SUITS, is_out
from stakelight.games.open.state import TABLE, OpenState, PlainCard
from stakelight.games.open.wording import card_text
from stakelight.plugin import (
    BACK,
    Ask,
    Context,
    Do,
    Draw,
    Key,
    Lanes,
    Present,
    Sighting,
    Suit,
    Swept,
    View,
    Wording,
    icons,
    names,
    one_press_each,
)


def see(state: OpenState, sighting: Sighting) -> Do | None:
    """Which half a card lies in means nothing here."""
    match sighting:
        case Lanes(lanes, afresh):
            read = tuple(tuple(card.rank and PlainCard(card.rank, card.suit) for card in lane.cards) for lane in lanes)
            known = tuple(tuple(card if card and _whole(card) else None for card in lane) for lane in read)
            return Do(c.SeeDeal(known, afresh))
        case Swept():
            return Do(c.SeeDeal())
        case Present(cards) if cards and sighting.after_gap:
            seen = tuple(card for draw in cards if draw.rank and _whole(card := PlainCard(draw.rank, draw.suit)))
            new = tuple(card for card in seen if not is_out(state.deck, card))
            if new:
                return Do(ask=partial(_count_them, cards=new, again=False))
            unread = next((draw for draw in cards if not draw.rank), None)
            return Do(ask=partial(naming, suit=unread.suit)) if unread else None
        case Present(cards) if cards:
            return Do(say="Cards that lay there before are not counted. Lay them again to count them.")
        case Draw() | Ask():
            draws = sighting.cards if isinstance(sighting, Ask) else (sighting,)
            seen = tuple(PlainCard(draw.rank, draw.suit) for draw in draws if draw.rank)
            if not draws or len(seen) < len(draws) or not all(map(_whole, seen)):
                unread = next((draw for draw in draws if not draw.rank), None)
                ask = partial(naming, suit=unread.suit if unread else None, seen=_number(unread or sighting))
                return Do(c.LogCards(seen) if seen else None, ask=ask)
            reason = sighting.reason if isinstance(sighting, Ask) else ""
            if reason in ("same card", "unseen") or any(is_out(state.deck, card) for card in seen):
                return Do(ask=partial(_count_them, cards=seen, again=reason != "unseen"))
            return Do(c.LogCards(seen, seen=_number(draws[-1])))
    return None


def _number(card: Draw | Ask) -> int | None:
    """By which an answer teaches its look. Without one, the number could stand for an earlier tracker's card."""
    return card.track if card.look else None


def _whole(card: PlainCard) -> bool:
    return bool(card.suit) != (card.rank == "JOKER")


def _short(card: PlainCard) -> str:
    return f"{card.rank}{icons.SUITS[card.suit]}" if card.suit else icons.JOKER


def _sign(card: PlainCard) -> str:
    return icons.SUITS[card.suit] if card.suit else icons.JOKER


def drawn(state: OpenState) -> View:
    last = state.deck.drawn[-1]
    number = state.number_of(last.seat_id)
    hand = [_short(own.card) for own in state.deck.drawn if own.seat_id == last.seat_id]
    who = ("",) if number == TABLE else (f"{name}: " for name in names.of_seat(state, number))
    held = tuple(name + " ".join(hand[-count:]) for name in who for count in (6, 3))
    return View(
        sign=_sign(last.card),
        title=card_text(last.card).split(" ", 1)[1].capitalize(),
        lines=[held, f"{counted(state.deck.left, 'card')} left"],
        go=Key("fix", Do(open=partial(naming, amends=True))),
    )


def order(state: OpenState) -> View:
    """The order of turns, or the deal that is on its way to setting one."""

    def name(seat_id: int) -> str:
        return names.of_seat(state, state.number_of(seat_id))[1]

    unread = [
        state.seat(lane - 1 if lane else TABLE).id
        for lane, cards in enumerate(state.lanes[: len(state.seats) + 1])
        if None in cards
    ]
    warning: list[Wording] = [
        (f"Can't read {name(own)}'s. Lay it again", "Can't read a card. Lay it again") for own in unread[:1]
    ]
    if state.order is None:
        dealt = ", ".join(f"{name(own.seat_id)} {_short(own.card)}" for own in state.deck.drawn[state.deck.dealt :])
        return View(title="Dealing", lines=[*warning, dealt], go=Key("order", Do(c.OrderTurns())))
    now, *others = state.order.turns[state.order.turn :] + state.order.turns[: state.order.turn]
    then = ", ".join(f"{name(own.seat_id)} {_short(own.card)}" for own in others)
    return View(
        sign=_sign(now.card),
        title=f"{name(now.seat_id)}'s turn",
        lines=[*warning, f"{_short(now.card)}, then {then}" if then else _short(now.card), ""],
    )


def naming(
    context: Context[OpenState], suit: Suit | None = None, amends: bool = False, seen: int | None = None
) -> View | None:
    """Asks for a card's suit, unless that is known, and then for its rank."""
    if amends and context.table.last != "card":
        return None

    def named(card: PlainCard) -> Do:
        return Do(c.CorrectCard(card) if amends else c.LogCards((card,), seen=seen), "all")

    if suit:
        options = [Key(rank, named(PlainCard(rank, suit))) for rank in RANKS]
        view = View(
            sign=icons.SUITS[suit],
            title="Which rank?",
            lines=["GO: more ranks", "UNDO: cancel" if amends else "UNDO: no card"],
        )
    else:
        options = [Key(icons.SUITS[own], Do(swap=partial(naming, suit=own, amends=amends, seen=seen))) for own in SUITS]
        options.append(Key("Joker", named(PlainCard("JOKER"))))
        view = View(title="Which suit?", lines=["UNDO: no card" if not amends else "Hold a seat: it was theirs"])
    view = one_press_each(view, options)
    return replace(view, answers=[*options, Key("Cancel" if amends else "No card", BACK)])


def _count_them(context: Context[OpenState], cards: tuple[PlainCard, ...], again: bool) -> View:
    shuffled = any(is_out(context.table.deck, card) for card in cards)
    keys = [Key("Count", Do(c.LogCards(cards), "all")), Key(), Key(), Key("Ignore", BACK)]
    lines = ["Was the deck shuffled?" if shuffled else "Is it a new draw?", "Then count it."]
    title = listed([card_text(card).split(" ", 1)[1] for card in cards]).capitalize() + (" again" if again else "?")
    return View(sign=_sign(cards[0]), title=title, lines=lines, keys=keys, go=Key())
