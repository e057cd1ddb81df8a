"""How a die's top face looks, and what the table's answers say that it shows.

The reader's last layer alone takes one unknown sign for another. So a look also holds the ink itself, sampled along
rays, and two looks are laid on each other at every turn.
"""

import math
from collections.abc import Iterable
from dataclasses import replace
from functools import cached_property

import cv2
import numpy as np

from stakelight.vision.dice.events import Guess, SeenDie
from stakelight.vision.dice.layout import FACES
from stakelight.vision.dice.recogniser import MOST_GUESSES, DieReading, expected_lean
from stakelight.vision.frames import size_of
from stakelight.vision.lessons import Lesson, face_name
from stakelight.vision.taught import Nearness, Taught, look_of
from stakelight.vision.types import Image

NEARNESS = Nearness(same=0.94, margin=0.015, unlike=0.9, slack=0.1)
INK_SHARE = 0.4
"""The ink's part in a likeness. The rest is the reader's last layer, whose cosines lie closer together."""
RADIUS, SIDE = 45, 81
"""A die is scaled to this radius, and a square this wide is kept around its top face, in pixels."""
RAYS, RINGS, REACH = 48, 8, 0.48
_WEB = (np.arange(RINGS)[:, None] + 0.5) / RINGS * REACH * RADIUS * np.exp(1j * math.tau * np.arange(RAYS) / RAYS)
_SLIPS = np.array([2 * complex(x, y) for x in range(-4, 5) for y in range(-4, 5) if x * x + y * y <= 17])
_ZOOMS = np.array([0.93, 1, 1.07])
"""The errors that are allowed for in the face's centre, in pixels, and in its size."""
_FACES = {face_name(sides, face): (sides, face) for sides, faces in FACES.items() for face in faces}


class TopFace:
    """The picture of one die's top face, as if seen from straight above."""

    def __init__(self, image: Image, reading: DieReading) -> None:
        side = round(SIDE * reading.spot.radius / RADIUS)
        cut = cv2.getRectSubPix(image, (side, side), (reading.top.real, reading.top.imag))
        way = cv2.INTER_AREA if side > SIDE else cv2.INTER_CUBIC
        self._grey = cv2.resize(cv2.cvtColor(cut, cv2.COLOR_BGR2GRAY), (SIDE, SIDE), interpolation=way)
        self._embedding, self._lean = reading.embedding, expected_lean(reading.spot.centre, size_of(image))

    @cached_property
    def vector(self) -> Image:
        ink = self._ink(np.zeros(1), np.ones(1)).ravel()
        return np.concatenate([ink * INK_SHARE**0.5, self._embedding * (1 - INK_SHARE) ** 0.5])

    def likenesses(self, vectors: Image) -> Image:
        """To each of some others' vectors, at the turn, slip and zoom that suit it best."""
        inks, embeddings = np.split(vectors, [RAYS * RINGS], axis=1)
        alike = embeddings @ self._embedding * (1 - INK_SHARE) ** 0.5
        if (hopeful := np.flatnonzero(alike + INK_SHARE >= NEARNESS.same - NEARNESS.slack - NEARNESS.margin)).size:
            own = np.fft.rfft(self._ink(_SLIPS, _ZOOMS)).transpose(2, 0, 1)
            for at in hopeful:
                other = np.fft.rfft(inks[at].reshape(RINGS, RAYS)).conj().T[..., None]
                alike[at] += np.fft.irfft(own @ other, axis=0).max() * INK_SHARE**0.5
        return np.asarray(alike)

    def _ink(self, slips: Image, zooms: Image) -> Image:
        """Rings by rays, of unit length, for each slip at each zoom. Slow changes of light are taken out."""
        grey, middle = self._grey.astype(np.float32), np.s_[SIDE // 2 - 17 : SIDE // 2 + 18]
        strokes = cv2.GaussianBlur(grey, (0, 0), 1) - cv2.GaussianBlur(grey, (0, 0), RADIUS / 8)
        strokes = np.tanh(strokes / (strokes[middle, middle].std() + 1))
        way = self._lean / abs(self._lean) if self._lean else 1
        web = ((_WEB / way).real * math.cos(abs(self._lean)) + 1j * (_WEB / way).imag) * way
        places = (zooms[:, None, None, None] * web + slips[:, None, None] + SIDE // 2 * (1 + 1j)).astype(np.complex64)
        ink = cv2.remap(strokes, places.view(np.float32).reshape(-1, RAYS, 2), None, cv2.INTER_LINEAR).reshape(
            -1, RINGS, RAYS
        )
        ink = ink - ink.mean(axis=(1, 2), keepdims=True)
        return np.asarray(ink / (np.sqrt(np.square(ink).sum(axis=(1, 2), keepdims=True)) + 1e-6))


class TaughtFaces:
    def __init__(self, lessons: Iterable[Lesson], fingerprint: str) -> None:
        self._fingerprint = fingerprint
        self._taught = Taught((lesson for lesson in lessons if lesson.name in _FACES), fingerprint, NEARNESS)

    def name(self, die: SeenDie, top: TopFace) -> SeenDie:
        """The die with its look, and with the face that such a look was taught.

        A sure reading of another face is never overruled. It becomes a question, as it was found wrong before.
        """
        if die.doubt == "cocked":
            return die
        die = replace(die, look=look_of(self._fingerprint, top.vector))
        recall = self._taught.recall(top.vector, top.likenesses, face_name(die.guesses[0].sides, die.guesses[0].face))
        if recall is None or (taught := _FACES[recall.name]) == (die.sides, die.face):
            return die
        if die.face is not None and not recall.trusted:
            return die
        own = [guess for guess in die.guesses if (guess.sides, guess.face) == taught] or [Guess(*taught, 0.0)]
        guesses = (*own, *(guess for guess in die.guesses if guess not in own))[:MOST_GUESSES]
        if die.face is None and recall.trusted:
            return replace(die, sides=taught[0], face=taught[1], doubt=None, guesses=guesses)
        return replace(die, sides=taught[0], face=None, doubt=die.doubt or "unsure", guesses=guesses)
