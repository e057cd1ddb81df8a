"""What the dice game asks of the camera, and does with what it sees."""

from device.panel.view import Context, Reaction
from device.table.state import TableState
from device.vision.readers import Job, Sighting
from device.vision.types import Tray


def camera_job(state: TableState) -> Job:
    return Job(None, Tray(state.settings.tray_area, state.settings.tray_rotation))


def react(context: Context, sighting: Sighting, in_menu: bool) -> Reaction | None:
    """Cards that are seen during the dice game count for nothing."""
    return None
