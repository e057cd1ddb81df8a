"""What a player may do from their own phone, and what a seat has to lose."""

from collections.abc import Iterator

from msgspec.structs import replace

from stakelight.base.words import counted
from stakelight.core.routes import Viewer
from stakelight.games.cards import commands as c
from stakelight.games.cards.draft import owes_card, undrawn
from stakelight.games.cards.play.counts import with_cards
from stakelight.games.cards.sheet import with_saves
from stakelight.games.cards.state import CardState


def seat_for(state: CardState, command: c.CardCommand) -> int | None:
    """Outcomes, a complication's levels and a rating that has been named are the dealer's."""
    match command:
        case c.PlaceBet(seat, _, rating):
            hand = state.cards.bet(seat)
            return None if rating and hand and hand.rating not in (None, rating) else seat
        case c.Save(seat, by):
            return seat if by is None else by
        case c.BuyIn() | c.SpendItem() | c.Rest() | c.SetRating():
            return command.seat
    return None


def shown(state: CardState, viewer: Viewer) -> CardState:
    """Nothing is secret. Each sheet gains its saves, and no page needs the steps that a correction plays again."""
    seats = tuple(replace(seat, character=with_saves(seat.character)) for seat in state.seats)
    return with_cards(replace(state, seats=seats), replay=None)


def holdings(state: CardState, number: int) -> Iterator[str]:
    if not 0 <= number < len(state.seats):
        return
    seat, bet = state.seats[number], state.cards.bet(number)
    sheet, levels = seat.character, sum(injury.levels for injury in seat.injuries)
    effort = 0 if seat.dead else seat.effort + (bet.bet if bet else 0)
    owing = [hand for own in undrawn(state) if owes_card(state, own) and (hand := own.hand(number))]
    has = {
        f"{effort} effort": effort,
        counted(levels, "injury level"): levels,
        "a sheet": any(sheet.ratings.values()),
        counted(len(sheet.items), "item"): sheet.items,
        f"{sheet.experience} experience": sheet.experience,
        "a failure that owes a card": any(hand.counts_as == "fail" for hand in owing),
    }
    yield from (phrase for phrase, there in has.items() if there)
