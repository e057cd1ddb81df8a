"""Why the table said no."""

from stakelight.base.errors import StakelightError


class Refused(StakelightError):
    """A command that can't be carried out. Nothing has changed. The message's first sentence fits a small screen."""


class Outdated(Refused):
    """A command that was made while looking at an earlier state of the table."""


class Forbidden(Refused):
    """A player's command that is another seat's, or the GM's alone."""


class Malformed(StakelightError):
    """A request with a parameter of the wrong shape."""
