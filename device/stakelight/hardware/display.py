"""What the OLED and the strip share: they show the newest value, and skip any that they were too slow for."""

import threading
from collections.abc import Callable
from typing import Generic, TypeVar

from stakelight.hardware.part import Connection, Part, Timing

Value = TypeVar("Value")


class Display(Part, Generic[Value]):
    def __init__(self, first: Value, on_change: Callable[[], object] | None, timing: Timing) -> None:
        super().__init__(on_change, timing)
        self._wanted = first
        self._shown: Value | None = None
        self._news = threading.Condition()

    def flush(self, timeout: float = 5.0) -> bool:
        """Wait until the newest value has been sent to the part. False if it was not in time."""
        with self._news:
            return self._news.wait_for(lambda: self._shown == self._wanted, timeout)

    def _want(self, value: Value) -> None:
        with self._news:
            if value != self._wanted:
                self._wanted = value
                self._news.notify_all()

    def _follow(self, connection: Connection, send: Callable[[Value], None]) -> None:
        """Call `send` with each new value, and with the same one again at every check, until the connection ends."""
        connection.on_end(self._wake)
        try:
            while not connection.over.is_set():
                value = self._wanted
                send(value)
                if connection.abandoned:
                    return
                self._alive(connection)
                with self._news:
                    self._shown = value
                    self._news.notify_all()
                    if self._wanted == value and not connection.over.is_set():
                        self._news.wait(self._timing.check)
        finally:
            self._shown = None

    def _wake(self) -> None:
        with self._news:
            self._news.notify_all()
