"""The limits on a character and on a party."""

from collections.abc import Sequence

from stakelight.core.checks import Checker
from stakelight.core.limits import MAX_FOES, MAX_SEATS
from stakelight.core.state import Character
from stakelight.games.dice.checks import MAX_VALUES, checked_pool, checked_value
from stakelight.games.dice.state import MAX_POOLS


def checked_character(checker: Checker, prefix: str, character: Character, sizes: Sequence[int]) -> Character:
    name = checker.text(f"{prefix}name", character.name)
    pools = checker.some(f"{prefix}pools", character.pools, 0, MAX_POOLS)
    values = checker.some(f"{prefix}values", character.values, 0, MAX_VALUES)
    return Character(
        name,
        character.texture,
        tuple(checked_pool(checker, f"{key}.", pool, sizes) for key, pool in pools),
        tuple(checked_value(checker, f"{key}.", value) for key, value in values),
    )


def checked_party(checker: Checker, characters: Sequence[Character], sizes: Sequence[int]) -> tuple[Character, ...]:
    seated = checker.some("characters", characters, 1, MAX_SEATS)
    party = tuple(checked_character(checker, f"{key}.", character, sizes) for key, character in seated)
    checker.distinct("characters.name", [character.name for character in party])
    return party


def checked_foes(checker: Checker, kinds: Sequence[Character], sizes: Sequence[int]) -> tuple[Character, ...]:
    """Mistakes are noted under `foes[2].name`, or under `foes.name` if there is only one kind."""
    keyed = [("foes", kinds[0])] if len(kinds) == 1 else checker.some("foes", kinds, 1, MAX_FOES)
    foes = tuple(checked_character(checker, f"{key}.", kind, sizes) for key, kind in keyed)
    checker.distinct("foes.name", [kind.name for kind in foes])
    return foes
