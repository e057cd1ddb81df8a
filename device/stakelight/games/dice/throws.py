"""What has been chosen for a roll before its faces are known, its real dice, and the saved pools that they could be."""

from collections.abc import Sequence
from dataclasses import dataclass

from stakelight.games.dice import commands
from stakelight.games.dice.rules import Texture, experience_applies
from stakelight.games.dice.state import DiceCharacter, DiceState, Ready, RollResult
from stakelight.throws.dice import PERCENTILE, Thrown
from stakelight.throws.pending import Plan


def as_thrown(roll: RollResult) -> tuple[Thrown, ...]:
    """A roll's real dice, in such an order that `units` pairs them as they were."""
    return tuple(die for _, die in _real_dice(roll))


def owners(roll: RollResult) -> list[int]:
    """For each die of `as_thrown`, which of the roll's dice it makes."""
    return [owner for owner, _ in _real_dice(roll)]


def _real_dice(roll: RollResult) -> list[tuple[int, Thrown]]:
    real: list[tuple[int, int, int]] = []
    for owner, die in enumerate(roll.dice):
        paired = [(owner, PERCENTILE, die.face % PERCENTILE // 10 * 10), (owner, 10, die.face % 10 or 10)]
        real += paired if die.sides == PERCENTILE else [(owner, die.sides, die.face)]
    numbers = roll.seen if len(roll.seen) == len(real) else (-1,) * len(real)
    dice = [(owner, Thrown(sides, face, number=n)) for (owner, sides, face), n in zip(real, numbers, strict=True)]
    lone_last = PERCENTILE in roll.pool.dice
    return sorted(dice, key=lambda pair: lone_last and roll.dice[pair[0]].sides == 10)


def fitting_pools(character: DiceCharacter, dice: Sequence[int], experience: bool = False) -> list[int]:
    """The saved pools of just these dice, by index. Of those that would play alike, only the first."""
    found: dict[object, int] = {}
    for index, pool in enumerate(character.pools):
        allowed = not experience or experience_applies(character.values, pool.polarity)
        if sorted(pool.dice) == sorted(dice) and allowed:
            found.setdefault((pool.magnitude, pool.polarity), index)
    return list(found.values())


@dataclass(frozen=True)
class RollPlan(Plan):
    """It was begun `after` so many rolls."""

    texture: Texture | None = None
    experience: bool = False
    magnitude: int = 1
    by: int | None = None
    after: int = 0

    def roll(self, faces: tuple[int, ...] | None = None) -> commands.Roll:
        dice, magnitude = (self.grouped or None, self.magnitude) if self.pool is None else (None, None)
        return commands.Roll(self.seat, self.pool, dice, faces, self.experience, self.texture, magnitude, by=self.by)

    def overtaken(self, table: DiceState) -> bool:
        """Whether its seat has rolled since, as from a phone. The next throw is then not for this plan."""
        return table.rolls != self.after and table.roll is not None and table.roll.seat == self.seat

    def texture_at(self, table: DiceState) -> Texture:
        return self.texture or table.seat(self.seat).character.texture


def plan_for(table: DiceState, seat: int, with_pool: bool = False) -> RollPlan:
    """With what the seat has picked on a phone."""
    ready = next((own for own in table.ready if own.seat == seat), Ready(seat))
    pool = ready.pool if with_pool else None
    dice = () if pool is None else table.seat(seat).character.pools[pool].dice
    return RollPlan(seat, dice, pool, ready.texture, ready.experience, by=ready.by, after=table.rolls)
