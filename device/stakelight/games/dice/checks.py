"""The limits on characters, foes and the dice game's house rules."""

from collections.abc import Sequence

from msgspec.structs import replace

from stakelight.base.words import RuleError, format_pool
from stakelight.core.checks import Checker
from stakelight.core.limits import MAX_NAME, MAX_NOTE
from stakelight.games.dice.rules import DiceRules, Value, check_pool
from stakelight.games.dice.state import MAX_FOES, MAX_MAGNITUDE, MAX_POOLS, DiceCharacter, Pool

MAX_VALUES = 12
MAX_PER_VALUE = 12
MAX_SIZES = 8
ANY_SIZE = range(2, 101)


def checked_pool(checker: Checker, prefix: str, pool: Pool, sizes: Sequence[int]) -> Pool:
    try:
        check_pool(pool.dice, sizes)
    except RuleError as error:
        checker.note(f"{prefix}dice", str(error))
        return pool
    return Pool(
        checker.text(f"{prefix}name", pool.name, optional=True) or format_pool(pool.dice)[:MAX_NAME],
        pool.dice,
        checker.number(f"{prefix}magnitude", pool.magnitude, 0, MAX_MAGNITUDE),
        checker.text(f"{prefix}polarity", pool.polarity or "", optional=True) or None,
    )


def checked_value(checker: Checker, prefix: str, value: Value) -> Value:
    return Value(
        checker.text(f"{prefix}name", value.name),
        checker.texts(f"{prefix}polarities", value.polarities, 0, MAX_PER_VALUE),
        checker.texts(f"{prefix}experiences", value.experiences, 0, MAX_PER_VALUE, MAX_NOTE),
    )


def checked_character(checker: Checker, prefix: str, character: DiceCharacter, sizes: Sequence[int]) -> DiceCharacter:
    pools = checker.some(f"{prefix}pools", character.pools, 0, MAX_POOLS)
    values = checker.some(f"{prefix}values", character.values, 0, MAX_VALUES)
    return replace(
        character,
        name=checker.text(f"{prefix}name", character.name),
        pools=tuple(checked_pool(checker, f"{key}.", pool, sizes) for key, pool in pools),
        values=tuple(checked_value(checker, f"{key}.", value) for key, value in values),
    )


def checked_foes(checker: Checker, kinds: Sequence[DiceCharacter], sizes: Sequence[int]) -> tuple[DiceCharacter, ...]:
    """Mistakes are noted under `foes[2].name`, or under `foes.name` if there is only one kind."""
    keyed = [("foes", kinds[0])] if len(kinds) == 1 else checker.some("foes", kinds, 1, MAX_FOES)
    foes = tuple(checked_character(checker, f"{key}.", kind, sizes) for key, kind in keyed)
    checker.distinct("foes.name", [kind.name for kind in foes])
    return foes


def checked_rules(checker: Checker, rules: DiceRules) -> DiceRules:
    for key, sides in checker.some("dice.sizes", rules.sizes, 1, MAX_SIZES):
        checker.number(key, sides, ANY_SIZE[0], ANY_SIZE[-1])
    for key, face in (("success_at_least", rules.success_at_least), ("success_at_most", rules.success_at_most)):
        if face is not None:
            checker.number(f"dice.{key}", face, 1, ANY_SIZE[-1])
    if rules.success_at_least is not None and rules.success_at_most is not None:
        checker.note("dice.success_at_most", "can't be set together with success_at_least. Keep one.")
    # "Torso" and "torso" are one place, and must be offered once.
    spellings: dict[str, str] = {}
    places = checker.texts("dice.locations", rules.locations, 8, 8)
    locations = tuple(spellings.setdefault(place.casefold(), place) for place in places)
    return replace(rules, locations=locations, sizes=tuple(sorted(set(rules.sizes))))
