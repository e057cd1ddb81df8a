"""Everything that is told of a change once it has been committed, in the order in which it is told."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import TypeAlias

from device.config import Config
from device.daemon.pages import Pages
from device.daemon.parts import Parts
from device.games.registry import in_play
from device.panel import api
from device.panel.state import Panel
from device.panel.status import Status
from device.table.events import Event
from device.table.state import TableState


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


def make_outputs(config: Config, parts: Parts, pages: Pages) -> list[Output]:
    return [
        partial(_screen, parts),
        partial(_strip, parts, config),
        partial(_camera, parts),
        partial(_pages, pages),
    ]


def _screen(parts: Parts, update: Update) -> None:
    panel, status, now = update.panel, update.status, update.now
    parts.oled.show(api.screen(panel, update.state, status, now), api.power(panel, status, now))


def _strip(parts: Parts, config: Config, update: Update) -> None:
    if parts.strip:
        parts.strip.show(api.lights(update.panel, update.state, update.now, config.strip.length, config.strip.reverse))


def _camera(parts: Parts, update: Update) -> None:
    if parts.watcher:
        job = in_play(update.state).camera_job(update.state)
        parts.watcher.tray, parts.watcher.reader = job.tray, job.reader


def _pages(pages: Pages, update: Update) -> None:
    if not update.tick:
        pages.server.publish()
