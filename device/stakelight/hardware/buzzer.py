"""A passive piezo buzzer on one GPIO pin, played through gpiozero."""

import contextlib
import queue
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from gpiozero import TonalBuzzer

from stakelight.hardware.buttons import Pins
from stakelight.hardware.part import DEFAULT_TIMING, Connection, Part, PartError, Timing

Tune: TypeAlias = Sequence[tuple[str, float]]
"""Notes from A4 to A8, such as "E7", each with its length in seconds."""

MIDDLE_NOTE, OCTAVES = "A6", 2
GAP_SECONDS = 0.015  # or two equal notes would sound as one


class Buzzer(Part):
    """Plays on its own thread. A new tune cuts the last one short, so the sound never lags behind the table."""

    name = "buzzer"
    hang_advice = "Playing the buzzer has stalled. Restart the Pi."

    def __init__(
        self, pin: int, header: Pins, *, on_change: Callable[[], object] | None = None, timing: Timing = DEFAULT_TIMING
    ) -> None:
        super().__init__(on_change, timing)
        self.pin = pin
        self._header = header
        self._tunes: queue.SimpleQueue[Tune] = queue.SimpleQueue()

    def play(self, tune: Tune) -> None:
        """Returns at once. A buzzer that does not work now never plays it."""
        if self.working:
            self._tunes.put(tune)

    def _serve(self, connection: Connection) -> None:
        tunes = self._tunes = queue.SimpleQueue()
        connection.on_end(lambda: tunes.put(()))
        with contextlib.ExitStack() as stack:
            factory = self._header.open()
            stack.callback(self._header.release, factory)
            piezo = stack.enter_context(self._claim(factory))
            while not connection.over.is_set():
                self._alive(connection)
                with contextlib.suppress(queue.Empty):
                    _sound(piezo, tunes.get(timeout=self._timing.check), tunes, connection)

    def _claim(self, factory: Any) -> Any:
        try:
            return TonalBuzzer(self.pin, mid_tone=MIDDLE_NOTE, octaves=OCTAVES, pin_factory=factory)
        except Exception as error:
            raise PartError(
                f"GPIO {self.pin} (the buzzer) cannot be used: {error}. Stop the program or remove the "
                "overlay that holds it, or give the buzzer another pin in the config."
            ) from error


def _sound(piezo: Any, tune: Tune, waiting: queue.SimpleQueue[Tune], connection: Connection) -> None:
    for note, seconds in tune:
        if not waiting.empty():
            return
        piezo.play(note)
        connection.over.wait(seconds)
        piezo.stop()
        connection.over.wait(GAP_SECONDS)
