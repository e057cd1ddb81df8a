"""The eight keys, and how a contact's level becomes a tap or a hold. No I/O."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import Literal

PINS: Mapping[str, int] = MappingProxyType(
    {"1": 17, "2": 27, "3": 22, "4": 23, "undo": 24, "minus": 25, "plus": 5, "go": 6}
)
"""The standard wiring: each button's BCM pin."""

DEBOUNCE_SECONDS = 0.015
HOLD_SECONDS = 0.5
# Nobody saw the contact during a longer gap between samples, so such a gap must not turn a tap into a hold.
LONGEST_STEP = 0.05


class Debouncer:
    """One contact. A level counts once it has lasted `debounce` seconds.

    A tap is reported on release. A hold is reported once, while the key is still down, and its release is silent.
    A key that is down from the start (stuck, or wired across the wrong legs) is silent until it has been released.
    """

    def __init__(self, closed: bool, debounce: float = DEBOUNCE_SECONDS, hold: float = HOLD_SECONDS) -> None:
        self.down = closed
        self.held = closed
        self._debounce = debounce
        self._hold = hold
        self._level = closed
        self._level_for = 0.0
        self._down_for = 0.0

    @property
    def idle(self) -> bool:
        return self._level == self.down and (self.held or not self.down)

    def sample(self, closed: bool, elapsed: float) -> Literal["tap", "hold"] | None:
        """Take the contact's level, `elapsed` seconds after the last sample."""
        step = min(max(elapsed, 0.0), LONGEST_STEP)
        self._level_for = self._level_for + step if closed == self._level else 0.0
        self._level = closed
        self._down_for += step
        if closed != self.down and self._level_for >= self._debounce:
            was_held, self.held, self.down = self.held, False, closed
            self._down_for = self._level_for
            return None if closed or was_held else "tap"
        if self.down and closed and not self.held and self._down_for >= self._hold:
            self.held = True
            return "hold"
        return None
