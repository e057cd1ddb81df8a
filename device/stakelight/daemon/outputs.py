"""All that is told of a change once it has been committed and the strip has it, in the order in which it is told."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from stakelight.core.events import Event, EventKind, Face
from stakelight.core.state import TableState
from stakelight.core.teaching import in_order
from stakelight.daemon.pages import Pages
from stakelight.daemon.parts import Parts
from stakelight.hardware.buzzer import Buzzer, Tune
from stakelight.panel import api
from stakelight.panel.api import Panel
from stakelight.panel.game import camera_job
from stakelight.panel.status import Status
from stakelight.posting.poster import Poster
from stakelight.vision.dice.events import Throw

# The buzzer's cues differ in shape, so that nobody needs an ear for pitch to tell them apart.
# A small piezo is loudest between 2 and 4 kHz, and the refusal is meant to be the dull one.
COUNTED: Tune = [("E7", 0.06)]
QUESTION: Tune = [("C7", 0.07), ("G7", 0.16)]
REFUSAL: Tune = [("A5", 0.12), ("D5", 0.22)]
VICTORY: Tune = [("G6", 0.08), ("C7", 0.08), ("E7", 0.08), ("G7", 0.16), ("E7", 0.08), ("G7", 0.3)]
DEFEAT: Tune = [("G7", 0.14), ("E7", 0.14), ("C7", 0.14), ("G6", 0.36)]
CUES: Mapping[EventKind, Tune] = {
    "result": COUNTED,
    "defeat": DEFEAT,
    "victory": VICTORY,
    "pending": QUESTION,
    "question": QUESTION,
    "refusal": REFUSAL,
}

_REMEMBERED = 400


@dataclass(frozen=True)
class Update:
    """The box at the monotonic time `now`. An `event` comes in one update only. In a `tick` only time has passed."""

    state: TableState
    panel: Panel
    status: Status
    now: float
    event: Event | None = None
    tick: bool = False


Output: TypeAlias = Callable[[Update], None]
"""It is called on the loop, so it hands anything slow to a thread of its own."""


def make_outputs(parts: Parts, pages: Pages, poster: Poster) -> list[Output]:
    return [
        partial(_screen, parts),
        partial(sound, parts.buzzer),
        partial(_camera, parts),
        partial(_pages, pages),
        lambda _: poster.follow(),
    ]


def _screen(parts: Parts, update: Update) -> None:
    panel, status, now = update.panel, update.status, update.now
    parts.oled.show(api.screen(panel, update.state, status, now), api.power(panel, status, now))


def _camera(parts: Parts, update: Update) -> None:
    if parts.watcher:
        job, parts.watcher.lessons = camera_job(update.state), in_order(update.state.lessons)
        parts.watcher.tray, parts.watcher.reader = job.tray, None if update.state.settings.camera_paused else job.reader


def _pages(pages: Pages, update: Update) -> None:
    if not update.tick:
        pages.server.publish()


def sound(buzzer: Buzzer | None, update: Update) -> None:
    if buzzer and update.event and update.event.kind in CUES and not update.state.settings.muted:
        buzzer.play(CUES[update.event.kind])


class ThrowEvents:
    """The stream's `throw` event: each throw's faces, once, as soon as all of them are known.

    It is an output too, since a throw with a die in doubt is known only when a game has counted it.
    """

    def __init__(self, announce: Callable[[str, object], None]) -> None:
        self._announce = announce
        self._untold: deque[int] = deque(maxlen=_REMEMBERED)

    def saw(self, sighting: Throw) -> None:
        if not sighting.dice:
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
