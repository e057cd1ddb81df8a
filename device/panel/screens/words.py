"""Wordings that several screens share."""

from collections.abc import Sequence

from device.panel import icons
from device.table.state import Card, TableState
from device.vision.types import Draw


def sign(card: Card | Draw) -> str:
    return icons.SUITS[card.suit] if card.suit else icons.JOKER


def card_name(card: Card | Draw) -> str:
    """`K♠`, or `♠` alone when the rank is not known."""
    return f"{card.rank or ''}{sign(card)}" if card.suit else "Joker"


def chips(table: TableState) -> str:
    return f"{icons.STAKES}{table.stakes}  {icons.STACK}{table.dealer_stack}"


def people(lead: str, names: Sequence[str], table: TableState) -> tuple[str, ...]:
    """Some of the players after a lead-in, down to their seat numbers if their names are too long."""
    seats = [seat.name for seat in table.seats]
    ways = [", ".join(names)]
    if len(names) > 1 and set(names) == set(table.team):
        ways.append("everyone")
    for short in ([name.split()[0] for name in names], [name[:4].strip() for name in names]):
        if all(sum(seat.startswith(name) for seat in seats) == 1 for name in short):
            ways.append(", ".join(short))
    if set(names) <= set(seats):
        numbers = " ".join(str(seats.index(name) + 1) for name in names)
        ways.append(f"{'seats' if len(names) > 1 else 'seat'} {numbers}")
    return tuple(f"{lead}{way}" for way in ways)


def seat_label(name: str) -> tuple[str, ...]:
    return name, name.split()[0]


def place_label(place: str) -> str:
    """A limb or a hit location for a key: `left arm` becomes `L arm`."""
    first, _, rest = place.partition(" ")
    return f"{first[0].upper()} {rest}" if rest else place
