"""What the open game tells the handling of throws. That settles dice in doubt, and the game does the rest."""

from stakelight.games.open import throwing
from stakelight.games.open.commands import AmendRoll, CountThrow
from stakelight.games.open.state import OpenState
from stakelight.plugin import Counted, Face, Plan, Rolled, Roller, Thrown


class OpenRoller(Roller[OpenState]):
    other = "nobody"

    def taker(self, dice: tuple[Thrown, ...]) -> Plan:
        return Plan(throwing.taker(self.table))

    def command(self, counted: Counted) -> CountThrow | AmendRoll:
        dice = tuple(map(Face, counted.plan.dice, counted.faces))
        if counted.amends:
            return AmendRoll(dice, counted.plan.seat, counted.seen if counted.amends.seen else (), counted.waited)
        return CountThrow(dice, counted.plan.seat, counted.seen, counted.waited)

    def last(self) -> Rolled | None:
        """The box asks before a die joins it. None does after a lone die, which is so often thrown again at once."""
        state, roll = self.table, self.table.roll
        if roll is None or roll.by_box:
            return None
        real = list(throwing.real_dice(roll.thrown))
        numbers = roll.seen if len(roll.seen) == len(real) else (-1,) * len(real)
        dice = tuple(Thrown(die.sides, die.face, number=number) for die, number in zip(real, numbers, strict=True))
        sizes, joinable = tuple(die.sides for die in roll.thrown), len(real) > 1 and not (roll.wanted or state.up)
        return Rolled(Plan(state.number_of(roll.seat_id)), roll.number, dice, sizes, bool(roll.seen), joinable, True)
