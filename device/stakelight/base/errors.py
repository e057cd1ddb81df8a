"""The root of the errors that are shown to people."""

from typing import TypeAlias

FieldPath: TypeAlias = tuple[str | int, ...]


class StakelightError(Exception):
    """Something the user can put right. The message names the cause and the next step.

    If one field is at fault, `path` leads to it by keys and indexes, and `reason` is the message without its name.
    """

    def __init__(self, message: object = "", path: FieldPath = (), reason: str = "") -> None:
        super().__init__(message)
        self.path, self.reason = path, reason or str(message)


class TooLarge(StakelightError):
    """What was given is past a limit on its size."""
