"""What the commands about plain cards do: the deck, and the order of turns."""

from collections.abc import Sequence
from random import Random
from typing import get_args

from stakelight.base.words import counted, listed, sentences
from stakelight.games.open import commands as c
from stakelight.games.open.state import TABLE, Deck, HeldCard, OpenState, Order, PlainCard
from stakelight.games.open.wording import card_text, order_text
from stakelight.plugin import MAX_SEATS, Event, Played, Rank, Refused, Suit, replace, told

RANKS: tuple[Rank, ...] = get_args(Rank)[:13]
SUITS: tuple[Suit, ...] = get_args(Suit)
MAX_JOKERS = 2
MAX_AT_ONCE = 20


def play(state: OpenState, command: c.DeckCommand, source: Random) -> Played[OpenState]:
    match command:
        case c.LogCards(cards, seat, seen):
            seat_id = state.seat(seat).id if seat is not None else state.up.seat_id if state.up else 0
            if cards is None and not (left := remaining(state.deck)):
                raise Refused("The deck is empty. Shuffle it.")
            chosen = [source.choice(left)] if cards is None else _checked(cards, 1)
            state = replace(state, numbered=state.numbered + 1, card_seen=seen)
            state, event = _drew(state, [HeldCard(own, seat_id) for own in chosen])
            return state, replace(event, text=sentences(event.text, "Drawn by the box" * (cards is None)))
        case c.CorrectCard():
            return _amend(state, command)
        case c.ShuffleDeck():
            last = "" if state.last == "card" else state.last
            after = replace(state, deck=Deck(jokers=state.deck.jokers), order=_closed(state.order), last=last)
            return after, told("announcement", "The deck is shuffled")
        case c.SeeDeal():
            return _see_lanes(state, command)
        case c.OrderTurns():
            if not state.deck.drawn[state.deck.dealt :]:
                raise Refused("No cards to order the turns by. Deal one to each seat first.")
            state, event = _ordered(state)
            return state if any(state.lanes) else _dealt(state), event
        case c.NextTurn():
            if state.order is None:
                raise Refused("There is no order of turns. Deal a card to each lane.")
            order = replace(state.order, turn=(state.order.turn + 1) % len(state.order.turns))
            text = f"{state.name_of(order.turns[order.turn].seat_id)}'s turn"
            return replace(state, order=order, last="order"), Event(
                "change", sentences("A new round" * (not order.turn), text)
            )


def remaining(deck: Deck) -> list[PlainCard]:
    out = [drawn.card for drawn in deck.drawn]
    cards = [card for suit in SUITS for rank in RANKS if (card := PlainCard(rank, suit)) not in out]
    return cards + [PlainCard("JOKER")] * (deck.jokers - out.count(PlainCard("JOKER")))


def is_out(deck: Deck, card: PlainCard) -> bool:
    """Whether it can't be drawn until the deck is shuffled."""
    return [drawn.card for drawn in deck.drawn].count(card) >= (1 if card.suit else MAX_JOKERS)


def _checked(cards: Sequence[PlainCard], fewest: int) -> Sequence[PlainCard]:
    if not fewest <= len(cards) <= MAX_AT_ONCE or any((card.rank == "JOKER") == bool(card.suit) for card in cards):
        raise Refused(f"Give {fewest} to {MAX_AT_ONCE} cards, each with a rank and a suit, or a joker with no suit.")
    return cards


def _drew(state: OpenState, new: Sequence[HeldCard]) -> Played[OpenState]:
    """A card that is out already shows that the deck has been shuffled, before the deal that is in the lanes."""
    deck, shuffled = state.deck, ""
    for drawn in new:
        if is_out(deck, drawn.card):
            lying = [card for lane in state.lanes for card in lane if card != drawn.card]
            deck = Deck(tuple(own for own in deck.drawn[deck.dealt :] if own.card in lying), 0, deck.jokers)
            shuffled = (
                f"T{card_text(drawn.card)[1:] if drawn.card.suit else 'he joker'} was out, so the deck was shuffled"
            )
        deck = replace(deck, drawn=(*deck.drawn, drawn), jokers=deck.jokers if drawn.card.suit else _jokers(deck))
    hands = {drawn.seat_id: [card_text(own.card) for own in new if own.seat_id == drawn.seat_id] for drawn in new}
    draws = [f"{state.name_of(seat_id)} drew {listed(cards)}" for seat_id, cards in hands.items()]
    text = sentences(*draws, shuffled, f"{counted(deck.left, 'card')} left")
    return replace(state, deck=deck, last="card"), Event("result", text, draws[0], topic=state.numbered)


