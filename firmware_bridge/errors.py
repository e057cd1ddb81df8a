"""This package's error. The root class is all that it takes from `device`."""

from stakelight.base.errors import StakelightError


class BridgeError(StakelightError):
    """The LED board can't be reached or flashed. The message names the cause and the next step."""
