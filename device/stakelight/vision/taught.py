"""A nearest-neighbour memory of the looks that a table has named. Nothing is trained."""

import base64
from collections.abc import Iterable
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

    def recall(self, embedding: Image) -> Recall | None:
        """One answer is trusted until another speaks against it, and then it takes two in a row.

        A slip shows in either of two ways: one look has been given two names, or one name two looks.
        """
        nearness, wanted = self._nearness, _unit(embedding)
        looks = [(name, look, float(look @ wanted)) for name, look in self._looks if look.shape == wanted.shape]
        name, nearest, best = max(looks, key=lambda look: look[2], default=("", wanted, -1.0))
        if best < nearness.same:
            return None
        answers = [other for other, _, alike in looks if alike >= best - nearness.margin or alike >= nearness.same]
        rivals = {other for other, _, alike in looks if alike >= best - nearness.margin} - {name}
        confirmed = answers[-2:] == [name, name]
        twin = any(other == name and look @ nearest < nearness.unlike for other, look, _ in looks)
        return Recall(name, confirmed or not (rivals or twin), confirmed)
