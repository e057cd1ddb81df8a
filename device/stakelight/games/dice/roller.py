"""What the dice game tells the handling of throws about its rolls."""

from collections.abc import Sequence

from msgspec.structs import replace

from stakelight.base.errors import StakelightError
from stakelight.games.dice import correction, play
from stakelight.games.dice.commands import CorrectRoll, NextRound, Roll
from stakelight.games.dice.screens.choices import pool_label, pool_text
from stakelight.games.dice.state import DiceState
from stakelight.games.dice.throws import RollPlan, as_thrown, fitting_pools, plan_for
from stakelight.panel.view import Do, Key
from stakelight.throws.dice import Dice, kinds, real_kinds
from stakelight.throws.pending import Counted, Plan, Rolled, Roller


def refusal(state: DiceState, command: Roll | CorrectRoll) -> str:
    """Why the table would refuse real dice, such as a kind that its house rules lack."""
    try:
        if isinstance(command, Roll):
            play.checked_roll(state, command)
        else:
            correction.checked(state, command)
    except StakelightError as error:
        return str(error)
    return ""


class DiceRoller(Roller[DiceState]):
    base = 8
    other = "foe"
    next_round = Do(NextRound(), "all")

    def command(self, counted: Counted) -> Roll | CorrectRoll:
        plan = counted.plan
        assert isinstance(plan, RollPlan)
        if counted.amends:
            seen = counted.seen if counted.amends.seen else ()
            return CorrectRoll(counted.faces, plan.dice, seen, plan.seat, counted.waited)
        dice = plan.dice if plan.pool is None else None
        return replace(plan.roll(counted.faces), dice=dice, seen=counted.seen, waited=counted.waited)

    def refusal(self, counted: Counted) -> str:
        return refusal(self.table, self.command(counted))

    def busy(self) -> bool:
        return self.table.owed

    def last(self) -> Rolled | None:
        if (roll := self.table.roll) is None:
            return None
        plan, fixable = RollPlan(roll.seat, experience=roll.experience), bool(correction.correctable(self.table))
        seen, spent = bool(roll.seen), bool(roll.spent)
        return Rolled(plan, roll.number, as_thrown(roll), roll.pool.dice, seen, roll.open, spent, fixable)

    def plan(self, seat: int) -> Plan:
        return plan_for(self.table, seat, with_pool=True)

    def taker(self, dice: Dice) -> Plan | None:
        """The one seat that is about to throw, and whose dice these could be. One die may be unseen or misread."""
        plans = [self.plan(own.seat) for own in self.table.ready if not self.table.seat(own.seat).away]
        read = kinds([die for die in dice if die.face is not None])

        def could_be(plan: Plan) -> bool:
            pools = map(real_kinds, [plan.dice] if plan.dice else self.saved(plan.seat))
            fits = [read <= pool and abs(pool.total() - len(dice)) <= 1 for pool in pools]
            return any(fits) or not fits

        takers = list(filter(could_be, plans))
        return takers[0] if len(takers) == 1 else None

    def saved(self, seat: int) -> Sequence[tuple[int, ...]]:
        return [pool.dice for pool in self.table.seat(seat).character.pools]

    def fitting(self, plan: Plan, sizes: Sequence[int]) -> list[int]:
        assert isinstance(plan, RollPlan)
        return fitting_pools(self.table.seat(plan.seat).character, sizes, plan.experience)

    def pool_key(self, seat: int, index: int) -> Key:
        pools = self.table.seat(seat).character.pools
        text = tuple(f"{text}, Mag {pools[index].magnitude}" for text in pool_text(pools[index]))
        return Key(pool_label(pools[index], pools), text=text)

    def bases(self, dice: Dice) -> dict[int, str]:
        """One d8 for each hit location that the d8s give."""
        places: dict[str, int] = {}
        for index, die in enumerate(dice):
            if die.sides == 8 and die.face:
                places.setdefault(self.table.rules.locations[die.face - 1], index)
        return {index: place for place, index in places.items()} if len(places) > 1 else {}
