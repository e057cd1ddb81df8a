"""The stream's `throw` event: each throw's faces, once, as soon as all of them are known."""

from collections import deque
from collections.abc import Callable

from stakelight.core.events import Face
from stakelight.daemon.update import Update
from stakelight.vision.dice.events import Throw
from stakelight.vision.readers import Sighting

_REMEMBERED = 400


class ThrowEvents:
    """Also an output, since a throw with a die in doubt is known only when a game has counted it."""

    def __init__(self, announce: Callable[[str, object], None]) -> None:
        self._announce = announce
        self._untold: deque[int] = deque(maxlen=_REMEMBERED)

    def saw(self, sighting: Sighting) -> None:
        if not (isinstance(sighting, Throw) and sighting.dice):
            return
        faces = [Face(die.sides, die.face) for die in sighting.dice if die.face is not None]
        if len(faces) == len(sighting.dice) and sighting.replaces not in self._untold:
            self._announce("throw", {"dice": faces})
        else:
            self._untold.extend(die.number for die in sighting.dice)

    def __call__(self, update: Update) -> None:
        if (event := update.event) and any(number in self._untold for number in event.seen):
            self._untold = deque((number for number in self._untold if number not in event.seen), _REMEMBERED)
            self._announce("throw", {"dice": event.faces})
