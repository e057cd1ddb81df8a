"""What a table's answers have taught the readers, as values to store. Importing this does not import OpenCV."""

from collections.abc import Iterable
from dataclasses import dataclass

MOST_LESSONS = 120
MOST_OF_A_NAME = 4
LONGEST_LOOK, LONGEST_NAME = 2000, 10
WORTH_TEN = "10-K"
"""The name of a card that is a 10, a jack, a queen or a king, from a game that does not ask which."""


@dataclass(frozen=True)
class Lesson:
    """A `look` that a reader gave with a die or a card, and the `name` that someone said it has.

    A look is the model's fingerprint, a colon, and numbers in base64. A name is a rank, or a face such as `d20:17`.
    """

    look: str
    name: str


def face_name(sides: int, face: int) -> str:
    return f"d{sides}:{face}"


def with_lessons(lessons: tuple[Lesson, ...], more: Iterable[Lesson]) -> tuple[Lesson, ...]:
    """Oldest first. A new name for the very same look takes the old one's place, and the oldest give way."""
    for new in more:
        if new.look:
            others = [old for old in lessons if old.look != new.look]
            surplus = [old for old in others if old.name == new.name][: 1 - MOST_OF_A_NAME]
            lessons = (*(old for old in others if old not in surplus), new)[-MOST_LESSONS:]
    return lessons
