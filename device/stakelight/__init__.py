"""Stakelight reads playing cards and dice from pictures, and keeps the books of a role-playing table.

These names are the library, which docs/library.md describes. Each is imported when it is first used, so that a
command that reads no picture does not load OpenCV.
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = [
    "Ask",
    "CardTracker",
    "Draw",
    "SeenCard",
    "SeenDie",
    "StakelightError",
    "Throw",
    "ThrowTracker",
    "Tray",
    "read_cards",
    "read_dice",
]

_MODULES = {
    "base.errors": ("StakelightError",),
    "vision.cards.events": ("Ask", "Draw", "SeenCard"),
    "vision.cards.tracking.tracker": ("CardTracker",),
    "vision.dice.events": ("SeenDie", "Throw"),
    "vision.dice.tracker": ("ThrowTracker",),
    "vision.stills": ("read_cards", "read_dice"),
    "vision.types": ("Tray",),
}

if TYPE_CHECKING:
    from stakelight.base.errors import StakelightError
    from stakelight.vision.cards.events import Ask, Draw, SeenCard
    from stakelight.vision.cards.tracking.tracker import CardTracker
    from stakelight.vision.dice.events import SeenDie, Throw
    from stakelight.vision.dice.tracker import ThrowTracker
    from stakelight.vision.stills import read_cards, read_dice
    from stakelight.vision.types import Tray
else:

    def __getattr__(name: str) -> object:
        for module, names in _MODULES.items():
            if name in names:
                return getattr(import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return __all__
