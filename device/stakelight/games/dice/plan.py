"""What has been chosen for a roll before its faces are known."""

from dataclasses import dataclass

from stakelight.games.dice import commands
from stakelight.games.dice.rules import Texture
from stakelight.games.dice.state import DiceState
from stakelight.throws.pending import Plan


@dataclass(frozen=True)
class RollPlan(Plan):
    texture: Texture | None = None
    experience: bool = False
    magnitude: int = 1

    def roll(self, faces: tuple[int, ...] | None = None) -> commands.Roll:
        if self.pool is not None:
            return commands.Roll(self.seat, self.pool, None, faces, self.experience, self.texture)
        return commands.Roll(
            self.seat, None, self.grouped or None, faces, self.experience, self.texture, self.magnitude
        )

    def texture_at(self, table: DiceState) -> Texture:
        return self.texture or table.seat(self.seat).character.texture
