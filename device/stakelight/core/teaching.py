"""How an answer becomes a lesson: the camera read a thing as one name, or as none, and the game now holds another."""

from collections.abc import Mapping

from stakelight.core.checks import Checker
from stakelight.vision.lessons import LONGEST_LOOK, LONGEST_NAME, MOST_LESSONS, Lesson, with_lessons

MOST_SEEN = 200
Lessons = dict[str, Lesson]
"""By serial number, so that the journal holds only those that come or go."""


def in_order(lessons: Lessons) -> tuple[Lesson, ...]:
    """Oldest first. Undo may put one back at the end of the dict."""
    return tuple(lessons[serial] for serial in sorted(lessons, key=int))


def check_lessons(checker: Checker, lessons: Lessons) -> None:
    checker.number("lessons", len(lessons), 0, MOST_LESSONS)
    for serial, lesson in lessons.items():
        sound = serial.isdecimal() and len(serial) < 10 and len(lesson.name) <= LONGEST_NAME
        checker.number("lessons.look", len(lesson.look) if sound else 0, 1, LONGEST_LOOK)


class Pupil:
    """Remembers how the latest dice and cards looked, until a restart."""

    def __init__(self) -> None:
        self._seen: dict[int, Lesson] = {}

    @property
    def has_seen(self) -> bool:
        return bool(self._seen)

    def see(self, looks: Mapping[int, Lesson]) -> None:
        """By the camera's number: each thing's look, and the name that it was read as, if any."""
        earlier = [(number, look) for number, look in self._seen.items() if number not in looks]
        self._seen = dict([*earlier, *looks.items()][-MOST_SEEN:])

    def learn(self, lessons: Lessons, before: Mapping[int, str], after: Mapping[int, str]) -> Lessons:
        """The lessons once the names that a game holds have changed so."""
        known = {lesson.look for lesson in lessons.values()}
        new = [
            Lesson(seen.look, name)
            for number, name in after.items()
            if name != before.get(number)
            and (seen := self._seen.get(number))
            and (name != seen.name or seen.look in known)
        ]
        if not new:
            return lessons
        serials, last = {lesson: serial for serial, lesson in lessons.items()}, max(map(int, lessons), default=0)
        serials |= {lesson: str(serial) for serial, lesson in enumerate(new, last + 1) if lesson not in serials}
        return {serials[lesson]: lesson for lesson in with_lessons(in_order(lessons), new)}
