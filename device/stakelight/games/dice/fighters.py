"""Whoever can act and be hit: a player's character, or one foe of a kind. This is stored data."""

from msgspec import Struct
from msgspec.structs import replace

MAX_TALLY = 999
MOST_FOES = 20
"""In the fight at once, of all kinds together."""


class Who(Struct, frozen=True, forbid_unknown_fields=True):
    """A seat, and for a kind of foe the `number` of one of them."""

    seat: int
    number: int = 1


class Taken(Struct, frozen=True):
    """All the Magnitude that has landed in one location, or in none."""

    location: str | None
    magnitude: int


class Fighter(Struct, frozen=True):
    """`acted` counts their rolls in this round. Their next roll goes to `target`."""

    taken: tuple[Taken, ...] = ()
    down: bool = False
    acted: int = 0
    target: Who | None = None

    @property
    def total(self) -> int:
        return sum(own.magnitude for own in self.taken)

    def taking(self, location: str | None, change: int) -> "Fighter":
        tally = {own.location: own.magnitude for own in self.taken}
        tally[location] = min(tally.get(location, 0) + change, MAX_TALLY)
        return replace(self, taken=tuple(Taken(place, count) for place, count in tally.items() if count > 0))
