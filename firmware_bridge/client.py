"""A blocking link to the LED board, for one thread to drive."""

import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, Self

import serial

from firmware_bridge import ports, wire
from firmware_bridge.errors import BridgeError
from firmware_bridge.wire import Colour, Greeting

# Call `show` at least this often: WLED takes the strip back after 2.5 s, and our firmware blanks it after 3 s.
KEEPALIVE_S = 0.5

_GREETING_WAIT_S = 3.0
_BOOTLOADER_SHARE = 2 / 3  # of that wait. Each byte restarts a bootloader's timer, so we keep quiet until then.
_WLED_START_S = 1.0
_ATTEMPTS = 5
_UNANSWERED_PROBES = 4
_HEARD_LIMIT = 4096
_LONGEST_FRAME = len(wire.encode_adalight([(0, 0, 0)] * wire.MAX_LEDS))


class LedLink:
    """Our firmware or any Adalight board, on `port` or wherever USB has one.

    Every failure is a BridgeError and closes the port; the next `show` connects again.
    `answer_wait` is how long an acknowledgement may take. Setting `cancel` cuts a wait short from another thread.
    """

    def __init__(
        self,
        port: str | None = None,
        protocol: Literal["auto", "stakelight", "adalight"] = "auto",
        *,
        cancel: threading.Event | None = None,
        greeting_wait: float = _GREETING_WAIT_S,
        answer_wait: float = 0.25,
    ) -> None:
        self.greeting: Greeting | None = None  # None while closed
        self.port = port  # the one last opened, if none was named
        self.resends = 0
        self._named_port = port
        self._protocol = protocol
        self._cancel = cancel or threading.Event()
        self._greeting_wait = greeting_wait
        self._answer_wait = answer_wait
        self._serial: serial.Serial | None = None
        self._sequence = 0
        self._wire_free_at = self._probe_at = 0.0
        self._unanswered = 0

    def __enter__(self) -> Self:
        self.open()
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def open(self) -> Greeting:
        """Find the board and wait out its reset. Does nothing if the link is open."""
        return self._connect()[1]

    def show(self, frame: Sequence[Colour]) -> None:
        """Put 1 to 300 (red, green, blue) colours on the strip. With our firmware, returns once they are there."""
        line, greeting = self._connect()
        try:
            if greeting.protocol == "adalight":
                self._show_adalight(line, greeting, frame)
            else:
                self._show_acknowledged(line, greeting, frame)
        except BridgeError:
            self.close()
            raise
        except ports.PORT_ERRORS as error:
            self.close()
            raise _lost(self.port, error) from error

    def close(self) -> None:
        """Release the port, leaving the strip as it is. Safe to repeat."""
        line, self._serial, self.greeting = self._serial, None, None
        if line is not None:
            _release(line)

    def _connect(self) -> tuple[serial.Serial, Greeting]:
        if self._serial is not None and self.greeting is not None:
            return self._serial, self.greeting
        problems = []
        for path in [self._named_port] if self._named_port else ports.find_ports():
            try:
                self._serial, self.greeting = self._try_port(path)
            except BridgeError as error:
                problems.append(str(error))
            else:
                self.port, self._unanswered = path, 0
                return self._serial, self.greeting
        raise BridgeError(" ".join(problems) or ports.NO_BOARD)

    def _try_port(self, path: str) -> tuple[serial.Serial, Greeting]:
        line = ports.open_port(path)
        try:
            return line, self._accept(path, self._await_greeting(line))
        except BaseException as error:
            _release(line)
            if isinstance(error, ports.PORT_ERRORS):
                raise _lost(path, error) from error
            raise

    def _await_greeting(self, line: serial.Serial) -> Greeting | None:
        start = time.monotonic()
        deadline = start + self._greeting_wait
        ask_again_at = start + self._greeting_wait * _BOOTLOADER_SHARE
        # A board that was not reset answers this at once; one that was is not listening yet.
        line.write(wire.PROBE)
        heard, unnamed = b"", None
        while (now := time.monotonic()) < deadline:
            self._stop_if_cancelled()
            if now >= ask_again_at and unnamed is None:
                # WLED waits for ever inside a frame that an earlier run cut short, so complete it.
                line.write(wire.FILLER * _LONGEST_FRAME + wire.PROBE)
                ask_again_at = now + self._greeting_wait / 8
            heard = (heard + _read(line))[-_HEARD_LIMIT:]
            greeting = wire.find_greeting(heard)
            if greeting == wire.UNNAMED_ADALIGHT and unnamed is None:
                # WLED says "Ada" while still starting up, and frames sent then would overrun it.
                line.write(wire.PROBE)
                unnamed, deadline = greeting, now + _WLED_START_S
            elif greeting not in (None, unnamed):
                return greeting
        return unnamed

    def _accept(self, path: str, greeting: Greeting | None) -> Greeting:
        if greeting is None:
            if self._protocol == "adalight":
                return Greeting("adalight", "Adalight (no greeting)")
            raise BridgeError(
                f"The board on {path} sent no greeting. Run `stakelight flash` if it is a Nano or Uno; "
                'for an Adalight board that never answers, set the strip\'s protocol to "adalight".'
            )
        if self._protocol not in ("auto", greeting.protocol):
            raise BridgeError(
                f'The board on {path} runs {greeting.name}, but the strip\'s protocol is set to "{self._protocol}". '
                'Set it to "auto".'
            )
        if greeting.version not in (None, wire.VERSION):
            raise BridgeError(
                f"The board on {path} runs {greeting.name}, and this release speaks format {wire.VERSION}. "
                "Run `stakelight flash`."
            )
        return greeting

    def _show_acknowledged(self, line: serial.Serial, greeting: Greeting, frame: Sequence[Colour]) -> None:
        self._sequence += 1
        packet = wire.encode_frame(frame, self._sequence)
        if greeting.max_ma is not None and len(frame) * wire.IDLE_MA >= greeting.max_ma:
            raise BridgeError(
                f"{len(frame)} dark LEDs already use the board's {greeting.max_ma} mA cap. "
                "Give the strip its own supply, then raise the cap with `stakelight flash --max-ma`."
            )
        for attempt in range(_ATTEMPTS):
            if attempt:
                self._stop_if_cancelled()
                self.resends += 1
            line.reset_input_buffer()
            line.write(packet)
            if self._acknowledged(line, packet):
                return
        raise BridgeError(
            f"The LED board on {self.port} took none of {_ATTEMPTS} tries at a frame. "
            "Check its USB cable and its power."
        )

    def _acknowledged(self, line: serial.Serial, packet: bytes) -> bool:
        wanted = wire.acknowledgement(packet)
        deadline = time.monotonic() + wire.seconds_on_wire(len(packet)) + self._answer_wait
        heard = b""
        while wanted not in heard:
            if wire.REFUSAL in heard or time.monotonic() >= deadline:
                return False
            heard = (heard + _read(line))[-_HEARD_LIMIT:]
        return True

    def _show_adalight(self, line: serial.Serial, greeting: Greeting, frame: Sequence[Colour]) -> None:
        packet = wire.encode_adalight(frame)
        # Nothing is acknowledged, so frames sent faster than the wire would queue in the kernel and show late.
        time.sleep(max(self._wire_free_at - time.monotonic(), 0))
        if line.in_waiting:
            line.reset_input_buffer()
            self._unanswered = 0
        if greeting.name.startswith("WLED") and time.monotonic() >= self._probe_at:
            # A hung ESP's USB chip goes on taking bytes, so only its silence gives it away.
            if self._unanswered >= _UNANSWERED_PROBES:
                raise BridgeError(f"The WLED board on {self.port} has stopped answering. Check its power.")
            packet += wire.PROBE
            self._unanswered += 1
            self._probe_at = time.monotonic() + KEEPALIVE_S
        line.write(packet)
        self._wire_free_at = time.monotonic() + wire.seconds_on_wire(len(packet))

    def _stop_if_cancelled(self) -> None:
        if self._cancel.is_set():
            raise BridgeError("Stopped waiting for the LED board.")


def _read(line: serial.Serial) -> bytes:
    """What has arrived, after waiting briefly for a first byte."""
    return line.read(line.in_waiting or 1)


def _release(line: serial.Serial) -> None:
    with suppress(*ports.PORT_ERRORS):
        line.close()


def _lost(path: str | None, error: Exception) -> BridgeError:
    return BridgeError(f"Lost the LED board on {path} ({error}). Check its USB cable and its power.")
