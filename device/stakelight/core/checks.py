"""How large things on a table may grow, and the limits on what people type in commands and files."""

import re
import unicodedata
from collections.abc import Sequence
from typing import TypeVar

from stakelight.base.words import quoted
from stakelight.core.errors import Refused

# Marks that reverse the text after them would let one name scramble a whole line.
_DIRECTION_MARKS = frozenset("\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069")

Thing = TypeVar("Thing")

MAX_SEATS = 8
MAX_COUNT = 999
"""The most that any count of chips or the like can come to."""
MAX_NAME = 40
MAX_NOTE = 200
SMALLEST_TRAY = 0.05
"""As a fraction of the picture's width, and of its height."""


def tidy(text: str) -> str:
    """One way of spelling each accent, and single spaces."""
    return " ".join(unicodedata.normalize("NFC", text).split())


def same_name(one: str, other: str) -> bool:
    return tidy(one).casefold() == tidy(other).casefold()


def item_at(items: Sequence[Thing], index: int, what: str) -> Thing:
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

    def some(self, key: str, items: Sequence[Thing], fewest: int, most: int) -> list[tuple[str, Thing]]:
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


class _Strict(Checker):
    def note(self, key: str, problem: str) -> None:
        path = tuple(name or int(number) - 1 for name, number in re.findall(r"([^.\[]+)|\[(\d+)\]", key))
        raise Refused(f"{key[0].upper()}{key[1:]}: {problem}", path, problem) from None


STRICT: Checker = _Strict()
"""For commands: it refuses the first mistake, where a file's are all listed."""
