"""What has been chosen for a roll before its faces are known."""

from dataclasses import dataclass

from stakelight.core.state import TableState
from stakelight.games.dice import commands
from stakelight.games.dice.rules import Texture


@dataclass(frozen=True)
class Plan:
    """A roll in the making. `pool` is the saved pool that the dice came from."""

    seat: int
    dice: tuple[int, ...] = ()
    pool: int | None = None
    texture: Texture | None = None
    experience: bool = False
    magnitude: int = 1

    @property
    def grouped(self) -> tuple[int, ...]:
        """A built pool's dice with those of one size together, in whatever order they were added."""
        return self.dice if self.pool is not None else tuple(sorted(self.dice, key=self.dice.index))

    def roll(self, faces: tuple[int, ...] | None = None) -> commands.Roll:
        if self.pool is not None:
            return commands.Roll(self.seat, self.pool, None, faces, self.experience, self.texture)
        return commands.Roll(
            self.seat, None, self.grouped or None, faces, self.experience, self.texture, self.magnitude
        )

    def texture_at(self, table: TableState) -> Texture:
        return self.texture or table.seat(self.seat).character.texture