def _jokers(deck: Deck) -> int:
    """How many the deck has, now that one more has come up. A deck that was said to have none has the usual two."""
    out = sum(not drawn.card.suit for drawn in deck.drawn)
    return deck.jokers if out < deck.jokers else MAX_JOKERS


def _amend(state: OpenState, command: c.CorrectCard) -> Played[OpenState]:
    deck = state.deck
    if state.last != "card" or not deck.drawn:
        raise Refused("The last thing to happen was no card. Undo back to it.")
    old, deck = deck.drawn[-1], replace(deck, drawn=deck.drawn[:-1], dealt=min(deck.dealt, len(deck.drawn) - 1))
    (card,) = _checked([command.card or old.card], 1)
    if is_out(deck, card):
        raise Refused("That card has been drawn already. Shuffle first, or name another.")
    seat_id = old.seat_id if command.seat is None else state.seat(command.seat).id
    state, event = _drew(replace(state, deck=deck), [HeldCard(card, seat_id)])
    return state, replace(event, text=f"Corrected: {event.text}", corrects=True)


def _see_lanes(state: OpenState, command: c.SeeDeal) -> Played[OpenState]:
    """A card that is picked up stays drawn. One that is read anew where it lies replaces its first reading."""
    if len(command.lanes) > MAX_SEATS + 1:
        raise Refused(f"There are at most {MAX_SEATS + 1} lanes.")
    before, state = state.lanes, replace(state, lanes=command.lanes[: len(state.seats) + 1])
    if not command.lanes:
        return _dealt(state), Event("change", "The lanes are swept.", story="")
    if not any(before):  # cards that were drawn before this deal have no say in its order
        state = _dealt(state)
    deck = state.deck
    deal, new = list(deck.drawn[deck.dealt :]), []
    for index, lane in enumerate(state.lanes):
        seat_id, was = state.seat(index - 1 if index else TABLE).id, before[index] if index < len(before) else ()
        if len(lane) == len(was) and None not in lane and not command.afresh:
            deal = [own for own in deal if own.seat_id != seat_id or own.card in lane or own.card not in was]
        for card in _checked([card for card in lane if card], 0):
            known = card in was or HeldCard(card, seat_id) in deal or (command.afresh and is_out(deck, card))
            if not known:
                deal = [own for own in deal if own.card != card or not card.suit]  # it has moved from another lane
                new.append(HeldCard(card, seat_id))
    if not new:
        unread = any(None in lane for lane in state.lanes) and not any(None in lane for lane in before)
        return state, Event(
            "pending" if unread else "change", "A card can't be read." if unread else "The lanes changed.", story=""
        )
    deck = replace(deck, drawn=(*deck.drawn[: deck.dealt], *deal))
    state, event = _drew(replace(state, deck=deck), new)
    holders = {drawn.seat_id for drawn in state.deck.drawn[state.deck.dealt :]}
    whole = all(seat.id in holders for seat in state.seats if seat.present)
    if (whole and not any(None in lane for lane in state.lanes)) or (state.order and state.order.open):
        state, ordered = _ordered(state)
        return state, replace(ordered, text=sentences(event.text, ordered.text), story=ordered.text)
    return replace(state, last="order", order=None), Event("change", event.text, story="")


def _ordered(state: OpenState) -> Played[OpenState]:
    """Jokers go first. Then aces are high and spades beat hearts, diamonds and clubs; or all that is turned round,
    with aces low."""

    def lateness(drawn: HeldCard) -> tuple[int, int]:
        if drawn.card.suit is None:
            return -99, 0
        rank, suit = RANKS.index(drawn.card.rank), SUITS.index(drawn.card.suit)
        return (rank, suit) if state.low_first else (-(rank or 13), -suit)

    best: dict[int, HeldCard] = {}
    for drawn in sorted(state.deck.drawn[state.deck.dealt :], key=lateness):
        best.setdefault(drawn.seat_id, drawn)
    old = state.order if state.order and state.order.open else None
    order = Order(tuple(best.values()), old.number if old else state.numbered + 1, open=True)
    if old and old.turn:  # a late card takes nobody's turn from them
        playing = old.turns[old.turn].seat_id
        order = replace(order, turn=list(best).index(playing) if playing in best else 0)
    event = Event(
        "result", sentences(order_text(state, order)), "Order of turns", topic=order.number, corrects=bool(old)
    )
    return replace(state, order=order, last="order", numbered=max(state.numbered, order.number)), event


def _closed(order: Order | None) -> Order | None:
    return order and replace(order, open=False)


def _dealt(state: OpenState) -> OpenState:
    """The next card begins another deal."""
    last = "" if state.last == "order" and not state.order else state.last
    deck = replace(state.deck, dealt=len(state.deck.drawn))
    return replace(state, deck=deck, order=_closed(state.order), last=last)
