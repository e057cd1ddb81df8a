"""What the card game asks of the camera."""

from stakelight.core.state import TableState
from stakelight.games.cards.rules import Position
from stakelight.vision.readers import Job
from stakelight.vision.types import Tray

HALVES: tuple[Position, Position] = ("safe", "unsafe")


def camera_job(state: TableState) -> Job:
    settings = state.settings
    lanes = len(state.seats) if settings.tray_layout == "lanes" else 0
    return Job("cards", Tray(settings.tray_area, settings.tray_rotation, settings.tray_swapped, HALVES, lanes))
