"""Why stored data can't be used."""

from stakelight.base.errors import StakelightError


class DataError(StakelightError):
    """A data folder, journal or exported campaign that can't be used."""


class FolderInUse(DataError):
    """Another Stakelight holds the data folder."""
