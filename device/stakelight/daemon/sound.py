"""The buzzer's cues. They differ in shape, so that nobody needs an ear for pitch to tell them apart."""

from collections.abc import Mapping

from stakelight.core.events import EventKind
from stakelight.daemon.update import Update
from stakelight.hardware.buzzer import Buzzer, Tune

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


def sound(buzzer: Buzzer | None, update: Update) -> None:
    if buzzer and update.event and update.event.kind in CUES and not update.state.settings.muted:
        buzzer.play(CUES[update.event.kind])
