"""What the loop gives each of its outputs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from stakelight.core.events import Event
from stakelight.core.state import TableState
from stakelight.panel.state import Panel
from stakelight.panel.status import Status


@dataclass(frozen=True)
class Update:
    """The box at the monotonic time `now`. An `event` comes in one update only. In a `tick` only time has passed."""

    state: TableState
    panel: Panel
    status: Status
    now: float
    event: Event | None = None
    tick: bool = False


Output: TypeAlias = Callable[[Update], None]
"""It is called on the loop, so it hands anything slow to a thread of its own."""
