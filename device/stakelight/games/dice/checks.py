"""The limits on characters, foes and house rules, and whether play could have reached a state."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from stakelight.base.words import RuleError, format_pool
from stakelight.core.checks import MAX_COUNT, MAX_NAME, MAX_NOTE, STRICT, Checker
from stakelight.games.dice import ledger
from stakelight.games.dice.fighters import MAX_TALLY, MOST_FOES
from stakelight.games.dice.rules import MAX_DICE, DiceRules, Value, check_pool
from stakelight.games.dice.state import MAX_FOES, MAX_MAGNITUDE, MAX_POOLS, DiceCharacter, DiceState, Pool, RollResult
from stakelight.throws.dice import MAX_THROWN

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


def faults(state: DiceState) -> Iterator[str]:
    checked_foes(STRICT, [kind.character for kind in state.all_foes], ANY_SIZE)
    sound = {
        "round": 1 <= state.round < 2**31,
        "seats": all(len(seat.held) <= MAX_COUNT for seat in state.everyone.values()),
        "roll": state.roll is None or (state.roll.seat in state.everyone and _roll_sound(state.roll)),
        "ledger": _ledger_sound(state),
    }
    return (part for part, fine in sound.items() if not fine)


def _ledger_sound(state: DiceState) -> bool:
    fighters, roll = ledger.fighters(state), state.roll
    named = [own.target for own in fighters.values()] + (
        [roll.target, *(own.onto for own in roll.spent)] if roll else []
    )
    return (
        all(len(seat.fighters) <= 1 for seat in state.seats)
        and len(fighters) <= len(state.seats) + MOST_FOES
        and all(who is None or who in fighters for who in named)
        and all(0 < taken.magnitude <= MAX_TALLY for own in fighters.values() for taken in own.taken)
        and len(state.ready) <= len(state.everyone)
        and all(
            own.seat in state.everyone and own.pool in (None, *range(len(state.seat(own.seat).character.pools)))
            for own in state.ready
        )
        and 0 <= state.rolls < 2**31
    )


def _roll_sound(roll: RollResult) -> bool:
    return (
        len(roll.dice) <= MAX_DICE
        and (bool(roll.dice) or roll.keyed)
        and len(roll.seen) <= MAX_THROWN
        and all(die.sides in ANY_SIZE and 1 <= die.face <= die.sides for die in roll.dice)
        and all(0 <= count <= MAX_COUNT for count in (roll.boons, roll.complications, roll.held))
        and 0 <= roll.magnitude <= MAX_MAGNITUDE
    )
