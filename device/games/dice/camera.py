"""What the dice game asks of the camera, and does with what it sees."""

from device.games.dice.arrivals import thrown_unbidden
from device.games.dice.screens.questions import follow
from device.panel.view import Context, Reaction
from device.table.state import TableState
from device.vision.readers import Job, Sighting
from device.vision.types import Tray


def camera_job(state: TableState) -> Job:
    return Job("dice", Tray(state.settings.tray_area, state.settings.tray_rotation))


def react(context: Context, sighting: Sighting, in_menu: bool) -> Reaction | None:
    """A throw that no screen has taken. Cards count for nothing."""
    do = follow(context.table, thrown_unbidden(context.table, sighting))
    return Reaction(do.command, do.ask) if do else None
