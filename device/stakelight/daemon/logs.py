"""Logging that cannot hold up a button: a thread does the writing, and what it cannot keep up with is dropped."""

import contextlib
import logging
import queue
import sys
import threading
from collections.abc import Iterator

_BACKLOG = 1000
_DRAIN_SECONDS = 2.0


class _Handler(logging.Handler):
    def __init__(self, lines: queue.Queue[str | None]) -> None:
        super().__init__()
        self._lines = lines

    def emit(self, record: logging.LogRecord) -> None:
        with contextlib.suppress(queue.Full):
            self._lines.put_nowait(self.format(record))


@contextlib.contextmanager
def logging_to_stderr(level: int) -> Iterator[None]:
    """Show our own messages from `level` up, and the libraries' warnings."""
    lines: queue.Queue[str | None] = queue.Queue(_BACKLOG)

    def write() -> None:
        for line in iter(lines.get, None):
            with contextlib.suppress(OSError, ValueError):  # the terminal has gone
                print(line, file=sys.stderr, flush=True)

    writer = threading.Thread(target=write, name="log", daemon=True)
    handler, ours = _Handler(lines), logging.getLogger("stakelight")
    writer.start()
    logging.root.addHandler(handler)
    ours.setLevel(level)
    try:
        yield
    finally:
        logging.root.removeHandler(handler)
        ours.setLevel(logging.NOTSET)
        with contextlib.suppress(queue.Full):
            lines.put_nowait(None)
        writer.join(_DRAIN_SECONDS)
