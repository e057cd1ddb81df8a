"""Every command under one name, for callers that speak to both games."""

from device.games.cards.commands import *  # noqa: F403
from device.games.dice.commands import *  # noqa: F403
from device.table.commands import *  # noqa: F403
