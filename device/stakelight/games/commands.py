"""Every command under one name, for callers that speak to both games."""

from stakelight.core.commands import *  # noqa: F403
from stakelight.games.cards.commands import *  # noqa: F403
from stakelight.games.dice.commands import *  # noqa: F403
from stakelight.throws.waiting import SetWaitingThrows as SetWaitingThrows
