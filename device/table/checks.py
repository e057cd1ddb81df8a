"""The limits on what people type, shared by commands, party files and house-rule files."""

import unicodedata
from collections.abc import Sequence
from typing import TypeVar

from msgspec.structs import replace

from device.rules.cards import CardRules, Complication
from device.rules.dice import DiceRules, Value, check_pool, format_pool
from device.rules.house import HouseRules
from device.rules.words import RuleError, quoted
from device.table.errors import Refused
from device.table.state import MAX_MAGNITUDE, MAX_NAME, MAX_NOTE, MAX_POOLS, MAX_SEATS, Character, Pool

MAX_VALUES = 12
MAX_PER_VALUE = 12
MAX_LIMBS = 12
MAX_ENTRIES = 24
MAX_EFFECT = 9
MAX_SIZES = 8
ANY_SIZE = range(2, 101)

_AMOUNTS = ("stakes", "stakes_per_failure", "dealer_stack")
_LEVELS = ("failed_vital", "failed_nonvital", "team_vital", "team_nonvital")
# Marks that reverse the text after them would let one name scramble a whole line.
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")

Item = TypeVar("Item")


def tidy(text: str) -> str:
    """One way of spelling each accent, and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def same_name(one: str, other: str) -> bool:
    return tidy(one).casefold() == tidy(other).casefold()


def item_at(items: Sequence[Item], index: int, what: str) -> Item:
    """Like `items[index]`, but refusing what is out of range, negative numbers included."""
    if not 0 <= index < len(items):
        raise Refused(f"No such {what}.")
    return items[index]


class Checker:
    """Each method gives back its value tidied, and notes what is wrong with it under its key in the file."""

    def __init__(self) -> None:
        self.mistakes: list[str] = []

    def note(self, key: str, problem: str) -> None:
        self.mistakes.append(f"{key}: {problem}")

    def refuse_mistakes(self) -> None:
        if self.mistakes:
            raise Refused(self.mistakes[0][0].upper() + self.mistakes[0][1:])

    def text(self, key: str, text: str, limit: int = MAX_NAME, optional: bool = False) -> str:
        text = tidy(text)
        if len(text) > limit:
            self.note(key, f"too long. Use at most {limit} characters, not {len(text)}.")
        elif any(unicodedata.category(letter) in ("Cc", "Cs") or letter in _DIRECTION_MARKS for letter in text):
            self.note(key, "holds a control character. Type it again as plain text.")
        elif not optional and all(unicodedata.category(letter) in ("Cf", "Zs") for letter in text):
            self.note(key, "is empty or missing. Type it in.")
        return text

    def number(self, key: str, number: int, lowest: int, highest: int) -> int:
        if not lowest <= number <= highest:
            self.note(key, f"out of range. Use {lowest} to {highest}.")
        return number

    def some(self, key: str, items: Sequence[Item], fewest: int, most: int) -> list[tuple[str, Item]]:
        """The items with their keys, counted from 1, and no more of them than are allowed."""
        if not fewest <= len(items) <= most:
            self.note(key, f"has {len(items)}. Give {most if fewest == most else f'{fewest} to {most}'}.")
        return [(f"{key}[{number}]", item) for number, item in enumerate(items[:most], 1)]

    def texts(self, key: str, texts: Sequence[str], fewest: int, most: int, limit: int = MAX_NAME) -> tuple[str, ...]:
        return tuple(self.text(where, text, limit) for where, text in self.some(key, texts, fewest, most))

    def distinct(self, key: str, names: Sequence[str]) -> None:
        for number, name in enumerate(names):
            if any(same_name(name, earlier) for earlier in names[:number]):
                self.note(key, f"{quoted(name)} is used twice. Give each its own.")

    def pool(self, prefix: str, pool: Pool, sizes: Sequence[int]) -> Pool:
        try:
            check_pool(pool.dice, sizes)
        except RuleError as error:
            self.note(f"{prefix}dice", str(error))
            return pool
        return Pool(
            self.text(f"{prefix}name", pool.name, optional=True) or format_pool(pool.dice)[:MAX_NAME],
            pool.dice,
            self.number(f"{prefix}magnitude", pool.magnitude, 0, MAX_MAGNITUDE),
            self.text(f"{prefix}polarity", pool.polarity or "", optional=True) or None,
        )

    def value(self, prefix: str, value: Value) -> Value:
        return Value(
            self.text(f"{prefix}name", value.name),
            self.texts(f"{prefix}polarities", value.polarities, 0, MAX_PER_VALUE),
            self.texts(f"{prefix}experiences", value.experiences, 0, MAX_PER_VALUE, MAX_NOTE),
        )

    def character(self, prefix: str, character: Character, sizes: Sequence[int]) -> Character:
        name = self.text(f"{prefix}name", character.name)
        pools = self.some(f"{prefix}pools", character.pools, 0, MAX_POOLS)
        values = self.some(f"{prefix}values", character.values, 0, MAX_VALUES)
        return Character(
            name,
            character.texture,
            tuple(self.pool(f"{key}.", pool, sizes) for key, pool in pools),
            tuple(self.value(f"{key}.", value) for key, value in values),
        )

    def party(self, characters: Sequence[Character], sizes: Sequence[int]) -> tuple[Character, ...]:
        seated = self.some("characters", characters, 1, MAX_SEATS)
        party = tuple(self.character(f"{key}.", character, sizes) for key, character in seated)
        self.distinct("characters.name", [character.name for character in party])
        return party

    def house_rules(self, rules: HouseRules) -> HouseRules:
        name = self.text("name", rules.name, optional=True)
        return HouseRules(name, self._card_rules(rules.cards), self._dice_rules(rules.dice))

    def _card_rules(self, rules: CardRules) -> CardRules:
        vital = self.texts("cards.vital_limbs", rules.vital_limbs, 1, MAX_LIMBS)
        nonvital = self.texts("cards.nonvital_limbs", rules.nonvital_limbs, 1, MAX_LIMBS)
        self.distinct("cards.vital_limbs and nonvital_limbs", vital + nonvital)
        given = self.some("cards.complications", rules.complications, 0, MAX_ENTRIES)
        entries = tuple(self._entry(key, entry) for key, entry in given)
        self.distinct("cards.complications.name", [entry.name for entry in entries])
        self.distinct("cards.complications.suit", [f"list {e.list} {e.suit}" for e in entries if e.suit and e.list])
        return CardRules(rules.list_2, vital, nonvital, entries)

    def _entry(self, key: str, entry: Complication) -> Complication:
        if (entry.list is None) != (entry.suit is None):
            missing = "list" if entry.list is None else "suit"
            self.note(f"{key}.{missing}", "missing. Give both list and suit, or neither for an entry to pick by hand.")
        amounts = [self.number(f"{key}.{own}", getattr(entry, own), 0, MAX_EFFECT) for own in _AMOUNTS + _LEVELS]
        note = self.text(f"{key}.note", entry.note, MAX_NOTE, optional=True)
        misread = any(mistake.startswith(f"{key}.") for mistake in self.mistakes)
        if not (any(amounts) or entry.lost_opportunity or note or misread):
            self.note(key, "does nothing. Give it chips, injuries or a note.")
        return replace(entry, name=self.text(f"{key}.name", entry.name), note=note)

    def _dice_rules(self, rules: DiceRules) -> DiceRules:
        for key, sides in self.some("dice.sizes", rules.sizes, 1, MAX_SIZES):
            self.number(key, sides, ANY_SIZE[0], ANY_SIZE[-1])
        for key, face in (("success_at_least", rules.success_at_least), ("success_at_most", rules.success_at_most)):
            if face is not None:
                self.number(f"dice.{key}", face, 1, ANY_SIZE[-1])
        if rules.success_at_least is not None and rules.success_at_most is not None:
            self.note("dice.success_at_most", "can't be set together with success_at_least. Keep one.")
        # "Torso" and "torso" are one place, and must be offered once.
        spellings: dict[str, str] = {}
        places = self.texts("dice.locations", rules.locations, 8, 8)
        locations = tuple(spellings.setdefault(place.casefold(), place) for place in places)
        return replace(rules, locations=locations, sizes=tuple(sorted(set(rules.sizes))))
