"""What has been chosen for a roll before its faces are known."""

from dataclasses import dataclass

from stakelight.games.dice import commands
from stakelight.games.dice.rules import Texture
from stakelight.games.dice.state import DiceState, Ready
from stakelight.throws.pending import Plan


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
