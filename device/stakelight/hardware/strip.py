"""The LED strip, behind a microcontroller on a serial port."""

from collections.abc import Callable, Sequence
from contextlib import closing
from typing import Literal, TypeAlias

from firmware_bridge.client import LedLink
from firmware_bridge.errors import BridgeError
from firmware_bridge.wire import MAX_LEDS, Colour, Greeting
from stakelight.hardware.display import Display
from stakelight.hardware.part import DEFAULT_TIMING, Connection, PartError, Timing

Colours: TypeAlias = tuple[Colour, ...]
BLACK = (0, 0, 0)


class Strip(Display[Colours]):
    """Shows the newest frame, and repeats it at every check so that the board does not take the strip back.

    With `port` None the board is found by its USB id. `colour_order` is the order in which the three levels are sent.
    """

    name = "strip"
    hang_advice = "The LED board has stopped answering. Press its reset button, or power off and check its cable."

    def __init__(
        self,
        port: str | None = None,
        protocol: Literal["auto", "stakelight", "adalight"] = "auto",
        *,
        length: int = 30,
        colour_order: str = "rgb",
        on_change: Callable[[], object] | None = None,
        timing: Timing = DEFAULT_TIMING,
    ) -> None:
        if sorted(colour_order.lower()) != sorted("rgb"):
            raise PartError(f"Unknown colour order {colour_order!r}. Use the letters r, g and b, such as grb.")
        if not 1 <= length <= MAX_LEDS:
            raise PartError(f"A strip has 1 to {MAX_LEDS} LEDs, not {length}.")
        super().__init__((BLACK,) * length, on_change, timing)
        self.board: Greeting | None = None
        """What the board last said it is."""
        self.port = None if port == "auto" else port
        """The port named, or the one last found."""
        self._named_port = self.port
        self._protocol = protocol
        self._order = tuple("rgb".index(letter) for letter in colour_order.lower())

    def show(self, frame: Sequence[Colour]) -> None:
        """Hand over 1 to 300 (red, green, blue) colours and return at once."""
        if not 1 <= len(frame) <= MAX_LEDS:
            raise ValueError(f"a frame has 1 to {MAX_LEDS} LEDs, not {len(frame)}")
        first, second, third = self._order
        self._want(tuple((colour[first], colour[second], colour[third]) for colour in frame))

    def _serve(self, connection: Connection) -> None:
        try:
            with closing(LedLink(self._named_port, self._protocol, cancel=connection.over)) as link:
                # The link bounds its own wait for a greeting, but it may have several ports to try.
                with connection.allowing(4):
                    self.board, self.port = link.open(), link.port
                self._follow(connection, link.show)
                if not connection.abandoned:
                    link.show((BLACK,) * len(self._wanted))
        except BridgeError as error:
            raise PartError(str(error)) from error
