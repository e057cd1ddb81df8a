"""An LED board at the far end of a pty, so that pyserial and the real client run against it."""

import contextlib
import os
import select
import shutil
import socket
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Literal, Self

from firmware_bridge.boards import StakelightBoard, WledBoard
from firmware_bridge.wire import Colour

IDLE_SECONDS = 0.05


class MockStrip:
    """Give `port` to the driver, and read `frame`. `protocol` picks our firmware or a stock WLED board.

    `on_change` is called on the mock's thread whenever the LEDs change. After each plugging in, the board is deaf for
    `boot_seconds`, as one in its bootloader is.
    """

    def __init__(
        self,
        protocol: Literal["stakelight", "adalight"] = "stakelight",
        *,
        boot_seconds: float = 0.0,
        on_change: Callable[[], object] | None = None,
    ) -> None:
        self.on_change = on_change
        self._make_board = StakelightBoard if protocol == "stakelight" else WledBoard
        self.board = self._make_board()
        self._boot_seconds = boot_seconds
        self._cable = _Socket() if sys.platform == "win32" else _Pty()
        self.port = self._cable.port
        self._hung = False
        self._unplugged = threading.Event()
        self._thread: threading.Thread | None = None
        self.plug_in()

    @property
    def frame(self) -> tuple[Colour, ...]:
        """The last whole frame, as it was sent. Empty before the first, and after a loss of power."""
        return self.board.frame

    @property
    def lit(self) -> tuple[Colour, ...]:
        """What the LEDs show, after the board's current cap and its own response to silence."""
        return self.board.lit

    def unplug(self) -> None:
        """The port vanishes, and whoever has it open gets errors."""
        thread, self._thread = self._thread, None
        if thread is not None:
            self._unplugged.set()
            self._cable.wake()
            thread.join()
            self._cable.pull()
            self.board = self._make_board()
            self._changed()

    def hang(self) -> None:
        """The USB chip goes on taking bytes, but the board neither shows nor answers them."""
        self._hung = True

    def plug_in(self) -> None:
        """Undo `unplug` and `hang`."""
        self._hung = False
        if self._thread is None:
            self._unplugged.clear()
            self._cable.push()
            self._thread = threading.Thread(target=self._run, name="mock strip", daemon=True)
            self._thread.start()

    def close(self) -> None:
        self.on_change = None
        self.unplug()
        self._cable.discard()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _run(self) -> None:
        if self._boot_seconds:
            awake_at = time.monotonic() + self._boot_seconds
            while time.monotonic() < awake_at and not self._unplugged.is_set():
                self._cable.read()
            self._cable.write(self.board.greeting)
        while not self._unplugged.is_set():
            data = self._cable.read()
            if self._hung:
                continue
            before = self.board.frame, self.board.lit
            answer = self.board.feed(data, time.monotonic())
            if before != (self.board.frame, self.board.lit):
                self._changed()
            if answer:
                self._cable.write(answer)

    def _changed(self) -> None:
        if self.on_change is not None:
            self.on_change()


class _Pty:
    """A new pty for each plugging in, under one name, as udev gives."""

    def __init__(self) -> None:
        self._link = Path(tempfile.mkdtemp(prefix="stakelight-strip-")) / "tty"
        self.port = str(self._link)
        self._board_end = self._host_end = -1

    def push(self) -> None:
        if sys.platform == "win32":
            raise OSError("Windows has no ptys.")
        import tty

        # Our own hold on the host's end keeps reads from failing while nobody else has it open.
        self._board_end, self._host_end = os.openpty()
        tty.setraw(self._host_end)
        os.set_blocking(self._board_end, False)
        self._link.symlink_to(os.ttyname(self._host_end))

    def pull(self) -> None:
        self._link.unlink(missing_ok=True)
        os.close(self._board_end)
        os.close(self._host_end)

    def wake(self) -> None:
        os.write(self._host_end, b"\0")

    def read(self) -> bytes:
        if select.select([self._board_end], [], [], IDLE_SECONDS)[0]:
            with contextlib.suppress(BlockingIOError):
                return os.read(self._board_end, 4096)
        return b""

    def write(self, data: bytes) -> None:
        with contextlib.suppress(BlockingIOError):  # like a UART, it drops what nobody reads
            os.write(self._board_end, data)

    def discard(self) -> None:
        shutil.rmtree(self._link.parent, ignore_errors=True)


class _Socket:
    """Windows has no ptys, so there pyserial reaches the board through a loopback socket."""

    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self._host: socket.socket | None = None
        self.port = f"socket://127.0.0.1:{self._listener.getsockname()[1]}"

    def push(self) -> None:
        """The listener stays, to keep its port. Nothing answers it until `read` is called again."""

    def pull(self) -> None:
        host, self._host = self._host, None
        if host is not None:
            host.close()

    def wake(self) -> None:
        """`read` returns soon enough by itself."""

    def read(self) -> bytes:
        if not select.select([self._host or self._listener], [], [], IDLE_SECONDS)[0]:
            return b""
        with contextlib.suppress(OSError):
            if self._host is None:
                self._host = self._listener.accept()[0]
                return b""
            if data := self._host.recv(4096):
                return data
        self.pull()
        return b""

    def write(self, data: bytes) -> None:
        if self._host is not None:
            with contextlib.suppress(OSError):
                self._host.sendall(data)

    def discard(self) -> None:
        self._listener.close()
