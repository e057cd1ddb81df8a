"""House rules: checking them, and saying how they differ from the defaults."""

import contextlib
from collections.abc import Callable, Iterable
from typing import Any

import msgspec

from stakelight.core import shapes
from stakelight.core.checks import Checker
from stakelight.core.game import Nothing, typed
from stakelight.core.registry import installed, or_else
from stakelight.core.state import HouseRules, Plain


def checked_house_rules(checker: Checker, rules: HouseRules) -> HouseRules:
    name = checker.text("name", rules.name, optional=True)
    games = (game for game in installed().values() if game.rules_type is not Nothing)
    parts = {game.name: game.checked_rules(checker, getattr(rules, game.name, game.rules_type())) for game in games}
    return shapes.house_rules()(name, **parts)


def rules_of(stored: Plain) -> HouseRules:
    """Stored rules, without the parts that no installed game can read."""
    parts = {}
    for name, game in installed().items():
        if name in stored and game.rules_type is not Nothing:
            with contextlib.suppress(msgspec.ValidationError):
                parts[name] = typed(stored[name], game.rules_type)
    return shapes.house_rules()(str(stored.get("name", "")), **parts)


def rules_lines(rules: HouseRules) -> list[str]:
    """How house rules differ from the defaults, one point a line. No lines means that they don't."""
    parts = [(game, getattr(rules, name)) for name, game in installed().items() if hasattr(rules, name)]
    worded = [(game.rules_lines, part) for game, part in parts] + [(game.entry_lines, part) for game, part in parts]
    return [line for own in worded for line in _lines(*own)]


def _lines(word: Callable[[Any], Iterable[str]], part: Any) -> list[str]:
    return or_else(lambda: list(word(part)), [])


def proposal_lines(now: HouseRules, proposed: HouseRules) -> list[str]:
    """What accepting would bring, what it would take away, and what would stay."""
    old, new = rules_lines(now), rules_lines(proposed)
    return [
        *(line for line in new if line not in old),
        *(f"Removes: {line}" for line in old if line not in new),
        *(f"Keeps: {line}" for line in new if line in old),
    ]
