"""What the dice game asks of the camera, and does with what it sees."""

from stakelight.core.state import TableState
from stakelight.games.dice.arrivals import thrown_unbidden
from stakelight.games.dice.screens.questions import follow
from stakelight.panel.view import Context, Reaction
from stakelight.vision.readers import Job, Sighting
from stakelight.vision.types import Tray


def camera_job(state: TableState) -> Job:
    return Job("dice", Tray(state.settings.tray_area, state.settings.tray_rotation))


def react(context: Context, sighting: Sighting, in_menu: bool) -> Reaction | None:
    """A throw that no screen has taken. Cards count for nothing."""
    do = follow(context.table, thrown_unbidden(context.table, sighting))
    return Reaction(do.command, do.ask) if do else None
