"""Small helpers for writing sentences, and for reading words as people type them."""

import itertools
from collections.abc import Sequence
from typing import TypeVar

from stakelight.base.errors import StakelightError

Word = TypeVar("Word", bound=str)


class RuleError(StakelightError):
    """Something the rules do not allow. The message names the cause and what would work."""


def listed(words: Sequence[object], last: str = "and") -> str:
    """Join words as a sentence does: `Ana, Bo and Cy`."""
    texts = [str(word) for word in words]
    return "".join(texts) if len(texts) < 2 else f"{', '.join(texts[:-1])} {last} {texts[-1]}"


def counted(number: int, noun: str) -> str:
    """`1 chip`, `2 chips`."""
    return f"{number} {noun}" if abs(number) == 1 else f"{number} {noun}s"


def quoted(text: str) -> str:
    """Someone's text, made short and printable enough to repeat in a message."""
    return repr(text if len(text) <= 40 else text[:37] + "...")


def choose(text: str, choices: Sequence[Word], what: str) -> Word:
    """The choice that `text` names, in any case and with or without a plural's `s`."""
    wanted = text.strip().casefold()
    for choice in choices:
        if choice.casefold() in (wanted, wanted + "s"):
            return choice
    raise RuleError(f"{quoted(text)} is not {what}. Use {listed(choices, 'or')}.")


def sentences(*parts: str) -> str:
    """Join parts as sentences, leaving out the empty ones."""
    return " ".join(part if part[-1] in ".!?" else part + "." for part in parts if part)


def format_pool(pool: Sequence[int]) -> str:
    """`d8+2d6`. The order is kept, because faces are keyed in by it."""
    runs = [(len(list(run)), sides) for sides, run in itertools.groupby(pool)]
    return "+".join(f"{count if count > 1 else ''}d{sides}" for count, sides in runs)
