"""Stands where the camera would be when OpenCV or numpy will not load, so that the rest of the box still runs."""

from stakelight.hardware.camera import Frames
from stakelight.hardware.part import Connection, PartError


class BrokenSource:
    description = "no camera"
    live = True

    def __init__(self, error: Exception) -> None:
        # numpy's own message is a page long, and ends with the cause.
        cause = "".join(str(error).strip().splitlines()[-1:])
        self._problem = (
            f"The camera's libraries did not load ({type(error).__name__}: {cause}). Install Stakelight again."
        )

    def frames(self, connection: Connection) -> Frames:
        raise PartError(self._problem)
