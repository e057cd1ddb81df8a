"""The root of the errors that are shown to people."""


class StakelightError(Exception):
    """Something the user can put right. The message names the cause and the next step."""
