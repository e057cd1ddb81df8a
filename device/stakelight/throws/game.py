"""What every game of thrown dice starts from."""

from collections.abc import Callable, Iterable, Mapping, Sequence

from stakelight.panel.game import Game
from stakelight.panel.view import Do, Focus, View
from stakelight.throws import questions
from stakelight.throws.arrivals import arrival
from stakelight.throws.dice import MAX_THROWN
from stakelight.throws.pending import Pending, Roller
from stakelight.throws.waiting import WithThrows, could_wait
from stakelight.vision.dice.events import Throw
from stakelight.vision.lessons import face_name
from stakelight.vision.readers import Job, Sighting
from stakelight.vision.types import Tray


class ThrowGame(Game[WithThrows]):
    """It lists SetWaitingThrows among its commands. A screen that `expects` a Plan gets the next throw for it."""

    roller: type[Roller[WithThrows]]
    sees = "dice"
    minor: Sequence[str] = ("waiting_throws", "throw_notes")

    def camera_job(self, state: WithThrows) -> Job:
        return Job("dice", Tray(state.settings.tray_area, state.settings.tray_rotation))

    def see(self, state: WithThrows, sighting: Sighting, focus: Callable[[], Focus]) -> Do | None:
        if not (isinstance(sighting, Throw) and sighting.dice) or state.settings.camera_paused:
            return None
        roller, expects = self.roller(state), focus().expects
        if sighting.too_many or len(sighting.dice) > MAX_THROWN:
            return questions.too_many(expects)
        new = arrival(roller, sighting, expects)
        return questions.proceed(roller, new) if isinstance(new, Pending) else questions.listing(roller, new, expects)

    def question(self, state: WithThrows) -> View | None:
        return questions.waiting(self.roller(state))

    def named(self, state: WithThrows) -> Mapping[int, str]:
        last = self.roller(state).last()
        dice = (die for throw in (*state.waiting_throws, last.dice if last else ()) for die in throw)
        return {die.number: face_name(die.sides, die.face) for die in dice if die.face is not None}

    def faults(self, state: WithThrows) -> Iterable[str]:
        return () if could_wait(state.waiting_throws, state.throw_notes) else ("waiting throws",)
