"""A nearest-neighbour memory of the looks that a table has named. Nothing is trained."""

import base64
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from stakelight.vision.lessons import Lesson
from stakelight.vision.types import Image


@dataclass(frozen=True)
class Nearness:
    """Cosines, which each reader measures for its own embedding."""

    same: float
    """Two looks at one face are usually at least this alike."""
    margin: float
    """A name must be nearer than every other by this much."""
    unlike: float
    """Two looks at one face are hardly ever less alike than this."""
    slack: float = 0.0
    """A look may be this much less alike, if its name is the reader's own best guess as well."""


@dataclass(frozen=True)
class Recall:
    """The name of the nearest look. Unless it is `trusted`, it is only the first guess to offer.

    It is `confirmed` if the last two answers about such a look both gave it.
    """

    name: str
    trusted: bool
    confirmed: bool


def look_of(fingerprint: str, embedding: Image) -> str:
    """An embedding as text, at a byte a number."""
    numbers = np.round(embedding * (127 / max(float(np.abs(embedding).max()), 1e-9))).astype(np.int8)
    return f"{fingerprint}:{base64.b64encode(numbers.tobytes()).decode()}"


def _unit(vector: Image) -> Image:
    return np.asarray(vector / max(float(np.linalg.norm(vector)), 1e-9), np.float32)


class Taught:
    """The lessons of one model. Those of any other, and damaged ones, are passed over."""

    def __init__(self, lessons: Iterable[Lesson], fingerprint: str, nearness: Nearness) -> None:
        self._nearness, self._looks = nearness, list[tuple[str, Image]]()
        for lesson in lessons:
            model, _, numbers = lesson.look.partition(":")
            if model == fingerprint:
                with suppress(ValueError):
                    self._looks.append((lesson.name, _unit(np.frombuffer(base64.b64decode(numbers), np.int8))))

    def recall(
        self, embedding: Image, likenesses: Callable[[Image], Image] | None = None, guess: str = ""
    ) -> Recall | None:
        """One answer is trusted until another speaks against it, and then it takes two in a row.

        A slip shows in either of two ways: one look has been given two names, or one name two looks.
        `likenesses` compares a stack of looks with this one, where a cosine will not do.
        """
        nearness, known = self._nearness, [(name, look) for name, look in self._looks if look.shape == embedding.shape]
        if not known:
            return None
        stack = np.stack([look for _, look in known])
        alikes = likenesses(stack) if likenesses else stack @ _unit(embedding)
        looks = [(name, alike) for (name, _), alike in zip(known, alikes.tolist(), strict=True)]
        name, best = max(looks, key=lambda look: look[1])
        if best < nearness.same - nearness.slack * (name == guess):
            return None
        answers = [other for other, alike in looks if alike >= best - nearness.margin]
        if len(answers) > 1 and answers[-1] == answers[-2]:
            return Recall(answers[-1], trusted=True, confirmed=True)
        twin = any(other == name and alike < min(nearness.unlike, best) for other, alike in looks)
        return Recall(name, trusted=set(answers) == {name} and not twin, confirmed=False)
