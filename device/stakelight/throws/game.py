"""What every game of thrown dice starts from."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from stakelight.panel.game import Game
from stakelight.panel.view import Do, Focus
from stakelight.throws import arrivals
from stakelight.throws.dice import could_be_thrown
from stakelight.throws.pending import Pending, Plan, Roller
from stakelight.throws.questions import proceed
from stakelight.throws.waiting import MAX_WAITING, WithThrows
from stakelight.vision.dice.events import Throw
from stakelight.vision.lessons import face_name
from stakelight.vision.readers import Job, Sighting
from stakelight.vision.types import Tray


class ThrowGame(Game[WithThrows]):
    """It lists SetWaitingThrows among its commands. A screen that `expects` a Plan gets the next throw for it."""

    roller: type[Roller[WithThrows]]
    sees = "dice"
    minor: Sequence[str] = ("waiting_throws",)

    def camera_job(self, state: WithThrows) -> Job:
        return Job("dice", Tray(state.settings.tray_area, state.settings.tray_rotation))

    def see(self, state: WithThrows, sighting: Sighting, focus: Callable[[], Focus]) -> Do | None:
        if not (isinstance(sighting, Throw) and sighting.dice) or state.settings.camera_paused:
            return None
        roller = self.roller(state)
        match focus().expects:
            case Plan() as plan:
                arrival = arrivals.thrown_for(plan, sighting)
            case Pending() as pending:
                arrival = arrivals.thrown_during(roller, pending, sighting)
            case _:
                arrival = arrivals.thrown_unbidden(roller, sighting)
        return proceed(roller, arrival) if isinstance(arrival, Pending) else Do(arrival)

    def named(self, state: WithThrows) -> Mapping[int, str]:
        last = self.roller(state).last()
        dice = (die for throw in (*state.waiting_throws, last.dice if last else ()) for die in throw)
        return {die.number: face_name(die.sides, die.face) for die in dice if die.face is not None}

    def faults(self, state: WithThrows) -> Iterable[str]:
        sound = len(state.waiting_throws) <= MAX_WAITING and all(map(could_be_thrown, state.waiting_throws))
        return () if sound else ("waiting throws",)
