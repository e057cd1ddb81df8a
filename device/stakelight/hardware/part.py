"""What every driver shares: a thread of its own, reconnection, and noticing a hang."""

import contextlib
import logging
import threading
import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import ClassVar, Self

from stakelight.base.errors import StakelightError

log = logging.getLogger(__name__)

# A call that is stuck in the kernel cannot be ended from Python. Its thread is left behind and the part is tried
# afresh, but only so many times, or a part that hangs on every attempt would use up the Pi's memory.
MAX_STUCK_THREADS = 3
CLOSE_SECONDS = 3.0


class PartError(StakelightError):
    """A part does not work. The message names the cause and the next step."""


@dataclass(frozen=True)
class Timing:
    """A driver's pace, in seconds. The defaults have a part working again within 10 s of its return."""

    retry: float = 1.0
    """Between attempts to connect."""
    check: float = 0.5
    """Between signs of life to a part that has nothing new to show."""
    patience: float = 5.0
    """A part that has not answered for this long has hung."""


DEFAULT_TIMING = Timing()


class Connection:
    """One attempt at using a part, from opening it until it fails or the driver closes."""

    def __init__(self) -> None:
        self.over = threading.Event()
        self.abandoned = False
        self.last_beat = time.monotonic()
        self.allowance = 1
        self._interrupt: Callable[[], object] = lambda: None

    def beat(self) -> None:
        """Say that the part has not hung."""
        self.last_beat = time.monotonic()

    @contextlib.contextmanager
    def allowing(self, times: int) -> Iterator[None]:
        """Allow so many times the usual patience, for a step that is slow even when all is well."""
        self.allowance = times
        try:
            yield
        finally:
            self.beat()
            self.allowance = 1

    def on_end(self, interrupt: Callable[[], object]) -> None:
        """Name what frees this connection's thread from a wait. It is called from another thread."""
        self._interrupt = interrupt
        if self.over.is_set():
            interrupt()

    def end(self) -> None:
        self.over.set()
        self._interrupt()


class Part(ABC):
    """A driver. After `start` it keeps connecting until `close`, and never raises into its caller.

    `on_change` is called, on a driver's thread, whenever `working` or `problem` changes.
    """

    name: ClassVar[str]
    hang_advice: ClassVar[str]

    def __init__(self, on_change: Callable[[], object] | None, timing: Timing) -> None:
        self.working = False
        self.problem: str | None = None
        """Why the part does not work and what to do. None while it works, and until the first attempt ends."""
        self._timing = timing
        self._on_change = on_change
        self._changed = threading.Condition()
        self._closing = threading.Event()
        self._connection: Connection | None = None
        self._supervisor = threading.Thread(target=self._supervise, name=self.name, daemon=True)

    @abstractmethod
    def _serve(self, connection: Connection) -> None:
        """Open the part and use it until the connection is over. Call `_alive` often, and raise on failure."""

    def start(self) -> Self:
        if self._supervisor.ident is None:
            self._supervisor.start()
        return self

    def close(self) -> None:
        """Blank and release the part. Safe to repeat, and returns even when the part has hung."""
        with self._changed:
            self._closing.set()
            connection = self._connection
            self._changed.notify_all()
        if connection is not None:
            connection.end()
        if self._supervisor.is_alive() and self._supervisor is not threading.current_thread():
            self._supervisor.join(CLOSE_SECONDS)
        self.working = False

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_: object) -> None:
        self.close()

    def wait_until_tried(self, timeout: float) -> bool:
        """Wait for the outcome of the first attempt, and say whether the part works."""
        with self._changed:
            self._changed.wait_for(lambda: self.working or self.problem is not None or self._closing.is_set(), timeout)
            return self.working

    def _alive(self, connection: Connection) -> None:
        connection.beat()
        if not self.working:
            self._report(connection, None)

    def _tell(self, callback: Callable[..., object] | None, *arguments: object) -> None:
        """Call the user's code. Its mistakes must not cost the part."""
        try:
            if callback is not None:
                callback(*arguments)
        except Exception:
            log.exception("A callback of the %s failed", self.name)

    def _report(self, connection: Connection, problem: str | None) -> None:
        with self._changed:
            if connection.over.is_set() or (self.working, self.problem) == (problem is None, problem):
                return
            self.problem, self.working = problem, problem is None
            self._changed.notify_all()
        if problem is None:
            log.info("%s: working", self.name)
        else:
            log.warning("%s: %s", self.name, problem)
        self._tell(self._on_change)

    def _attempt(self, connection: Connection) -> None:
        try:
            self._serve(connection)
        except StakelightError as error:
            self._report(connection, str(error))
        except Exception as error:
            problem = f"The {self.name} failed ({type(error).__name__}: {error}). Run `stakelight doctor`."
            if problem != self.problem and not connection.over.is_set():
                log.exception("Unexpected failure of the %s", self.name)
            self._report(connection, problem)

    def _supervise(self) -> None:
        stuck: list[threading.Thread] = []
        while not self._closing.is_set():
            stuck = [thread for thread in stuck if thread.is_alive()]
            if len(stuck) < MAX_STUCK_THREADS:
                stuck.append(self._run_connection())
            self._closing.wait(self._timing.retry)

    def _run_connection(self) -> threading.Thread:
        """Run one connection until it ends or hangs, and return its thread."""
        connection = Connection()
        thread = threading.Thread(target=self._attempt, args=[connection], name=f"{self.name} link", daemon=True)
        with self._changed:
            if self._closing.is_set():
                return thread
            self._connection = connection
        thread.start()
        # Silence is counted in looks, not by the clock, so that a laptop's sleep or a frozen process is no hang.
        looks, silent, beat = 10, 0, connection.last_beat
        while thread.is_alive():
            thread.join(self._timing.patience / looks)
            silent, beat = (silent + 1 if connection.last_beat == beat else 0), connection.last_beat
            if silent >= looks * connection.allowance and connection.last_beat == beat:
                connection.abandoned = True
                self._report(connection, self.hang_advice)
                connection.end()
                break
        return thread
