"""The eight buttons, read through gpiozero.

Levels are polled and debounced here. lgpio's edge callbacks can lose a release, and one exception in any of them
ends them all for good.
"""

import contextlib
import time
from collections.abc import Callable, Mapping
from typing import Any, Protocol

from gpiozero import InputDevice

from stakelight.hardware.gpio import GpioHeader
from stakelight.hardware.keys import DEBOUNCE_SECONDS, HOLD_SECONDS, PINS, Debouncer
from stakelight.hardware.part import DEFAULT_TIMING, Connection, Part, PartError, Timing

IDLE_POLL_SECONDS = 0.01
BUSY_POLL_SECONDS = 0.005


class Pins(Protocol):
    """Where the pins come from: `gpio.Header` or `mock.pins.MockPins`."""

    def open(self) -> Any: ...
    def release(self, factory: Any) -> None: ...


class Buttons(Part):
    """Calls `on_key(button, hold)` on its own thread, once for each tap and each hold."""

    name = "buttons"
    hang_advice = "Reading the buttons has stalled. Restart the Pi."

    def __init__(
        self,
        on_key: Callable[[str, bool], object],
        pins: Mapping[str, int] = PINS,
        *,
        header: Pins | None = None,
        debounce: float = DEBOUNCE_SECONDS,
        hold: float = HOLD_SECONDS,
        on_change: Callable[[], object] | None = None,
        timing: Timing = DEFAULT_TIMING,
    ) -> None:
        super().__init__(on_change, timing)
        self.pins = dict(pins)
        self.keys: Mapping[str, Debouncer] = {}
        """Each contact's debounced state."""
        self._on_key = on_key
        self._header = header or GpioHeader()
        self._debounce = debounce
        self._hold = hold

    def _serve(self, connection: Connection) -> None:
        with contextlib.ExitStack() as stack:
            factory = self._header.open()
            stack.callback(self._header.release, factory)
            inputs = {button: self._claim(button, factory, stack) for button in self.pins}
            # The pull-ups need a moment to lift a long wire.
            connection.over.wait(BUSY_POLL_SECONDS)
            self._poll(connection, inputs)

    def _claim(self, button: str, factory: Any, stack: contextlib.ExitStack) -> Any:
        pin = self.pins[button]
        try:
            device = InputDevice(pin, pull_up=True, pin_factory=factory)
        except Exception as error:
            raise PartError(
                f"GPIO {pin} (button {button}) cannot be used: {error}. Stop the program or remove the "
                "overlay that holds it, or give the button another pin in the config."
            ) from error
        stack.callback(_close_quietly, device)
        return device

    def _poll(self, connection: Connection, inputs: Mapping[str, Any]) -> None:
        keys = {button: Debouncer(bool(pin.value), self._debounce, self._hold) for button, pin in inputs.items()}
        self.keys = keys
        before = time.monotonic()
        while not connection.over.is_set():
            now = time.monotonic()
            for button, key in keys.items():
                if gesture := key.sample(bool(inputs[button].value), now - before):
                    self._tell(self._on_key, button, gesture == "hold")
            before = now
            self._alive(connection)
            time.sleep(IDLE_POLL_SECONDS if all(key.idle for key in keys.values()) else BUSY_POLL_SECONDS)


def _close_quietly(device: Any) -> None:
    with contextlib.suppress(Exception):
        device.close()
