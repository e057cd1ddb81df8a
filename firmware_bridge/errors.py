"""The root of this package's errors, which can't derive from anything in `device`."""


class BridgeError(Exception):
    """The LED board can't be reached or flashed. The message names the cause and the next step."""
