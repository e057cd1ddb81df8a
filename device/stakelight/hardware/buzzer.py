"""A passive piezo buzzer on one GPIO pin, played through gpiozero."""

import contextlib
import queue
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from gpiozero import PWMOutputDevice
from gpiozero.tones import Tone

from stakelight.hardware.buttons import Pins
from stakelight.hardware.part import DEFAULT_TIMING, Connection, Part, PartError, Timing

Tune: TypeAlias = Sequence[tuple[str, float]]
"""Notes, such as "E7", each with its length in seconds."""

# With no wave to make, lgpio's thread looks for one only every 20 ms. A silent wave wakes it and keeps it awake, and
# a change to a running wave takes effect within one cycle.
WAKING_SECONDS, SILENT_HZ = 0.025, 2000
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
            piezo = PWMOutputDevice(self.pin, pin_factory=factory)
            piezo.frequency = None
            return piezo
        except Exception as error:
            raise PartError(
                f"GPIO {self.pin} (the buzzer) cannot be used: {error}. Stop the program or remove the "
                "overlay that holds it, or in the config give the buzzer another pin, or `fitted = false`."
            ) from error


def _sound(piezo: Any, tune: Tune, waiting: queue.SimpleQueue[Tune], connection: Connection) -> None:
    piezo.frequency = SILENT_HZ
    connection.over.wait(WAKING_SECONDS)
    for note, seconds in tune:
        if not waiting.empty():
            break
        piezo.frequency = Tone(note).frequency
        piezo.value = 0.5
        connection.over.wait(seconds)
        piezo.value = 0
        connection.over.wait(GAP_SECONDS)
    piezo.frequency = None
