"""The dice game after the cancellation: spending, the hit that results, and holding."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from msgspec import Struct

from stakelight.base.words import RuleError, choose, listed
from stakelight.games.dice.fighters import Who
from stakelight.games.dice.rules import DiceRules, RolledDie, Side

Kind: TypeAlias = Literal["boon", "complication"]
Option: TypeAlias = Literal[
    "heavy_hit", "targeted_hit", "glancing_blow", "adverse_hit", "carry_through", "shift_tempo", "narrated"
]

OPTIONS: dict[Kind, tuple[Option, ...]] = {
    "boon": ("heavy_hit", "targeted_hit", "carry_through", "shift_tempo", "narrated"),
    "complication": ("glancing_blow", "adverse_hit", "carry_through", "shift_tempo", "narrated"),
}
NEEDS_LOCATION: tuple[Option, ...] = ("targeted_hit", "adverse_hit")
NEEDS_NO_ROLL: tuple[Option, ...] = ("shift_tempo", "narrated")
"""What a held boon can buy when its owner has no open roll."""


class Spending(Struct, frozen=True):
    """One boon or complication, spent. `held` marks a boon that came from an earlier roll.

    A Carry Through goes `onto` someone, if the table has said whom.
    """

    kind: Kind
    option: Option
    location: str | None = None
    held: bool = False
    onto: Who | None = None


class Hit(Struct, frozen=True):
    """A roll's hit. `carried` goes to a neighbour of the target and `deflected` to an ally of the attacker."""

    magnitude: int
    location: str | None = None
    located_by: Literal["d8", "player", "gm"] | None = None
    carried: int = 0
    deflected: int = 0


def title(option: Option) -> str:
    """The rulebook's name for an option: `Heavy Hit`."""
    return option.replace("_", " ").title()


def spend(kind: Kind, option: Option, location: str | None, rules: DiceRules, held: bool = False) -> Spending:
    """Check one choice against the options of its kind."""
    if option not in OPTIONS[kind]:
        raise RuleError(f"A {kind} can't buy {title(option)}. Use {listed([title(o) for o in OPTIONS[kind]], 'or')}.")
    if option not in NEEDS_LOCATION:
        return Spending(kind, option, None, held)
    if location is None:
        raise RuleError(f"{title(option)} needs a location: {listed(rules.places, 'or')}.")
    return Spending(kind, option, choose(location, rules.places, "a hit location"), held)


def hit_of(dice: Sequence[RolledDie], base: int, spent: Sequence[Spending], rules: DiceRules) -> Hit:
    """The hit after everything spent so far. Modifiers are summed before the floor, so their order never matters."""
    bought = [(spending.kind, spending.option) for spending in spent]
    magnitude = max(0, base + bought.count(("boon", "heavy_hit")) - bought.count(("complication", "glancing_blow")))
    deflected = min(magnitude, bought.count(("complication", "carry_through")))
    if rules.deflection_reduces_hit:
        magnitude -= deflected
    carried = min(magnitude, bought.count(("boon", "carry_through")))

    picks = {spending.option: spending.location for spending in spent}
    if "adverse_hit" in picks:
        return Hit(magnitude, picks["adverse_hit"], "gm", carried, deflected)
    if "targeted_hit" in picks:
        return Hit(magnitude, picks["targeted_hit"], "player", carried, deflected)
    for die in dice:
        if die.sides == 8:
            return Hit(magnitude, rules.locations[die.face - 1], "d8", carried, deflected)
    return Hit(magnitude, None, None, carried, deflected)


def initiative_after(side: Side, spending: Spending) -> Side:
    """Shift Tempo changes sides, whichever kind bought it."""
    if spending.option != "shift_tempo":
        return side
    return "foes" if side == "players" else "players"


def still_held(held: Sequence[int], round_now: int) -> tuple[int, ...]:
    """The held boons that survive into a round, oldest first. Each is given as the round it was gained in."""
    return tuple(sorted(gained for gained in held if round_now <= gained + 1))


def expiring(held: Sequence[int], round_now: int) -> int:
    """How many held boons are in their last round."""
    return len(held) - len(still_held(held, round_now + 1))
