"""Buttons and a buzzer on gpiozero's mock pins."""

import collections
import threading
import time
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from gpiozero.pins.mock import MockFactory, MockPWMPin

from stakelight.hardware.buttons import Buttons
from stakelight.hardware.part import PartError

PI_4 = "b03114"
REMEMBERED_NOTES = 12


class Note(NamedTuple):
    """A square wave that a pin has made. `number` counts them from 1."""

    number: int
    hertz: int
    seconds: float


class MockPins:
    """The header for `Buttons` and `Buzzer`. The contacts outlive a driver's connections, as real ones do."""

    def __init__(self) -> None:
        self.notes: tuple[Note, ...] = ()
        """The last few, once each has ended."""
        self._closed: set[int] = set()
        self._scripts: dict[int, Iterator[bool]] = {}
        self._fingers: dict[int, threading.Lock] = collections.defaultdict(threading.Lock)
        self._plugged = True

    def open(self) -> Any:
        if not self._plugged:
            raise PartError("The simulated buttons are unplugged. Plug them in again.")
        factory = MockFactory(revision=PI_4, pin_class=_Pin)
        factory.is_closed, factory.hear = self._is_closed, self._hear
        return factory

    def release(self, factory: Any) -> None:
        factory.close()

    def unplug(self) -> None:
        self._plugged = False

    def plug_in(self) -> None:
        self._plugged = True

    def set(self, pin: int, closed: bool) -> None:
        """Close or open the contact on a BCM pin, and leave it so."""
        (self._closed.add if closed else self._closed.discard)(pin)

    def press(self, buttons: Buttons, button: str, hold: bool = False, bounces: int = 0, timeout: float = 20) -> None:
        """Tap or hold a button. Blocks until the driver has called its `on_key` and the key is up again.

        The finger moves as the driver reads the pin, so a busy machine can neither lose a tap nor make it a hold.
        """
        if button not in buttons.pins:
            raise PartError(f"There is no button {button!r}. Use one of: {', '.join(buttons.pins)}.")
        pin, done = buttons.pins[button], threading.Event()

        def finger() -> Iterator[bool]:
            while not buttons.working or buttons.keys[button].down:
                yield False
            key = buttons.keys[button]
            yield from (True, False) * bounces
            while not (key.held if hold else key.down):
                yield True
            yield from (False, True) * bounces
            while key.down:
                yield False
            done.set()

        with self._fingers[pin]:
            self._scripts[pin] = finger()
            try:
                _wait(done.wait, lambda: not self._plugged, timeout)
            finally:
                del self._scripts[pin]

    def _hear(self, hertz: float, seconds: float) -> None:
        number = self.notes[-1].number + 1 if self.notes else 1
        self.notes = (*self.notes, Note(number, round(hertz), round(seconds, 3)))[-REMEMBERED_NOTES:]

    def _is_closed(self, pin: int) -> bool:
        if not self._plugged:
            raise PartError("The simulated buttons are unplugged. Plug them in again.")
        script = self._scripts.get(pin)
        return pin in self._closed if script is None else next(script, False)


def _wait(done: Callable[[float], bool], hopeless: Callable[[], bool], timeout: float) -> None:
    deadline = time.monotonic() + timeout
    while not done(0.1):
        if hopeless() or time.monotonic() > deadline:
            raise PartError("The buttons are not being read, so the press was lost.")


class _Pin(MockPWMPin):  # type: ignore[misc]  # gpiozero has no types
    """An input has a switch to ground, which without the pull-up floats and reads as pressed. An output has a piezo."""

    _sounding_since: float | None = None

    def _get_state(self) -> Any:
        if self._function == "output":
            return self._state
        return not self.factory.is_closed(self._number) and self._pull == "up"

    def _set_state(self, value: float) -> None:
        if self._sounding_since is not None:
            self.factory.hear(self._frequency, time.monotonic() - self._sounding_since)
        super()._set_state(value)
        self._sounding_since = time.monotonic() if self._frequency and 0 < value < 1 else None
        self.clear_states()  # gpiozero would keep every change for ever
